//! Timing contestants turn and turn about.

use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::Settings;

/// Prepares, untimed, and returns how long the work itself took.
pub type Contestant<'a> = &'a mut dyn FnMut() -> Duration;

pub fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

/// Each contestant's median time in nanoseconds. They all run the same number of rounds.
pub fn race<const N: usize>(settings: &Settings, mut contestants: [Contestant<'_>; N]) -> [f64; N] {
    let (least_rounds, budget) = if settings.quick { (3, 0.15) } else { (5, 0.6) };
    let (start, mut times) = (Instant::now(), [const { Vec::new() }; N]);
    while times[0].len() < least_rounds || (start.elapsed().as_secs_f64() < budget && times[0].len() < 41) {
        times.iter_mut().zip(&mut contestants).for_each(|(times, run)| times.push(run()));
    }
    times.map(|mut times| {
        times.sort();
        times[times.len() / 2].as_secs_f64() * 1e9
    })
}
