//! Runs each row beside its peers, checks that the results agree, and prints the ratios.

mod chart;
mod growth;
mod levels;
mod memory;
mod movers;
mod pairs;
mod python;
mod queries;
mod report;
mod scenes;
mod timing;

use anyhow::{Context, Result, bail};

use crate::report::Measurement;

const USAGE: &str = "Usage: cargo xtask bench [--quick] [--json] [--chart FILE] [ROW]...";

type Row = (&'static str, fn(&Settings) -> Result<Vec<Measurement>>);

const ROWS: &[Row] = &[
    ("pairs", pairs::one_thread),
    ("pairs-types", pairs::number_types),
    ("pairs-threads", pairs::two_threads),
    ("pairs-awkward", pairs::awkward),
    ("movers", movers::movers),
    ("queries", queries::boxes),
    ("rays", queries::rays),
    ("rollback", movers::rollback),
    ("levels", levels::load),
    ("memory", memory::peaks),
    ("growth", growth::all),
    ("python", python::rows),
];

#[derive(Default)]
struct Settings {
    quick: bool,
    json: bool,
    chart: Option<String>,
    /// An interpreter that has the release wheel and the Python peers.
    python: Option<String>,
    rows: Vec<String>,
}

fn main() -> Result<()> {
    let settings = parse(std::env::args().skip(1))?;
    rayon::ThreadPoolBuilder::new().num_threads(2).build_global()?;
    let mut measurements = Vec::new();
    for (name, run) in ROWS {
        if settings.rows.is_empty() || settings.rows.iter().any(|row| row == name) {
            eprintln!("measuring {name}");
            measurements.extend(run(&settings).with_context(|| format!("in the row {name}"))?);
        }
    }
    if let Some(path) = &settings.chart {
        std::fs::write(path, chart::svg(&measurements)).with_context(|| format!("writing {path}"))?;
    }
    println!("{}", if settings.json { report::json(&measurements) } else { report::tables(&measurements) });
    Ok(())
}

fn parse(mut args: impl Iterator<Item = String>) -> Result<Settings> {
    let mut settings = Settings::default();
    while let Some(arg) = args.next() {
        match arg.as_str() {
            "--quick" => settings.quick = true,
            "--json" => settings.json = true,
            "--chart" => settings.chart = Some(args.next().context(USAGE)?),
            "--python" => settings.python = Some(args.next().context(USAGE)?),
            _ if ROWS.iter().any(|row| row.0 == arg) => settings.rows.push(arg),
            _ => {
                let rows: Vec<_> = ROWS.iter().map(|row| row.0).collect();
                bail!("there is no row or flag {arg:?}\n{USAGE}\nRows: {}", rows.join(", "));
            }
        }
    }
    Ok(settings)
}
