//! Each data structure of the search checks itself, on random scenes.

use std::ops::ControlFlow;

use super::bins::Bins;
use super::columns::SortedStrip;
use super::dyn_input::DynInput;
use super::finder::{pairs, pairs_between};
use super::groups::{Grouping, StripGroups};
use super::input::{Boxes, Edges, Input};
use super::kernel::Kernel;
use super::output::PairBuffer;
use super::search::Worker;
use super::stats::{AxisStats, InputStats};
use super::strips::Strips;

struct Scene {
    boxes: Vec<[f32; 4]>,
    /// The size of the first set, if there are two.
    split: Option<usize>,
}

impl Scene {
    /// Random boxes, in whole numbers so that edges tie. Some have no width or height, and a few are tall.
    fn new(seed: usize, count: usize, split: Option<usize>) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed as u64);
        let rect = |_| {
            let tallest = if rng.u8(..40) == 0 { 900 } else { 20 };
            [0..600, -999..2000, 0..30, 0..tallest].map(|range| f32::from(rng.i16(range)))
        };
        Self { boxes: (0..count).map(rect).collect(), split }
    }

    fn sets(&self) -> (&[[f32; 4]], Option<&[[f32; 4]]>) {
        (&self.boxes[..self.split.unwrap_or(self.boxes.len())], self.split.map(|split| &self.boxes[split..]))
    }

    fn input(&self) -> Boxes<'_, [f32; 4], f32, false> {
        Boxes::new(self.sets().0, self.sets().1)
    }

    fn edges(&self, set: usize) -> Vec<Edges<f32>> {
        self.input().edges_in(set, 0..self.input().len(set)).collect()
    }

    fn axes(&self) -> [AxisStats; 2] {
        [0, 1].map(|axis| InputStats::EMPTY.with(&self.boxes, "").unwrap().axis(axis))
    }

    fn strips(&self) -> Bins<f32> {
        self.axes()[1].bins(self.axes()[1].strips())
    }
}

/// Scenes of one set and of two. Large and small ones alternate, so that a buffer is reused with old contents in it.
fn scenes() -> impl Iterator<Item = Scene> {
    (0..30).map(|round| {
        let count = if round % 2 == 0 { 300 + 60 * round } else { 300 };
        Scene::new(round, count, (round % 3 > 0).then_some(count / (1 + round % 3)))
    })
}

#[test]
fn bins_keep_the_order_of_any_values_in_any_range() {
    let values = [f32::MIN, -1e9, -1.0, 0.0, 1e-40, 0.5, 1.0, 7.0, 1e9, f32::MAX];
    for (low, high) in values.into_iter().flat_map(|low| values.map(|high| (low, high))) {
        for count in [0, 1, 2, 1000, usize::MAX] {
            let bins = Bins::<f32>::new(low.into(), high.into(), count);
            bins.validate(values.into_iter());
            bins.slice(bins.count / 2, 8).validate(values.into_iter());
        }
    }
}

#[test]
fn strips_list_each_box_wherever_it_reaches() {
    let mut strips = Strips::default();
    for scene in scenes() {
        for set in 0..2 {
            scene.input().cut_all(&mut strips, set, scene.strips());
            strips.validate(&scene.edges(set), scene.strips());
        }
    }
}

#[test]
fn both_sorts_test_each_overlapping_pair_once() {
    let (mut strips, mut sorted) = (<[Strips; 2]>::default(), SortedStrip::default());
    for scene in scenes() {
        let (input, bins, sides) = (scene.input(), scene.strips(), 1 + usize::from(scene.split.is_some()));
        (0..2).for_each(|set| input.cut_all(&mut strips[set], set, bins));
        for strip in 0..bins.count {
            sorted.load(&input, &[0, 1].map(|set| (set, strips[set].members(strip)))[..sides]);
            sorted.sort_into_buckets();
            sorted.validate();
            sorted.sort_exactly();
            sorted.validate();
        }
    }
}

#[test]
fn the_pair_buffer_passes_on_every_pair_of_a_heap() {
    for (kernel, split, expected) in [Kernel::Scalar, Kernel::best()]
        .into_iter()
        .flat_map(|kernel| [(kernel, None, 100 * 99 / 2), (kernel, Some(30), 30 * 70)])
    {
        let scene = Scene { boxes: vec![[0.0, 0.0, 1.0, 1.0]; 100], split };
        let (input, mut strips, mut sorted) =
            (scene.input(), <[Strips; 2]>::default(), SortedStrip::default());
        (0..2).for_each(|set| input.cut_all(&mut strips[set], set, scene.strips()));
        sorted.load(
            &input,
            &[0, 1].map(|set| (set, strips[set].members(0)))[..1 + usize::from(split.is_some())],
        );
        sorted.sort_into_buckets();
        let mut count = 0;
        let mut sink = |batch: &[[u32; 2]]| {
            count += batch.len();
            ControlFlow::Continue(())
        };
        let mut found = PairBuffer::new(split.unwrap_or(0) as u32, &mut sink);
        for sweep in sorted.sweeps() {
            assert!(kernel.sweep_f32(sweep, &mut found).is_continue());
            found.validate(input.sizes());
        }
        assert!(found.flush().is_continue());
        assert_eq!(count, expected);
    }
}

#[test]
fn the_prefilter_drops_only_boxes_that_hit_nothing() {
    for (round, split) in [3, 1997].into_iter().cycle().take(20).enumerate() {
        let scene = Scene::new(round, 2000, Some(split));
        let candidates = scene.input().prefilter(scene.axes()).unwrap();
        candidates.validate(&scene.input());
        assert!(candidates.members.len() < 1000);
    }
}

#[test]
fn groups_give_the_pairs_of_the_whole_in_order() {
    let (mut groups, mut worker) = (StripGroups::default(), Worker::default());
    for (round, scene) in scenes().enumerate() {
        let (input, grouping) = (scene.input(), Grouping::new(scene.strips(), 0, 3 + round % 20));
        assert!(groups.fill(&input, grouping));
        groups.validate(&input, grouping);
        let mut found = Vec::new();
        let mut sink = |batch: &[[u32; 2]]| {
            found.extend_from_slice(batch);
            ControlFlow::Continue(())
        };
        for group in 0..grouping.len() {
            assert!(
                groups
                    .search((&input, grouping), group, &mut worker, Kernel::best(), &mut sink)
                    .is_continue()
            );
        }
        let (a, b) = scene.sets();
        assert_eq!(Ok(found), b.map_or_else(|| pairs(a), |b| pairs_between(a, b)));
    }
}
