//! What an object looks like.

use choque::Rect;

use crate::affine::{Affine, Point, around, corners};
use crate::error::{Outcome, refuse};
use crate::limits;

/// The world's grid: points that are closer than this may become one.
pub(crate) const GRAIN: f64 = 1.0 / 256.0;

#[derive(Clone, Debug)]
pub(crate) enum Outline {
    Box(Rect),
    Closed(Vec<Point>),
    /// A polyline, or a point.
    Open(Vec<Point>),
}

impl Outline {
    pub(crate) fn ellipse([w, h]: Point) -> Outline {
        let corner = |step: u8| Affine::turn(22.5 * f64::from(step)).across;
        Outline::Closed(
            (0..16).map(corner).map(|[x, y]| [(1.0 + x) * w / 2.0, (1.0 + y) * h / 2.0]).collect(),
        )
    }

    /// Eight corners at each end. They skip the tip, so each end is stretched to reach the object's box.
    pub(crate) fn capsule([w, h]: Point) -> Outline {
        if w == h {
            return Outline::ellipse([w, h]);
        }
        if h > w {
            return Outline::capsule([h, w]).placed(Affine::SWAP);
        }
        let direction = |step: u8| Affine::turn(180.0 * f64::from(step) / 7.0).across;
        let (radius, reach) = (h / 2.0, direction(3)[1]);
        let right =
            (0..8).map(direction).map(|[cos, sin]| [w + radius * (sin / reach - 1.0), radius * (1.0 - cos)]);
        Outline::Closed(right.clone().chain(right.map(|[x, y]| [w - x, h - y])).collect())
    }

    pub(crate) fn placed(&self, place: Affine) -> Outline {
        let moved = |points: &[Point]| points.iter().map(|&point| place.apply(point)).collect();
        match self {
            Outline::Box(rect) if place.is_upright() => Outline::Box(place.cover(*rect)),
            Outline::Box(rect) => Outline::Closed(moved(&corners(*rect))),
            Outline::Closed(points) => Outline::Closed(moved(points)),
            Outline::Open(points) => Outline::Open(moved(points)),
        }
    }

    /// A box has none.
    pub(crate) fn points(&self) -> &[Point] {
        match self {
            Outline::Box(_) => &[],
            Outline::Closed(points) | Outline::Open(points) => points,
        }
    }

    pub(crate) fn bounds(&self) -> Rect {
        match self {
            Outline::Box(rect) => *rect,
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
