//! The world, through its public API.

mod moves;
mod platforms;
mod rays;
mod scene;
mod terrain;
mod walking;
