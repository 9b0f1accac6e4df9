//! Searching one strip, and cutting it finer when a plain sweep would be wasteful.

use std::ops::ControlFlow;

use super::batch::{Batch, Sink};
use super::columns::{Sweep, Workspace};
use super::kernel::Kernel;
use super::lane::Lane;
use super::passes::{Lists, Passes};
use super::strips::Strips;

/// A sweep with at most this many tests a box is made without more thought.
const CHEAP_TESTS_A_BOX: u64 = 64;
/// A costlier one is made if at least `SAMPLE_HITS` of `SAMPLE` evenly spaced tests hit.
const SAMPLE: u64 = 64;
const SAMPLE_HITS: u64 = 4;
/// A strip this full no longer fits the cache, and often hides a cluster.
const LARGE_STRIP: usize = 32_768;
/// A wasteful strip is cut into at least this many.
const LEAST_CUTS: usize = 8;

/// Why most of a sweep's tests would fail.
#[derive(PartialEq)]
enum Waste {
    /// The buckets are too coarse.
    ApartOnX,
    /// The strip is too tall.
    ApartOnY,
}

/// One thread's buffers.
#[derive(Default)]
pub(super) struct Worker<L> {
    pub(super) strips: [Strips; 2],
    space: Workspace<L>,
}

impl<L: Lane> Worker<L> {
    /// Searches the `count` strips into which the input has been cut.
    pub(super) fn search(
        &mut self,
        input: &dyn Passes<L>,
        count: usize,
        kernel: Kernel,
        sink: &mut Sink<'_>,
    ) -> ControlFlow<()> {
        let (has_two_sets, [first, second]) = (input.is_between_sets(), &self.strips);
        let batch = Batch::new(if has_two_sets { input.sizes()[0] as u32 } else { 0 }, sink);
        let mut search = Search { input, has_two_sets, kernel, space: &mut self.space, batch };
        (0..count).try_for_each(|strip| search.strip([first.members(strip), second.members(strip)]))?;
        search.batch.flush()
    }
}

struct Search<'a, L> {
    input: &'a dyn Passes<L>,
    has_two_sets: bool,
    kernel: Kernel,
    space: &'a mut Workspace<L>,
    batch: Batch<'a>,
}

impl<L: Lane> Search<'_, L> {
    fn strip(&mut self, lists: Lists<'_>) -> ControlFlow<()> {
        if lists[0].is_empty() || (self.has_two_sets && lists[1].is_empty()) {
            return ControlFlow::Continue(());
        }
        if lists[0].len() + lists[1].len() > LARGE_STRIP {
            return self.cut(lists);
        }
        self.load(lists);
        self.space.sort_into_buckets();
        let mut waste = self.waste();
        if waste == Some(Waste::ApartOnX) && self.input.spread(lists).strips() < LEAST_CUTS {
            self.space.sort_exactly();
            waste = self.waste();
        }
        if waste.is_some() { self.cut(lists) } else { self.sweep() }
    }

    fn load(&mut self, lists: Lists<'_>) {
        let named = [(0, lists[0]), (1, lists[1])];
        self.input.load(self.space, if self.has_two_sets { &named } else { &named[..1] });
    }

    fn sweep(&mut self) -> ControlFlow<()> {
        self.space.sweeps().try_for_each(|sweep| Lane::sweep(self.kernel, sweep, &mut self.batch))
    }

    /// Sweeps boxes that all overlap on y.
    fn sweep_along_x(&mut self) -> ControlFlow<()> {
        self.space.sort_into_buckets();
        if self.waste().is_some() {
            self.space.sort_exactly();
        }
        self.sweep()
    }

    fn waste(&self) -> Option<Waste> {
        let tests: u64 = self.space.sweeps().map(count_tests).sum();
        if tests <= CHEAP_TESTS_A_BOX * self.space.len() as u64 {
            return None;
        }
        let (mut hits, mut apart_on_x) = (0, 0);
        for sweep in self.space.sweeps() {
            sample(sweep, tests / SAMPLE, |at, other| {
                let (ours, theirs) = (sweep.boxes.edges(at), sweep.others.edges(other));
                hits += u64::from(sweep.is_pair(at, other));
                apart_on_x += u64::from(ours.right <= theirs.left || theirs.right <= ours.left);
            });
        }
        (hits < SAMPLE_HITS).then_some(if 2 * apart_on_x > SAMPLE {
            Waste::ApartOnX
        } else {
            Waste::ApartOnY
        })
    }

    /// One level of a segment tree. A guest that reaches past every native's top hits all that it overlaps
    /// on x, so it is finished here, and only the rest go down to thinner strips.
    fn cut(&mut self, lists: Lists<'_>) -> ControlFlow<()> {
        let (input, spread) = (self.input, self.input.spread(lists));
        let select = |set: usize, keep: &dyn Fn(bool, f64) -> bool| input.select(set, lists[set], keep);
        for set in 0..if self.has_two_sets { 2 } else { 1 } {
            let spanning = select(set, &|guest, bottom| guest && bottom > spread.high);
            if !spanning.is_empty() {
                let other = if self.has_two_sets { 1 - set } else { set };
                // In shares, so that one giant doesn't take all the other boxes out of the cache.
                for natives in select(other, &|guest, _| !guest).chunks(spanning.len().max(LARGE_STRIP / 4)) {
                    input.load(self.space, &[(set, &spanning), (other, natives)]);
                    self.sweep_along_x()?;
                }
            }
        }
        // A box that ends at or above the highest top is clear of every native.
        let rest = [0, 1]
            .map(|set| select(set, &|guest, bottom| bottom > spread.low && !(guest && bottom > spread.high)));
        let scale = spread.scale::<L>(spread.strips().max(LEAST_CUTS));
        if spread.count == 0 || scale.step(Lane::of(spread.low)) == scale.step(Lane::of(spread.high)) {
            self.load([&rest[0], &rest[1]]);
            return self.sweep_along_x();
        }
        let mut strips = [Strips::default(), Strips::default()];
        for (set, members) in rest.into_iter().enumerate() {
            input.cut_members(&mut strips[set], set, &members, scale);
            strips[set].shrink();
        }
        (0..scale.steps)
            .try_for_each(|strip| self.strip([strips[0].members(strip), strips[1].members(strip)]))
    }
}

fn count_tests<L: Lane>(sweep: Sweep<'_, L>) -> u64 {
    let len = sweep.boxes.len;
    let sum = |column: &[u32]| column[..len].iter().map(|&at| u64::from(at)).sum::<u64>();
    let starts = if sweep.within { len as u64 * (len as u64 + 1) / 2 } else { sum(&sweep.boxes.from) };
    sum(&sweep.boxes.to).saturating_sub(starts)
}

/// Visits every `stride`-th test.
fn sample<L: Lane>(sweep: Sweep<'_, L>, stride: u64, mut visit: impl FnMut(usize, usize)) {
    let mut skip = stride / 2;
    for at in 0..sweep.boxes.len {
        let range = sweep.range(at);
        while skip < range.len() as u64 {
            visit(at, range.start + skip as usize);
            skip += stride;
        }
        skip -= range.len() as u64;
    }
}
