//! What a mover does differently on or by a round shape, which it can seldom end exactly on.

use super::contact::Contact;
use super::mover::Mover;
use super::resting::Touch;
use crate::exact::units::Carry;
use crate::exact::{Point, PrimitiveKind, Time, Units};
use crate::sort::CompactSort;

/// A mover lands within this of the exact contact, and touches all that is as near.
const REACH: Units = 2;

impl Contact {
    /// Whether a slide along it is off the grid, and keeps its carry.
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
        let times = std::iter::once(impact).chain(earlier.map(|gone| Time::new(gone, length)));
        let obstacles = &self.near.found.obstacles;
        let is_reached = |&place: &Point| {
            let area = self.rect.swept(place);
            let mut near = obstacles.iter().filter(|obstacle| obstacle.primitive.bounds.overlaps(area));
            near.all(|obstacle| self.near.found.round_impact(obstacle, self.rect, place).is_none())
        };
        let mut places = times.flat_map(|time| self.around(delta, time, time == impact));
        self.rect = self.rect.shifted(places.find(is_reached).unwrap_or_default());
        for contact in self.log.contacts.iter_mut().filter(|contact| contact.entry.is_curved()) {
            // It may have landed beside the face that the curve leads to.
            let nearest = contact.obstacle.primitive.hull(self.rect).nearest();
            contact.entry = nearest.map_or(contact.entry, |nearest| nearest.entry(impact));
        }
    }

    /// The grid points within reach of where a leg is at `time`, nearest first. At an impact, those that are
    /// flush with a level or upright face come before the rest.
    fn around(&self, delta: Point, time: Time, is_impact: bool) -> impl Iterator<Item = Point> + use<> {
        let whole = time.of(delta);
        let rest = [(delta.x, whole.x), (delta.y, whole.y)]
            .map(|(length, whole)| length as f64 * time.to_f64() - whole as f64);
        let mut places = smallvec::SmallVec::<[(bool, u64, Point); 25]>::new();
        for step in (-REACH..=REACH).flat_map(|y| (-REACH..=REACH).map(move |x| Point::new(x, y))) {
            let (dx, dy) = (step.x as f64 - rest[0], step.y as f64 - rest[1]);
            let is_off = |contact: &Contact| {
                let (primitive, rect) = (&contact.obstacle.primitive, self.rect.shifted(whole + step));
                let flat = match contact.entry.is_curved() {
                    true => primitive.hull(rect).nearest().filter(|it| it.is_flat()).map(|it| it.normal),
                    false => Some(contact.normal()).filter(|normal| !normal.is_slanted()),
                };
                flat.is_some_and(|normal| primitive.gap(rect, normal) != 0)
            };
            if dx * dx + dy * dy <= (REACH * REACH) as f64 {
                places.push((
                    is_impact && self.log.contacts.iter().any(is_off),
                    (dx * dx + dy * dy).to_bits(),
                    whole + step,
                ));
            }
        }
        places.compact_sort_by_key(|&(is_off, distance, place)| (is_off, distance, place.y, place.x.abs()));
        places.into_iter().map(|place| place.2)
    }

    /// As [`slid`](Self::slid), but what the grid takes from the way along the surface stays in the carry.
    /// Without that, a slow ball would stick on a gentle slope.
    pub(super) fn rolled(&mut self, contact: &Contact, rest: Point, carry: Carry) -> Point {
        let (tangent, [x, y]) = (contact.normal().turned(), carry.to_units());
        let ((tx, ty), axis) = (tangent.direction(), tangent.major_axis());
        let wanted = (rest.x as f64 + x) * tx + (rest.y as f64 + y) * ty;
        let leg = self.along(contact, axis, (wanted * [tx, ty][axis as usize]).round() as Units);
        self.carry_along(contact, rest - leg, carry);
        leg
    }

    /// Keeps as its carry the part of `rest` and `carry` that runs along a surface.
    pub(super) fn carry_along(&mut self, contact: &Contact, rest: Point, carry: Carry) {
        let ((tx, ty), [x, y]) = (contact.normal().turned().direction(), carry.to_units());
        let left = (rest.x as f64 + x) * tx + (rest.y as f64 + y) * ty;
        self.carry = Carry::from_units([left * tx, left * ty]);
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
        for obstacle in rounds.clone().filter(|obstacle| obstacle.primitive.kind != PrimitiveKind::Inside) {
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
        self.log.touches.compact_stable_sort_by_key(|touch| {
            (touch.contact.obstacle.body, touch.contact.normal(), touch.contact.obstacle.primitive.bounds)
        });
    }
}
