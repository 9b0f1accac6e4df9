//! Making, reading and editing a world.

use std::cell::RefCell;

use choque::{Actor, Body, EventKind, Rect, Sensor, Solid, World};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::codes::{self, ANCHORS, KINDS, SIDES, body, index_of};
use crate::shape::RawShape;
use crate::tape::{List, Tape, tape};

/// Every method takes `&self`, so that a response function can read the world during a move.
#[wasm_bindgen]
pub struct RawWorld(pub(crate) RefCell<World>);

#[wasm_bindgen]
impl RawWorld {
    pub fn unbounded() -> Self {
        Self(World::new().into())
    }

    pub fn with_bounds(x: f64, y: f64, w: f64, h: f64) -> Result<Self> {
        Ok(Self(World::with_bounds(Rect::new(x, y, w, h))?.into()))
    }

    pub fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    pub fn checksum(&self) -> u64 {
        self.0.borrow().checksum()
    }

    pub fn add_solid(
        &self,
        shape: RawShape,
        x: f64,
        y: f64,
        one_way: Option<usize>,
        layers: Option<u32>,
    ) -> Result<f64> {
        let solid = layers.into_iter().fold(Solid::new(shape.0).at((x, y)), Solid::layers);
        self.add(|world| {
            world.add_solid(one_way.map(|face| SIDES[face]).into_iter().fold(solid, Solid::one_way))
        })
    }

    pub fn add_sensor(&self, shape: RawShape, x: f64, y: f64, layers: Option<u32>) -> Result<f64> {
        self.add(|world| {
            world.add_sensor(layers.into_iter().fold(Sensor::new(shape.0).at((x, y)), Sensor::layers))
        })
    }

    pub fn add_actor(
        &self,
        x: f64,
        y: f64,
        w: f64,
        h: f64,
        blocks: bool,
        layers: Option<u32>,
        collides_with: Option<u32>,
        max_slope: Option<f64>,
    ) -> Result<f64> {
        let actor = layers.into_iter().fold(Actor::new(Rect::new(x, y, w, h)).blocks(blocks), Actor::layers);
        let actor = collides_with.into_iter().fold(actor, Actor::collides_with);
        self.add(|world| world.add_actor(max_slope.into_iter().fold(actor, Actor::max_slope)))
    }

    fn add(&self, add: impl FnOnce(&mut World) -> choque::Result<Body>) -> Result<f64> {
        let mut world = self.0.borrow_mut();
        codes::check_count(world.bodies().len() + 1)?;
        Ok(codes::id(add(&mut world)?))
    }

    pub fn rect(&self, id: f64) -> Result<Tape> {
        Ok(tape(self.0.borrow().rect(body(id))?))
    }

    pub fn kind(&self, id: f64) -> Result<f64> {
        Ok(index_of(&KINDS, self.0.borrow().kind(body(id))?))
    }

    pub fn layers(&self, id: f64) -> Result<u32> {
        Ok(self.0.borrow().layers(body(id))?)
    }

    pub fn tile(&self, id: f64, col: i32, row: i32) -> Result<u32> {
        Ok(self.0.borrow().tile(body(id), col, row)?)
    }

    pub fn bodies(&self) -> Tape {
        tape(List(self.0.borrow().bodies()))
    }

    pub fn contains(&self, id: f64) -> bool {
        self.0.borrow().contains(body(id))
    }

    pub fn pieces(&self, id: f64, x: f64, y: f64, w: f64, h: f64) -> Result<Tape> {
        let pieces = self.0.borrow().pieces(body(id), Rect::new(x, y, w, h))?;
        let face = |side| index_of(&SIDES, side);
        Ok(tape(List(pieces.iter().map(|piece| (piece.points(), piece.one_way().map(face))))))
    }

    pub fn move_to(&self, id: f64, x: f64, y: f64) -> Result<()> {
        Ok(self.0.borrow_mut().move_to(body(id), (x, y))?)
    }

    pub fn remove(&self, id: f64) -> Result<()> {
        Ok(self.0.borrow_mut().remove(body(id))?)
    }

    pub fn set_tile(&self, id: f64, col: i32, row: i32, tile: u32) -> Result<()> {
        Ok(self.0.borrow_mut().set_tile(body(id), col, row, tile)?)
    }

    pub fn set_layers(&self, id: f64, layers: Option<u32>, collides_with: Option<u32>) -> Result<()> {
        let (mut world, body) = (self.0.borrow_mut(), body(id));
        let layers = layers.unwrap_or(world.layers(body)?);
        // This goes first, as it is the one that can still fail.
        collides_with.map_or(Ok(()), |mask| world.set_collides_with(body, mask))?;
        Ok(world.set_layers(body, layers)?)
    }

    pub fn resize(&self, id: f64, w: f64, h: f64, anchor: usize) -> Result<bool> {
        Ok(self.0.borrow_mut().resize(body(id), (w, h), ANCHORS[anchor])?)
    }

    pub fn events(&self) -> Tape {
        let events = self.0.borrow_mut().events().into_iter();
        tape(List(events.map(|event| (event.kind() == EventKind::Enter, event.sensor(), event.actor()))))
    }
}
