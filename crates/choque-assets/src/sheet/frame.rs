//! One frame of a sheet.

use std::fmt;
use std::sync::{Arc, OnceLock};

use choque::{Mask, Rect};

use super::pages::Page;
use crate::animation::Slice;
use crate::atlas::Region;

/// One frame, upright and untrimmed.
#[derive(Clone)]
pub struct Frame {
    pub(super) name: String,
    pub(super) duration: Option<f64>,
    /// Which of the sprite's own frames it shows, if slices apply to it.
    pub(super) sprite_frame: Option<usize>,
    /// Those of the whole sheet.
    pub(super) slices: Arc<[Slice]>,
    pub(super) page: Arc<Page>,
    pub(super) region: Region,
    pub(super) solid: OnceLock<(Mask, Option<Rect<i32>>)>,
}

impl Frame {
    /// Its name in an atlas, or else its index in digits.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its width and height.
    pub fn size(&self) -> (u32, u32) {
        self.region.size()
    }

    /// How long it is shown, in milliseconds, if the file says.
    pub fn duration(&self) -> Option<f64> {
        self.duration
    }

    /// Its solid pixels. The mask is made when it is first asked for, and shared from then on.
    pub fn mask(&self) -> Mask {
        self.solid().0.clone()
    }

    /// The tight box around its solid pixels, if there are any.
    pub fn hitbox(&self) -> Option<Rect<i32>> {
        self.solid().1
    }

    /// The name and box of each of Aseprite's slices that it has.
    pub fn slices(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.slices.iter().filter_map(|slice| Some((slice.name.as_str(), slice.at(self.sprite_frame?)?)))
    }

    /// Its pixels, row after row, as red, green, blue and straight alpha, if the
    /// [`colors`](crate::SheetOptions::colors) were kept.
    pub fn to_rgba(&self) -> Option<Vec<u8>> {
        let (colours, (w, h), stride) =
            (self.page.colours.as_ref()?, self.size(), self.page.solid.size().0 as i32);
        let source = &self.region.sources();
        let colour = |x, y| source(x, y).map_or([0; 4], |(x, y)| colours[(y * stride + x) as usize]);
        Some((0..h).flat_map(|y| (0..w).flat_map(move |x| colour(x, y))).collect())
    }

    fn solid(&self) -> &(Mask, Option<Rect<i32>>) {
        self.solid.get_or_init(|| {
            let mask = self.cut_mask();
            let hitbox = mask.bounds();
            (mask, hitbox)
        })
    }

    fn cut_mask(&self) -> Mask {
        let ((w, h), page) = (self.size(), &self.page.solid);
        if self.region.is_all_of(page.size()) {
            return page.clone();
        }
        let source = self.region.sources();
        let mask = Mask::from_fn(w, h, |x, y| source(x, y).is_some_and(|(x, y)| page.get(x, y)));
        mask.expect("a region is no larger than a mask may be")
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Frame").field("name", &self.name).field("size", &self.size()).finish_non_exhaustive()
    }
}
