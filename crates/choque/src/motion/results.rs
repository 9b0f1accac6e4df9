//! What moves report.

use smallvec::SmallVec;

use crate::body::Body;
use crate::boxes::Rect;
use crate::error::{Error, Result};
use crate::query::{Deflection, Hit};
use crate::side::Side;
use crate::vector::Vector;

/// Where an actor ended, and what it met.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Move {
    pub(crate) rect: Rect,
    pub(crate) hits: SmallVec<[Hit; 3]>,
    pub(crate) crossed: SmallVec<[Body; 4]>,
    pub(crate) stuck: bool,
    pub(crate) walked: bool,
    /// By `Side`.
    pub(crate) resting: [bool; 4],
}

impl Move {
    /// The actor's box now.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// What blocked it, in order of time and then of id.
    pub fn hits(&self) -> &[Hit] {
        &self.hits
    }

    /// The sensors, and other bodies that didn't block, that it overlapped on the way, in order of meeting.
    pub fn crossed(&self) -> &[Body] {
        &self.crossed
    }

    /// Whether it began inside something, with no free place near, and so stayed where it was.
    pub fn stuck(&self) -> bool {
        self.stuck
    }

    /// Whether it now rests on a surface no steeper than its `max_slope`.
    pub fn on_floor(&self) -> bool {
        self.resting[Side::Bottom as usize]
    }

    /// Whether it now rests against a steeper surface, on either side.
    pub fn on_wall(&self) -> bool {
        self.resting[Side::Left as usize] || self.resting[Side::Right as usize]
    }

    /// Whether it now rests against a ceiling.
    pub fn on_ceiling(&self) -> bool {
        self.resting[Side::Top as usize]
    }

    /// A velocity after what the actor hit: slid, reflected or stopped as the move was.
    pub fn deflect(&self, velocity: impl Vector) -> (f64, f64) {
        self.deflections().fold(velocity.xy(), |velocity, step| step.apply(velocity))
    }

    /// The steps of [`deflect`](Self::deflect), in order.
    pub fn deflections(&self) -> impl Iterator<Item = Deflection> {
        let last = match (self.stuck, self.walked && self.on_floor()) {
            (true, _) => Some(Deflection::Stop),
            (false, true) => Some(Deflection::Blocked(Side::Bottom)),
            (false, false) => None,
        };
        self.hits.iter().map(Hit::deflection).chain(last)
    }
}

/// The result of moving many actors. Each `u32` is an actor's index in the call.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Moves {
    pub(crate) rects: Vec<Rect>,
    pub(crate) hits: Vec<(u32, Hit)>,
    pub(crate) crossed: Vec<(u32, Body)>,
    pub(crate) stuck: Vec<u32>,
}

impl Moves {
    /// Each actor's box after its move.
    pub fn rects(&self) -> &[Rect] {
        &self.rects
    }

    /// The [`Move::hits`] of each in turn.
    pub fn hits(&self) -> &[(u32, Hit)] {
        &self.hits
    }

    /// The [`Move::crossed`] of each in turn.
    pub fn crossed(&self) -> &[(u32, Body)] {
        &self.crossed
    }

    /// Those that were [stuck](Move::stuck).
    pub fn stuck(&self) -> &[u32] {
        &self.stuck
    }

    /// Each actor's velocity after what it hit, as [`Move::deflect`] gives it.
    pub fn deflect(&self, velocities: &[impl Vector]) -> Result<Vec<(f64, f64)>> {
        if velocities.len() != self.rects.len() {
            let problem =
                format!("there are {} for {} actors; give one for each", velocities.len(), self.rects.len());
            return Err(Error::invalid("the velocities", problem));
        }
        let mut after: Vec<_> = velocities.iter().map(|velocity| velocity.xy()).collect();
        for (index, step) in self.deflections() {
            after.get_mut(index as usize).into_iter().for_each(|velocity| *velocity = step.apply(*velocity));
        }
        Ok(after)
    }

    /// The [`Move::deflections`] of all, with those of each actor in order.
    pub fn deflections(&self) -> impl Iterator<Item = (u32, Deflection)> {
        let hits = self.hits.iter().map(|(index, hit)| (*index, hit.deflection()));
        hits.chain(self.stuck.iter().map(|&index| (index, Deflection::Stop)))
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, rect: Rect, stuck: bool, hits: &[Hit], crossed: &[Body]) {
        let index = self.rects.len() as u32;
        self.rects.push(rect);
        hits.iter().for_each(|&hit| self.hits.push((index, hit)));
        crossed.iter().for_each(|&body| self.crossed.push((index, body)));
        if stuck {
            self.stuck.push(index);
        }
    }

    pub(crate) fn clear(&mut self) {
        self.rects.clear();
        self.hits.clear();
        self.crossed.clear();
        self.stuck.clear();
    }
}
