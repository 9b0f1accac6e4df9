//! Any bytes as a saved world, with their check repaired: an error, or a sound world that plays on.

#![no_main]

use std::fmt::Debug;

use choque::{Actor, Anchor, Body, Filter, Kind, Rect, Response, Sensor, Side, Walk, World};

/// More would only cost time.
const MOST_PLAYED: usize = 8;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((content, _check)) = input.split_last_chunk::<4>() else { return };
    match World::from_bytes(&[content, &crc32fast::hash(content).to_le_bytes()].concat()) {
        Ok(mut world) => {
            let mut twin = reloaded(&world);
            assert_eq!(play(&mut world), play(&mut twin));
            assert_eq!(reloaded(&world).to_bytes(), twin.to_bytes());
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});

fn reloaded(world: &World) -> World {
    world.validate();
    let bytes = world.to_bytes();
    let loaded = World::from_bytes(&bytes).unwrap();
    loaded.validate();
    assert_eq!((loaded.to_bytes(), loaded.checksum()), (bytes, world.checksum()));
    loaded
}

/// What the calls gave. Errors count as results, since a body may lie at the very limits.
#[derive(Debug, Default, PartialEq)]
struct Log(Vec<String>);

impl Log {
    fn note(&mut self, result: impl Debug) {
        self.0.push(format!("{result:?}"));
    }
}

fn play(world: &mut World) -> Log {
    let (mut log, bodies) = (Log::default(), world.bodies().take(MOST_PLAYED).collect::<Vec<_>>());
    for &body in &bodies {
        ask_about(world, body, &mut log);
        match world.kind(body).unwrap() {
            Kind::Actor => move_actor(world, body, &mut log),
            _ => disturb(world, body, &mut log),
        }
    }
    log.note(world.pairs(u32::MAX, u32::MAX));
    bodies.iter().step_by(2).for_each(|&body| _ = world.remove(body).unwrap());
    log.note(world.add_sensor(Rect::new(0.0, 0.0, 32.0, 32.0)));
    // Exits that name removed bodies must be saved too.
    assert_eq!(reloaded(world).events(), world.events());
    log
}

fn ask_about(world: &World, body: Body, log: &mut Log) {
    let (rect, all) = (world.rect(body).unwrap(), Filter::new());
    let Rect { x, y, w, h } = rect;
    log.note(world.query(rect, all));
    log.note(world.query_point((x + w / 2.0, y + h / 2.0), all));
    log.note(world.raycast((x - 1.0, y - 1.0), (x + w, y + h), all));
    log.note(world.raycast_all((x + w, y), (x, y + h), all));
    log.note(world.cast(Rect::new(x - 5.0, y - 5.0, 4.0, 4.0), (40.0, 24.0), all));
    log.note(world.pieces(body, Rect::new(x, y, 32.0, 32.0)).map(|pieces| pieces.len()));
    let mut other = World::new();
    let copy = other.add_sensor(Sensor::new(world.shape(body).unwrap())).unwrap();
    assert_eq!(other.rect(copy), Ok(rect));
}

fn move_actor(world: &mut World, actor: Body, log: &mut Log) {
    log.note(world.move_by(actor, (7.3, 11.0)));
    log.note(world.walk(actor, (-9.0, 1.0), Walk::new().step_up(2.0).snap_down(4.0).corner_nudge(2.0)));
    log.note(world.move_actors(&[actor], &[(20.0, -13.5)], Response::Bounce));
    log.note(world.touching(actor, Side::Bottom));
    log.note(world.resize(actor, (6.0, 6.0), Anchor::Bottom));
}

/// Drops an actor on a solid or sensor, then digs it and moves it.
fn disturb(world: &mut World, body: Body, log: &mut Log) {
    let Rect { x, y, .. } = world.rect(body).unwrap();
    if let Ok(visitor) = world.add_actor(Actor::new(Rect::new(x + 1.0, y - 5.0, 4.0, 4.0))) {
        log.note(world.move_by(visitor, (3.0, 20.0)));
    }
    for (col, row, id) in [(0, 0, 0), (1, 1, 2), (33, 0, 1)] {
        log.note(world.set_tile(body, col, row, id));
    }
    log.note(world.move_solids(&[body], &[(2.5, -3.0)]));
    log.note(world.move_to(body, (x + 1.0, y)));
}
