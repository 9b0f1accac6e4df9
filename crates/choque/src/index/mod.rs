//! Which bodies are near a place.
//!
//! Bodies of like size and `Role` share a `Level`: a hashed grid whose cells are twice the largest of them.
//! Each body is in the one cell that holds its top-left corner, so a move is usually four stores. A small
//! question looks its few cells up directly; a large one is led to the occupied cells by the level's
//! `Occupancy`.

mod bucket;
mod kernel;
mod level;
mod occupancy;
mod ray;
mod scan;
mod sorter;

use fearless_simd::{Simd, dispatch};

use self::bucket::{Bucket, LANES};
use self::kernel::{Area, Slabs};
use self::level::{Level, SizeClass};
pub(crate) use self::sorter::Sorter;
use crate::exact::{Beam, Bounds};
use crate::prefetch::prefetch;
use crate::{Body, Kind};

/// Bodies whose lowest layer is one of the first few are kept apart, so that a swarm on a layer of its own
/// costs nothing to those who ignore it. Every further band would be one more grid for all to search.
const LAYER_BANDS: u32 = 4;

#[derive(Clone, Default)]
pub(crate) struct Index {
    shelves: Vec<Shelf>,
    /// By the body's slot.
    places: Vec<Place>,
}

/// What a search can know of a body without its record.
#[derive(Clone, Copy)]
pub(crate) struct Role {
    pub(crate) kind: Kind,
    /// Whether it is just its box, and not one-way.
    pub(crate) is_plain: bool,
    pub(crate) layers: u32,
}

/// The bodies that a search is for. It may be shown some that are on other layers too.
#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    /// A bit for each `Kind`.
    pub(crate) kinds: u8,
    pub(crate) layers: Option<u32>,
}

impl Wanted {
    pub(crate) const ALL: Self = Self { kinds: u8::MAX, layers: None };

    pub(crate) fn kind(kind: Kind) -> Self {
        Self { kinds: 1 << kind as u8, layers: None }
    }

    #[inline]
    pub(crate) fn on(layers: u32) -> Self {
        Self { layers: Some(layers), ..Self::ALL }
    }

    #[inline]
    pub(crate) fn includes(self, kind: Kind, layers: u32) -> bool {
        self.kinds >> kind as u8 & 1 != 0 && self.layers.is_none_or(|wanted| wanted & layers != 0)
    }
}

/// A body that a search has come upon.
#[derive(Clone, Copy)]
pub(crate) struct Sighting {
    pub(crate) body: Body,
    pub(crate) bounds: Bounds,
    /// Whether it is known to be wanted and plain.
    pub(crate) is_certain: bool,
}

#[derive(Clone)]
struct Shelf {
    level: Level,
    /// Its `layers` are those that all the bodies are on.
    role: Role,
    band: u32,
    any_layers: u32,
}

#[derive(Clone, Copy, Default)]
struct Place {
    shelf: u32,
    /// The bucket times its number of lanes, plus the lane.
    lane: u32,
}

impl Index {
    pub(crate) fn insert(&mut self, body: Body, bounds: Bounds, role: Role) {
        let (class, band) = (SizeClass::of(bounds.size()), role.layers.trailing_zeros().min(LAYER_BANDS - 1));
        let fits = |shelf: &Shelf| {
            (shelf.level.class, shelf.role.kind, shelf.role.is_plain, shelf.band)
                == (class, role.kind, role.is_plain, band)
        };
        let at = self.shelves.iter().position(fits).unwrap_or_else(|| {
            self.shelves.push(Shelf { level: Level::new(class), role, band, any_layers: 0 });
            self.shelves.len() - 1
        });
        if self.places.len() <= body.slot() {
            self.places.resize(body.slot() + 1, Place::default());
        }
        self.places[body.slot()].shelf = at as u32;
        let shelf = &mut self.shelves[at];
        if shelf.level.len == 0 {
            (shelf.role, shelf.any_layers) = (role, 0);
        }
        shelf.role.layers &= role.layers;
        shelf.any_layers |= role.layers;
        shelf.level.insert(body, bounds, &mut self.places);
    }

    pub(crate) fn remove(&mut self, body: Body) {
        let place = self.places[body.slot()];
        self.shelves[place.shelf as usize].level.remove(place.lane, &mut self.places);
    }

    /// Notes a body's new box, which is of the same size.
    #[inline(always)]
    pub(crate) fn shift(&mut self, body: Body, bounds: Bounds) {
        let place = self.places[body.slot()];
        self.shelves[place.shelf as usize].level.shift(place.lane, bounds, &mut self.places);
    }

    /// Starts to load the boxes around a body that is about to move.
    #[inline(always)]
    pub(crate) fn expect(&self, body: Body) {
        let place = self.places[body.slot()];
        prefetch(&self.shelves[place.shelf as usize].level.buckets[place.lane as usize / LANES]);
    }

    /// Visits each wanted body whose box overlaps an area, once, in an order that depends on the index's history.
    pub(crate) fn scan_area(&self, area: Bounds, wanted: Wanted, mut visit: impl FnMut(Sighting)) {
        self.scan_area_plainly(area, wanted, &mut visit);
    }

    fn scan_area_plainly(&self, area: Bounds, wanted: Wanted, visit: &mut dyn FnMut(Sighting)) {
        dispatch!(fearless_simd::Level::baseline(), simd => self.scan_area_with(simd, area, wanted, visit));
    }

    /// The same, for a caller that is hot enough to be compiled for each instruction set.
    #[inline(always)]
    pub(crate) fn scan_area_with(
        &self,
        simd: impl Simd,
        area: Bounds,
        wanted: Wanted,
        mut visit: impl FnMut(Sighting),
    ) {
        let area = Area::of(area);
        for shelf in &self.shelves {
            if let Some(is_certain) = shelf.certainty(wanted) {
                shelf.level.scan_area(
                    simd,
                    area,
                    #[inline(always)]
                    |bucket, lane| visit(Sighting::new(bucket, lane, is_certain)),
                );
            }
        }
    }

    /// The same for those that a beam reaches. The visitor may shorten it.
    #[inline]
    pub(crate) fn scan(&self, beam: &mut Beam, wanted: Wanted, mut visit: impl FnMut(&mut Beam, Sighting)) {
        for shelf in &self.shelves {
            if let Some(is_certain) = shelf.certainty(wanted) {
                shelf.level.scan_beam(beam, &mut |beam, bucket, lane| {
                    visit(beam, Sighting::new(bucket, lane, is_certain))
                });
            }
        }
    }

    /// The same for a ray whose first hit is wanted. Near bodies tend to come first, and one may come twice.
    #[inline(always)]
    pub(crate) fn scan_ray(
        &self,
        simd: impl Simd,
        beam: &mut Beam,
        wanted: Wanted,
        mut visit: impl FnMut(&mut Beam, Sighting),
    ) {
        let slabs = Slabs::of(beam);
        for shelf in &self.shelves {
            if let Some(is_certain) = shelf.certainty(wanted) {
                shelf.level.scan_ray(
                    simd,
                    beam,
                    &slabs,
                    #[inline(always)]
                    |beam, bucket, lane| visit(beam, Sighting::new(bucket, lane, is_certain)),
                );
            }
        }
    }
}

impl Shelf {
    /// Whether all its bodies are wanted and plain; `None` if none is wanted.
    #[inline(always)]
    fn certainty(&self, wanted: Wanted) -> Option<bool> {
        (self.level.len > 0 && wanted.includes(self.role.kind, self.any_layers))
            .then(|| self.role.is_plain && wanted.includes(self.role.kind, self.role.layers))
    }
}

impl Sighting {
    #[inline(always)]
    fn new(bucket: &Bucket, lane: usize, is_certain: bool) -> Self {
        Self { body: bucket.body(lane), bounds: bucket.bounds(lane), is_certain }
    }
}
