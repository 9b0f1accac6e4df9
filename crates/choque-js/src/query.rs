//! Queries and casts.

use choque::{Body, Circle, Filter, Rect, World};
use wasm_bindgen::prelude::*;

use crate::buffer::{Address, List, Output, output};
use crate::codes::{self, KINDS, SIDES, body};
use crate::error::Result;
use crate::shape::RawShape;
use crate::world::RawWorld;

#[wasm_bindgen]
impl RawWorld {
    pub fn query(&self, x: f64, y: f64, w: f64, h: f64, filter: Option<Vec<f64>>) -> Result<Address> {
        self.look(filter, |world, filter| world.query(Rect::new(x, y, w, h), filter).map(List))
    }

    pub fn query_shape(&self, shape: RawShape, filter: Option<Vec<f64>>) -> Result<Address> {
        self.look(filter, |world, filter| world.query(shape.0, filter).map(List))
    }

    pub fn query_many(&self, rects: &[f64], filter: Option<Vec<f64>>) -> Result<Address> {
        let rects: Vec<_> = rects.as_chunks::<4>().0.iter().copied().map(Rect::from).collect();
        self.look(filter, |world, filter| world.query_many(&rects, filter).map(List))
    }

    pub fn overlapping(&self, id: f64, filter: Option<Vec<f64>>) -> Result<Address> {
        let body = body(id)?;
        self.look(filter, |world, filter| world.overlapping(body, filter).map(List))
    }

    pub fn nearest(&self, x: f64, y: f64, within: f64, filter: Option<Vec<f64>>) -> Result<Address> {
        self.look(filter, |world, filter| {
            Ok(world
                .nearest((x, y), within, filter)?
                .map(|near| (near.body(), near.point(), near.distance())))
        })
    }

    pub fn grid(
        &self,
        x: f64,
        y: f64,
        w: f64,
        h: f64,
        cell_w: f64,
        cell_h: f64,
        size_w: f64,
        size_h: f64,
        filter: Option<Vec<f64>>,
    ) -> Result<Address> {
        self.look(filter, |world, filter| {
            let rows = world.grid(Rect::new(x, y, w, h), (cell_w, cell_h), Some((size_w, size_h)), filter)?;
            Ok(List(rows.into_iter().map(List)))
        })
    }

    pub fn raycast_many(&self, starts: &[f64], ends: &[f64], filter: Option<Vec<f64>>) -> Result<Address> {
        let (starts, ends) = (starts.as_chunks::<2>().0, ends.as_chunks::<2>().0);
        self.look(filter, |world, filter| world.raycast_many(starts, ends, filter).map(List))
    }

    pub fn cast_circle(
        &self,
        x: f64,
        y: f64,
        r: f64,
        dx: f64,
        dy: f64,
        filter: Option<Vec<f64>>,
    ) -> Result<Address> {
        self.look(filter, |world, filter| world.cast(Circle::new(x, y, r)?, (dx, dy), filter).map(List))
    }

    pub fn query_point(&self, x: f64, y: f64, filter: Option<Vec<f64>>) -> Result<Address> {
        self.look(filter, |world, filter| world.query_point((x, y), filter).map(List))
    }

    pub fn raycast(
        &self,
        x: f64,
        y: f64,
        end_x: f64,
        end_y: f64,
        filter: Option<Vec<f64>>,
    ) -> Result<Address> {
        self.look(filter, |world, filter| world.raycast((x, y), (end_x, end_y), filter))
    }

    pub fn raycast_all(
        &self,
        x: f64,
        y: f64,
        end_x: f64,
        end_y: f64,
        filter: Option<Vec<f64>>,
    ) -> Result<Address> {
        self.look(filter, |world, filter| world.raycast_all((x, y), (end_x, end_y), filter).map(List))
    }

    pub fn cast(
        &self,
        x: f64,
        y: f64,
        w: f64,
        h: f64,
        dx: f64,
        dy: f64,
        filter: Option<Vec<f64>>,
    ) -> Result<Address> {
        self.look(filter, |world, filter| world.cast(Rect::new(x, y, w, h), (dx, dy), filter).map(List))
    }

    pub fn pairs(&self, layers_a: u32, layers_b: u32) -> Result<Address> {
        Ok(output(List(self.read().pairs(layers_a, layers_b)?)))
    }

    pub fn touching(&self, actor: f64, side: usize) -> Result<Address> {
        Ok(output(List(self.read().touching(body(actor)?, SIDES[side])?)))
    }

    pub fn on_floor(&self, actor: f64) -> Result<bool> {
        Ok(self.read().on_floor(body(actor)?)?)
    }

    pub(crate) fn look<T: Output>(
        &self,
        filter: Option<Vec<f64>>,
        look: impl FnOnce(&World, Filter<'_>) -> choque::Result<T>,
    ) -> Result<Address> {
        let (filter, ignore) = read_filter(filter);
        Ok(output(look(&self.read(), filter.ignore(&ignore))?))
    }
}

/// A filter comes as its layers, a bit for each kind, and the ids to ignore. -1 stands for a default.
pub(crate) fn read_filter(raw: Option<Vec<f64>>) -> (Filter<'static>, Vec<Body>) {
    let mut filter = Filter::new();
    let Some(&[layers, kinds, ref ignore @ ..]) = raw.as_deref() else { return (filter, Vec::new()) };
    if layers >= 0.0 {
        filter = filter.layers(layers as u32);
    }
    if kinds >= 0.0 {
        let chosen = (0..KINDS.len()).filter(|bit| kinds as u32 >> bit & 1 != 0);
        filter = filter.kinds(&chosen.map(|bit| KINDS[bit]).collect::<Vec<_>>());
    }
    (filter, ignore.iter().copied().filter_map(codes::possible_body).collect())
}
