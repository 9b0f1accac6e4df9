//! Planning moves. A plan reads a store and changes nothing; `world` then commits where each body ended.
//!
//! A `Mover` is one actor during one plan. It reads the store through its `Surroundings`, and goes in straight
//! legs from `contact` to contact. `escape`, `slide` and `walk` are the three things that a mover can do, and
//! `solids` builds pushing on the last. `fast_path` is a quicker twin for the commonest bulk move.

mod contact;
mod escape;
mod fast_path;
mod mover;
mod plan;
mod response;
mod resting;
mod results;
mod slide;
mod solids;
mod surroundings;
mod walk;

pub(crate) use fast_path::FastPath;
pub(crate) use mover::Buffers;
pub(crate) use plan::{MoveKind, plan};
pub(crate) use response::Policy;
pub use response::Response;
pub(crate) use resting::touching;
pub use results::{Move, Moves};
pub use solids::Shoved;
pub(crate) use solids::{MovingSolids, Turns};
pub use walk::Walk;
