//! What the move of one actor reports, and that of solids.

use smallvec::SmallVec;

use super::deflect::{in_step_order, walk_deflections};
use crate::body::Body;
use crate::boxes::Rect;
use crate::coord::FloatCoord;
use crate::motion::{Arrival, Log, Resting, Turns};
use crate::query::{Deflection, Hit};
use crate::side::Side;
use crate::vector::Vector;

/// Where an actor ended, and what it met.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Move {
    rect: Rect,
    hits: SmallVec<[Hit; 4]>,
    crossed: SmallVec<[Body; 4]>,
    pushed: Vec<Body>,
    stuck: bool,
    walked: bool,
    resting: Resting,
}

impl Move {
    #[inline(always)]
    pub(super) fn new(arrival: &Arrival, walked: bool, log: &Log, pushed: Vec<Body>) -> Self {
        let (rect, Arrival { stuck, resting, .. }) = (arrival.rect(), *arrival);
        let with = |hits, crossed| Self { rect, hits, crossed, pushed, stuck, walked, resting };
        // The commonest are written in place, with no copy of the unused room.
        match (&log.hits[..], &log.crossed[..]) {
            ([], []) => with(SmallVec::new(), SmallVec::new()),
            (&[first, last], []) => {
                with(SmallVec::from_buf_and_len([first, last, last, last], 2), SmallVec::new())
            }
            (&[only], []) => with(SmallVec::from_buf_and_len([only; 4], 1), SmallVec::new()),
            (hits, crossed) => with(SmallVec::from_slice(hits), SmallVec::from_slice(crossed)),
        }
    }

    /// The actor's box now.
    #[inline]
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// What blocked it, in order of time and then of id.
    #[inline]
    pub fn hits(&self) -> &[Hit] {
        &self.hits
    }

    /// The sensors, and other bodies that didn't block, that it overlapped on the way, in order of meeting.
    pub fn crossed(&self) -> &[Body] {
        &self.crossed
    }

    /// The actors that gave way to it, in order of id. Their riders are not listed.
    pub fn pushed(&self) -> &[Body] {
        &self.pushed
    }

    /// Whether it began inside a solid, with no free place near, and so stayed where it was.
    pub fn stuck(&self) -> bool {
        self.stuck
    }

    /// Whether it now rests on a surface no steeper than its `max_slope`, or between walls that hold it up.
    pub fn on_floor(&self) -> bool {
        self.resting.on(Side::Bottom)
    }

    /// Whether it now rests against a steeper surface, on either side.
    pub fn on_wall(&self) -> bool {
        self.resting.on_wall()
    }

    /// Whether it now rests against a ceiling.
    pub fn on_ceiling(&self) -> bool {
        self.resting.on(Side::Top)
    }

    /// A velocity after what the actor hit: slid, reflected or stopped as the move was.
    pub fn deflect<T>(&self, velocity: impl Vector<T>) -> (f64, f64) {
        self.deflections().fold(velocity.xy(), |velocity, step| step.apply(velocity))
    }

    /// As [`deflect`](Self::deflect), but it writes the result back, in the velocity's own type.
    pub fn deflect_in_place<T: FloatCoord, V: Vector<T>>(&self, velocity: &mut V) {
        *velocity = V::from_xy(self.deflect(*velocity));
    }

    /// The steps of [`deflect`](Self::deflect), in order.
    pub fn deflections(&self) -> impl Iterator<Item = Deflection> {
        let walked = self.walked.then(|| walk_deflections(self.resting)).into_iter().flatten();
        in_step_order(self.hits.iter().map(|hit| (hit, ())))
            .map(|(hit, ())| hit.deflection())
            .chain(walked)
            .chain(self.stuck.then_some(Deflection::Stop))
    }
}

/// The actors that moving solids affected, each list in order of id.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Shoved {
    carried: Vec<Body>,
    pushed: Vec<Body>,
    crushed: Vec<Body>,
}

impl Shoved {
    pub(super) fn new(turns: Turns) -> Self {
        let [carried, pushed, crushed] = [turns.carried, turns.pushed, turns.crushed].map(|mut list| {
            list.sort_unstable();
            list.dedup();
            list
        });
        Self { carried, pushed, crushed }
    }

    /// The actors that rode on a moving solid, or on an actor that was carried or pushed.
    pub fn carried(&self) -> &[Body] {
        &self.carried
    }

    /// The actors that a solid ran into, or that such an actor pushed in turn.
    pub fn pushed(&self) -> &[Body] {
        &self.pushed
    }

    /// The actors that had no room left. Each stays flush with the obstacle.
    pub fn crushed(&self) -> &[Body] {
        &self.crushed
    }
}
