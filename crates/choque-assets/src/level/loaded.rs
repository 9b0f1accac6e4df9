//! A level, as a game gets it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use choque::{Coord, Filter, Kind, Rect, Vector, World};

use super::layout::Layout;
use super::parts::{Layer, Object, Table, Tile};
use super::report::Report;
use crate::affine::Point;
use crate::map::Lattice;

/// A map as a world. The fields are public, so each can be moved out.
///
/// A `Level<()>` is one of a [`WorldMap`](crate::WorldMap)'s, which holds the world, the files and the names of them all.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Level<W = World> {
    /// A body for each tile layer that has solids or sensors, and for each object that is solid or has an
    /// area. Its tile ids are Tiled's global ids with their flip bits, or LDtk's values.
    pub world: W,
    /// An LDtk level's name, or a map's file name without its ending.
    pub name: String,
    /// Every object, in the file's order.
    pub objects: Vec<Object>,
    /// The first layer of each name. Groups are not listed.
    pub layers: BTreeMap<String, Layer>,
    /// The map's width and height in pixels. An infinite map is as large as its chunks and objects.
    pub size: (f64, f64),
    /// The map's top left corner: (0, 0), unless the map is infinite or has its place in a world.
    pub origin: (f64, f64),
    /// A cell's width and height in pixels. In LDtk, those of the first IntGrid.
    pub tile_size: (f64, f64),
    /// The box of the object that is most plainly called "player", "hero", "spawn" or "start".
    pub spawn: Option<Rect>,
    /// The names of an LDtk project's levels. Where two worlds share a name, it is "World/Level".
    pub levels: Vec<String>,
    /// This level's corner in its world, if that has a layout. If it is loaded alone, its pixels start at (0, 0).
    pub position: Option<(f64, f64)>,
    /// How deep it lies in its LDtk world. It is 0 in Tiled.
    pub depth: i32,
    /// The names of the levels of its world and depth that share an edge with it or overlap it, loaded or not.
    pub neighbors: Vec<String>,
    /// The name for each body's tag, from 1 up: its layer's or object's name. An object without one goes by
    /// its class, or else its layer.
    pub names: BTreeMap<u64, String>,
    /// The files that were read, the map first. A game may watch them, to load the level again.
    pub files: Vec<PathBuf>,
    /// Which rule made what solid, and any warnings.
    pub report: Report,
    /// The map's art, if [`LevelOptions::scenery`](crate::LevelOptions::scenery) asked for it.
    #[cfg(feature = "draw")]
    pub scenery: Option<crate::scenery::Scenery>,
    pub(super) tiles: Table,
    pub(super) lattice: Lattice,
    pub(super) shift: Point,
}

impl Level {
    /// A place inside the map where a box of this size overlaps no solid: on the spawn, or without one on the
    /// map's centre, or else as near as can be found. `None` if there is no room within 1,024 cells.
    pub fn start<T: Coord>(&self, size: impl Vector<T>) -> Option<Rect> {
        self.start_in(&self.world, size)
    }
}

impl<W> Level<W> {
    /// As [`start`](Level::start), among the solids of another world, such as a [`WorldMap`](crate::WorldMap)'s.
    pub fn start_in<T: Coord>(&self, world: &World, size: impl Vector<T>) -> Option<Rect> {
        let is_free =
            |rect| world.query(rect, Filter::new().kinds(&[Kind::Solid])).is_ok_and(|found| found.is_empty());
        self.layout().start(self.spawn, size.into().map(Into::into), is_free)
    }

    /// Its `origin` and `size` as a box.
    pub fn rect(&self) -> Rect {
        Rect::new(self.origin.0, self.origin.1, self.size.0, self.size.1)
    }

    /// The column and row of the cell at a point, in any orientation. That may be outside the map. A layer's offset
    /// plays no part.
    pub fn cell_at<T: Coord>(&self, point: impl Vector<T>) -> (i32, i32) {
        self.layout().cell_at(point.into().map(Into::into))
    }

    /// The middle of a cell, in the world's pixels.
    pub fn cell_center(&self, col: i32, row: i32) -> (f64, f64) {
        self.layout().cell_center(col, row)
    }

    #[doc(hidden)]
    pub fn layout(&self) -> Layout {
        Layout { lattice: self.lattice, shift: self.shift, area: self.rect() }
    }

    pub(super) fn with_world<V>(self, world: V) -> Level<V> {
        Level {
            world,
            name: self.name,
            objects: self.objects,
            layers: self.layers,
            size: self.size,
            origin: self.origin,
            tile_size: self.tile_size,
            spawn: self.spawn,
            levels: self.levels,
            position: self.position,
            depth: self.depth,
            neighbors: self.neighbors,
            names: self.names,
            files: self.files,
            report: self.report,
            tiles: self.tiles,
            lattice: self.lattice,
            shift: self.shift,
            #[cfg(feature = "draw")]
            scenery: self.scenery,
        }
    }

    /// The name for a body's tag, as in [`names`](Level::names).
    pub fn name(&self, tag: u64) -> Option<&str> {
        self.names.get(&tag).map(String::as_str)
    }

    /// The class and properties of a tile id, whatever its flip bits. They are empty if it has none.
    ///
    /// LDtk numbers each layer apart, so use [`Layer::tile`] there. This answers for its first solid layer.
    pub fn tile(&self, id: u32) -> &Tile {
        Tile::find(&self.tiles, id)
    }

    /// Every tile that has a class or properties, by its id without flip bits.
    pub fn tiles(&self) -> &BTreeMap<u32, Tile> {
        &self.tiles
    }
}
