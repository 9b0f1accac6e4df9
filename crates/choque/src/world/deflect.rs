//! The order of the steps of `deflect`, for one move and for a crowd.

use crate::motion::Resting;
use crate::query::{Deflection, Hit, Surface};
use crate::side::Side;

/// The hits of one move, each with a value of the caller's, in the order in which they turned it.
fn in_step_order<'a, T>(
    hits: impl Iterator<Item = (&'a Hit, T)> + Clone,
) -> impl Iterator<Item = (&'a Hit, T)> {
    let steps = hits.clone().map(|(hit, _)| hit.step());
    let next = move |last| steps.clone().filter(|&step| Some(step) > last).min();
    std::iter::successors(next(None), move |&step| next(Some(step)))
        .flat_map(move |step| hits.clone().filter(move |(hit, _)| hit.step() == step))
}

/// A walker's floor stops its fall, and a pointed roof its jump, even if no hit did.
fn rested_on(resting: Resting) -> impl Iterator<Item = Surface> {
    let sides = [
        resting.on(Side::Bottom).then_some(Side::Bottom),
        resting.has(Resting::UNDER_PEAK).then_some(Side::Top),
    ];
    let sides = sides.into_iter().flatten().map(move |side| resting.frame().screen(side));
    sides.map(|side| Surface::still(Deflection::Blocked(side), (-side.outward()).direction()))
}

/// What stops an actor that is stuck.
pub(super) const STUCK: Surface =
    Surface { deflection: Deflection::Stop, normal: (0.0, 0.0), delta: (0.0, 0.0), member: None };

/// What a crowd's steps are made from.
#[derive(Clone, Copy)]
pub(super) struct CrowdHits<'a> {
    /// The hits of each actor in turn, with its index.
    pub(super) hits: &'a [(u32, Hit)],
    /// For each hit, the index of the member that it is on.
    pub(super) members: &'a [Option<u32>],
    /// What each actor rests against.
    pub(super) resting: &'a [Resting],
    pub(super) walked: bool,
}

/// The lists in which the order of a crowd's actors is found.
#[derive(Default)]
pub(super) struct Order {
    /// The result: the first hit of each actor that has any.
    pub(super) firsts: Vec<usize>,
    /// Each actor's first hit, until that actor is reached.
    unreached: Vec<Option<u32>>,
    /// The first and the next hit of each actor that waits for one that it follows.
    waiting: Vec<(usize, usize)>,
}

impl<'a> CrowdHits<'a> {
    /// Finds the order in which the actors are deflected. It is that of the call, but an actor comes after those that
    /// it follows, so a queue that meets a wall stops as a whole. In a ring, the actor that is reached first comes last.
    pub(super) fn sort(self, Order { firsts, unreached, waiting }: &mut Order) {
        let Self { hits, members, .. } = self;
        firsts.clear();
        unreached.clear();
        unreached.resize(if hits.is_empty() { 0 } else { self.resting.len() }, None);
        for (at, &(index, _)) in hits.iter().enumerate().rev() {
            if let Some(first) = unreached.get_mut(index as usize) {
                *first = Some(at as u32);
            }
        }
        let mut reach = |index: u32| {
            unreached.get_mut(index as usize)?.take().map(|first| (first as usize, first as usize))
        };
        for &(index, _) in hits {
            waiting.extend(reach(index));
            while let Some((first, next)) = waiting.pop() {
                match hits.get(next).filter(|hit| hit.0 == hits[first].0).zip(members.get(next)) {
                    Some(((_, hit), member)) => {
                        waiting.push((first, next + 1));
                        waiting.extend(member.filter(|_| follows(hit)).and_then(&mut reach));
                    }
                    None => firsts.push(first),
                }
            }
        }
    }

    /// The steps of all the actors, given the `firsts` of their [`Order`].
    pub(super) fn surfaces(
        self,
        firsts: impl Iterator<Item = usize>,
    ) -> impl Iterator<Item = (u32, Surface)> {
        let Self { hits, members, .. } = self;
        let walkers = if self.walked { self.resting } else { &[] };
        let mut with_hits = hits.iter().map(|hit| hit.0).peekable();
        let without_hits = (0..).zip(walkers).filter(move |&(index, _)| {
            while with_hits.next_if(|&other| other < index).is_some() {}
            with_hits.peek() != Some(&index)
        });
        let turns = firsts.flat_map(move |first| {
            let (index, own) =
                (hits[first].0, hits[first..].iter().zip(members.get(first..).unwrap_or_default()));
            let own = own.take_while(move |(hit, _)| hit.0 == index).map(|(hit, &member)| (&hit.1, member));
            steps(own, walkers.get(index as usize).copied()).map(move |step| (index, step))
        });
        without_hits
            .flat_map(|(index, &resting)| rested_on(resting).map(move |step| (index, step)))
            .chain(turns)
    }
}

/// Whether a hit, if it is on a member, reads that member's velocity and leaves it as it is.
fn follows(hit: &Hit) -> bool {
    matches!(hit.surface().deflection, Deflection::Slide(_) | Deflection::Blocked(_))
}

/// The steps of one actor, from its hits and the members that they are on.
pub(super) fn steps<'a>(
    hits: impl Iterator<Item = (&'a Hit, Option<u32>)> + Clone,
    resting: Option<Resting>,
) -> impl Iterator<Item = Surface> {
    let all = hits.clone();
    // A floor that was hit has had its step, which for a member that falls too leaves some of the fall.
    let is_new = move |step: &Surface| {
        !all.clone().any(|(hit, member)| member.is_some() && hit.surface().deflection == step.deflection)
    };
    in_step_order(hits)
        .map(|(hit, member)| Surface { member, ..hit.surface() })
        .chain(resting.into_iter().flat_map(rested_on).filter(is_new))
}
