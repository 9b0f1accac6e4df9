//! The surface that several primitives make, where a mover touches them all at once.
//!
//! Each primitive bars a wedge of directions: half of them at a face, and fewer at a corner. Wedges that
//! overlap bar one wider wedge, and only its two sides are real surfaces. The rest are seams, so a terrain
//! has the same faces however it was cut up.
//!
//! ```text
//!              /|         At the seam, the lower triangle's tip is a corner with a level
//!       +---+ / |         face, and the upper one's a corner with an upright face. Each
//!       |   |/__|         of those faces lies within the other's wedge, and what is left
//!       +---+             is the slope.
//!          /|
//!         /_|
//! ```

use super::{Entry, Point};

/// The sides of the barred wedge that a move leads into, as normals toward the mover.
pub(crate) enum Manifold {
    Flat(Point),
    /// They meet at a corner that points at the mover, so either would let it pass.
    Convex([Point; 2]),
    /// They meet in a crease.
    Concave([Point; 2]),
}

impl Manifold {
    /// `None` if `delta` leads into none of the wedges, or they bar every direction.
    pub(crate) fn of(wedges: impl Iterator<Item = Entry> + Clone, delta: Point) -> Option<Self> {
        let [first, second] = [side(wedges.clone(), delta, 1)?, side(wedges, delta, -1)?];
        Some(match first.cross(second).signum() {
            _ if first == second => Self::Flat(first),
            1 => Self::Convex([first, second]),
            _ => Self::Concave([first, second]),
        })
    }
}

/// Turns from `delta`, clockwise if `turn` is 1, to the first direction that is free, and gives the face there.
fn side(wedges: impl Iterator<Item = Entry> + Clone, delta: Point, turn: i64) -> Option<Point> {
    let along = |face: Point| face.turned() * turn;
    let (mut direction, mut side) = (delta, None);
    for _ in 0..=wedges.clone().count() {
        let Some(wedge) = wedges.clone().find(|wedge| wedge.bars(direction)) else { return side };
        let comes_first = |a: Point, b: Point| if along(a).cross(along(b)).signum() == turn { a } else { b };
        side = wedge.faces().reduce(comes_first);
        direction = along(side?);
    }
    None
}
