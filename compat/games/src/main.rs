//! Plays the same seeded random games on the released library and on today's, and compares every result.

mod call;
mod corrections;
mod difference;
mod geometry;
mod outcome;
mod random;
mod tally;
mod twins;

// One source is compiled against each library, so both get the very same calls.
#[path = "build"]
mod released {
    use choque_released as library;
    pub mod arguments;
    pub mod player;
    pub mod results;
}

#[path = "build"]
#[expect(clippy::duplicate_mod)]
mod today {
    use choque as library;
    pub mod arguments;
    pub mod player;
    pub mod results;
}

use std::ops::Range;
use std::process::ExitCode;

use corrections::CORRECTIONS;
use random::Chooser;
use tally::Tally;
use twins::Twins;

/// Some games of one size and sort.
struct Series {
    seeds: Range<u64>,
    bodies: usize,
    calls: usize,
    slanted: bool,
}

const SERIES: [Series; 6] = [
    Series { seeds: 0..400, bodies: 12, calls: 2000, slanted: false },
    Series { seeds: 1000..1100, bodies: 60, calls: 3000, slanted: false },
    Series { seeds: 2000..2020, bodies: 600, calls: 5000, slanted: false },
    Series { seeds: 3000..3200, bodies: 12, calls: 2000, slanted: true },
    Series { seeds: 4000..4050, bodies: 60, calls: 3000, slanted: true },
    Series { seeds: 5000..5010, bodies: 600, calls: 5000, slanted: true },
];

/// The name under which the differences that no correction explains are counted.
const UNEXPLAINED: &str = "unexplained";
const MOST_REPORTS: usize = 20;

fn main() -> ExitCode {
    let (mut corrected, mut reports) = (Tally::default(), Vec::new());
    CORRECTIONS.iter().for_each(|correction| corrected.add(correction.name, 0));
    for series in &SERIES {
        let mut equal = Tally::default();
        series.seeds.clone().for_each(|seed| play(series, seed, &mut equal, &mut corrected, &mut reports));
        let sort = if series.slanted { "with" } else { "without" };
        println!(
            "{} games of {} bodies, {sort} slants: {equal}",
            series.seeds.clone().count(),
            series.bodies
        );
    }
    println!("Differences, by the correction that explains them: {corrected}");
    reports.iter().for_each(|report| eprintln!("\n{report}"));
    if reports.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn play(series: &Series, seed: u64, equal: &mut Tally, corrected: &mut Tally, reports: &mut Vec<String>) {
    let (mut twins, mut chooser) = (Twins::default(), Chooser::new(seed, series.bodies, series.slanted));
    for index in 0..series.calls {
        let call = if index == 0 { chooser.first() } else { chooser.next(&twins) };
        match twins.play(&call) {
            Ok(answer) => equal.note(&call, &answer),
            Err(whole) => {
                for difference in twins.split(*whole) {
                    let name = corrections::explain(&difference);
                    corrected.add(name.unwrap_or(UNEXPLAINED), 1);
                    if name.is_none() && reports.len() < MOST_REPORTS {
                        reports.push(format!(
                            "The builds differ in the game of seed {seed}, at call {index}: {difference}"
                        ));
                    }
                }
            }
        }
    }
}
