//! The pictures of a map's tiles, opened when first needed and only once.

use std::collections::BTreeMap;
use std::sync::Arc;

use choque::Rect;

use crate::affine::Affine;
use crate::error::Outcome;
use crate::files::Source;
use crate::picture::Picture;
use crate::tiled::{Image, Tile};

/// A picture as RGBA, with the tileset's transparent colour made transparent.
pub(crate) struct Sheet {
    pub(crate) size: [u32; 2],
    pub(crate) pixels: Vec<[u8; 4]>,
}

/// A part of a sheet.
#[derive(Clone)]
pub(crate) struct Cutout {
    pub(crate) sheet: Arc<Sheet>,
    pub(crate) part: Rect<i32>,
}

impl Cutout {
    pub(crate) fn size(&self) -> [f64; 2] {
        [self.part.w, self.part.h].map(f64::from)
    }

    /// From its pixels to those of a tile of this size. A picture may be resized after its tileset is saved.
    pub(crate) fn stretch(&self, size: [f64; 2]) -> Affine {
        Affine::scale([0, 1].map(|axis| size[axis] / self.size()[axis]))
    }

    /// Where one of its pixels is in the sheet.
    pub(crate) fn index(&self, x: usize, y: usize) -> usize {
        (self.part.y as usize + y) * self.sheet.size[0] as usize + self.part.x as usize + x
    }

    /// Transparent outside the cutout.
    pub(crate) fn pixel(&self, [x, y]: [f64; 2]) -> [u8; 4] {
        let [w, h] = self.size();
        let inside = (0.0..w).contains(&x) && (0.0..h).contains(&y);
        if inside { self.sheet.pixels[self.index(x as usize, y as usize)] } else { [0; 4] }
    }
}

pub(crate) struct Sheets<'a> {
    source: Source<'a>,
    opened: BTreeMap<Image, Outcome<Arc<Sheet>>>,
}

impl<'a> Sheets<'a> {
    pub(crate) fn new(source: Source<'a>) -> Sheets<'a> {
        Sheets { source, opened: BTreeMap::new() }
    }

    pub(crate) fn sheet(&mut self, image: &Image) -> Outcome<Arc<Sheet>> {
        if !self.opened.contains_key(image) {
            let sheet = self.open(image).map_err(|fault| fault.at(place(image)));
            self.opened.insert(image.clone(), sheet);
        }
        self.opened[image].clone()
    }

    pub(crate) fn cutout(&mut self, tile: &Tile) -> Outcome<Cutout> {
        let image = tile.image()?;
        let sheet = self.sheet(image)?;
        let part = tile.part(sheet.size).map_err(|fault| fault.at(place(image)))?;
        Ok(Cutout { sheet, part })
    }

    fn open(&mut self, image: &Image) -> Outcome<Arc<Sheet>> {
        let picture = Picture::from_bytes(&image.path, &(self.source)(&image.path)?)?;
        let mut pixels = picture.first_frame();
        if let Some(transparent) = image.transparent {
            pixels.iter_mut().filter(|pixel| pixel[..3] == transparent).for_each(|pixel| *pixel = [0; 4]);
        }
        Ok(Arc::new(Sheet { size: picture.size().into(), pixels }))
    }
}

fn place(image: &Image) -> String {
    format!("picture {}", image.path.display())
}
