//! All colliding pairs among many boxes, by sweep and prune within horizontal strips.
//!
//! The plane is cut into strips a few boxes tall, and a box is listed in each strip that it touches. It is an
//! *original* in the strip that holds its top, and a *replica* in those below. Two replicas are never a pair, so
//! each pair is found once: in the strip that holds the lower of its two tops.
//!
//! ```text
//!            +-----+
//! strip 0    | A   |             A is an original
//! -----------|-----|---------
//!            |  +--+---+
//! strip 1    |  |  | B |         A is a replica and B an original: the pair is found here
//! -----------|--|--|---|-----
//! strip 2    +--+--+   |         both are replicas
//!               +------+
//! ```
//!
//! | Step | Module |
//! |---|---|
//! | check and measure the input, and choose how to search it | `stats`, `finder` |
//! | of two very unequal sets, drop the boxes that are far from the smaller | `prefilter` |
//! | copy a large input into groups of strips, which fit the cache and are the threads' jobs | `groups`, `threads` |
//! | list the members of each strip | `strips` |
//! | sort a strip by left edge, and cut it again if most of its tests would miss | `columns`, `search` |
//! | test each box against the few that follow it | `kernel`, `output` |

mod bins;
mod buffers;
mod columns;
mod dyn_input;
mod finder;
mod float;
mod groups;
mod input;
mod kernel;
mod output;
mod prefilter;
mod search;
mod stats;
mod strips;
#[cfg(test)]
mod tests;
#[cfg(feature = "parallel")]
mod threads;

pub use finder::{PairFinder, pairs, pairs_between};
