//! Other people's LDtk projects, where a folder of them lies beside the checkout as ../shared/ldtk.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use choque::{Filter, Rect, World};
use choque_assets::{LevelOptions, load_level, load_world};

use crate::real_files::files;

fn folder() -> Option<PathBuf> {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/ldtk").canonicalize().ok()
}

pub(crate) fn projects() -> Vec<PathBuf> {
    let is_project = |path: &PathBuf| {
        path.extension().is_some_and(|ending| ending == "ldtk") || path.ends_with("stamps.json")
    };
    folder().iter().flat_map(|folder| files(folder)).filter(is_project).collect()
}

#[test]
fn a_world_has_the_solids_of_its_levels_each_in_its_place() {
    let solids = |world: &World, area| world.grid(area, (4, 4), None, Filter::new()).unwrap();
    let mut compared = 0;
    for path in projects() {
        let land = match load_world(&path, &LevelOptions::new()) {
            Err(_) if path.ends_with("fort-loop/world.ldtk") || path.ends_with("_empty.ldtk") => continue,
            loaded => loaded.unwrap(),
        };
        let overlap = |rect: Rect| land.iter().filter(|other| other.rect().overlaps(rect)).count() > 1;
        assert!(
            !path.ends_with("WorldMap_Free_layout.ldtk")
                || land.levels.len() > 5 && !land.iter().any(|level| overlap(level.rect()))
        );
        for level in land.iter().filter(|level| !overlap(level.rect())) {
            let alone = load_level(&path, &LevelOptions::new().level(&level.name)).unwrap();
            // A layer may be a little larger than its level, and reach into the next.
            let inner = |Rect { x, y, w, h }| Rect::new(x + 16.0, y + 16.0, w - 16.0, h - 16.0);
            assert!(
                solids(&land.world, inner(level.rect())) == solids(&alone.world, inner(alone.rect())),
                "{path:?} {}",
                level.name
            );
            assert_eq!(
                (&level.report.findings, &level.neighbors),
                (&alone.report.findings, &alone.neighbors)
            );
            compared += 1;
        }
    }
    assert!(compared > 100 || folder().is_none(), "{compared}");
}

#[test]
fn every_level_of_every_project_loads_or_is_missing() {
    let (mut loaded, options) = (0, LevelOptions::new().no_solids().scenery(true));
    for path in projects() {
        for name in load_level(&path, &options).unwrap().levels {
            match load_level(&path, &options.clone().level(name)) {
                Ok(_) => loaded += 1,
                Err(error) => {
                    assert!(error.io_kind().is_some() && path.ends_with("fort-loop/world.ldtk"), "{error}")
                }
            }
        }
    }
    assert!(loaded > 100 || folder().is_none(), "{loaded}");
}

/// A project, its options as `solid` and `one_way`, and what its own code collides with. `-` is one-way.
const GAMES: &[(&str, &[&str], &[&str], &str)] = &[
    ("bevy_ecs_ldtk/Typical_2D_platformer_example.ldtk", &[], &[], "dirt stone"),
    ("bevy_ecs_ldtk/tile-based-game.ldtk", &[], &[], "Wall"),
    ("gamebase/levels/sampleWorld.ldtk", &[], &[], "walls"),
    ("nuclear-blaze/levels/world.ldtk", &[], &[], "-oneWay walls"),
    ("fort-loop/world.ldtk", &[], &[], "walls"),
    ("excalibur/top-down.ldtk", &[], &[], "Solid"),
    ("monogame/Platformer/LDtkMonogameExample.ldtk", &[], &["Shelf"], "-Platform -Shelf Wall"),
    ("monogame/Shooter/World.ldtk", &[], &[], "Ground Left_Ground"),
    ("playdate/world.ldtk", &[], &[], "Solid"),
    ("super-date-box/world.ldtk", &["Solid", "PlayerSolid"], &[], "PlayerSolid Solid"),
    (
        "battle-city/levels.ldtk",
        &["StoneWall", "IronWall", "Water", "Home"],
        &[],
        "Home IronWall StoneWall Water",
    ),
    ("bevy-jam2/world.ldtk", &[], &[], "wall"),
    ("flame/world-simplified.ldtk", &[], &[], "1"),
];

#[test]
fn games_collide_with_what_their_code_does() {
    let Some(folder) = folder() else { return };
    for (project, solid, one_way, expected) in GAMES {
        let (path, options) =
            (folder.join(project), LevelOptions::new().solid(solid.to_vec()).one_way(one_way.to_vec()));
        let names = load_level(&path, &options).unwrap().levels;
        let mut found = BTreeSet::new();
        for level in names.iter().filter_map(|name| load_level(&path, &options.clone().level(name)).ok()) {
            let world = &level.world;
            let is_solid = |body: &choque::Body| world.kind(*body) == Ok(choque::Kind::Solid);
            for body in world.bodies().filter(is_solid) {
                let name = level.name(world.tag(body).unwrap()).unwrap();
                let Some(layer) = level.layers.get(name) else {
                    found.insert(name.to_owned());
                    continue;
                };
                let area = Rect::new(0.0, 0.0, level.size.0, level.size.1);
                let cell = level.size.0 / f64::from(layer.ids.as_ref().unwrap().area.w);
                for (col, row, id) in world.cells(body, area).unwrap() {
                    let inside =
                        Rect::new(f64::from(col) * cell + 1.0, f64::from(row) * cell + 1.0, 1.0, 1.0);
                    let sign =
                        if world.pieces(body, inside).unwrap()[0].one_way().is_some() { "-" } else { "" };
                    let tile = layer.tile(id);
                    let names =
                        [Some(&tile.class).filter(|class| !class.is_empty()), tile.properties.keys().next()];
                    found.insert(format!(
                        "{sign}{}",
                        names.into_iter().flatten().next().unwrap_or(&id.to_string())
                    ));
                }
            }
        }
        assert_eq!(Vec::from_iter(found).join(" "), *expected, "{project}");
    }
}
