//! Where a level's cells are, and where it has room for an actor.

use choque::Rect;

use crate::affine::{Affine, Point};
use crate::map::{Lattice, Orientation, Stagger};

/// What `Level`'s calls need besides its world. It lets a binding make them on a world of its own.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub(super) lattice: Lattice,
    /// Where the map's own pixel (0, 0) is in the world.
    pub(super) shift: Point,
    pub(super) area: Rect,
}

impl Layout {
    /// As numbers, which a binding can keep and copy as it does any.
    pub fn to_array(self) -> [f64; 11] {
        let (Rect { x, y, w, h }, [cell_w, cell_h], [dx, dy]) = (self.area, self.lattice.cell, self.shift);
        let (kind, length, shifts_even) = match self.lattice.orientation {
            Orientation::Orthogonal => (0, 0.0, false),
            Orientation::Isometric { left } => (1, left, false),
            Orientation::Staggered(Stagger { axis, shifts_even, side }) => {
                (2 + axis as u8, side, shifts_even)
            }
        };
        [x, y, w, h, cell_w, cell_h, dx, dy, kind.into(), length, shifts_even.into()]
    }

    /// From the numbers of [`to_array`](Self::to_array).
    pub fn from_array([x, y, w, h, cell_w, cell_h, dx, dy, kind, length, shifts_even]: [f64; 11]) -> Layout {
        let orientation = match kind as u8 {
            0 => Orientation::Orthogonal,
            1 => Orientation::Isometric { left: length },
            kind => Orientation::Staggered(Stagger {
                axis: (kind % 2).into(),
                shifts_even: shifts_even != 0.0,
                side: length,
            }),
        };
        Layout {
            lattice: Lattice { cell: [cell_w, cell_h], orientation },
            shift: [dx, dy],
            area: Rect::new(x, y, w, h),
        }
    }

    /// See `Level::cell_at`.
    pub(super) fn cell_at(self, point: Point) -> (i32, i32) {
        self.lattice.cell_at([0, 1].map(|axis| point[axis] - self.shift[axis])).into()
    }

    /// The same, or a message if the point is not finite.
    pub fn checked_cell_at(self, point @ [x, y]: Point) -> Result<(i32, i32), String> {
        let is_finite = x.is_finite() && y.is_finite();
        is_finite
            .then(|| self.cell_at(point))
            .ok_or_else(|| format!("the point is ({x}, {y}), but must be finite"))
    }

    /// A size for [`start`](Self::start), or a message.
    pub fn checked_size(size @ [w, h]: Point) -> Result<Point, String> {
        let is_sound = size.iter().all(|side| (0.0..f64::INFINITY).contains(side));
        is_sound
            .then_some(size)
            .ok_or_else(|| format!("the size is {w} by {h}, but must be finite and not negative"))
    }

    /// See `Level::cell_center`.
    pub fn cell_center(self, col: i32, row: i32) -> (f64, f64) {
        Affine::shift(self.shift).apply(self.lattice.center([col, row])).into()
    }

    /// See `Level::start`.
    pub fn start(self, spawn: Option<Rect>, size: Point, is_free: impl Fn(Rect) -> bool) -> Option<Rect> {
        let (origin, map_size) = ([self.area.x, self.area.y], [self.area.w, self.area.h]);
        let slack = [0, 1].map(|axis| map_size[axis] - size[axis]);
        let center = Point::from(spawn.unwrap_or(self.area).center());
        let ideal =
            [0, 1].map(|axis| (center[axis] - size[axis] / 2.0 - origin[axis]).min(slack[axis]).max(0.0));
        let rect = |at: Point| Rect::new(origin[0] + at[0], origin[1] + at[1], size[0], size[1]);
        let is_free =
            |at: Point| (0..2).all(|axis| (0.0..=slack[axis]).contains(&at[axis])) && is_free(rect(at));
        let cell = self.lattice.cell;
        let cells = (map_size[0] / cell[0]).max(map_size[1] / cell[1]).min(1024.0) as i32;
        (is_free(ideal).then_some(ideal))
            .or_else(|| nearest(ideal, cell.map(|side| side / 16.0), 64, &is_free))
            .or_else(|| nearest(ideal, cell, cells, &is_free))
            .map(rect)
    }
}

/// Searches a grid with this `step` in square rings around `ideal`, until no ring can hold a nearer place.
fn nearest(ideal: Point, step: Point, rings: i32, is_free: &dyn Fn(Point) -> bool) -> Option<Point> {
    let middle = [0, 1].map(|axis| (ideal[axis] / step[axis]).round());
    let (mut best, mut least) = (None, f64::INFINITY);
    for ring in 0..=rings {
        if f64::from(ring - 1) * step[0].min(step[1]) > least {
            break;
        }
        for offset in
            (-ring..=ring).flat_map(|along| [[along, -ring], [-ring, along], [ring, along], [along, ring]])
        {
            let at = [0, 1].map(|axis| (middle[axis] + f64::from(offset[axis])) * step[axis]);
            let distance = libm::hypot(at[0] - ideal[0], at[1] - ideal[1]);
            if distance < least && is_free(at) {
                (best, least) = (Some(at), distance);
            }
        }
    }
    best
}
