//! What is seen from a point, and how an actor gets to one.

use choque::{Filter, PathOptions, SightOptions};
use wasm_bindgen::prelude::*;

use crate::buffer::{Address, List};
use crate::codes::{bodies, body};
use crate::error::Result;
use crate::query::read_filter;
use crate::shape::RawShape;
use crate::world::RawWorld;

fn path_options(cell: Option<f64>, filter: Filter<'_>) -> PathOptions<'_> {
    let options = PathOptions::new().filter(filter);
    cell.map_or(options, |cell| options.cell(cell))
}

#[wasm_bindgen]
impl RawWorld {
    pub fn visible(
        &self,
        x: f64,
        y: f64,
        radius: f64,
        facing_x: Option<f64>,
        facing_y: Option<f64>,
        angle: f64,
        filter: Option<Vec<f64>>,
    ) -> Result<Option<RawShape>> {
        let options = SightOptions::new().angle(angle);
        let options = facing_x.zip(facing_y).map_or(options, |facing| options.facing(facing));
        let (filter, ignore) = read_filter(filter);
        let seen = self.read().visible((x, y), radius, options.filter(filter.ignore(&ignore)))?;
        Ok(seen.map(|polygon| RawShape(polygon.into())))
    }

    pub fn path(
        &self,
        actor: f64,
        x: f64,
        y: f64,
        cell: Option<f64>,
        filter: Option<Vec<f64>>,
    ) -> Result<Address> {
        let actor = body(actor)?;
        self.look(filter, |world, filter| {
            Ok(world.path(actor, (x, y), path_options(cell, filter))?.map(List))
        })
    }

    pub fn steer(
        &self,
        actors: &[f64],
        x: f64,
        y: f64,
        speed: f64,
        cell: Option<f64>,
        filter: Option<Vec<f64>>,
    ) -> Result<Address> {
        let actors = bodies(actors)?;
        self.look(filter, |world, filter| {
            world.steer(&actors, (x, y), speed, path_options(cell, filter)).map(List)
        })
    }
}
