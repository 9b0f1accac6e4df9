//! From a path or pixels to a sheet.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use choque::Pixels;

use super::frame::Frame;
use super::grid::{self, Marks};
use super::model::Sheet;
use super::options::SheetOptions;
use super::packed;
use super::pages::{self, Page};
use crate::animation;
use crate::aseprite::{self, Sprite};
use crate::atlas::{self, Atlas, Entry};
use crate::budget::Budget;
use crate::error::{Outcome, Result, printable, quoted, refuse};
use crate::picture::Picture;
use crate::source::{AsyncFunction, Disk, Files, Function, Source, at_once};

/// Reads the frames of a picture cut into a grid, an animated picture, an Aseprite file, or an atlas: Aseprite's or
/// TexturePacker's JSON, Starling's or Kenney's XML, or libGDX's.
///
/// ```
/// use choque_assets::{SheetOptions, load_sheet};
///
/// let sheet = load_sheet("tests/pictures/walk.gif", &SheetOptions::new())?;
/// assert_eq!((sheet.frames.len(), sheet.frames[0].size()), (3, (24, 20)));
/// # Ok::<(), choque_assets::Error>(())
/// ```
pub fn load_sheet(path: impl AsRef<Path>, options: &SheetOptions) -> Result<Sheet> {
    at_once(load(path.as_ref(), options, &mut Disk))
}

/// Like [`load_sheet`], but every file's bytes come from `read`, as for [`load_level_with`](crate::load_level_with).
pub fn load_sheet_with(
    path: &str,
    options: &SheetOptions,
    read: impl FnMut(&str) -> io::Result<Vec<u8>>,
) -> Result<Sheet> {
    at_once(load(Path::new(path), options, &mut Function { map: path, read }))
}

/// Like [`load_sheet_with`], but `read` may take its time, as for [`load_level_async`](crate::load_level_async).
pub async fn load_sheet_async(
    path: &str,
    options: &SheetOptions,
    read: impl AsyncFnMut(Vec<String>) -> Vec<io::Result<Vec<u8>>>,
) -> Result<Sheet> {
    load(Path::new(path), options, &mut AsyncFunction { map: path, read, fetched: BTreeMap::new() }).await
}

impl Sheet {
    /// A sheet from pictures in memory. Each is a frame, or is cut into a grid.
    pub fn from_pixels(pictures: &[Pixels<'_>], options: &SheetOptions) -> Result<Sheet> {
        in_memory(Path::new("the pixels"), options, || pages::of_pixels(pictures, usize::MAX, options))
    }

    /// A sheet from a picture that is already decoded, whose own pixels then don't count against the budget.
    pub fn from_picture(picture: &Picture, options: &SheetOptions) -> Result<Sheet> {
        in_memory(picture.name(), options, || pages::of_picture(picture, usize::MAX, options))
    }
}

fn in_memory(
    name: &Path,
    options: &SheetOptions,
    pages: impl FnOnce() -> Outcome<Vec<Page>>,
) -> Result<Sheet> {
    let pages = check(options, false, false).and_then(|()| pages());
    pages
        .and_then(|pages| cut(name, pages, Marks::default(), options, &Budget::new()))
        .map_err(|fault| fault.in_file(name))
}

async fn load(path: &Path, options: &SheetOptions, source: &mut dyn Source) -> Result<Sheet> {
    let mut files = Files { source, budget: &Budget::new(), paths: Vec::new() };
    let sheet = read(path, options, &mut files).await.map_err(|fault| fault.in_file(path))?;
    Ok(Sheet { files: files.paths, ..sheet })
}

async fn read(path: &Path, options: &SheetOptions, files: &mut Files<'_>) -> Outcome<Sheet> {
    let (bytes, budget) = (files.fetch(path).await?, files.budget);
    if aseprite::stated_size(&bytes).is_some() {
        check(options, true, false)?;
        let sprite = Sprite::parse(&bytes, budget)?;
        let pages = pages::of_sprite(&sprite, options, budget)?;
        let marks = Marks { tags: sprite.tags, slices: sprite.slices, grid: Some(sprite.grid) };
        return cut(path, pages, marks, options, budget);
    }
    let atlas = atlas::read(path, &bytes, budget)?;
    check(options, false, atlas.is_some())?;
    let Some(mut atlas) = atlas else {
        return cut(
            path,
            pages::of_file(&bytes, usize::MAX, options, budget)?,
            Marks::default(),
            options,
            budget,
        );
    };
    let pages = packed::pages(path, &atlas.pages, options, files, &mut atlas.warnings).await?;
    assemble(atlas, pages, budget)
}

fn cut(
    path: &Path,
    pages: Vec<Page>,
    marks: Marks,
    options: &SheetOptions,
    budget: &Budget,
) -> Outcome<Sheet> {
    assemble(grid::atlas(path, &pages, marks, options, budget)?, pages, budget)
}

/// Refuses an option that would do nothing.
fn check(options: &SheetOptions, is_aseprite: bool, is_atlas: bool) -> Outcome<()> {
    if !is_aseprite && !options.layers.is_empty() {
        refuse!("only an Aseprite file has layers to pick from");
    }
    if !is_atlas && options.picture.is_some() {
        refuse!("only an atlas names a picture that can be replaced");
    }
    if is_atlas && (options.frame.is_some() || options.margin.max(options.spacing) > 0) {
        refuse!("an atlas says where its frames are, so it takes no frame size, margin or spacing");
    }
    Ok(())
}

fn assemble(atlas: Atlas, pages: Vec<Page>, budget: &Budget) -> Outcome<Sheet> {
    let animations = match atlas.animations.is_empty() {
        true => animation::numbered(atlas.entries.iter().map(|entry| entry.name.as_str())),
        false => atlas.animations,
    };
    budget.charge_each(atlas.entries.len(), atlas.slices.len())?;
    let (pages, slices): (Vec<_>, Arc<[_]>) =
        (pages.into_iter().map(Arc::new).collect(), atlas.slices.into());
    let frames = atlas.entries.into_iter().map(|Entry { name, page, region, duration, sprite_frame }| {
        let (page, slices) = (pages[page].clone(), slices.clone());
        region
            .check_on(page.solid.size())
            .map_err(|fault| fault.at(format_args!("frame {}", quoted(&name))))?;
        budget.charge(region.cost())?;
        Ok(Frame { name, duration, sprite_frame, slices, page, region, solid: OnceLock::new() })
    });
    let warnings = atlas.warnings.iter().map(|warning| printable(warning)).collect();
    Ok(Sheet { frames: frames.collect::<Outcome<_>>()?, animations, warnings, files: Vec::new() })
}
