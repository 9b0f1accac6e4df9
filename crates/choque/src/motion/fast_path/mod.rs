//! The fast path: a short move or walk of a box among a few upright boxes, which may be tiles, solids or actors.
//!
//! It gives up on anything else, such as a slope, a corner, another down or a start inside, and the general mover takes over.
//! Where it does answer, a test holds it equal to that, bit for bit.

mod blocks;
mod gather;
mod legs;
#[cfg(test)]
mod tests;

use fearless_simd::prelude::*;

use self::blocks::Blocks;
use super::crowd::Crowd;
use super::log::Log;
use super::plan::Arrival;
use super::response::Response;
use super::travel::MoveKind;
use crate::body::Body;
use crate::exact::units::PIXEL;
use crate::exact::{Quad, Units, quad};
use crate::store::{BodyRef, Store};

/// A move is shorter than this on each axis, so that the product of two such lengths fits `i32` several times.
const LONGEST: Units = 64 * PIXEL;

/// The lists that it works in. They are kept from move to move, so that a move allocates nothing.
#[derive(Default)]
pub(crate) struct Lists {
    near: Vec<Body>,
    blocks: Blocks,
    /// The bodies that the mover may cross, all of which are to be listed.
    passable: Vec<(Body, bool)>,
    pub(crate) log: Log,
}

/// The options of a call that has one response for all bodies.
#[derive(Clone, Copy)]
pub(crate) struct FastPath<'a> {
    kind: MoveKind,
    response: Response,
    /// The layers that the mover pushes or stops at.
    special_layers: u32,
    crowd: Option<&'a Crowd<'a>>,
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
        Some(Self { kind, response: response.filter(|it| it.blocks())?, special_layers, crowd })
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
