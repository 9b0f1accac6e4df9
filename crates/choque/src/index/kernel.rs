//! Testing a bucket's boxes at once.
//!
//! The tests use the target's baseline vector instructions, unless the caller passes in wider ones.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4, f32x8, i32x8};

use super::bucket::{Bucket, Edges, LANES};
use crate::exact::units::{RANGE, REACH};
use crate::exact::{Bounds, Quad, Ray, Region, quad};

/// Several times the relative error of a few operations in `f32`.
const SLACK: f32 = 1.0 / (1 << 20) as f32;

/// A search's area as left, top, right and bottom, clamped to fit `i32`.
#[derive(Clone, Copy)]
pub(crate) struct Area(pub(crate) [i32; 4]);

impl Area {
    /// No body lies further from the origin than this.
    const LIMIT: i64 = RANGE.max.x + 1;

    #[inline]
    pub(crate) fn of(area: Bounds) -> Self {
        Self(
            [area.min.x, area.min.y, area.max.x, area.max.y]
                .map(|at| at.clamp(-Self::LIMIT, Self::LIMIT) as i32),
        )
    }

    #[inline(always)]
    pub(crate) fn of_quad<S: Simd>(area: Quad<S>) -> Self {
        Self(area.max(-Self::LIMIT as i32).min(Self::LIMIT as i32).to_array())
    }

    #[inline(always)]
    pub(crate) fn quad<S: Simd>(&self, simd: S) -> Quad<S> {
        Quad::load_array_ref(simd, &self.0)
    }

    #[inline]
    pub(crate) fn bounds(self) -> Bounds {
        Bounds::unpack(self.0)
    }

    /// A bit for each lane that overlaps the area.
    #[inline(always)]
    pub(super) fn lanes_with(&self, simd: impl Simd, bucket: &Bucket) -> u32 {
        quad::overlapping(simd, self.0, &bucket.edges.0)
    }

    #[inline]
    pub(super) fn lanes(self, bucket: &Bucket) -> u32 {
        dispatch!(Level::baseline(), simd => self.lanes_with(simd, bucket))
    }
}

/// The strip that a moving box sweeps, taken as endless, and a little widened to cover the error of `f32`.
///
/// ```text
///        /    /      A box touches the strip unless its corner that is
///  +--+ /    /       furthest to one side still falls short of that
///  +--+/+--+/        side's edge.
///     / +--+ start
/// ```
#[derive(Clone, Copy)]
pub(super) struct SweptLine {
    /// The edges that make a box's corner furthest to one side of the strip, then to the other.
    corners: [[usize; 2]; 2],
    /// For each side of the strip, the corner of the moving box that lies on the opposite edge.
    origins: [[i32; 2]; 2],
    normal: [f32; 2],
}

impl SweptLine {
    #[inline]
    pub(super) fn of(region: &Region) -> Self {
        let normal = region.delta.turned();
        let sides = [normal, -normal];
        Self {
            corners: sides.map(|side| [if side.x > 0 { 2 } else { 0 }, if side.y > 0 { 3 } else { 1 }]),
            origins: sides
                .map(|side| REACH.nearest(region.start.corner(-side)))
                .map(|at| [at.x as i32, at.y as i32]),
            normal: [normal.x as f32, normal.y as f32],
        }
    }

    /// A bit for each filled lane that touches the strip, and perhaps for some that nearly do.
    #[inline]
    pub(super) fn lanes(&self, bucket: &Bucket) -> u32 {
        dispatch!(Level::baseline(), simd => {
            let beyond = |side: usize, sign: f32| {
                let term = |axis: usize| {
                    let edge = i32x8::load_array_ref(simd, &bucket.edges.0[self.corners[side][axis] % 4]);
                    (edge - self.origins[side][axis]).to_float::<f32x8<_>>() * (sign * self.normal[axis])
                };
                let (x, y) = (term(0), term(1));
                (x + y).simd_ge((x.abs() + y.abs()) * -SLACK)
            };
            (beyond(0, 1.0) & beyond(1, -1.0)).to_bitmask()
        }) as u32
    }
}

/// A ray prepared for the slab test, which gives the times at which it may enter boxes. It is a little widened to cover
/// the error of `f32`.
pub(super) struct Slabs {
    /// For each axis, the index of the box edge that the ray meets first. The far edge's index is two further on.
    near: [usize; 2],
    /// The ray's start, shifted by the slack: x and y toward the near edges, then x and y away from the far ones.
    origins: [f32; 4],
    pub(super) time_per_unit: [f32; 4],
    /// The ray's displacement, as x, y, x, y.
    pub(super) delta: [f32; 4],
}

impl Slabs {
    #[inline(always)]
    pub(super) fn of<S: Simd>(simd: S, ray: &Ray) -> Self {
        let [x, y, end_x, end_y] = ray.points;
        let start = Quad::load_array(simd, [x, y, x, y]);
        // `end - start` could overflow, so the halves and the low bits are subtracted apart.
        let end = Quad::load_array(simd, [end_x, end_y, end_x, end_y]);
        let delta = ((end >> 1) - (start >> 1)).to_float::<f32x4<S>>() * 2.0
            + ((end & 1) - (start & 1)).to_float::<f32x4<S>>();
        let start = start.to_float::<f32x4<S>>();
        let slack = ((start.abs() + delta.abs()) * SLACK + 0.25).copysign(delta);
        Self {
            near: [2 * usize::from(end_x < x), 1 + 2 * usize::from(end_y < y)],
            origins: (start + slack * f32x4::load_array(simd, [1.0, 1.0, -1.0, -1.0])).to_array(),
            // A ray that doesn't move on an axis is taken to move by less than the slack, which avoids dividing by 0.
            time_per_unit: (f32x4::splat(simd, 1.0) / delta.abs().max(0.125).copysign(delta)).to_array(),
            delta: delta.to_array(),
        }
    }

    /// A bit for each lane whose box the ray may touch by the time `until`.
    #[inline(always)]
    pub(super) fn lanes(&self, simd: impl Simd, bucket: &Bucket, until: f32) -> u32 {
        self.entry_times(simd, &bucket.edges).simd_le(until).to_bitmask() as u32
    }

    /// For each lane, a lower bound on when the ray touches its box, or infinity if it never does.
    #[inline(always)]
    pub(super) fn entry_times<S: Simd>(&self, simd: S, edges: &Edges) -> f32x8<S> {
        let (mut entry, mut exit) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 2.0));
        for axis in 0..2 {
            let near = i32x8::load_array_ref(simd, &edges.0[self.near[axis] % 4]);
            let far = i32x8::load_array_ref(simd, &edges.0[(self.near[axis] + 2) % 4]);
            entry = entry.max((near.to_float::<f32x8<S>>() - self.origins[axis]) * self.time_per_unit[axis]);
            exit = exit.min((far.to_float::<f32x8<S>>() - self.origins[axis + 2]) * self.time_per_unit[axis]);
        }
        entry.simd_le(exit).select(entry, f32x8::splat(simd, f32::INFINITY))
    }
}

#[inline(always)]
pub(super) fn each_lane(mut lanes: u32, mut visit: impl FnMut(usize)) {
    while lanes != 0 {
        visit(lanes.trailing_zeros() as usize % LANES);
        lanes &= lanes - 1;
    }
}

const _: () = assert!(LANES == 8);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::body::Body;
    use crate::exact::{Point, Primitive};

    #[test]
    fn the_lanes_are_those_that_the_region_reaches() {
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..20_000 {
            let (bits, scale) = [(3, 1), (3, (1 << 24) - 1), (27, 1)][round % 3];
            let mut point =
                || Point::new(rng.i64(-1 << bits..1 << bits), rng.i64(-1 << bits..1 << bits)) * scale;
            let boxes = [(); LANES].map(|()| Bounds::between(point(), point()));
            let region = Region::moving(Bounds::between(point(), point()), point());
            let mut bucket = Bucket::empty();
            boxes.iter().enumerate().for_each(|(lane, &bounds)| bucket.set(lane, Body::NOBODY, bounds));
            let twin = |holds: &dyn Fn(Bounds) -> bool| {
                (0..LANES).map(|lane| u32::from(holds(boxes[lane])) << lane).sum::<u32>()
            };
            let (area, overlapped) = (Area::of(region.area), twin(&|bounds| bounds.overlaps(region.area)));
            assert_eq!(
                [area.lanes(&bucket), dispatch!(Level::new(), simd => area.lanes_with(simd, &bucket))],
                [overlapped; 2]
            );
            let reached = twin(&|bounds| region.reaches(bounds));
            assert_eq!(SweptLine::of(&region).lanes(&bucket) & reached, reached);

            let ray = Region::moving(Bounds::at(region.start.min), region.delta);
            let points = Ray::new(Bounds::sized(ray.start.min, ray.delta).packed());
            let times = dispatch!(Level::new(), simd => Slabs::of(simd, &points).entry_times(simd, &bucket.edges).to_array());
            for (bounds, time) in boxes.into_iter().zip(times) {
                let exact = Primitive::plain(bounds).ray_toi(ray.start.min, ray.delta);
                assert!(
                    exact.is_none_or(|exact| f64::from(time) <= exact.time().to_f64()),
                    "{ray:?} {bounds:?}"
                );
            }
        }
    }
}
