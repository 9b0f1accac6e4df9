//! Where a grid's cells are, in the pixels that Tiled draws.
//!
//! ```text
//!   isometric       staggered along y     hexagonal along y
//!       /\             /\/\/\               /\ /\
//!      /00\            \/\/\/\             |00|10|
//!     /\  /\            \/\/\/              \/ \/ \
//!    /01\/10\                               |01|11|
//! ```

use choque::Rect;

use crate::affine::{Affine, Point, around, corners, sized};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Orientation {
    #[default]
    Orthogonal,
    /// The box of cell (0, 0) starts this far from the map's left edge.
    Isometric {
        left: f64,
    },
    Staggered(Stagger),
}

/// Every other column (axis 0) or row (axis 1) is shifted by half a cell, and fits between its neighbours' points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stagger {
    pub(crate) axis: usize,
    pub(crate) shifts_even: bool,
    /// The length of a hexagon's sides along the axis. A diamond's is 0.
    pub(crate) side: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Lattice {
    /// The size of the box around a cell.
    pub(crate) cell: Point,
    pub(crate) orientation: Orientation,
}

impl Stagger {
    /// Turns x and y into along the axis and across it, or back.
    fn turned<T>(self, [x, y]: [T; 2]) -> [T; 2] {
        if self.axis == 0 { [x, y] } else { [y, x] }
    }

    /// The length of a cell's point along the axis, and half of the cell's size across it.
    fn point(self, cell: Point) -> Point {
        let [along, across] = self.turned(cell);
        [(along - self.side) / 2.0, across / 2.0]
    }

    /// How many half cells a column or row is shifted by.
    fn shift(self, line: f64) -> f64 {
        f64::from((line % 2.0 == 0.0) == self.shifts_even)
    }
}

impl Lattice {
    pub(crate) fn orthogonal(cell: Point) -> Lattice {
        Lattice { cell, orientation: Orientation::Orthogonal }
    }

    /// Tiled measures an isometric map by its rows, whether or not it is infinite.
    pub(crate) fn isometric(cell: Point, rows: u32) -> Lattice {
        let left = (f64::from(rows) * cell[0] / 2.0).floor() - cell[0] / 2.0;
        Lattice { cell, orientation: Orientation::Isometric { left } }
    }

    pub(crate) fn is_orthogonal(self) -> bool {
        self.orientation == Orientation::Orthogonal
    }

    /// The top left corner of the box around a cell.
    pub(crate) fn corner(self, cell: [impl Into<f64>; 2]) -> Point {
        let ([col, row], [w, h]) = (cell.map(Into::into), self.cell);
        match self.orientation {
            Orientation::Orthogonal => [col * w, row * h],
            Orientation::Isometric { left } => [left + (col - row) * w / 2.0, (col + row) * h / 2.0],
            Orientation::Staggered(stagger) => {
                let ([line, index], [point, half]) = (stagger.turned([col, row]), stagger.point(self.cell));
                stagger.turned([line * (point + stagger.side), (2.0 * index + stagger.shift(line)) * half])
            }
        }
    }

    pub(crate) fn center(self, cell: [i32; 2]) -> Point {
        Affine::shift(self.corner(cell)).apply(self.cell.map(|side| side / 2.0))
    }

    /// The column and row of the cell that holds a point.
    pub(crate) fn cell_at(self, [x, y]: Point) -> [i32; 2] {
        let [w, h] = self.cell;
        let cell = match self.orientation {
            Orientation::Orthogonal => [x / w, y / h],
            Orientation::Isometric { left } => {
                let across = (x - left) / w - 0.5;
                [y / h + across, y / h - across]
            }
            Orientation::Staggered(stagger) => {
                let ([along, across], [point, half]) = (stagger.turned([x, y]), stagger.point(self.cell));
                let index = |line: f64| (across / half - stagger.shift(line)) / 2.0;
                let (step, line) = (point + stagger.side, (along / (point + stagger.side)).floor());
                // Beside a cell's point lie the ends of the line before.
                let off_center = (2.0 * index(line).rem_euclid(1.0) - 1.0).abs();
                let line = line - f64::from(along - line * step < point * off_center);
                stagger.turned([line, index(line)])
            }
        };
        cell.map(|index| index.floor() as i32)
    }

    /// A cell's corners within its box.
    pub(crate) fn footprint(self) -> Vec<Point> {
        let stagger = match self.orientation {
            Orientation::Orthogonal => return corners(sized(self.cell)).into(),
            Orientation::Isometric { .. } => Stagger { axis: 0, shifts_even: false, side: 0.0 },
            Orientation::Staggered(stagger) => stagger,
        };
        let [point, half] = stagger.point(self.cell);
        let (far, end) = (point + stagger.side, 2.0 * point + stagger.side);
        let points =
            [[0.0, half], [point, 0.0], [far, 0.0], [end, half], [far, 2.0 * half], [point, 2.0 * half]];
        points.map(|point| stagger.turned(point)).into()
    }

    pub(crate) fn cell_area(self) -> f64 {
        let [w, h] = self.cell;
        match self.orientation {
            Orientation::Orthogonal => w * h,
            Orientation::Isometric { .. } => w * h / 2.0,
            Orientation::Staggered(stagger) => (w * h + stagger.side * self.cell[1 - stagger.axis]) / 2.0,
        }
    }

    /// The box around a block of cells.
    pub(crate) fn pixels(self, Rect { x, y, w, h }: Rect) -> Rect {
        if self.is_orthogonal() || w * h == 0.0 {
            return Affine::scale(self.cell).cover(Rect::new(x, y, w, h));
        }
        // Of two staggered lines side by side, either may stick out the farther.
        let ends = |start: f64, count: f64| [start, start + f64::from(count > 1.0), start + count - 1.0];
        let cells = ends(x, w).into_iter().flat_map(|col| ends(y, h).map(|row| self.corner([col, row])));
        around(cells.flat_map(|corner| [corner, Affine::shift(corner).apply(self.cell)])).unwrap_or_default()
    }

    /// From the positions of an isometric map's objects to pixels. Other maps' objects are in pixels already.
    pub(crate) fn projection(self) -> Option<Affine> {
        let Orientation::Isometric { left } = self.orientation else { return None };
        let [w, h] = self.cell;
        Some(Affine { across: [w / h / 2.0, 0.5], down: [-w / h / 2.0, 0.5], origin: [left + w / 2.0, 0.0] })
    }
}
