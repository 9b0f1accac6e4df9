//! A hashed grid of the bodies of one size class.

use super::Place;
use super::bucket::{Bucket, LANES};
use super::demand::Demand;
use super::occupancy::Occupancy;
use crate::body::Body;
use crate::exact::units::RANGE;
use crate::exact::{Bounds, CellFinder, Point, Units};
use crate::paged::Paged;

/// The table doubles at about this many bodies per bucket, and halves at an eighth of that.
const MAX_PER_BUCKET: usize = 4;

const END: u32 = 0;

/// The base-2 logarithms of a cell's width and height. Classes are a factor of 4 apart, and a body is at
/// most half a cell. Long thin bodies get long thin cells, or a stack of them would all share one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct SizeClass(Point);

impl SizeClass {
    pub(super) fn of(size: Point) -> Self {
        let bits = size.map(|size| i64::from((size.max(2) - 1).ilog2() + 3) & !1);
        Self(if (bits.x - bits.y).abs() <= 2 { Point::splat(bits.x.max(bits.y)) } else { bits })
    }

    fn finder(self, reach: Point) -> CellFinder {
        CellFinder::new(RANGE.min, self.0, Bounds::new(-reach, Point::ZERO))
    }

    pub(super) fn bits(self) -> Point {
        self.0
    }

    #[inline]
    pub(super) fn cell(self, point: Point) -> Point {
        (point - RANGE.min).zip(self.0, |at, bits| at >> bits)
    }

    #[inline]
    pub(super) fn in_cells(self, lengths: Point) -> [f64; 2] {
        let halved =
            |length: Units, times: Units| length as f64 * f64::from_bits((1023 - times as u64) << 52);
        [halved(lengths.x, self.0.x), halved(lengths.y, self.0.y)]
    }

    #[inline]
    pub(super) fn corner(self, cell: Point) -> Point {
        cell.zip(self.0, |at, bits| at << bits) + RANGE.min
    }
}

/// Cells share a chain of buckets by their hash. Only the last bucket to be added to a chain has room, and
/// that is the head or the one after it:
///
/// ```text
///  head           newest         older
/// [########] --> [###.....] --> [########]
/// ```
#[derive(Clone)]
pub(super) struct HashGrid {
    pub(super) class: SizeClass,
    /// The size of the largest body since the last rebuild: how far one may reach out of its cell.
    pub(super) reach: Point,
    /// Finds the cells in which a body that overlaps an area may have its top-left corner.
    pub(super) finder: CellFinder,
    pub(super) len: usize,
    /// The first `1 << head_bits` buckets are the heads.
    pub(super) head_bits: u32,
    pub(super) buckets: Vec<Bucket>,
    /// The bucket after each in its chain, or `END`.
    next: Vec<u32>,
    /// Overflow buckets that are in no chain.
    spare: Vec<u32>,
    pub(super) occupancy: Occupancy,
    pub(super) demand: Demand,
}

impl HashGrid {
    pub(super) fn new(class: SizeClass) -> Self {
        let occupancy = Occupancy::new((31 - class.0.x.min(class.0.y)).max(0) as u32);
        let (buckets, next) = (vec![Bucket::empty()], vec![END]);
        Self {
            class,
            reach: Point::ZERO,
            finder: class.finder(Point::ZERO),
            len: 0,
            head_bits: 0,
            buckets,
            next,
            spare: Vec::new(),
            occupancy,
            demand: Demand::default(),
        }
    }

    /// The first bucket of a cell's chain. Multiplying by the plastic number's powers spreads any rectangle of cells
    /// evenly over the heads.
    #[inline]
    pub(super) fn head(&self, cell: Point) -> usize {
        let hash =
            (cell.x as u32).wrapping_mul(0xC13F_A9A9).wrapping_add((cell.y as u32).wrapping_mul(0x91E1_0DA5));
        (u64::from(hash) << self.head_bits >> 32) as usize
    }

    #[inline]
    fn after(&self, bucket: usize) -> Option<usize> {
        // Most buckets have room, and then `next` is never fetched.
        self.buckets[bucket]
            .is_full()
            .then(|| self.next[bucket] as usize)
            .filter(|&next| next != END as usize)
    }

    /// The buckets of a chain after its head.
    #[inline]
    pub(super) fn overflow(&self, head: usize) -> impl Iterator<Item = usize> {
        let later = |&bucket: &usize| Some(self.next[bucket] as usize).filter(|&next| next != END as usize);
        std::iter::successors(self.after(head), later)
    }

    pub(super) fn insert(&mut self, body: Body, bounds: Bounds, places: &mut Paged<Place>) {
        // The table grows a little early, so that the rebuild's peak of memory is over when the world's other lists
        // double.
        if self.len + self.len / 16 >= MAX_PER_BUCKET << self.head_bits {
            self.rebuild(self.head_bits + 1, places);
        }
        self.occupancy.insert(self.class.cell(bounds.min));
        self.link(body, bounds, places);
    }

    pub(super) fn remove(&mut self, lane: u32, places: &mut Paged<Place>) {
        let cell = self.unlink(lane, places);
        self.release(cell);
        if self.head_bits > 0 && self.len * 8 < MAX_PER_BUCKET << self.head_bits {
            self.rebuild(self.head_bits - 1, places);
        }
    }

    #[inline(always)]
    pub(super) fn shift(&mut self, lane: u32, edges: [i32; 4], places: &mut Paged<Place>) {
        let (bucket, within) = (&mut self.buckets[lane as usize / LANES], lane as usize % LANES);
        const ORIGIN: i32 = RANGE.min.x as i32;
        let [x, y] = [edges[0].wrapping_sub(ORIGIN), edges[1].wrapping_sub(ORIGIN)];
        let [old_x, old_y] =
            [bucket.edges.0[0][within].wrapping_sub(ORIGIN), bucket.edges.0[1][within].wrapping_sub(ORIGIN)];
        if u64::from((x ^ old_x) as u32) >> self.class.0.x | u64::from((y ^ old_y) as u32) >> self.class.0.y
            == 0
        {
            bucket.edges.set(within, edges);
        } else {
            self.change_cell(lane, edges, places);
        }
    }

    #[inline(never)]
    fn change_cell(&mut self, lane: u32, edges: [i32; 4], places: &mut Paged<Place>) {
        let bounds = Bounds::unpack(edges);
        let body = self.buckets[lane as usize / LANES].body(lane as usize % LANES);
        let cell = self.unlink(lane, places);
        self.link(body, bounds, places);
        // Inserting before removing leaves the occupancy nodes above both cells untouched.
        self.occupancy.insert(self.class.cell(bounds.min));
        self.release(cell);
    }

    /// Removes a cell from the occupancy tree, if no body is left in it.
    fn release(&mut self, cell: Point) {
        let holds =
            |bucket: &Bucket| (0..bucket.len()).any(|lane| self.class.cell(bucket.get(lane).1.min) == cell);
        let head = self.head(cell);
        if !holds(&self.buckets[head]) && !self.overflow(head).any(|bucket| holds(&self.buckets[bucket])) {
            self.occupancy.remove(cell);
        }
    }

    fn link(&mut self, body: Body, bounds: Bounds, places: &mut Paged<Place>) {
        let head = self.head(self.class.cell(bounds.min));
        let mut bucket = self.after(head).unwrap_or(head);
        if self.buckets[bucket].is_full() {
            bucket = self.spare.pop().map_or_else(|| self.grow(), |spare| spare as usize);
            self.next[bucket] = std::mem::replace(&mut self.next[head], bucket as u32);
        }
        let lane = self.buckets[bucket].len();
        self.buckets[bucket].set(lane, body, bounds);
        places[body.slot()].lane = (bucket * LANES + lane) as u32;
        if bounds.size().x > self.reach.x || bounds.size().y > self.reach.y {
            self.reach = self.reach.zip(bounds.size(), Units::max);
            self.finder = self.class.finder(self.reach);
        }
        self.len += 1;
    }

    /// Adds an overflow bucket. Few are needed, so the table's memory is not doubled for them.
    fn grow(&mut self) -> usize {
        if self.buckets.len() == self.buckets.capacity() {
            self.buckets.reserve_exact(self.buckets.len() / 8 + 1);
        }
        self.buckets.push(Bucket::empty());
        self.next.push(END);
        self.buckets.len() - 1
    }

    /// Removes a lane's body, and moves the chain's newest body into the gap. Returns the removed body's cell.
    fn unlink(&mut self, lane: u32, places: &mut Paged<Place>) -> Point {
        let (bucket, within) = (lane as usize / LANES, lane as usize % LANES);
        let cell = self.class.cell(self.buckets[bucket].get(within).1.min);
        let head = self.head(cell);
        let newest = self.after(head).unwrap_or(head);
        let last = self.buckets[newest].len() - 1;
        let (body, bounds) = self.buckets[newest].get(last);
        self.buckets[bucket].set(within, body, bounds);
        places[body.slot()].lane = lane;
        self.buckets[newest].vacate(last);
        if last == 0 && newest != head {
            self.next[head] = self.next[newest];
            self.spare.push(newest as u32);
        }
        self.len -= 1;
        cell
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = (Body, Bounds)> {
        self.buckets.iter().flat_map(|bucket| (0..bucket.len()).map(|lane| bucket.get(lane)))
    }

    /// Each entry, with its place.
    pub(super) fn lanes(&self) -> impl Iterator<Item = (u32, Body, Bounds)> {
        let all = self.buckets.iter().enumerate();
        all.flat_map(|(at, bucket)| {
            (0..bucket.len())
                .map(move |lane| ((at * LANES + lane) as u32, bucket.body(lane), bucket.bounds(lane)))
        })
    }

    pub(super) fn get(&self, lane: u32) -> (Body, Bounds) {
        self.buckets[lane as usize / LANES].get(lane as usize % LANES)
    }

    /// Makes the table as large as `count` more insertions would.
    pub(super) fn reserve(&mut self, count: usize, places: &mut Paged<Place>) {
        let len = self.len + count;
        let head_bits = ((len + len / 16) / MAX_PER_BUCKET + 1).next_power_of_two().ilog2();
        if head_bits > self.head_bits {
            self.rebuild(head_bits, places);
        }
    }

    fn rebuild(&mut self, head_bits: u32, places: &mut Paged<Place>) {
        let mut kept = Vec::with_capacity(self.len);
        kept.extend(self.entries().map(|(body, bounds)| (body, bounds.packed())));
        // The old table is freed first, so that the two are never in memory together.
        self.buckets = Vec::new();
        (self.buckets, self.next) = (vec![Bucket::empty(); 1 << head_bits], vec![END; 1 << head_bits]);
        (self.head_bits, self.len, self.reach, self.spare) = (head_bits, 0, Point::ZERO, Vec::new());
        kept.into_iter().for_each(|(body, edges)| self.link(body, Bounds::unpack(edges), places));
    }
}

#[cfg(feature = "validate")]
impl HashGrid {
    /// Panics unless the chains, the count and the occupancy agree. Gives each entry with its lane.
    pub(super) fn validate(&self) -> Vec<(Body, Bounds, u32)> {
        let (mut entries, mut chained) = (Vec::new(), 0);
        for head in 0..1 << self.head_bits {
            let chain: Vec<_> = std::iter::once(head).chain(self.overflow(head)).collect();
            chained += chain.len();
            for (position, &at) in chain.iter().enumerate() {
                let bucket = &self.buckets[at];
                assert!(bucket.is_full() || position == chain.len().min(2) - 1, "only the newest has room");
                assert!((0..LANES).all(|lane| (bucket.body(lane) != Body::NOBODY) == (lane < bucket.len())));
                for lane in 0..bucket.len() {
                    let (body, bounds) = bucket.get(lane);
                    assert!(self.head(self.class.cell(bounds.min)) == head, "{body} is in its cell's chain");
                    assert!(SizeClass::of(bounds.size()) == self.class, "{body} is among its size");
                    assert_eq!(self.reach.zip(bounds.size(), Units::max), self.reach);
                    entries.push((body, bounds, (at * LANES + lane) as u32));
                }
            }
        }
        assert_eq!((entries.len(), chained + self.spare.len()), (self.len, self.buckets.len()));
        self.demand.runs().inspect(|runs| runs.validate(self));
        self.occupancy.validate(entries.iter().map(|entry| self.class.cell(entry.1.min)));
        entries
    }
}
