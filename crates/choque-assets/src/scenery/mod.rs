//! Draws a map: `gather` collects its `art`, which paints itself on a `canvas`.

mod art;
mod canvas;
mod gather;

pub use art::Scenery;
pub(crate) use gather::{gather, images};
