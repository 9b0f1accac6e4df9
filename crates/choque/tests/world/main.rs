//! The world, through its public API.

mod crowds;
mod events;
mod moves;
mod platforms;
mod rays;
mod scene;
mod shapes;
mod terrain;
mod walking;
