//! Masks, from grids and pictures.

use choque::{Background, ImageOptions, Mask, Pixels};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::buffer::{Address, output};
use crate::shape::RawShape;

/// Pictures, and the options that tell their solid pixels.
#[wasm_bindgen]
pub struct RawFrames {
    pub(crate) options: ImageOptions,
    frames: Vec<(Vec<u8>, u32, u32, u8)>,
}

#[wasm_bindgen]
impl RawFrames {
    /// A `background` of three samples is a colour, and an empty one is `"none"`.
    #[wasm_bindgen(constructor)]
    pub fn new(threshold: Option<u8>, background: Option<Vec<u8>>, tolerance: Option<u8>) -> Self {
        let options = ImageOptions::new().background(match background.as_deref() {
            None => Background::Auto,
            Some(&[red, green, blue]) => Background::Color([red, green, blue]),
            Some(_) => Background::None,
        });
        let options = threshold.into_iter().fold(options, ImageOptions::threshold);
        Self { options: tolerance.into_iter().fold(options, ImageOptions::tolerance), frames: Vec::new() }
    }

    pub fn add(&mut self, samples: Vec<u8>, width: u32, height: u32, channels: u8) {
        self.frames.push((samples, width, height, channels));
    }

    pub fn first_mask(self) -> Result<RawMask> {
        Ok(RawMask(Mask::from_image(self.pixels()?[0], &self.options)?))
    }

    pub fn hitbox(self) -> Result<Address> {
        Ok(output(choque::hitbox(&self.pixels()?, &self.options)?))
    }

    pub(crate) fn pixels(&self) -> choque::Result<Vec<Pixels<'_>>> {
        self.frames.iter().map(|(samples, w, h, channels)| Pixels::new(samples, *w, *h, *channels)).collect()
    }
}

#[wasm_bindgen]
pub struct RawMask(pub(crate) Mask);

#[wasm_bindgen]
impl RawMask {
    pub fn from_cells(cells: &[u8], width: u32, height: u32) -> Result<Self> {
        Ok(Self(Mask::from_fn(width, height, |x, y| cells[(y * width + x) as usize] != 0)?))
    }

    pub fn size(&self) -> Address {
        output(self.0.size())
    }

    pub fn get(&self, x: i32, y: i32) -> bool {
        self.0.get(x, y)
    }

    pub fn count(&self) -> f64 {
        self.0.count() as f64
    }

    pub fn bounds(&self) -> Address {
        output(self.0.bounds())
    }

    pub fn overlaps(&self, other: &Self, x: i32, y: i32) -> bool {
        self.0.overlaps(&other.0, (x, y))
    }

    pub fn overlap_area(&self, other: &Self, x: i32, y: i32) -> f64 {
        self.0.overlap_area(&other.0, (x, y)) as f64
    }

    pub fn flipped(&self, x: bool, y: bool) -> Self {
        Self(self.0.flipped(x, y))
    }

    pub fn scaled(&self, width: u32, height: u32) -> Result<Self> {
        Ok(Self(self.0.scaled(width, height)?))
    }

    pub fn rotated(&self, degrees: f64) -> Result<Self> {
        Ok(Self(self.0.rotated(degrees)?))
    }

    pub fn shape(&self) -> RawShape {
        RawShape(self.0.clone().into())
    }
}
