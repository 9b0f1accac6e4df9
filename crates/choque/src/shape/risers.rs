//! The small steps in the surface of a one-way mask.
//!
//! Only the tops of its pixels face up, so an actor would walk into a ramp from the side and fall through.
//! A step of a few pixels is part of the slope, so its riser is given as an edge that leans by one unit.
//!
//! ```text
//!            ______
//!     ______|######      | a riser
//!    |#############
//! ```

use crate::exact::units::PIXEL;
use crate::exact::{Bounds, Cell, Point, Primitive, PrimitiveKind, Units};

/// The highest step that counts as part of a slope. A higher one is the shape's side, which doesn't block.
pub(crate) const HIGHEST_RISER: Units = 4 * PIXEL;

/// The risers at the ends of a run of a one-way mask's surface. `is_solid` is asked about single pixels.
pub(crate) fn risers(run: Primitive, is_solid: impl Fn(Bounds) -> bool) -> impl Iterator<Item = Primitive> {
    let up = run.one_way.map_or(Point::ZERO, |side| side.outward());
    [up.turned(), -up.turned()].into_iter().filter_map(move |out| {
        let top = run.bounds.corner(up + out);
        let pixel = |across: Point, depth: Units| {
            Bounds::between(top - up * depth, top - up * (depth + PIXEL) + across * PIXEL)
        };
        let mut depths = (0..=HIGHEST_RISER).step_by(PIXEL as usize);
        let height = depths.find(|&depth| is_solid(pixel(out, depth)) || !is_solid(pixel(-out, depth)))?;
        let kind = PrimitiveKind::Edge {
            normal: out * height + up,
            two_sided: false,
            tipped: false,
            is_riser: true,
        };
        let bounds = Bounds::between(top - out, top - up * height);
        let pixels = (bounds.min - run.bounds.min).map(|at| at.div_euclid(PIXEL));
        let cell = match run.cell {
            Cell::Run(col, row) => Cell::Run(col + pixels.x as i32, row + pixels.y as i32),
            cell => cell,
        };
        (height > 0 && is_solid(pixel(out, height))).then_some(Primitive { bounds, kind, cell, ..run })
    })
}
