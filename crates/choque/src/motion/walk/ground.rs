//! Following the ground: where a floor ends, and where it starts to fall away.

use crate::exact::units::PIXEL;
use crate::exact::{Axis, Bounds, Point, Primitive, Units};
use crate::motion::nearby::{Contact, Impact, TOUCH, descent};
use crate::motion::step::Mover;
use crate::side::Side;

/// The floor that a walker stands on as it sets off to one side, if anything near is round, or it is by a slope that leads down.
#[inline]
pub(super) fn floor_underfoot(mover: &mut Mover<'_, '_>, dx: Units) -> Option<Contact> {
    let (limit, collider) = (mover.nearby.actor.max_slope, mover.collider);
    let press = Point::new(dx.signum(), limit.rise_over_run().min(PIXEL as f64) as Units + TOUCH + 2);
    let mut near = mover.nearby.look(collider, press).iter().map(|obstacle| &obstacle.primitive);
    let is_close =
        |it: &Primitive, normal: Point| it.gap(collider, normal).abs() <= (TOUCH + 1) * normal.longest();
    let is_downhill =
        |it: &Primitive| falls_away(it, dx) && it.faces().any(|face| face.is_slanted() && is_close(it, face));
    if !near.any(|it| it.is_round_with(collider) || is_downhill(it)) {
        return None;
    }
    if let Some(slope) = mover.nearby.lone_slope(collider) {
        return (limit.side_facing(slope.normal()) == Side::Bottom).then_some(slope);
    }
    let Some(Impact { contacts, .. }) = &mover.cast(press) else { return None };
    let is_floor = |contact: &&Contact| {
        let normal = contact.normal();
        limit.side_facing(normal) == Side::Bottom
            && contact.obstacle.is_firm()
            && contact.gap(collider) <= TOUCH * normal.longest()
    };
    contacts.iter().filter(is_floor).min_by_key(|floor| descent(floor.normal(), dx)).copied()
}

/// Whether a straight move comes down on the floor underfoot. It may lead into one that curves away or ends first.
pub(super) fn will_hit(mover: &mut Mover<'_, '_>, floor: &Contact, delta: Point) -> bool {
    let (collider, normal) = (mover.collider, floor.normal());
    let may_miss = floor.is_round(collider) || normal.x * delta.x > 0;
    delta.dot(normal) < 0 && (!may_miss || mover.cast(delta).is_some())
}

fn falls_away(primitive: &Primitive, dx: Units) -> bool {
    primitive.slant().is_some_and(|normal| (normal.x * normal.y).signum() == -dx.signum())
}

/// How far a box goes on the level, up to `dx`, until its heel is at the top of a slope that leads down.
pub(super) fn level_ahead(mover: &mut Mover<'_, '_>, dx: Units) -> Units {
    let (way, collider) = (dx.signum(), mover.collider);
    let heel = collider.bounds.corner(Point::new(-way, 1));
    // The search doubles, so that its cost follows the distance to the crest.
    let lengths = std::iter::successors(Some(dx.abs().min(16 * PIXEL)), |&it| {
        (it < dx.abs()).then(|| dx.abs().min(2 * it))
    });
    let mut crests = lengths.filter_map(|length| {
        let near = mover.nearby.look_along(collider, Axis::X.by(way * length), 1).iter();
        let slopes = near.map(|it| &it.primitive).filter(|it| falls_away(it, way));
        let tops =
            slopes.map(|slope| slope.bounds.corner(Point::new(-way, -1))).filter(|top| top.y == heel.y);
        tops.map(|top| (top.x - heel.x) * way).filter(|room| (1..=length).contains(room)).min()
    });
    crests.next().unwrap_or(dx.abs())
}

/// How far a slanted floor goes on under the mover, up to `dx` or a little more, across any seams.
pub(super) fn floor_ahead(mover: &mut Mover<'_, '_>, floor: &Contact, dx: Units) -> Units {
    let (normal, first, collider) = (floor.normal(), &floor.obstacle.primitive, mover.collider);
    let foot = collider.support(-normal);
    let room = |end: Point| (end.x - foot.x) * dx.signum();
    if floor.is_round(collider) {
        // Uphill the tangent is followed no further than the top.
        // Of a level capsule that is its nearer end, so the way up leans back by less than any edge can.
        let top = first.support(Point::new(-dx.signum(), -1 << 32));
        return if normal.x * dx < 0 { room(top) } else { dx.abs() };
    }
    let ahead = normal.turned() * (normal.turned().x * dx).signum();
    let mut end = first.bounds.corner(ahead);
    while room(end) < dx.abs() {
        let near = mover.nearby.look(collider.shifted(end - foot), Point::ZERO).iter();
        let in_line = near.map(|obstacle| &obstacle.primitive).filter(|next| {
            next.is_in_line(collider, normal, floor.gap(collider)) && next.bounds.contains(Bounds::at(end))
        });
        match in_line.map(|next| next.bounds.corner(ahead)).max_by_key(|&end| room(end)) {
            Some(further) if room(further) > room(end) => end = further,
            _ => break,
        }
    }
    room(end)
}
