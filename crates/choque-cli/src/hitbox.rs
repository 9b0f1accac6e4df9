//! `choque hitbox`.

mod report;
mod show;

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use choque::{Background, ImageOptions, Rect};
use choque_assets::{Picture, Sheet, SheetOptions, load_sheet};
use image::ImageFormat;

use self::report::Measure;
use self::show::ContactSheet;
use crate::{output, png};

/// In place of the library's words, which speak of Python and OpenCV.
const UNKNOWN_BACKGROUND: &str = "the picture has no transparency and its four corners share no colour, so its \
    background is unknown; give it with --background R,G,B, or use --background none if all of it is solid";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Pictures (PNG, GIF, BMP, JPEG, WebP), Aseprite files, or atlases (JSON, XML, libGDX's)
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
    /// How far a channel may be from the background's [default: 0, or up to 40 for noise such as a JPEG's]
    #[arg(long, value_name = "LEVELS")]
    tolerance: Option<u8>,
    /// Cut each picture into a grid of frames of this size
    #[arg(long, value_name = "WxH", value_parser = frame_size)]
    frame: Option<(u32, u32)>,
    /// The pixels around the grid
    #[arg(long, value_name = "PIXELS", default_value_t = 0, requires = "frame")]
    margin: u32,
    /// The pixels between the grid's frames
    #[arg(long, value_name = "PIXELS", default_value_t = 0, requires = "frame")]
    spacing: u32,
    /// An Aseprite layer to use, hidden or not. May be repeated [default: the visible ones, less hit boxes]
    #[arg(long, value_name = "NAME")]
    layer: Vec<String>,
    /// The picture to read in place of the one that an atlas names
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    /// Also print the box of each frame
    #[arg(long)]
    each: bool,
}

impl Args {
    fn image_options(&self) -> ImageOptions {
        let options = self.threshold.into_iter().fold(ImageOptions::new(), ImageOptions::threshold);
        let options = self.background.into_iter().fold(options, ImageOptions::background);
        self.tolerance.into_iter().fold(options, ImageOptions::tolerance)
    }

    fn options(&self) -> SheetOptions {
        let options =
            SheetOptions::new().image(self.image_options()).colors(self.show.is_some()).layers(&self.layer);
        let options = self
            .frame
            .into_iter()
            .fold(options.margin(self.margin).spacing(self.spacing), SheetOptions::frame);
        self.picture.iter().fold(options, SheetOptions::picture)
    }
}

fn frame_size(text: &str) -> Result<(u32, u32), &'static str> {
    let (w, h) = text.split_once(['x', 'X']).unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    side(w).zip(side(h)).ok_or("give a width and a height in pixels, such as 32x48")
}

fn background(text: &str) -> Result<Background, &'static str> {
    let colour = match text.trim().to_ascii_lowercase().as_str() {
        "none" => return Ok(Background::None),
        "white" => Some([255; 3]),
        "black" => Some([0; 3]),
        "magenta" => Some([255, 0, 255]),
        list if list.contains(',') => {
            let levels: Option<Vec<u8>> =
                list.split(',').map(|level| level.trim().parse::<u8>().ok()).collect();
            levels.and_then(|levels| levels.try_into().ok())
        }
        hex => Some(hex.strip_prefix('#').unwrap_or(hex))
            .filter(|digits| digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
            .and_then(|digits| u32::from_str_radix(digits, 16).ok())
            .map(|rgb| [(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8]),
    };
    colour.map(Background::Color).ok_or("give R,G,B from 0 to 255, #RRGGBB, white, black, magenta or none")
}

pub(crate) fn run(args: &Args) -> Result<()> {
    args.show.iter().try_for_each(|path| output::check_target(path, "png", &args.images))?;
    let (mut measures, mut contact) = (Vec::new(), args.show.is_some().then(ContactSheet::default));
    for path in output::progress("measuring", args.images.len() as u64).wrap_iter(args.images.iter()) {
        measures.push(measure(path, args, contact.as_mut())?);
    }
    if let Some((path, contact)) = args.show.as_ref().zip(contact) {
        let (picture, legend) = contact.draw(report::around_all(&measures));
        png::save(path, &picture)?;
        output::note(format_args!("{}: {legend}", path.display()));
    }
    if args.json { output::line(report::as_json(&measures)) } else { report::print(&measures, args.each) }
}

fn load(path: &Path, args: &Args) -> Result<Sheet> {
    // A picture alone may be larger than a sheet's budget allows. `load_sheet` also reads a misnamed one.
    let is_picture = path.extension().is_some_and(|ending| ImageFormat::from_extension(ending).is_some());
    let sheet = match is_picture && args.layer.is_empty() {
        true => Picture::open(path).and_then(|picture| Sheet::from_picture(&picture, &args.options())),
        false => load_sheet(path, &args.options()),
    };
    let advice = choque::Error::UnknownBackground.to_string();
    sheet.map_err(|error| anyhow!(error.to_string().replace(&advice, UNKNOWN_BACKGROUND)))
}

fn measure(path: &Path, args: &Args, contact: Option<&mut ContactSheet>) -> Result<Measure> {
    let sheet = load(path, args)?;
    args.show.iter().try_for_each(|path| output::check_target(path, "png", &sheet.files))?;
    sheet
        .warnings
        .iter()
        .for_each(|warning| output::note(format_args!("{}: warning: {warning}", path.display())));
    if let Some(contact) = contact {
        sheet
            .frames
            .iter()
            .for_each(|frame| contact.add(&frame.mask(), || frame.to_rgba().unwrap_or_default()));
    }
    let sizes = sheet.frames.iter().map(choque_assets::Frame::size);
    // `hitbox_of` would search for each name, and an atlas may have very many.
    let around = |frames: &[usize]| {
        frames.iter().filter_map(|&index| sheet.frames[index].hitbox()).reduce(Rect::union)
    };
    Ok(Measure {
        file: path.display().to_string(),
        size: sizes.fold((0, 0), |(width, height), (w, h)| (width.max(w), height.max(h))),
        frames: sheet.frames.iter().map(|frame| (frame.name().to_owned(), frame.hitbox())).collect(),
        animations: sheet.animations.iter().map(|(name, frames)| (name.clone(), around(frames))).collect(),
    })
}
