//! The world, through its public API.

mod crowds;
mod events;
mod moves;
mod platforms;
mod rays;
mod saving;
mod scene;
mod shapes;
mod terrain;
mod twins;
mod walking;
