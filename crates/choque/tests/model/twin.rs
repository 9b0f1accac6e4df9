//! A body as the brute-force twin keeps it: a flat list of convex pieces.

use std::collections::BTreeMap;

use choque::{Body, Kind, Side};

use crate::geometry::{Convex, PX, Xy, add};

#[derive(Clone, Debug)]
pub(crate) struct Twin {
    /// `None` until it is added.
    pub(crate) id: Option<Body>,
    pub(crate) owner: Option<Body>,
    pub(crate) kind: Kind,
    pub(crate) rect: Convex,
    /// How far pieces may stick out of `rect`.
    pub(crate) overhang: i64,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) grid: Option<Box<Grid>>,
    pub(crate) is_box: bool,
    pub(crate) one_way: Option<Side>,
    pub(crate) layers: u32,
    pub(crate) collides_with: u32,
    pub(crate) blocks: bool,
    pub(crate) max_slope: f64,
    pub(crate) tag: u64,
    /// In 2^-32 px. It is unknown after a move that the twin could not compute.
    pub(crate) carry: Option<Xy>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub(crate) convex: Convex,
    pub(crate) one_way: Option<Side>,
    pub(crate) cell: Option<Cell>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Cell {
    Tile(Xy),
    /// Solid pixels side by side in a mask, by the first of them.
    Run(Xy),
}

#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub(crate) tileset: Tileset,
    /// The first column and row, and how many there are.
    pub(crate) first: Xy,
    pub(crate) count: Xy,
    pub(crate) cell_size: Xy,
    /// By row and then column. A cell that isn't listed is 0.
    pub(crate) ids: BTreeMap<(i64, i64), u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tileset {
    Mask,
    /// Every tile fills its cell.
    Blocks,
    /// Tile 2 is one-way, 3 is a slab that sticks out of its cell, and 4 is a ramp.
    Shaped,
}

impl Piece {
    pub(crate) fn plain(convex: Convex) -> Self {
        Self { convex, one_way: None, cell: None }
    }

    /// An upright segment between two pixels of a run only touches them, as it would two tiles.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        let is_on_seam = |run: &Self, Self { convex, .. }: &Self| {
            matches!(run.cell, Some(Cell::Run(_)))
                && convex.size()[0] == 0
                && (convex.min[0] - run.convex.min[0]) % PX == 0
        };
        self.convex.overlaps(&other.convex) && !is_on_seam(self, other) && !is_on_seam(other, self)
    }
}

impl Twin {
    pub(crate) fn of_box(rect: Convex) -> Self {
        Self {
            id: None,
            owner: None,
            kind: Kind::Solid,
            rect,
            overhang: 0,
            pieces: vec![Piece::plain(rect)],
            grid: None,
            is_box: true,
            one_way: None,
            layers: 1,
            collides_with: !0,
            blocks: true,
            max_slope: 1.0,
            tag: 0,
            carry: Some([0; 2]),
        }
    }

    pub(crate) fn of_pieces(pieces: Vec<Convex>) -> Self {
        let rect = pieces.iter().fold(pieces[0], |hull, piece| hull.hull(piece));
        Self { pieces: pieces.into_iter().map(Piece::plain).collect(), is_box: false, ..Self::of_box(rect) }
    }

    pub(crate) fn of_grid(grid: Grid, corner: Xy) -> Self {
        let rect = Convex::rect(corner, grid.size());
        let overhang = if grid.tileset == Tileset::Shaped { PX } else { 0 };
        let pieces = grid.pieces(corner);
        Self { overhang, pieces, grid: Some(Box::new(grid)), is_box: false, ..Self::of_box(rect) }
    }

    /// The pieces whose boxes touch an area.
    pub(crate) fn pieces_near(&self, area: Convex) -> impl Iterator<Item = Piece> {
        let pieces = if self.is_near(&area) { &self.pieces[..] } else { &[] };
        let near = pieces.iter().filter(move |piece| piece.convex.is_within(0, &area));
        near.map(|&piece| Piece { one_way: piece.one_way.or(self.one_way), ..piece })
    }

    pub(crate) fn is_near(&self, area: &Convex) -> bool {
        self.rect.is_within(self.overhang, area)
    }

    pub(crate) fn overlaps(&self, other: &Convex) -> bool {
        self.is_near(other) && self.pieces.iter().any(|piece| piece.convex.overlaps(other))
    }

    pub(crate) fn notices(&self, other: &Self) -> bool {
        self.collides_with & other.layers != 0 && self.owner != other.id && other.owner != self.id
    }

    pub(crate) fn senses(&self, actor: &Self) -> bool {
        self.collides_with & actor.layers != 0 && actor.notices(self)
    }

    pub(crate) fn shift(&mut self, by: Xy) {
        self.rect = self.rect.shifted(by);
        self.pieces.iter_mut().for_each(|piece| piece.convex = piece.convex.shifted(by));
    }
}

impl Grid {
    pub(crate) fn size(&self) -> Xy {
        [0, 1].map(|axis| self.count[axis] * self.cell_size[axis])
    }

    /// The cell that is nearest to a point, which is measured from the grid's corner.
    pub(crate) fn cell_near(&self, point: Xy) -> Xy {
        [0, 1].map(|axis| {
            self.first[axis] + (point[axis] / self.cell_size[axis]).clamp(0, self.count[axis] - 1)
        })
    }

    pub(crate) fn get(&self, [col, row]: Xy) -> u32 {
        self.ids.get(&(row, col)).copied().unwrap_or(0)
    }

    /// Sets a cell, and gives all that it set. A mask is set in blocks of 2 px, since steps of one pixel are slopes,
    /// which `stairs` checks.
    pub(crate) fn set(&mut self, [col, row]: Xy, id: u32) -> Vec<Xy> {
        let is_mask = self.tileset == Tileset::Mask;
        let block = [[col, row], [col ^ 1, row], [col, row ^ 1], [col ^ 1, row ^ 1]];
        let cells = &block[..if is_mask { 4 } else { 1 }];
        for &[col, row] in cells {
            match id {
                0 => self.ids.remove(&(row, col)),
                _ => self.ids.insert((row, col), if is_mask { 1 } else { id }),
            };
        }
        cells.to_vec()
    }

    pub(crate) fn pieces(&self, corner: Xy) -> Vec<Piece> {
        let (mut pieces, [w, h]) = (Vec::<Piece>::new(), self.cell_size);
        for (&(row, col), &id) in &self.ids {
            let (convex, one_way) = match (self.tileset, id) {
                (Tileset::Shaped, 2) => (Convex::rect([0, 0], [w, h]), Some(Side::Top)),
                (Tileset::Shaped, 3) => (Convex::rect([-PX, 0], [w + 2 * PX, PX]), None),
                (Tileset::Shaped, 4) => (Convex::triangle([[0, h], [w, 0], [w, h]]), None),
                _ => (Convex::rect([0, 0], [w, h]), None),
            };
            let convex = convex.shifted(add(corner, [(col - self.first[0]) * w, (row - self.first[1]) * h]));
            match (self.tileset, pieces.last_mut()) {
                (Tileset::Mask, Some(run)) if run.convex.max == add(convex.min, [0, h]) => {
                    run.convex.max = convex.max;
                }
                (Tileset::Mask, _) => {
                    pieces.push(Piece { convex, one_way, cell: Some(Cell::Run([col, row])) })
                }
                _ => pieces.push(Piece { convex, one_way, cell: Some(Cell::Tile([col, row])) }),
            }
        }
        pieces
    }
}
