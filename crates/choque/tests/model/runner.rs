//! Plays seeded worlds until enough moves are made, and counts what they reached.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

/// `CHOQUE_MOVES`, unless it is set.
const MOVES: u64 = 200_000;

/// How many moves a world made, and how often it reached each case that a check is about.
#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) moves: u64,
    cases: BTreeMap<&'static str, u64>,
}

impl Tally {
    pub(crate) fn note(&mut self, case: &'static str, is_reached: bool) {
        if is_reached {
            *self.cases.entry(case).or_default() += 1;
        }
    }

    pub(crate) fn count(&self, case: &str) -> u64 {
        self.cases.get(case).copied().unwrap_or(0)
    }

    pub(crate) fn assert_reached(&self, cases: &[&str]) {
        cases.iter().for_each(|case| assert!(self.count(case) >= 10, "too few reached: {case}"));
    }
}

/// Names the world that a failure is in, and ends the other threads by filling their count of moves.
struct Seed<'a>(u64, &'a AtomicU64);

impl Drop for Seed<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("this is the world of CHOQUE_SEED={}", self.0);
            self.1.store(u64::MAX / 2, Ordering::Relaxed);
        }
    }
}

/// Plays worlds until they have made this many hundredths of `CHOQUE_MOVES`.
pub(crate) fn play_worlds(name: &str, percent: u64, play: impl Fn(u64) -> Tally + Sync) -> Tally {
    let setting = |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let (wanted, first) = (setting("CHOQUE_MOVES", MOVES) * percent / 100, setting("CHOQUE_SEED", 0));
    let (made, seed, cases) = (AtomicU64::new(0), AtomicU64::new(first), Mutex::new(BTreeMap::new()));
    let work = || {
        while made.load(Ordering::Relaxed) < wanted {
            let seed = Seed(seed.fetch_add(1, Ordering::Relaxed), &made);
            let tally = play(seed.0);
            let before = made.fetch_add(tally.moves, Ordering::Relaxed);
            if (before + tally.moves) / 10_000_000 > before / 10_000_000 {
                eprintln!("{name}: {} of {wanted} moves", before + tally.moves);
            }
            let mut cases = cases.lock().unwrap();
            tally.cases.into_iter().for_each(|(case, count)| *cases.entry(case).or_default() += count);
        }
    };
    let threads =
        if wanted > 1_000_000 { std::thread::available_parallelism().map_or(1, usize::from) } else { 1 };
    std::thread::scope(|scope| (0..threads).for_each(|_| drop(scope.spawn(work))));
    let tally = Tally { moves: made.into_inner(), cases: cases.into_inner().unwrap() };
    eprintln!("{name}: {} moves in {} worlds, {:?}", tally.moves, seed.into_inner() - first, tally.cases);
    tally
}
