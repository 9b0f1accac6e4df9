//! Aseprite's own files, as its `ase-file-specs.md` describes them.
//!
//! The crates for them panic on damaged files, take memory without a limit, or draw no tilemaps.

mod blend;
mod chunks;
mod cursor;
mod draw;
mod layers;
mod parse;
mod sprite;

pub(crate) use self::parse::stated_size;
pub(crate) use self::sprite::Sprite;
