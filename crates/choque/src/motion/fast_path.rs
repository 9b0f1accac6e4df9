//! The fast path of a bulk move: a short slide among a few plain boxes and tiles.
//!
//! It gives up on anything else, such as a corner, a sensor or a start inside, and the general `Mover` takes
//! over. Where it does answer, tests hold it equal to the mover, bit for bit.

use fearless_simd::Simd;

use super::resting::Resting;
use super::surroundings::MARGIN;
use crate::body::Body;
use crate::exact::units::{Carry, PIXEL};
use crate::exact::{Axis, Bounds, Point, Time, Units};
use crate::index::CategoryFilter;
use crate::query::{Hit, Reaction};
use crate::store::{BodyRef, Store};

const LONGEST: Units = 64 * PIXEL;
const MOST_BLOCKS: usize = 16;

#[derive(Clone, Copy)]
struct Block {
    bounds: Bounds,
    body: Body,
    cell: Option<(i32, i32)>,
}

/// The boxes near one move, and its hits: at most one for each axis.
pub(crate) struct FastPath {
    blocks: [Block; MOST_BLOCKS],
    len: usize,
    pub(crate) hits: smallvec::SmallVec<[Hit; 2]>,
}

impl FastPath {
    pub(crate) fn new() -> Self {
        let block = Block { bounds: Bounds::NOWHERE, body: Body::NOBODY, cell: None };
        Self { blocks: [block; _], len: 0, hits: Default::default() }
    }

    /// Where the actor ends, its carry, and what it rests on. Unless it `slides`, only a move that meets nothing is answered.
    #[inline(always)]
    pub(crate) fn plan(
        &mut self,
        simd: impl Simd,
        store: &Store,
        actor: Body,
        delta: (f64, f64),
        slides: bool,
    ) -> Option<(Bounds, Carry, Resting)> {
        self.hits.clear();
        let record = store.body(actor);
        let (rect, mut carry) = (record.bounds(), record.carry);
        let delta = carry.advance(delta);
        let area = rect.swept(delta).grown(MARGIN);
        let is_short = (delta.x.abs() | delta.y.abs()) < LONGEST;
        if !(is_short && store.bounds().contains(area) && self.gather(simd, store, record, area)) {
            return None;
        }
        if self.len == 0 {
            return Some((rect.shifted(delta), carry, Resting::default()));
        }
        let (rect, carry) = self.slide(store, rect, delta, carry, slides)?;
        let resting = self.blocks[..self.len].iter().map(|block| Resting::against(rect, block.bounds));
        Some((rect, carry, resting.fold(Resting::default(), Resting::and)))
    }

    /// False if anything in the area is not a plain box that blocks.
    #[inline(always)]
    fn gather(&mut self, simd: impl Simd, store: &Store, mover: BodyRef<'_>, area: Bounds) -> bool {
        let mut all_plain = true;
        self.len = 0;
        store.index().scan_area_with(
            simd,
            area,
            CategoryFilter::any_of(mover.collides_with),
            #[inline(always)]
            |seen| {
                if seen.body != mover.id {
                    all_plain &= self.add(store, seen.body, mover, area);
                }
            },
        );
        all_plain && self.len <= MOST_BLOCKS
    }

    #[inline(always)]
    fn add(&mut self, store: &Store, body: Body, mover: BodyRef<'_>, area: Bounds) -> bool {
        let record = store.body(body);
        let mut push = |bounds, cell| {
            self.blocks[self.len % MOST_BLOCKS] = Block { bounds, body, cell };
            self.len += 1;
        };
        match &record.compound {
            _ if !mover.notices(record) => true,
            _ if !record.blocks | record.one_way.is_some() | record.is_circle | mover.is_circle => false,
            Some(compound) => {
                compound.plain_cells(record.bounds().min, area, |bounds, cell| push(bounds, Some(cell)))
            }
            None => {
                push(record.bounds(), None);
                true
            }
        }
    }

    #[inline(never)]
    fn slide(
        &mut self,
        store: &Store,
        mut rect: Bounds,
        mut rest: Point,
        mut carry: Carry,
        slides: bool,
    ) -> Option<(Bounds, Carry)> {
        let (mut elapsed, mut step) = (0.0, 0);
        loop {
            let Some((time, faces)) = self.earliest(rect, rest)? else {
                return Some((rect.shifted(rest), carry));
            };
            if !slides {
                return None;
            }
            let (gone, first_hit) = (time.of(rest), self.hits.len());
            elapsed += (1.0 - elapsed) * time.to_f64();
            rect = rect.shifted(gone);
            let heading = std::mem::replace(&mut rest, Point::ZERO);
            let mut order = [None; 2];
            for axis in Axis::BOTH {
                let Some((block, stretch)) = self.main_contact(faces[axis as usize], rect)? else {
                    rest[axis] = heading[axis] - gone[axis];
                    continue;
                };
                let normal = axis.by(-heading[axis].signum());
                carry.drop_along(normal);
                order[axis as usize] = Some((block.body, normal));
                self.hits.push(
                    Hit::new(Some(block.body), store.tag(block.body), stretch, normal, elapsed, block.cell)
                        .with_reaction(Reaction::Slide, step),
                );
            }
            if order[1].is_some() && order[0] > order[1] {
                self.hits.swap(first_hit, first_hit + 1);
            }
            step += 2;
            if rest == Point::ZERO {
                return Some((rect, carry));
            }
        }
    }

    /// The time of the first impact, if any, with a bit for each block whose face is met then on each axis.
    #[inline(always)]
    fn earliest(&self, rect: Bounds, delta: Point) -> Option<Option<(Time, [u32; 2])>> {
        // With one denominator for both axes, times compare as whole numbers.
        let speed = delta.map(|length| length.abs().max(1));
        let whole = speed.x * speed.y;
        let (area, mut first, mut faces) = (rect.swept(delta), whole, [0; 2]);
        for (index, Block { bounds, .. }) in self.blocks[..self.len].iter().enumerate() {
            let [(enter_x, exit_x), (enter_y, exit_y)] =
                [(Axis::X, speed.y), (Axis::Y, speed.x)].map(|(axis, scale)| {
                    let (low, high) = (bounds.min[axis] - rect.max[axis], bounds.max[axis] - rect.min[axis]);
                    let (ahead, beyond) = if delta[axis] < 0 { (-high, -low) } else { (low, high) };
                    (ahead * scale, beyond * scale)
                });
            let enter = enter_x.max(enter_y);
            if bounds.overlaps(area) & (enter < exit_x.min(exit_y)) & (enter <= first) {
                if enter < 0 {
                    return None;
                }
                let kept = if enter < first { [0; 2] } else { faces };
                faces = [
                    kept[0] | u32::from(enter_x > enter_y) << index,
                    kept[1] | u32::from(enter_y > enter_x) << index,
                ];
                first = enter;
            }
        }
        match first == whole {
            true => Some(None),
            false => (faces != [0; 2]).then_some(Some((Time::new(first, whole), faces))),
        }
    }

    /// Of some blocks, the one with most contact, if there are any. They must all be of one body.
    #[inline(always)]
    fn main_contact(&self, mut blocks: u32, rect: Bounds) -> Option<Option<(Block, Bounds)>> {
        let mut main: Option<(Block, Bounds)> = None;
        let rank = |stretch: Bounds| (-stretch.size().x - stretch.size().y, stretch.min);
        while blocks != 0 {
            let block = self.blocks[blocks.trailing_zeros() as usize % MOST_BLOCKS];
            let stretch = block.bounds.shared(rect);
            blocks &= blocks - 1;
            match main {
                Some((other, _)) if other.body != block.body => return None,
                Some((_, longest)) if rank(longest) <= rank(stretch) => {}
                _ => main = Some((block, stretch)),
            }
        }
        Some(main)
    }
}
