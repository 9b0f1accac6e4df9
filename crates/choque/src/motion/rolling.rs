//! What a mover does differently on or by a round shape, which it can seldom end exactly on.

use super::contact::{Contact, prefer_faces};
use super::mover::Mover;
use super::resting::Touch;
use crate::exact::units::Remainder;
use crate::exact::{Bounds, Point, Primitive, PrimitiveKind, Time, Units};

/// A mover lands within this of the exact contact, and touches all that is as near.
const REACH: Units = 2;

impl Contact {
    /// Whether a slide along it is off the grid, and keeps its remainder.
    pub(super) fn is_rolled_on(&self) -> bool {
        self.obstacle.primitive.is_round() && self.normal().is_slanted()
    }
}

impl Mover<'_, '_> {
    /// Whether the last probe met anything round, or the mover is.
    #[inline]
    pub(super) fn has_met_round(&self) -> bool {
        self.near.found.has_rounds
            && self.log.contacts.iter().any(|contact| contact.obstacle.primitive.is_round())
    }

    /// Moves to the grid point nearest to an impact that a free straight line reaches. In a narrow wedge, or just
    /// after grazing something, there may be none within reach, and it stays further back.
    #[cold]
    pub(super) fn land_by_round(&mut self, delta: Point, impact: Time) {
        self.near.look_along(self.rect, impact.of(delta), REACH + 2);
        let axis = delta.major_axis();
        let (length, gone) = (delta[axis].abs(), impact.of(delta)[axis].abs());
        let earlier = (1..).map(|doublings| gone - (1 << doublings)).take_while(|&gone| gone > 0);
        let mut times = std::iter::once(impact).chain(earlier.map(|gone| Time::new(gone, length)));
        let obstacles = &self.near.found.obstacles;
        let is_reached = |&place: &Point| {
            let area = self.rect.swept(place);
            let mut near = obstacles.iter().filter(|obstacle| obstacle.primitive.bounds.overlaps(area));
            near.all(|obstacle| self.near.found.round_impact(obstacle, self.rect, place).is_none())
        };
        let place = times.find_map(|time| self.around(delta, time, time == impact).find(is_reached));
        self.rect = self.rect.shifted(place.unwrap_or_default());
        for contact in self.log.contacts.iter_mut().filter(|contact| contact.entry.is_curved()) {
            // It may have landed beside the face that the curve leads to.
            let nearest = contact.obstacle.primitive.hull(self.rect).nearest();
            contact.entry = nearest.map_or(contact.entry, |nearest| nearest.entry(impact));
        }
        prefer_faces(&mut self.log.contacts);
    }

    /// The grid points within reach of where a leg is at `time`, nearest first. At an impact, those that are
    /// flush with a level or upright face come before the rest.
    fn around(&self, delta: Point, time: Time, is_impact: bool) -> impl Iterator<Item = Point> {
        let whole = time.of(delta);
        let rest = [(delta.x, whole.x), (delta.y, whole.y)]
            .map(|(length, whole)| length as f64 * time.to_f64() - whole as f64);
        let mut places = smallvec::SmallVec::<[(u64, Point); 16]>::new();
        for y in -REACH..REACH + 1 {
            for x in -REACH..REACH + 1 {
                let (dx, dy) = (x as f64 - rest[0], y as f64 - rest[1]);
                if dx * dx + dy * dy <= (REACH * REACH) as f64 {
                    places.push(((dx * dx + dy * dy).to_bits(), whole + Point::new(x, y)));
                }
            }
        }
        // The first or second nearly always serves, so they are picked one at a time and not sorted.
        let mut off_flush = smallvec::SmallVec::<[Point; 16]>::new();
        std::iter::from_fn(move || {
            let rank =
                |places: &[(u64, Point)], at: usize| (places[at].0, places[at].1.y, places[at].1.x.abs());
            while let Some(at) = (0..places.len()).min_by_key(|&at| rank(&places, at)) {
                let (_, place) = places.remove(at);
                if !(is_impact && self.is_off_flush(self.rect.shifted(place))) {
                    return Some(place);
                }
                off_flush.push(place);
            }
            (!off_flush.is_empty()).then(|| off_flush.remove(0))
        })
    }

    /// Whether a box faces a level or upright face among the contacts, and is not flush with it.
    fn is_off_flush(&self, rect: Bounds) -> bool {
        self.log.contacts.iter().any(|contact| {
            let primitive = &contact.obstacle.primitive;
            let flat = match contact.entry.is_curved() {
                true => {
                    primitive.hull(rect).nearest_unreduced().filter(|it| it.is_flat()).map(|it| it.normal)
                }
                false => Some(contact.normal()).filter(|normal| !normal.is_slanted()),
            };
            flat.is_some_and(|normal| primitive.gap(rect, normal) != 0)
        })
    }

    /// As [`slid`](Self::slid), but what the grid takes from the way along the surface stays in the remainder.
    /// Without that, a slow ball would stick on a gentle slope.
    pub(super) fn rolled(&mut self, contact: &Contact, rest: Point, remainder: Remainder) -> Point {
        let (tangent, [x, y]) = (contact.normal().turned(), remainder.to_units());
        let ((tx, ty), axis) = (tangent.direction(), tangent.major_axis());
        let wanted = (rest.x as f64 + x) * tx + (rest.y as f64 + y) * ty;
        let leg = self.along(contact, axis, (wanted * [tx, ty][axis as usize]).round() as Units);
        self.keep_remainder(contact, rest - leg, remainder);
        leg
    }

    /// Keeps as its remainder the part of `rest` and `remainder` that runs along a surface.
    pub(super) fn keep_remainder(&mut self, contact: &Contact, rest: Point, remainder: Remainder) {
        let ((tx, ty), [x, y]) = (contact.normal().turned().direction(), remainder.to_units());
        let left = (rest.x as f64 + x) * tx + (rest.y as f64 + y) * ty;
        self.remainder = Remainder::from_units([left * tx, left * ty]);
    }

    /// Whether two surfaces that it touches leave it no way to gain in a direction.
    pub(super) fn is_cornered(&mut self, heading: Point) -> bool {
        let normals = self.feel().iter().map(|touch| touch.contact.normal());
        normals.clone().any(|a| {
            normals.clone().any(|b| a.cross(b) > 0 && heading.cross(a) >= 0 && b.cross(heading) >= 0)
        })
    }

    /// Adds what it touches of the round pairs: a level or upright face if flush, and all else within reach.
    pub(super) fn feel_rounds(&mut self) {
        let (rect, found, limit) = (self.rect, &*self.near.found, self.near.actor.max_slope);
        let rounds =
            found.obstacles.iter().filter(|obstacle| obstacle.primitive.is_round() && obstacle.is_firm());
        let is_near = |it: &Primitive| it.kind != PrimitiveKind::Inside && it.overlaps(rect.grown(REACH + 1));
        for obstacle in rounds.clone().filter(|obstacle| is_near(&obstacle.primitive)) {
            let hull = obstacle.primitive.hull(rect);
            let Some(nearest) = hull.nearest().filter(|nearest| nearest.compare(hull.radius).is_ge()) else {
                continue;
            };
            let (normal, reach) = (nearest.normal, if nearest.is_flat() { 0 } else { REACH });
            let is_sunk = || {
                let mut of_body = rounds
                    .clone()
                    .filter(|other| other.body == obstacle.body && other.primitive.one_way.is_none());
                obstacle.body.is_some() && of_body.any(|other| other.primitive.overlaps(rect))
            };
            if nearest.compare(hull.radius + reach).is_le()
                && obstacle.primitive.blocks_through(normal)
                && !(nearest.is_curve && found.is_continued(obstacle, normal))
                && !is_sunk()
            {
                self.log.touches.push(Touch {
                    contact: Contact { obstacle: *obstacle, entry: nearest.entry(Time::START) },
                    side: limit.side_facing(normal),
                });
            }
        }
        self.log.touches.sort_by_key(|touch| {
            (touch.contact.obstacle.body, touch.contact.normal(), touch.contact.obstacle.primitive.bounds)
        });
    }
}
