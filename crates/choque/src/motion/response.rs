//! What a mover does about each body that it meets.

use crate::{Body, Error};

/// What a mover does when it meets a body.
///
/// Sensors, and actors that don't block, are crossed unless they are ignored. The bounds always block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Response {
    /// Go on along the surface.
    #[default]
    Slide,
    /// End the move there, as an arrow sticks.
    Stop,
    /// Go on as a reflection.
    Bounce,
    /// Pass through, and list the body in [`Move::crossed`](crate::Move::crossed).
    Cross,
    /// Pass through.
    Ignore,
}

impl Response {
    #[inline]
    pub(super) fn blocks(self) -> bool {
        !matches!(self, Self::Cross | Self::Ignore)
    }
}

/// The body that a [`Responder`] is asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Other {
    pub(super) body: Body,
    pub(super) tag: u64,
    pub(super) layers: u32,
}

impl Other {
    /// Its id.
    pub fn body(&self) -> Body {
        self.body
    }

    /// Its tag.
    pub fn tag(&self) -> u64 {
        self.tag
    }

    /// The layers that it is on.
    pub fn layers(&self) -> u32 {
        self.layers
    }
}

/// Chooses a [`Response`] for each body: a `Response` for all, or a closure that takes an [`Other`].
///
/// It is asked at most once a move about each body, in no set order, and may be asked about one that is near
/// the path but never met. Implement it yourself if choosing can fail; the world is then left unchanged.
pub trait Responder {
    /// What the move fails with.
    type Error: From<Error>;

    /// The response to one body.
    fn respond(&mut self, other: Other) -> Result<Response, Self::Error>;

    /// The response to everything, the bounds included, if there is just one. Otherwise the bounds give `Slide`.
    fn always(&self) -> Option<Response> {
        None
    }
}

impl Responder for Response {
    type Error = Error;

    fn respond(&mut self, _: Other) -> Result<Response, Error> {
        Ok(*self)
    }

    fn always(&self) -> Option<Response> {
        Some(*self)
    }
}

impl<F: FnMut(Other) -> Response> Responder for F {
    type Error = Error;

    fn respond(&mut self, other: Other) -> Result<Response, Error> {
        Ok(self(other))
    }
}

/// A responder without its type, so that moving is compiled once.
pub(super) enum Policy<'a> {
    Always(Response),
    Ask(&'a mut dyn FnMut(Other) -> Response),
}

impl Policy<'_> {
    pub(super) const SLIDE: Self = Policy::Always(Response::Slide);

    /// Runs `plan` under a responder, and gives the responder's first error if it has one.
    #[inline(always)]
    pub(super) fn lend<R: Responder, T>(
        responder: &mut R,
        plan: impl FnOnce(Policy<'_>) -> T,
    ) -> Result<T, R::Error> {
        if let Some(response) = responder.always() {
            return Ok(plan(Policy::Always(response)));
        }
        let mut failure = None;
        let planned = plan(Policy::Ask(&mut |other| {
            if failure.is_some() {
                return Response::Ignore;
            }
            responder.respond(other).unwrap_or_else(|error| {
                failure = Some(error);
                Response::Ignore
            })
        }));
        failure.map_or(Ok(planned), Err)
    }
}
