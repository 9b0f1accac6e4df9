//! The order of the steps of `deflect`, for one move and for a crowd.

use crate::body::Body;
use crate::motion::Resting;
use crate::query::{Deflection, Hit};
use crate::side::Side;

/// The hits of one move, each with a value of the caller's, in the order in which they turned it.
pub(super) fn in_step_order<'a, T>(
    hits: impl Iterator<Item = (&'a Hit, T)> + Clone,
) -> impl Iterator<Item = (&'a Hit, T)> {
    let steps = hits.clone().map(|(hit, _)| hit.step());
    let next = move |last| steps.clone().filter(|&step| Some(step) > last).min();
    std::iter::successors(next(None), move |&step| next(Some(step)))
        .flat_map(move |step| hits.clone().filter(move |(hit, _)| hit.step() == step))
}

/// A walker's floor stops its fall, and a pointed roof its jump, even if no hit did.
pub(super) fn walk_deflections(resting: Resting) -> impl Iterator<Item = Deflection> {
    let sides = [
        resting.on(Side::Bottom).then_some(Side::Bottom),
        resting.has(Resting::UNDER_PEAK).then_some(Side::Top),
    ];
    sides.into_iter().flatten().map(Deflection::Blocked)
}

/// Which of a crowd's hits are on its own members, and the order in which the actors are deflected.
///
/// That is the order of the call, but an actor comes after those that it follows. So a queue that meets a wall stops
/// as a whole, in whatever order it is given.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Meetings {
    /// For each hit, the index of the member that it is on.
    members: Vec<Option<u32>>,
    /// The first hit of each actor that has any, in the order of deflection.
    order: Vec<u32>,
    /// Room for the search, empty outside it: each actor's first hit, until that actor is reached.
    unreached: Vec<Option<u32>>,
    /// Likewise: the first and the next hit of each actor that waits for one that it follows.
    waiting: Vec<(u32, usize)>,
}

impl Meetings {
    /// `hits` are those of `count` actors in turn.
    pub(super) fn refill(&mut self, hits: &[(u32, Hit)], count: usize, member: impl Fn(Body) -> Option<u32>) {
        self.members.clear();
        self.order.clear();
        let (mut last, mut follows_later) = (None, false);
        for (at, &(index, ref hit)) in (0..).zip(hits) {
            let member = hit.body().and_then(&member);
            self.members.push(member);
            self.order.extend((last.replace(index) != Some(index)).then_some(at));
            follows_later |= member > Some(index) && follows(hit);
        }
        if follows_later {
            self.put_leaders_first(hits, count);
        }
    }

    /// A depth-first search. In a ring, the actor that is reached first is deflected last.
    fn put_leaders_first(&mut self, hits: &[(u32, Hit)], count: usize) {
        let Self { members, order, unreached, waiting } = self;
        unreached.resize(count, None);
        order.drain(..).for_each(|first| unreached[hits[first as usize].0 as usize] = Some(first));
        let mut reach = |index: u32| unreached[index as usize].take().map(|first| (first, first as usize));
        for &(index, _) in hits {
            waiting.extend(reach(index));
            while let Some((first, next)) = waiting.pop() {
                match hits.get(next).filter(|hit| hit.0 == hits[first as usize].0) {
                    Some((_, hit)) => {
                        waiting.push((first, next + 1));
                        waiting.extend(members[next].filter(|_| follows(hit)).and_then(&mut reach));
                    }
                    None => order.push(first),
                }
            }
        }
        unreached.clear();
    }

    /// The steps of all the actors. `resting` is empty unless they walked.
    pub(super) fn deflections(
        &self,
        hits: &[(u32, Hit)],
        resting: &[Resting],
    ) -> impl Iterator<Item = (u32, Deflection)> {
        let mut with_hits = hits.iter().map(|hit| hit.0).peekable();
        let without_hits = (0..).zip(resting).filter(move |&(index, _)| {
            while with_hits.next_if(|&other| other < index).is_some() {}
            with_hits.peek() != Some(&index)
        });
        let turns = self.order.iter().filter_map(move |&first| {
            let (index, _) = *hits.get(first as usize)?;
            let own = hits[first as usize..].iter().zip(self.members.get(first as usize..)?);
            let own = own.take_while(move |(hit, _)| hit.0 == index).map(|(hit, &member)| (&hit.1, member));
            Some(steps(own, resting.get(index as usize).copied()).map(move |step| (index, step)))
        });
        without_hits
            .flat_map(|(index, &resting)| walk_deflections(resting).map(move |step| (index, step)))
            .chain(turns.flatten())
    }
}

/// Whether a hit, if it is on a member, reads that member's velocity and leaves it as it is.
fn follows(hit: &Hit) -> bool {
    matches!(hit.deflection().against(0), Deflection::Follow { .. })
}

/// The steps of one actor, from its hits and the members that they are on.
fn steps<'a>(
    hits: impl Iterator<Item = (&'a Hit, Option<u32>)> + Clone,
    resting: Option<Resting>,
) -> impl Iterator<Item = Deflection> {
    let all = hits.clone();
    // A floor that was hit has had its step, which for a member that falls too leaves some of the fall.
    let is_new = move |step: &Deflection| {
        !all.clone().any(|(hit, member)| member.is_some() && hit.deflection() == *step)
    };
    in_step_order(hits)
        .map(|(hit, member)| member.map_or(hit.deflection(), |member| hit.deflection().against(member)))
        .chain(resting.into_iter().flat_map(walk_deflections).filter(is_new))
}
