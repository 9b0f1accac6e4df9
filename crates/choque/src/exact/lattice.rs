//! Finding the cells of a grid that a region reaches.

use super::{Bounds, Point, Region, Units};

/// A sweep is followed in bands of this many cells.
const BAND: i64 = 8;

/// Where a grid's cells lie in the world.
#[derive(Clone, Copy)]
pub(crate) struct Lattice {
    /// The corner of cell (0, 0).
    pub(crate) origin: Point,
    pub(crate) cell_size: Point,
    /// The cells that exist. None is negative.
    pub(crate) cells: Bounds,
    /// How far a cell's content may stick out of it.
    pub(crate) overhang: Units,
}

impl Lattice {
    #[inline]
    pub(crate) fn bounds_of(&self, cells: Bounds) -> Bounds {
        let corner = |cell: Point| self.origin + cell.zip(self.cell_size, |index, size| index * size);
        Bounds::new(corner(cells.min), corner(cells.max))
    }

    /// The cells whose content may overlap `area`.
    #[inline]
    pub(crate) fn cells_near(&self, area: Bounds) -> Bounds {
        let local = area.grown(self.overhang).shifted(-self.origin);
        // Narrow unsigned numbers divide quickest, and a grid is at most 2^30 units across.
        let divide = |at: Units, size: Units| {
            let (at, size) = (at.clamp(0, u32::MAX.into()) as u32, size as u32);
            i64::from(if size.is_power_of_two() { at >> size.trailing_zeros() } else { at / size })
        };
        let end = local.max + self.cell_size - Point::splat(1);
        Bounds::new(local.min.zip(self.cell_size, divide), end.zip(self.cell_size, divide)).shared(self.cells)
    }

    /// Visits ranges of cells that together hold all that the region reaches, nearest first, none twice.
    #[inline]
    pub(crate) fn windows(&self, region: &mut Region, mut visit: impl FnMut(&mut Region, Bounds)) {
        let mut rest = self.cells_near(region.area);
        while rest.has_area() {
            let window;
            (window, rest) =
                if region.is_moving() { self.first_band(region, rest) } else { (rest, Bounds::NOWHERE) };
            if window.has_area() {
                visit(region, window);
            }
            if region.is_moving() {
                rest = rest.shared(self.cells_near(region.area));
            }
        }
    }

    /// Splits off the band that the sweep meets first, narrowed to where the sweep crosses it.
    fn first_band(&self, region: &Region, cells: Bounds) -> (Bounds, Bounds) {
        let along = region.delta.major_axis();
        let [band, rest] = if region.delta[along] > 0 {
            cells.split(along, cells.min[along] + BAND)
        } else {
            let [rest, band] = cells.split(along, cells.max[along] - BAND);
            [band, rest]
        };
        let extent = self.bounds_of(band).grown(self.overhang);
        let slope = region.delta[along.other()] as f64 / region.delta[along] as f64;
        let [entering, leaving] =
            [extent.min[along] - region.start.max[along], extent.max[along] - region.start.min[along]]
                .map(|gone| region.start.shifted(along.point(gone, (gone as f64 * slope) as Units)));
        (band.shared(self.cells_near(entering.hull(leaving).grown(2))), rest)
    }
}
