//! A grid of tile ids, in chunks, so that empty ground costs nothing and a copy shares all that it can.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::exact::{Beam, Bounds, Lattice, Point};
use crate::world::Digest;

const SIDE: i64 = 32;
/// A grid with more chunks than this lists only those that exist.
const MOST_LISTED_CHUNKS: i64 = 1 << 14;

#[derive(Clone)]
struct Chunk {
    /// A bit for each cell that isn't 0, a word for each row.
    filled: [u32; SIDE as usize],
    ids: [[u32; SIDE as usize]; SIDE as usize],
}

#[derive(Clone)]
enum Directory {
    Full {
        across: i64,
        chunks: Vec<Option<Arc<Chunk>>>,
    },
    /// By row, then column.
    Sparse(BTreeMap<(i64, i64), Arc<Chunk>>),
}

/// Cells count from (0, 0), and every one that is asked for must be within the size.
#[derive(Clone)]
pub(super) struct Cells(Directory);

impl Cells {
    pub(super) fn new(size: Point) -> Self {
        let Point { x: across, y: down } = size.map(|cells| (cells + SIDE - 1) / SIDE);
        Self(match across * down {
            count @ ..=MOST_LISTED_CHUNKS => Directory::Full { across, chunks: vec![None; count as usize] },
            _ => Directory::Sparse(BTreeMap::new()),
        })
    }

    #[inline(always)]
    fn chunk(&self, at: Point) -> Option<&Chunk> {
        match &self.0 {
            Directory::Full { across, chunks } => chunks[(at.y * across + at.x) as usize].as_deref(),
            Directory::Sparse(chunks) => chunks.get(&(at.y, at.x)).map(Arc::as_ref),
        }
    }

    fn chunk_mut(&mut self, at: Point) -> &mut Chunk {
        let empty = || Arc::new(Chunk { filled: [0; _], ids: [[0; _]; _] });
        Arc::make_mut(match &mut self.0 {
            Directory::Full { across, chunks } => {
                chunks[(at.y * *across + at.x) as usize].get_or_insert_with(empty)
            }
            Directory::Sparse(chunks) => chunks.entry((at.y, at.x)).or_insert_with(empty),
        })
    }

    pub(super) fn get(&self, cell: Point) -> u32 {
        let chunk = self.chunk(cell.map(|at| at / SIDE));
        chunk.map_or(0, |chunk| chunk.ids[(cell.y % SIDE) as usize][(cell.x % SIDE) as usize])
    }

    /// Sets cells rightward from `start`.
    pub(super) fn set_row(&mut self, mut start: Point, mut ids: &[u32]) {
        while !ids.is_empty() {
            let (at, col, row) =
                (start.map(|at| at / SIDE), (start.x % SIDE) as usize, (start.y % SIDE) as usize);
            let (here, rest) = ids.split_at(ids.len().min(SIDE as usize - col));
            if self.chunk(at).is_some() || here.iter().any(|&id| id != 0) {
                let chunk = self.chunk_mut(at);
                chunk.ids[row][col..col + here.len()].copy_from_slice(here);
                const BITS: [u32; SIDE as usize] = {
                    let mut bits = [0; _];
                    let mut col = 0;
                    while col < 32 {
                        bits[col] = 1 << col;
                        col += 1;
                    }
                    bits
                };
                chunk.filled[row] = chunk.ids[row]
                    .iter()
                    .zip(&BITS)
                    .fold(0, |bits, (&id, &bit)| bits | if id == 0 { 0 } else { bit });
            }
            (start.x, ids) = (start.x + here.len() as i64, rest);
        }
    }

    /// Whether a window of one or two rows within one chunk is empty. A larger one gives false.
    #[inline(always)]
    pub(super) fn is_surely_empty(&self, window: Bounds) -> bool {
        let (first, last) = (window.min, window.max - Point::splat(1));
        let is_small = ((first.x ^ last.x) | (first.y ^ last.y) < SIDE) & (last.y - first.y < 2);
        if !is_small {
            return false;
        }
        let Some(chunk) = self.chunk(first.map(|at| at >> SIDE.ilog2())) else { return true };
        let filled =
            chunk.filled[(first.y & (SIDE - 1)) as usize] | chunk.filled[(last.y & (SIDE - 1)) as usize];
        filled << (!last.x & (SIDE - 1)) >> (SIDE - window.size().x) == 0
    }

    /// Visits each filled cell that the beam may reach, with its id.
    #[inline]
    pub(super) fn scan(
        &self,
        lattice: Lattice,
        beam: &mut Beam,
        mut visit: impl FnMut(&mut Beam, Point, &u32),
    ) {
        if let Directory::Sparse(chunks) = &self.0 {
            let near = chunks_of(lattice.cells_near(beam.area));
            if near.has_area() && near.size().x * near.size().y > chunks.len() as i64 {
                for (&(y, x), chunk) in chunks.range((near.min.y, 0)..(near.max.y, 0)) {
                    let cells = cells_of(Point::new(x, y)).shared(lattice.cells);

                    Lattice { cells, ..lattice }
                        .windows(beam, |beam, window| chunk.scan(window, |at, id| visit(beam, at, id)));
                }
                return;
            }
        }
        lattice.windows(beam, |beam, window| self.each_in(window, |at, id| visit(beam, at, id)));
    }

    /// Visits each filled cell of a window that has area.
    #[inline]
    pub(super) fn each_in(&self, window: Bounds, mut visit: impl FnMut(Point, &u32)) {
        let near = chunks_of(window);
        for y in near.min.y..near.max.y {
            for x in near.min.x..near.max.x {
                if let Some(chunk) = self.chunk(Point::new(x, y)) {
                    chunk.scan(window.shared(cells_of(Point::new(x, y))), &mut visit);
                }
            }
        }
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        let mut add = |at: Point, chunk: &Chunk| {
            if chunk.filled != [0; _] {
                digest.point(at);
                chunk.ids.as_flattened().iter().for_each(|&id| digest.word(id.into()));
            }
        };
        match &self.0 {
            Directory::Full { across, chunks } => {
                for (index, chunk) in (0..).zip(chunks) {
                    chunk.iter().for_each(|chunk| add(Point::new(index % across, index / across), chunk));
                }
            }
            Directory::Sparse(chunks) => {
                chunks.iter().for_each(|(&(y, x), chunk)| add(Point::new(x, y), chunk))
            }
        }
    }
}

impl Chunk {
    /// `window` is a part of this chunk, in the grid's cells.
    #[inline]
    fn scan(&self, window: Bounds, mut visit: impl FnMut(Point, &u32)) {
        let left = window.min.x & !(SIDE - 1);
        let wanted = u32::MAX >> (SIDE - window.size().x) << (window.min.x - left);
        // Two rows at a time, so that the usual window takes one turn whether it has one row or two.
        let mut top = window.min.y;
        while top < window.max.y {
            let row = |y: i64| (y & (SIDE - 1)) as usize;
            let second = self.filled[row(top + 1)] * u32::from(top + 1 < window.max.y);
            let mut bits = u64::from(self.filled[row(top)] & wanted) | u64::from(second & wanted) << SIDE;
            while bits != 0 {
                let (col, y) =
                    (i64::from(bits.trailing_zeros()) % SIDE, top + i64::from(bits.trailing_zeros()) / SIDE);
                bits &= bits - 1;
                visit(Point::new(left + col, y), &self.ids[row(y)][col as usize]);
            }
            top += 2;
        }
    }
}

#[inline]
fn chunks_of(cells: Bounds) -> Bounds {
    Bounds::new(cells.min.map(|at| at.div_euclid(SIDE)), cells.max.map(|at| (at + SIDE - 1).div_euclid(SIDE)))
}

#[inline]
fn cells_of(chunk: Point) -> Bounds {
    Bounds::sized(chunk * SIDE, Point::splat(SIDE))
}
