//! What a mover does about each body that it meets.

use super::crowd::Crowd;
use crate::body::{Body, Kind};
use crate::exact::Point;
use crate::store::BodyRef;

/// What a mover does when it meets a body.
///
/// Sensors, and actors that don't block, are crossed unless they are ignored. The bounds always block: for
/// them, `Cross` and `Ignore` mean `Slide`.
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

/// Where a mover gets its responses from. It has no type parameter, so that planning is compiled once.
#[derive(Clone, Copy)]
pub(crate) enum Answers<'a> {
    Always(Response),
    /// `None` stands for the bounds.
    Ask(&'a dyn Fn(Option<Body>) -> Response),
}

/// What a mover does about each body. The first that applies decides: a response of `Ignore`, `stop_at`, `push`,
/// the response.
#[derive(Clone, Copy)]
pub(crate) struct Policy<'a> {
    pub(super) answers: Answers<'a>,
    pub(super) stop_at: u32,
    pub(super) push: u32,
    /// Whether it looks for the actors that don't block. Only a caller's own move reports those.
    pub(super) crosses_actors: bool,
    /// Whether it falls through what is one-way from the top.
    pub(super) drops_through: bool,
    /// The bodies that it ignores, whatever the response.
    pub(super) passed: &'a [Body],
    /// Whether an actor that it pushes can still give way in a direction.
    pub(super) yields: &'a dyn Fn(Body, Point) -> bool,
    /// An actor that blocks it only because it is being pushed or carried in that one's move.
    pub(super) pusher: Option<Body>,
    /// Whether something else moves it. It then enters no actor, even to get out of a solid.
    pub(super) is_driven: bool,
    /// The call of which it is a member, if that moves many.
    pub(super) crowd: Option<&'a Crowd<'a>>,
}

/// What a body that blocks is to a mover.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Firm,
    /// A blocking actor on the layers that the mover pushes.
    Pushable,
    /// A body on the layers that the mover stops at. Unless it would have blocked anyway, it is no floor or wall.
    Target {
        is_firm: bool,
    },
}

impl<'a> Policy<'a> {
    pub(super) const SLIDE: Self = Self {
        answers: Answers::Always(Response::Slide),
        stop_at: 0,
        push: 0,
        crosses_actors: false,
        drops_through: false,
        passed: &[],
        yields: &|_, _| true,
        pusher: None,
        is_driven: false,
        crowd: None,
    };

    /// The policy of a caller's own move.
    #[inline]
    pub(crate) fn new(answers: Answers<'a>, stop_at: u32, push: u32, crowd: Option<&'a Crowd<'a>>) -> Self {
        Self { answers, stop_at, push, crowd, crosses_actors: true, ..Self::SLIDE }
    }

    #[inline]
    pub(super) fn pushes(&self, other: BodyRef<'_>) -> bool {
        other.layers & self.push != 0 && other.kind == Kind::Actor && other.blocks
    }

    /// What the mover does about a body for which its responses gave `answer`.
    #[inline]
    pub(super) fn treatment(&self, other: BodyRef<'_>, answer: Response) -> (Response, Role) {
        let is_firm = other.blocks && answer.blocks();
        match answer {
            Response::Ignore => (answer, Role::Firm),
            _ if other.layers & self.stop_at != 0 => (Response::Stop, Role::Target { is_firm }),
            _ if self.pushes(other) => (if is_firm { answer } else { Response::Slide }, Role::Pushable),
            _ => (if is_firm { answer } else { Response::Cross }, Role::Firm),
        }
    }
}
