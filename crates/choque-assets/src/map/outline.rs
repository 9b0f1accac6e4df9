//! What an object looks like.

use choque::Rect;

use crate::affine::{Affine, Point, around, corners, sized};
use crate::error::{Outcome, refuse};
use crate::limits;

/// The world's grid: points that are closer than this may become one.
pub(crate) const GRAIN: f64 = 1.0 / 256.0;

#[derive(Clone, Debug)]
pub(crate) enum Outline {
    Box(Rect),
    /// A capsule, or a circle if its ends are one.
    Round {
        ends: [Point; 2],
        radius: f64,
    },
    Closed(Vec<Point>),
    /// A polyline, or a point.
    Open(Vec<Point>),
}

/// Sixteen corners.
fn ellipse_corners([w, h]: Point) -> Vec<Point> {
    let corner = |step: u8| Affine::turn(22.5 * f64::from(step)).across;
    (0..16).map(corner).map(|[x, y]| [(1.0 + x) * w / 2.0, (1.0 + y) * h / 2.0]).collect()
}

/// Eight corners at each end of a capsule that lies along x. They skip the tip, so each end is stretched to reach the
/// capsule's box.
fn capsule_corners([w, h]: Point) -> Vec<Point> {
    let direction = |step: u8| Affine::turn(180.0 * f64::from(step) / 7.0).across;
    let (radius, reach) = (h / 2.0, direction(3)[1]);
    let right =
        (0..8).map(direction).map(|[cos, sin]| [w + radius * (sin / reach - 1.0), radius * (1.0 - cos)]);
    right.clone().chain(right.map(|[x, y]| [w - x, h - y])).collect()
}

/// A polygon for a round shape, which can then be squashed.
fn rounded_polygon([a, b]: [Point; 2], radius: f64) -> Outline {
    let (length, side) = (libm::hypot(b[0] - a[0], b[1] - a[1]), 2.0 * radius);
    let (corners, [x, y]) = match length {
        0.0 => (ellipse_corners([side; 2]), [1.0, 0.0]),
        _ => (capsule_corners([length + side, side]), [0, 1].map(|axis| (b[axis] - a[axis]) / length)),
    };
    let place = Affine { across: [x, y], down: [-y, x], origin: a };
    Outline::Closed(corners).placed(Affine::shift([-radius; 2]).then(place))
}

impl Outline {
    pub(crate) fn ellipse(size @ [w, h]: Point) -> Outline {
        if w == h { Outline::capsule(size) } else { Outline::Closed(ellipse_corners(size)) }
    }

    pub(crate) fn capsule(size: Point) -> Outline {
        let Rect { x, y, w, h } = Affine::shift([0.0; 2]).cover(sized(size));
        let radius = w.min(h) / 2.0;
        Outline::Round { ends: [[x + radius, y + radius], [x + w - radius, y + h - radius]], radius }
    }

    pub(crate) fn placed(&self, place: Affine) -> Outline {
        let moved = |points: &[Point]| points.iter().map(|&point| place.apply(point)).collect();
        match self {
            Outline::Box(rect) if place.is_upright() => Outline::Box(place.cover(*rect)),
            Outline::Box(rect) => Outline::Closed(moved(&corners(*rect))),
            Outline::Round { ends, radius } => match place.uniform_scale() {
                Some(scale) => {
                    Outline::Round { ends: ends.map(|end| place.apply(end)), radius: scale * radius }
                }
                None => rounded_polygon(*ends, *radius).placed(place),
            },
            Outline::Closed(points) => Outline::Closed(moved(points)),
            Outline::Open(points) => Outline::Open(moved(points)),
        }
    }

    /// A box or a round shape has none.
    pub(crate) fn points(&self) -> &[Point] {
        match self {
            Outline::Box(_) | Outline::Round { .. } => &[],
            Outline::Closed(points) | Outline::Open(points) => points,
        }
    }

    pub(crate) fn bounds(&self) -> Rect {
        match self {
            Outline::Box(rect) => *rect,
            Outline::Round { ends, radius } => {
                let Rect { x, y, w, h } = around(*ends).unwrap_or_default();
                Rect::new(x - radius, y - radius, w + 2.0 * radius, h + 2.0 * radius)
            }
            Outline::Closed(points) | Outline::Open(points) => {
                around(points.iter().copied()).unwrap_or(Rect::new(0.0, 0.0, 0.0, 0.0))
            }
        }
    }

    /// Whether there is more to it than a point.
    pub(crate) fn has_extent(&self) -> bool {
        let Rect { w, h, .. } = self.bounds();
        w.max(h) >= GRAIN
    }

    pub(crate) fn has_area(&self) -> bool {
        let Rect { w, h, .. } = self.bounds();
        w.min(h) >= GRAIN && !matches!(self, Outline::Open(_))
    }
}

pub(crate) fn check_reach(rect: Rect) -> Outcome<()> {
    match corners(rect).into_iter().flatten().find(|edge| !(-limits::REACH..=limits::REACH).contains(edge)) {
        Some(edge) if edge.abs() < 1e15 => {
            refuse!("it reaches {edge} px from the origin, and the limit is {}", limits::REACH)
        }
        Some(_) => refuse!("it reaches far past the limit of {} px from the origin", limits::REACH),
        None => Ok(()),
    }
}
