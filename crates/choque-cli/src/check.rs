//! `choque check`.

use std::path::PathBuf;

use anyhow::Result;
use choque::{Kind, Rect};
use choque_assets::{Finding, Level, LevelOptions, load_level};
use serde_json::{Value, json};

use crate::output;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A Tiled map (.tmx or .json)
    map: PathBuf,
    /// A layer, object, class or true property that is solid, in place of the usual marks; may be repeated
    #[arg(long, value_name = "NAME")]
    solid: Vec<String>,
    /// Print one JSON object, for scripts
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let options = LevelOptions::new().solid(&args.solid);
    let level = output::while_busy("loading", || load_level(&args.map, &options))?;
    let map = args.map.display().to_string();
    if args.json {
        return output::line(as_json(&map, &level));
    }
    as_lines(&map, &level).iter().try_for_each(|line| output::line(output::escape(line)))
}

fn count(level: &Level, kind: Kind) -> usize {
    level.world.bodies().filter(|&body| level.world.kind(body) == Ok(kind)).count()
}

fn as_lines(map: &str, level: &Level) -> Vec<String> {
    let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let ((w, h), (tile_w, tile_h)) = (level.size, level.tile_size);
    let corner = if level.origin == (0.0, 0.0) {
        String::new()
    } else {
        format!(" from {}, {}", level.origin.0, level.origin.1)
    };
    let mut lines = vec![format!("{map}: {w} x {h} px{corner}, in cells of {tile_w} x {tile_h}")];
    lines.extend(level.report.findings.iter().map(Finding::to_string));
    let (solids, sensors) = (count(level, Kind::Solid), count(level, Kind::Sensor));
    lines.push(format!("bodies: {}, {}", counted(solids, "solid"), counted(sensors, "sensor")));
    lines.push(level.spawn.map_or("spawn: none".to_owned(), |at| format!("spawn: {:.0}, {:.0}", at.x, at.y)));
    lines.extend(level.report.warnings.iter().map(|warning| format!("warning: {warning}")));
    lines
}

fn as_json(map: &str, level: &Level) -> Value {
    let finding = |Finding { layer, rule, one_way, tiles, objects, .. }: &Finding| json!({ "layer": layer, "rule": rule, "one_way": one_way, "tiles": tiles, "objects": objects });
    json!({
        "map": map,
        "size": level.size,
        "origin": level.origin,
        "tile_size": level.tile_size,
        "findings": level.report.findings.iter().map(finding).collect::<Value>(),
        "solids": count(level, Kind::Solid),
        "sensors": count(level, Kind::Sensor),
        "spawn": level.spawn.map(|Rect { x, y, w, h }| [x, y, w, h]),
        "warnings": level.report.warnings,
    })
}
