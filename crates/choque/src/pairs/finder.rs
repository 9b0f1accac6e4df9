//! The public calls, and the choice of how to search.

use std::fmt;
use std::ops::ControlFlow;

use super::bins::Bins;
use super::buffers::{AllBuffers, Buffers};
use super::dyn_input::DynInput;
use super::float::Float;
use super::groups::{self, Grouping};
use super::input::Boxes;
use super::kernel::Kernel;
use super::output::Sink;
use super::prefilter::Candidates;
use super::stats::{AxisStats, InputStats};
use crate::boxes::AsRect;
use crate::coord::sealed::Number;
use crate::error::{Error, Result};

/// Up to this many boxes, testing every pair is quickest.
const FEW_BOXES: usize = 24;
const MAX_BOXES: usize = 1 << 28;

/// The indices `[i, j]`, with `i < j`, of all boxes that collide.
///
/// A box is a [`Rect`](crate::boxes::Rect), an array or a tuple. The same input gives the same order on every
/// CPU and with any number of threads, within one release.
///
/// More than 2^28 pairs is an error; [`PairFinder`] has other limits and a form with no list.
///
/// ```
/// let boxes = [[0, 0, 10, 10], [10, 0, 10, 10], [5, 5, 2, 2]];
/// assert_eq!(choque::pairs(&boxes)?, [[0, 2]]);
/// # Ok::<(), choque::Error>(())
/// ```
pub fn pairs<B: AsRect>(boxes: &[B]) -> Result<Vec<[u32; 2]>> {
    let mut finder = PairFinder::new();
    finder.pairs(boxes)?;
    Ok(finder.list)
}

/// The indices `[i, j]` for which `a[i]` collides with `b[j]`. See [`pairs`].
pub fn pairs_between<B: AsRect>(a: &[B], b: &[B]) -> Result<Vec<[u32; 2]>> {
    let mut finder = PairFinder::new();
    finder.pairs_between(a, b)?;
    Ok(finder.list)
}

/// [`pairs`] with options, and with buffers that are kept from call to call.
///
/// ```
/// let mut finder = choque::PairFinder::new().limit(1_000_000);
/// let mut count = 0;
/// finder.for_each(&[[0.0, 0.0, 4.0, 4.0]; 100], |_, _| count += 1)?;
/// assert_eq!(count, 4_950);
/// # Ok::<(), choque::Error>(())
/// ```
#[must_use]
pub struct PairFinder {
    limit: usize,
    parallel: bool,
    kernel: Kernel,
    buffers: Option<Box<AllBuffers>>,
    /// The pairs of each group of strips, when threads find them.
    parts: Vec<Vec<[u32; 2]>>,
    list: Vec<[u32; 2]>,
}

/// Where the pairs go.
enum Output<'a> {
    List,
    Callback(&'a mut Sink<'a>),
}

/// How an input is searched on one thread.
struct Strategy<F> {
    strips: Bins<F>,
    /// The number of boxes, less those that the prefilter dropped.
    count: usize,
    candidates: Option<Candidates>,
    /// Whether to try copying the boxes into groups of strips.
    tries_groups: bool,
}

impl PairFinder {
    /// A finder with the best kernel for this CPU, threads if there are any, and a limit of 2^28 pairs.
    pub fn new() -> Self {
        let (buffers, parts, list) = Default::default();
        Self { limit: 1 << 28, parallel: true, kernel: Kernel::best(), buffers, parts, list }
    }

    /// The most pairs that a list may hold. One more is [`Error::TooManyPairs`].
    pub fn limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    /// Whether to use vector instructions. The results are the same either way.
    pub fn vectors(self, on: bool) -> Self {
        Self { kernel: if on { Kernel::best() } else { Kernel::Scalar }, ..self }
    }

    /// Whether large lists are made on several threads. It takes the crate's feature `parallel`.
    pub fn parallel(self, parallel: bool) -> Self {
        Self { parallel, ..self }
    }

    /// The instruction set in use, such as `avx2`, `neon` or `scalar`.
    pub fn kernel(&self) -> &'static str {
        self.kernel.name()
    }

    /// As [`pairs`].
    pub fn pairs<B: AsRect>(&mut self, boxes: &[B]) -> Result<&[[u32; 2]]> {
        self.find(boxes, None, Output::List).map(|()| &self.list[..])
    }

    /// As [`pairs_between`].
    pub fn pairs_between<B: AsRect>(&mut self, a: &[B], b: &[B]) -> Result<&[[u32; 2]]> {
        self.find(a, Some(b), Output::List).map(|()| &self.list[..])
    }

    /// Calls `visit` with each of [`pairs`], in order, on this thread. No list is kept and no limit applies.
    pub fn for_each<B: AsRect>(&mut self, boxes: &[B], visit: impl FnMut(u32, u32)) -> Result<()> {
        self.find(boxes, None, Output::Callback(&mut one_by_one(visit)))
    }

    /// Calls `visit` with each of [`pairs_between`], as [`for_each`](Self::for_each) does.
    pub fn for_each_between<B: AsRect>(
        &mut self,
        a: &[B],
        b: &[B],
        visit: impl FnMut(u32, u32),
    ) -> Result<()> {
        self.find(a, Some(b), Output::Callback(&mut one_by_one(visit)))
    }

    /// The list of the last call, without a copy.
    pub fn into_pairs(self) -> Vec<[u32; 2]> {
        self.list
    }

    fn find<B: AsRect>(&mut self, a: &[B], b: Option<&[B]>, output: Output<'_>) -> Result<()> {
        self.check_and_find(a, b, output).inspect_err(|_| (self.list, self.parts) = Default::default())
    }

    fn check_and_find<B: AsRect>(&mut self, a: &[B], b: Option<&[B]>, output: Output<'_>) -> Result<()> {
        let (second, suffix) = b.map_or((&[][..], ""), |b| (b, " of the first set"));
        let count = a.len() + second.len();
        if count > MAX_BOXES {
            return Err(Error::invalid(
                "the boxes",
                format_args!("{count} are above the limit of {MAX_BOXES}"),
            ));
        }
        let stats = InputStats::EMPTY.with(a, suffix)?.with(second, " of the second set")?;
        let flow = if count <= FEW_BOXES {
            self.deliver(output, |_, sink| test_every_pair(a, b, sink))
        } else if let ([one], Some(many)) = (a, b) {
            self.deliver(output, |_, sink| test_against_one(one, many, |index| [0, index], sink))
        } else if let [one] = second {
            self.deliver(output, |_, sink| test_against_one(one, a, |index| [index, 0], sink))
        } else if const { B::Coord::F32_EXACT_BELOW == f64::INFINITY }
            || (const { B::Coord::F32_EXACT_BELOW > 0.0 } && stats.is_within(B::Coord::F32_EXACT_BELOW))
        {
            along_longer_side(a, b, stats, |input, axes| self.search_f32(input, axes, output))
        } else {
            along_longer_side(a, b, stats, |input, axes| self.search_f64(input, axes, output))
        };
        flow.continue_value().ok_or(Error::TooManyPairs { limit: self.limit })
    }

    // These two are not generic, so the search is compiled in this crate and not in each caller's.
    #[inline(never)]
    fn search_f32(
        &mut self,
        input: &dyn DynInput<f32>,
        axes: [AxisStats; 2],
        output: Output<'_>,
    ) -> ControlFlow<()> {
        self.search(input, axes, output)
    }

    #[inline(never)]
    fn search_f64(
        &mut self,
        input: &dyn DynInput<f64>,
        axes: [AxisStats; 2],
        output: Output<'_>,
    ) -> ControlFlow<()> {
        self.search(input, axes, output)
    }

    fn search<F: Float>(
        &mut self,
        input: &dyn DynInput<F>,
        axes: [AxisStats; 2],
        output: Output<'_>,
    ) -> ControlFlow<()> {
        let (candidates, sizes) = (input.prefilter(axes), input.sizes());
        let dropped = candidates.as_ref().map_or(0, |kept| sizes[kept.set] - kept.members.len());
        let vertical = AxisStats { count: axes[1].count - dropped, ..axes[1] };
        let strategy = Strategy {
            strips: vertical.bins(vertical.strips()),
            count: vertical.count,
            tries_groups: candidates.is_none() && vertical.count >= groups::MIN_BOXES,
            candidates,
        };
        #[cfg(feature = "parallel")]
        if self.parallel
            && strategy.candidates.is_none()
            && matches!(output, Output::List)
            && super::threads::are_worthwhile(strategy.count)
        {
            let buffers = (&mut F::buffers(self.buffers.get_or_insert_default()).groups, &mut self.parts);
            let flow = super::threads::collect(
                input,
                strategy.strips,
                self.kernel,
                self.limit,
                buffers,
                &mut self.list,
            );
            // An input that didn't divide into groups for several threads won't divide for one, whose groups are no
            // smaller.
            return flow.unwrap_or_else(|| {
                self.search_on_this_thread(input, Strategy { tries_groups: false, ..strategy }, output)
            });
        }
        self.search_on_this_thread(input, strategy, output)
    }

    fn search_on_this_thread<F: Float>(
        &mut self,
        input: &dyn DynInput<F>,
        Strategy { strips: bins, count, candidates, tries_groups }: Strategy<F>,
        output: Output<'_>,
    ) -> ControlFlow<()> {
        if matches!(output, Output::List) {
            self.list.clear();
            self.list.reserve(count.min(self.limit));
        }
        self.deliver(output, |finder, sink| {
            let Buffers { groups, worker } = F::buffers(finder.buffers.get_or_insert_default());
            let grouping = Grouping::new(bins, count, 1);
            if tries_groups && groups.fill(input, grouping) {
                return (0..grouping.len()).try_for_each(|group| {
                    groups.search((input, grouping), group, worker, finder.kernel, sink)
                });
            }
            for (set, strips) in worker.strips.iter_mut().enumerate() {
                match candidates.as_ref().filter(|kept| kept.set == set) {
                    Some(kept) => input.cut_members(strips, set, &kept.members, bins),
                    None => input.cut_all(strips, set, bins),
                }
            }
            worker.search(input, bins.count, finder.kernel, sink)
        })
    }

    /// Runs a search with the caller's callback as its sink, or with one that fills the list up to the limit.
    fn deliver(
        &mut self,
        output: Output<'_>,
        run: impl FnOnce(&mut Self, &mut Sink<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.list.clear();
        if let Output::Callback(sink) = output {
            return run(self, sink);
        }
        let (mut list, limit) = (std::mem::take(&mut self.list), self.limit);
        let flow = run(self, &mut |batch| {
            if list.len() + batch.len() > limit {
                return ControlFlow::Break(());
            }
            list.extend_from_slice(batch);
            ControlFlow::Continue(())
        });
        self.list = list;
        flow
    }
}

impl Default for PairFinder {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for PairFinder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("PairFinder");
        fields.field("limit", &self.limit).field("parallel", &self.parallel).field("kernel", &self.kernel());
        fields.finish_non_exhaustive()
    }
}

/// Searches the boxes, with x and y swapped if the scene is much wider than tall, which gives more strips.
fn along_longer_side<F: Float, B: AsRect>(
    a: &[B],
    b: Option<&[B]>,
    stats: InputStats,
    search: impl FnOnce(&dyn DynInput<F>, [AxisStats; 2]) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let (x, y) = (stats.axis(0), stats.axis(1));
    if x.length() > 2.0 * y.length() {
        search(&Boxes::<B, F, true>::new(a, b), [y, x])
    } else {
        search(&Boxes::<B, F, false>::new(a, b), [x, y])
    }
}

fn one_by_one(mut visit: impl FnMut(u32, u32)) -> impl FnMut(&[[u32; 2]]) -> ControlFlow<()> {
    move |batch| {
        batch.iter().for_each(|&[i, j]| visit(i, j));
        ControlFlow::Continue(())
    }
}

fn test_every_pair<B: AsRect>(a: &[B], b: Option<&[B]>, sink: &mut Sink<'_>) -> ControlFlow<()> {
    let (mut found, mut len) = ([[0; 2]; FEW_BOXES * FEW_BOXES / 2], 0);
    for (i, first) in a.iter().enumerate() {
        for (j, second) in b.unwrap_or(a).iter().enumerate().skip(if b.is_some() { 0 } else { i + 1 }) {
            found[len] = [i as u32, j as u32];
            len += usize::from(first.as_rect().overlaps(second.as_rect()));
        }
    }
    sink(&found[..len])
}

/// Tests one box against each of many, which is quicker than any search. The pairs come in order of index.
fn test_against_one<B: AsRect>(
    one: &B,
    many: &[B],
    pair: fn(u32) -> [u32; 2],
    sink: &mut Sink<'_>,
) -> ControlFlow<()> {
    let one = one.as_rect();
    let mut hits = (0..).zip(many).filter(|(_, other)| one.overlaps(other.as_rect()));
    hits.try_for_each(|(index, _)| sink(&[pair(index)]))
}
