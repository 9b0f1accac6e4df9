//! Which bodies are near a place.
//!
//! Bodies of like size share a `Level`: a hashed grid whose cells are twice the largest of them. Each body
//! is in the one cell that holds its top-left corner, so a move is usually four stores. A small question
//! looks its few cells up directly; a large one is led to the occupied cells by the level's `Occupancy`.

mod bucket;
mod level;
mod occupancy;

use self::level::{Level, SizeClass};
use crate::Body;
use crate::exact::{Beam, Bounds};

#[derive(Clone, Default)]
pub(crate) struct Index {
    levels: Vec<Level>,
    /// By the body's slot.
    places: Vec<Place>,
}

#[derive(Clone, Copy, Default)]
struct Place {
    level: u32,
    /// The bucket times its number of lanes, plus the lane.
    lane: u32,
}

impl Index {
    pub(crate) fn insert(&mut self, body: Body, bounds: Bounds) {
        let class = SizeClass::of(bounds.size());
        let level = self.levels.iter().position(|level| level.class == class).unwrap_or_else(|| {
            self.levels.push(Level::new(class));
            self.levels.len() - 1
        });
        if self.places.len() <= body.slot() {
            self.places.resize(body.slot() + 1, Place::default());
        }
        self.places[body.slot()].level = level as u32;
        self.levels[level].insert(body, bounds, &mut self.places);
    }

    pub(crate) fn remove(&mut self, body: Body) {
        let place = self.places[body.slot()];
        self.levels[place.level as usize].remove(place.lane, &mut self.places);
    }

    /// Notes a body's new box, which is of the same size.
    #[inline]
    pub(crate) fn shift(&mut self, body: Body, bounds: Bounds) {
        let place = self.places[body.slot()];
        self.levels[place.level as usize].shift(place.lane, bounds, &mut self.places);
    }

    /// Notes a body's new box, of any size.
    pub(crate) fn replace(&mut self, body: Body, bounds: Bounds) {
        self.remove(body);
        self.insert(body, bounds);
    }

    /// Visits each body whose box the beam reaches, once, in an order that depends on the index's history.
    #[inline]
    pub(crate) fn scan(&self, beam: &mut Beam, mut visit: impl FnMut(&mut Beam, Body, Bounds)) {
        for level in &self.levels {
            level.scan(beam, &mut visit);
        }
    }
}
