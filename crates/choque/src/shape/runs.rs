//! A mask as primitives: each run of solid pixels in a row is a box.

use super::bitmap::Bitmap;
use crate::exact::units::PIXEL;
use crate::exact::{Bounds, Cell, Lattice, Point, Primitive, Region};

/// Visits the runs that the region reaches. `whole` is the box around the mask.
pub(super) fn primitives(
    mask: &Bitmap,
    whole: Primitive,
    region: &mut Region,
    visit: &mut dyn FnMut(&mut Region, Primitive),
) {
    let cells = Bounds::new(Point::ZERO, whole.bounds.size().map(|size| size / PIXEL));
    let lattice = Lattice { origin: whole.bounds.min, cell_size: Point::splat(PIXEL), cells, overhang: 0 };
    lattice.windows(region, |region, window| {
        for left in (window.min.x..window.max.x).step_by(64) {
            let count = (window.max.x - left).min(64);
            for y in window.min.y..window.max.y {
                let mut bits = row(mask, Point::new(left, y), count);
                if let Some(side) = whole.one_way {
                    // Only the surface blocks, or a jump from below would land on an inner row.
                    bits &= !row(mask, Point::new(left, y) + side.outward(), count);
                }
                while bits != 0 {
                    let skipped = bits.trailing_zeros();
                    let (first, length) =
                        (Point::new(left + i64::from(skipped), y), (bits >> skipped).trailing_ones());
                    bits &= bits.wrapping_add(1 << skipped);
                    let bounds = lattice.bounds_of(Bounds::sized(first, Point::new(length.into(), 1)));
                    let cell = if whole.cell == Cell::None {
                        Cell::Run(first.x as i32, y as i32)
                    } else {
                        whole.cell
                    };
                    visit(region, Primitive { bounds, cell, ..whole });
                }
            }
        }
    });
}

/// From 1 to 64 pixels, from `start` rightward.
#[inline(always)]
fn row(mask: &Bitmap, start: Point, count: i64) -> u64 {
    let (stripe, skipped) = (start.x >> 6, start.x & 63);
    let next = if skipped + count > 64 { mask.word(stripe + 1, start.y) << (64 - skipped) } else { 0 };
    (mask.word(stripe, start.y) >> skipped | next) & u64::MAX >> (64 - count)
}
