//! The rules of a walk among boxes. Each aid tries every distance in turn, a unit at a time.

use choque::Response;

use crate::geometry::{Convex, ONE, PX, Xy, sub};
use crate::options::Aids;
use crate::rules::{Blocker, Outcome, advance, hits, impact, is_clear, is_on_floor};
use crate::twin::Cell;

/// So many impacts in a row that bring a walk no further end it.
const MOST_STALLS: u32 = 16;

/// The actor starts free. `blockers` must lack what it drops through.
pub(crate) fn walk(blockers: &[Blocker], mut rect: Convex, delta: Xy, aids: Aids) -> Outcome {
    let (mut outcome, mut rest, mut nudge) = (Outcome::default(), delta, aids.corner_nudge);
    let (is_jump, mut is_from_floor) = (delta[1] < 0, is_on_floor(blockers, &rect));
    let (mut elapsed, mut stalls) = (0.0, 0);
    while rest != [0, 0] && stalls < MOST_STALLS {
        let heading = rest.map(i64::signum);
        let (gone, mut blocks) = advance(blockers, rect, rest, &mut elapsed, &mut outcome);
        (rect, rest) = (rect.shifted(gone), sub(rest, gone));
        stalls = if gone[0] == 0 { stalls + 1 } else { 0 };
        if blocks.iter().any(|block| block.0.treatment.response == Response::Stop) {
            outcome.hits.extend(hits(&blocks, &rect, heading, elapsed));
            (0..2).for_each(|axis| outcome.turn(axis, heading[axis], Response::Stop));
            return outcome.ending_at(rect);
        }
        let [at_wall, at_level] = [0, 1].map(|axis| blocks.iter().any(|block| block.1 == axis));
        is_from_floor |= at_level && !is_jump;
        let mut shift = None;
        if is_jump && at_level {
            shift = way_round(blockers, &blocks, rect, [0, -1], nudges(rest, nudge));
            if let Some([by, _]) = shift {
                nudge -= by.abs();
                blocks.clear();
                outcome.cases.push("nudged a jump");
            }
        } else if !is_jump && is_from_floor && at_wall {
            let is_at_mask = blocks.iter().any(|block| block.1 == 0 && is_mask(block.0));
            let most = aids.step_up.max(if is_at_mask { PX } else { 0 });
            shift = way_round(blockers, &blocks, rect, [heading[0], 0], (1..=most).map(|by| [0, -by]));
            if shift.is_some() {
                rest[1] = 0;
                blocks.retain(|block| block.1 == 1);
                outcome.cases.push("stepped up");
            }
        }
        outcome.hits.extend(hits(&blocks, &rect, heading, elapsed));
        for axis in (0..2).filter(|&axis| blocks.iter().any(|block| block.1 == axis)) {
            rest[axis] = 0;
            outcome.turn(axis, heading[axis], Response::Slide);
        }
        if let Some(shift) = shift {
            outcome.legs.push((rect, shift, ONE));
            rect = rect.shifted(shift);
        }
    }
    let onto_mask = || {
        let masks = Vec::from_iter(blockers.iter().copied().filter(is_mask));
        let drop = drop_to_floor(blockers, rect, PX).filter(|_| aids.snap_down > 0)?;
        is_on_floor(&masks, &rect.shifted([0, drop])).then_some(drop)
    };
    if !is_jump
        && is_from_floor
        && let Some(drop) =
            drop_to_floor(blockers, rect, aids.snap_down).or_else(onto_mask).filter(|&drop| drop > 0)
    {
        outcome.legs.push((rect, [0, drop], ONE));
        rect = rect.shifted([0, drop]);
        outcome.cases.push("snapped down");
    }
    outcome.ending_at(rect)
}

/// A walker takes a mask's steps of up to a pixel.
fn is_mask(blocker: &Blocker) -> bool {
    matches!(blocker.piece.cell, Some(Cell::Run(_)))
}

/// The first of some shifts that takes the actor past something that it hit, and after which it can go a unit `onward`.
fn way_round(
    blockers: &[Blocker],
    hit: &[(&Blocker, usize)],
    rect: Convex,
    onward: Xy,
    mut shifts: impl Iterator<Item = Xy>,
) -> Option<Xy> {
    shifts.find(|&shift| {
        hit.iter().any(|(it, _)| it.piece.convex.overlaps(&rect.shifted(onward).swept(shift)))
            && is_clear(blockers, &rect.shifted(shift), onward)
            && is_clear(blockers, &rect, shift)
    })
}

/// The shortest first. Of two, the one that goes with the move comes first, or else the left one. None goes against
/// a move that is mostly sideways.
fn nudges([dx, dy]: Xy, most: i64) -> impl Iterator<Item = Xy> {
    let way = if dx > 0 { 1 } else { -1 };
    let shifts = (1..=most).flat_map(move |by| [[way * by, 0], [-way * by, 0]]);
    shifts.filter(move |shift| shift[0] * dx >= 0 || dx.abs() <= dy.abs())
}

/// How far below the actor the first thing is, if that is a floor and at most `most` away.
fn drop_to_floor(blockers: &[Blocker], rect: Convex, most: i64) -> Option<i64> {
    let below: Vec<_> =
        blockers.iter().copied().filter(|it| impact(it, &rect, [0, most + 1]).is_some()).collect();
    let drop = (0..=most).find(|&by| !is_clear(&below, &rect.shifted([0, by]), [0, 1]))?;
    is_on_floor(&below, &rect.shifted([0, drop])).then_some(drop)
}
