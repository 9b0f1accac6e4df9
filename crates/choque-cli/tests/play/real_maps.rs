//! Other people's maps, which are used where the folder ../shared/maps lies beside the checkout.

use std::fs;
use std::path::{Path, PathBuf};

use choque::Rect;
use choque_assets::{LevelOptions, load_level};
use choque_orc::{Direction, Game, Hitbox};
use tempfile::tempdir;

use crate::{choque, frames};

fn collection() -> Option<&'static Path> {
    Some(Path::new("../../../shared/maps")).filter(|folder| folder.is_dir())
}

fn maps_in(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().flat_map(|entry| maps_in(&entry.unwrap().path())).collect();
    }
    let is_map = match path.extension().and_then(|extension| extension.to_str()) {
        Some("json") => fs::read_to_string(path).unwrap().contains("\"layers\""),
        extension => extension == Some("tmx"),
    };
    if is_map { vec![path.to_owned()] } else { vec![] }
}

#[test]
fn every_map_plays_as_it_is_or_with_a_layer_that_its_error_lists() {
    let Some(collection) = collection() else { return };
    let folder = tempdir().unwrap();
    let gif = folder.path().join("out.gif");
    let mut refused = Vec::new();
    for map in maps_in(collection) {
        let play = |extra: &[&str]| {
            let output =
                choque("play --frames 2 --boxes --gif").arg(&gif).arg(&map).args(extra).output().unwrap();
            if output.status.success() { Ok(()) } else { Err(String::from_utf8(output.stderr).unwrap()) }
        };
        let played = play(&[]).or_else(|message| match message.split_once("\"; name what is solid") {
            Some((layers, _)) => play(&["--solid", layers.rsplit('"').next().unwrap()]),
            None => Err(message),
        });
        match played {
            Ok(()) => assert_eq!(frames(&gif).count(), 2),
            Err(message) => refused.push(message),
        }
    }
    refused.retain(|message| !message.contains("oblique") && !message.contains("has no tiles and no shapes"));
    assert!(refused.is_empty(), "{refused:#?}");
}

#[test]
fn the_orc_and_a_crowd_stay_out_of_a_real_levels_walls() {
    let Some(collection) = collection() else { return };
    let map = collection.join("kidscancode-zombies/maps/level1.tmx");
    let objects = load_level(&map, &LevelOptions::new()).unwrap().objects;
    let walls: Vec<Rect> =
        objects.iter().filter(|object| object.name == "wall").map(|object| object.rect).collect();
    let mut game = Game::on_map(move |options| load_level(&map, &options), Hitbox::Tile)
        .unwrap()
        .with_crowd(1000)
        .unwrap();
    let mut hits = 0;
    for direction in [Direction::Down, Direction::Right, Direction::Up, Direction::Left] {
        game.press(direction);
        for _ in 0..150 {
            let step = game.step().unwrap();
            hits += step.hits.len();
            for rect in game.walkers().map(|walker| walker.0).chain([Rect::new(step.x, step.y, 32.0, 32.0)]) {
                // The world rounds the walls' edges to 1/256 px.
                let depth =
                    walls.iter().filter_map(|wall| wall.intersection(rect)).map(|both| both.w.min(both.h));
                assert!(depth.fold(0.0, f64::max) <= 1.0 / 512.0, "{rect:?} on frame {}", step.frame);
            }
        }
    }
    assert!(hits > 0 && walls.len() > 10);
}
