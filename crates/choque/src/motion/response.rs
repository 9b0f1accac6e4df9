//! What a mover does about each body that it meets.

use crate::body::Body;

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
    pub(crate) fn blocks(self) -> bool {
        !matches!(self, Self::Cross | Self::Ignore)
    }
}

/// Where a plan gets its responses from. It has no type parameter, so that planning is compiled once.
pub(crate) enum Policy<'a> {
    Always(Response),
    Ask(&'a mut dyn FnMut(Body) -> Response),
}
