//! The options of a move.

use super::Responder;
use crate::error::Result;
use crate::exact::units;
use crate::motion::{FastPath, MoveKind, Response, Walk};

/// What a move does about the bodies that it meets.
///
/// For each body, the first of these decides: the actor's [owner](crate::Actor::owner), a response of
/// `Ignore`, `stop_at`, `push`, the response.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct MoveOptions<R = Response> {
    pub(super) responder: R,
    pub(super) stop_at: u32,
    pub(super) push: u32,
    corner_nudge: f64,
}

impl MoveOptions {
    /// A slide along everything.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<R> MoveOptions<R> {
    /// A [`Response`], or a closure that chooses one for each body. A walk refuses `Bounce`.
    pub fn response<S: Responder>(self, responder: S) -> MoveOptions<S> {
        MoveOptions { responder, stop_at: self.stop_at, push: self.push, corner_nudge: self.corner_nudge }
    }

    /// Ends the move with a hit at a noticed body on these layers, of any kind.
    ///
    /// One that is overlapped at the start is hit at time 0 with a normal of (0, 0), and the actor stays.
    pub fn stop_at(self, layers: u32) -> Self {
        Self { stop_at: layers, ..self }
    }

    /// Makes blocking actors on these layers give way, in chains, as far as there is room.
    ///
    /// A walk pushes them only sideways. They are walked with its `step_up` and `snap_down`, and carry their riders.
    pub fn push(self, layers: u32) -> Self {
        Self { push: layers, ..self }
    }

    /// If a sideways shift of up to this many pixels frees a blocked move, spends the blocked distance on it.
    ///
    /// It is for a game seen from above. In a walk it is the same as [`Walk::corner_nudge`].
    pub fn corner_nudge(self, corner_nudge: f64) -> Self {
        Self { corner_nudge, ..self }
    }

    #[inline]
    pub(super) fn kind(&self, walk: Option<Walk>) -> Result<MoveKind> {
        let corner_nudge =
            if self.corner_nudge == 0.0 { 0 } else { units::distance("corner_nudge", self.corner_nudge)? };
        walk.map_or(Ok(MoveKind::Plain { corner_nudge }), |walk| {
            walk.options(corner_nudge).map(MoveKind::Walk)
        })
    }
}

impl<R: Responder> MoveOptions<R> {
    #[inline]
    pub(super) fn fast_path(&self, kind: MoveKind) -> Option<FastPath> {
        FastPath::new(kind, self.responder.always(), self.stop_at | self.push)
    }
}
