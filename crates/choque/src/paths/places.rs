//! The lattice of places that a search goes by, and the part of it that one search may use.

use super::space::Space;
use crate::body::Kind;
use crate::error::{Error, Result};
use crate::exact::{Bounds, Point};
use crate::shape::STAIRS_GAP;

/// The most places that a search may pass.
const MAX_PLACES: i64 = 1 << 24;
/// So many free places are kept round all that is in the way, and round the ends of a way.
const MARGIN: i64 = 3;
/// A window that must be cut is set by whole blocks of this side, so that it serves for a while as its ends move.
const BLOCK: i64 = 64;

#[derive(Clone, Copy)]
pub(super) struct Places {
    /// The position of place (0, 0).
    pub(super) origin: Point,
    pub(super) cell: Point,
    /// The places within the world's bounds.
    room: Bounds,
    /// The places in and around all that is in the way. No shortest way leaves these and its own ends.
    busy: Bounds,
}

/// The places that a search may use.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Window {
    pub(super) places: Bounds,
    /// If it had to be cut down to the limit, all that it should have been.
    pub(super) cut_from: Option<Bounds>,
}

impl Places {
    pub(super) fn of(space: &Space<'_>) -> Self {
        let (store, size) = (space.rules.store, space.sort.size);
        let (mut hull, mut tiles) = (Bounds::NOWHERE, None::<(Point, Point)>);
        for (id, record) in store.records().filter(|&(id, _)| space.counts(store.body(id))) {
            hull = hull.hull(record.extent());
            let grid = record.compound.as_ref().and_then(|it| it.grid(store[id].bounds().min));
            if let Some(grid) = grid.filter(|grid| !grid.is_mask && record.kind == Kind::Solid)
                && tiles.is_none_or(|(_, size)| grid.lattice.cell_size.longest() < size.longest())
            {
                tiles = Some((grid.lattice.origin, grid.lattice.cell_size));
            }
        }
        let (anchor, cell) = match tiles {
            // Half of an odd side would drift out of line.
            Some((origin, tile)) => (origin, tile.map(|side| if side % 2 == 0 { side / 2 } else { side })),
            None => (Point::ZERO, Point::splat((size.x.min(size.y) / 2).max(1))),
        };
        let (origin, cell) =
            (anchor - size.map(|side| side / 2), space.rules.cell.map_or(cell, Point::splat));
        let mut places = Self { origin, cell, room: Bounds::NOWHERE, busy: Bounds::NOWHERE };
        places.room = places.between(space.room.grown(1));
        if hull != Bounds::NOWHERE {
            places.busy = places.overlapping(size, hull.grown(STAIRS_GAP)).grown(MARGIN);
        }
        places
    }

    #[inline(always)]
    pub(super) fn position(&self, place: Point) -> Point {
        self.origin + place.zip(self.cell, |place, cell| place * cell)
    }

    /// The same places, with another as (0, 0).
    pub(super) fn counted_from(&self, first: Point) -> Self {
        let (room, busy) = (self.room.shifted(-first), self.busy.shifted(-first));
        Self { origin: self.position(first), cell: self.cell, room, busy }
    }

    /// The place at a position, or else the next one up and left.
    #[inline]
    pub(super) fn before(&self, position: Point) -> Point {
        (position - self.origin).zip(self.cell, i64::div_euclid)
    }

    /// The places strictly within a box of positions.
    fn between(&self, positions: Bounds) -> Bounds {
        let one = Point::splat(1);
        Bounds::new(self.before(positions.min) + one, self.before(positions.max - one) + one)
    }

    /// The places at which a box of this size overlaps another.
    pub(super) fn overlapping(&self, size: Point, other: Bounds) -> Bounds {
        self.between(Bounds::new(other.min - size, other.max))
    }

    /// The window for ways whose ends are in a box of positions.
    pub(super) fn window(&self, ends: Bounds) -> Result<Window> {
        let ends = Bounds::new(self.before(ends.min), self.before(ends.max)).grown(MARGIN);
        let whole = ends.hull(self.busy).shared(self.room);
        let fits = |places: Bounds| places.size().x.max(0) * places.size().y.max(0) <= MAX_PLACES;
        if fits(whole) {
            return Ok(Window { places: whole, cut_from: None });
        }
        let block = |place: Point| place.map(|at| at.div_euclid(BLOCK) * BLOCK);
        let mut places = Bounds::new(block(ends.min), block(ends.max) + Point::splat(BLOCK)).shared(whole);
        for step in (0..20).rev() {
            places = Some(places.grown(BLOCK << step).shared(whole)).filter(|&it| fits(it)).unwrap_or(places);
        }
        if fits(places) { Ok(Window { places, cut_from: Some(whole) }) } else { Err(self.too_many()) }
    }

    /// A window that gives the same ways, and still serves when their ends stray a little.
    pub(super) fn padded(&self, window: Window) -> Window {
        let padding = if window.cut_from.is_none() { BLOCK / 2 } else { 0 };
        Window { places: window.places.grown(padding).shared(self.room), ..window }
    }

    pub(super) fn too_many(&self) -> Error {
        let (cell, _) = self.cell.to_pixels();
        let problem = format_args!(
            "it would pass more than {MAX_PLACES} places that are {cell:?} px apart; give a larger cell, or a nearer goal"
        );
        Error::invalid("the search", problem)
    }
}

impl Window {
    /// Whether a search in this window gives what it would in another.
    pub(super) fn serves(self, other: Self) -> bool {
        match (self.cut_from, other.cut_from) {
            (None, None) => self.places.contains(other.places),
            _ => self == other,
        }
    }

    /// Whether a place is on an edge beyond which a way could have gone on.
    pub(super) fn is_cut_at(self, place: Point) -> bool {
        let around = Bounds::sized(place, Point::splat(1)).grown(1);
        self.cut_from.is_some_and(|whole| !self.places.contains(around.shared(whole)))
    }
}
