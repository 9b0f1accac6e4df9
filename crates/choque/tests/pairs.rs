//! `pairs` against the formula applied to every pair.

use choque::{Coord, Error, PairFinder, Rect, pairs, pairs_between};
use fastrand::Rng;

fn brute_force<T: Coord>(a: &[Rect<T>], b: Option<&[Rect<T>]>) -> Vec<[u32; 2]> {
    let mut found = Vec::new();
    for (i, first) in a.iter().enumerate() {
        for (j, second) in b.unwrap_or(a).iter().enumerate().skip(if b.is_some() { 0 } else { i + 1 }) {
            if first.overlaps(*second) {
                found.push([i as u32, j as u32]);
            }
        }
    }
    found
}

fn sorted(pairs: &[[u32; 2]]) -> Vec<[u32; 2]> {
    let mut pairs = pairs.to_vec();
    pairs.sort_unstable();
    pairs
}

fn check<T: Coord>(name: &str, boxes: &[Rect<T>], finder: &mut PairFinder) {
    let found = finder.pairs(boxes).unwrap().to_vec();
    assert!(sorted(&found) == brute_force(boxes, None), "{name}: {} boxes", boxes.len());
    assert!(PairFinder::new().vectors(false).pairs(boxes).unwrap() == found, "{name}: the scalar twin");
    for split in [boxes.len() / 3, boxes.len() / 40, boxes.len() - boxes.len() / 100] {
        check_two_sets(name, boxes, split, finder);
    }
}

fn check_two_sets<T: Coord>(name: &str, boxes: &[Rect<T>], split: usize, finder: &mut PairFinder) {
    let (a, b) = boxes.split_at(split);
    let found = finder.pairs_between(a, b).unwrap().to_vec();
    assert!(sorted(&found) == brute_force(a, Some(b)), "{name}: two sets of {} boxes", boxes.len());
    let mut called = Vec::new();
    PairFinder::new().vectors(false).for_each_between(a, b, |i, j| called.push([i, j])).unwrap();
    assert!(called == found, "{name}: the callback form");
}

type Scene = (&'static str, fn(&mut Rng, usize) -> [f64; 4]);

fn near(rng: &mut Rng) -> [f64; 4] {
    [rng.f64() * 600.0, rng.f64() * 600.0, 8.0 + rng.f64() * 24.0, 8.0 + rng.f64() * 24.0]
}

fn shifted([x, y, w, h]: [f64; 4], dx: f64, dy: f64) -> [f64; 4] {
    [x + dx, y + dy, w, h]
}

const SCENES: &[Scene] = &[
    ("uniform", |rng, _| near(rng)),
    ("small whole numbers", |rng, _| [40, 40, 4, 4].map(|top| rng.u8(..top).into())),
    ("one far away", |rng, i| if i == 7 { [1e9, 1e9, 5.0, 5.0] } else { near(rng) }),
    ("one giant", |rng, i| if i == 7 { [-1e9, -1e9, 2e9, 2e9] } else { near(rng) }),
    ("far clusters on x", |rng, i| shifted(near(rng), (i % 2) as f64 * 1e6, 0.0)),
    ("far clusters on both", |rng, i| shifted(near(rng), (i % 3) as f64 * 1e6, (i % 2) as f64 * 1e6)),
    ("equal lefts", |rng, _| [5.0, rng.f64() * 9e3, rng.f64() * 30.0, rng.f64() * 30.0]),
    ("equal tops", |rng, _| [rng.f64() * 9e3, 5.0, rng.f64() * 30.0, f64::from(rng.u8(..2))]),
    ("touching tiles", |_, i| [(i % 30) as f64 * 1.6, (i / 30) as f64 * 1.6, 1.6, 1.6]),
    ("lying and standing", |rng, i| {
        let at = rng.f64() * 3e3;
        if i % 2 == 0 { [0.0, at, 3e3, 1.0] } else { [at + 2990.0, rng.f64() * 99.0, 1.0, 3e3] }
    }),
    ("tall guests", |rng, i| if i % 4 == 0 { [0.0, -rng.f64() * 1e4, 50.0, 1e4 + 300.0] } else { near(rng) }),
    ("six magnitudes", |rng, _| {
        [rng.f64() * 2e3, rng.f64() * 2e3, 1e-3 * 1e6f64.powf(rng.f64()), 1e-3 * 1e6f64.powf(rng.f64())]
    }),
    ("points and lines", |rng, _| [0.0, 0.0, f64::from(rng.u8(..2)), f64::from(rng.u8(..2))]),
    ("halving", |rng, i| [0.0, 0.5f64.powi(i as i32), rng.f64(), 0.5f64.powi(i as i32 + rng.i32(-1..2))]),
    ("sums that overflow", |rng, _| {
        let edge = [2.1e9, 3.4e38, 1.7e308][rng.usize(..3)];
        [
            (rng.f64() * 2.0 - 1.0) * edge,
            (rng.f64() * 2.0 - 1.0) * edge,
            rng.f64() * edge,
            rng.f64().powi(9) * edge,
        ]
    }),
    ("beyond f32", |rng, _| shifted(near(rng), 2e9, -2e9)),
];

#[test]
fn every_scene_matches_brute_force_in_every_number_type() {
    let mut finder = PairFinder::new();
    for (name, make) in SCENES {
        for count in [0, 1, 9, 24, 25, 140, 1100] {
            let mut rng = Rng::with_seed(count as u64);
            let boxes: Vec<_> = (0..count).map(|i| make(&mut rng, i)).collect();
            let single = |value: f64| (value as f32).clamp(f32::MIN, f32::MAX);
            check(name, &boxes.iter().map(|&b| Rect::from(b)).collect::<Vec<Rect>>(), &mut finder);
            check(name, &boxes.iter().map(|b| b.map(single).into()).collect::<Vec<Rect<f32>>>(), &mut finder);
            check(
                name,
                &boxes.iter().map(|b| b.map(|v| v as i32).into()).collect::<Vec<Rect<i32>>>(),
                &mut finder,
            );
        }
    }
}

/// Large enough for threads, and for a strip that is cut again because of its size.
#[test]
fn one_box_against_many_gives_its_pairs_in_order_of_index() {
    let mut rng = Rng::with_seed(1);
    let many: Vec<_> = (0..300).map(|_| Rect::new(rng.i32(0..99), rng.i32(0..99), 9, 9)).collect();
    let one = [Rect::new(30, 30, 30, 30)];
    for (a, b) in [(&one[..], &many[..]), (&many, &one)] {
        let expected = brute_force(a, Some(b));
        assert_eq!(PairFinder::new().pairs_between(a, b).unwrap(), expected);
        assert!(PairFinder::new().limit(expected.len() - 1).pairs_between(a, b).is_err());
    }
}

#[test]
fn threads_give_the_same_list() {
    let mut rng = Rng::with_seed(1);
    let mut boxes: Vec<_> =
        (0..40_000).map(|_| Rect::new(rng.i32(0..5000), rng.i32(0..5000), 20, 20)).collect();
    for outlier in [0, 1_000_000_000] {
        boxes[0].y = outlier;
        let alone = PairFinder::new().parallel(false).pairs(&boxes).unwrap().to_vec();
        assert!(pairs(&boxes).unwrap() == alone);
        let early: Vec<_> = alone.iter().copied().filter(|pair| pair[0] < 100).collect();
        let expected: Vec<_> =
            brute_force(&boxes[..100], Some(&boxes)).into_iter().filter(|[i, j]| i < j).collect();
        assert_eq!(sorted(&early), expected);
        let (a, b) = boxes.split_at(9_000);
        assert!(
            pairs_between(a, b).unwrap() == PairFinder::new().parallel(false).pairs_between(a, b).unwrap()
        );
        assert!(PairFinder::new().limit(alone.len() - 1).pairs(&boxes).is_err());
        assert!(PairFinder::new().limit(alone.len()).pairs(&boxes).is_ok());
    }
}

#[test]
fn an_input_larger_than_the_cache_has_every_pair_once() {
    const SIDE: u32 = 640;
    // Each box overlaps its eight neighbours in a grid.
    let mut cells: Vec<_> = (0..SIDE * SIDE).map(|at| [at % SIDE, at / SIDE]).collect();
    Rng::with_seed(1).shuffle(&mut cells);
    let boxes: Vec<_> = cells.iter().map(|&[col, row]| [col as i32 * 10, row as i32 * 10, 11, 11]).collect();
    let mut finder = PairFinder::new().parallel(false);
    let found = finder.pairs(&boxes).unwrap().to_vec();
    assert!(pairs(&boxes).unwrap() == found);
    let mut seen = vec![0u16; cells.len()];
    for [a, b] in found.iter().map(|pair| pair.map(|index| cells[index as usize])) {
        let (a, b) = (a.min(b), a.max(b));
        assert!(a != b && a[0].abs_diff(b[0]) < 2 && a[1].abs_diff(b[1]) < 2);
        seen[(a[1] * SIDE + a[0]) as usize] |= 1 << (3 * (b[0] - a[0]) + 1 + b[1] - a[1]);
    }
    let expected = 2 * (SIDE - 1) * (2 * SIDE - 1);
    assert_eq!(
        (seen.iter().map(|bits| bits.count_ones()).sum::<u32>(), found.len() as u32),
        (expected, expected)
    );
}

/// One far box puts all the others in one strip, so threads have nothing to share and leave it to one.
#[cfg(feature = "parallel")]
#[test]
fn threads_that_give_up_cost_no_extra_pass_over_the_input() {
    use std::sync::atomic::{AtomicUsize, Ordering};

    struct Counted<'a>(Rect<i32>, &'a AtomicUsize);

    impl choque::AsRect for Counted<'_> {
        type Coord = i32;

        fn as_rect(&self) -> Rect<i32> {
            self.1.fetch_add(1, Ordering::Relaxed);
            self.0
        }
    }

    let reads = AtomicUsize::new(0);
    let mut boxes: Vec<_> =
        (0..400_000).map(|at| Counted(Rect::new(at % 640 * 10, at / 640 * 10, 5, 5), &reads)).collect();
    boxes[0].0.y = 1_000_000_000;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let [alone, shared] = [false, true].map(|parallel| {
        assert!(pool.install(|| PairFinder::new().parallel(parallel).pairs(&boxes).unwrap().is_empty()));
        reads.swap(0, Ordering::Relaxed)
    });
    assert_eq!(shared, alone);
}

#[test]
fn a_finder_keeps_nothing_of_an_earlier_list() {
    let row = |count: i32| (0..count).map(|at| [at * 10, 0, 11, 11]).collect::<Vec<_>>();
    let mut finder = PairFinder::new();
    for count in [50_000, 40_000, 5, 60_000, 0] {
        assert_eq!(finder.pairs(&row(count)).unwrap().len() as i32, (count - 1).max(0));
    }
    assert!(finder.pairs(&row(9)).is_ok() && finder.pairs(&[[0, 0, -1, 1]]).is_err());
    assert!(finder.into_pairs().is_empty());
}

#[test]
fn one_pair_past_the_limit_is_an_error() {
    for count in [10, 100] {
        let (boxes, total) = (vec![[0, 0, 1, 1]; count], count * (count - 1) / 2);
        assert_eq!(PairFinder::new().limit(total).pairs(&boxes).unwrap().len(), total);
        let error = PairFinder::new().limit(total - 1).pairs(&boxes).unwrap_err();
        assert!(matches!(error, Error::TooManyPairs { limit, .. } if limit == total - 1));
    }
}

#[test]
fn a_bad_box_is_named() {
    for bad in [[f32::NAN, 0.0, 1.0, 1.0], [0.0, f32::NEG_INFINITY, 1.0, 1.0], [0.0, 0.0, 1.0, -1e-30]] {
        for (count, at) in [(3, 0), (3000, 2047)] {
            let mut boxes = vec![[0.0, 0.0, 0.0, 0.0]; count];
            boxes[at] = bad;
            assert!(pairs(&boxes).unwrap_err().to_string().starts_with(&format!("box {at}: (")));
            let error = pairs_between(&[], &boxes).unwrap_err().to_string();
            assert!(error.starts_with(&format!("box {at} of the second set")), "{error}");
        }
    }
}
