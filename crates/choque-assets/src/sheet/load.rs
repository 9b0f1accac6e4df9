//! From a path or pixels to a sheet.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use choque::Pixels;

use super::pages::{self, Page};
use super::{Frame, Sheet, SheetOptions, grid, packed};
use crate::animation;
use crate::aseprite::{self, Sprite};
use crate::atlas::{self, Atlas};
use crate::budget::Budget;
use crate::error::{Outcome, Result, quoted, refuse};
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
        let build = |budget: &Budget| {
            check(options, false, false)?;
            let pages: Vec<_> =
                pictures.iter().map(|&pixels| Page::new(pixels, options)).collect::<Outcome<_>>()?;
            assemble(
                Atlas { entries: grid::cut(&pages, options, budget)?, ..Atlas::default() },
                pages,
                budget,
            )
        };
        build(&Budget::new()).map_err(|fault| fault.in_file(Path::new("the pixels")))
    }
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
        let entries = grid::cut(&pages, options, budget)?;
        // Tags and slices speak of whole frames.
        let (tags, slices) =
            if entries.len() == pages.len() { (sprite.tags, sprite.slices) } else { Default::default() };
        return assemble(Atlas { entries, tags, slices, ..Atlas::default() }, pages, budget);
    }
    let atlas = atlas::read(path, &bytes, budget)?;
    check(options, false, atlas.is_some())?;
    let Some(atlas) = atlas else {
        let pages = pages::of_picture(&bytes, usize::MAX, options, budget)?;
        return assemble(
            Atlas { entries: grid::cut(&pages, options, budget)?, ..Atlas::default() },
            pages,
            budget,
        );
    };
    let mut warnings = Vec::new();
    let pages = packed::pages(path, &atlas.pages, options, files, &mut warnings).await?;
    Ok(Sheet { warnings, ..assemble(atlas, pages, budget)? })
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
    let animations = match atlas.tags.is_empty() {
        true => animation::numbered(atlas.entries.iter().map(|entry| entry.name.as_str())),
        false => animation::tagged(&atlas.tags, atlas.entries.len(), budget)?,
    };
    budget.charge_each(atlas.entries.len(), atlas.slices.len())?;
    let (pages, slices): (Vec<_>, Arc<[_]>) =
        (pages.into_iter().map(Arc::new).collect(), atlas.slices.into());
    let frames = atlas.entries.into_iter().enumerate().map(|(index, entry)| {
        let (page, (w, h)) = (pages[entry.page].clone(), entry.region.size());
        let placed = entry.region.check_on(page.solid.size());
        placed.map_err(|fault| fault.at(format_args!("frame {}", quoted(&entry.name))))?;
        // For the time to make its mask, and the rows of 64 bits that it takes.
        budget.charge_each(w.max(8) as usize, h as usize)?;
        let (name, region, duration) = (entry.name, entry.region, entry.duration);
        Ok(Frame { name, duration, index, slices: slices.clone(), page, region, solid: OnceLock::new() })
    });
    Ok(Sheet { frames: frames.collect::<Outcome<_>>()?, animations, ..Sheet::default() })
}
