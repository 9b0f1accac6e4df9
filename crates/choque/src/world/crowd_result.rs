//! What the move of a crowd reports.

use std::cell::Cell;

use triomphe::Arc;

use super::crowd_hits::{Hits, LazyHits};
use super::deflect::{CrowdHits, Order, STUCK};
use crate::body::Body;
use crate::boxes::Rect;
use crate::coord::FloatCoord;
use crate::error::{Error, Result};
use crate::exact::units;
use crate::motion::{Arrival, Buffers, Crowd, Ground, Log, Resting};
use crate::query::{DeflectOptions, Deflection, Hit, Surface};
use crate::side::Side;
use crate::vector::Vector;

thread_local! {
    /// It is kept from call to call, so that `deflect_in_place` allocates nothing.
    static ORDER: Cell<Order> = Cell::default();
}

/// The result of moving many actors. Each `u32` is an actor's index in the call.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Moves(Arc<MoveLists>);

/// The contents of [`Moves`]. The world keeps a share in them, to reuse their memory.
#[derive(Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct MoveLists {
    rects: Vec<Rect>,
    pub(super) hits: LazyHits,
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

    /// The [`hits`](crate::Move::hits) of each in turn.
    pub fn hits(&self) -> &[(u32, Hit)] {
        &self.0.hits.get().all
    }

    /// The [`crossed`](crate::Move::crossed) of each in turn, without the call's own members that have the same layers as it.
    pub fn crossed(&self) -> &[(u32, Body)] {
        &self.0.crossed
    }

    /// The [`pushed`](crate::Move::pushed) of each in turn.
    pub fn pushed(&self) -> &[(u32, Body)] {
        &self.0.pushed
    }

    /// The [`on_floor`](crate::Move::on_floor) of each.
    pub fn on_floor(&self) -> impl ExactSizeIterator<Item = bool> {
        self.0.resting.iter().map(|resting| resting.on(Side::Bottom))
    }

    /// The [`on_wall`](crate::Move::on_wall) of each.
    pub fn on_wall(&self) -> impl ExactSizeIterator<Item = bool> {
        self.0.resting.iter().map(|resting| resting.on_wall())
    }

    /// The [`on_ceiling`](crate::Move::on_ceiling) of each.
    pub fn on_ceiling(&self) -> impl ExactSizeIterator<Item = bool> {
        self.0.resting.iter().map(|resting| resting.on(Side::Top))
    }

    /// The actors that were [stuck](crate::Move::stuck).
    pub fn stuck(&self) -> &[u32] {
        &self.0.stuck
    }

    /// Each actor's velocity after what it hit, as [`Move::deflect`](crate::Move::deflect) gives it.
    ///
    /// A hit on another member is judged by their two velocities. A slide or a walk loses speed along the normal,
    /// down to what that member is left with if it moves away, and else to 0. With a bounce, two that are closing
    /// trade their speeds along the normal, as equal masses do.
    pub fn deflect<T>(&self, velocities: &[impl Vector<T>]) -> Result<Vec<(f64, f64)>> {
        let mut after: Vec<_> = velocities.iter().map(|velocity| velocity.xy()).collect();
        self.deflect_in_place(&mut after).map(|()| after)
    }

    /// As [`deflect`](Self::deflect), but it writes the results back, and allocates nothing.
    pub fn deflect_in_place<T: FloatCoord, V: Vector<T>>(&self, velocities: &mut [V]) -> Result<()> {
        self.apply(velocities, DeflectOptions::new())
    }

    /// As [`deflect`](Self::deflect), with a lossy bounce or friction. With a bounce, two members that are closing trade
    /// speed as equal masses do, whatever the response was.
    pub fn deflect_with<T: FloatCoord, V: Vector<T>>(
        &self,
        velocities: &[V],
        options: DeflectOptions,
    ) -> Result<Vec<V>> {
        let mut after = velocities.to_vec();
        self.apply(&mut after, options).map(|()| after)
    }

    fn apply<T: FloatCoord, V: Vector<T>>(
        &self,
        velocities: &mut [V],
        options: DeflectOptions,
    ) -> Result<()> {
        if velocities.len() != self.0.rects.len() {
            let problem = format!(
                "there are {} for {} actors; give one for each",
                velocities.len(),
                self.0.rects.len()
            );
            return Err(Error::invalid("the velocities", problem));
        }
        let mut order = ORDER.take();
        self.crowd_hits().sort(&mut order);
        let outcome = options.apply(self.steps(order.firsts.iter().copied()), velocities);
        ORDER.set(order);
        outcome
    }

    /// The steps of [`deflect`](Self::deflect), with each member taken for a wall.
    pub fn deflections(&self) -> impl Iterator<Item = (u32, Deflection)> {
        self.surfaces().map(|(index, surface)| (index, surface.deflection))
    }

    /// The surfaces of those steps, in the order in which to [apply](DeflectOptions::apply) them.
    pub fn surfaces(&self) -> impl Iterator<Item = (u32, Surface)> {
        let mut order = Order::default();
        self.crowd_hits().sort(&mut order);
        self.steps(order.firsts.into_iter())
    }

    fn steps(&self, firsts: impl Iterator<Item = usize>) -> impl Iterator<Item = (u32, Surface)> {
        self.crowd_hits().surfaces(firsts).chain(self.0.stuck.iter().map(|&index| (index, STUCK)))
    }

    fn crowd_hits(&self) -> CrowdHits<'_> {
        let Hits { all: hits, members } = self.0.hits.get();
        CrowdHits { hits, members, resting: &self.0.resting, walked: self.0.walked }
    }

    /// The lists, to be written anew. If a caller still holds them, they are replaced with empty ones.
    pub(super) fn lists_to_refill(&mut self) -> &mut MoveLists {
        if !self.0.is_unique() {
            *self = Self::default();
        }
        Arc::get_mut(&mut self.0).expect("nothing else holds it")
    }
}

impl MoveLists {
    pub(super) fn len(&self) -> usize {
        self.rects.len()
    }

    /// Adds a move that pushed nobody and is not stuck.
    #[inline(always)]
    pub(super) fn add(&mut self, arrival: &Arrival, log: &Log) {
        let index = self.rects.len() as u32;
        self.rects.push(arrival.rect());
        self.resting.push(arrival.resting);
        if !(log.hits.is_empty() & log.crossed.is_empty()) {
            self.hits.listed().all.extend(log.hits.iter().map(|&hit| (index, hit)));
            log.crossed.iter().for_each(|&body| self.crossed.push((index, body)));
        }
    }

    /// Adds moves that crossed nothing, and whose hits are traced.
    pub(super) fn add_traced(&mut self, edges: &[[i32; 4]], resting: &[Resting]) {
        self.rects.extend(edges.iter().map(|&edges| units::rect_of(edges)));
        self.resting.extend_from_slice(resting);
    }

    pub(super) fn add_planned(&mut self, arrival: Arrival, buffers: &Buffers) {
        let index = self.rects.len() as u32;
        self.add(&arrival, &buffers.log);
        if !buffers.draft.is_empty() {
            self.pushed.extend(buffers.pushed().into_iter().map(|body| (index, body)));
        }
        if arrival.stuck {
            self.stuck.push(index);
        }
    }

    /// Notes which hits are on members, once all the moves are added. One that is stuck counts as a wall.
    pub(super) fn finish(&mut self, crowd: &Crowd<'_>) {
        let member = |body| crowd.index_of(body).filter(|index| self.stuck.binary_search(index).is_err());
        let Hits { all, members } = self.hits.listed();
        members.extend(all.iter().map(|(_, hit)| hit.body().and_then(member)));
        self.hits.end();
    }

    /// Empties it for a call of `count` moves.
    pub(super) fn reset(&mut self, count: usize, walked: bool, ground: Option<Ground>) {
        self.rects.clear();
        self.hits.begin(ground);
        self.crossed.clear();
        self.pushed.clear();
        self.stuck.clear();
        self.resting.clear();
        self.rects.reserve(count);
        self.resting.reserve(count);
        self.walked = walked;
    }
}
