//! What is at a place, what overlaps what, and what lies along a line.

use fearless_simd::{Level, dispatch};

use super::World;
use crate::body::Body;
use crate::boxes::Rect;
use crate::error::Result;
use crate::exact::units::{self, REACH};
use crate::exact::{Bounds, Point, Region};
use crate::query::{self, Filter, Hit};
use crate::vector::Vector;

impl World {
    /// The bodies that overlap a box, in order of id.
    pub fn query(&self, rect: Rect, filter: Filter<'_>) -> Result<Vec<Body>> {
        let mut found = Vec::new();
        self.query_into(rect, filter, &mut found).map(|()| found)
    }

    /// As [`query`](Self::query), replacing the contents of `found`.
    pub fn query_into(&self, rect: Rect, filter: Filter<'_>, found: &mut Vec<Body>) -> Result<()> {
        dispatch!(Level::new(), simd => {
            query::bodies_in(simd, &self.store, units::edges("the query's box", rect)?, filter, found);
            Ok(())
        })
    }

    /// The bodies at a point, in order of id. A box holds its top and left edges, but not the other two.
    pub fn query_point(&self, point: impl Vector, filter: Filter<'_>) -> Result<Vec<Body>> {
        Ok(self.at_point(units::point("the point", point)?, filter))
    }

    fn at_point(&self, point: Point, filter: Filter<'_>) -> Vec<Body> {
        let (area, mut found) = (Bounds::sized(point, Point::splat(1)), Vec::new());
        dispatch!(Level::baseline(), simd => query::bodies_in(simd, &self.store, area, filter, &mut found));
        found
    }

    /// Every two bodies that overlap, the first on one of `layers_a` and the second on one of `layers_b`,
    /// in order of id. A pair that fits both ways round is given once, with the lower id first.
    pub fn pairs(&self, layers_a: u32, layers_b: u32) -> Result<Vec<[Body; 2]>> {
        query::overlapping_pairs(&self.store, layers_a, layers_b)
    }

    /// The first hit of a ray, with ties going to the lowest id.
    ///
    /// Shapes are closed to rays, so none slips through a seam. A ray that starts on a surface and leads
    /// away misses it; one that starts inside hits at time 0, with a normal of (0, 0).
    pub fn raycast(&self, start: impl Vector, end: impl Vector, filter: Filter<'_>) -> Result<Option<Hit>> {
        Ok(query::first_hit(&self.store, ray(start, end)?, filter))
    }

    /// The first hit of a ray on each body that it meets, nearest first. See [`raycast`](Self::raycast).
    pub fn raycast_all(&self, start: impl Vector, end: impl Vector, filter: Filter<'_>) -> Result<Vec<Hit>> {
        Ok(query::all_hits(&self.store, ray(start, end)?, filter))
    }

    /// The first hit of a moving box on each body that it would overlap, nearest first.
    ///
    /// A body that it overlaps from the start is hit at time 0, with a normal of (0, 0).
    pub fn cast(&self, rect: Rect, delta: impl Vector, filter: Filter<'_>) -> Result<Vec<Hit>> {
        let start = units::within("the cast's box", units::mover("the cast's box", rect)?, REACH)?;
        let delta = units::point("the move", units::checked_move("the move", delta)?)?;
        Ok(query::all_hits(&self.store, Region::moving(start, delta).heeding_one_way(), filter))
    }
}

fn ray(start: impl Vector, end: impl Vector) -> Result<Region> {
    let checked = |what: &str, point: Point| units::within(what, Bounds::at(point), REACH);
    let start = checked("the ray's start", units::point("the ray's start", start)?)?;
    let end = checked("the ray's end", units::point("the ray's end", end)?)?;
    Ok(Region::moving(start, end.min - start.min).heeding_one_way())
}
