//! What is at a place, what overlaps what, and what lies along a line.

use std::fmt::Display;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::World;
use super::spec::question;
use crate::body::Body;
use crate::boxes::Rect;
use crate::error::{Error, Result, Row};
use crate::exact::units::{self, REACH};
use crate::exact::{Bounds, Point, Ray, Region, quad};
use crate::index::Area;
use crate::query::{self, Filter, Hit, Nearest};
use crate::shape::{Circle, Shape};
use crate::vector::Vector;

/// A bulk call starts to load what this many questions need, and then answers them.
const BATCH: usize = 16;

/// Whether two shapes overlap, when `b` is shifted by `offset`. Touching is not overlapping.
///
/// Two boxes are compared as [`overlaps`](crate::overlaps) compares them, and all else as in a world. It takes no tiles.
pub fn overlaps_shape(a: impl Into<Shape>, b: impl Into<Shape>, offset: impl Vector) -> Result<bool> {
    let (a, b) = (a.into(), b.into().at(units::finite("the offset", offset)?));
    if let Some((a, b)) = a.to_rect().zip(b.to_rect()) {
        return crate::boxes::overlaps(a, b);
    }
    if a.to_tiles().or(b.to_tiles()).is_some() {
        return Err(Error::invalid(
            "the shape",
            "tiles can't be compared here; add them to a world, and query that",
        ));
    }
    Ok(question(a)?.overlaps(&question(b)?))
}

impl World {
    /// The bodies that overlap a box, in order of id.
    pub fn query(&self, rect: Rect, filter: Filter<'_>) -> Result<Vec<Body>> {
        let mut found = Vec::new();
        self.query_into(rect, filter, &mut found).map(|()| found)
    }

    /// As [`query`](Self::query), replacing the contents of `found`.
    pub fn query_into(&self, rect: Rect, filter: Filter<'_>, found: &mut Vec<Body>) -> Result<()> {
        dispatch!(Level::new(), simd => {
            query::bodies_in(simd, &self.store, &area(simd, "the query's box", rect)?, filter, found);
            Ok(())
        })
    }

    /// The bodies that overlap any shape, in order of id.
    pub fn query_shape(&self, shape: impl Into<Shape>, filter: Filter<'_>) -> Result<Vec<Body>> {
        let shape = shape.into();
        match shape.to_rect() {
            Some(rect) => self.query(rect, filter),
            None => Ok(query::overlapping(&self.store, &question(shape)?, filter)),
        }
    }

    /// The [`query`](Self::query) of each box in turn. Each `u32` is a box's index.
    pub fn query_many(&self, rects: &[Rect], filter: Filter<'_>) -> Result<Vec<(u32, Body)>> {
        let (mut all, mut found, mut areas) =
            (Vec::with_capacity(rects.len()), Vec::new(), [Area([0; 4]); BATCH]);
        dispatch!(Level::new(), simd => {
            for (first, rects) in (0..).step_by(BATCH).zip(rects.chunks(BATCH)) {
                for ((index, &rect), slot) in (first..).zip(rects).zip(&mut areas) {
                    *slot = area(simd, Row("box", index as usize), rect)?;
                }
                self.store.index().prefetch_areas(simd, &areas[..rects.len()], filter.categories());
                for (index, area) in (first..).zip(&areas[..rects.len()]) {
                    query::bodies_in(simd, &self.store, area, filter, &mut found);
                    all.extend(found.iter().map(|&body| (index, body)));
                }
            }
            Ok(all)
        })
    }

    /// The other bodies that overlap one, in order of id. A riding sensor is not shown the body that it is on.
    pub fn overlapping(&self, body: Body, filter: Filter<'_>) -> Result<Vec<Body>> {
        let record = self.store.record(body)?;
        let mut found = query::overlapping(&self.store, record, filter);
        found.retain(|&other| other != body && Some(other) != record.host());
        Ok(found)
    }

    /// The closest body that is at most `within` pixels from a point, which may be infinity. Ties go to the lowest id.
    pub fn nearest(&self, point: impl Vector, within: f64, filter: Filter<'_>) -> Result<Option<Nearest>> {
        let point = units::within("the point", Bounds::at(units::point("the point", point)?), REACH)?.min;
        if within.is_nan() || within < 0.0 {
            return Err(Error::invalid("within", format_args!("{within:?} is not a distance from 0 up")));
        }
        Ok(query::nearest(&self.store, point, within, filter))
    }

    /// The bodies at a point, in order of id. A box holds its top and left edges, but not the other two.
    pub fn query_point(&self, point: impl Vector, filter: Filter<'_>) -> Result<Vec<Body>> {
        Ok(self.at_point(units::point("the point", point)?, filter))
    }

    fn at_point(&self, point: Point, filter: Filter<'_>) -> Vec<Body> {
        let (area, mut found) = (Bounds::sized(point, Point::splat(1)), Vec::new());
        dispatch!(Level::baseline(), simd => query::bodies_in(simd, &self.store, &Area::of(area), filter, &mut found));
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
        self.cast_ray(points(start, end), &filter)
    }

    fn cast_ray(&self, points: [f64; 4], filter: &Filter<'_>) -> Result<Option<Hit>> {
        dispatch!(Level::new(), simd => Ok(query::first_hit(simd, &self.store, ray(simd, points)?, &filter.for_casts())))
    }

    /// The [`raycast`](Self::raycast) from each start to its end, for those that hit. Each `u32` is a ray's index.
    pub fn raycast_many(
        &self,
        starts: &[impl Vector],
        ends: &[impl Vector],
        filter: Filter<'_>,
    ) -> Result<Vec<(u32, Hit)>> {
        if starts.len() != ends.len() {
            let problem = format!("there are {} for {} starts; give one for each", ends.len(), starts.len());
            return Err(Error::invalid("the ends", problem));
        }
        let (mut hits, mut batch) = (Vec::with_capacity(starts.len()), [[0.0; 4]; BATCH]);
        for (first, (starts, ends)) in (0..).step_by(BATCH).zip(starts.chunks(BATCH).zip(ends.chunks(BATCH)))
        {
            batch
                .iter_mut()
                .zip(starts.iter().zip(ends))
                .for_each(|(slot, (&start, &end))| *slot = points(start, end));
            self.cast_rays(first, &batch[..starts.len()], &filter.for_casts(), &mut hits)?;
        }
        Ok(hits)
    }

    fn cast_rays(
        &self,
        first: u32,
        batch: &[[f64; 4]],
        filter: &Filter<'_>,
        hits: &mut Vec<(u32, Hit)>,
    ) -> Result<()> {
        let mut rays = [Ray::new([0; 4]); BATCH];
        dispatch!(Level::new(), simd => {
            for ((index, &points), slot) in (first..).zip(batch).zip(&mut rays) {
                *slot = ray(simd, points).map_err(|error| Error::invalid(Row("ray", index as usize), error))?;
            }
            self.store.index().prefetch_rays(simd, &rays[..batch.len()], filter.categories());
            for (index, &ray) in (first..).zip(&rays[..batch.len()]) {
                if let Some(hit) = query::first_hit(simd, &self.store, ray, filter) {
                    hits.push((index, hit));
                }
            }
            Ok(())
        })
    }

    /// The first hit of a ray on each body that it meets, nearest first. See [`raycast`](Self::raycast).
    pub fn raycast_all(&self, start: impl Vector, end: impl Vector, filter: Filter<'_>) -> Result<Vec<Hit>> {
        Ok(query::all_hits(&self.store, checked_ray(points(start, end))?.region(), filter))
    }

    /// The first hit of a moving box on each body that it would overlap, nearest first.
    ///
    /// A body that it overlaps from the start is hit at time 0, with a normal of (0, 0).
    pub fn cast(&self, rect: Rect, delta: impl Vector, filter: Filter<'_>) -> Result<Vec<Hit>> {
        let start = units::within("the cast's box", units::mover("the cast's box", rect)?, REACH)?;
        Ok(query::all_hits(&self.store, sweep(start, delta)?, filter))
    }

    /// As [`cast`](Self::cast), for a circle, whose radius is rounded down as a ball's is.
    pub fn cast_circle(&self, circle: Circle, delta: impl Vector, filter: Filter<'_>) -> Result<Vec<Hit>> {
        let start = units::within("the cast's circle", circle.mover("the cast's circle")?, REACH)?;
        Ok(query::all_hits(&self.store, sweep(start, delta)?.of_ball(true), filter))
    }
}

fn sweep(start: Bounds, delta: impl Vector) -> Result<Region> {
    let delta = units::point("the move", units::checked_move("the move", delta)?)?;
    Ok(Region::moving(start, delta).heeding_one_way())
}

/// The same as from `units::edges`, which is left the boxes that are far off or refused.
#[inline(always)]
fn area(simd: impl Simd, what: impl Display, rect @ Rect { x, y, w, h }: Rect) -> Result<Area> {
    #[cold]
    fn checked(what: impl Display, rect: Rect) -> Result<Area> {
        units::edges(what, rect).map(Area::of)
    }

    match quad::from_pixels(simd, [x, y, x + w, y + h]) {
        Some(edges) if (w >= 0.0) & (h >= 0.0) => Ok(Area::of_quad(edges)),
        _ => checked(what, rect),
    }
}

#[inline]
fn points(start: impl Vector, end: impl Vector) -> [f64; 4] {
    [start.xy().0, start.xy().1, end.xy().0, end.xy().1]
}

#[inline(always)]
fn ray(simd: impl Simd, points: [f64; 4]) -> Result<Ray> {
    match quad::from_pixels(simd, points) {
        Some(rounded) => Ok(Ray::new(rounded.to_array())),
        None => checked_ray(points),
    }
}

#[inline(never)]
fn checked_ray([x, y, end_x, end_y]: [f64; 4]) -> Result<Ray> {
    let checked =
        |what: &str, xy| units::within(what, Bounds::at(units::point(what, xy)?), REACH).map(|at| at.min);
    Ok(Ray::new(
        Bounds::new(checked("the ray's start", (x, y))?, checked("the ray's end", (end_x, end_y))?).packed(),
    ))
}
