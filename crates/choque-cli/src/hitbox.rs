//! `choque hitbox`.

mod show;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use choque::{Background, ImageOptions, Rect};
use choque_assets::Picture;
use serde_json::{Value, json};

use crate::{output, png};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// PNG, GIF, BMP, JPEG or WebP files: one sprite, or the frames of its animation
    #[arg(required = true, value_name = "IMAGE")]
    images: Vec<PathBuf>,
    /// Print one JSON object, for scripts
    #[arg(long)]
    json: bool,
    /// Draw each frame enlarged, with its tile box, tight box and mask, into this PNG
    #[arg(long, value_name = "FILE")]
    show: Option<PathBuf>,
    /// The alpha, from 0 to 255, from which a pixel is solid [default: 128]
    #[arg(long, value_name = "ALPHA")]
    threshold: Option<u8>,
    /// The colour that is never solid: R,G,B, #RRGGBB, white, black or magenta; or none
    /// [default: that of the corners, in a picture without transparency]
    #[arg(long, value_name = "COLOUR", value_parser = background)]
    background: Option<Background>,
    /// How far a channel may be from the background's [default: 0, or 40 for a JPEG]
    #[arg(long, value_name = "LEVELS")]
    tolerance: Option<u8>,
}

impl Args {
    fn options(&self) -> ImageOptions {
        let options = self.threshold.into_iter().fold(ImageOptions::new(), ImageOptions::threshold);
        let options = self.background.into_iter().fold(options, ImageOptions::background);
        self.tolerance.into_iter().fold(options, ImageOptions::tolerance)
    }
}

fn background(text: &str) -> Result<Background, &'static str> {
    let colour = match text.trim().to_ascii_lowercase().as_str() {
        "none" => return Ok(Background::None),
        "white" => Some([255; 3]),
        "black" => Some([0; 3]),
        "magenta" => Some([255, 0, 255]),
        list if list.contains(',') => {
            let levels: Option<Vec<u8>> = list.split(',').map(|level| level.trim().parse().ok()).collect();
            levels.and_then(|levels| levels.try_into().ok())
        }
        hex => Some(hex.strip_prefix('#').unwrap_or(hex))
            .filter(|digits| digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
            .and_then(|digits| u32::from_str_radix(digits, 16).ok())
            .map(|rgb| [(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8]),
    };
    colour.map(Background::Color).ok_or("give R,G,B from 0 to 255, #RRGGBB, white, black, magenta or none")
}

/// What was found in one file.
struct Measure {
    file: String,
    size: (u32, u32),
    frames: usize,
    tight: Option<Rect<i32>>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    args.show.iter().try_for_each(|path| output::check_target(path, "png", &args.images))?;
    let options = args.options();
    let mut measures = Vec::new();
    let mut sheet = show::Sheet::default();
    for path in output::progress("measuring", args.images.len() as u64).wrap_iter(args.images.iter()) {
        let picture = Picture::open(path)?;
        measures.push(measure(path, &picture, &options).with_context(|| path.display().to_string())?);
        if args.show.is_some() {
            sheet.add(&picture, &options)?;
        }
    }
    let all = measures.iter().filter_map(|measure| measure.tight).reduce(union);
    if let Some(path) = &args.show {
        let (picture, legend) = sheet.draw(all);
        png::save(path, &picture)?;
        output::note(format_args!("{}: {legend}", path.display()));
    }
    if args.json { output::line(as_json(&measures, all)) } else { print(&measures, all) }
}

fn measure(path: &Path, picture: &Picture, options: &ImageOptions) -> Result<Measure> {
    let frames: Vec<_> = picture.frames().collect();
    let tight = match choque::hitbox(&frames, options) {
        Err(choque::Error::UnknownBackground) => bail!(
            "the picture has no transparency and its four corners share no colour, so its background is \
             unknown; give it with --background R,G,B, or use --background none if all of it is solid"
        ),
        tight => tight?,
    };
    Ok(Measure { file: path.display().to_string(), size: picture.size(), frames: frames.len(), tight })
}

fn union(a: Rect<i32>, b: Rect<i32>) -> Rect<i32> {
    let (x, y) = (a.x.min(b.x), a.y.min(b.y));
    Rect::new(x, y, (a.x + a.w).max(b.x + b.w) - x, (a.y + a.h).max(b.y + b.h) - y)
}

fn print(measures: &[Measure], all: Option<Rect<i32>>) -> Result<()> {
    let described = |tight: Option<Rect<i32>>| match tight {
        Some(Rect { x, y, w, h }) => format!("x={x} y={y} w={w} h={h}"),
        None => "nothing is solid".to_owned(),
    };
    for Measure { file, size: (w, h), frames, tight } in measures {
        let frames = if *frames > 1 { format!(", {frames} frames") } else { String::new() };
        output::line(format_args!("{} ({w} x {h}{frames}): {}", output::escape(file), described(*tight)))?;
    }
    if measures.len() > 1 {
        output::line(format_args!("all: {}", described(all)))?;
    }
    Ok(())
}

fn as_json(measures: &[Measure], all: Option<Rect<i32>>) -> Value {
    let picture = |Measure { file, size, frames, tight }: &Measure| json!({ "file": file, "size": size, "frames": frames, "box": tight.map(<[i32; 4]>::from) });
    json!({ "pictures": measures.iter().map(picture).collect::<Value>(), "box": all.map(<[i32; 4]>::from) })
}
