//! What of a body blocks a mover: its primitives, and the slopes that the stairs of its masks make.

use fearless_simd::{Level, dispatch};

use super::Record;
use crate::exact::{Bounds, Point, Primitive, Region};
use crate::index::Area;
use crate::shape::{Instance, STAIRS_GAP, STAIRS_REACH};

impl Record {
    /// Visits all that blocks a mover in a region: the primitives, and then the slopes of any mask.
    #[inline]
    pub(crate) fn obstacles(&self, region: &mut Region, mut visit: impl FnMut(&mut Region, Primitive)) {
        if self.compound.is_some() {
            return self.compound_obstacles(region, &mut visit);
        }
        let (radius, one_way) =
            (self.collider().radius as i32, self.one_way.filter(|_| region.heeds_one_way));
        visit(region, Primitive { radius, one_way, ..Primitive::plain(self.bounds()) });
    }

    #[inline(never)]
    fn compound_obstacles(&self, region: &mut Region, visit: &mut impl FnMut(&mut Region, Primitive)) {
        if region.is_moving() || !region.area.has_area() || !self.near_tiles(region, visit) {
            self.primitives(region, visit as &mut dyn FnMut(&mut Region, Primitive));
        }
        if self.has_mask() {
            self.slopes(*region, &mut |slope| visit(region, slope));
        }
    }

    /// Visits the primitives of the tiles in a small area. False, with none visited, if it has no tiles or they need a scan.
    #[inline(always)]
    fn near_tiles(&self, region: &mut Region, visit: &mut impl FnMut(&mut Region, Primitive)) -> bool {
        let Some(compound) = &self.compound else { return false };
        let (corner, area) = ([self.edges[0], self.edges[1]], Area::of(region.area));
        dispatch!(Level::baseline(), simd => compound.near_tiles(simd, corner, area.quad(simd), #[inline(always)] |tile| {
            tile.children(#[inline(always)] |child| {
                if region.area.overlaps(child.bounds) {
                    Instance { one_way: child.one_way.or(self.one_way), ..child }.still_primitives(region, visit);
                }
            });
        }))
    }

    #[inline(always)]
    pub(crate) fn has_mask(&self) -> bool {
        self.compound.as_ref().is_some_and(|compound| compound.has_mask())
    }

    #[inline(never)]
    fn slopes(&self, mut region: Region, visit: &mut dyn FnMut(Primitive)) {
        // Slopes lie close to pixels, so only the part of the region that is near some is searched.
        let mut near = Bounds::NOWHERE;
        self.primitives(&mut region.grown(STAIRS_GAP), |_, part| near = near.hull(part.bounds));
        region.area = region.area.shared(near.grown(STAIRS_GAP));
        if region.area.has_area() {
            self.children(&mut region.grown(STAIRS_REACH), |_, child| {
                child.slopes(&region, &|pixel| self.overlaps_box(pixel), visit)
            });
        }
    }

    /// The normal of the slope that lies over a point of a mask's pixel, on its face with the normal `face`.
    pub(crate) fn slope_over(&self, point: Point, face: Point) -> Option<Point> {
        let mut highest = None;
        self.slopes(Region::still(Bounds::at(point).grown(1)), &mut |slope| {
            let normal = slope.slant().filter(|normal| normal.dot(face) > 0);
            let height =
                |normal: Point| -slope.gap(Bounds::at(point).into(), normal) as f64 / normal.length();
            let over = normal.filter(|&normal| height(normal) >= -2.0);
            // Of those that meet at a corner, the longest is truest.
            let length = slope.bounds.size().dot(slope.bounds.size());
            highest = highest.max(over.map(|normal| ((height(normal) + 2.0).to_bits(), length, normal)));
        });
        highest.map(|(_, _, normal)| normal)
    }

    /// The tile or solid pixel that is nearest to a point of a slope.
    pub(crate) fn cell_under(&self, point: Point) -> Option<(i32, i32)> {
        let mut nearest = None;
        self.primitives(&mut Region::still(Bounds::at(point).grown(STAIRS_GAP)), |_, part| {
            let (on_it, best) = (part.bounds.nearest(point), nearest);
            let own = ((on_it - point).dot(on_it - point), part.cell_at(on_it));
            nearest = Some(best.map_or(own, |best| own.min(best)));
        });
        nearest?.1
    }
}
