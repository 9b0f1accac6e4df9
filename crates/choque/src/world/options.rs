//! The options of a move and of a walk.

use super::{Other, Responder, Responses};
use crate::error::Result;
use crate::exact::units;
use crate::motion::{Crowd, FastPath, MoveKind, Response, WalkOptions};

/// What a move does about the bodies that it meets.
///
/// For each body, the first of these decides: the actor's [owner](crate::Actor::owner), a response of
/// `Ignore`, `stop_at`, `push`, the response.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct MoveOptions<R = fn(Other) -> Response> {
    pub(super) responses: Responses<R>,
    pub(super) stop_at: u32,
    pub(super) push: u32,
    corner_nudge: f64,
}

impl MoveOptions {
    /// A slide along everything.
    #[inline]
    pub fn new() -> Self {
        Self { responses: Response::Slide.into(), stop_at: 0, push: 0, corner_nudge: 0.0 }
    }
}

impl Default for MoveOptions {
    fn default() -> Self {
        Self::new()
    }
}

impl<R> MoveOptions<R> {
    /// One [`Response`] to every body, or a [`Responder`] that chooses for each. The default is `Slide`.
    pub fn response<S: Responder>(self, response: impl Into<Responses<S>>) -> MoveOptions<S> {
        let Self { stop_at, push, corner_nudge, .. } = self;
        MoveOptions { responses: response.into(), stop_at, push, corner_nudge }
    }

    /// Chooses the response to each body with a closure, whose argument needs no type annotation.
    pub fn respond<F: FnMut(Other) -> Response>(self, choose: F) -> MoveOptions<F> {
        self.response(choose)
    }

    /// Ends the move with a hit at any body on these layers that the actor notices, even a sensor.
    ///
    /// One that is overlapped at the start is hit at time 0 with a normal of (0, 0), and the actor stays.
    pub fn stop_at(self, layers: u32) -> Self {
        Self { stop_at: layers, ..self }
    }

    /// Makes blocking actors on these layers give way, in chains, as far as there is room.
    pub fn push(self, layers: u32) -> Self {
        Self { push: layers, ..self }
    }

    /// Slips around a corner that blocks the move by up to this many pixels, as at a doorway seen from above.
    ///
    /// The sideways shift is taken from the distance that was blocked.
    pub fn corner_nudge(self, corner_nudge: f64) -> Self {
        Self { corner_nudge, ..self }
    }

    #[inline]
    pub(super) fn kind(&self) -> Result<MoveKind> {
        Ok(MoveKind::Plain { corner_nudge: units::distance("corner_nudge", self.corner_nudge)? })
    }

    #[inline]
    pub(super) fn fast_path<'a>(&self, kind: MoveKind, crowd: Option<&'a Crowd<'a>>) -> Option<FastPath<'a>> {
        FastPath::new(kind, self.responses.always(), self.stop_at | self.push, crowd)
    }
}

/// What [`move_with`](crate::World::move_with) and [`move_actors`](crate::World::move_actors) take: a
/// [`Response`], a closure or other [`Responder`], or [`MoveOptions`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a response or the options of a move",
    label = "expected a `Response`, a closure such as `|other: Other| Response::Slide`, or `MoveOptions`",
    note = "a `Walk` goes to `walk` or `walk_actors`"
)]
pub trait IntoMoveOptions<R> {
    /// The options, with defaults for all that is not given.
    fn into_move_options(self) -> MoveOptions<R>;
}

impl<R> IntoMoveOptions<R> for MoveOptions<R> {
    #[inline]
    fn into_move_options(self) -> Self {
        self
    }
}

impl IntoMoveOptions<fn(Other) -> Response> for Response {
    #[inline]
    fn into_move_options(self) -> MoveOptions {
        MoveOptions::new().response(self)
    }
}

#[diagnostic::do_not_recommend]
impl<R: Responder> IntoMoveOptions<R> for R {
    fn into_move_options(self) -> MoveOptions<R> {
        MoveOptions::new().response(self)
    }
}

/// The options of [`World::walk`](crate::World::walk). Distances are in pixels, and 0 by default.
///
/// ```
/// use choque::{Rect, Response, Solid, Walk, World};
///
/// const GRASS: u64 = 1;
/// let mut world = World::new();
/// world.add_solid(Rect::new(0.0, 8.0, 99.0, 8.0))?;
/// world.add_solid(Solid::new(Rect::new(10.0, 0.0, 4.0, 8.0)).tag(GRASS))?;
/// let hero = world.add_actor(Rect::new(0.0, 0.0, 8.0, 8.0))?;
/// let walk = Walk::new().respond(|other| if other.tag() == GRASS { Response::Cross } else { Response::Slide });
/// assert_eq!(world.walk(hero, (20.0, 1.0), walk)?.rect().x, 20.0);
/// # Ok::<(), choque::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Walk<R = fn(Other) -> Response> {
    pub(super) options: MoveOptions<R>,
    step_up: f64,
    snap_down: Option<f64>,
    drop_through: bool,
}

impl Walk {
    /// A walk with no options.
    #[inline]
    pub fn new() -> Self {
        MoveOptions::new().into()
    }
}

/// A walk with the options that it shares with a plain move.
impl<R> From<MoveOptions<R>> for Walk<R> {
    #[inline]
    fn from(options: MoveOptions<R>) -> Self {
        Self { options, step_up: 0.0, snap_down: None, drop_through: false }
    }
}

impl Default for Walk {
    fn default() -> Self {
        Self::new()
    }
}

impl<R> Walk<R> {
    /// From the floor, climbs a ledge up to this high that has room above it.
    pub fn step_up(self, step_up: f64) -> Self {
        Self { step_up, ..self }
    }

    /// From the floor, also goes down steps up to this high, unless the move is upward.
    ///
    /// Without it a walk stays on slopes, and leaves ledges. With 0 it leaves every crest.
    pub fn snap_down(self, snap_down: f64) -> Self {
        Self { snap_down: Some(snap_down), ..self }
    }

    /// Shifts a jump sideways by up to this much to pass a ceiling's corner.
    pub fn corner_nudge(self, corner_nudge: f64) -> Self {
        Self { options: self.options.corner_nudge(corner_nudge), ..self }
    }

    /// Whether to fall through solids that are one-way from the top.
    pub fn drop_through(self, drop_through: bool) -> Self {
        Self { drop_through, ..self }
    }

    /// As [`MoveOptions::response`], but a walk refuses `Bounce`.
    pub fn response<S: Responder>(self, response: impl Into<Responses<S>>) -> Walk<S> {
        let Self { options, step_up, snap_down, drop_through } = self;
        Walk { options: options.response(response), step_up, snap_down, drop_through }
    }

    /// Chooses the response to each body with a closure, whose argument needs no type annotation.
    pub fn respond<F: FnMut(Other) -> Response>(self, choose: F) -> Walk<F> {
        self.response(choose)
    }

    /// Ends the walk with a hit at a body on these layers, as [`MoveOptions::stop_at`] does.
    pub fn stop_at(self, layers: u32) -> Self {
        Self { options: self.options.stop_at(layers), ..self }
    }

    /// Pushes blocking actors on these layers sideways, in chains, as far as there is room.
    ///
    /// They are walked with this walk's `step_up` and `snap_down`, and carry their riders.
    pub fn push(self, layers: u32) -> Self {
        Self { options: self.options.push(layers), ..self }
    }

    #[inline]
    pub(super) fn kind(&self) -> Result<MoveKind> {
        Ok(MoveKind::Walk(WalkOptions {
            drop_through: self.drop_through,
            step_up: units::distance("step_up", self.step_up)?,
            snap_down: units::distance("snap_down", self.snap_down.unwrap_or(0.0))?,
            leaves_crests: self.snap_down == Some(0.0),
            corner_nudge: units::distance("corner_nudge", self.options.corner_nudge)?,
        }))
    }
}

/// The options of [`World::move_solids_with`](super::World::move_solids_with).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct SolidsOptions {
    pub(super) push: u32,
    pub(super) carry: bool,
}

impl SolidsOptions {
    /// Riders are carried, and blocking actors give way to each other.
    pub fn new() -> Self {
        Self { push: u32::MAX, carry: true }
    }

    /// The layers whose blocking actors give way to those that are pushed or carried. The default is all.
    /// The rest are obstacles.
    pub fn push(self, layers: u32) -> Self {
        Self { push: layers, ..self }
    }

    /// Whether actors ride on what they stand on. Turn it off for a game that is seen from above.
    pub fn carry(self, carry: bool) -> Self {
        Self { carry, ..self }
    }
}

impl Default for SolidsOptions {
    fn default() -> Self {
        Self::new()
    }
}
