//! Questions about two boxes, answered in the caller's own number type.

mod as_rect;
mod explain;
mod rect;
mod sweep;

pub use as_rect::AsRect;
pub use explain::{Explanation, explain};
pub(crate) use rect::checked_overlap;
pub use rect::{Rect, hay_colision};
pub use sweep::{Impact, sweep};
