//! One actor's whole move, of either kind.

use super::nearby::MARGIN;
use super::slide::slide;
use super::step::{End, Mover, Thrust};
use super::walk::{WalkOptions, walk};
use crate::exact::units::PIXEL;
use crate::exact::{Axis, Point, Units};

#[derive(Clone, Copy)]
pub(crate) enum MoveKind {
    Plain { corner_nudge: Units },
    Walk(WalkOptions),
}

/// Frees the actor and moves it. If that gives any thrusts, the move is void until they have been answered.
#[inline]
pub(super) fn travel(mover: &mut Mover<'_, '_>, kind: MoveKind, delta: Point) -> Vec<Thrust> {
    if let MoveKind::Walk(options) = kind {
        // One search then serves a short walk up or down a slope of 45°.
        let (start, fall) = (mover.collider.bounds, options.snap_down.max(PIXEL) + MARGIN + delta.y.max(0));
        let [highest, lowest] = [-delta.x.abs(), fall].map(|dy| start.shifted(Axis::Y.by(dy)));
        mover.nearby.policy.drops_through = options.drop_through;
        mover.nearby.look_ahead(mover.collider, start.swept(delta).hull(highest).hull(lowest));
    }
    let end = match kind {
        _ if !mover.set_out(delta) => End::Stopped,
        MoveKind::Plain { corner_nudge } => slide(mover, delta, corner_nudge),
        MoveKind::Walk(options) => walk(mover, delta, options),
    };
    mover.arrive();
    if let End::Pushing(thrusts) = end { thrusts } else { Vec::new() }
}
