//! A grid of tile ids, in chunks, so that empty space costs nothing and a copy shares all that it can.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use crate::digest::Digest;
use crate::exact::{Bounds, Lattice, Point, Region};
use crate::paged::Paged;

pub(super) const SIDE: i64 = 32;
/// A grid with more chunks than this gets a sparse directory.
const MAX_DENSE_CHUNKS: i64 = 1 << 14;

/// The bit of each column in a row of `Chunk::filled`.
const BITS: [u32; SIDE as usize] = {
    let (mut bits, mut col) = ([0; _], 0);
    while col < bits.len() {
        bits[col] = 1 << col;
        col += 1;
    }
    bits
};

/// A square of cells. Most queries need only `filled`, so the ids are kept elsewhere, and many chunks lie together in
/// memory.
#[derive(Clone, Default)]
struct Chunk {
    /// A bit for each cell that isn't 0, a word for each row.
    filled: [u32; SIDE as usize],
    /// The cells' ids. `None` only in the unused rest of a page.
    ids: Option<Arc<Ids>>,
}

#[derive(Clone)]
struct Ids {
    rows: [[u32; SIDE as usize]; SIDE as usize],
    /// The chunk's column and row.
    at: Point,
    digest: OnceLock<u64>,
}

/// Where each chunk is in the list, counted from 1.
#[derive(Clone)]
enum Directory {
    /// `places` is empty until there is a chunk, and holds 0 where there is none.
    Dense { across: i64, down: i64, places: Arc<[u16]> },
    /// The chunks that exist, keyed by row and then column.
    Sparse(Arc<BTreeMap<(i64, i64), u32>>),
}

/// A grid of tile ids. Cells count from (0, 0), and callers must stay within the grid's size.
#[derive(Clone)]
pub(super) struct Cells {
    directory: Directory,
    chunks: Paged<Chunk>,
}

impl Cells {
    pub(super) fn new(size: Point) -> Self {
        let Point { x: across, y: down } = size.map(|cells| (cells + SIDE - 1) / SIDE);
        let directory = match across * down {
            ..=MAX_DENSE_CHUNKS => Directory::Dense { across, down, places: Arc::default() },
            _ => Directory::Sparse(Arc::default()),
        };
        Self { directory, chunks: Paged::default() }
    }

    #[inline(always)]
    fn place(&self, at: Point) -> Option<usize> {
        match &self.directory {
            Directory::Dense { across, places, .. } => {
                usize::from(*places.get((at.y * across + at.x) as usize)?)
            }
            Directory::Sparse(places) => *places.get(&(at.y, at.x))? as usize,
        }
        .checked_sub(1)
    }

    #[inline(always)]
    fn chunk(&self, at: Point) -> Option<&Chunk> {
        self.chunks.get(self.place(at)?)
    }

    fn add_chunk(&mut self, at: Point) -> usize {
        let place = self.chunks.len();
        match &mut self.directory {
            Directory::Dense { across, down, places } => {
                if places.is_empty() {
                    *places = std::iter::repeat_n(0, (*across * *down) as usize).collect();
                }
                Arc::make_mut(places)[(at.y * *across + at.x) as usize] = place as u16 + 1;
            }
            Directory::Sparse(places) => _ = Arc::make_mut(places).insert((at.y, at.x), place as u32 + 1),
        }
        self.chunks.entry(place);
        place
    }

    #[inline]
    pub(super) fn get(&self, cell: Point) -> u32 {
        let chunk = self.chunk(cell.map(|at| at >> SIDE.ilog2()));
        chunk.map_or(0, |chunk| chunk.rows()[(cell.y & (SIDE - 1)) as usize][(cell.x & (SIDE - 1)) as usize])
    }

    /// Sets cells rightward from `start`.
    pub(super) fn set_row(&mut self, mut start: Point, mut ids: &[u32]) {
        while !ids.is_empty() {
            let (at, col, row) =
                (start.map(|at| at / SIDE), (start.x % SIDE) as usize, (start.y % SIDE) as usize);
            let (here, rest) = ids.split_at(ids.len().min(SIDE as usize - col));
            let is_needed = || here.iter().any(|&id| id != 0);
            if let Some(place) = self.place(at).or_else(|| is_needed().then(|| self.add_chunk(at))) {
                self.chunks[place].set_row(at, col, row, here);
            }
            (start.x, ids) = (start.x + here.len() as i64, rest);
        }
    }

    /// Adds a chunk that it lacks, unless that is empty. `filled` has a bit for each id that isn't 0.
    pub(super) fn add_filled_chunk(
        &mut self,
        at: Point,
        filled: [u32; SIDE as usize],
        rows: &[[u32; SIDE as usize]; SIDE as usize],
    ) {
        if filled != [0; _] {
            let (place, ids) = (self.add_chunk(at), Ids { rows: *rows, at, digest: OnceLock::new() });
            self.chunks[place] = Chunk { filled, ids: Some(Arc::new(ids)) };
        }
    }

    /// A bit for each filled cell of a window, with a byte for each row. The window includes its last column and row.
    /// `None` if it is more than 8 cells on a side.
    #[inline(never)]
    pub(super) fn bits_in(&self, window: [i32; 4]) -> Option<u64> {
        let window = Bounds::unpack(window);
        let window = Bounds::new(window.min, window.max + Point::splat(1));
        let mut bits = (window.size().x.max(window.size().y) <= 8).then_some(0)?;
        self.each_in(window, |at, _| bits |= 1 << (8 * (at.y - window.min.y) + at.x - window.min.x));
        Some(bits)
    }

    /// Visits each filled cell that the region may reach, with its id.
    #[inline]
    pub(super) fn scan(
        &self,
        lattice: Lattice,
        region: &mut Region,
        mut visit: impl FnMut(&mut Region, Point, &u32),
    ) {
        if let Directory::Sparse(places) = &self.directory {
            let near = chunks_of(lattice.cells_near(region.area));
            if near.has_area() && near.size().x * near.size().y > places.len() as i64 {
                for (&(y, x), &place) in places.range((near.min.y, 0)..(near.max.y, 0)) {
                    let (chunk, cells) =
                        (&self.chunks[place as usize - 1], cells_of(Point::new(x, y)).shared(lattice.cells));
                    Lattice { cells, ..lattice }
                        .windows(region, |region, window| chunk.scan(window, |at, id| visit(region, at, id)));
                }
                return;
            }
        }
        lattice.windows(region, |region, window| self.each_in(window, |at, id| visit(region, at, id)));
    }

    /// Visits each filled cell of a window that has area.
    #[inline]
    fn each_in(&self, window: Bounds, mut visit: impl FnMut(Point, &u32)) {
        let near = chunks_of(window);
        for y in near.min.y..near.max.y {
            for x in near.min.x..near.max.x {
                if let Some(chunk) = self.chunk(Point::new(x, y)) {
                    chunk.scan(window.shared(cells_of(Point::new(x, y))), &mut visit);
                }
            }
        }
    }

    /// Visits each filled cell.
    pub(super) fn each(&self, mut visit: impl FnMut(Point, &u32)) {
        for chunk in self.chunks.iter() {
            chunk.ids.iter().for_each(|ids| chunk.scan(cells_of(ids.at), &mut visit));
        }
    }

    /// The grid's digest. It depends only on the ids, and only the chunks that changed since the last call are hashed
    /// again.
    pub(super) fn digest(&self) -> u64 {
        self.chunks.digest(|place, chunk| {
            let Some(ids) = chunk.ids_if_filled() else { return 0 };
            ids.digest.get().copied().unwrap_or_else(|| {
                // Each step of a digest waits for the last, so the next three chunks' cost little more.
                let next = |step| self.chunks.get(place + step).and_then(Chunk::ids_if_filled).unwrap_or(ids);
                let batch: [&Ids; 4] = std::array::from_fn(next);
                let mut digests = batch.map(|ids| Digest::default().point(ids.at));
                for cell in 0..(SIDE * SIDE) as usize {
                    for (digest, ids) in digests.iter_mut().zip(batch) {
                        *digest = digest.word(ids.rows.as_flattened()[cell].into());
                    }
                }
                batch.iter().zip(digests).for_each(|(ids, digest)| _ = ids.digest.set(digest.finish()));
                digests[0].finish()
            })
        })
    }

    /// The place, bits and ids of each chunk that holds a tile, in reading order.
    pub(super) fn filled_chunks(&self) -> impl Iterator<Item = (Point, &[u32; SIDE as usize], &[u32])> {
        let mut chunks: Vec<_> =
            self.chunks.iter().filter_map(|chunk| Some((chunk.ids_if_filled()?, &chunk.filled))).collect();
        tiny_sort::unstable::sort_by_key(&mut chunks, |(ids, _)| (ids.at.y, ids.at.x));
        chunks.into_iter().map(|(ids, filled)| (ids.at, filled, ids.rows.as_flattened()))
    }

    /// Panics unless the directory finds each chunk, and the bits agree with the ids.
    #[cfg(feature = "validate")]
    pub(super) fn validate(&self, size: Point) {
        for (place, chunk) in self.chunks.iter().enumerate() {
            let ids = chunk.ids.as_ref().expect("a listed chunk has ids");
            assert_eq!(self.place(ids.at), Some(place));
            for (index, &id) in (0..).zip(ids.rows.as_flattened()) {
                let cell = Point::new(index % SIDE, index / SIDE);
                assert_eq!(chunk.filled[cell.y as usize] >> cell.x & 1 == 1, id != 0);
                assert!(
                    id == 0
                        || Bounds::sized(ids.at * SIDE + cell, Point::splat(1))
                            .overlaps(Bounds::sized(Point::ZERO, size))
                );
            }
        }
    }
}

impl Chunk {
    #[inline(always)]
    fn rows(&self) -> &[[u32; SIDE as usize]; SIDE as usize] {
        self.ids.as_ref().map_or(&[[0; _]; _], |ids| &ids.rows)
    }

    fn ids_if_filled(&self) -> Option<&Ids> {
        self.ids.as_deref().filter(|_| self.filled != [0; _])
    }

    fn set_row(&mut self, at: Point, col: usize, row: usize, new: &[u32]) {
        let blank = || Arc::new(Ids { rows: [[0; _]; _], at, digest: OnceLock::new() });
        let ids = Arc::make_mut(self.ids.get_or_insert_with(blank));
        ids.digest.take();
        ids.rows[row][col..col + new.len()].copy_from_slice(new);
        self.filled[row] =
            ids.rows[row].iter().zip(&BITS).fold(0, |bits, (&id, &bit)| bits | if id == 0 { 0 } else { bit });
    }

    /// Visits each filled cell of `window`, which is a part of this chunk, counted in the grid's cells.
    #[inline]
    fn scan(&self, window: Bounds, mut visit: impl FnMut(Point, &u32)) {
        let left = window.min.x & !(SIDE - 1);
        let wanted = u32::MAX >> (SIDE - window.size().x) << (window.min.x - left);
        // Two rows are taken at a time, so that the usual window of one or two rows takes one pass of the loop.
        let mut top = window.min.y;
        while top < window.max.y {
            let row = |y: i64| (y & (SIDE - 1)) as usize;
            let second = self.filled[row(top + 1)] * u32::from(top + 1 < window.max.y);
            let mut bits = u64::from(self.filled[row(top)] & wanted) | u64::from(second & wanted) << SIDE;
            while bits != 0 {
                let (col, y) =
                    (i64::from(bits.trailing_zeros()) % SIDE, top + i64::from(bits.trailing_zeros()) / SIDE);
                bits &= bits - 1;
                visit(Point::new(left + col, y), &self.rows()[row(y)][col as usize]);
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
