//! Following the ground: where a floor ends, and where it starts to fall away.

use crate::exact::units::PIXEL;
use crate::exact::{Axis, Bounds, Point, Primitive, Time, Units};
use crate::motion::nearby::{Contact, Contacts, TOUCH, descent};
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
    let is_downhill = |it: &Primitive| {
        falls_away(it, dx) && it.slant().is_some_and(|normal| is_close(it, normal) || is_close(it, -normal))
    };
    if !near.any(|it| it.is_round_with(collider) || is_downhill(it)) {
        return None;
    }
    if let Some(slope) = mover.nearby.lone_slope(collider) {
        return (limit.side_facing(slope.normal()) == Side::Bottom).then_some(slope);
    }
    let contacts =
        if collider.is_round() { mover.nearby.touches(collider) } else { mover.cast(press)?.contacts };
    let is_floor = |contact: &&Contact| {
        let normal = contact.normal();
        limit.side_facing(normal) == Side::Bottom
            && contact.obstacle.is_firm()
            && (collider.is_round() || contact.gap(collider) <= TOUCH * normal.longest())
    };
    contacts.iter().filter(is_floor).min_by_key(|floor| descent(floor.normal(), dx)).copied()
}

/// Whether a straight move comes down on the floor underfoot. It may lead into one that curves away or ends first.
pub(super) fn will_hit(mover: &mut Mover<'_, '_>, floor: &Contact, delta: Point) -> bool {
    let (collider, normal) = (mover.collider, floor.normal());
    let may_miss = floor.is_round(collider) || normal.x * delta.x > 0;
    let is_here = |time: Time| !floor.is_round(collider) || time.of(delta).longest() <= TOUCH + 1;
    delta.dot(normal) < 0 && (!may_miss || mover.cast(delta).is_some_and(|impact| is_here(impact.time)))
}

/// How much of the option `step_up` is left to a ball that is off the floor, on its way over the edge of a step.
pub(super) fn rise_left(mover: &mut Mover<'_, '_>, contacts: &Contacts, step_up: Units) -> Units {
    let (ball, down) = (mover.collider, Axis::Y.by(step_up));
    let edge =
        contacts.iter().map(Contact::normal).find(|normal| ball.is_round() && normal.y < 0 && normal.x != 0);
    let before_it = edge.map(|normal| ball.shifted(Axis::X.by(normal.x.signum() * ball.radius)));
    let floor = before_it.and_then(|place| mover.nearby.cast(place, down, true));
    floor.map_or(0, |floor| step_up - floor.time.of(down).y)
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

/// How far a slanted or round floor goes on under the mover, up to `dx` or a little more, across any seams.
pub(super) fn floor_ahead(mover: &mut Mover<'_, '_>, floor: &Contact, dx: Units) -> Units {
    let (normal, first, collider) = (floor.normal(), &floor.obstacle.primitive, mover.collider);
    let foot = collider.support(-normal);
    let room = |end: Point| (end.x - foot.x) * dx.signum();
    let ahead = normal.turned() * (normal.turned().x * dx).signum();
    if floor.is_round(collider) {
        // A flat face is followed to its end, and a curve by a short tangent at a time.
        let radius = collider.radius + Units::from(first.radius);
        let heel = if normal.is_slanted() { foot } else { collider.support(Point::new(-dx, 1)) };
        let end = first.support(ahead).x + (normal.direction().0 * radius as f64) as Units;
        return (radius / 4).max(if floor.entry.is_curved() { 0 } else { (end - heel.x) * dx.signum() });
    }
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
