//! The little geometry that it takes to judge a difference.

use choque_released::{Piece, Rect};

use crate::call::Xy;
use crate::outcome::Pair;

/// The grid's step, in pixels.
pub const UNIT: f64 = 1.0 / 256.0;

pub fn at([x, y]: Pair) -> Rect {
    Rect::new(x.0, y.0, 0.0, 0.0)
}

pub fn grown(Rect { x, y, w, h }: Rect, margin: f64) -> Rect {
    Rect::new(x - margin, y - margin, w + 2.0 * margin, h + 2.0 * margin)
}

pub fn hull(a: Rect, b: Rect) -> Rect {
    let (x, y) = (a.x.min(b.x), a.y.min(b.y));
    Rect::new(x, y, (a.x + a.w).max(b.x + b.w) - x, (a.y + a.h).max(b.y + b.h) - y)
}

/// How far apart two boxes' corners are, on the axis where that is more.
pub fn distance(a: Rect, b: Rect) -> f64 {
    (a.x - b.x).abs().max((a.y - b.y).abs())
}

/// The ends of a piece's slanted edges.
pub fn slanted_ends(piece: &Piece) -> impl Iterator<Item = Xy> {
    let points = piece.points();
    let edges = points.iter().zip(points.iter().cycle().skip(1));
    edges.filter(|(a, b)| a.0 != b.0 && a.1 != b.1).flat_map(|(&a, &b)| [a, b])
}
