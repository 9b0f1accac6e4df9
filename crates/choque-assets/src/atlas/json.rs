//! The JSON of Aseprite and TexturePacker, as a hash, an array, or Phaser's list of textures.

use std::fmt;

use choque::Rect;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Atlas, ENTRY_COST, Entry, Region, Turn};
use crate::animation::{Slice, Tag};
use crate::budget::Budget;
use crate::error::{Outcome, quoted, refuse};
use crate::json::{self, or_default};

#[derive(Deserialize)]
struct File {
    frames: Option<Frames>,
    #[serde(default, deserialize_with = "or_default")]
    textures: Vec<Texture>,
    #[serde(default, deserialize_with = "or_default")]
    meta: Meta,
}

#[derive(Deserialize)]
struct Texture {
    image: String,
    frames: Frames,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    image: Option<String>,
    #[serde(deserialize_with = "or_default")]
    frame_tags: Vec<FrameTag>,
    #[serde(deserialize_with = "or_default")]
    slices: Vec<NamedKeys>,
}

#[derive(Deserialize)]
struct FrameTag {
    name: String,
    from: usize,
    to: usize,
}

#[derive(Deserialize)]
struct NamedKeys {
    name: String,
    keys: Vec<Key>,
}

#[derive(Deserialize)]
struct Key {
    frame: usize,
    bounds: Area,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    filename: Option<String>,
    /// Its size is the upright one, even if it is rotated.
    frame: Area,
    rotated: Option<bool>,
    sprite_source_size: Option<Area>,
    source_size: Option<Size>,
    duration: Option<f64>,
}

#[derive(Clone, Copy, Deserialize)]
struct Area {
    x: f64,
    y: f64,
    w: f64,
    h: f64,
}

#[derive(Clone, Copy, Deserialize)]
struct Size {
    w: f64,
    h: f64,
}

/// In the file's order, which a hash's tags rely on too.
struct Frames(Vec<Frame>);

impl<'a> Deserialize<'a> for Frames {
    fn deserialize<D: Deserializer<'a>>(reader: D) -> Result<Frames, D::Error> {
        reader.deserialize_any(Frames(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Frames {
    type Value = Frames;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("frames, in a list or by name")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut list: A) -> Result<Frames, A::Error> {
        while let Some(frame) = list.next_element()? {
            self.0.push(frame);
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut hash: A) -> Result<Frames, A::Error> {
        while let Some((name, frame)) = hash.next_entry()? {
            self.0.push(Frame { filename: Some(name), ..frame });
        }
        Ok(self)
    }
}

pub(super) fn read(text: &str, budget: &Budget) -> Outcome<Atlas> {
    json::charge_records(text, ENTRY_COST / 2, budget)?;
    let File { frames, mut textures, meta } = serde_json::from_str(text)?;
    textures.extend(frames.map(|frames| Texture { image: meta.image.unwrap_or_default(), frames }));
    if textures.is_empty() {
        refuse!("this JSON has no \"frames\", so it is no atlas of Aseprite or TexturePacker");
    }
    let mut atlas = Atlas::default();
    for (page, Texture { image, frames }) in textures.into_iter().enumerate() {
        atlas.pages.push(image);
        for mut frame in frames.0 {
            let name = frame.filename.take().unwrap_or_else(|| atlas.entries.len().to_string());
            let region = region(&frame).map_err(|fault| fault.at(format_args!("frame {}", quoted(&name))))?;
            atlas.entries.push(Entry { name, page, region, duration: frame.duration });
        }
    }
    let key = |Key { frame, bounds: Area { x, y, w, h } }| (frame, Rect::new(x, y, w, h));
    atlas
        .tags
        .extend(meta.frame_tags.into_iter().map(|tag| Tag { name: tag.name, frames: tag.from..=tag.to }));
    atlas.slices.extend(
        meta.slices
            .into_iter()
            .map(|slice| Slice::new(slice.name, slice.keys.into_iter().map(key).collect())),
    );
    Ok(atlas)
}

fn region(frame: &Frame) -> Outcome<Region> {
    let Area { x, y, w, h } = frame.frame;
    let turn = if frame.rotated == Some(true) { Turn::Clockwise } else { Turn::None };
    let kept = frame.sprite_source_size.unwrap_or(Area { x: 0.0, y: 0.0, w, h });
    // Aseprite's inner padding counts in the frame, but not in what was kept of the sprite.
    let padding = ((w - kept.w).min(h - kept.h).max(0.0) / 2.0).floor();
    let size = frame.source_size.map_or([kept.x + kept.w, kept.y + kept.h], |size| [size.w, size.h]);
    Region::new([x, y], [w, h], turn)?.within([kept.x - padding, kept.y - padding], size)
}
