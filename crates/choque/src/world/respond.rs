//! Choosing a response for each body that a mover meets.

use super::World;
use crate::body::Body;
use crate::error::Error;
use crate::motion::Response;
use crate::store::Store;

/// The body that a [`Responder`] is asked about, or the world's bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Other {
    body: Option<Body>,
    tag: u64,
    layers: u32,
}

impl Other {
    pub(super) fn new(store: &Store, body: Option<Body>) -> Self {
        let (tag, layers) = body.map_or((0, 0), |body| (store.tag(body), store[body].layers));
        Self { body, tag, layers }
    }

    /// The body's id; `None` for the bounds.
    pub fn body(&self) -> Option<Body> {
        self.body
    }

    /// The body's tag; 0 for the bounds.
    pub fn tag(&self) -> u64 {
        self.tag
    }

    /// The layers that the body is on; 0 for the bounds.
    pub fn layers(&self) -> u32 {
        self.layers
    }
}

/// Chooses a [`Response`] for each body. Any closure from an [`Other`] to a `Response` is one.
///
/// It is asked at most once a move about each body and about the bounds, in no set order, and may be asked about one
/// that is near the path but never met. Implement it yourself to read the world while you choose, or if choosing can
/// fail.
///
/// ```
/// use choque::{Other, Rect, Responder, Response, World};
///
/// struct JumpsLowWalls;
///
/// impl Responder for JumpsLowWalls {
///     type Error = choque::Error;
///
///     fn respond(&mut self, world: &World, other: Other) -> choque::Result<Response> {
///         let Some(wall) = other.body() else { return Ok(Response::Slide) };
///         Ok(if world.rect(wall)?.h < 10.0 { Response::Cross } else { Response::Slide })
///     }
/// }
///
/// let mut world = World::new();
/// world.add_solid(Rect::new(10.0, 0.0, 4.0, 8.0))?;
/// world.add_solid(Rect::new(30.0, 0.0, 4.0, 16.0))?;
/// let horse = world.add_actor(Rect::new(0.0, 0.0, 8.0, 8.0))?;
/// assert_eq!(world.move_with(horse, (50.0, 0.0), JumpsLowWalls)?.rect().x, 22.0);
/// # Ok::<(), choque::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` can't choose a response",
    label = "expected a closure such as `|other: Other| Response::Slide`"
)]
pub trait Responder {
    /// What the move fails with. A move that fails leaves the world unchanged.
    type Error: From<Error>;

    /// The response to one body, or to the bounds. `world` is as it was before this actor's move.
    fn respond(&mut self, world: &World, other: Other) -> Result<Response, Self::Error>;
}

impl<F: FnMut(Other) -> Response> Responder for F {
    type Error = Error;

    fn respond(&mut self, _: &World, other: Other) -> Result<Response, Error> {
        Ok(self(other))
    }
}

/// One [`Response`] to everything, or a [`Responder`] to ask.
///
/// Both convert to it, so name it only to pick between the two while the game runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Responses<R = fn(Other) -> Response> {
    /// The response to every body, and to the bounds.
    Always(Response),
    /// Asks about each body, and about the bounds.
    Ask(R),
}

impl<R> Responses<R> {
    #[inline]
    pub(super) fn always(&self) -> Option<Response> {
        if let Self::Always(response) = *self { Some(response) } else { None }
    }
}

impl From<Response> for Responses {
    #[inline]
    fn from(response: Response) -> Self {
        Self::Always(response)
    }
}

#[diagnostic::do_not_recommend]
impl<R: Responder> From<R> for Responses<R> {
    fn from(responder: R) -> Self {
        Self::Ask(responder)
    }
}
