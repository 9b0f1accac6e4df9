//! Runs each row beside its peers, checks that the results agree, and prints the ratios.

mod chart;
mod cliffs;
mod crowds;
mod growth;
mod levels;
mod memory;
mod pairs;
mod paths;
mod queries;
mod report;
mod scenes;
mod scripts;
mod timing;

use std::num::NonZeroUsize;

use anyhow::{Context, Result, bail};

use crate::report::Measurement;

const USAGE: &str = "Usage: cargo xtask bench [--quick] [--json] [--runs N] [--chart FILE] [ROW]...";

/// The names of the rows that one function measures together, the first of which is that of them all.
type Rows = (&'static [&'static str], fn(&Settings) -> Result<Vec<Measurement>>);

const ROWS: &[Rows] = &[
    (&["pairs"], pairs::one_thread),
    (&["pairs-types"], pairs::number_types),
    (&["pairs-threads"], pairs::two_threads),
    (&["pairs-awkward"], pairs::awkward),
    (&["queries", "queries-many"], queries::boxes),
    (&["rays", "rays-many"], queries::rays),
    (&["movers"], crowds::movers),
    (&["movers-plain"], crowds::blocking),
    (&["movers-tiles"], crowds::on_tiles),
    (&["swarm"], crowds::swarm),
    (&["move-one"], crowds::singly),
    (&["movers-real"], crowds::real),
    (&["walkers"], crowds::walkers),
    (&["movers-round"], crowds::round),
    (&["save"], crowds::save),
    (&["rollback"], crowds::rollback),
    (&["paths"], paths::all),
    (&["levels"], levels::load),
    (&["memory"], memory::peaks),
    (&["growth"], growth::all),
    (&["cliffs", "growth"], cliffs::all),
    (&["js", "js-movers", "js-pairs", "js-visible"], scripts::javascript),
    (
        &[
            "python",
            "py-pairs",
            "py-groupcollide",
            "py-mask",
            "py-mask-rotated",
            "py-move",
            "py-overlaps",
            "py-from-image",
            "py-paint",
            "py-steer",
        ],
        scripts::python,
    ),
];

#[derive(Default)]
struct Settings {
    quick: bool,
    json: bool,
    runs: usize,
    chart: Option<String>,
    /// An interpreter that has the release wheel and the Python peers.
    python: Option<String>,
    rows: Vec<String>,
}

fn main() -> Result<()> {
    let settings = parse(std::env::args().skip(1))?;
    rayon::ThreadPoolBuilder::new().num_threads(2).build_global()?;
    let runs = (0..settings.runs).map(|_| measure(&settings)).collect::<Result<Vec<_>>>()?;
    let measurements = report::medians(&runs);
    if let Some(path) = &settings.chart {
        std::fs::write(path, chart::svg(&measurements)).with_context(|| format!("writing {path}"))?;
    }
    println!("{}", if settings.json { report::json(&measurements) } else { report::tables(&measurements) });
    Ok(())
}

fn measure(settings: &Settings) -> Result<Vec<Measurement>> {
    let mut measurements = Vec::new();
    for (names, run) in ROWS {
        if settings.rows.is_empty() || settings.rows.iter().any(|row| names.contains(&row.as_str())) {
            let name = names[0];
            eprintln!("measuring {name}");
            measurements.extend(run(settings).with_context(|| format!("in the row {name}"))?);
        }
    }
    Ok(measurements)
}

fn parse(mut args: impl Iterator<Item = String>) -> Result<Settings> {
    let mut settings = Settings { runs: 1, ..Settings::default() };
    while let Some(arg) = args.next() {
        match arg.as_str() {
            "--quick" => settings.quick = true,
            "--json" => settings.json = true,
            "--runs" => {
                settings.runs =
                    args.next().and_then(|runs| runs.parse::<NonZeroUsize>().ok()).context(USAGE)?.get()
            }
            "--chart" => settings.chart = Some(args.next().context(USAGE)?),
            "--python" => settings.python = Some(args.next().context(USAGE)?),
            _ if ROWS.iter().any(|row| row.0.contains(&arg.as_str())) => settings.rows.push(arg),
            _ => {
                let rows: Vec<_> = ROWS.iter().map(|row| row.0[0]).collect();
                bail!("there is no row or flag {arg:?}\n{USAGE}\nRows: {}", rows.join(", "));
            }
        }
    }
    Ok(settings)
}
