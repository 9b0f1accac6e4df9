//! What is at a place, what overlaps what, and what lies along a line.

use std::fmt::Display;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::arguments::sealed::CastShape;
use super::spec::shape_record;
use super::{AnyShape, BoxOrCircle, World};
use crate::body::Body;
use crate::boxes::{AsRect, Rect, checked_overlap};
use crate::error::{Error, Result, Row};
use crate::exact::units::{self, REACH};
use crate::exact::{Bounds, Collider, Point, Ray, Region, quad};
use crate::index::{Area, FEW};
use crate::query::{self, Filter, Hit, Nearest};
use crate::shape::Shape;
use crate::vector::Vector;

/// How many queries or rays a bulk call prefetches from the index before it answers them.
const BATCH: usize = 16;

/// Whether two boxes or other shapes overlap. Touching is not overlapping.
///
/// Two boxes are compared exactly, each in its own number type, and any other pair as in a world. Tiles, NaN,
/// infinity and a negative size are errors. To place a mask or a polygon, use [`Shape::at`].
///
/// ```
/// use choque::{Circle, Rect, Shape, overlaps};
///
/// let (wall, ball) = (Rect::new(10, 0, 4, 20), Circle::new(0.0, 0.0, 5.0)?);
/// assert!(overlaps(wall, Rect::new(13.5, 0.0, 8.0, 8.0))?);
/// assert!(!overlaps(wall, ball)?);
/// assert!(overlaps(wall, Shape::from(ball).at((6.0, 0.0)))?);
/// # Ok::<(), choque::Error>(())
/// ```
#[inline]
pub fn overlaps(a: impl AnyShape, b: impl AnyShape) -> Result<bool> {
    match (a.as_box(), b.as_box()) {
        (Some(a), Some(b)) => checked_overlap(a, b),
        _ => shapes_overlap(a.into(), b.into()),
    }
}

fn shapes_overlap(a: Shape, b: Shape) -> Result<bool> {
    if a.to_tiles().or(b.to_tiles()).is_some() {
        return Err(Error::invalid(
            "the shape",
            "tiles can't be compared here; add them to a world, and query that",
        ));
    }
    Ok(shape_record(a)?.overlaps(&shape_record(b)?))
}

impl World {
    /// The bodies that overlap a box or any other shape, in order of id.
    #[inline]
    pub fn query(&self, shape: impl AnyShape, filter: Filter<'_>) -> Result<Vec<Body>> {
        let mut found = Vec::new();
        self.query_into(shape, filter, &mut found).map(|()| found)
    }

    /// As [`query`](Self::query), replacing the contents of `found`. For a box it allocates nothing.
    #[inline]
    pub fn query_into(&self, shape: impl AnyShape, filter: Filter<'_>, found: &mut Vec<Body>) -> Result<()> {
        match shape.as_box() {
            Some(rect) => {
                let Rect { x, y, w, h } = rect.to_f64();
                self.query_box((x, y), (w, h), &filter, found)?;
            }
            None => *found = query::overlapping(&self.store, &shape_record(shape.into())?, filter),
        }
        Ok(())
    }

    /// The numbers come apart, in registers. Read as one vector from where the caller has just written them, they would
    /// have to wait until all earlier work was done.
    fn query_box(
        &self,
        (x, y): (f64, f64),
        (w, h): (f64, f64),
        filter: &Filter<'_>,
        found: &mut Vec<Body>,
    ) -> Result<()> {
        dispatch!(Level::new(), simd => {
            let area = area(simd, "the query's box", Rect { x, y, w, h })?;
            found.clear();
            query::bodies_in(simd, &self.store, &area, filter, found);
            Ok(())
        })
    }

    /// The [`query`](Self::query) of each box in turn. Each `u32` is a box's index.
    pub fn query_many(&self, rects: &[impl AsRect], filter: Filter<'_>) -> Result<Vec<(u32, Body)>> {
        let (mut all, mut lists, mut batch) = (Vec::new(), Default::default(), [Rect::default(); BATCH]);
        let count = rects.len();
        for (first, rects) in (0..).step_by(BATCH).zip(rects.chunks(BATCH)) {
            batch.iter_mut().zip(rects).for_each(|(slot, rect)| *slot = rect.as_rect().to_f64());
            self.query_boxes(first, &batch[..rects.len()], &filter, &mut lists)?;
            let (indices, found) = &lists;
            if all.capacity() < all.len() + found.len() {
                // The rest will likely find as much. One allocation is much quicker than many that each copy.
                let expected =
                    (all.len() + found.len()) as f64 * count as f64 / (first as usize + rects.len()) as f64;
                all.reserve(((expected * 1.125) as usize).min(64 * (all.len() + found.len())) - all.len());
            }
            all.extend(indices.iter().copied().zip(found.iter().copied()));
        }
        Ok(all)
    }

    /// Replaces the lists by what one batch of `query_many` finds, with the index of each box, counted from `first`.
    fn query_boxes(
        &self,
        first: u32,
        batch: &[Rect],
        filter: &Filter<'_>,
        (indices, found): &mut (Vec<u32>, Vec<Body>),
    ) -> Result<()> {
        let mut areas = [Area([0; 4]); BATCH];
        indices.clear();
        found.clear();
        dispatch!(Level::new(), simd => {
            for ((index, &rect), slot) in (first..).zip(batch).zip(&mut areas) {
                *slot = area(simd, Row("box", index as usize), rect)?;
            }
            self.store.index().prefetch_areas(simd, &areas[..batch.len()], filter.categories());
            for (index, area) in (first..).zip(&areas[..batch.len()]) {
                query::bodies_in(simd, &self.store, area, filter, found);
                // A fixed number is written with no branch to mispredict.
                indices.extend_from_slice(&[index; FEW]);
                indices.resize(found.len(), index);
            }
            Ok(())
        })
    }

    /// The other bodies that overlap one, in order of id. For a riding sensor, its host is left out.
    pub fn overlapping(&self, body: Body, filter: Filter<'_>) -> Result<Vec<Body>> {
        let record = self.store.record(body)?;
        let mut found = query::overlapping(&self.store, record, filter);
        found.retain(|&other| other != body && Some(other) != record.host());
        Ok(found)
    }

    /// The closest body that is at most `within` pixels from a point, which may be infinity. Ties go to the lowest id.
    pub fn nearest<T>(
        &self,
        point: impl Vector<T>,
        within: f64,
        filter: Filter<'_>,
    ) -> Result<Option<Nearest>> {
        let point = units::within("the point", Bounds::at(units::point("the point", point)?), REACH)?.min;
        if within.is_nan() || within < 0.0 {
            return Err(Error::invalid("within", format_args!("{within:?} is not a distance from 0 up")));
        }
        Ok(query::nearest(&self.store, point, within, filter))
    }

    /// The bodies at a point, in order of id. A box holds its top and left edges, but not the other two.
    pub fn query_point<T>(&self, point: impl Vector<T>, filter: Filter<'_>) -> Result<Vec<Body>> {
        let (point, mut found) = (units::point("the point", point)?.to_pixels(), Vec::new());
        self.query_box(point, Point::splat(1).to_pixels(), &filter, &mut found).map(|()| found)
    }

    /// Every two bodies that overlap, the first on one of `layers_a` and the second on one of `layers_b`,
    /// in order of id. A pair that fits both ways round is given once, with the lower id first.
    pub fn pairs(&self, layers_a: u32, layers_b: u32) -> Result<Vec<[Body; 2]>> {
        query::overlapping_pairs(&self.store, layers_a, layers_b)
    }

    /// The first hit of a ray, with ties going to the lowest id.
    ///
    /// A ray hits a shape's very edge, so none slips through a seam. A ray that starts on a surface and leads
    /// away misses it; one that starts inside hits at time 0, with a normal of (0, 0).
    pub fn raycast<T, U>(
        &self,
        start: impl Vector<T>,
        end: impl Vector<U>,
        filter: Filter<'_>,
    ) -> Result<Option<Hit>> {
        self.cast_ray(start.xy(), end.xy(), &filter)
    }

    /// The numbers come apart, as those of `query_box` do.
    fn cast_ray(
        &self,
        (x, y): (f64, f64),
        (end_x, end_y): (f64, f64),
        filter: &Filter<'_>,
    ) -> Result<Option<Hit>> {
        dispatch!(Level::new(), simd => query::first_hit(simd, &self.store, ray(simd, [x, y, end_x, end_y])?, &filter.for_casts(), Ok))
    }

    /// The [`raycast`](Self::raycast) from each start to its end, for those that hit. Each `u32` is a ray's index.
    pub fn raycast_many<T, U>(
        &self,
        starts: &[impl Vector<T>],
        ends: &[impl Vector<U>],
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
                query::first_hit(simd, &self.store, ray, filter, #[inline(always)] |hit| {
                    if let Some(hit) = hit {
                        hits.push((index, hit));
                    }
                });
            }
            Ok(())
        })
    }

    /// The first hit of a ray on each body that it meets, nearest first. See [`raycast`](Self::raycast).
    pub fn raycast_all<T, U>(
        &self,
        start: impl Vector<T>,
        end: impl Vector<U>,
        filter: Filter<'_>,
    ) -> Result<Vec<Hit>> {
        Ok(query::all_hits(&self.store, checked_ray(start.xy(), end.xy())?.region(), filter))
    }

    /// The first hit of a moving box or circle on each body that it would overlap, nearest first.
    ///
    /// A body that it overlaps from the start is hit at time 0, with a normal of (0, 0).
    /// A circle's radius is rounded down, as a ball's is.
    pub fn cast<T>(
        &self,
        shape: impl BoxOrCircle,
        delta: impl Vector<T>,
        filter: Filter<'_>,
    ) -> Result<Vec<Hit>> {
        Ok(query::all_hits(&self.store, swept(shape.cast_shape(), delta.xy())?, filter))
    }
}

/// All that a shape passes through in a cast.
fn swept(shape: CastShape, delta: (f64, f64)) -> Result<Region> {
    let (what, start, collider): (_, _, fn(Bounds) -> Collider) = match shape {
        CastShape::Box(rect) => ("the cast's box", units::mover("the cast's box", rect)?, Collider::from),
        CastShape::Circle(circle) => {
            ("the cast's circle", circle.mover("the cast's circle")?, Collider::ball)
        }
    };
    let start = units::within(what, start, REACH)?;
    let delta = units::point("the move", units::checked_move("the move", delta)?)?;
    Ok(Region::moving(start, delta).heeding_one_way().of(collider(start)))
}

/// A query's box, rounded as `units::edges` rounds it but in one vector. A far or invalid box falls back to that.
#[inline(always)]
fn area(simd: impl Simd, what: impl Display, Rect { x, y, w, h }: Rect) -> Result<Area> {
    #[cold]
    fn checked(what: impl Display, (x, y): (f64, f64), (w, h): (f64, f64)) -> Result<Area> {
        units::edges(what, Rect { x, y, w, h }).map(Area::of)
    }

    match quad::from_pixels(simd, [x, y, x + w, y + h]) {
        Some(edges) if (w >= 0.0) & (h >= 0.0) => Ok(Area::of_quad(edges)),
        _ => checked(what, (x, y), (w, h)),
    }
}

#[inline]
fn points<T, U>(start: impl Vector<T>, end: impl Vector<U>) -> [f64; 4] {
    [start.xy().0, start.xy().1, end.xy().0, end.xy().1]
}

#[inline(always)]
fn ray(simd: impl Simd, points: [f64; 4]) -> Result<Ray> {
    match quad::from_pixels(simd, points) {
        Some(rounded) => Ok(Ray::new(rounded.to_array())),
        None => checked_ray((points[0], points[1]), (points[2], points[3])),
    }
}

#[inline(never)]
fn checked_ray(start: (f64, f64), end: (f64, f64)) -> Result<Ray> {
    let checked =
        |what: &str, xy| units::within(what, Bounds::at(units::point(what, xy)?), REACH).map(|at| at.min);
    Ok(Ray::new(Bounds::new(checked("the ray's start", start)?, checked("the ray's end", end)?).packed()))
}
