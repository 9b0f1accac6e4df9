//! Masks, from grids and pictures.

use choque::Mask;
use wasm_bindgen::prelude::*;

use crate::buffer::{Address, output};
use crate::error::Result;
use crate::frames::RawFrames;
use crate::shape::RawShape;

#[wasm_bindgen]
impl RawFrames {
    pub fn first_mask(self) -> Result<RawMask> {
        Ok(RawMask(Mask::from_image(self.pixels()?[0], &self.options)?))
    }

    pub fn hitbox(self) -> Result<Address> {
        Ok(output(choque::hitbox(&self.pixels()?, &self.options)?))
    }
}

#[wasm_bindgen]
pub struct RawMask(pub(crate) Mask);

#[wasm_bindgen]
impl RawMask {
    pub fn from_cells(cells: &[u8], width: u32, height: u32) -> Result<Self> {
        Ok(Self(Mask::from_fn(width, height, |x, y| cells[(y * width + x) as usize] != 0)?))
    }

    pub fn describe(&self) -> String {
        format!("{:?}", self.0)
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
