//! The stairs of a mask, which movers take as slopes.
//!
//! ```text
//!                  ..-o#####      Two or more steps in a row that are one pixel high are a slope. An edge goes
//!          ..-o############       from each outer corner to a later one, and a lead-in from the floor to the
//!  ____.-o#################       first. The pixels stay as they are, under those edges.
//! ```
//!
//! The rule is written for stairs that rise to the right, and applied in all eight orientations. It reads only the
//! pixels near one corner, so an edit needs no update.

use super::bitmap::Bitmap;
use super::runs::row;
use super::{Instance, ShapeKind};
use crate::exact::units::PIXEL;
use crate::exact::{Bounds, Lattice, Point, Primitive, PrimitiveKind, Region, Units};

/// The longest tread of a slope, in pixels.
const MAX_TREAD: i64 = 32;
/// An edge may span several steps that are in line and this long together. That keeps it within 4° of the true slope.
const MAX_SPAN: i64 = 9;
/// The highest step of a one-way mask that gets a ramp, in pixels.
const MAX_RISER: i64 = 4;
/// How far an edge may be from its corner.
pub(crate) const STAIRS_REACH: Units = (MAX_TREAD + 2) * PIXEL;
/// How far an edge may be from any pixel.
pub(crate) const STAIRS_GAP: Units = 2 * PIXEL;

impl Instance<'_> {
    /// Visits the edges that start at a mask's corners, and that the region reaches. `is_filled` is asked about the
    /// pixels just outside the mask, where other parts of its body may lie.
    pub(crate) fn slopes(
        &self,
        region: &Region,
        is_filled: &dyn Fn(Bounds) -> bool,
        visit: &mut dyn FnMut(Primitive),
    ) {
        let ShapeKind::Mask(mask) = self.kind else { return };
        let cells = Bounds::new(Point::ZERO, self.bounds.size().map(|size| size / PIXEL));
        let lattice = Lattice {
            origin: self.bounds.min,
            cell_size: Point::splat(PIXEL),
            cells,
            overhang: STAIRS_REACH,
        };
        let pixel = |at: Point| lattice.bounds_of(Bounds::sized(at, Point::splat(1)));
        let is_solid = |at: Point| match cells.overlaps(Bounds::sized(at, Point::splat(1))) {
            true => mask.get(at.x, at.y),
            false => is_filled(pixel(at)),
        };
        let mut offer = |corner: Point, along: Point, up: Point| {
            let (top, out) = (pixel(corner).corner(up - along), self.one_way.map(|side| side.outward()));
            let [back, forth] = [-along * MAX_TREAD - up * MAX_RISER, along * MAX_TREAD + up * MAX_SPAN]
                .map(|by| top + by * PIXEL);
            if !region.reaches(Bounds::between(back, forth))
                || out.is_some_and(|out| out.dot(up - along) <= 0)
            {
                return;
            }
            for (run, rise) in (Stairs { is_solid: &is_solid, along, up }).edges(corner, out == Some(up)) {
                let bounds = Bounds::between(top, top + (along * run + up * rise) * PIXEL);
                let normal = (up * run.abs() - along * rise.abs()).reduced();
                let kind = PrimitiveKind::Edge { normal, two_sided: false, tipped: false };
                if region.reaches(bounds) {
                    visit(Primitive {
                        kind,
                        one_way: self.one_way,
                        is_mask: true,
                        ..Primitive::plain(bounds)
                    });
                }
            }
        };
        lattice.windows(&mut region.clone(), |_, window| {
            each_corner(mask, window, |corner, outward| {
                let (level, upright) = (Point::new(outward.x, 0), Point::new(0, outward.y));
                if !is_solid(corner + level) && !is_solid(corner + upright) {
                    offer(corner, -level, upright);
                    offer(corner, -upright, level);
                }
            })
        });
    }
}

/// Visits each solid pixel of a window that has empty ones on two sides, with the diagonal between those.
fn each_corner(mask: &Bitmap, window: Bounds, mut visit: impl FnMut(Point, Point)) {
    for (x, y) in (window.min.x..window.max.x)
        .step_by(62)
        .flat_map(|x| (window.min.y..window.max.y).map(move |y| (x, y)))
    {
        // The first and the last of these 64 pixels are only neighbours.
        let (first, wanted) = (Point::new(x - 1, y), u64::MAX >> (64 - (window.max.x - x).min(62)) << 1);
        let own = row(mask, first);
        for (across, beside) in [(-1, own << 1), (1, own >> 1)] {
            let ends = own & !beside & wanted;
            for down in [-1, 1].into_iter().filter(|_| ends != 0) {
                let mut corners = ends & !row(mask, first + Point::new(0, down));
                while corners != 0 {
                    visit(first + Point::new(corners.trailing_zeros().into(), 0), Point::new(across, down));
                    corners &= corners - 1;
                }
            }
        }
    }
}

/// A mask's pixels, seen so that its stairs rise toward `up` as they go `along`.
struct Stairs<'a, F> {
    is_solid: &'a F,
    along: Point,
    up: Point,
}

impl<F: Fn(Point) -> bool> Stairs<'_, F> {
    /// The edges from the outer corner of a pixel, each as its run and rise in pixels. Nothing else would lift a
    /// walker onto a small step of a mask that is `one_way` from above, so that gets a ramp of 45°.
    fn edges(&self, corner: Point, one_way: bool) -> impl Iterator<Item = (i64, i64)> + use<F> {
        let is_low = self.solid(corner, -1, -1) || !self.solid(corner, 0, -1);
        let tread =
            self.tread(corner).filter(|&tread| is_low || self.tread(self.at(corner, tread, 1)).is_some());
        let lead_in = tread.filter(|_| is_low).and_then(|tread| Some(self.floor_before(corner)?.min(tread)));
        let riser = one_way.then(|| if is_low { Some(1) } else { self.riser(corner) }).flatten();
        let lead_ins = lead_in.map(|run| (-run, -1)).into_iter().chain(riser.map(|rise| (-rise, -rise)));
        lead_ins.chain(tread.map(|tread| self.steepest(corner, tread)))
    }

    /// The height of a small step up to a corner, if the floor before it has room for a ramp.
    fn riser(&self, corner: Point) -> Option<i64> {
        let rise = (2..=MAX_RISER).find(|&rise| self.solid(corner, -1, -rise))?;
        self.solid(corner, -rise, -rise).then_some(rise)
    }

    /// The length of the tread from a corner to a step that is one pixel high, if there is one.
    fn tread(&self, corner: Point) -> Option<i64> {
        let end = (1..=MAX_TREAD).find(|&run| self.solid(corner, run, 1) || !self.solid(corner, run, 0))?;
        (self.solid(corner, end, 1) && !self.solid(corner, end, 2)).then_some(end)
    }

    /// The length of the floor that leads up to a low step, unless that is a tread, which has its own edge.
    fn floor_before(&self, corner: Point) -> Option<i64> {
        match (1..=MAX_TREAD + 1).find(|&run| self.solid(corner, -run, 0) || !self.solid(corner, -run, -1)) {
            Some(end) => self.solid(corner, -end, 0).then_some(end - 1),
            None => Some(MAX_TREAD),
        }
    }

    /// The steepest line to a later corner that leaves none between more than a pixel behind it.
    fn steepest(&self, corner: Point, tread: i64) -> (i64, i64) {
        let (mut runs, mut best) = ([tread; MAX_SPAN as usize], (tread, 1));
        for rise in 2..=MAX_SPAN {
            let last = runs[rise as usize - 2];
            let next = (last < MAX_SPAN).then(|| self.tread(self.at(corner, last, rise - 1))).flatten();
            let Some(run) = next.map(|tread| last + tread).filter(|&run| run <= MAX_SPAN) else { break };
            runs[rise as usize - 1] = run;
            if rise * best.0 > best.1 * run
                && (1..rise).all(|step| runs[step as usize - 1] * rise - run * step < rise)
            {
                best = (run, rise);
            }
        }
        best
    }

    #[inline]
    fn at(&self, corner: Point, run: i64, rise: i64) -> Point {
        corner + self.along * run + self.up * rise
    }

    #[inline]
    fn solid(&self, corner: Point, run: i64, rise: i64) -> bool {
        (self.is_solid)(self.at(corner, run, rise))
    }
}
