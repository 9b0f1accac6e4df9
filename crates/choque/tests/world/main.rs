//! The world, through its public API.

mod crowds;
mod events;
mod moves;
mod options;
mod platforms;
mod pushing;
mod rays;
mod round;
mod saving;
mod scene;
mod shapes;
mod slopes;
mod terrain;
mod twins;
mod walking;
