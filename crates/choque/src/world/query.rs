//! What is at a place, and what overlaps what.

use fearless_simd::{Level, Simd, dispatch};

use crate::exact::units::{self, REACH};
use crate::exact::{Bounds, Point};
use crate::index::Sorter;
use crate::{Body, Filter, Rect, Result, Vector, World};

impl World {
    /// The bodies that overlap a box, in order of id.
    pub fn query(&self, rect: Rect, filter: Filter<'_>) -> Result<Vec<Body>> {
        let mut found = Vec::new();
        self.query_into(rect, filter, &mut found).map(|()| found)
    }

    /// As [`query`](Self::query), replacing the contents of `found`.
    pub fn query_into(&self, rect: Rect, filter: Filter<'_>, found: &mut Vec<Body>) -> Result<()> {
        dispatch!(Level::new(), simd => {
            self.find(simd, units::edges("the query's box", rect)?, filter, found);
            Ok(())
        })
    }

    /// The bodies at a point, in order of id. A box holds its top and left edges, but not the other two.
    pub fn query_point(&self, point: impl Vector, filter: Filter<'_>) -> Result<Vec<Body>> {
        Ok(self.at_point(units::point("the point", point)?, filter))
    }

    fn at_point(&self, point: Point, filter: Filter<'_>) -> Vec<Body> {
        let (area, mut found) = (Bounds::sized(point, Point::splat(1)), Vec::new());
        dispatch!(Level::baseline(), simd => self.find(simd, area, filter, &mut found));
        found
    }

    #[inline(always)]
    fn find(&self, simd: impl Simd, area: Bounds, filter: Filter<'_>, found: &mut Vec<Body>) {
        let area = Bounds::new(REACH.nearest(area.min), REACH.nearest(area.max));
        let mut found = Sorter::new(found);
        self.index.scan_area_with(
            simd,
            area,
            filter.wanted(),
            #[inline(always)]
            |seen| {
                if filter.sees(self, seen)
                    && (seen.is_certain || self.records[seen.body.0].overlaps_box(area))
                {
                    found.add(seen.body);
                }
            },
        );
        found.finish(simd);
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
