//! Ids hold in one world and its copies, and nowhere else.

use std::collections::BTreeSet;

use choque::{Body, Error, Tiles, World};

use crate::scene::*;

#[test]
fn the_hero_of_one_level_is_not_the_guard_of_the_next() {
    let hero = World::new().add_actor(rect(0, 0, 8, 8)).unwrap();
    let mut next = World::new();
    let guard = next.add_actor(rect(50, 50, 9, 9)).unwrap();
    let refusal = next.move_by(hero, (1.0, 0.0)).unwrap_err();
    assert_eq!(refusal, Error::UnknownBody(hero));
    assert!(refusal.to_string().ends_with("from another world") && hero.to_string() != guard.to_string());
    _ = next.remove(hero);
    assert_eq!(at(&next, guard), (50.0, 50.0));
}

/// A level that has its number in one tile, then the same coins and the same hero as every other.
fn level(number: u32) -> Vec<Body> {
    let mut world = World::new();
    world.add_solid(Tiles::new(&[[1, number]], (16.0, 16.0)).unwrap()).unwrap();
    (0..50).for_each(|x| _ = world.add_sensor(rect(x * 8, -20, 4, 4)).unwrap());
    world.add_actor(rect(0, -8, 8, 8)).unwrap();
    world.bodies().collect()
}

#[test]
fn levels_that_differ_in_one_tile_share_no_id() {
    let ids: BTreeSet<_> = (0..200).flat_map(level).collect();
    assert_eq!(ids.len(), 200 * 52);
}

#[test]
fn equal_calls_give_equal_ids_in_the_order_of_adding() {
    assert!(level(3) == level(3) && level(3).is_sorted());
}

#[test]
fn fewer_than_one_in_a_million_pairs_of_worlds_agree_on_an_id() {
    let count = 20_000;
    let first_id = |at: i32| World::new().add_actor(rect(at % 200, at / 200, 8, 8)).unwrap();
    let mut ids = Vec::from_iter((0..count).map(first_id));
    ids.sort();
    let agreeing: usize = ids.chunk_by(Body::eq).map(|same| same.len() * (same.len() - 1) / 2).sum();
    assert!(agreeing < (count * (count - 1) / 2 / 1_000_000) as usize, "{agreeing}");
}
