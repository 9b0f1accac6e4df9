//! The fast path: a short move or walk of a box among a few upright boxes, which may be tiles, solids or actors.
//!
//! It gives up on anything else, such as a slope, a corner, another down or a start inside, and the general mover takes over.
//! Where it does answer, a test holds it equal to that, bit for bit.
//!
//! `sweep` tests eight pairs at once. For one move they are its `blocks`, and for a `batch` they are eight movers.

mod batch;
mod blocks;
mod gather;
mod ground;
mod lanes;
mod legs;
mod sweep;
#[cfg(test)]
mod tests;

use fearless_simd::prelude::*;

pub(crate) use self::batch::{BATCH, Batch, Trace};
use self::blocks::Blocks;
pub(crate) use self::ground::{Doubts, Ground};
use self::sweep::LONGEST;
use super::crowd::Crowd;
use super::log::Log;
use super::plan::Arrival;
use super::response::Response;
use super::travel::MoveKind;
use crate::body::Body;
use crate::exact::{Quad, quad};
use crate::store::{BodyRef, Store};

/// The lists that it works in. They are kept from move to move, so that a move allocates nothing.
#[derive(Default)]
pub(crate) struct Lists {
    pub(crate) near: Vec<Body>,
    blocks: Blocks,
    /// The bodies that the mover may cross, all of which are to be listed.
    passable: Vec<(Body, bool)>,
    pub(crate) log: Log,
}

/// The options of a call that has one response for all bodies.
#[derive(Clone, Copy)]
pub(crate) struct FastPath<'a> {
    rules: Rules,
    /// The layers that the mover pushes or stops at.
    special_layers: u32,
    crowd: Option<&'a Crowd<'a>>,
}

/// What a hit does.
#[derive(Clone, Copy)]
struct Rules {
    kind: MoveKind,
    response: Response,
}

impl<'a> FastPath<'a> {
    /// `None` unless the response blocks.
    #[inline]
    pub(crate) fn new(
        kind: MoveKind,
        response: Option<Response>,
        special_layers: u32,
        crowd: Option<&'a Crowd<'a>>,
    ) -> Option<Self> {
        Some(Self {
            rules: Rules { kind, response: response.filter(|it| it.blocks())? },
            special_layers,
            crowd,
        })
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
    ) -> Option<Arrival> {
        let (rect, (delta, remainder)) =
            (Quad::load_array_ref(simd, &actor.edges), quad::advance(simd, actor.remainder, delta, LONGEST)?);
        store.frame(actor.id).is_upright().then_some(())?;
        lists.log.clear();
        lists.passable.clear();
        self.gather(simd, store, actor, (rect, delta), lists)?;
        if lists.blocks.is_empty() & lists.passable.is_empty() {
            return Some(Arrival { edges: (rect + delta).to_array(), remainder, ..Arrival::default() });
        }
        let mut arrival = Arrival { edges: actor.edges, remainder, ..Arrival::default() };
        self.plan_legs(simd, (store, actor), &delta.to_array(), &mut arrival, lists).then_some(arrival)
    }
}
