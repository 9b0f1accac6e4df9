//! The broad phase: which boxes are near a place. It knows ids, boxes and categories, and no more of a body.
//!
//! Boxes of like size and category share a `Partition`: a hashed grid whose cells are at least twice the
//! largest of them. Each box is in the one cell that holds its top-left corner, so a move is usually four
//! stores. A small query looks its few cells up directly; a large one is led to the occupied cells by the
//! grid's `Occupancy`. A copy shares each grid until it is changed. A grid that is queried much and
//! changed seldom also gets `Runs`, which serve until the next change.

mod apart;
mod bucket;
mod category;
mod demand;
mod grid;
mod kernel;
mod listing;
mod matches;
mod occupancy;
mod ray;
mod runs;
mod scan;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use triomphe::Arc;

use self::bucket::{Bucket, LANES};
pub(crate) use self::category::{Category, CategoryFilter};
use self::grid::{HashGrid, SizeClass};
pub(crate) use self::kernel::Area;
use self::kernel::{Slabs, each_lane};
pub(crate) use self::listing::{FEW, Sieve};
pub(crate) use self::matches::Candidate;
use self::matches::Matches;
use self::runs::Runs;
use crate::body::Body;
use crate::exact::units::PIXEL;
use crate::exact::{Bounds, Ray, Region, Units};
use crate::paged::{Paged, unshared};
use crate::prefetch::prefetch;

const SHORT_SWEEP: Units = 16 * PIXEL;

#[derive(Clone, Default)]
pub(crate) struct Index {
    partitions: Vec<Partition>,
    /// Where each body's box is kept, indexed by the body's slot.
    places: Paged<Place>,
}

#[derive(Clone)]
struct Partition {
    grid: Arc<HashGrid>,
    /// The partition's category, with only the bits that all its boxes have.
    common: Category,
    /// The bits that at least one of its boxes has.
    any_bits: u32,
    key: u64,
}

#[derive(Clone, Copy, Default)]
struct Place {
    partition: u32,
    /// The box's place in its grid: `bucket * LANES + lane`.
    lane: u32,
}

impl Index {
    #[inline]
    fn partition_for(&mut self, bounds: Bounds, category: Category) -> usize {
        let (class, key) = (SizeClass::of(bounds.size()), category.partition_key());
        let fits = |partition: &Partition| partition.key == key && partition.grid.class == class;
        self.partitions.iter().position(fits).unwrap_or_else(|| {
            let grid = Arc::new(HashGrid::new(class));
            self.partitions.push(Partition { grid, common: category, any_bits: 0, key });
            self.partitions.len() - 1
        })
    }

    /// Makes room for boxes of these sizes and categories, so that inserting them rebuilds no table.
    pub(crate) fn reserve(&mut self, boxes: impl Iterator<Item = (Bounds, Category)>) {
        let (mut counts, mut last, mut at) = (Vec::new(), None, 0);
        for (bounds, category) in boxes {
            let key = Some((bounds.size(), category.partition_key()));
            if std::mem::replace(&mut last, key) != key {
                at = self.partition_for(bounds, category);
                counts.resize(self.partitions.len(), 0);
            }
            counts[at] += 1;
        }
        for (partition, count) in self.partitions.iter_mut().zip(counts) {
            partition.grid_mut().reserve(count, &mut self.places);
        }
    }

    pub(crate) fn insert(&mut self, body: Body, bounds: Bounds, category: Category) {
        let at = self.partition_for(bounds, category);
        self.places.entry(body.slot()).partition = at as u32;
        let partition = &mut self.partitions[at];
        if partition.grid.len == 0 {
            (partition.common, partition.any_bits) = (category, 0);
        }
        partition.common.bits &= category.bits;
        partition.any_bits |= category.bits;
        partition.grid_mut().insert(body, bounds, &mut self.places);
    }

    pub(crate) fn remove(&mut self, body: Body) {
        let place = self.places[body.slot()];
        self.partitions[place.partition as usize].grid_mut().remove(place.lane, &mut self.places);
    }

    /// Moves a body's box. Its size must not change.
    #[inline(always)]
    pub(crate) fn shift(&mut self, body: Body, edges: [i32; 4]) {
        let place = self.places[body.slot()];
        let grid = self.partitions[place.partition as usize].grid_mut();
        grid.shift(place.lane, edges, &mut self.places);
    }

    pub(crate) fn bounds(&self, body: Body) -> Bounds {
        let Place { partition, lane } = self.places[body.slot()];
        self.partitions[partition as usize].grid.get(lane).1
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
        let area = Area::of(area);
        for partition in &self.partitions {
            let Some(skips) = partition.skips_narrow_phase(filter) else { continue };
            let overflow =
                &mut |bucket: &Bucket, lanes| Matches::new(([bucket; 4], lanes), skips).for_each(&mut *visit);
            let lanes = dispatch!(Level::baseline(), simd => partition.grid.matches(simd, &area, overflow));
            Matches::new(lanes, skips).for_each(&mut *visit);
        }
    }

    /// Appends the bodies whose boxes overlap an area, other than `except`. This is the cheapest search.
    #[inline(always)]
    pub(crate) fn list_near(
        &self,
        simd: impl Simd,
        area: &Area,
        filter: CategoryFilter,
        except: Body,
        near: &mut Vec<Body>,
    ) {
        for partition in &self.partitions {
            if !filter.passes(partition.any()) {
                continue;
            }
            if let [only] = &partition.grid.buckets[..] {
                each_lane(
                    area.lanes_with(simd, only),
                    #[inline(always)]
                    |lane| add_unless(only.body(lane), except, near),
                );
                continue;
            }
            let overflow = &mut |bucket: &Bucket, lanes| {
                each_lane(lanes, |lane| add_unless(bucket.body(lane), except, near))
            };
            for Candidate { body, .. } in Matches::new(partition.grid.matches(simd, area, overflow), false) {
                add_unless(body, except, near);
            }
        }
    }

    /// The runs that a filter needs, and that are too large to be in the cache.
    fn large_runs(&self, filter: CategoryFilter) -> impl Iterator<Item = &Runs> {
        let wanted = self.partitions.iter().filter(move |partition| filter.passes(partition.any()));
        wanted
            .filter_map(|partition| partition.grid.demand.runs())
            .filter(|runs| runs.are_worth_prefetching())
    }

    /// Starts to load what queries of these areas will read, so that their waits overlap.
    #[inline(always)]
    pub(crate) fn prefetch_areas(&self, simd: impl Simd, areas: &[Area], filter: CategoryFilter) {
        for runs in self.large_runs(filter) {
            for area in areas {
                runs.prefetch_area(simd, area);
            }
        }
    }

    /// Starts to load what the first stage of each of these rays will read.
    #[inline(always)]
    pub(crate) fn prefetch_rays(&self, simd: impl Simd, rays: &[Ray], filter: CategoryFilter) {
        for runs in self.large_runs(filter) {
            for ray in rays {
                runs.prefetch_ray(simd, ray);
            }
        }
    }

    /// Visits each box that a region reaches. The visitor may shorten the region.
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

    /// As [`scan`](Self::scan), but quicker for a region that is still or moves little, where visiting near boxes first
    /// saves nothing.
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

    /// Visits the boxes that a ray may hit first. Near boxes tend to come first, and a box may come twice.
    #[inline(always)]
    pub(crate) fn scan_ray(
        &self,
        simd: impl Simd,
        ray: &mut Ray,
        filter: CategoryFilter,
        mut visit: impl FnMut(&mut Ray, Candidate),
    ) {
        let slabs = Slabs::of(simd, ray);
        for partition in &self.partitions {
            let Some(skips) = partition.skips_narrow_phase(filter) else { continue };
            let grid = &partition.grid;
            let is_done = match grid.demand.runs() {
                Some(runs) => runs.scan_ray(
                    simd,
                    ray,
                    &slabs,
                    #[inline(always)]
                    |ray, body, bounds| visit(ray, Candidate { body, bounds, skips_narrow_phase: skips }),
                ),
                None => false,
            };
            let visit: &mut dyn FnMut(&mut Ray, &Bucket, usize) =
                &mut |ray, bucket, lane| visit(ray, Candidate::new(bucket, lane, skips));
            if !is_done && grid.is_small() {
                for bucket in &grid.buckets {
                    each_lane(slabs.lanes(simd, bucket, ray.end), |lane| visit(ray, bucket, lane));
                }
            } else if !is_done {
                grid.count_search(0);
                grid.scan_ray(simd, ray, &slabs, visit);
            }
        }
    }

    /// Panics unless the index holds just these boxes, each where a search will find it.
    #[cfg(feature = "validate")]
    pub(crate) fn validate(&self, count: usize, entry: impl Fn(Body) -> (Bounds, Category)) {
        let mut found = 0;
        for (at, partition) in (0..).zip(&self.partitions) {
            for (body, bounds, lane) in partition.grid.validate() {
                let (place, (expected, category)) = (self.places[body.slot()], entry(body));
                assert_eq!((place.partition, place.lane, bounds), (at, lane, expected), "{body}");
                let category = Category { is_apart: partition.common.is_apart, ..category };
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
    #[inline(always)]
    fn grid_mut(&mut self) -> &mut HashGrid {
        let grid = unshared(&mut self.grid);
        grid.demand.discard();
        grid
    }

    /// The partition's category, with every bit that at least one of its boxes has.
    #[inline(always)]
    fn any(&self) -> Category {
        Category { bits: self.any_bits, ..self.common }
    }

    /// Whether all the partition's boxes pass the filter and are exact shapes; `None` if none of them passes.
    #[inline(always)]
    fn skips_narrow_phase(&self, filter: CategoryFilter) -> Option<bool> {
        (filter.passes(self.any()) && self.grid.len > 0)
            .then(|| self.common.is_whole_shape && filter.passes(self.common))
    }
}

#[inline(always)]
fn add_unless(body: Body, except: Body, list: &mut Vec<Body>) {
    if body != except {
        list.push(body);
    }
}
