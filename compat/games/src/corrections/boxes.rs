//! The corrections to one actor's calls that need no slanted edge.

use choque_released::{Piece, Rect};

use crate::call::{Body, Call, Id, Responder, Shape};
use crate::difference::Difference;
use crate::geometry::{UNIT, at, grown};
use crate::outcome::{Answer, Hit, Move};

/// Two bodies with one face were hit at once, and only `deflect` differs.
pub fn tied_bounce(difference: &Difference) -> Option<bool> {
    let Call::MoveWith(_, _, Responder::Table(_)) = difference.call else { return None };
    let [old, new] = difference.moves()?;
    let is_twin = |a: &Hit, b: &Hit| a.body != b.body && (a.time, a.normal) == (b.time, b.normal);
    let is_tied = old.hits.iter().any(|a| old.hits.iter().any(|b| is_twin(a, b)));
    Some(is_tied && difference.is_only(Answer::Move(Move { deflected: new.deflected, ..old.clone() })))
}

/// It is refused, where the release grew the actor into a one-way piece beside it.
pub fn resize(difference: &Difference) -> Option<bool> {
    let Call::Resize { body, .. } = difference.call else { return None };
    let ([resized, _], start) = (difference.ends()?, difference.start(body)?);
    let touched = difference.pieces(grown(start, 3.0 * UNIT));
    let is_entered = |it: &(Id, Piece)| it.1.one_way().is_some() && touched.contains(it);
    Some(difference.today.answer == Answer::Flag(false) && difference.pieces(resized).iter().any(is_entered))
}

/// A jump hits a ceiling that the release passed, though that took nudges of more than the value in all.
pub fn nudge(difference: &Difference) -> Option<bool> {
    let Call::Walk(_, (_, dy), walk) = difference.call else { return None };
    let [old, new] = difference.moves()?;
    let is_new_ceiling = |hit: &Hit| hit.normal[1].0 > 0.0 && !old.hits.contains(hit);
    let is_lower = old.rect[1].0 <= new.rect[1].0;
    Some(dy < 0.0 && walk.corner_nudge > 0.0 && is_lower && new.hits.iter().any(is_new_ceiling))
}

/// An actor that is sunk in a solid of several pieces has lost a floor or a wall, and so perhaps its ride. So has
/// one that stands on it.
pub fn inner_seam(difference: &Difference) -> Option<bool> {
    let (actor, old, new) = (difference.subject()?, &difference.released.answer, &difference.today.answer);
    let has_lost = match difference.call {
        Call::OnFloor(_) => *new == Answer::Flag(false),
        Call::Touching(..) => new.hits().iter().all(|hit| old.hits().iter().any(|it| it.body == hit.body)),
        _ => difference.fates(actor).is_some_and(|[old, new]| old.carried != new.carried),
    };
    let has_seams = |(id, piece): &(Id, Piece)| {
        piece.one_way().is_none()
            && matches!(&difference.added[id], Body::Solid { shape, .. } if !matches!(shape, Shape::Box(_)))
    };
    let Rect { x, y, w, h } = difference.start(actor)?;
    let under = difference.still_pieces(Rect::new(x, y + h, w, UNIT)).into_iter().map(|it| it.0);
    let bearers =
        under.filter(|id| difference.actor.is_some() && matches!(difference.added[id], Body::Actor { .. }));
    let mut places = bearers.chain([actor]).filter_map(|id| difference.start(id));
    Some(has_lost && places.any(|place| difference.still_pieces(place).iter().any(has_seams)))
}

/// Only the points and cells of hits on masks differ, and only along the face. The release cut a row of pixels
/// short where its search ended, and gave the middle of what was left.
pub fn middle_of_mask(difference: &Difference) -> Option<bool> {
    let Difference { released, today, .. } = with_middles(difference)?;
    Some(released == today)
}

/// The difference that is left when the release's hits on masks are given today's points and cells.
pub fn with_middles(difference: &Difference) -> Option<Difference> {
    let mut left = difference.clone();
    let (Answer::Hits(hits) | Answer::Move(Move { hits, .. })) = &mut left.released.answer else {
        return None;
    };
    let is_mask = |body: &Body| matches!(body, Body::Solid { shape, .. } | Body::Sensor { shape, .. } if has_mask(shape, true));
    for old in hits.iter_mut().filter(|old| old.body.is_some_and(|id| is_mask(&difference.added[&id]))) {
        let is_same = |new: &&Hit| {
            let is_along = old.normal[0].0 == 0.0 && (old.normal[1].0 == 0.0 || old.point[1] == new.point[1]);
            is_along && (old.body, old.normal, old.time) == (new.body, new.normal, new.time)
        };
        let today = difference.today.answer.hits();
        if let Some(new) = today.iter().find(is_same).filter(|_| !today.contains(old)) {
            (old.point, old.cell) = (new.point, new.cell);
        }
    }
    Some(left)
}

/// The actor passes a one-way mask, or a cast has a new hit on one.
pub fn one_way_mask(difference: &Difference) -> Option<bool> {
    let is_mask = |(id, piece): &(Id, Piece)| match &difference.added[id] {
        Body::Solid { shape, one_way, .. } => piece.one_way().is_some() && has_mask(shape, one_way.is_some()),
        _ => false,
    };
    let area = match difference.call {
        Call::Cast(..) => {
            let old = difference.released.answer.hits();
            grown(at(difference.today.answer.hits().iter().find(|hit| !old.contains(hit))?.point), 1.0)
        }
        _ => difference.way(3.0 * UNIT)?,
    };
    Some(difference.pieces(area).iter().any(is_mask))
}

/// Whether a shape holds a mask that is one-way, by its body or by its tile.
fn has_mask(shape: &Shape, is_one_way: bool) -> bool {
    match shape {
        Shape::Mask(_) => is_one_way,
        Shape::Group(children) => children.iter().any(|child| has_mask(&child.0, is_one_way)),
        Shape::Tiles(tiles) => tiles.shapes.iter().any(|(id, shapes)| {
            let is_one_way = is_one_way || tiles.one_way.iter().any(|it| it.0 == *id);
            shapes.iter().any(|shape| has_mask(shape, is_one_way))
        }),
        _ => false,
    }
}
