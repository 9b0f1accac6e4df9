//! The world, through its public API.

mod events;
mod moves;
mod platforms;
mod rays;
mod scene;
mod shapes;
mod terrain;
mod walking;
