//! The advice of every warning and refusal is right when it is followed, on other people's files where they lie beside
//! the checkout.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use choque_assets::{LevelOptions, Report, Result, load_level, load_world};

use crate::{real_files, real_ldtk};

/// Each option that a message offers, with its names.
fn offers(message: &str) -> Vec<(&str, Vec<String>)> {
    let offer = |text: &'_ str| {
        let (_, names) = text.rsplit_once("=[")?;
        let option = ["solid", "one_way", "sensors", "exclude"]
            .into_iter()
            .find(|it| text.contains(&format!(", or {it}=[")))?;
        Some((option, serde_json::from_str(&format!("[{names}")).unwrap()))
    };
    let no_solid = message.contains("solid=False").then_some(("no_solid", Vec::new()));
    message.split(" in code").filter_map(offer).chain(no_solid).collect()
}

fn follow(options: &LevelOptions, (option, names): (&str, Vec<String>)) -> LevelOptions {
    match (option, options.clone()) {
        ("solid", options) => options.solid(names),
        ("one_way", options) => options.one_way(names),
        ("sensors", options) => options.sensors(names),
        ("exclude", options) => options.exclude(names),
        (_, options) => options.no_solids(),
    }
}

/// Each warning, up to its advice.
fn doubts(report: &Report) -> BTreeSet<&str> {
    report.warnings.iter().map(|warning| warning.split("--").next().unwrap()).collect()
}

/// How many tiles and objects of each layer block.
fn blocking(report: &Report) -> BTreeMap<&str, u64> {
    let mut counts = BTreeMap::new();
    for found in report.findings.iter().filter(|found| !found.sensor) {
        *counts.entry(found.layer.as_str()).or_default() += found.tiles + found.objects;
    }
    counts
}

/// Follows each piece of advice, and says how many there were.
fn check(
    path: &Path,
    options: &LevelOptions,
    load: &dyn Fn(&Path, &LevelOptions) -> Result<Report>,
) -> usize {
    let before = match load(path, options) {
        Ok(report) => report,
        Err(error) => {
            let after = offers(&error.to_string())
                .into_iter()
                .map(|offer| load(path, &follow(options, offer)).unwrap())
                .collect::<Vec<_>>();
            assert!(after.iter().all(|report| report.warnings.is_empty()), "{path:?}: {after:?}");
            return after.len();
        }
    };
    let all = before
        .warnings
        .iter()
        .flat_map(|warning| offers(warning).into_iter().map(move |offer| (warning, offer)));
    let followed = all.map(|(warning, offer)| {
        let (option, after) = (offer.0, load(path, &follow(options, offer)).unwrap());
        let mut others = doubts(&before);
        others.remove(warning.split("--").next().unwrap());
        assert!(doubts(&after).is_subset(&others), "{path:?}: {warning} leads to {after}");
        let (old, new) = (blocking(&before), blocking(&after));
        if warning.contains("left out, but") {
            assert!(
                old != new && old.iter().all(|(layer, count)| new[layer] >= *count),
                "{path:?}: {warning}"
            );
        } else if !warning.contains("only a part") && ["solid", "one_way"].contains(&option) {
            assert_eq!(old, new, "{path:?}: {warning}");
        }
    });
    followed.count()
}

#[test]
fn on_tileds_maps() {
    let Some(folder) = real_files::folder() else { return };
    let load = |path: &Path, options: &LevelOptions| Ok(load_level(path, options)?.report);
    let followed: usize =
        real_files::maps(&folder).iter().map(|path| check(path, &LevelOptions::new(), &load)).sum();
    println!("{followed} pieces of advice");
    assert!(followed > 25, "{followed}");
}

#[test]
fn on_ldtks_levels_and_worlds() {
    let mut followed = 0;
    for path in real_ldtk::projects() {
        for name in load_level(&path, &LevelOptions::new().no_solids()).unwrap().levels {
            followed += check(&path, &LevelOptions::new().level(name), &|path, options| {
                Ok(load_level(path, options)?.report)
            });
        }
        followed +=
            check(&path, &LevelOptions::new(), &|path, options| Ok(load_world(path, options)?.report));
    }
    println!("{followed} pieces of advice");
    assert!(followed > 30 || real_ldtk::projects().is_empty(), "{followed}");
}
