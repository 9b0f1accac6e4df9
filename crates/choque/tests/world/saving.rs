//! Saved worlds, the checksum, and reading back what was given.

use choque::{
    Actor, Body, Error, EventKind, Mask, Other, Rect, Responder, Response, Sensor, Shape, Side, Solid, Tiles,
    World,
};
use fastrand::Rng;

use crate::scene::*;

/// A body of every kind, free ids out of order, a carry, and an event of every sort unread.
fn busy_world() -> World {
    let mut world = World::with_bounds(rect(-100, -100, 900, 900)).unwrap();
    let (ramp, mask) =
        (polygon(&[(0, 16), (16, 0), (16, 16)]), Mask::from_fn(70, 20, |x, y| x % 3 != y % 2).unwrap());
    let mut tiles = Tiles::empty(Rect::new(-3, -2, 40, 9), (16.0, 16.0)).unwrap();
    tiles.fill(27, 3, 4, &[1, 2, 2, 3, 0, 1, 1, u32::MAX]).unwrap();
    world
        .add_solid(Solid::new(tiles.shapes(2, [ramp.clone()]).unwrap().one_way(3, Side::Top)).tag(u64::MAX))
        .unwrap();
    let dug = world.add_solid(Solid::new(mask.clone()).at((200.0, 0.5)).layers(6)).unwrap();
    world.set_tile(dug, 65, 17, 0).unwrap();
    let group =
        Shape::group([ramp.clone().into(), Shape::from(mask).at((3.0, 40.0)), rect(9, 9, 0, 4).into()]);
    world.add_solid(Solid::new(group).at((300.0, 300.0)).one_way(Side::Left)).unwrap();
    let sensors = [0, 0, 0, 20, 40].map(|x| world.add_sensor(Sensor::new(rect(x, 0, 9, 9)).tag(5)).unwrap());
    let hero = Actor::new(rect(0, 0, 8, 8)).blocks(true).collides_with(3).max_slope(0.5).tag(7);
    let [hero, ghost] = [hero, hero.blocks(false)].map(|actor| world.add_actor(actor).unwrap());
    world.events();
    world.remove(sensors[1]).unwrap();
    world.add_sensor(Sensor::new(rect(0, 0, 9, 9)).on(ghost).collides_with(1)).unwrap();
    let spark = world.add_actor(rect(0, 0, 1, 1)).unwrap();
    world.add_sensor(Sensor::new(rect(0, 0, 2, 2)).on(spark)).unwrap();
    world.remove(spark).unwrap();
    world.move_by(hero, (40.003, 0.0)).unwrap();
    world.move_to(sensors[2], (99.0, 0.0)).unwrap();
    world.move_to(sensors[2], (0.0, 0.0)).unwrap();
    let spares = [(); 3].map(|()| world.add_solid(ramp.clone()).unwrap());
    [spares[2], spares[0]].into_iter().for_each(|spare| _ = world.remove(spare).unwrap());
    assert!(world.contains(ghost) && world.peek_events().count() > 6);
    world
}

/// Bytes with their check made right again.
fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() - 4);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[test]
fn a_loaded_world_plays_on_alike() {
    let mut world = busy_world();
    let mut loaded = World::from_bytes(&world.to_bytes()).unwrap();
    loaded.validate();
    assert_eq!((loaded.checksum(), loaded.to_bytes()), (world.checksum(), world.to_bytes()));
    assert_eq!(loaded.events(), world.events());
    for _ in 0..4 {
        assert_eq!(loaded.add_actor(rect(400, 0, 9, 9)), world.add_actor(rect(400, 0, 9, 9)));
    }
    let actors: Vec<_> = world.bodies().filter(|&body| world.blocks(body).is_ok()).collect();
    for &actor in actors.iter().cycle().take(1200) {
        assert_eq!(loaded.move_by(actor, (0.3, 0.41)), world.move_by(actor, (0.3, 0.41)));
    }
}

#[test]
fn serde_keeps_a_world_and_its_results() {
    let mut world = busy_world();
    let actor = world.add_actor(rect(200, -20, 4, 4)).unwrap();
    let game = (world.move_by(actor, (0.1, 30.0)).unwrap(), actor, world);
    let back: (choque::Move, Body, World) =
        serde_json::from_str(&serde_json::to_string(&game).unwrap()).unwrap();
    assert_eq!((back.0, back.1, back.2.to_bytes()), (game.0, game.1, game.2.to_bytes()));
}

#[test]
fn the_order_of_free_ids_is_in_the_checksum() {
    let [a, b] = [[0, 1], [1, 0]].map(|order| {
        let mut world = World::new();
        let solids = [0, 50].map(|x| world.add_solid(rect(x, 500, 5, 5)).unwrap());
        order.into_iter().for_each(|index| _ = world.remove(solids[index]).unwrap());
        (world.checksum(), world.add_solid(rect(0, 0, 1, 1)).unwrap())
    });
    assert!(a.0 != b.0 && a.1 != b.1);
}

#[test]
fn history_changes_neither_the_bytes_nor_the_checksum() {
    let grid = |ids: &[u32]| Tiles::new(&[ids], (16.0, 16.0)).unwrap();
    let mut row = [0; 70];
    row[69] = 1;
    let slab = [rect(0, 0, 16, 4)];
    let (mask, dug) = (
        Mask::from_fn(99, 40, |_, _| true).unwrap(),
        Mask::from_fn(99, 40, |x, y| (x, y) != (70, 33)).unwrap(),
    );
    let mut edited = World::new();
    let tiles = edited
        .add_solid(grid(&[0; 70]).shapes(1, [rect(-900, 0, 1, 1)]).unwrap().shapes(1, slab).unwrap())
        .unwrap();
    let ground = edited.add_solid(mask).unwrap();
    // A copy has the same ids.
    let mut plain = edited.copy();
    plain.set_shape(tiles, grid(&row).shapes(1, slab).unwrap()).unwrap();
    plain.set_shape(ground, dug).unwrap();
    for (body, col, row, id) in [
        (tiles, 69, 0, 1),
        (tiles, 3, 0, 2),
        (ground, 70, 33, 0),
        (tiles, 3, 0, 0),
        (ground, 1, 1, 0),
        (ground, 1, 1, 1),
    ] {
        let before = edited.checksum();
        edited.set_tile(body, col, row, id).unwrap();
        assert_ne!(edited.checksum(), before);
    }
    assert_eq!((edited.checksum(), edited.to_bytes()), (plain.checksum(), plain.to_bytes()));
    // The overhang of the replaced shape is forgotten too.
    assert_eq!(edited.move_to(tiles, (-2_097_152.0, 0.0)), Ok(()));
}

#[test]
fn a_shape_that_many_bodies_have_is_stored_once() {
    let sprite = || Mask::from_fn(256, 256, |x, y| (x ^ y) % 5 == 0).unwrap();
    let (mut world, shared) = (World::new(), sprite());
    for index in 0..100 {
        let mask = if index % 10 == 0 { sprite() } else { shared.clone() };
        world.add_solid(Shape::group([mask.into(), Shape::from(rect(index, 0, 1, 1))])).unwrap();
    }
    assert!(world.to_bytes().len() < 256 * 256 / 8 + 100 * 30);
}

#[test]
fn cut_damaged_and_newer_bytes_are_refused() {
    let bytes = busy_world().to_bytes();
    let error = |bytes: &[u8]| World::from_bytes(bytes).unwrap_err().to_string();
    for at in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[at] ^= 4;
        assert!(error(&bytes[..at]).contains("cut short or damaged"));
        assert!(error(&damaged).contains(if at < 9 { "signature" } else { "cut short or damaged" }));
    }
    let mut newer = bytes;
    newer[9] = 3;
    assert!(error(&resealed(newer)).contains("version 3, but this release reads up to 2"));
}

#[test]
fn altered_bytes_that_pass_the_check_are_refused_or_make_a_sound_world() {
    let (bytes, mut rng, mut loaded) = (busy_world().to_bytes(), Rng::with_seed(1), 0);
    for _ in 0..20_000 {
        let mut altered = bytes.clone();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(10..altered.len() - 5);
            match rng.u8(..4) {
                0 => _ = altered.remove(at),
                1 => altered.insert(at, rng.u8(128..)),
                _ => altered[at] ^= 1 << rng.u8(..8),
            }
        }
        let Ok(mut world) = World::from_bytes(&resealed(altered)) else { continue };
        loaded += 1;
        world.validate();
        assert_eq!(World::from_bytes(&world.to_bytes()).unwrap().checksum(), world.checksum());
        for body in world.bodies().collect::<Vec<_>>() {
            _ = world.move_by(body, (300.0, 40.0));
            world.remove(body).unwrap();
        }
        world.validate();
    }
    assert!((1000..19_000).contains(&loaded), "{loaded}");
}

#[test]
fn tags_that_are_kept_elsewhere_are_saved_as_text() {
    let world = busy_world();
    let texts = ["12", "\"orc\"", "-3", "1.5"];
    let bytes = world
        .to_bytes_with_tags(|body| texts.get((body.to_bits() >> 32) as usize - 1).map(|&text| text.into()));
    let (bare, tags) = World::from_bytes_with_tags(&bytes).unwrap();
    assert!(tags.iter().map(|tag| tag.1).eq(texts) && bare.bodies().all(|body| bare.tag(body) == Ok(0)));
    let numbered = World::from_bytes(&bytes).unwrap();
    assert!(tags.iter().map(|tag| numbered.tag(tag.0).unwrap()).eq([12, 0, 0, 0]));
}

#[test]
fn a_removed_body_is_remembered_until_its_exit_is_read() {
    let (mut world, hero) = boxes(&[], [0, 0, 8, 8]);
    let [heard, unheard] = [0, 50].map(|x| world.add_sensor(rect(x, 0, 4, 4)).unwrap());
    world.events();
    world.move_to(unheard, (0.0, 0.0)).unwrap();
    world.set_tag(heard, 3).unwrap();
    [heard, unheard].into_iter().for_each(|sensor| _ = world.remove(sensor).unwrap());
    world.add_solid(Solid::new(rect(90, 0, 1, 1)).tag(8)).unwrap();
    world.add_solid(Solid::new(rect(90, 0, 1, 1)).tag(8)).unwrap();
    world.set_tag(hero, 4).unwrap();
    assert_eq!([heard, unheard, hero].map(|body| world.remembers(body)), [true; 3]);
    let events: Vec<_> =
        world.events().iter().map(|event| (event.kind(), event.sensor_tag(), event.actor_tag())).collect();
    assert_eq!(events, [(EventKind::Exit, 3, 4), (EventKind::Enter, 0, 4), (EventKind::Exit, 0, 4)]);
    assert_eq!([heard, unheard].map(|body| world.remembers(body)), [false; 2]);
}

#[test]
fn a_world_can_be_built_again_from_its_getters() {
    let original = busy_world();
    let mut rebuilt = World::with_bounds(original.bounds().unwrap()).unwrap();
    for body in original.bodies() {
        let (shape, layers) = (original.shape(body).unwrap(), original.layers(body).unwrap());
        let copy = match original.blocks(body) {
            Ok(blocks) => {
                let actor = Actor::new(shape.to_rect().unwrap()).blocks(blocks).layers(layers);
                assert_eq!((original.collides_with(body), original.max_slope(body)), (Ok(3), Ok(0.5)));
                rebuilt.add_actor(actor)
            }
            Err(_) => rebuilt.add_solid(
                original.one_way(body).unwrap().into_iter().fold(Solid::new(shape), Solid::one_way),
            ),
        };
        let (copy, area) = (copy.unwrap(), rect(-999, -999, 9999, 9999));
        assert_eq!(
            (rebuilt.rects(&[copy]), rebuilt.pieces(copy, area)),
            (original.rects(&[body]), original.pieces(body, area))
        );
    }
    assert_eq!(World::new().bounds(), None);
    let ramp =
        Shape::from(polygon(&[(0, 16), (8, 16), (16, 16), (16, 0)])).at((1.0, 0.0)).to_polygon().unwrap();
    assert!(ramp.points().eq([(1.0, 16.0), (17.0, 0.0), (17.0, 16.0)]));
}

/// Stops at what lies further right than the hero does now, and fails at the tag 13.
struct Looker(Body);

impl Responder for Looker {
    type Error = Error;

    fn respond(&mut self, world: &World, other: Other) -> Result<Response, Error> {
        world.rect(if other.tag() == 13 { Body::from_bits(0) } else { self.0 })?;
        let Some(body) = other.body() else { return Ok(Response::Slide) };
        Ok(if world.rect(body)?.x > world.rect(self.0)?.x { Response::Stop } else { Response::Cross })
    }
}

#[test]
fn a_responder_reads_the_world_and_its_failure_undoes_a_bulk_call() {
    let (mut world, hero) = boxes(&[[30, 0, 4, 4]], [0, 0, 8, 8]);
    [0, 12].into_iter().for_each(|x| _ = world.add_sensor(rect(x, 0, 4, 4)).unwrap());
    world.add_solid(Solid::new(rect(20, 50, 9, 9)).tag(13)).unwrap();
    let before = world.to_bytes();
    let failed = world.move_actors(&[hero; 3], &[(99.003, 0.0), (-9.0, 0.0), (7.0, 99.0)], Looker(hero));
    world.validate();
    assert!(failed.is_err() && world.to_bytes() == before);
    assert_eq!(world.move_with(hero, (99.0, 0.0), Looker(hero)).unwrap().rect().x, 22.0);
}

#[test]
fn a_world_is_the_same_bytes_in_every_language_and_plays_on_alike() -> choque::Result<()> {
    let mut world = World::with_bounds(rect(0, 0, 320, 320))?;
    let tiles = Tiles::new(&[[0, 0, 2], [1, 1, 1]], (16.0, 16.0))?
        .shapes(2, [polygon(&[(0, 16), (16, 0), (16, 16)])])?;
    world.add_solid(Solid::new(tiles).at((0.0, 16.0)))?;
    let hill = world.add_solid(Solid::new(Mask::from_fn(70, 3, |_, _| true)?).at((48.0, 16.0)))?;
    let (coin, hero) = (world.add_sensor(rect(0, 0, 4, 4))?, world.add_actor(rect(0, 0, 8, 8))?);
    world.events();
    world.remove(coin)?;
    world.set_tile(hill, 66, 0, 0)?;
    world.move_by(hero, (0.003, 0.0))?;
    let mut tags = [r#""ground""#, "18446744073709551615", r#"{"worth":[1.5,true,null]}"#, "7"].into_iter();
    let saved = include_bytes!("three-languages.choque");
    assert_eq!(world.to_bytes_with_tags(|_| tags.next().map(String::from)), saved);
    assert_eq!(World::from_bytes(saved)?.to_bytes(), saved);

    let first = include_bytes!("../saved/v1-three-languages.choque");
    for (bytes, hero) in [(&saved[..], hero), (first, Body::from_bits(4 << 32 | 1))] {
        let mut loaded = World::from_bytes(bytes)?;
        assert!(loaded.bodies().map(|body| loaded.tag(body).unwrap()).eq([0, u64::MAX, 7]));
        (0..100).try_for_each(|_| loaded.walk(hero, (0.7, 2.0), choque::Walk::new()).map(drop))?;
        assert_eq!(at(&loaded, hero), (70.00390625, 8.0));
    }
    Ok(())
}
