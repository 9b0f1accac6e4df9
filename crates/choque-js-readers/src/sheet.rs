//! Sprite sheets, in the rows from which the package's `ts/sheet.ts` makes its objects.

use choque_assets::{Sheet, SheetOptions, load_sheet_async};
use wasm_bindgen::prelude::*;

use crate::frames::RawFrames;
use crate::loader::RawLoader;
use crate::rows::{list, row, texts};

#[wasm_bindgen]
impl RawLoader {
    /// With no `path`, the sheet is cut from the `pictures`, which also hold the options of solidity.
    pub fn sheet(
        path: Option<String>,
        pictures: RawFrames,
        w: Option<u32>,
        h: Option<u32>,
        margin: u32,
        spacing: u32,
        layers: Vec<String>,
        picture: Option<String>,
        colors: bool,
    ) -> Self {
        let options = SheetOptions::new()
            .image(pictures.options)
            .margin(margin)
            .spacing(spacing)
            .layers(layers)
            .colors(colors);
        let options = picture
            .into_iter()
            .fold(w.zip(h).into_iter().fold(options, SheetOptions::frame), SheetOptions::picture);
        Self::new(async move |round| {
            Ok(rows(match path {
                Some(path) => {
                    load_sheet_async(&path, &options, async |paths| round.read(paths).await).await?
                }
                None => Sheet::from_pixels(&pictures.pixels()?, &options)?,
            }))
        })
    }
}

fn rows(sheet: Sheet) -> JsValue {
    let frames =
        sheet.frames.iter().map(|frame| row![frame.name(), frame.size().0, frame.size().1, frame.duration()]);
    let animations = sheet
        .animations
        .iter()
        .map(|(name, frames)| row![name, list(frames.iter().map(|&index| index.into()))]);
    row![list(frames), list(animations), texts(&sheet.warnings), RawSheet(sheet)]
}

#[wasm_bindgen]
pub struct RawSheet(Sheet);

#[wasm_bindgen]
impl RawSheet {
    /// A byte for each pixel, row after row.
    pub fn mask(&self, frame: usize) -> Vec<u8> {
        let mask = &self.0.frames[frame].mask();
        let (w, h) = mask.size();
        (0..h as i32).flat_map(|y| (0..w as i32).map(move |x| mask.get(x, y).into())).collect()
    }

    pub fn rgba(&self, frame: usize) -> Option<Vec<u8>> {
        self.0.frames[frame].to_rgba()
    }

    pub fn hitbox(&self, frames: &[usize]) -> Option<Vec<i32>> {
        let boxes = frames.iter().filter_map(|&frame| self.0.frames[frame].hitbox());
        boxes.reduce(|all, rect| all.union(rect)).map(|rect| <[i32; 4]>::from(rect).into())
    }

    pub fn slices(&self, frame: usize) -> JsValue {
        list(self.0.frames[frame].slices().map(|(name, rect)| row![name, rect.x, rect.y, rect.w, rect.h]))
    }
}
