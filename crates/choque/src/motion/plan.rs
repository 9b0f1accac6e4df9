//! The plan of one actor's move.

use super::mover::{Arrival, Buffers, Mover};
use super::response::Policy;
use super::resting::GROUND_PROBE;
use super::walk::WalkOptions;
use crate::body::Body;
use crate::store::Store;

#[derive(Clone, Copy)]
pub(crate) enum MoveKind {
    Plain,
    Walk(WalkOptions),
}

/// Where a move ends, and if it `feels`, the sides that the actor then rests on. The rest is in the log.
pub(crate) fn plan(
    store: &Store,
    actor: Body,
    delta: (f64, f64),
    kind: MoveKind,
    feels: bool,
    policy: Policy<'_>,
    buffers: &mut Buffers,
) -> (Arrival, [bool; 4]) {
    let mut mover = Mover::new(store, actor, policy, buffers);
    mover.near.margin = GROUND_PROBE;
    mover.near.drops_through = matches!(kind, MoveKind::Walk(options) if options.drop_through);
    let delta = mover.carry.advance(delta);
    match kind {
        _ if !mover.set_out(delta) => {}
        MoveKind::Plain => mover.travel(delta),
        MoveKind::Walk(options) => mover.walk(delta, options),
    }
    let resting = if feels { mover.resting() } else { [false; 4] };
    (mover.arrive(), resting)
}
