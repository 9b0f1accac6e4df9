//! Moving actors.
//!
//! A `Mover` is one actor during one call. It reads the world through its `Surroundings`, goes in straight
//! legs from `contact` to contact, and changes nothing; the call then stores where it ended. `escape`,
//! `slide` and `walk` are the three things that a mover can do, and `solids` builds pushing on the last.
//! `glide` is a quicker twin for the commonest bulk move.

mod calls;
mod contact;
mod escape;
mod glide;
mod mover;
mod response;
mod resting;
mod results;
mod slide;
mod solids;
mod surroundings;
mod walk;

pub(crate) use contact::gentlest;
pub(crate) use mover::Scratch;
pub use response::{Other, Responder, Response};
pub use results::{Hit, Move, Moves};
pub use solids::Shoved;
pub use walk::Walk;
