//! All that rays from one point reach.
//!
//! ```text
//!   \       /
//!    \     /  t = -1      The view is cut in four quarters. In each, a direction is its slope `t`, and the
//!     \   /               inverse of a straight wall's depth is linear in `t`. So the nearest walls are the
//!      eye ----> depth    upper envelope of some lines, whether or not the walls cross. Walls that share a
//!     /   \               corner get the very same `t` for it, so no seam lets light through.
//!    /     \  t = 1
//! ```
//!
//! Only the four operations and square roots of floats are used, so every platform gives the same bits.

mod blind;
mod envelope;
mod outline;
mod quarter;
mod round;
mod vec2;

use self::blind::Blind;
pub(crate) use self::blind::Cone;
use self::quarter::Quarter;
use crate::exact::{Point, Primitive, Region, Units};
use crate::query::Filter;
use crate::shape::Polygon;
use crate::side::Side;
use crate::store::Store;

/// Who looks, how far, and at what.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(crate) store: &'a Store,
    pub(crate) filter: Filter<'a>,
    pub(crate) eye: Point,
    pub(crate) radius: Units,
    pub(crate) cone: Option<Cone>,
}

impl View<'_> {
    /// `None` if that has no area.
    pub(crate) fn polygon(&self) -> Option<Polygon> {
        let (blind, mut spans) = (Blind::of(self), Vec::with_capacity(128));
        for side in [Side::Right, Side::Bottom, Side::Left, Side::Top] {
            let mut quarter = Quarter::new(self, side.outward());
            blind.darken(&mut quarter);
            quarter.look(&mut spans);
        }
        outline::polygon(self.eye, &spans)
    }

    /// Visits the primitives in a region.
    fn primitives(&self, region: Region, visit: &mut dyn FnMut(&Primitive)) {
        self.store.index().scan_area(region.area, self.filter.categories(), |seen| {
            if !self.filter.sees(self.store, seen) {
                return;
            }
            if seen.skips_narrow_phase {
                return visit(&Primitive::plain(seen.bounds));
            }
            self.store[seen.body].primitives(&mut region.clone(), |_, primitive| visit(&primitive));
        });
    }
}
