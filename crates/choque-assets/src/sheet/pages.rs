//! The whole pictures that frames are cut from.

use std::path::Path;

use choque::{Mask, Pixels};

use super::SheetOptions;
use crate::aseprite::Sprite;
use crate::budget::Budget;
use crate::error::Outcome;
use crate::picture::Picture;

pub(super) struct Page {
    pub(super) solid: Mask,
    pub(super) colours: Option<Vec<[u8; 4]>>,
    pub(super) duration: Option<f64>,
}

impl Page {
    pub(super) fn new(pixels: Pixels<'_>, options: &SheetOptions) -> Outcome<Page> {
        Ok(Page { solid: Mask::from_image(pixels, &options.image)?, colours: None, duration: None })
    }

    /// Keeps the colours, if they are wanted.
    fn coloured(
        self,
        colours: impl FnOnce() -> Vec<[u8; 4]>,
        options: &SheetOptions,
        budget: &Budget,
    ) -> Outcome<Page> {
        let (w, h) = self.solid.size();
        budget.charge_each((w * h) as usize, if options.colors { 4 } else { 0 })?;
        Ok(Page { colours: options.colors.then(colours), ..self })
    }
}

/// The first `most` frames of a picture file.
pub(super) fn of_picture(
    bytes: &[u8],
    most: usize,
    options: &SheetOptions,
    budget: &Budget,
) -> Outcome<Vec<Page>> {
    let picture = Picture::from_bytes(Path::new(""), bytes, Some(budget))?;
    let pages = picture.frames().take(most).enumerate().map(|(index, pixels)| {
        let page = Page { duration: picture.duration(index), ..Page::new(pixels, options)? };
        page.coloured(|| picture.colours(index), options, budget)
    });
    pages.collect()
}

pub(super) fn of_sprite(sprite: &Sprite<'_>, options: &SheetOptions, budget: &Budget) -> Outcome<Vec<Page>> {
    let (layers, (w, h)) = (sprite.select(&options.layers)?, sprite.size);
    budget.require(((w * h) as usize).saturating_mul(2 * sprite.frames.len()))?;
    let pages = sprite.frames.iter().map(|frame| {
        let colours = sprite.draw(frame, &layers, budget)?;
        let page = Page::new(Pixels::new(colours.as_flattened(), w, h, 4)?, options)?;
        Page { duration: Some(frame.duration.into()), ..page }.coloured(|| colours, options, budget)
    });
    pages.collect()
}
