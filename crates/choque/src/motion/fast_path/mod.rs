//! The fast path: a short move or walk among a few upright boxes, which may be tiles, one-way or crossed, and a
//! walk on a slope.
//!
//! It gives up on anything else, such as a slope's end, a corner or a start inside, and the general `Mover` takes over.
//! Where it does answer, tests hold it equal to the mover, bit for bit.

mod ball;
mod blocks;
mod gather;
mod legs;
mod slopes;
#[cfg(test)]
mod tests;

use fearless_simd::prelude::*;

pub(super) use self::blocks::Blocks;
use super::mover::Lists;
use super::plan::MoveKind;
use super::response::Response;
use super::resting::Resting;
use crate::boxes::Rect;
use crate::exact::units::{PIXEL, Remainder};
use crate::exact::{Quad, Units, quad};
use crate::store::{BodyRef, Store};

/// A move is shorter than this on each axis, so that the product of two such lengths fits `i32` several times.
const LONGEST: Units = 64 * PIXEL;

/// The options of a call that has one response for all bodies.
#[derive(Clone, Copy)]
pub(crate) struct FastPath {
    kind: MoveKind,
    response: Response,
    /// The layers that the mover pushes or stops at.
    special_layers: u32,
}

impl FastPath {
    /// `None` unless the response blocks.
    #[inline]
    pub(crate) fn new(kind: MoveKind, response: Option<Response>, special_layers: u32) -> Option<Self> {
        Some(Self { kind, response: response.filter(|it| it.blocks())?, special_layers })
    }

    /// As [`plan`](super::plan), or `None`. Most moves have nothing near, and end here.
    #[inline(always)]
    pub(crate) fn plan<S: Simd>(
        &self,
        simd: S,
        store: &Store,
        actor: BodyRef<'_>,
        delta: (f64, f64),
        lists: &mut Lists,
    ) -> Option<Landing> {
        let (rect, (delta, remainder)) =
            (Quad::load_array_ref(simd, &actor.edges), quad::advance(simd, actor.remainder, delta, LONGEST)?);
        lists.log.clear_results();
        lists.found.passable.clear();
        self.gather(simd, store, actor, (rect, delta), lists)?;
        if lists.blocks.is_empty() & lists.found.passable.is_empty() {
            return Some(Landing {
                edges: (rect + delta).to_array(),
                remainder,
                resting: Resting::default(),
            });
        }
        let mut landing = Landing { edges: actor.edges, remainder, resting: Resting::default() };
        self.plan_legs(simd, (store, actor), &delta.to_array(), &mut landing, lists).then_some(landing)
    }
}

/// Where a move by the fast path ends.
#[derive(Clone, Copy)]
pub(crate) struct Landing {
    pub(crate) edges: [i32; 4],
    pub(crate) remainder: Remainder,
    pub(crate) resting: Resting,
}

impl Landing {
    #[inline(always)]
    pub(crate) fn rect(&self) -> Rect {
        let [left, top, right, bottom] = self.edges;
        [left, top, right - left, bottom - top].map(|length| f64::from(length) / PIXEL as f64).into()
    }
}
