//! Plays seeded worlds until enough moves are made, and counts what they reached.

use std::collections::BTreeMap;
use std::panic::{RefUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

/// `CHOQUE_MOVES`, unless it is set.
const MOVES: u64 = 200_000;
const MOST_FAILURES: usize = 40;

/// How many moves a world made, and how often it reached each case that a check is about.
#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) moves: u64,
    pub(crate) cases: BTreeMap<&'static str, u64>,
}

impl Tally {
    pub(crate) fn note(&mut self, case: &'static str, is_reached: bool) {
        if is_reached {
            *self.cases.entry(case).or_default() += 1;
        }
    }

    fn add(&mut self, other: Self) {
        self.moves += other.moves;
        other.cases.into_iter().for_each(|(case, count)| *self.cases.entry(case).or_default() += count);
    }

    pub(crate) fn count(&self, case: &str) -> u64 {
        self.cases.get(case).copied().unwrap_or(0)
    }

    pub(crate) fn assert_reached(&self, cases: &[&str]) {
        cases.iter().for_each(|case| assert!(self.count(case) >= 10, "too few reached: {case}"));
    }
}

/// Plays worlds until they have made this many hundredths of `CHOQUE_MOVES`.
///
/// It goes on after a world fails, so that one long run names them all.
pub(crate) fn play_worlds(
    name: &str,
    percent: u64,
    play: impl Fn(u64) -> Tally + Sync + RefUnwindSafe,
) -> Tally {
    let (wanted, first) =
        (setting("CHOQUE_MOVES").unwrap_or(MOVES) * percent / 100, setting("CHOQUE_SEED").unwrap_or(0));
    let (total, failed, next) = (Mutex::new(Tally::default()), Mutex::new(Vec::new()), AtomicU64::new(first));
    let try_world = |seed| {
        let tally = catch_unwind(|| play(seed)).ok();
        if tally.is_none() {
            eprintln!("{name}: this is the world of CHOQUE_SEED={seed}");
            failed.lock().unwrap().push(seed);
        }
        tally.unwrap_or_default()
    };
    let work = || {
        while total.lock().unwrap().moves < wanted && failed.lock().unwrap().len() < MOST_FAILURES {
            let tally = try_world(next.fetch_add(1, Ordering::Relaxed));
            let mut total = total.lock().unwrap();
            if (total.moves + tally.moves) / 10_000_000 > total.moves / 10_000_000 {
                eprintln!("{name}: {} of {wanted} moves", total.moves + tally.moves);
            }
            total.add(tally);
        }
    };
    let threads =
        if wanted > 1_000_000 { std::thread::available_parallelism().map_or(1, usize::from) } else { 1 };
    std::thread::scope(|scope| (0..threads).for_each(|_| drop(scope.spawn(work))));
    let (tally, failed) = (total.into_inner().unwrap(), failed.into_inner().unwrap());
    eprintln!("{name}: {} moves in {} worlds, {:?}", tally.moves, next.into_inner() - first, tally.cases);
    assert!(failed.is_empty(), "{name}: the worlds of these seeds failed: {failed:?}");
    tally
}

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|value| value.parse().unwrap())
}
