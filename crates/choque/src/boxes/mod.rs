//! Questions about two boxes, answered in the caller's own number type.

mod as_rect;
mod coord;
mod explain;
mod rect;
mod sweep;

pub use as_rect::AsRect;
pub use coord::Coord;
pub(crate) use coord::sealed::Number;
pub use explain::{Explanation, explain};
pub use rect::{Rect, hay_colision, overlaps};
pub use sweep::{Impact, sweep};
