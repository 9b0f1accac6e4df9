//! The corrections to `move_solids`, which now follows an actor through each instant of the solids' move.
//!
//! The release made the whole ride first, and then pushed the actor along a straight line from its start.

use std::collections::BTreeSet;

use choque_released::{Piece, Rect};

use crate::call::{Body, Id};
use crate::difference::Difference;
use crate::geometry::{UNIT, distance, hull};
use crate::outcome::{self, Fate, Outcome};
use crate::released::arguments;

const STEPS_A_PIXEL: f64 = 8.0;
const MOST_STEPS: f64 = 1024.0;
/// How far the release, which rounds at each small step, may drift from the exact place.
const DRIFT: f64 = 0.25;

/// By a slanted edge, a pushed actor ends within rounding of where it did, and is not newly crushed.
pub fn rounding(difference: &Difference) -> Option<bool> {
    let ([old, new], [old_end, end]) = (difference.fates(difference.actor?)?, difference.ends()?);
    let is_alike = old.carried == new.carried && (old.crushed || !new.crushed);
    Some(is_alike && distance(old_end, end) <= 3.0 * UNIT && difference.has_slant(difference.way(UNIT)?))
}

/// An actor that stands on two moving solids rides otherwise: they act as one, or it takes the left one.
pub fn shared_rider(difference: &Difference) -> Option<bool> {
    let ([old, new], start) = (difference.fates(difference.actor?)?, difference.start(difference.actor?)?);
    let under = difference.still_pieces(Rect::new(start.x, start.y + start.h, start.w, 3.0 * UNIT));
    let moves = difference.call.moves();
    let floors = moves.iter().filter(|(solid, _)| under.iter().any(|it| it.0 == *solid));
    Some(new.carried && (!old.carried || old.place != new.place) && floors.count() > 1)
}

/// A rider is crushed against a one-way solid of the same call, where the release carried it through the face.
pub fn one_way_holds(difference: &Difference) -> Option<bool> {
    let ([old, new], [old_end, end]) = (difference.fates(difference.actor?)?, difference.ends()?);
    let (moves, passed) = (difference.call.moves(), difference.pieces(hull(old_end, end)));
    let is_ledge =
        |(id, piece): &(Id, Piece)| piece.one_way().is_some() && moves.iter().any(|it| it.0 == *id);
    Some(old.carried && !old.crushed && new.crushed && passed.iter().any(is_ledge))
}

/// In small steps the release itself sides with today's build, on being crushed or else on the place.
pub fn agrees_with_steps(difference: &Difference) -> Option<bool> {
    let ([old, new], [old_end, end]) = (pushed_otherwise(difference)?, difference.ends()?);
    let (stepped, crushes) = in_small_steps(difference)?;
    // A solid that slips off just as the room runs out crushes for a step, by the release's rounding.
    let crushed = crushes > usize::from(!new.crushed);
    let is_nearer = distance(end, stepped) <= DRIFT && distance(old_end, stepped) > DRIFT;
    Some(new.crushed == crushed && (old.crushed != crushed || is_nearer))
}

/// The release disagrees with itself. Small steps can't confirm today's result here, since between two of them an
/// actor takes up a new ride, and forgets the speed that a face gave it.
pub fn depended_on_steps(difference: &Difference) -> Option<bool> {
    let ([old, _], [old_end, _]) = (pushed_otherwise(difference)?, difference.ends()?);
    let (stepped, crushes) = in_small_steps(difference)?;
    Some(old.crushed != (crushes > 0) || distance(old_end, stepped) > 3.0 * UNIT)
}

/// A pushed actor ends where it did, but by its true path, on which it meets other things than on a straight one.
pub fn true_path(difference: &Difference) -> Option<bool> {
    let Difference { released, today, .. } = difference;
    if let Some(actor) = difference.actor {
        let [old, new] = difference.fates(actor)?;
        let (near, moves) = (difference.pieces(difference.way(UNIT)?), difference.call.moves());
        let moving = near.iter().filter(|(id, _)| moves.iter().any(|(solid, _)| solid == id));
        let meets_more = moving.count() > 1 || near.iter().any(|(id, _)| is_blocking_actor(difference, id));
        return Some(meets_more && new == Fate { pushed: new.pushed, carry: new.carry, ..old });
    }
    let events = released.unread.iter().chain(&today.unread);
    let mut unshared =
        events.filter(|it| released.unread.contains(it) != today.unread.contains(it)).peekable();
    Some(
        *today == Outcome { unread: today.unread.clone(), ..released.clone() }
            && unshared.peek().is_some()
            && unshared.all(|event| today.fate(event.actor.0).is_some_and(|fate| fate.pushed)),
    )
}

/// Both builds crush it. The release went on pushing it along the obstacle, by the solid that had crushed it.
pub fn place_of_crush(difference: &Difference) -> Option<bool> {
    let [old, new] = difference.fates(difference.actor?)?;
    Some(old.crushed && new.crushed && old.pushed && old.carried == new.carried)
}

/// A blocking actor in its way is moved too. Actors take turns, in an order that follows from their true paths.
pub fn order_of_turns(difference: &Difference) -> Option<bool> {
    let (actor, way) = (difference.actor?, difference.way(1.0)?);
    let is_in_the_way = |(id, end): &(Id, outcome::Rect)| {
        let (start, end) = (difference.start(*id), Rect::from(end.map(|part| part.0)));
        *id != actor
            && is_blocking_actor(difference, id)
            && start.is_some_and(|start| hull(start, end).overlaps(way))
    };
    Some(difference.released.placed.iter().chain(&difference.today.placed).any(is_in_the_way))
}

/// A carried or pushed actor meets a slanted edge and something else, and slides along both.
pub fn slides_along_both(difference: &Difference) -> Option<bool> {
    let ([old, new], way) = (difference.fates(difference.actor?)?, difference.way(3.0 * UNIT)?);
    let is_moved = [old, new].iter().any(|fate| fate.carried || fate.pushed);
    Some(is_moved && difference.pieces(way).len() > 1 && difference.has_slant(way))
}

/// The fates of an actor that either build pushes or crushes, if they differ in more than the carry.
fn pushed_otherwise(difference: &Difference) -> Option<[Fate; 2]> {
    let [old, new] = difference.fates(difference.actor?)?;
    let is_pushed = [old, new].iter().any(|fate| fate.pushed || fate.crushed);
    (is_pushed && new != Fate { carry: new.carry, ..old }).then_some([old, new])
}

fn is_blocking_actor(difference: &Difference, id: &Id) -> bool {
    matches!(difference.added[id], Body::Actor { blocks: true, .. })
}

/// Where the release leaves the actor when the solids near it move in small steps, and how many of those crush it.
fn in_small_steps(difference: &Difference) -> Option<(Rect, usize)> {
    let near: BTreeSet<_> = difference.pieces(difference.way(16.0)?).iter().map(|it| it.0).collect();
    let actor = arguments::body(&difference.actor?);
    let mut world = difference.before.copy();
    for body in difference.before.bodies().filter(|&body| body != actor && !near.contains(&body.to_bits())) {
        world.remove(body).ok()?;
    }
    let mut moves = difference.call.moves();
    moves.retain(|(solid, _)| near.contains(solid));
    let longest = moves.iter().map(|(_, (dx, dy))| dx.hypot(*dy)).fold(0.0, f64::max);
    let count = (longest * STEPS_A_PIXEL).ceil().clamp(16.0, MOST_STEPS);
    let (solids, steps): (Vec<_>, Vec<_>) =
        moves.iter().map(|(solid, (dx, dy))| (arguments::body(solid), (dx / count, dy / count))).unzip();
    let mut crushes = 0;
    for _ in 0..count as usize {
        crushes += usize::from(world.move_solids(&solids, &steps).ok()?.crushed().contains(&actor));
    }
    Some((world.rect(actor).ok()?, crushes))
}
