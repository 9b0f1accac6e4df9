//! `choque render`.

mod overlay;

use std::path::PathBuf;

use anyhow::Result;
use choque::Rect;
use choque_assets::{Level, LevelOptions, Scenery};
use image::{Rgba, RgbaImage};

use crate::level::Flags;
use crate::{output, png};
use overlay::Overlay;

/// A larger map is scaled down.
const MOST_PIXELS: f64 = (1 << 25) as f64;
const LONGEST_SIDE: f64 = 16_384.0;
const BACKDROP: [u8; 4] = [40, 40, 48, 255];
/// Rows drawn at a time, so that a large layer's shapes are never all in memory.
const STRIP: u32 = 64;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A Tiled map (.tmx or .json) or .world, or an LDtk project (.ldtk)
    map: PathBuf,
    /// The PNG to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    flags: Flags,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let options = LevelOptions::new().scenery(true);
    let level = output::while_busy("loading", || args.flags.load(&args.map, options))?;
    output::check_target(&args.output, "png", &level.files)?;
    for warning in &level.report.warnings {
        output::note(format_args!("choque: warning: {}: {warning}", args.map.display()));
    }
    let picture = draw(&level)?;
    png::save(&args.output, &picture)?;
    let (file, (w, h)) = (args.output.display(), picture.dimensions());
    output::note(format_args!("{file}: {w} x {h} px; {}", overlay::LEGEND));
    Ok(())
}

fn draw(level: &Level) -> Result<RgbaImage> {
    let (w, h) = (level.size.0.max(1.0), level.size.1.max(1.0));
    let zoom = (MOST_PIXELS / (w * h)).sqrt().min(LONGEST_SIDE / w.max(h)).min(1.0);
    let [width, height] = [w, h].map(|side| ((side * zoom).round() as u32).max(1));
    let mut backdrop = BACKDROP;
    if let Some([r, g, b, alpha]) = level.scenery.as_ref().and_then(Scenery::background) {
        png::tint(&mut backdrop, [r, g, b], alpha);
    }
    let mut picture = RgbaImage::from_pixel(width, height, Rgba(backdrop));
    // Large tiles make a large picture, which is seen zoomed out.
    let line = (level.tile_size.0.min(level.tile_size.1) * zoom / 20.0).round().clamp(1.0, 6.0) as i32;
    let overlay = Overlay { origin: level.origin, zoom, line };
    let bar = output::progress("drawing", height.div_ceil(STRIP).into());
    for top in bar.wrap_iter((0..height).step_by(STRIP as usize)) {
        let rows = top..height.min(top + STRIP);
        let strip = Rect::new(0, top as i32, width as i32, rows.len() as i32);
        let bytes = |row: u32| 4 * width as usize * row as usize;
        if let Some(scenery) = &level.scenery {
            let rgba = &mut picture.as_mut()[bytes(rows.start)..bytes(rows.end)];
            scenery.draw(overlay.view(strip), rgba, (width, rows.end - rows.start));
        }
        overlay.bodies(&mut picture, &level.world, strip)?;
    }
    if let Some(spawn) = level.spawn {
        overlay.spawn(&mut picture, spawn);
    }
    Ok(picture)
}
