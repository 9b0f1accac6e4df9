//! All colliding pairs among many boxes.
//!
//! The boxes are cut into horizontal `strips` a few boxes tall, and a box is copied into each strip that
//! it touches. It is a *native* of the strip that holds its top and a *guest* in the others. Two guests are
//! never a pair, so each pair is found once. Within a strip the boxes are sorted into `columns` by their
//! left edge, and the `kernel` tests each against the few that follow it. `search` cuts a strip again when
//! most of those tests would fail. A large input is first copied into `bands` of several strips.

mod bands;
mod batch;
mod columns;
mod finder;
mod input;
mod kernel;
mod lane;
mod passes;
mod search;
mod sieve;
mod strips;
mod survey;
#[cfg(feature = "parallel")]
mod threads;

pub use finder::{PairFinder, pairs, pairs_between};
