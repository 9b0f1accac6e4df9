//! A loaded level.

use std::collections::BTreeMap;
use std::path::PathBuf;

use choque::{Body, Filter, Kind, Rect, World};

use crate::affine::Point;
use crate::property::Property;
use crate::report::Report;

/// A map as a world. The fields are public, so each can be moved out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Level {
    /// A body for each tile layer that has solids, and for each object that is solid or has an area.
    /// Its tile ids are Tiled's global ids, with their flip bits.
    pub world: World,
    /// Every object, in the file's order.
    pub objects: Vec<Object>,
    /// The map's width and height in pixels. An infinite map is as large as its chunks and objects.
    pub size: (f64, f64),
    /// The map's top left corner: (0, 0), unless the map is infinite.
    pub origin: (f64, f64),
    /// A cell's width and height in pixels.
    pub tile_size: (f64, f64),
    /// The box of the first object whose name or class has the word "player", "spawn" or "start".
    pub spawn: Option<Rect>,
    /// The name for each body's tag, from 1 up: its layer's or object's name. An object without one goes by
    /// its class, or else its layer.
    pub names: BTreeMap<u64, String>,
    /// The files that were read, the map first. A game may watch them, to load the level again.
    pub files: Vec<PathBuf>,
    /// Which rule made what solid, and any warnings.
    pub report: Report,
    /// The map's art, if [`LevelOptions::scenery`](crate::LevelOptions::scenery) asked for it.
    #[cfg(feature = "draw")]
    pub scenery: Option<crate::Scenery>,
}

/// An object from one of the map's object layers.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// Tiled's id for it, which [`Property::Object`] refers to. 0 in files too old to have ids.
    pub id: u32,
    /// Its name, which may be empty.
    pub name: String,
    /// Its class (called type in some versions of Tiled), or else its tile's.
    pub class: String,
    /// Its layer's name.
    pub layer: String,
    /// The box around it in the world. A point has no width or height.
    pub rect: Rect,
    /// Its own properties, over those of its template and its tile.
    pub properties: BTreeMap<String, Property>,
    /// Its solid or sensor. A point has none, nor has a line that is not solid.
    pub body: Option<Body>,
}

impl Level {
    /// The name for a body's tag, as in [`names`](Level::names).
    pub fn name(&self, tag: u64) -> Option<&str> {
        self.names.get(&tag).map(String::as_str)
    }

    /// A place inside the map where a box of this size overlaps no solid: on the spawn, or without one on the
    /// map's centre, or else as near as can be found. `None` if there is no room within 1,024 cells.
    pub fn start(&self, size: (f64, f64)) -> Option<Rect> {
        let (size, origin, map_size) = (Point::from(size), Point::from(self.origin), Point::from(self.size));
        let Rect { x, y, w, h } =
            self.spawn.unwrap_or(Rect::new(origin[0], origin[1], map_size[0], map_size[1]));
        let slack = [0, 1].map(|axis| map_size[axis] - size[axis]);
        let centre = [x + w / 2.0, y + h / 2.0];
        let ideal =
            [0, 1].map(|axis| (centre[axis] - size[axis] / 2.0 - origin[axis]).min(slack[axis]).max(0.0));
        let rect = |at: Point| Rect::new(origin[0] + at[0], origin[1] + at[1], size[0], size[1]);
        let is_free = |at: Point| {
            [0, 1].iter().all(|&axis| (0.0..=slack[axis]).contains(&at[axis]))
                && self
                    .world
                    .query(rect(at), Filter::new().kinds(&[Kind::Solid]))
                    .is_ok_and(|found| found.is_empty())
        };
        let cell = Point::from(self.tile_size);
        let cells = (map_size[0] / cell[0]).max(map_size[1] / cell[1]).min(1024.0) as i32;
        (is_free(ideal).then_some(ideal))
            .or_else(|| nearest(ideal, cell.map(|side| side / 16.0), 64, &is_free))
            .or_else(|| nearest(ideal, cell, cells, &is_free))
            .map(rect)
    }
}

/// Searches a grid with this `step` in square rings around `ideal`, until no ring can hold a nearer place.
fn nearest(ideal: Point, step: Point, rings: i32, is_free: &dyn Fn(Point) -> bool) -> Option<Point> {
    let middle = [0, 1].map(|axis| (ideal[axis] / step[axis]).round());
    let (mut best, mut least) = (None, f64::INFINITY);
    for ring in 0..=rings {
        if f64::from(ring - 1) * step[0].min(step[1]) > least {
            break;
        }
        for offset in
            (-ring..=ring).flat_map(|along| [[along, -ring], [-ring, along], [ring, along], [along, ring]])
        {
            let at = [0, 1].map(|axis| (middle[axis] + f64::from(offset[axis])) * step[axis]);
            let distance = libm::hypot(at[0] - ideal[0], at[1] - ideal[1]);
            if distance < least && is_free(at) {
                (best, least) = (Some(at), distance);
            }
        }
    }
    best
}
