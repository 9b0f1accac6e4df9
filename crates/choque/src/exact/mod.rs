//! The world's arithmetic: whole numbers of 1/256 px, and times as fractions of them.
//!
//! Pixels are always `f64` and [`Units`] always `i64`, and only `units` converts. Bodies lie within ±2^29
//! units and no move is much above 2^31, so a product of two lengths fits `i64`, and one of three `i128`.

mod bounds;
mod collider;
mod frame;
mod hull;
mod lattice;
mod manifold;
mod point;
mod primitive;
pub(crate) mod quad;
mod region;
mod round;
mod saved;
mod time;
mod toi;
pub(crate) mod units;
mod wide;

pub(crate) use bounds::Bounds;
pub(crate) use collider::Collider;
pub(crate) use frame::Frame;
pub(crate) use hull::Hull;
pub(crate) use lattice::Lattice;
pub(crate) use manifold::Manifold;
pub(crate) use point::{Axis, Point};
pub(crate) use primitive::{Cell, Primitive, PrimitiveKind};
pub(crate) use quad::{CellFinder, Quad, Quads};
pub(crate) use region::{Ray, Region};
pub(crate) use time::Time;
pub(crate) use toi::{Entry, Toi, gentlest, squareness};
pub(crate) use units::Units;
