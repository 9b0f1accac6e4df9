//! The corrections to moves and casts that meet a slanted edge.

use choque_released::Rect;

use crate::call::{Call, Responder, Response};
use crate::difference::Difference;
use crate::geometry::{UNIT, at, distance, grown, slanted_ends};
use crate::outcome::{Answer, Hit, Move, Pair};

/// A normal is reduced before it is scaled to length 1, so that it doesn't depend on the length of its edge.
pub fn last_bits(difference: &Difference) -> Option<bool> {
    let mut hits = difference.released.answer.hits().to_vec();
    for (old, new) in hits.iter_mut().zip(difference.today.answer.hits()) {
        if is_slanted(old) && is_close(old.normal, new.normal, 1.0) {
            old.normal = new.normal;
        }
    }
    let Some([old, new]) = difference.moves() else { return Some(difference.is_only(Answer::Hits(hits))) };
    let (dx, dy) = difference.call.moves()[0].1;
    let is_near = |index: usize| is_close(old.deflected[index], new.deflected[index], dx.hypot(dy));
    Some(
        hits.iter().any(is_slanted)
            && (0..2).all(is_near)
            && difference.is_only(Answer::Move(Move { hits, deflected: new.deflected, ..old.clone() })),
    )
}

/// The release slid when a slanted face sent a bounce back to a level or upright one that it had just left. Of
/// two faces that were met at once, it bounced off the one with the lower id first.
pub fn bounce(difference: &Difference) -> Option<bool> {
    let bounces = match &difference.call {
        Call::MoveWith(_, _, Responder::Always(response)) => *response == Response::Bounce,
        Call::MoveWith(_, _, Responder::Table(table)) => table.contains(&Response::Bounce),
        _ => false,
    };
    let [old, _] = difference.moves()?;
    let shared = &old.hits[..first_unshared(difference)];
    let is_repeated = |(index, hit): (usize, &Hit)| {
        !is_slanted(hit) && shared[..index].iter().any(|earlier| earlier.normal == hit.normal)
    };
    let is_tied = shared.windows(2).any(|two| two[0].time == two[1].time && two.iter().any(is_slanted));
    Some(bounces && shared.iter().any(is_slanted) && (is_tied || shared.iter().enumerate().any(is_repeated)))
}

/// A floor and a slope were met at once, and only `deflect` differs. The release slid it along both.
pub fn deflect_at_joint(difference: &Difference) -> Option<bool> {
    let [old, new] = difference.moves()?;
    let is_tied = new.hits.windows(2).any(|two| two[0].time == two[1].time && two.iter().any(is_slanted));
    Some(is_tied && difference.is_only(Answer::Move(Move { deflected: new.deflected, ..old.clone() })))
}

/// By a slanted edge, an actor that ends where it did now has a floor or a ceiling.
pub fn wedge(difference: &Difference) -> Option<bool> {
    let (old, new) = (&difference.released.answer, &difference.today.answer);
    let has_gained = match (&difference.call, difference.moves()) {
        (_, Some([old, new])) => {
            new.on_wall && (new.on_floor & !old.on_floor || new.on_ceiling & !old.on_ceiling)
        }
        (Call::OnFloor(_), _) => *new == Answer::Flag(true),
        (Call::Touching(..), _) => old.hits().len() < new.hits().len(),
        _ => difference.fates(difference.actor?).is_some_and(|[old, new]| new.carried && !old.carried),
    };
    let [old_end, end] = difference.ends()?;
    let place = if difference.actor.is_some() { difference.start(difference.actor?)? } else { end };
    let is_same_place = difference.actor.is_some() || distance(old_end, end) <= 4.0 * UNIT;
    Some(has_gained && is_same_place && difference.has_slant(grown(place, 3.0 * UNIT)))
}

/// A move that ends between a slanted face and another keeps no velocity.
pub fn crease(difference: &Difference) -> Option<bool> {
    let ([_, new], [old_end, end]) = (difference.moves()?, difference.ends()?);
    let is_stopped = new.deflected[0].iter().all(|part| part.0 == 0.0);
    let is_crease = new.on_wall && (new.on_floor || new.on_ceiling) || new.hits.len() > 1;
    Some(is_stopped && is_crease && new.hits.iter().any(is_slanted) && distance(old_end, end) <= 2.0 * UNIT)
}

/// The first hit that differs is at the end of a slanted edge, or a rider stood on no more than that.
pub fn corner(difference: &Difference) -> Option<bool> {
    let is_at_end = |point: Rect| {
        let pieces = difference.still_pieces(grown(point, 3.0 * UNIT));
        let mut ends = pieces.iter().flat_map(|it| slanted_ends(&it.1));
        ends.any(|(x, y)| distance(Rect::new(x, y, 0.0, 0.0), point) <= 2.0 * UNIT)
    };
    if let Some(actor) = difference.actor {
        let ([old, new], Rect { x, y, w, h }) = (difference.fates(actor)?, difference.start(actor)?);
        let feet = [x, x + w].map(|x| Rect::new(x, y + h, 0.0, 0.0));
        return Some(old.carried != new.carried && feet.into_iter().any(is_at_end));
    }
    let index = first_unshared(difference);
    let hits = [&difference.released, &difference.today].map(|it| it.answer.hits().get(index));
    Some(hits.into_iter().flatten().any(|hit| is_at_end(at(hit.point))))
}

/// The builds part beside a slanted edge, in a move that meets more than one face.
pub fn joint(difference: &Difference) -> Option<bool> {
    let ([old, new], [_, end], index) = (difference.moves()?, difference.ends()?, first_unshared(difference));
    let unshared = [old, new].into_iter().filter_map(|moved| moved.hits.get(index));
    let parting = unshared.min_by(|a, b| a.time.0.total_cmp(&b.time.0));
    let mut hits = old.hits.iter().chain(&new.hits);
    let first = hits.next().map(|hit| hit.normal);
    let meets_two = hits.any(|hit| first.is_some_and(|first| !is_close(first, hit.normal, 1.0)))
        || difference.pieces(grown(end, 3.0 * UNIT)).len() > 1;
    let place = parting.map_or(end, |hit| grown(at(hit.point), end.w.max(end.h)));
    Some(meets_two && difference.has_slant(grown(place, 3.0 * UNIT)))
}

/// How many hits the builds agree on, but for the last bits, before they part.
fn first_unshared(Difference { released, today, .. }: &Difference) -> usize {
    let both = released.answer.hits().iter().zip(today.answer.hits());
    both.take_while(|(old, new)| old.point == new.point && is_close(old.normal, new.normal, 1.0)).count()
}

fn is_slanted(hit: &Hit) -> bool {
    hit.normal.iter().all(|part| part.0 != 0.0)
}

/// Whether two vectors of about this length differ by only a few roundings.
fn is_close(a: Pair, b: Pair, length: f64) -> bool {
    a.iter().zip(b).all(|(a, b)| (a.0 - b.0).abs() <= 1e-14 * length)
}
