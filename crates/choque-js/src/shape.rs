//! The shapes of solids and sensors.

use choque::{Capsule, Circle, Polygon, Rect, Shape, Tiles, World};
use wasm_bindgen::prelude::*;

use crate::buffer::{Address, List, output};
use crate::codes::SIDES;
use crate::error::{Result, Thrown};
use crate::mask::RawMask;

#[wasm_bindgen]
pub struct RawShape(pub(crate) Shape);

#[wasm_bindgen]
impl RawShape {
    pub fn rect(x: f64, y: f64, w: f64, h: f64) -> Self {
        Self(Rect::new(x, y, w, h).into())
    }

    pub fn circle(x: f64, y: f64, r: f64) -> Result<Self> {
        Ok(Self(Circle::new(x, y, r)?.into()))
    }

    pub fn capsule(ax: f64, ay: f64, bx: f64, by: f64, r: f64) -> Result<Self> {
        Ok(Self(Capsule::new((ax, ay), (bx, by), r)?.into()))
    }

    pub fn polygon(points: &[f64], repair: bool) -> Result<Self> {
        let make = if repair { Polygon::repaired } else { Polygon::new };
        Ok(Self(make(points.as_chunks::<2>().0.iter().copied())?.into()))
    }

    pub fn polygon_of_rect(x: f64, y: f64, w: f64, h: f64) -> Result<Self> {
        Ok(Self(Polygon::from_rect(Rect::new(x, y, w, h))?.into()))
    }

    pub fn rotated(&self, degrees: f64, x: Option<f64>, y: Option<f64>) -> Result<Self> {
        let polygon = self.0.to_polygon().ok_or_else(|| Thrown::new("the shape is no polygon"))?;
        Ok(Self(polygon.rotated(degrees, x.zip(y))?.into()))
    }

    /// The shape as a saved world of one body. Equal shapes give equal bytes.
    pub fn into_bytes(self) -> Result<Vec<u8>> {
        let mut world = World::new();
        world.add_solid(self.0)?;
        Ok(world.to_bytes_with_tags(|_| None))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (world, _) = World::from_bytes_with_tags(bytes)?;
        let body = world.bodies().next().ok_or_else(|| Thrown::new("the shape's data holds no shape"))?;
        Ok(Self(world.shape(body)?))
    }

    pub fn at(self, x: f64, y: f64) -> Self {
        Self(self.0.at((x, y)))
    }

    pub fn overlaps(self, other: Self, x: f64, y: f64) -> Result<bool> {
        Ok(choque::overlaps(self.0, other.0.at((x, y)))?)
    }

    pub fn to_circle(&self) -> Address {
        output(self.0.to_circle().map(|circle| (circle.x(), circle.y(), circle.r())))
    }

    pub fn to_capsule(&self) -> Address {
        output(self.0.to_capsule().map(|capsule| (capsule.a(), capsule.b(), capsule.r())))
    }

    pub fn shape(&self) -> Self {
        Self(self.0.clone())
    }

    pub fn to_rect(&self) -> Address {
        output(self.0.to_rect())
    }

    pub fn to_polygon(&self) -> Option<Self> {
        self.0.to_polygon().map(|polygon| Self(polygon.into()))
    }

    pub fn to_mask(&self) -> Option<RawMask> {
        self.0.to_mask().map(RawMask)
    }

    pub fn to_tiles(&self) -> Option<Self> {
        self.0.to_tiles().map(|tiles| Self(tiles.into()))
    }

    /// A polygon or tiles, in few words.
    pub fn describe(&self) -> Option<String> {
        let polygon = self.0.to_polygon().map(|polygon| format!("{polygon:?}"));
        polygon.or_else(|| self.0.to_tiles().map(|tiles| format!("{tiles:?}")))
    }

    pub fn points(&self) -> Address {
        output(List(self.0.to_polygon().iter().flat_map(Polygon::points)))
    }
}

#[wasm_bindgen]
pub struct RawTiles(Tiles);

#[wasm_bindgen]
impl RawTiles {
    #[wasm_bindgen(constructor)]
    pub fn new(ids: &[u32], width: usize, height: usize, tile_w: f64, tile_h: f64) -> Result<Self> {
        let rows: Vec<_> = (0..height).map(|row| &ids[row * width..][..width]).collect();
        Ok(Self(Tiles::new(&rows, (tile_w, tile_h))?))
    }

    pub fn shapes(self, id: u32, shapes: Vec<RawShape>) -> Result<Self> {
        Ok(Self(self.0.shapes(id, shapes.into_iter().map(|shape| shape.0))?))
    }

    pub fn one_way(self, id: u32, face: usize) -> Self {
        Self(self.0.one_way(id, SIDES[face]))
    }

    pub fn into_shape(self) -> RawShape {
        RawShape(self.0.into())
    }
}

/// The ends of a capsule once it is turned.
#[wasm_bindgen]
pub fn rotated_ends(capsule: RawShape, degrees: f64, x: Option<f64>, y: Option<f64>) -> Result<Address> {
    let capsule = capsule.0.to_capsule().ok_or_else(|| Thrown::new("the shape is no capsule"))?;
    Ok(capsule.rotated(degrees, x.zip(y)).map(|it| output([it.a(), it.b()]))?)
}
