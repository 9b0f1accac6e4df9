//! The broad phase: which boxes are near a place. It knows ids, boxes and categories, and no more of a body.
//!
//! Boxes of like size and category share a `Partition`: a hashed grid whose cells are at least twice the
//! largest of them. Each box is in the one cell that holds its top-left corner, so a move is usually four
//! stores. A small query looks its few cells up directly; a large one is led to the occupied cells by the
//! grid's `Occupancy`. A copy shares each grid until it is changed.

mod bucket;
mod category;
mod grid;
mod kernel;
mod occupancy;
mod ray;
mod scan;

use fearless_simd::{Level, Simd, dispatch};
use triomphe::Arc;

use self::bucket::{Bucket, LANES};
pub(crate) use self::category::{Category, CategoryFilter};
use self::grid::{HashGrid, SizeClass};
use self::kernel::{Area, Slabs};
use crate::body::Body;
use crate::exact::units::PIXEL;
use crate::exact::{Bounds, Region, Units};
use crate::paged::{Paged, unshared};
use crate::prefetch::prefetch;

const SHORT_SWEEP: Units = 16 * PIXEL;

#[derive(Clone, Default)]
pub(crate) struct Index {
    partitions: Vec<Partition>,
    /// By the id's slot.
    places: Paged<Place>,
}

/// A box that a search has found.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub(crate) body: Body,
    pub(crate) bounds: Bounds,
    /// Whether it is known to pass the filter, and to be the whole of its body's shape.
    pub(crate) skips_narrow_phase: bool,
}

#[derive(Clone)]
struct Partition {
    grid: Arc<HashGrid>,
    /// Its `bits` are those that all the boxes have.
    common: Category,
    /// The bits that any has.
    any_bits: u32,
    key: u32,
}

#[derive(Clone, Copy, Default)]
struct Place {
    partition: u32,
    /// The bucket times its number of lanes, plus the lane.
    lane: u32,
}

impl Index {
    pub(crate) fn insert(&mut self, body: Body, bounds: Bounds, category: Category) {
        let (class, key) = (SizeClass::of(bounds.size()), category.partition_key());
        let fits = |partition: &Partition| partition.key == key && partition.grid.class == class;
        let at = self.partitions.iter().position(fits).unwrap_or_else(|| {
            let grid = Arc::new(HashGrid::new(class));
            self.partitions.push(Partition { grid, common: category, any_bits: 0, key });
            self.partitions.len() - 1
        });
        self.places.entry(body.slot()).partition = at as u32;
        let partition = &mut self.partitions[at];
        if partition.grid.len == 0 {
            (partition.common, partition.any_bits) = (category, 0);
        }
        partition.common.bits &= category.bits;
        partition.any_bits |= category.bits;
        unshared(&mut partition.grid).insert(body, bounds, &mut self.places);
    }

    pub(crate) fn remove(&mut self, body: Body) {
        let place = self.places[body.slot()];
        unshared(&mut self.partitions[place.partition as usize].grid).remove(place.lane, &mut self.places);
    }

    /// Notes a body's new box, which is of the same size.
    #[inline(always)]
    pub(crate) fn shift(&mut self, body: Body, bounds: Bounds) {
        let place = self.places[body.slot()];
        let grid = unshared(&mut self.partitions[place.partition as usize].grid);
        grid.shift(place.lane, bounds, &mut self.places);
    }

    pub(crate) fn bounds(&self, body: Body) -> Bounds {
        let Place { partition, lane } = self.places[body.slot()];
        self.partitions[partition as usize].grid.buckets[lane as usize / LANES].bounds(lane as usize % LANES)
    }

    /// Starts to load the boxes around a body that is about to move.
    #[inline(always)]
    pub(crate) fn prefetch(&self, body: Body) {
        let place = self.places[body.slot()];
        prefetch(&self.partitions[place.partition as usize].grid.buckets[place.lane as usize / LANES]);
    }

    /// Visits each box that overlaps an area, once, in an order that depends on the index's history.
    pub(crate) fn scan_area(&self, area: Bounds, filter: CategoryFilter, mut visit: impl FnMut(Candidate)) {
        self.scan_area_plainly(area, filter, &mut visit);
    }

    fn scan_area_plainly(&self, area: Bounds, filter: CategoryFilter, visit: &mut dyn FnMut(Candidate)) {
        dispatch!(Level::baseline(), simd => self.scan_area_with(simd, area, filter, visit));
    }

    /// The same, for a caller that is hot enough to be compiled for each instruction set.
    #[inline(always)]
    pub(crate) fn scan_area_with(
        &self,
        simd: impl Simd,
        area: Bounds,
        filter: CategoryFilter,
        mut visit: impl FnMut(Candidate),
    ) {
        let area = Area::of(area);
        for partition in &self.partitions {
            if let Some(skips) = partition.skips_narrow_phase(filter) {
                partition.grid.scan_area(
                    simd,
                    area,
                    #[inline(always)]
                    |bucket, lane| visit(Candidate::new(bucket, lane, skips)),
                );
            }
        }
    }

    /// The same for those that a region reaches. The visitor may shorten it.
    #[inline]
    pub(crate) fn scan(
        &self,
        region: &mut Region,
        filter: CategoryFilter,
        mut visit: impl FnMut(&mut Region, Candidate),
    ) {
        for partition in &self.partitions {
            if let Some(skips) = partition.skips_narrow_phase(filter) {
                partition.grid.scan_region(region, &mut |region, bucket, lane| {
                    visit(region, Candidate::new(bucket, lane, skips))
                });
            }
        }
    }

    /// The same, but quicker for a region that is still or moves little, where the order saves nothing.
    #[inline]
    pub(crate) fn scan_near(
        &self,
        region: &mut Region,
        filter: CategoryFilter,
        mut visit: impl FnMut(&mut Region, Candidate),
    ) {
        if region.delta.x.abs().max(region.delta.y.abs()) > SHORT_SWEEP {
            return self.scan(region, filter, visit);
        }
        self.scan_area(region.area, filter, |seen| {
            if !region.is_moving() || region.reaches(seen.bounds) {
                visit(region, seen);
            }
        });
    }

    /// The same for a ray whose first hit is wanted. Near boxes tend to come first, and one may come twice.
    #[inline(always)]
    pub(crate) fn scan_ray(
        &self,
        simd: impl Simd,
        ray: &mut Region,
        filter: CategoryFilter,
        mut visit: impl FnMut(&mut Region, Candidate),
    ) {
        let slabs = Slabs::of(ray);
        for partition in &self.partitions {
            if let Some(skips) = partition.skips_narrow_phase(filter) {
                partition.grid.scan_ray(
                    simd,
                    ray,
                    &slabs,
                    #[inline(always)]
                    |ray, bucket, lane| visit(ray, Candidate::new(bucket, lane, skips)),
                );
            }
        }
    }

    /// Panics unless it holds just these boxes, each where its searches will find it.
    #[cfg(feature = "validate")]
    pub(crate) fn validate(&self, count: usize, entry: impl Fn(Body) -> (Bounds, Category)) {
        let mut found = 0;
        for (at, partition) in (0..).zip(&self.partitions) {
            for (body, bounds, lane) in partition.grid.validate() {
                let (place, (expected, category)) = (self.places[body.slot()], entry(body));
                assert_eq!((place.partition, place.lane, bounds), (at, lane, expected), "{body}");
                assert_eq!(partition.key, category.partition_key(), "{body}");
                assert_eq!(
                    (partition.common.bits & !category.bits, category.bits & !partition.any_bits),
                    (0, 0)
                );
                found += 1;
            }
        }
        assert_eq!(found, count);
    }
}

impl Partition {
    /// Whether all its boxes pass the filter and are whole shapes; `None` if none passes.
    #[inline(always)]
    fn skips_narrow_phase(&self, filter: CategoryFilter) -> Option<bool> {
        (filter.passes(Category { bits: self.any_bits, ..self.common }) && self.grid.len > 0)
            .then(|| self.common.is_whole_shape && filter.passes(self.common))
    }
}

impl Candidate {
    #[inline(always)]
    fn new(bucket: &Bucket, lane: usize, skips_narrow_phase: bool) -> Self {
        Self { body: bucket.body(lane), bounds: bucket.bounds(lane), skips_narrow_phase }
    }
}
