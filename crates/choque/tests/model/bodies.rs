//! Random bodies, each made twice: for the library, and as a flat list of convex pieces.

use choque::{Kind, Mask, Polygon, Shape, Side, Tiles};
use fastrand::Rng;

use crate::geometry::{Convex, Xy, add, pixels};

pub(crate) const PX: i64 = 256;
pub(crate) const ARENA: i64 = 64 * PX;
pub(crate) const SIDES: [Side; 4] = [Side::Top, Side::Bottom, Side::Left, Side::Right];

#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub(crate) cols: usize,
    pub(crate) ids: Vec<u32>,
    cell: Xy,
    is_mask: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Twin {
    pub(crate) kind: Kind,
    pub(crate) rect: Convex,
    pub(crate) pieces: Vec<(Convex, Option<Side>)>,
    pub(crate) grid: Option<Grid>,
    pub(crate) is_box: bool,
    pub(crate) one_way: Option<Side>,
    pub(crate) layers: u32,
    pub(crate) collides_with: u32,
    pub(crate) blocks: bool,
    /// In 2^-32 px.
    pub(crate) carry: Xy,
}

impl Twin {
    pub(crate) fn of_box(kind: Kind, rect: Convex) -> Self {
        let (pieces, blocks) = (vec![(rect, None)], kind == Kind::Solid);
        Self {
            kind,
            rect,
            pieces,
            grid: None,
            is_box: true,
            one_way: None,
            layers: 1,
            collides_with: !0,
            blocks,
            carry: [0; 2],
        }
    }

    pub(crate) fn of_pieces(pieces: Vec<Convex>) -> Self {
        let min = [0, 1].map(|axis| pieces.iter().map(|piece| piece.min[axis]).min().unwrap());
        let max = [0, 1].map(|axis| pieces.iter().map(|piece| piece.max[axis]).max().unwrap());
        let rect = Convex::rect(min, [max[0] - min[0], max[1] - min[1]]);
        Self {
            pieces: pieces.into_iter().map(|piece| (piece, None)).collect(),
            is_box: false,
            ..Self::of_box(Kind::Solid, rect)
        }
    }

    pub(crate) fn faces(&self) -> impl Iterator<Item = (&Convex, Option<Side>)> {
        self.pieces.iter().map(|(piece, face)| (piece, face.or(self.one_way)))
    }

    pub(crate) fn overlaps(&self, other: &Convex) -> bool {
        self.pieces.iter().any(|(piece, _)| piece.overlaps(other))
    }

    pub(crate) fn shift(&mut self, by: Xy) {
        self.rect = self.rect.shifted(by);
        self.pieces.iter_mut().for_each(|(piece, _)| *piece = piece.shifted(by));
    }

    /// Tile 2 is one-way, 3 is a slab that sticks out of its cell, and 4 is a ramp.
    pub(crate) fn lay_cells(&mut self) {
        let Some(Grid { cols, ids, cell: [w, h], is_mask }) = &self.grid else { return };
        let cells = ids.iter().enumerate().filter(|(_, id)| **id != 0).map(|(index, &id)| {
            let (piece, face) = match if *is_mask { 1 } else { id } {
                1 => (Convex::rect([0, 0], [*w, *h]), None),
                2 => (Convex::rect([0, 0], [*w, *h]), Some(Side::Top)),
                3 => (Convex::rect([-PX, 0], [w + 2 * PX, PX]), None),
                _ => (Convex::triangle([[0, *h], [*w, 0], [*w, *h]]), None),
            };
            (piece.shifted(add(self.rect.min, [(index % cols) as i64 * w, (index / cols) as i64 * h])), face)
        });
        self.pieces = cells.collect();
    }
}

/// Where things are made, and of what.
pub(crate) struct Dice {
    pub(crate) rng: Rng,
    pub(crate) origin: Xy,
    /// Lengths are multiples of this, and the coarser it is, the more often edges and corners line up.
    pub(crate) grain: i64,
    pub(crate) slants: bool,
}

impl Dice {
    pub(crate) fn length(&mut self, low: i64, high: i64) -> i64 {
        (self.rng.i64(low..=high).div_euclid(self.grain) * self.grain).max(low)
    }

    pub(crate) fn size(&mut self) -> Xy {
        let most = [self.grain.max(3), 8 * PX, 16 * PX][self.rng.usize(..3)];
        [(); 2].map(|()| self.length(self.grain, most))
    }

    /// Far enough inside the arena for any shape that starts there.
    pub(crate) fn place(&mut self) -> Xy {
        add(self.origin, [(); 2].map(|()| self.length(4 * PX, ARENA - 28 * PX)))
    }

    pub(crate) fn rect(&mut self) -> Convex {
        Convex::rect(self.place(), self.size())
    }

    pub(crate) fn delta(&mut self) -> Xy {
        let most = match self.rng.u8(..40) {
            0 => 1 << 30,
            1..10 => 2 * ARENA,
            10..14 => 3,
            _ => 8 * PX,
        };
        [(); 2].map(|()| if self.rng.u8(..6) == 0 { 0 } else { self.length(-most, most) })
    }

    pub(crate) fn layers(&mut self) -> u32 {
        [1, 1, 1, 2, 3, 3][self.rng.usize(..6)]
    }

    pub(crate) fn tile_id(&mut self) -> u32 {
        [0, 0, 0, 1, 1, 2, 3, 4][self.rng.usize(..if self.slants { 8 } else { 7 })]
    }

    pub(crate) fn shape(&mut self) -> (Shape, Twin) {
        match self.rng.u8(..if self.slants { 10 } else { 6 }) {
            0..3 => {
                let rect = self.rect();
                (rect.pixels().into(), Twin::of_box(Kind::Solid, rect))
            }
            3 => {
                let rects = vec![self.rect(), self.rect()];
                (Shape::group(rects.iter().map(Convex::pixels)), Twin::of_pieces(rects))
            }
            kind @ 4..6 => self.grid(kind == 4),
            6..9 => self.triangle(),
            _ => {
                let (centre, points) = self.star(4 * PX);
                let fan = (0..points.len()).map(|index| {
                    Convex::triangle([centre, points[index], points[(index + 1) % points.len()]])
                });
                (polygon(&points), Twin::of_pieces(fan.collect()))
            }
        }
    }

    fn triangle(&mut self) -> (Shape, Twin) {
        let (a, b) = (self.place(), self.place());
        let c = if self.rng.u8(..3) == 0 { b } else { self.place() };
        if a == b {
            self.triangle()
        } else {
            (polygon(&[a, b, c]), Twin::of_pieces(vec![Convex::triangle([a, b, c])]))
        }
    }

    /// A concave outline that its centre sees all of. The centre is off the grain, so that no segment
    /// lies along a seam of the twin's fan.
    pub(crate) fn star(&mut self, most: i64) -> (Xy, Vec<Xy>) {
        let centre = add(self.place(), [4 * PX, 4 * PX]);
        let spokes = [[2, 0], [1, 1], [0, 2], [-1, 1], [-2, 0], [-1, -1], [0, -2], [1, -1]];
        let mut points = spokes
            .map(|spoke| (spoke, self.length(PX, most)))
            .map(|([x, y], reach)| add(centre, [x * reach, y * reach]));
        if self.rng.bool() {
            points.reverse();
        }
        (add(centre, [7, 3]), points.into())
    }

    fn grid(&mut self, is_mask: bool) -> (Shape, Twin) {
        let (cols, rows) = (self.rng.usize(1..6), self.rng.usize(1..6));
        let cell = if is_mask { [PX; 2] } else { [(); 2].map(|()| self.length(PX, 4 * PX)) };
        let ids: Vec<_> = (0..cols * rows).map(|_| self.tile_id().min(if is_mask { 1 } else { 4 })).collect();
        let shape: Shape = if is_mask {
            Mask::from_fn(cols as u32, rows as u32, |x, y| ids[y as usize * cols + x as usize] != 0)
                .unwrap()
                .into()
        } else {
            let slab = Convex::rect([-PX, 0], [cell[0] + 2 * PX, PX]).pixels();
            let tiles = Tiles::new(&ids.chunks(cols).collect::<Vec<_>>(), pixels(cell))
                .unwrap()
                .one_way(2, Side::Top);
            tiles
                .shapes(3, [slab])
                .unwrap()
                .shapes(4, [polygon(&[[0, cell[1]], [cell[0], 0], cell])])
                .unwrap()
                .into()
        };
        let rect = Convex::rect(self.place(), [cell[0] * cols as i64, cell[1] * rows as i64]);
        let mut twin = Twin { grid: Some(Grid { cols, ids, cell, is_mask }), ..Twin::of_pieces(vec![rect]) };
        twin.lay_cells();
        (shape.at(pixels(rect.min)), twin)
    }
}

pub(crate) fn polygon(points: &[Xy]) -> Shape {
    Polygon::new(points.iter().copied().map(pixels)).unwrap().into()
}
