//! The whole pictures that frames are cut from.

use std::path::Path;

use choque::{Mask, Pixels};

use super::options::SheetOptions;
use crate::aseprite::Sprite;
use crate::budget::Budget;
use crate::error::Outcome;
use crate::picture::Picture;

pub(super) struct Page {
    pub(super) solid: Mask,
    pub(super) colours: Option<Vec<[u8; 4]>>,
    pub(super) duration: Option<f64>,
}

/// The first `most` of these frames, without their colours.
pub(super) fn of_pixels(frames: &[Pixels<'_>], most: usize, options: &SheetOptions) -> Outcome<Vec<Page>> {
    let masks = Mask::from_frames(frames, &options.image).take(most);
    masks.map(|solid| Ok(Page { solid: solid?, colours: None, duration: None })).collect()
}

/// The first `most` frames of a picture.
pub(super) fn of_picture(picture: &Picture, most: usize, options: &SheetOptions) -> Outcome<Vec<Page>> {
    let pages = of_pixels(&Vec::from_iter(picture.frames()), most, options)?.into_iter().enumerate();
    let colours = |index| options.colors.then(|| picture.colours(index));
    Ok(pages
        .map(|(index, page)| Page { colours: colours(index), duration: picture.duration(index), ..page })
        .collect())
}

/// The first `most` frames of a picture file.
pub(super) fn of_file(
    bytes: &[u8],
    most: usize,
    options: &SheetOptions,
    budget: &Budget,
) -> Outcome<Vec<Page>> {
    let picture = Picture::from_bytes(Path::new(""), bytes, Some(budget))?;
    charge_colours(picture.size(), picture.frames().len().min(most), options, budget)?;
    of_picture(&picture, most, options)
}

pub(super) fn of_sprite(sprite: &Sprite<'_>, options: &SheetOptions, budget: &Budget) -> Outcome<Vec<Page>> {
    let (layers, (w, h)) = (sprite.select(&options.layers)?, sprite.size);
    budget.require(((w * h) as usize).saturating_mul(2 * sprite.frames.len()))?;
    let pages = sprite.frames.iter().map(|frame| {
        let colours = sprite.draw(frame, &layers, budget)?;
        let solid = Mask::from_image(Pixels::new(colours.as_flattened(), w, h, 4)?, &options.image)?;
        charge_colours(sprite.size, 1, options, budget)?;
        Ok(Page { solid, colours: options.colors.then_some(colours), duration: Some(frame.duration.into()) })
    });
    pages.collect()
}

fn charge_colours((w, h): (u32, u32), frames: usize, options: &SheetOptions, budget: &Budget) -> Outcome<()> {
    budget.charge_each((w * h) as usize, if options.colors { 4 * frames } else { 0 })
}
