//! A ball meets the middle of a flat face as its square does, but for rounding. So the fast path moves it as that
//! square among the blocks that it faces, and then checks that no curve came into play.
//!
//! ```text
//!        ( o ) -->        The centre stays over A all the way. B goes on from A, so its
//!   +------------+---+    corner is no corner, and C is out of reach.
//!   |     A      | B |  C
//! ```

use super::Blocks;
use super::blocks::{Set, lanes};
use crate::exact::{Axis, Bounds, Point, Time};
use crate::motion::surroundings::MARGIN;

pub(super) fn centre(square: Bounds) -> Point {
    square.doubled_centre().map(|at| at >> 1)
}

/// The axis on which a block's faces lie across all of `path`, if there is one.
fn spanned_axis(block: Bounds, path: Bounds) -> Option<Axis> {
    Axis::BOTH.into_iter().find(|&axis| block.min[axis] < path.min[axis] && path.max[axis] < block.max[axis])
}

/// The blocks that can be met as boxes are. `None` if a ball is near a one-way one.
#[inline]
pub(super) fn flat_blocks(blocks: &Blocks, start: Bounds, is_ball: bool) -> Option<Set> {
    let (boxes, centre) = (blocks.all() & !blocks.circles, Bounds::at(centre(start)));
    if !is_ball {
        return Some(boxes);
    }
    let faced =
        lanes(boxes).map(|lane| Set::from(spanned_axis(blocks.bounds(lane), centre).is_some()) << lane);
    (blocks.one_ways() == 0).then(|| faced.sum())
}

/// Whether a slide from `start` to `end` is in reach of nothing but the faces of the `flat` blocks.
#[inline]
pub(super) fn is_clear(blocks: &Blocks, flat: Set, start: Bounds, end: Bounds, is_ball: bool) -> bool {
    let radius = |square: Bounds, is_round: bool| if is_round { square.size().x / 2 } else { 0 };
    let path = start.hull(end).grown(-radius(start, is_ball));
    let is_out_of_reach = |lane: usize| {
        let own = radius(blocks.bounds(lane), blocks.circles >> lane & 1 == 1);
        let core = blocks.bounds(lane).grown(-own);
        let apart = (path.min - core.max).zip(core.min - path.max, |ahead, behind| ahead.max(behind).max(0));
        apart.dot(apart) >= (radius(start, is_ball) + own + MARGIN).pow(2)
    };
    let continues_a_face = |lane: usize| {
        let block = blocks.bounds(lane);
        let continues = |face: Bounds| {
            spanned_axis(face, path).is_some_and(|along| {
                let (across, toward) = (along.other(), path.min - face.min);
                face.corner(toward)[across] == block.corner(toward)[across]
                    && (block.min[along] == face.max[along] || block.max[along] == face.min[along])
            })
        };
        is_ball
            && blocks.circles >> lane & 1 == 0
            && lanes(flat).map(|lane| blocks.bounds(lane)).any(continues)
    };
    (!is_ball || lanes(flat).all(|lane| spanned_axis(blocks.bounds(lane), path).is_some()))
        && lanes(blocks.all() & !flat).all(|lane| is_out_of_reach(lane) || continues_a_face(lane))
}

/// The grid point nearest to an impact. `None` if two are nearly as near.
#[inline]
pub(super) fn landing(time: Time, delta: Point) -> Option<Point> {
    let nearest = |length: i64| {
        let exact = length.abs() as f64 * time.to_f64();
        let whole = (exact + 0.5) as i64;
        ((exact - whole as f64).abs() < 0.499_999).then_some(whole * length.signum())
    };
    Some(Point::new(nearest(delta.x)?, nearest(delta.y)?))
}
