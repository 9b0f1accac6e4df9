//! Every option of a body, within bounds: layers, slopes, owners, riding sensors and carries.

use choque::EventKind::{Enter, Exit};
use choque::Kind::{Actor, Sensor, Solid};
use choque::{Circle, Walk, World};

use crate::{body, events, id, open, rect};

// Slots. The barrel is the second body in its slot, after the orphan's owner.
const FLOOR: u64 = 1;
const LIFT: u64 = 2;
const HERO: u64 = 3;
const GHOST: u64 = 4;
const RIDER: u64 = 5;
const BALL: u64 = 6;
const BULLET: u64 = 7;
const BARREL: u64 = 8;
const ORPHAN: u64 = 9;
const HURTBOX: u64 = 10;
const BLADE: u64 = 11;
const LAMP: u64 = 12;
const ZONE: u64 = 13;
const ANNEX: u64 = 14;
const MOTE: u64 = 15;
const DOOR: u64 = 16;

const ALL: u32 = u32::MAX;
/// The step of the world's grid.
const UNIT: f64 = 1.0 / 256.0;

fn world() -> World {
    open(include_bytes!("v1-bodies.choque"))
}

fn corner(world: &World, slot: u64) -> (f64, f64) {
    world.rect(body(slot)).map(|rect| (rect.x, rect.y)).unwrap()
}

#[test]
fn each_body_has_its_kind_place_layers_and_tag() {
    let world = world();
    let read = |it| {
        (
            it,
            world.kind(it).unwrap(),
            world.rect(it).unwrap(),
            world.layers(it).unwrap(),
            world.tag(it).unwrap(),
        )
    };
    assert_eq!(world.bounds(), Some(rect(-100, -50.5, 1000, 250.5)));
    assert_eq!(
        Vec::from_iter(world.bodies().map(read)),
        [
            (body(FLOOR), Solid, rect(0, 100, 400, 10), 1, 0),
            (body(LIFT), Solid, rect(500, 100, 40, 10), 6, u64::MAX),
            (body(HERO), Actor, rect(0, 84, 12, 16), 1 << 31, 7),
            (body(GHOST), Actor, rect(50, 84, 8, 8), 1, 0),
            (body(RIDER), Actor, rect(510, 92, 8, 8), 0, 0),
            (body(BALL), Actor, rect(95.5, 45.5, 9, 9), 8, 300),
            (body(BULLET), Actor, rect(4, 88, 2, 2), 1, 0),
            (id(BARREL, 3), Actor, rect(200, 84, 16, 16), 16, 0),
            (body(ORPHAN), Actor, rect(179, 89, 2, 2), 1, 0),
            (body(HURTBOX), Sensor, rect(0, 84, 12, 16), 32, 0),
            (body(BLADE), Sensor, rect(-10.5, 78, 10, 4), 1, 11),
            (body(LAMP), Sensor, rect(533, 93, 6, 6), 1, 0),
            (body(ZONE), Sensor, rect(700, 0, 20, 20), 1, 0),
            (body(ANNEX), Sensor, rect(730, 0, 5, 5), 1, 0),
            (body(MOTE), Actor, rect(300, 0, 4, 4), 1, 0),
            (body(DOOR), Solid, rect(800, 0, 8, 32), 1, 0),
        ]
    );
}

#[test]
fn each_actor_has_its_options() {
    let world = world();
    for (actor, blocks, collides_with, max_slope, owner, circle) in [
        (body(HERO), true, ALL, 1.0, None, None),
        (body(GHOST), false, 2, 0.5, None, None),
        (body(RIDER), false, ALL, 0.0, None, None),
        (body(BALL), true, 7, 2.25, None, Circle::new(100.0, 50.0, 4.5).ok()),
        (body(BULLET), false, ALL, 1.0, Some(body(HERO)), None),
        (id(BARREL, 3), true, ALL, 1.0, None, None),
        (body(ORPHAN), false, ALL, 1.0, Some(id(BARREL, 1)), Circle::new(180.0, 90.0, 1.0).ok()),
        (body(MOTE), false, 0, 1.0, None, None),
    ] {
        assert_eq!((world.blocks(actor), world.collides_with(actor)), (Ok(blocks), Ok(collides_with)));
        assert_eq!((world.max_slope(actor), world.owner(actor)), (Ok(max_slope), Ok(owner)));
        assert_eq!(world.shape(actor).unwrap().to_circle(), circle);
    }
}

#[test]
fn actors_stop_at_what_they_notice_and_at_the_bounds() {
    let mut world = world();
    for (slot, delta, end, hit) in [
        (GHOST, (0.0, 500.0), (50.0, 192.0), None),
        (BALL, (0.0, 500.0), (95.5, 91.0), Some(body(FLOOR))),
        (BULLET, (-500.0, 0.0), (-100.0, 88.0), None),
        (ORPHAN, (500.0, 0.0), (198.0, 89.0), Some(id(BARREL, 3))),
        (HERO, (500.0, 0.0), (83.5, 84.0), Some(body(BALL))),
    ] {
        let moved = world.move_by(body(slot), delta).unwrap();
        assert_eq!((corner(&world, slot), moved.hits()[0].body()), (end, hit));
    }
}

#[test]
fn the_hero_pushes_the_barrel() {
    let mut world = world();
    world.move_to(body(HERO), (185.0, 84.0)).unwrap();
    let moved = world.walk(body(HERO), (10.0, 1.0), Walk::new().push(16)).unwrap();
    assert_eq!((moved.on_floor(), moved.pushed()), (true, &[id(BARREL, 3)][..]));
    assert_eq!(world.rect(id(BARREL, 3)), Ok(rect(207, 84, 16, 16)));
}

#[test]
fn sensors_ride_on_an_actor_a_solid_and_a_sensor() {
    let mut world = world();
    let sensors = [HURTBOX, BLADE, LAMP, ZONE, ANNEX];
    let hosts = [Some(HERO), Some(HERO), Some(LIFT), None, Some(ZONE)];
    assert_eq!(sensors.map(|slot| world.on(body(slot)).unwrap()), hosts.map(|host| host.map(body)));

    world.move_by(body(HERO), (20.0, 0.0)).unwrap();
    assert_eq!(world.move_solids(&[body(LIFT)], &[(5.0, -30.0)]).unwrap().carried(), [body(RIDER)]);
    world.move_to(body(ZONE), (600.0, 10.0)).unwrap();
    let corners = [(20.0, 84.0), (9.5, 78.0), (538.0, 63.0), (600.0, 10.0), (630.0, 10.0)];
    assert_eq!((sensors.map(|slot| corner(&world, slot)), corner(&world, RIDER)), (corners, (515.0, 62.0)));

    // The hurtbox never noticed the hero or his bullet.
    world.move_to(body(ORPHAN), (24.0, 90.0)).unwrap();
    assert_eq!(events(&mut world), [(Enter, body(HURTBOX), body(ORPHAN))]);
    world.remove(body(HERO)).unwrap();
    assert_eq!(events(&mut world), [(Exit, body(HURTBOX), body(ORPHAN))]);
    assert!(!world.contains(body(HURTBOX)) && !world.contains(body(BLADE)));
}

/// The mote carries (3/8, -1/4) of a unit, the ball (-3/8, 0) and the door (0, 3/8). Half a unit tips over.
#[test]
fn carries_add_to_the_next_moves() {
    let mut world = world();
    let mut push = |share: f64| {
        world.move_by(body(MOTE), (0.125 * share * UNIT, -0.25 * share * UNIT)).unwrap();
        world.move_by(body(BALL), (-0.125 * share * UNIT, 0.0)).unwrap();
        world.move_solids(&[body(DOOR)], &[(0.0, 0.125 * share * UNIT)]).unwrap();
        [MOTE, BALL, DOOR].map(|slot| corner(&world, slot))
    };
    assert_eq!(push(0.99), [(300.0, 0.0), (95.5, 45.5), (800.0, 0.0)]);
    assert_eq!(push(0.02), [(300.0 + UNIT, -UNIT), (95.5 - UNIT, 45.5), (800.0, UNIT)]);
}
