//! The rules of a move among boxes, applied to every piece in the world.

use std::collections::BTreeMap;

use choque::{Body, Response, Side};

use crate::geometry::{Convex, ONE, Passage, Ratio, Xy, ZERO, sub};
use crate::hits::Contact;
use crate::options::{Options, Treatment};
use crate::twin::Piece;
use crate::walks::walk;

#[derive(Clone, Copy)]
pub(crate) struct Blocker {
    pub(crate) piece: Piece,
    pub(crate) body: Option<Body>,
    pub(crate) treatment: Treatment,
    pub(crate) is_actor: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Outcome {
    pub(crate) corner: Xy,
    pub(crate) stuck: bool,
    pub(crate) hits: Vec<Impact>,
    /// Each leg's start, its whole length, and how much of it was made.
    pub(crate) legs: Vec<(Convex, Xy, Ratio)>,
    /// Each time that an axis was blocked: the axis, the sign of the move on it, and what became of the rest.
    turns: Vec<(usize, i64, Response)>,
    pub(crate) drops_carry: [bool; 2],
    /// What the move came across, for the tally.
    pub(crate) cases: Vec<&'static str>,
}

/// One body's faces on one axis, met at one instant.
#[derive(Debug)]
pub(crate) struct Impact {
    pub(crate) body: Option<Body>,
    pub(crate) normal: Xy,
    pub(crate) time: f64,
    pub(crate) contacts: Vec<Contact>,
}

impl Outcome {
    pub(crate) fn turn(&mut self, axis: usize, heading: i64, response: Response) {
        self.turns.push((axis, heading, response));
        self.drops_carry[axis] = true;
    }

    pub(crate) fn ending_at(mut self, rect: Convex) -> Self {
        self.legs.push((rect, [0, 0], ONE));
        Self { corner: rect.min, ..self }
    }

    /// A velocity is slid, reflected or stopped as the move was.
    pub(crate) fn deflect(&self, velocity: (f64, f64)) -> (f64, f64) {
        let mut velocity = if self.stuck { [0.0; 2] } else { velocity.into() };
        for &(axis, heading, response) in &self.turns {
            let leads_in = velocity[axis] * heading as f64 > 0.0;
            match response {
                Response::Stop => velocity[axis] = 0.0,
                Response::Bounce if leads_in => velocity[axis] *= -1.0,
                _ if leads_in => velocity[axis] = 0.0,
                _ => {}
            }
        }
        velocity.into()
    }
}

/// The normal of a face that blocks a move on one axis.
pub(crate) fn normal(axis: usize, delta: Xy) -> Xy {
    [0, 1].map(|each| if each == axis { -delta[axis].signum() } else { 0 })
}

/// The vertical, in a tie.
pub(crate) fn slower_axis(axes: impl Iterator<Item = usize>, delta: Xy) -> Option<usize> {
    axes.min_by_key(|&axis| (delta[axis].abs(), 1 - axis))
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

pub(crate) fn impact(blocker: &Blocker, rect: &Convex, delta: Xy) -> Option<Passage> {
    let passage =
        rect.passage(delta, &blocker.piece.convex, false).filter(|passage| passage.enter >= ZERO)?;
    blocker.piece.one_way.is_none_or(|face| through_face(face, &passage, delta).is_some()).then_some(passage)
}

pub(crate) fn is_clear(blockers: &[Blocker], rect: &Convex, delta: Xy) -> bool {
    blockers.iter().all(|it| impact(it, rect, delta).is_none())
}

pub(crate) fn is_on_floor(blockers: &[Blocker], rect: &Convex) -> bool {
    blockers.iter().any(|it| it.treatment.is_firm && impact(it, rect, [0, 1]).is_some())
}

pub(crate) fn is_free<'a>(blockers: impl IntoIterator<Item = &'a Blocker>, rect: &Convex) -> bool {
    !blockers.into_iter().any(|blocker| {
        blocker.treatment.is_firm && blocker.piece.one_way.is_none() && blocker.piece.convex.overlaps(rect)
    })
}

pub(crate) fn solids(blockers: &[Blocker]) -> Vec<Blocker> {
    blockers.iter().filter(|blocker| !blocker.is_actor).copied().collect()
}

/// The pieces that a mover stops at, and is already in.
pub(crate) fn targets_at<'a>(blockers: &'a [Blocker], rect: &Convex) -> Vec<&'a Blocker> {
    let targets = blockers.iter().filter(|it| it.treatment.is_target && it.piece.one_way.is_none());
    targets.filter(|target| target.piece.convex.overlaps(rect)).collect()
}

/// The nearest free offset, up to `most` on each axis, is 0 or flush with some piece on each.
pub(crate) fn nearest_free(blockers: &[Blocker], rect: &Convex, most: Xy) -> Option<Xy> {
    let reach = rect.grown(most);
    let blockers: Vec<_> =
        blockers.iter().filter(|blocker| blocker.piece.convex.is_within(0, &reach)).collect();
    let [xs, ys] = [0, 1].map(|axis| {
        let flush = |blocker: &&Blocker| {
            [blocker.piece.convex.max[axis] - rect.min[axis], blocker.piece.convex.min[axis] - rect.max[axis]]
        };
        let mut offsets: Vec<_> =
            blockers.iter().flat_map(flush).chain([0]).filter(|by| by.abs() <= most[axis]).collect();
        offsets.sort_unstable();
        offsets.dedup();
        offsets
    });
    let mut offsets: Vec<_> =
        xs.iter().flat_map(|&x| ys.iter().map(move |&y| (x * x + y * y, y, x))).collect();
    offsets.sort_unstable();
    offsets
        .into_iter()
        .map(|(_, y, x)| [x, y])
        .find(|&offset| is_free(blockers.iter().copied(), &rect.shifted(offset)))
}

/// `None` if the nearest free place lies through a one-way face, where these few candidates don't suffice.
/// So too if it stays inside another actor, where only the promise is checked.
pub(crate) fn move_by(
    blockers: &[Blocker],
    mut rect: Convex,
    delta: Xy,
    options: Options,
) -> Option<Outcome> {
    if !is_free(blockers, &rect) && targets_at(blockers, &rect).is_empty() {
        let offset = nearest_free(blockers, &rect, rect.size().map(|size| size / 2));
        let crosses = |offset| {
            blockers.iter().any(|each| each.piece.one_way.is_some() && impact(each, &rect, offset).is_some())
        };
        match offset {
            Some(offset) if crosses(offset) => return None,
            Some(offset) => rect = rect.shifted(offset),
            None if nearest_free(&solids(blockers), &rect, rect.size().map(|size| size / 2)).is_some() => {
                return None;
            }
            None => {
                return Some(
                    Outcome { stuck: true, drops_carry: [true; 2], ..Outcome::default() }.ending_at(rect),
                );
            }
        }
    }
    let targets: Vec<_> = targets_at(blockers, &rect).into_iter().map(|target| (target, 0)).collect();
    if !targets.is_empty() {
        return Some(Outcome {
            corner: rect.min,
            hits: hits(&targets, &rect, [0, 0], 0.0),
            legs: vec![(rect, [0, 0], ONE)],
            turns: vec![(0, 0, Response::Stop), (1, 0, Response::Stop)],
            drops_carry: [true; 2],
            ..Outcome::default()
        });
    }
    Some(match options.walk {
        Some(aids) => walk(blockers, rect, delta, aids),
        None => slide(blockers, rect, delta, options.nudge),
    })
}

/// Adds a leg that ends at the first impact. Gives how far that is, and what blocks there on which axis.
pub(crate) fn advance<'a>(
    blockers: &'a [Blocker],
    rect: Convex,
    rest: Xy,
    elapsed: &mut f64,
    outcome: &mut Outcome,
) -> (Xy, Vec<(&'a Blocker, usize)>) {
    let mut impacts: Vec<_> =
        blockers.iter().filter_map(|each| Some((each, impact(each, &rect, rest)?))).collect();
    let time = impacts.iter().map(|(_, passage)| passage.enter).min().unwrap_or(ONE);
    impacts.retain(|(_, passage)| passage.enter == time);
    outcome.legs.push((rect, rest, time));
    *elapsed += (1.0 - *elapsed) * time.float();
    (time.of(rest), blocking(impacts, rest))
}

fn slide(blockers: &[Blocker], mut rect: Convex, mut rest: Xy, mut nudge: i64) -> Outcome {
    let (mut outcome, mut last_blocked, mut elapsed, mut course) = (Outcome::default(), [None; 2], 0.0, rest);
    let mut stalls = 0;
    for _ in 0..1024 {
        if stalls == 16 {
            break;
        }
        let (gone, blocks) = advance(blockers, rect, rest, &mut elapsed, &mut outcome);
        stalls = if gone == [0, 0] { stalls + 1 } else { 0 };
        rect = rect.shifted(gone);
        let heading = rest.map(i64::signum);
        rest = sub(rest, gone);
        if let Some(legs) = slip(blockers, &blocks, rect, rest, course, nudge) {
            for leg in legs {
                outcome.legs.push((rect, leg, ONE));
                rect = rect.shifted(leg);
                rest[blocks[0].1] -= heading[blocks[0].1] * (leg[0] + leg[1]).abs();
            }
            nudge -= (legs[0][0] + legs[0][1]).abs();
            outcome.cases.push("nudged");
            continue;
        }
        outcome.hits.extend(hits(&blocks, &rect, heading, elapsed));
        let mut reflected = rest;
        let stops = blocks.iter().any(|(blocker, _)| blocker.treatment.response == Response::Stop);
        for axis in (0..2).filter(|&axis| stops || blocks.iter().any(|block| block.1 == axis)) {
            let bounces =
                blocks.iter().any(|block| block.1 == axis && block.0.treatment.response == Response::Bounce);
            let again = last_blocked[axis].replace(rect.min[axis]) == Some(rect.min[axis]);
            let response = match (stops, bounces && !again) {
                (true, _) => Response::Stop,
                (false, true) => Response::Bounce,
                (false, false) => Response::Slide,
            };
            rest[axis] = if response == Response::Bounce { -rest[axis] } else { 0 };
            if response == Response::Bounce {
                reflected[axis] *= -1;
                course = reflected;
            }
            outcome.turn(axis, heading[axis], response);
        }
        if rest == [0, 0] {
            break;
        }
    }
    outcome.ending_at(rect)
}

/// The legs of a nudge: toward the nearest opening, and a unit into it if the move would slide past.
/// `course` is the move as it was given, or as it last bounced.
fn slip(
    blockers: &[Blocker],
    blocks: &[(&Blocker, usize)],
    rect: Convex,
    rest: Xy,
    course: Xy,
    most: i64,
) -> Option<[Xy; 2]> {
    let axis = blocks.first().filter(|_| most > 0)?.1;
    if !blocks.iter().all(|block| block.1 == axis && block.0.treatment.response == Response::Slide) {
        return None;
    }
    let (across, ahead) = (1 - axis, sub([0, 0], normal(axis, rest)));
    let aside = |by: i64| [0, 1].map(|each| if each == across { by } else { 0 });
    let pieces = blockers.iter().map(|blocker| blocker.piece.convex);
    let shift = pieces
        .flat_map(|piece| [piece.max[across] - rect.min[across], piece.min[across] - rect.max[across]])
        .filter(|&by| by != 0 && by.abs() <= most && by.signum() * course[across] >= 0)
        .filter(|&by| {
            is_clear(blockers, &rect, aside(by)) && is_clear(blockers, &rect.shifted(aside(by)), ahead)
        })
        .min_by_key(|&by| (by.abs(), by))?;
    let steps_in = shift.abs() < rest[axis].abs() && rest[across] != 0;
    Some([aside(shift.clamp(-rest[axis].abs(), rest[axis].abs())), if steps_in { ahead } else { [0, 0] }])
}

/// A hit for each body and normal, in that order.
pub(crate) fn hits(blocks: &[(&Blocker, usize)], rect: &Convex, delta: Xy, time: f64) -> Vec<Impact> {
    let mut contacts = BTreeMap::<_, Vec<_>>::new();
    for &(blocker, axis) in blocks {
        contacts
            .entry((blocker.body, normal(axis, delta)))
            .or_default()
            .push(Contact::new(&blocker.piece, rect));
    }
    contacts.into_iter().map(|((body, normal), contacts)| Impact { body, normal, time, contacts }).collect()
}

/// Faces outrank corners. Corners alone block one axis: a one-way face's, else the slower, else the vertical.
fn blocking(impacts: Vec<(&Blocker, Passage)>, delta: Xy) -> Vec<(&Blocker, usize)> {
    let faces = impacts.iter().filter(|(_, passage)| passage.axes != [true; 2]);
    let faces: Vec<_> = faces.map(|(blocker, passage)| (*blocker, usize::from(passage.axes[1]))).collect();
    if !faces.is_empty() {
        return faces;
    }
    let own_axis =
        |(blocker, passage): &(&Blocker, Passage)| through_face(blocker.piece.one_way?, passage, delta);
    let axis = slower_axis(impacts.iter().filter_map(own_axis), delta).or(slower_axis(0..2, delta)).unwrap();
    impacts
        .iter()
        .filter(|impact| own_axis(impact).is_none_or(|own| own == axis))
        .map(|impact| (impact.0, axis))
        .collect()
}
