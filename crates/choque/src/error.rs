//! What can go wrong, and how it is worded.

use crate::body::{Body, Kind};

/// The result of a call that checks its input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number, size or shape that the call cannot take.
    #[error("{what}: {problem}")]
    #[non_exhaustive]
    Invalid {
        /// The argument, or the row of it.
        what: String,
        /// What is wrong with it.
        problem: String,
    },
    /// The id of a body that was removed, or never was in this world.
    #[error("{0} is not in this world; it may have been removed, or be from another world")]
    UnknownBody(Body),
    /// A body of one kind, given to a call for another.
    #[error("{body} is of kind {found}, but this call needs kind {needed}")]
    #[non_exhaustive]
    WrongKind {
        /// The body that was given.
        body: Body,
        /// The kind that the body has.
        found: Kind,
        /// The kind that the call needs.
        needed: Kind,
    },
    /// More colliding pairs than the list may hold.
    #[error(
        "more than {limit} pairs collide; raise the limit, or use the callback form, which keeps no list"
    )]
    #[non_exhaustive]
    TooManyPairs {
        /// The most pairs that were allowed.
        limit: usize,
    },
    /// A picture whose background cannot be told from its corners.
    #[error(
        "the picture has no transparency and its four corners share no colour, so its background is unknown; \
         give background= a colour or \"none\", or keep its alpha channel (with OpenCV, read it with \
         cv2.IMREAD_UNCHANGED)"
    )]
    UnknownBackground,
}

impl Error {
    #[cold]
    pub(crate) fn invalid(what: impl ToString, problem: impl ToString) -> Self {
        Self::Invalid { what: what.to_string(), problem: problem.to_string() }
    }
}

/// Names one of a bulk call's many arguments in an error, such as "move 3".
#[derive(Clone, Copy)]
pub(crate) struct Row(pub(crate) &'static str, pub(crate) usize);

impl std::fmt::Display for Row {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.0, self.1)
    }
}
