//! Questions that read a store and change nothing: overlaps, rays and casts.

mod cast;
mod filter;
mod hit;
mod overlap;
mod seam;
mod separation;
mod sorter;

pub(crate) use cast::{all_hits, first_hit};
pub use filter::Filter;
pub(crate) use hit::Reaction;
pub use hit::{Deflection, Hit};
pub(crate) use overlap::{bodies_in, overlapping_pairs};
pub(crate) use separation::ways_out;
