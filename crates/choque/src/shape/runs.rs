//! A mask as primitives: each run of solid pixels in a row is a box.
//!
//! A mover whose down is sideways gets the runs of columns, which are rows to it. So it meets the same boxes as it would
//! in a world that is turned upright.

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
    // Only the surface of a one-way mask blocks, or a jump from below would land on an inner row.
    let blocking = |start: Point| match whole.one_way {
        Some(side) => row(mask, start) & !row(mask, start + side.outward()),
        None => row(mask, start),
    };
    // A run is followed out of a sweep's window as far as the box could touch it, so that no contact is cut short.
    let breadth = if region.is_sideways { region.start.size().y } else { region.start.size().x };
    let beyond = if region.is_moving() { (breadth + PIXEL - 1) / PIXEL } else { 0 };
    let run = |first: Point, end: Point| {
        let cell =
            if whole.cell == Cell::None { Cell::Run(first.x as i32, first.y as i32) } else { whole.cell };
        Primitive { bounds: lattice.bounds_of(Bounds::new(first, end)), cell, is_mask: true, ..whole }
    };
    if region.is_sideways {
        return lattice.windows(region, |region, window| {
            columns(window, beyond, &blocking, &mut |first, end| visit(region, run(first, end)));
        });
    }
    lattice.windows(region, |region, window| {
        for stripe in window.min.x >> 6..=(window.max.x - 1) >> 6 {
            let (left, right) = (window.min.x.max(stripe << 6), window.max.x.min((stripe + 1) << 6));
            let within = |word: u64| word >> (left & 63) & (u64::MAX >> (64 - (right - left)));
            if within(mask.columns(stripe, window.min.y..window.max.y)) == 0 {
                continue;
            }
            for y in window.min.y..window.max.y {
                let mut bits = within(mask.word(stripe, y));
                if bits == 0 {
                    continue;
                }
                bits &= blocking(Point::new(left, y));
                if left > window.min.x && blocking(Point::new(left - 1, y)) & 1 == 1 {
                    // The run that continues from the stripe to the left was visited there.
                    bits &= bits.wrapping_add(1);
                }
                while bits != 0 {
                    let skipped = bits.trailing_zeros();
                    let mut first = Point::new(left + i64::from(skipped), y);
                    let mut end = first.x + i64::from((bits >> skipped).trailing_ones());
                    bits &= bits.wrapping_add(1 << skipped);
                    if end == right {
                        let ahead = |gone| blocking(Point::new(right + gone, y)).trailing_ones();
                        end += run_length(window.max.x + beyond - right, ahead);
                    }
                    if first.x == window.min.x {
                        let behind = |gone| blocking(Point::new(left - gone - 64, y)).leading_ones();
                        first.x -= run_length(beyond, behind);
                    }
                    visit(region, run(first, Point::new(end, y + 1)));
                }
            }
        }
    });
}

/// Visits the runs in the columns of a window, each followed out of it by at most `beyond`.
#[inline(never)]
fn columns(
    window: Bounds,
    beyond: i64,
    blocking: &dyn Fn(Point) -> u64,
    visit: &mut dyn FnMut(Point, Point),
) {
    for left in (window.min.x..window.max.x).step_by(64) {
        let (wanted, mut above) = (u64::MAX >> (64 - (window.max.x - left).min(64)), 0);
        for y in window.min.y..window.max.y {
            let own = blocking(Point::new(left, y)) & wanted;
            let mut tops = own & !std::mem::replace(&mut above, own);
            while tops != 0 {
                let x = left + i64::from(tops.trailing_zeros());
                let blocks = |y: &i64| blocking(Point::new(x, *y)) & 1 == 1;
                let up = (window.min.y - beyond..y).rev().take_while(blocks).count();
                let down = (y..window.max.y + beyond).take_while(blocks).count();
                visit(Point::new(x, y - up as i64), Point::new(x + 1, y + down as i64));
                tops &= tops - 1;
            }
        }
    }
}

/// The length of a run, up to `most`. `ones(n)` counts up to 64 of its pixels, from the `n`th on.
#[inline]
fn run_length(most: i64, ones: impl Fn(i64) -> u32) -> i64 {
    let mut length = 0;
    while length < most {
        let more = ones(length);
        length += i64::from(more);
        if more < 64 {
            break;
        }
    }
    length.min(most)
}

/// The 64 pixels from `start` rightward.
#[inline(always)]
pub(super) fn row(mask: &Bitmap, start: Point) -> u64 {
    let both = u128::from(mask.word(start.x >> 6, start.y))
        | u128::from(mask.word((start.x >> 6) + 1, start.y)) << 64;
    (both >> (start.x & 63)) as u64
}
