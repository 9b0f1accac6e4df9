//! The world, through its public API.

mod arguments;
mod cells;
mod crowds;
mod events;
mod ids;
mod meeting;
mod moves;
mod options;
mod platforms;
mod pushing;
mod pushing_shapes;
mod questions;
mod rays;
mod riding;
mod round;
mod saving;
mod scene;
mod shapes;
mod slopes;
mod stairs;
mod swarms;
mod terrain;
mod turned;
mod twins;
mod walking;
mod wedges;
