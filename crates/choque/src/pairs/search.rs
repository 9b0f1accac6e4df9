//! Searching one strip, and cutting it finer when most tests of a plain sweep would miss.

use std::ops::ControlFlow;

use super::columns::{SortedStrip, Sweep};
use super::dyn_input::{DynInput, StripMembers};
use super::float::Float;
use super::kernel::Kernel;
use super::output::{PairBuffer, Sink};
use super::strips::Strips;

/// A sweep with at most this many tests per box is always made.
const CHEAP_TESTS_PER_BOX: u64 = 64;
/// A costlier sweep is made if at least `SAMPLE_HITS` of `SAMPLE` evenly spaced tests hit.
const SAMPLE: u64 = 64;
const SAMPLE_HITS: u64 = 4;
/// A strip with more boxes than this is cut again: it doesn't fit the cache, and often hides a cluster.
const LARGE_STRIP: usize = 32_768;
/// A strip that is cut again makes at least this many thinner strips.
const MIN_CUTS: usize = 8;

/// Why most of a sweep's tests would miss.
#[derive(PartialEq)]
enum Misses {
    /// The buckets are too coarse.
    ApartOnX,
    /// The strip is too tall.
    ApartOnY,
}

/// One thread's buffers.
#[derive(Default)]
pub(super) struct Worker<F> {
    pub(super) strips: [Strips; 2],
    sorted: SortedStrip<F>,
}

impl<F: Float> Worker<F> {
    /// Searches the `count` strips into which the input has been cut.
    pub(super) fn search(
        &mut self,
        input: &dyn DynInput<F>,
        count: usize,
        kernel: Kernel,
        sink: &mut Sink<'_>,
    ) -> ControlFlow<()> {
        let (has_two_sets, [first, second]) = (input.is_between_sets(), &self.strips);
        let found = PairBuffer::new(if has_two_sets { input.sizes()[0] as u32 } else { 0 }, sink);
        let mut search = Search { input, has_two_sets, kernel, sorted: &mut self.sorted, found };
        (0..count).try_for_each(|strip| search.strip([first.members(strip), second.members(strip)]))?;
        search.found.flush()
    }
}

struct Search<'a, F> {
    input: &'a dyn DynInput<F>,
    has_two_sets: bool,
    kernel: Kernel,
    sorted: &'a mut SortedStrip<F>,
    found: PairBuffer<'a>,
}

impl<F: Float> Search<'_, F> {
    fn strip(&mut self, lists: StripMembers<'_>) -> ControlFlow<()> {
        if lists[0].is_empty() || (self.has_two_sets && lists[1].is_empty()) {
            return ControlFlow::Continue(());
        }
        if lists[0].len() + lists[1].len() > LARGE_STRIP {
            return self.cut(lists);
        }
        self.load(lists);
        self.sorted.sort_into_buckets();
        let mut misses = self.misses();
        if misses == Some(Misses::ApartOnX) && self.input.vertical_stats(lists).strips() < MIN_CUTS {
            self.sorted.sort_exactly();
            misses = self.misses();
        }
        if misses.is_some() { self.cut(lists) } else { self.sweep() }
    }

    fn load(&mut self, lists: StripMembers<'_>) {
        let named = [(0, lists[0]), (1, lists[1])];
        self.input.load(self.sorted, if self.has_two_sets { &named } else { &named[..1] });
    }

    fn sweep(&mut self) -> ControlFlow<()> {
        self.sorted.sweeps().try_for_each(|sweep| Float::sweep(self.kernel, sweep, &mut self.found))
    }

    /// Sweeps boxes that all overlap on y.
    fn sweep_along_x(&mut self) -> ControlFlow<()> {
        self.sorted.sort_into_buckets();
        if self.misses().is_some() {
            self.sorted.sort_exactly();
        }
        self.sweep()
    }

    /// Why the sweep of the sorted strip would be too slow, if it would.
    fn misses(&self) -> Option<Misses> {
        let tests: u64 = self.sorted.sweeps().map(count_tests).sum();
        if tests <= CHEAP_TESTS_PER_BOX * self.sorted.len() as u64 {
            return None;
        }
        let (mut hits, mut apart_on_x) = (0, 0);
        for sweep in self.sorted.sweeps() {
            sample(sweep, tests / SAMPLE, |at, other| {
                let (ours, theirs) = (sweep.boxes.edges(at), sweep.others.edges(other));
                hits += u64::from(sweep.is_pair(at, other));
                apart_on_x += u64::from(ours.right <= theirs.left || theirs.right <= ours.left);
            });
        }
        (hits < SAMPLE_HITS).then_some(if 2 * apart_on_x > SAMPLE {
            Misses::ApartOnX
        } else {
            Misses::ApartOnY
        })
    }

    /// Cuts a strip into thinner ones, as one level of a segment tree does.
    ///
    /// A replica that reaches past every original's top overlaps them all on y. It is swept against them here,
    /// and left out of the thinner strips, each of which would otherwise list it again.
    ///
    /// ```text
    ///           | |   | |    | |
    ///           | |   | |    +-+  ends above every original: dropped
    ///    low ---|-|---|-|--------+---+------   the highest top of an original
    ///           | |   +-+        |   |         ends among the tops: goes to the thinner strips
    ///           | |              +---+
    ///   high ---|-|-------------------+---+-   the lowest
    ///           +-+  swept here       +---+
    /// ```
    fn cut(&mut self, lists: StripMembers<'_>) -> ControlFlow<()> {
        let (input, axis) = (self.input, self.input.vertical_stats(lists));
        let select = |set: usize, keep: &dyn Fn(bool, f64) -> bool| input.select(set, lists[set], keep);
        for set in 0..if self.has_two_sets { 2 } else { 1 } {
            let spanning = select(set, &|replica, bottom| replica && bottom > axis.high);
            if !spanning.is_empty() {
                let other = if self.has_two_sets { 1 - set } else { set };
                // The originals are swept in chunks that fit the cache, since one huge box may span very many.
                for originals in
                    select(other, &|replica, _| !replica).chunks(spanning.len().max(LARGE_STRIP / 4))
                {
                    input.load(self.sorted, &[(set, &spanning), (other, originals)]);
                    self.sweep_along_x()?;
                }
            }
        }
        let rest = [0, 1]
            .map(|set| select(set, &|replica, bottom| bottom > axis.low && !(replica && bottom > axis.high)));
        let bins = axis.bins::<F>(axis.strips().max(MIN_CUTS));
        // Cutting gains nothing if the originals' tops would all fall in one thinner strip.
        if axis.count == 0 || bins.of(Float::of(axis.low)) == bins.of(Float::of(axis.high)) {
            self.load([&rest[0], &rest[1]]);
            return self.sweep_along_x();
        }
        let mut strips = [Strips::default(), Strips::default()];
        for (set, members) in rest.into_iter().enumerate() {
            input.cut_members(&mut strips[set], set, &members, bins);
            strips[set].shrink();
        }
        (0..bins.count).try_for_each(|strip| self.strip([strips[0].members(strip), strips[1].members(strip)]))
    }
}

fn count_tests<F: Float>(sweep: Sweep<'_, F>) -> u64 {
    let len = sweep.boxes.len;
    let sum = |column: &[u32]| column[..len].iter().map(|&at| u64::from(at)).sum::<u64>();
    let starts = if sweep.within { len as u64 * (len as u64 + 1) / 2 } else { sum(&sweep.boxes.from) };
    sum(&sweep.boxes.to).saturating_sub(starts)
}

/// Visits every `stride`-th test.
fn sample<F: Float>(sweep: Sweep<'_, F>, stride: u64, mut visit: impl FnMut(usize, usize)) {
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
