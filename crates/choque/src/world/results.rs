//! What moves report.

use smallvec::SmallVec;
use triomphe::Arc;

use crate::body::Body;
use crate::boxes::Rect;
use crate::coord::FloatCoord;
use crate::error::{Error, Result};
use crate::motion::{Arrival, Buffers, Log, Resting, Turns};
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

    /// Whether it began inside something, with no free place near, and so stayed where it was.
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
        in_step_order(&self.hits, |hit| hit)
            .map(Hit::deflection)
            .chain(walked)
            .chain(self.stuck.then_some(Deflection::Stop))
    }
}

/// The hits of one move, in the order in which they turned it.
fn in_step_order<T>(hits: &[T], hit: fn(&T) -> &Hit) -> impl Iterator<Item = &Hit> {
    let hits = move || hits.iter().map(hit);
    let next = move |last: Option<u8>| hits().map(Hit::step).filter(|&step| Some(step) > last).min();
    std::iter::successors(next(None), move |&step| next(Some(step)))
        .flat_map(move |step| hits().filter(move |hit| hit.step() == step))
}

/// A walker's floor stops its fall, and a pointed roof its jump, even if no hit did.
fn walk_deflections(resting: Resting) -> impl Iterator<Item = Deflection> {
    let sides = [
        resting.on(Side::Bottom).then_some(Side::Bottom),
        resting.has(Resting::UNDER_PEAK).then_some(Side::Top),
    ];
    sides.into_iter().flatten().map(Deflection::Blocked)
}

/// The result of moving many actors. Each `u32` is an actor's index in the call.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Moves(Arc<MoveLists>);

/// The contents of [`Moves`]. The world keeps a share in them, to reuse their memory.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct MoveLists {
    rects: Vec<Rect>,
    hits: Vec<(u32, Hit)>,
    crossed: Vec<(u32, Body)>,
    pushed: Vec<(u32, Body)>,
    stuck: Vec<u32>,
    resting: Vec<Resting>,
    walked: bool,
}

impl Moves {
    /// Each actor's box after its move.
    pub fn rects(&self) -> &[Rect] {
        &self.0.rects
    }

    /// The [`Move::hits`] of each in turn.
    pub fn hits(&self) -> &[(u32, Hit)] {
        &self.0.hits
    }

    /// The [`Move::crossed`] of each in turn, without the call's own members that have the same layers as it.
    pub fn crossed(&self) -> &[(u32, Body)] {
        &self.0.crossed
    }

    /// The [`Move::pushed`] of each in turn.
    pub fn pushed(&self) -> &[(u32, Body)] {
        &self.0.pushed
    }

    /// The [`Move::on_floor`] of each.
    pub fn on_floor(&self) -> impl ExactSizeIterator<Item = bool> {
        self.0.resting.iter().map(|resting| resting.on(Side::Bottom))
    }

    /// The [`Move::on_wall`] of each.
    pub fn on_wall(&self) -> impl ExactSizeIterator<Item = bool> {
        self.0.resting.iter().map(|resting| resting.on_wall())
    }

    /// The [`Move::on_ceiling`] of each.
    pub fn on_ceiling(&self) -> impl ExactSizeIterator<Item = bool> {
        self.0.resting.iter().map(|resting| resting.on(Side::Top))
    }

    /// The actors that were [stuck](Move::stuck).
    pub fn stuck(&self) -> &[u32] {
        &self.0.stuck
    }

    /// Each actor's velocity after what it hit, as [`Move::deflect`] gives it.
    pub fn deflect<T>(&self, velocities: &[impl Vector<T>]) -> Result<Vec<(f64, f64)>> {
        let mut after: Vec<_> = velocities.iter().map(|velocity| velocity.xy()).collect();
        self.deflect_in_place(&mut after).map(|()| after)
    }

    /// As [`deflect`](Self::deflect), but it writes the results back, and allocates nothing.
    pub fn deflect_in_place<T: FloatCoord, V: Vector<T>>(&self, velocities: &mut [V]) -> Result<()> {
        if velocities.len() != self.0.rects.len() {
            let problem = format!(
                "there are {} for {} actors; give one for each",
                velocities.len(),
                self.0.rects.len()
            );
            return Err(Error::invalid("the velocities", problem));
        }
        for (index, step) in self.deflections() {
            if let Some(velocity) = velocities.get_mut(index as usize) {
                *velocity = V::from_xy(step.apply(*velocity));
            }
        }
        Ok(())
    }

    /// The [`Move::deflections`] of all, with those of each actor in order.
    pub fn deflections(&self) -> impl Iterator<Item = (u32, Deflection)> {
        let hits = self.0.hits.chunk_by(|a, b| a.0 == b.0);
        let hits =
            hits.flat_map(|hits| in_step_order(hits, |hit| &hit.1).map(|hit| (hits[0].0, hit.deflection())));
        let walkers = (0..).zip(if self.0.walked { &self.0.resting[..] } else { &[] });
        let walked =
            walkers.flat_map(|(index, &resting)| walk_deflections(resting).map(move |step| (index, step)));
        hits.chain(walked).chain(self.0.stuck.iter().map(|&index| (index, Deflection::Stop)))
    }

    /// The lists, to be written anew. If a caller still holds them, they are replaced with empty ones.
    pub(super) fn lists_to_refill(&mut self) -> &mut MoveLists {
        if !self.0.is_unique() {
            *self = Self::default();
        }
        Arc::make_mut(&mut self.0)
    }
}

impl MoveLists {
    /// Adds a move that pushed nobody and is not stuck.
    #[inline(always)]
    pub(super) fn add(&mut self, arrival: &Arrival, log: &Log) {
        let index = self.rects.len() as u32;
        self.rects.push(arrival.rect());
        self.resting.push(arrival.resting);
        if !(log.hits.is_empty() & log.crossed.is_empty()) {
            log.hits.iter().for_each(|&hit| self.hits.push((index, hit)));
            log.crossed.iter().for_each(|&body| self.crossed.push((index, body)));
        }
    }

    pub(super) fn add_planned(&mut self, arrival: Arrival, buffers: &Buffers) {
        let index = self.rects.len() as u32;
        self.add(&arrival, &buffers.log);
        self.pushed.extend(buffers.pushed().into_iter().map(|body| (index, body)));
        self.stuck.extend(arrival.stuck.then_some(index));
    }

    /// Empties it for a call of `count` moves.
    pub(super) fn reset(&mut self, count: usize, walked: bool) {
        self.rects.clear();
        self.hits.clear();
        self.crossed.clear();
        self.pushed.clear();
        self.stuck.clear();
        self.resting.clear();
        self.rects.reserve(count);
        self.resting.reserve(count);
        self.walked = walked;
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
