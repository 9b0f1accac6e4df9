//! Choosing a response for each body that a mover meets.

use super::World;
use crate::body::Body;
use crate::error::Error;
use crate::motion::Response;
use crate::store::Store;

/// The body that a [`Responder`] is asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Other {
    body: Body,
    tag: u64,
    layers: u32,
}

impl Other {
    pub(super) fn new(store: &Store, body: Body) -> Self {
        Self { body, tag: store.tag(body), layers: store[body].layers }
    }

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

    /// What a move calls in place of [`respond`](Self::respond). Override it to read the world while you
    /// choose. That is as it was before this actor's move, and a [`copy`](World::copy) of it costs nothing.
    fn respond_in(&mut self, _world: &World, other: Other) -> Result<Response, Self::Error> {
        self.respond(other)
    }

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

    #[inline]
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
