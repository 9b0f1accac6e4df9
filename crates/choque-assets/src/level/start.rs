//! Finding room for an actor near the spawn.

use choque::{Coord, Filter, Kind, Rect, Vector};

use super::Level;
use crate::affine::Point;

impl Level {
    /// A place inside the map where a box of this size overlaps no solid: on the spawn, or without one on the
    /// map's centre, or else as near as can be found. `None` if there is no room within 1,024 cells.
    pub fn start<T: Coord>(&self, size: impl Vector<T>) -> Option<Rect> {
        let size: Point = size.into().map(Into::into);
        let (origin, map_size) = (Point::from(self.origin), Point::from(self.size));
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
