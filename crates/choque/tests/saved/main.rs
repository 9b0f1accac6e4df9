//! The worlds in this folder, which every release must open and play on from.
//!
//! All that is expected is written out. The moves meet only level and upright faces and the very tops of
//! curves, so a correction to slopes changes none of them.

mod bodies;
mod history;
mod sensors;
mod shapes;
mod tags;
mod tiles;
mod turned;

use choque::{Body, EventKind, Filter, Rect, Side, World};

fn open(bytes: &[u8]) -> World {
    let world = World::from_bytes(bytes).unwrap();
    world.validate();
    let saved_again = World::from_bytes(&world.to_bytes()).unwrap();
    assert_eq!(saved_again.checksum(), world.checksum());
    world
}

/// From its number, as a game keeps it beside the world.
fn id(slot: u64, version: u64) -> Body {
    Body::from_bits(slot << 32 | version)
}

/// The first body that a slot had.
fn body(slot: u64) -> Body {
    id(slot, 1)
}

fn rect(x: impl Into<f64>, y: impl Into<f64>, w: impl Into<f64>, h: impl Into<f64>) -> Rect {
    Rect::new(x.into(), y.into(), w.into(), h.into())
}

/// Each unread event's kind, sensor and actor.
fn events(world: &mut World) -> Vec<(EventKind, Body, Body)> {
    world.events().iter().map(|event| (event.kind(), event.sensor(), event.actor())).collect()
}

/// Drops a box of 2 by 2 for 60 px, and gives the height at which it lands.
fn landing(world: &mut World, x: f64, y: f64) -> Option<f64> {
    let probe = world.add_actor(rect(x, y, 2, 2)).unwrap();
    let fall = world.move_with(probe, (0.0, 60.0), choque::Response::Stop).unwrap();
    world.remove(probe).unwrap();
    (!fall.hits().is_empty()).then(|| fall.rect().y + 2.0)
}

/// The faces that stop a box of 2 by 2 on its way from just outside an area to its centre.
fn blocking_faces(world: &mut World, area: Rect) -> Vec<Side> {
    let (x, y) = (area.x + area.w / 2.0 - 1.0, area.y + area.h / 2.0 - 1.0);
    let (far_x, far_y) = (area.w / 2.0 + 2.0, area.h / 2.0 + 2.0);
    let ways = [
        (Side::Top, 0.0, far_y),
        (Side::Bottom, 0.0, -far_y),
        (Side::Left, far_x, 0.0),
        (Side::Right, -far_x, 0.0),
    ];
    let blocked = ways.into_iter().filter(|&(_, dx, dy)| {
        let probe = world.add_actor(rect(x - dx, y - dy, 2, 2)).unwrap();
        let moved = world.move_by(probe, (dx, dy)).unwrap();
        world.remove(probe).unwrap();
        !moved.hits().is_empty()
    });
    blocked.map(|way| way.0).collect()
}

/// A body drawn in squares of `step` px. Each is tried just off its centre, so that no point is on an edge.
fn picture(world: &World, body: Body, (x, y): (f64, f64), (cols, rows): (u8, u8), step: f64) -> Vec<String> {
    let centre = |start: f64, index: u8| start + step * (f64::from(index) + 0.45);
    let mark = |col, row| {
        let found = world.query_point((centre(x, col), centre(y, row)), Filter::new()).unwrap();
        if found.contains(&body) { '#' } else { '.' }
    };
    (0..rows).map(|row| (0..cols).map(|col| mark(col, row)).collect()).collect()
}
