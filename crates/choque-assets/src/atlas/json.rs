//! The JSON of Aseprite and TexturePacker, as a hash, an array, or Phaser's list of textures.

use std::fmt;

use choque::Rect;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::export::{self, Export};
use super::export_name;
use super::mesh::Mesh;
use super::model::{Atlas, ENTRY_COST, Entry};
use super::region::{Region, Turn};
use crate::animation::{Slice, Tag};
use crate::budget::Budget;
use crate::error::{Outcome, listed, quoted, refuse};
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
    app: Option<Box<RawValue>>,
    image: Option<String>,
    #[serde(deserialize_with = "or_default")]
    frame_tags: Vec<FrameTag>,
    #[serde(deserialize_with = "or_default")]
    slices: Vec<NamedKeys>,
}

#[derive(Deserialize)]
struct FrameTag {
    name: String,
    from: Index,
    to: Index,
}

/// A place in a list. Scripts write it as `2.0` too.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
struct Index(usize);

impl TryFrom<f64> for Index {
    type Error = String;

    fn try_from(number: f64) -> Result<Index, String> {
        let is_whole = f64::from(number as u32) == number;
        is_whole.then_some(Index(number as usize)).ok_or_else(|| format!("{number:?} is no frame's number"))
    }
}

#[derive(Deserialize)]
struct NamedKeys {
    name: String,
    keys: Vec<Key>,
}

#[derive(Deserialize)]
struct Key {
    frame: Index,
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
    /// Packers other than TexturePacker write these two in forms of their own.
    #[serde(rename = "verticesUV")]
    vertices_uv: Option<Box<RawValue>>,
    triangles: Option<Box<RawValue>>,
}

impl Frame {
    /// Aseprite's "split grid" gives a cell's place in the sprite, though the size that it gives is the cell's.
    fn is_later_cell(&self) -> bool {
        let sizes = self.sprite_source_size.zip(self.source_size);
        sizes.is_some_and(|(kept, size)| {
            (kept.w, kept.h) == (size.w, size.h) && (kept.x, kept.y) != (0.0, 0.0)
        })
    }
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
    let all = || textures.iter().flat_map(|texture| &texture.frames.0);
    let is_aseprite = meta.app.is_some_and(|app| app.get().contains("aseprite"))
        || all().all(|frame| frame.filename.as_deref().is_some_and(export_name::has_aseprite_ending));
    let is_split_grid = is_aseprite && all().any(Frame::is_later_cell);
    let mut atlas = place(textures, is_split_grid)?;
    let key = |Key { frame, bounds: Area { x, y, w, h } }| (frame.0, Rect::new(x, y, w, h));
    let slice = |slice: NamedKeys| Slice::new(slice.name, slice.keys.into_iter().map(key).collect());
    // Slices speak of whole frames.
    atlas.slices.extend(meta.slices.into_iter().filter(|_| !is_split_grid).map(slice));
    let tag = |tag: FrameTag| Tag { name: tag.name, frames: tag.from.0..=tag.to.0 };
    let tags: Vec<_> = meta.frame_tags.into_iter().map(tag).collect();
    export::apply(&Export { tags: &tags, is_aseprite }, &mut atlas, budget)?;
    Ok(atlas)
}

fn place(textures: Vec<Texture>, is_split_grid: bool) -> Outcome<Atlas> {
    let (mut atlas, mut unclipped) = (Atlas::default(), Vec::new());
    for (page, Texture { image, frames }) in textures.into_iter().enumerate() {
        atlas.pages.push(image);
        for mut frame in frames.0 {
            let name = frame.filename.take().unwrap_or_else(|| atlas.entries.len().to_string());
            let region = region(&frame, is_split_grid)
                .map_err(|fault| fault.at(format_args!("frame {}", quoted(&name))))?;
            let mesh = mesh(&frame, region.area());
            if mesh.is_none()
                && frame.triangles.as_ref().is_some_and(|raw| raw.get().contains(char::is_numeric))
            {
                unclipped.push(name.clone());
            }
            atlas
                .entries
                .push(Entry { duration: frame.duration, ..Entry::new(name, page, region.clipped(mesh)) });
        }
    }
    if !unclipped.is_empty() {
        atlas.warnings.push(format!(
            "the polygons of {} are not as TexturePacker writes them, so those frames are whole rectangles, \
             and may hold parts of others. Pack the atlas with rectangles",
            listed(unclipped.iter().map(String::as_str))
        ));
    }
    Ok(atlas)
}

fn region(frame: &Frame, is_split_grid: bool) -> Outcome<Region> {
    let Area { x, y, w, h } = frame.frame;
    let turn = if frame.rotated == Some(true) { Turn::Clockwise } else { Turn::None };
    let kept = frame.sprite_source_size.unwrap_or(Area { x: 0.0, y: 0.0, w, h });
    let kept = if is_split_grid && frame.is_later_cell() { Area { x: 0.0, y: 0.0, ..kept } } else { kept };
    // Aseprite's inner padding counts in the frame, but not in what was kept of the sprite.
    let padding = ((w - kept.w).min(h - kept.h).max(0.0) / 2.0).floor();
    let size = frame.source_size.map_or([kept.x + kept.w, kept.y + kept.h], |size| [size.w, size.h]);
    Region::new([x, y], [w, h], turn)?.within([kept.x - padding, kept.y - padding], size)
}

fn mesh(frame: &Frame, area: Rect<i32>) -> Option<Mesh> {
    let vertices: Vec<_> = serde_json::from_str(frame.vertices_uv.as_ref()?.get()).ok()?;
    let triangles: Vec<[Index; 3]> = serde_json::from_str(frame.triangles.as_ref()?.get()).ok()?;
    Mesh::new(&vertices, triangles.iter().map(|corners| corners.map(|at| at.0)), area)
}
