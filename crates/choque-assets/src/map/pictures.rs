//! The pictures of a map, each read once and decoded only if its pixels are needed.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use choque::Rect;
use image::ImageReader;

use crate::affine::Affine;
use crate::aseprite;
use crate::budget::Budget;
use crate::error::{Fault, Outcome, refuse};
use crate::picture::Picture;
use crate::source::Files;

/// A picture that a map names.
pub(crate) struct Image {
    /// Its file, or the file that it is embedded in.
    path: PathBuf,
    is_embedded: bool,
    /// The colour that is see-through.
    transparent: Option<[u8; 3]>,
    contents: Rc<Contents>,
}

/// What is known of a picture so far. All that name one file share it, whatever their transparent colour.
#[derive(Default)]
struct Contents {
    bytes: OnceCell<Outcome<Vec<u8>>>,
    size: OnceCell<Option<[u32; 2]>>,
    bitmap: OnceCell<Outcome<Arc<Bitmap>>>,
}

impl Image {
    pub(crate) fn embedded(file: PathBuf, bytes: Vec<u8>, transparent: Option<[u8; 3]>) -> Rc<Image> {
        let contents = Rc::new(Contents { bytes: Ok(bytes).into(), ..Contents::default() });
        Rc::new(Image { path: file, is_embedded: true, transparent, contents })
    }

    /// Its true size, if it has been opened.
    pub(crate) fn size(&self) -> Option<[u32; 2]> {
        *self.contents.size.get()?
    }

    pub(super) fn locate(&self, fault: Fault) -> Fault {
        let within = if self.is_embedded { "embedded in " } else { "" };
        fault.at(format_args!("picture {within}{}", self.path.display()))
    }
}

/// A picture as RGBA.
pub(crate) struct Bitmap {
    pub(crate) size: [u32; 2],
    pub(crate) pixels: Vec<[u8; 4]>,
}

/// A part of a bitmap.
#[derive(Clone)]
pub(crate) struct Cutout {
    pub(crate) bitmap: Arc<Bitmap>,
    pub(crate) part: Rect<i32>,
    pub(crate) transparent: Option<[u8; 3]>,
}

impl Cutout {
    pub(crate) fn size(&self) -> [f64; 2] {
        [self.part.w, self.part.h].map(f64::from)
    }

    /// From its pixels to those of a tile of this size. A picture may be resized after its tileset is saved.
    pub(crate) fn stretch(&self, size: [f64; 2]) -> Affine {
        Affine::scale([0, 1].map(|axis| size[axis] / self.size()[axis]))
    }

    /// Where one of its pixels is in the bitmap.
    pub(crate) fn index(&self, x: usize, y: usize) -> usize {
        (self.part.y as usize + y) * self.bitmap.size[0] as usize + self.part.x as usize + x
    }

    /// One of the bitmap's pixels, made transparent if it has the colour for that.
    #[inline(always)]
    pub(crate) fn keyed(&self, pixel @ [r, g, b, _]: [u8; 4]) -> [u8; 4] {
        if self.transparent == Some([r, g, b]) { [0; 4] } else { pixel }
    }

    /// Transparent outside the cutout.
    pub(crate) fn pixel(&self, [x, y]: [f64; 2]) -> [u8; 4] {
        let [w, h] = self.size();
        let inside = (0.0..w).contains(&x) && (0.0..h).contains(&y);
        if inside { self.keyed(self.bitmap.pixels[self.index(x as usize, y as usize)]) } else { [0; 4] }
    }
}

pub(crate) struct Pictures<'a> {
    files: BTreeMap<PathBuf, Rc<Contents>>,
    budget: &'a Budget,
}

impl<'a> Pictures<'a> {
    pub(crate) fn new(budget: &'a Budget) -> Pictures<'a> {
        Pictures { files: BTreeMap::new(), budget }
    }

    pub(crate) fn image(&mut self, path: PathBuf, transparent: Option<[u8; 3]>) -> Rc<Image> {
        let contents = self.files.entry(path.clone()).or_default().clone();
        Rc::new(Image { path, is_embedded: false, transparent, contents })
    }

    /// Reads these pictures in one round, and learns their sizes. A failure is kept until pixels are wanted.
    pub(crate) async fn open(&self, images: &[Rc<Image>], files: &mut Files<'_>) {
        let unread = images.iter().filter(|image| image.contents.bytes.get().is_none());
        files.prefetch(unread.map(|image| &image.path)).await;
        for image in images {
            let bytes = image.contents.bytes.get_or_init(|| files.read(&image.path));
            image.contents.size.get_or_init(|| stated_size(bytes.as_ref().ok()?));
        }
    }

    /// The whole of a picture that has been [opened](Self::open).
    pub(crate) fn whole(&self, image: &Image) -> Outcome<Cutout> {
        let decode = || self.decode(image).map_err(|fault| image.locate(fault));
        let bitmap = image.contents.bitmap.get_or_init(decode).clone()?;
        let part = Rect::new(0, 0, bitmap.size[0] as i32, bitmap.size[1] as i32);
        Ok(Cutout { bitmap, part, transparent: image.transparent })
    }

    fn decode(&self, image: &Image) -> Outcome<Arc<Bitmap>> {
        let Some(bytes) = image.contents.bytes.get() else { refuse!("it was not opened") };
        let (size, pixels) = Picture::bitmap(bytes.as_ref().map_err(Fault::clone)?, self.budget)?;
        Ok(Arc::new(Bitmap { size, pixels }))
    }
}

/// The size in a picture's header.
fn stated_size(bytes: &[u8]) -> Option<[u32; 2]> {
    let of_picture =
        || ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok()?.into_dimensions().ok();
    let size = aseprite::stated_size(bytes).or_else(of_picture)?;
    Some(size.into()).filter(|size: &[u32; 2]| !size.contains(&0))
}
