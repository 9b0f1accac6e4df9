//! Planning moves. A plan reads a store and changes nothing; `world` then commits where each body ended.
//!
//! A `Mover` is one actor during one plan. It finds what is near through its `Surroundings`, and goes in straight
//! legs from `contact` to contact: it may `escape`, then `slide` or `walk`, and `push` others on its way. Those
//! are kept in the `scene`'s draft. `solids` moves actors by moving solids, and `fast_path` is a quicker twin
//! for the commonest moves.

mod contact;
mod crossings;
mod detour;
mod escape;
mod fast_path;
mod gaps;
mod mover;
mod moving_solids;
mod plan;
mod push;
mod push_round;
mod response;
mod resting;
mod results;
mod rolling;
mod scene;
mod slide;
mod solids;
mod squeeze;
mod support;
mod surroundings;
mod velocity;
mod walk;

pub(crate) use fast_path::{FastPath, Landing};
pub(crate) use mover::{Arrival, Buffers};
pub(crate) use moving_solids::MovingSolids;
pub(crate) use plan::{MoveKind, free_place, has_room, plan, touching};
pub(crate) use response::Policy;
pub use response::Response;
pub(crate) use resting::Resting;
pub(crate) use results::MoveLists;
pub use results::{Move, Moves};
pub(crate) use solids::Turns;
pub use solids::{Shoved, SolidsOptions};
pub(crate) use surroundings::Rules;
pub(crate) use walk::WalkOptions;
