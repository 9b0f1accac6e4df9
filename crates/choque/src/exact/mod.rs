//! The world's arithmetic: whole numbers of 1/256 px, and times as fractions of them.
//!
//! Pixels are always `f64` and [`Units`] always `i64`, and only `units` converts. Bodies lie within ±2^29
//! units and no move is much above 2^31, so a product of two lengths fits `i64`, and one of three `i128`.

mod beam;
mod bounds;
mod crossing;
mod lattice;
mod piece;
mod point;
mod time;
pub(crate) mod units;

pub(crate) use beam::Beam;
pub(crate) use bounds::Bounds;
pub(crate) use crossing::{Crossing, Entry};
pub(crate) use lattice::Lattice;
pub(crate) use piece::{Cell, Form, Piece};
pub(crate) use point::{Axis, Point};
pub(crate) use time::Time;
pub(crate) use units::Units;
