//! The rules of a move among boxes, applied to every piece in the world.

use choque::{Body, Response, Side};

use crate::geometry::{Convex, ONE, Passage, Ratio, Xy, ZERO, sub};

pub(crate) struct Blocker {
    pub(crate) piece: Convex,
    pub(crate) one_way: Option<Side>,
    pub(crate) body: Option<Body>,
    pub(crate) response: Response,
}

#[derive(Debug, Default)]
pub(crate) struct Outcome {
    pub(crate) corner: Xy,
    pub(crate) stuck: bool,
    pub(crate) hits: Vec<(Option<Body>, Xy)>,
    /// Each leg's start, its whole length, and how much of it was made.
    pub(crate) legs: Vec<(Convex, Xy, Ratio)>,
    pub(crate) drops_carry: [bool; 2],
}

/// The axis that a one-way face blocks, if this passage enters through it.
pub(crate) fn through_face(face: Side, passage: &Passage, delta: Xy) -> Option<usize> {
    let (axis, sign) = match face {
        Side::Top => (1, 1),
        Side::Bottom => (1, -1),
        Side::Left => (0, 1),
        Side::Right => (0, -1),
    };
    (passage.enter >= ZERO && passage.axes[axis] && delta[axis].signum() == sign).then_some(axis)
}

fn impact(blocker: &Blocker, rect: &Convex, delta: Xy) -> Option<Passage> {
    let passage = rect.passage(delta, &blocker.piece, false).filter(|passage| passage.enter >= ZERO)?;
    blocker.one_way.is_none_or(|face| through_face(face, &passage, delta).is_some()).then_some(passage)
}

pub(crate) fn is_free(blockers: &[Blocker], rect: &Convex) -> bool {
    !blockers.iter().any(|blocker| blocker.one_way.is_none() && blocker.piece.overlaps(rect))
}

/// The nearest free offset is 0 or flush with some piece on each axis.
fn nearest_free(blockers: &[Blocker], rect: &Convex) -> Option<Xy> {
    let [xs, ys] = [0, 1].map(|axis| {
        let flush = |blocker: &Blocker| {
            [blocker.piece.max[axis] - rect.min[axis], blocker.piece.min[axis] - rect.max[axis]]
        };
        let mut offsets: Vec<_> = blockers
            .iter()
            .flat_map(flush)
            .chain([0])
            .filter(|by| 2 * by.abs() <= rect.size()[axis])
            .collect();
        offsets.sort_unstable();
        offsets.dedup();
        offsets
    });
    let mut offsets: Vec<_> =
        xs.iter().flat_map(|&x| ys.iter().map(move |&y| (x * x + y * y, y, x))).collect();
    offsets.sort_unstable();
    offsets.into_iter().map(|(_, y, x)| [x, y]).find(|&offset| is_free(blockers, &rect.shifted(offset)))
}

/// `None` if the nearest free place lies through a one-way face, where these few candidates don't suffice.
pub(crate) fn move_by(blockers: &[Blocker], mut rect: Convex, mut rest: Xy) -> Option<Outcome> {
    let mut outcome = Outcome::default();
    if !is_free(blockers, &rect) {
        let offset = nearest_free(blockers, &rect);
        let crosses = |offset| {
            blockers.iter().any(|each| each.one_way.is_some() && impact(each, &rect, offset).is_some())
        };
        match offset {
            Some(offset) if crosses(offset) => return None,
            Some(offset) => rect = rect.shifted(offset),
            None => (outcome.stuck, outcome.drops_carry, rest) = (true, [true; 2], [0; 2]),
        }
    }
    let mut last_blocked = [None; 2];
    for _ in 0..16 {
        let impacts: Vec<_> =
            blockers.iter().filter_map(|each| Some((each, impact(each, &rect, rest)?))).collect();
        let time = impacts.iter().map(|(_, passage)| passage.enter).min().unwrap_or(ONE);
        outcome.legs.push((rect, rest, time));
        let gone = rest.map(|length| (i128::from(length) * time.0 / time.1) as i64);
        rect = rect.shifted(gone);
        let blocks =
            blocking(impacts.into_iter().filter(|(_, passage)| passage.enter == time).collect(), rest);
        let normal = |axis: usize| if axis == 0 { [-rest[0].signum(), 0] } else { [0, -rest[1].signum()] };
        let mut hits: Vec<_> = blocks.iter().map(|(blocker, axis)| (blocker.body, normal(*axis))).collect();
        hits.sort_unstable();
        hits.dedup();
        outcome.hits.extend(hits);
        rest = sub(rest, gone);
        let stops = blocks.iter().any(|(blocker, _)| blocker.response == Response::Stop);
        for axis in (0..2).filter(|&axis| stops || blocks.iter().any(|block| block.1 == axis)) {
            let bounces = blocks.iter().any(|block| block.1 == axis && block.0.response == Response::Bounce);
            let again = last_blocked[axis].replace(rect.min[axis]) == Some(rect.min[axis]);
            rest[axis] = if bounces && !again && !stops { -rest[axis] } else { 0 };
            outcome.drops_carry[axis] = true;
        }
        if rest == [0, 0] {
            break;
        }
    }
    outcome.legs.push((rect, [0, 0], ONE));
    Some(Outcome { corner: rect.min, ..outcome })
}

/// Faces outrank corners. Corners alone block one axis: a one-way face's, else the slower, else the vertical.
fn blocking(impacts: Vec<(&Blocker, Passage)>, delta: Xy) -> Vec<(&Blocker, usize)> {
    let faces = impacts.iter().filter(|(_, passage)| passage.axes != [true; 2]);
    let faces: Vec<_> = faces.map(|(blocker, passage)| (*blocker, usize::from(passage.axes[1]))).collect();
    if !faces.is_empty() {
        return faces;
    }
    let own_axis = |(blocker, passage): &(&Blocker, Passage)| through_face(blocker.one_way?, passage, delta);
    let slower = |axis: &usize| (delta[*axis].abs(), 1 - axis);
    let axis = impacts.iter().filter_map(own_axis).min_by_key(slower).or((0..2).min_by_key(slower)).unwrap();
    impacts
        .iter()
        .filter(|impact| own_axis(impact).is_none_or(|own| own == axis))
        .map(|impact| (impact.0, axis))
        .collect()
}
