//! Planning moves. A plan reads a store and changes nothing; `world` then commits where each body ended.
//!
//! docs/architecture.md says what each module does. Each imports only from those above it there.

mod crowd;
mod detour;
mod escape;
mod fast_path;
mod log;
mod moving_solids;
mod nearby;
mod plan;
mod push;
mod response;
mod resting;
mod riders;
mod scene;
mod slide;
mod solids;
mod squeeze;
mod step;
mod swing;
mod travel;
mod walk;

pub(crate) use crowd::{Crowd, Traits};
pub(crate) use escape::{Obstruction, deepest, nearest_free};
pub(crate) use fast_path::{BATCH, Batch, Doubts, FastPath, Ground, Lists, Trace};
pub(crate) use log::Log;
pub(crate) use moving_solids::MovingSolids;
pub(crate) use plan::{Arrival, floor, free_place, has_room, plan, riders_round, settle, touching};
pub(crate) use push::Buffers;
pub use response::Response;
pub(crate) use response::{Answers, Policy};
pub(crate) use resting::Resting;
pub(crate) use solids::{Press, Queue, Shoves};
pub(crate) use swing::{Swing, slack};
pub(crate) use travel::MoveKind;
pub(crate) use walk::WalkOptions;
