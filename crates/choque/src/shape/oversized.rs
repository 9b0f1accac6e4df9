//! The cells whose tiles stick out by more than a tile's side.
//!
//! A search of a grid is widened by the most that any of its tiles sticks out, so one vast tile would slow every
//! search. Those are listed apart, in classes a factor of 4 apart, and each class is searched by its own reach.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::cells::SIDE;
use crate::exact::{Bounds, Lattice, Point, Region, Units};

/// Each class with its reach, in order of that.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Oversized(Arc<Vec<(Units, Class)>>);

#[derive(Clone, Debug, PartialEq)]
struct Class {
    /// The cells, keyed by band of rows, then column, then row, so that a window is a few ranges.
    cells: BTreeSet<[i64; 3]>,
    /// The box around every cell that the class has ever held.
    hull: Bounds,
}

impl Oversized {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn insert(&mut self, cell: Point, overhang: Units) {
        let class = self.class_mut(overhang);
        class.hull = class.hull.hull(Bounds::sized(cell, Point::splat(1)));
        class.cells.insert(key(cell));
    }

    pub(super) fn remove(&mut self, cell: Point, overhang: Units) {
        self.class_mut(overhang).cells.remove(&key(cell));
    }

    fn class_mut(&mut self, overhang: Units) -> &mut Class {
        let (classes, reach) = (Arc::make_mut(&mut self.0), reach(overhang));
        let at = classes.binary_search_by_key(&reach, |it| it.0).unwrap_or_else(|at| {
            classes.insert(at, (reach, Class { cells: BTreeSet::new(), hull: Bounds::NOWHERE }));
            at
        });
        &mut classes[at].1
    }

    /// Whether any oversized tile may reach an area.
    #[inline]
    pub(super) fn are_near(&self, lattice: Lattice, area: Bounds) -> bool {
        self.0.iter().any(|(overhang, class)| lattice.bounds_of(class.hull).grown(*overhang).overlaps(area))
    }

    /// Visits each cell whose tile the region may reach.
    pub(super) fn scan(
        &self,
        lattice: Lattice,
        region: &mut Region,
        visit: &mut dyn FnMut(&mut Region, Point),
    ) {
        for &(overhang, ref class) in self.0.iter() {
            let window = Lattice { overhang, cells: class.hull, ..lattice }.cells_near(region.area);
            let mut from = [window.min.y / SIDE, window.min.x, 0];
            while window.has_area()
                && let Some(&[band, x, y]) =
                    class.cells.range(from..).next().filter(|key| key[0] * SIDE < window.max.y)
            {
                let cell = Point::new(x, y);
                from = match x {
                    _ if x < window.min.x => [band, window.min.x, 0],
                    _ if x >= window.max.x => [band + 1, window.min.x, 0],
                    _ => [band, x, y + 1],
                };
                if window.overlaps(Bounds::sized(cell, Point::splat(1))) {
                    visit(region, cell);
                }
            }
        }
    }

    /// Panics unless the classes hold just these cells, each by its tile's overhang.
    #[cfg(feature = "validate")]
    pub(super) fn validate(&self, cells: &[(Point, Units)]) {
        assert_eq!(self.0.iter().map(|(_, class)| class.cells.len()).sum::<usize>(), cells.len());
        for &(cell, overhang) in cells {
            let (_, class) = self.0.iter().find(|it| it.0 == reach(overhang)).expect("its class");
            assert!(
                class.cells.contains(&key(cell)) && class.hull.overlaps(Bounds::sized(cell, Point::splat(1)))
            );
        }
    }
}

/// The least power of 4 that is at least `overhang`.
fn reach(overhang: Units) -> Units {
    1 << (overhang as u64).next_power_of_two().ilog2().next_multiple_of(2)
}

fn key(cell: Point) -> [i64; 3] {
    [cell.y / SIDE, cell.x, cell.y]
}
