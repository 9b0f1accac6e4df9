//! A grid of tile ids, in chunks, so that empty ground costs nothing and a copy shares all that it can.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::exact::{Beam, Bounds, Lattice, Point};
use crate::world::Digest;

const SIDE: i64 = 32;
/// A grid with more chunks than this lists only those that exist.
const MOST_LISTED_CHUNKS: i64 = 1 << 14;
const NOWHERE: u32 = u32::MAX;

/// The bit of each column in a row of `Chunk::filled`.
const BITS: [u32; SIDE as usize] = {
    let (mut bits, mut col) = ([0; _], 0);
    while col < bits.len() {
        bits[col] = 1 << col;
        col += 1;
    }
    bits
};

/// Most questions need only `filled`, so those of all chunks lie together in memory, away from the ids.
#[derive(Clone)]
struct Chunk {
    /// A bit for each cell that isn't 0, a word for each row.
    filled: [u32; SIDE as usize],
    ids: Arc<[[u32; SIDE as usize]; SIDE as usize]>,
}

/// Where each chunk is in the list.
#[derive(Clone)]
enum Directory {
    Full {
        across: i64,
        places: Vec<u32>,
    },
    /// By row, then column.
    Sparse(BTreeMap<(i64, i64), u32>),
}

/// Cells count from (0, 0), and every one that is asked for must be within the size.
#[derive(Clone)]
pub(super) struct Cells {
    directory: Directory,
    chunks: Vec<Chunk>,
}

impl Cells {
    pub(super) fn new(size: Point) -> Self {
        let Point { x: across, y: down } = size.map(|cells| (cells + SIDE - 1) / SIDE);
        let directory = match across * down {
            count @ ..=MOST_LISTED_CHUNKS => {
                Directory::Full { across, places: vec![NOWHERE; count as usize] }
            }
            _ => Directory::Sparse(BTreeMap::new()),
        };
        Self { directory, chunks: Vec::new() }
    }

    #[inline(always)]
    fn chunk(&self, at: Point) -> Option<&Chunk> {
        let place = match &self.directory {
            Directory::Full { across, places } => places[(at.y * across + at.x) as usize],
            Directory::Sparse(places) => *places.get(&(at.y, at.x))?,
        };
        self.chunks.get(place as usize)
    }

    fn chunk_mut(&mut self, at: Point) -> &mut Chunk {
        let place = match &mut self.directory {
            Directory::Full { across, places } => &mut places[(at.y * *across + at.x) as usize],
            Directory::Sparse(places) => places.entry((at.y, at.x)).or_insert(NOWHERE),
        };
        if *place == NOWHERE {
            *place = self.chunks.len() as u32;
            self.chunks.push(Chunk { filled: [0; _], ids: Arc::new([[0; _]; _]) });
        }
        &mut self.chunks[*place as usize]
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
                Arc::make_mut(&mut chunk.ids)[row][col..col + here.len()].copy_from_slice(here);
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
        if let Directory::Sparse(places) = &self.directory {
            let near = chunks_of(lattice.cells_near(beam.area));
            if near.has_area() && near.size().x * near.size().y > places.len() as i64 {
                for (&(y, x), &place) in places.range((near.min.y, 0)..(near.max.y, 0)) {
                    let (chunk, cells) =
                        (&self.chunks[place as usize], cells_of(Point::new(x, y)).shared(lattice.cells));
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
        let mut add = |at: Point, place: u32| {
            if let Some(chunk) = self.chunks.get(place as usize).filter(|chunk| chunk.filled != [0; _]) {
                digest.point(at);
                chunk.ids.as_flattened().iter().for_each(|&id| digest.word(id.into()));
            }
        };
        match &self.directory {
            Directory::Full { across, places } => {
                (0..)
                    .zip(places)
                    .for_each(|(index, &place)| add(Point::new(index % across, index / across), place));
            }
            Directory::Sparse(places) => {
                places.iter().for_each(|(&(y, x), &place)| add(Point::new(x, y), place))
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
