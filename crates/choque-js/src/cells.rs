//! The cells of tiles and masks.

use wasm_bindgen::prelude::*;

use crate::buffer::{Address, List, output};
use crate::codes::body;
use crate::error::Result;
use crate::shape::RawShape;
use crate::world::RawWorld;

#[wasm_bindgen]
impl RawWorld {
    pub fn tile(&self, id: f64, col: i32, row: i32) -> Result<u32> {
        Ok(self.read().tile(body(id)?, col, row)?)
    }

    pub fn set_tile(&self, id: f64, col: i32, row: i32, tile: u32) -> Result<()> {
        Ok(self.write().set_tile(body(id)?, col, row, tile)?)
    }

    pub fn cells(&self, id: f64, shape: RawShape) -> Result<Address> {
        Ok(output(List(self.read().cells(body(id)?, shape.0)?)))
    }

    pub fn paint(&self, id: f64, tile: u32, shape: RawShape) -> Result<f64> {
        Ok(self.write().paint(body(id)?, shape.0, tile)? as f64)
    }

    pub fn surface_normal(&self, id: f64, x: f64, y: f64, radius: f64) -> Result<Address> {
        Ok(output(self.read().surface_normal(body(id)?, (x, y), radius)?))
    }
}
