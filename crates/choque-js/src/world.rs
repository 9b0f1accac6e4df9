//! Making, reading and editing a world.

use std::cell::{Ref, RefCell, RefMut};

use choque::{Actor, Body, Circle, EventKind, Rect, Sensor, Solid, World};
use wasm_bindgen::prelude::*;

use crate::buffer::{Address, List, output};
use crate::codes::{self, ANCHORS, KINDS, SIDES, body, index_of, possible_body};
use crate::error::Result;
use crate::shape::RawShape;

/// Every method takes `&self`, so that a response function can read the world during a move.
#[wasm_bindgen]
pub struct RawWorld {
    /// `None` once it is cleared, after which TypeScript makes no call.
    world: RefCell<Option<World>>,
    /// While a response function runs, a copy for it to read.
    lent: RefCell<Option<World>>,
}

impl From<World> for RawWorld {
    fn from(world: World) -> Self {
        Self { world: Some(world).into(), lent: None.into() }
    }
}

impl RawWorld {
    pub(crate) fn read(&self) -> Ref<'_, World> {
        let world = if self.lent.borrow().is_some() { &self.lent } else { &self.world };
        Ref::map(world.borrow(), |world| world.as_ref().expect("it is not cleared"))
    }

    /// TypeScript refuses an edit from a response function before it gets here.
    pub(crate) fn write(&self) -> RefMut<'_, World> {
        RefMut::map(self.world.borrow_mut(), |world| world.as_mut().expect("it is not cleared"))
    }

    pub(crate) fn lend<T>(&self, world: &World, respond: impl FnOnce() -> T) -> T {
        self.lent.replace(Some(world.copy()));
        let answer = respond();
        self.lent.take();
        answer
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn unbounded() -> Self {
        World::new().into()
    }

    pub fn with_bounds(x: f64, y: f64, w: f64, h: f64) -> Result<Self> {
        Ok(World::with_bounds(Rect::new(x, y, w, h))?.into())
    }

    /// Whether a call that ran out of memory left it borrowed, and perhaps half changed.
    pub fn is_interrupted(&self) -> bool {
        self.world.try_borrow_mut().is_err()
    }

    /// Gives back the world's memory even if it [`is_interrupted`](Self::is_interrupted), when `free` would refuse.
    #[allow(unsafe_code)]
    pub fn clear(&self) {
        for world in [&self.world, &self.lent] {
            // SAFETY: only a response function could call this during another call, and TypeScript refuses that. So
            // any borrow is that of a frame which was thrown past.
            drop(unsafe { world.as_ptr().replace(None) });
        }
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

    pub fn add_sensor(
        &self,
        shape: RawShape,
        x: f64,
        y: f64,
        layers: Option<u32>,
        on: Option<f64>,
        collides_with: Option<u32>,
    ) -> Result<f64> {
        let sensor = layers.into_iter().fold(Sensor::new(shape.0).at((x, y)), Sensor::layers);
        let sensor = on.map(body).transpose()?.into_iter().fold(sensor, Sensor::on);
        self.add(|world| world.add_sensor(collides_with.into_iter().fold(sensor, Sensor::collides_with)))
    }

    /// `shape` holds the four numbers of a box, or the three of a circle.
    pub fn add_actor(
        &self,
        shape: &[f64],
        blocks: bool,
        layers: Option<u32>,
        collides_with: Option<u32>,
        max_slope: Option<f64>,
        owner: Option<f64>,
        down: usize,
    ) -> Result<f64> {
        let actor = match *shape {
            [x, y, w, h] => Actor::new(Rect::new(x, y, w, h)),
            _ => Actor::circle(Circle::new(shape[0], shape[1], shape[2])?),
        };
        let actor = layers.into_iter().fold(actor.blocks(blocks).down(SIDES[down]), Actor::layers);
        let actor = collides_with.into_iter().fold(actor, Actor::collides_with);
        let actor = owner.map(body).transpose()?.into_iter().fold(actor, Actor::owner);
        self.add(|world| world.add_actor(max_slope.into_iter().fold(actor, Actor::max_slope)))
    }

    fn add(&self, add: impl FnOnce(&mut World) -> choque::Result<Body>) -> Result<f64> {
        let mut world = self.write();
        let body = add(&mut world)?;
        codes::exact_id(body).inspect_err(|_| _ = world.remove(body))
    }

    pub fn rect(&self, id: f64) -> Result<Address> {
        Ok(output(self.read().rect(body(id)?)?))
    }

    pub fn rects(&self, ids: &[f64]) -> Result<Address> {
        Ok(output(List(self.read().rects(&codes::bodies(ids)?)?)))
    }

    pub fn describe(&self) -> String {
        format!("{:?}", self.read())
    }

    pub fn bounds(&self) -> Address {
        output(self.read().bounds())
    }

    pub fn shape(&self, id: f64) -> Result<RawShape> {
        Ok(RawShape(self.read().shape(body(id)?)?))
    }

    pub fn one_way(&self, id: f64) -> Result<Option<f64>> {
        Ok(self.read().one_way(body(id)?)?.map(|face| index_of(&SIDES, face)))
    }

    pub fn collides_with(&self, id: f64) -> Result<Option<u32>> {
        let (world, body) = (self.read(), body(id)?);
        Ok(Some(world.collides_with(body)?).filter(|_| world.senses_sensors(body) != Ok(false)))
    }

    pub fn blocks(&self, id: f64) -> Result<bool> {
        Ok(self.read().blocks(body(id)?)?)
    }

    pub fn max_slope(&self, id: f64) -> Result<f64> {
        Ok(self.read().max_slope(body(id)?)?)
    }

    pub fn down(&self, id: f64) -> Result<f64> {
        Ok(index_of(&SIDES, self.read().down(body(id)?)?))
    }

    pub fn set_down(&self, id: f64, side: usize) -> Result<()> {
        Ok(self.write().set_down(body(id)?, SIDES[side])?)
    }

    pub fn owner(&self, id: f64) -> Result<Option<f64>> {
        Ok(self.read().owner(body(id)?)?.map(codes::id))
    }

    pub fn remembers(&self, id: f64) -> bool {
        possible_body(id).is_some_and(|body| self.read().remembers(body))
    }

    pub fn kind(&self, id: f64) -> Result<f64> {
        Ok(index_of(&KINDS, self.read().kind(body(id)?)?))
    }

    pub fn layers(&self, id: f64) -> Result<u32> {
        Ok(self.read().layers(body(id)?)?)
    }

    pub fn on(&self, id: f64) -> Result<Option<f64>> {
        Ok(self.read().on(body(id)?)?.map(codes::id))
    }

    pub fn sensors_on(&self, id: f64) -> Result<Address> {
        Ok(output(List(self.read().sensors_on(body(id)?)?)))
    }

    pub fn bodies(&self) -> Address {
        output(List(self.read().bodies()))
    }

    pub fn contains(&self, id: f64) -> bool {
        possible_body(id).is_some_and(|body| self.read().contains(body))
    }

    pub fn pieces(&self, id: f64, x: f64, y: f64, w: f64, h: f64) -> Result<Address> {
        let pieces = self.read().pieces(body(id)?, Rect::new(x, y, w, h))?;
        let face = |side| index_of(&SIDES, side);
        Ok(output(List(pieces.iter().map(|piece| (piece.points(), piece.one_way().map(face))))))
    }

    pub fn move_to(&self, id: f64, x: f64, y: f64) -> Result<()> {
        Ok(self.write().move_to(body(id)?, (x, y))?)
    }

    /// Gives whether the body was there, and the bodies whose tags can go.
    pub fn remove(&self, id: f64) -> Address {
        let mut forgotten = Vec::new();
        let was_there =
            possible_body(id).is_some_and(|body| self.write().remove_with(body, |gone| forgotten.push(gone)));
        output((was_there, List(forgotten)))
    }

    pub fn set_shape(&self, id: f64, shape: RawShape) -> Result<()> {
        Ok(self.write().set_shape(body(id)?, shape.0)?)
    }

    pub fn set_layers(&self, id: f64, layers: Option<u32>, collides_with: Option<u32>) -> Result<()> {
        let (mut world, body) = (self.write(), body(id)?);
        let layers = layers.unwrap_or(world.layers(body)?);
        // This goes first, as it is the one that can still fail.
        collides_with.map_or(Ok(()), |mask| world.set_collides_with(body, mask))?;
        Ok(world.set_layers(body, layers)?)
    }

    pub fn resize(&self, id: f64, w: f64, h: f64, anchor: usize) -> Result<bool> {
        Ok(self.write().resize(body(id)?, (w, h), ANCHORS[anchor])?)
    }

    pub fn events(&self) -> Address {
        let events = self.write().events().into_iter();
        output(List(events.map(|event| (event.kind() == EventKind::Enter, event.sensor(), event.actor()))))
    }
}
