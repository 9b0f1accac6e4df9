//! `choque check`.

use std::path::PathBuf;

use anyhow::Result;
use choque::{Kind, Rect};
use choque_assets::{Finding, Level, LevelOptions, load_world};
use serde_json::{Value, json};

use crate::level::Flags;
use crate::output;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A Tiled map (.tmx or .json) or .world, or an LDtk project (.ldtk)
    map: PathBuf,
    #[command(flatten)]
    flags: Flags,
    /// Print one JSON object, for scripts
    #[arg(long)]
    json: bool,
}

/// One of a world's levels.
struct Place {
    name: String,
    rect: Rect,
    neighbors: Vec<String>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let (level, places) = output::while_busy("loading", || load(args))?;
    let map = args.map.display().to_string();
    if args.json {
        return output::line(as_json(&map, &level, &places));
    }
    as_lines(&map, &level, &places).iter().try_for_each(|line| output::line(output::escape(line)))
}

fn load(Args { map, flags, .. }: &Args) -> choque_assets::Result<(Level, Vec<Place>)> {
    if !flags.world {
        return Ok((flags.load(map, LevelOptions::new())?, Vec::new()));
    }
    let map = load_world(map, &flags.apply(LevelOptions::new()))?;
    let place = |level: &Level<()>| Place {
        name: level.name.clone(),
        rect: level.rect(),
        neighbors: level.neighbors.clone(),
    };
    let places = map.iter().map(place).collect();
    Ok((map.into_level(), places))
}

fn count(level: &Level, kind: Kind) -> usize {
    level.world.bodies().filter(|&body| level.world.kind(body) == Ok(kind)).count()
}

fn as_lines(map: &str, level: &Level, places: &[Place]) -> Vec<String> {
    let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let ((w, h), (tile_w, tile_h)) = (level.size, level.tile_size);
    let corner = if level.origin == (0.0, 0.0) {
        String::new()
    } else {
        format!(" from {}, {}", level.origin.0, level.origin.1)
    };
    let mut lines = vec![format!("{map}: {w} x {h} px{corner}, in cells of {tile_w} x {tile_h}")];
    let list = |label: &str, names: &[String]| {
        (!names.is_empty()).then(|| format!("{label} \"{}\"", names.join("\", \"")))
    };
    lines.extend(list("levels:", &level.levels));
    for Place { name, rect: Rect { x, y, w, h }, neighbors } in places {
        let beside = list(", beside", neighbors).unwrap_or_default();
        lines.push(format!("level \"{name}\": {w} x {h} px from {x}, {y}{beside}"));
    }
    lines.extend(level.report.findings.iter().map(Finding::to_string));
    lines.extend(list("left out:", &level.report.left_out));
    let (solids, sensors) = (count(level, Kind::Solid), count(level, Kind::Sensor));
    lines.push(format!("bodies: {}, {}", counted(solids, "solid"), counted(sensors, "sensor")));
    lines.push(level.spawn.map_or("spawn: none".to_owned(), |at| format!("spawn: {:.0}, {:.0}", at.x, at.y)));
    lines.extend(level.report.warnings.iter().map(|warning| format!("warning: {warning}")));
    lines
}

fn finding(Finding { layer, rule, one_way, sensor, tiles, objects, .. }: &Finding) -> Value {
    let mut found =
        json!({ "layer": layer, "rule": rule, "one_way": one_way, "tiles": tiles, "objects": objects });
    if *sensor {
        found["sensor"] = true.into();
    }
    found
}

fn as_json(map: &str, level: &Level, places: &[Place]) -> Value {
    let mut report = json!({
        "map": map,
        "size": level.size,
        "origin": level.origin,
        "tile_size": level.tile_size,
        "findings": level.report.findings.iter().map(finding).collect::<Value>(),
        "solids": count(level, Kind::Solid),
        "sensors": count(level, Kind::Sensor),
        "spawn": level.spawn.map(|Rect { x, y, w, h }| [x, y, w, h]),
        "warnings": level.report.warnings,
    });
    if !level.levels.is_empty() {
        report["levels"] = json!(level.levels);
        report["position"] = json!(level.position);
        report["left_out"] = json!(level.report.left_out);
    }
    if !places.is_empty() {
        let place = |Place { name, rect, neighbors }: &Place| json!({ "name": name, "rect": <[f64; 4]>::from(*rect), "neighbors": neighbors });
        report["places"] = places.iter().map(place).collect();
        report["left_out"] = json!(level.report.left_out);
    }
    report
}
