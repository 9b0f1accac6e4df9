//! The closest body to a point.

use super::Filter;
use crate::body::Body;
use crate::exact::units::PIXEL;
use crate::exact::{Bounds, Point, Primitive, PrimitiveKind, Region, Units};
use crate::store::Store;

/// The result of [`World::nearest`](crate::World::nearest).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Nearest {
    body: Body,
    tag: u64,
    point: (f64, f64),
    distance: f64,
}

impl Nearest {
    /// The closest body.
    pub fn body(&self) -> Body {
        self.body
    }

    /// The closest body's tag.
    pub fn tag(&self) -> u64 {
        self.tag
    }

    /// The body's closest point. If the point asked about is inside the body, it is that point.
    pub fn point(&self) -> (f64, f64) {
        self.point
    }

    /// The distance to the closest point.
    pub fn distance(&self) -> f64 {
        self.distance
    }
}

/// The closest body within a distance. It searches ever wider squares, so its cost follows the bodies that are about as
/// near as the answer.
pub(crate) fn nearest(store: &Store, point: Point, within: f64, filter: Filter<'_>) -> Option<Nearest> {
    let around = |distance: f64| Bounds::at(point).grown(distance as Units + 2);
    // No two points of a world are more than 2^32 units apart.
    let (most, mut reach) = ((within * PIXEL as f64).min(2f64.powi(32)), 4.0 * PIXEL as f64);
    let mut best: Option<(f64, Body, [f64; 2])> = None;
    while best.is_none_or(|best| best.0 > reach) && reach < f64::INFINITY {
        let searched = (reach * 2.0).min(most);
        let mut region = Region { start: Bounds::at(point), ..Region::still(around(searched)) };
        store.index().scan(&mut region, filter.categories(), |region, seen| {
            if filter.sees(store, seen) {
                store[seen.body].primitives(region, |region, primitive| {
                    let (distance, [x, y]) = closest(&primitive, point);
                    let found = (distance, seen.body, [y, x]);
                    if distance <= most && best.is_none_or(|best| found < best) {
                        (best, region.area) = (Some(found), region.area.shared(around(distance)));
                    }
                });
            }
        });
        reach = if searched == most { f64::INFINITY } else { searched };
    }
    let (distance, body, [y, x]) = best?;
    let (from, pixel) = (point.to_pixels(), PIXEL as f64);
    Some(Nearest {
        body,
        tag: store.tag(body),
        point: (from.0 + x / pixel, from.1 + y / pixel),
        distance: distance / pixel,
    })
}

/// The distance to a primitive, and the vector to its closest point, in units.
fn closest(primitive: &Primitive, point: Point) -> (f64, [f64; 2]) {
    let core = primitive.bounds.grown(-Units::from(primitive.radius));
    let to = |target: Point| [(target - point).x as f64, (target - point).y as f64];
    let way = match primitive.slant() {
        _ if primitive.kind == PrimitiveKind::Inside => [0.0; 2],
        None => to(core.nearest(point)),
        Some(normal) => match [normal.turned(), -normal.turned()]
            .into_iter()
            .find(|&along| along.dot(point - core.corner(along)) >= 0)
        {
            Some(along) => to(core.corner(along)),
            None => {
                let steps =
                    normal.dot(core.corner(normal.turned()) - point) as f64 / normal.dot(normal) as f64;
                [normal.x as f64 * steps, normal.y as f64 * steps]
            }
        },
    };
    let length = (way[0] * way[0] + way[1] * way[1]).sqrt();
    let distance = (length - f64::from(primitive.radius)).max(0.0);
    (distance, if distance == 0.0 { [0.0; 2] } else { way.map(|part| part * (distance / length)) })
}
