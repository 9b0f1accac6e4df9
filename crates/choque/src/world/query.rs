//! What is at a place, and what overlaps what.

use fearless_simd::{Level, Simd, dispatch};

use crate::exact::units::{self, REACH};
use crate::exact::{Bounds, Point};
use crate::{Body, Filter, Rect, Result, Vector, World};

impl World {
    /// The bodies that overlap a box, in order of id.
    pub fn query(&self, rect: Rect, filter: Filter<'_>) -> Result<Vec<Body>> {
        let mut found = Vec::new();
        self.query_into(rect, filter, &mut found).map(|()| found)
    }

    /// As [`query`](Self::query), replacing the contents of `found`.
    pub fn query_into(&self, rect: Rect, filter: Filter<'_>, found: &mut Vec<Body>) -> Result<()> {
        self.find(units::edges("the query's box", rect)?, filter, found);
        Ok(())
    }

    /// The bodies at a point, in order of id. A box holds its top and left edges, but not the other two.
    pub fn query_point(&self, point: impl Vector, filter: Filter<'_>) -> Result<Vec<Body>> {
        let mut found = Vec::new();
        self.find(Bounds::sized(units::point("the point", point)?, Point::splat(1)), filter, &mut found);
        Ok(found)
    }

    fn find(&self, area: Bounds, filter: Filter<'_>, found: &mut Vec<Body>) {
        let area = Bounds::new(REACH.nearest(area.min), REACH.nearest(area.max));
        found.clear();
        dispatch!(Level::new(), simd => self.find_with(simd, area, filter, found));
    }

    #[inline(always)]
    fn find_with(&self, simd: impl Simd, area: Bounds, filter: Filter<'_>, found: &mut Vec<Body>) {
        self.index.scan_area_with(
            simd,
            area,
            filter.wanted(),
            #[inline(always)]
            |seen| {
                if filter.sees(self, seen)
                    && (seen.is_certain || self.records[seen.body.0].overlaps_box(area))
                {
                    found.push(seen.body);
                }
            },
        );
        sort(found);
    }

    /// Every two bodies that overlap, the first on one of `layers_a` and the second on one of `layers_b`,
    /// in order of id. A pair that fits both ways round is given once, with the lower id first.
    pub fn pairs(&self, layers_a: u32, layers_b: u32) -> Result<Vec<[Body; 2]>> {
        let on = |layers: u32| -> (Vec<Body>, Vec<Rect<i32>>) {
            let records = self.records.iter().filter(|(_, record)| record.layers & layers != 0);
            let boxes = records.map(|(key, record)| {
                let [left, top, right, bottom] = record.extent().packed();
                (Body(key), Rect::new(left, top, right - left, bottom - top))
            });
            boxes.unzip()
        };
        let (firsts, boxes) = on(layers_a);
        let others = (layers_a != layers_b).then(|| on(layers_b));
        let (seconds, candidates) = match &others {
            None => (&firsts, crate::pairs(&boxes)?),
            Some((seconds, others)) => (seconds, crate::pairs_between(&boxes, others)?),
        };
        let candidates = candidates.into_iter().map(|[i, j]| [firsts[i as usize], seconds[j as usize]]);
        let mut found: Vec<_> = candidates
            .filter(|&[a, b]| {
                let (first, second) = (&self.records[a.0], &self.records[b.0]);
                let fits_reversed = first.layers & layers_b != 0 && second.layers & layers_a != 0;
                (a < b || !fits_reversed) && first.overlaps(second)
            })
            .collect();
        found.sort_unstable();
        Ok(found)
    }
}

/// A few ids are sorted by a fixed network of comparisons, which has no branch to mispredict.
#[inline(always)]
fn sort(bodies: &mut [Body]) {
    let Some(last @ ..8) = bodies.len().checked_sub(1) else { return bodies.sort_unstable() };
    let padded = |at: usize| bodies[at.min(last)].to_bits() | u64::from(at > last).wrapping_neg();
    let mut bits: [u64; 8] = std::array::from_fn(padded);
    // A loop over the network is not unrolled, and would keep the ids in memory.
    macro_rules! order {
        ($($low:literal $high:literal),*) => {$(
            (bits[$low], bits[$high]) = (bits[$low].min(bits[$high]), bits[$low].max(bits[$high]));
        )*};
    }
    order!(0 2, 1 3, 4 6, 5 7, 0 4, 1 5, 2 6, 3 7, 0 1, 2 3, 4 5, 6 7, 2 4, 3 5, 1 4, 3 6, 1 2, 3 4, 5 6);
    for at in (0..8).rev() {
        bodies[at.min(last)] = Body::from_valid_bits(bits[at]);
    }
}
