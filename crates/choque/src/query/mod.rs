//! Questions that read a store and change nothing: overlaps, rays and casts.

mod cast;
mod cells;
mod deflection;
mod filter;
mod grid;
mod hit;
mod nearest;
mod overlap;
mod pairs;
mod ray;
mod seam;
mod separation;

pub(crate) use cast::{all_hits, first_of_any};
pub(crate) use cells::{check_count, covered_cells, overlapped_cells, surface_normal};
pub use deflection::{DeflectOptions, Deflection, Surface};
pub use filter::Filter;
pub(crate) use grid::blocked;
pub use hit::Hit;
pub(crate) use hit::Reaction;
pub use nearest::Nearest;
pub(crate) use nearest::nearest;
pub(crate) use overlap::{bodies_in, overlapping};
pub(crate) use pairs::overlapping_pairs;
pub(crate) use ray::first_hit;
pub(crate) use seam::is_one_way_seam;
pub(crate) use separation::separation;
