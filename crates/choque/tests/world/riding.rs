//! Sensors that ride on a body, and shapes that change.

use std::collections::BTreeSet;

use choque::{
    Actor, Body, EventKind, Filter, Kind, MoveOptions, Other, Responder, Response, Sensor, Shape, Walk, World,
};

use crate::scene::*;

fn events(world: &mut World) -> Vec<(EventKind, Body, Body)> {
    world.events().iter().map(|event| (event.kind(), event.sensor(), event.actor())).collect()
}

#[test]
fn a_blade_follows_its_hero_changes_without_false_events_and_goes_with_him() {
    let (mut world, hero) = boxes(&[], [0, 0, 16, 16]);
    let slime = world.add_actor(rect(40, 0, 8, 8)).unwrap();
    let blade = world.add_sensor(Sensor::new(rect(8, 0, 20, 4)).on(hero)).unwrap();
    world.move_by(hero, (14.0, 0.0)).unwrap();
    assert_eq!(events(&mut world), [(EventKind::Enter, blade, slime)]);
    world.set_shape(blade, rect(8, 0, 22, 4)).unwrap();
    assert_eq!((events(&mut world), world.rect(blade).unwrap()), (vec![], rect(22, 0, 22, 4)));
    assert_eq!(
        (world.on(blade).unwrap(), world.shape(blade).unwrap().to_rect()),
        (Some(hero), Some(rect(8, 0, 22, 4)))
    );
    world.remove(hero).unwrap();
    assert!(!world.contains(blade));
    assert_eq!(events(&mut world), [(EventKind::Exit, blade, slime)]);
}

#[test]
fn a_bullet_passes_the_hurtbox_of_its_owner() {
    let (mut world, hero) = boxes(&[], [0, 0, 16, 16]);
    let orc = world.add_actor(rect(60, 0, 16, 16)).unwrap();
    let [_, hurtbox] =
        [hero, orc].map(|host| world.add_sensor(Sensor::new(rect(2, 2, 12, 12)).on(host).layers(2)).unwrap());
    let bullet = world.add_actor(Actor::new(rect(6, 6, 2, 2)).owner(hero)).unwrap();
    let shot = world.move_with(bullet, (500.0, 0.0), MoveOptions::new().stop_at(2)).unwrap();
    assert_eq!((shot.rect().x, shot.hits()[0].body()), (60.0, Some(hurtbox)));
}

#[test]
fn a_blade_senses_a_hurtbox_but_none_of_its_own_side() {
    let (mut world, hero) = boxes(&[], [0, 0, 8, 8]);
    let foe = world.add_actor(rect(40, 20, 8, 8)).unwrap();
    let arrow = world.add_actor(Actor::new(rect(24, 0, 8, 8)).owner(hero)).unwrap();
    let mut add =
        |host, shape| world.add_sensor(Sensor::new(shape).on(host).layers(8).collides_with(8)).unwrap();
    let (blade, hurtbox) = (add(hero, rect(8, 0, 12, 8)), add(foe, rect(0, -20, 8, 20)));
    let _own_side = [add(hero, rect(0, 0, 9, 8)), add(arrow, rect(0, 0, 9, 8))];
    let _unridden = world.add_sensor(Sensor::new(rect(32, 0, 9, 9)).layers(8).collides_with(0)).unwrap();
    world.move_by(hero, (24.0, 0.0)).unwrap();
    world = World::from_bytes(&world.to_bytes()).unwrap();
    assert_eq!(events(&mut world), [(EventKind::Enter, blade, hurtbox), (EventKind::Enter, hurtbox, blade)]);
    world.set_collides_with(hurtbox, 0).unwrap();
    assert_eq!(events(&mut world), [(EventKind::Exit, hurtbox, blade)]);
    world.remove(foe).unwrap();
    world.validate();
    assert_eq!(events(&mut world), [(EventKind::Exit, blade, hurtbox)]);
}

#[test]
fn a_sensor_senses_other_sensors_only_once_it_is_given_layers() {
    let (mut world, hero) = boxes(&[], [0, 0, 8, 8]);
    let hurtbox = world.add_sensor(Sensor::new(rect(20, 0, 8, 8)).on(hero)).unwrap();
    let (spikes, before) = (world.add_sensor(rect(20, 0, 8, 8)).unwrap(), world.checksum());
    assert_eq!((events(&mut world), world.senses_sensors(spikes)), (vec![], Ok(false)));
    world.set_collides_with(spikes, u32::MAX).unwrap();
    assert_ne!(world.checksum(), before);
    world = World::from_bytes(&world.to_bytes()).unwrap();
    assert_eq!(world.senses_sensors(spikes), Ok(true));
    assert_eq!(events(&mut world), [(EventKind::Enter, spikes, hurtbox)]);
}

#[test]
fn an_actor_keeps_its_shape_and_a_refused_one_changes_nothing() {
    let (mut world, hero) = boxes(&[[0, 20, 9, 9]], [0, 0, 4, 4]);
    let before = world.checksum();
    assert!(world.set_shape(hero, rect(0, 0, 1, 1)).is_err());
    assert!(world.set_shape(solid(&world, 0), rect(9e9, 0, 1, 1)).is_err());
    assert_eq!(world.checksum(), before);
}

#[test]
fn through_any_calls_sensors_keep_their_places_and_events_tell_every_overlap() {
    let (mut dice, mut told) = (fastrand::Rng::with_seed(9), 0);
    for _ in 0..40 {
        let mut world = World::new();
        let lift = world.add_solid(rect(0, 50, 60, 4)).unwrap();
        let actors: Vec<_> = (0..5)
            .map(|i| world.add_actor(Actor::new(rect(i * 11, 40, 8, 10)).blocks(true)).unwrap())
            .collect();
        let mut sensors = Vec::new();
        for host in actors.iter().copied().chain([lift, actors[0]]) {
            let shape = any_shape(&mut dice).at((-25.0, -25.0));
            sensors.push((world.add_sensor(Sensor::new(shape.clone()).on(host)).unwrap(), host, shape));
        }
        let mut inside = BTreeSet::new();
        for _ in 0..60 {
            let (actor, delta) =
                (actors[dice.usize(..5)], (f64::from(dice.i8(-9..10)), f64::from(dice.i8(-6..9))));
            match dice.u8(..8) {
                0 => _ = world.move_with(actor, delta, MoveOptions::new().push(1)).unwrap(),
                1 => _ = world.walk(actor, delta, Walk::new()).unwrap(),
                2 => _ = world.move_actors(&actors, &[delta; 5], Response::Slide).unwrap(),
                3 => _ = world.move_solids(&[lift], &[delta]).unwrap(),
                4 => world.move_to(actor, (delta.0 * 5.0, 30.0)).unwrap(),
                5 => _ = world.resize(actor, (delta.0 + 10.0, 10.0), choque::Anchor::Center).unwrap(),
                6 => world = World::from_bytes(&world.to_bytes()).unwrap(),
                _ => {
                    let (sensor, _, shape) = &mut sensors[dice.usize(..7)];
                    *shape = any_shape(&mut dice).at((-25.0, -25.0));
                    world.set_shape(*sensor, shape.clone()).unwrap();
                }
            }
            for (kind, sensor, actor) in events(&mut world) {
                assert!(if kind == EventKind::Enter {
                    inside.insert((sensor, actor))
                } else {
                    inside.remove(&(sensor, actor))
                });
                told += 1;
            }
            let mut expected = BTreeSet::new();
            for (sensor, host, shape) in &sensors {
                let under = world
                    .query(shape.clone().at(at(&world, *host)), Filter::new().kinds(&[Kind::Actor]))
                    .unwrap();
                expected
                    .extend(under.into_iter().filter(|actor| actor != host).map(|actor| (*sensor, actor)));
            }
            assert_eq!(inside, expected);
            world.validate();
        }
    }
    assert!(told > 1000);
}

const PASS: [EventKind; 2] = [EventKind::Enter, EventKind::Exit];

fn kinds(world: &mut World) -> Vec<EventKind> {
    world.events().iter().map(|event| event.kind()).collect()
}

fn ride(world: &mut World, host: Body, shape: impl Into<Shape>) -> Body {
    world.add_sensor(Sensor::new(shape).on(host)).unwrap()
}

#[test]
fn a_hurtbox_notices_what_its_host_dashes_through() {
    for distance in [60.0, 600.0] {
        let (mut world, hero) = boxes(&[], [0, 0, 8, 8]);
        ride(&mut world, hero, rect(0, -10, 8, 10));
        world.add_actor(rect(30, -8, 4, 4)).unwrap();
        world.move_by(hero, (distance, 0.0)).unwrap();
        assert_eq!(kinds(&mut world), PASS);
    }
}

/// ```text
/// @   a   @     The way bounces off the floor. The straight line from
///   \   /       its start to its end would pass through a and miss b.
/// ____b____
/// ```
#[test]
fn a_hurtbox_follows_each_leg_of_its_hosts_way() {
    // The shorter move takes the fast path.
    for scale in [1, 10] {
        let (mut world, ball) = boxes(&[[-9, 20 * scale + 2, 900, 9]], [0, 0, 2, 2]);
        let hurtbox = ride(&mut world, ball, rect(0, -1, 2, 2));
        world.set_collides_with(ball, 1).unwrap();
        let [_a, b] = [0, 19]
            .map(|y| world.add_actor(Actor::new(rect(20 * scale, y * scale, 2, 9)).layers(2)).unwrap());
        world.move_with(ball, (40 * scale, 40 * scale), Response::Bounce).unwrap();
        assert_eq!(events(&mut world), PASS.map(|kind| (kind, hurtbox, b)));
    }
}

#[test]
fn two_that_keep_their_distance_in_one_call_give_no_events() {
    for gap in [4, -1] {
        let (mut world, chaser) = boxes(&[], [0, 0, 8, 8]);
        let runner = world.add_actor(rect(14 + gap, 0, 8, 8)).unwrap();
        ride(&mut world, chaser, rect(8, 0, 6, 8));
        assert_eq!(kinds(&mut world).len(), usize::from(gap < 0));
        for (order, speed) in [([chaser, runner], 5), ([runner, chaser], 5), ([chaser, runner], 500)] {
            world.move_actors(&order, &[(speed, 0); 2], Response::Slide).unwrap();
            world.walk_actors(&order, &[(speed, 0); 2], Walk::new()).unwrap();
            let saves = choque::Responses::Ask(Saver);
            world.move_actors(&order, &[(speed, 0); 2], MoveOptions::new().response(saves)).unwrap();
            assert_eq!(kinds(&mut world), []);
        }
    }
}

/// Checks that the world is sound in the middle of a call.
struct Saver;

impl Responder for Saver {
    type Error = choque::Error;

    fn respond(&mut self, world: &World, _: Other) -> choque::Result<Response> {
        World::from_bytes(&world.to_bytes()).map(|_| Response::Slide)
    }
}

#[test]
fn two_whose_ways_cross_meet_only_if_they_are_there_at_one_time() {
    for (start, expected) in [(-100, &PASS[..]), (-20, &[])] {
        let (mut world, hero) = boxes(&[], [-100, 0, 8, 8]);
        let bullet = world.add_actor(rect(0, start, 2, 2)).unwrap();
        ride(&mut world, hero, rect(0, 0, 8, 8));
        world.move_actors(&[hero, bullet], &[(200, 0), (0, 200)], Response::Slide).unwrap();
        assert_eq!(kinds(&mut world), expected);
    }
}

/// The hero goes right and then down, and is at (100, 50) after three quarters of the call. Had he cut the corner, he
/// would have met the other bat.
#[test]
fn a_way_that_turns_is_followed_at_an_even_pace_while_others_move() {
    let (mut world, hero) = boxes(&[], [0, 0, 4, 4]);
    let hurtbox = ride(&mut world, hero, rect(0, 0, 4, 4));
    let [met, missed] = [175, 100].map(|x| world.add_actor(rect(x, 50, 4, 4)).unwrap());
    let moves = [(100, 0), (-100, 0), (-30, 0), (0, 100), (-70, 0)];
    world.move_actors(&[hero, met, missed, hero, missed], &moves, Response::Slide).unwrap();
    assert_eq!(events(&mut world), PASS.map(|kind| (kind, hurtbox, met)));
}

#[test]
fn a_crowd_that_fails_halfway_leaves_no_events_of_riding_sensors() {
    struct Refuser;
    impl Responder for Refuser {
        type Error = choque::Error;

        fn respond(&mut self, world: &World, other: Other) -> choque::Result<Response> {
            world.blocks(other.body().unwrap()).map(|_| Response::Cross)
        }
    }
    let (mut world, hero) = boxes(&[[200, 0, 8, 8]], [0, 0, 8, 8]);
    ride(&mut world, hero, rect(0, -8, 8, 8));
    [20, 50].into_iter().for_each(|x| _ = world.add_actor(rect(x, -6, 4, 4)).unwrap());
    let before = world.to_bytes();
    assert!(world.move_actors(&[hero; 2], &[(50, 0), (500, 0)], Refuser).is_err());
    assert!(world.to_bytes() == before);
    world.move_by(hero, (1, 0)).unwrap();
    assert_eq!(kinds(&mut world), []);
}

#[test]
fn the_sensor_of_a_pushed_crate_is_swept_and_its_pusher_never_runs_into_it() {
    let (mut world, hero) = boxes(&[], [0, 0, 8, 8]);
    let barrel = world.add_actor(Actor::new(rect(10, 0, 8, 8)).blocks(true)).unwrap();
    let bat = world.add_actor(rect(40, -6, 2, 2)).unwrap();
    let spikes = ride(&mut world, barrel, rect(0, -8, 8, 16));
    ride(&mut world, hero, rect(0, 0, 8, 8));
    world.move_with(hero, (100.0, 0.0), MoveOptions::new().push(1)).unwrap();
    assert_eq!(
        (at(&world, barrel), events(&mut world)),
        ((108.0, 0.0), PASS.map(|kind| (kind, spikes, bat)).into())
    );
}

#[test]
fn a_lift_sweeps_its_sensors_and_its_riders_but_not_over_each_other() {
    let (mut world, hero) = boxes(&[[0, 8, 60, 4]], [0, 0, 8, 8]);
    let (lift, bat) = (solid(&world, 0), world.add_actor(rect(100, -4, 2, 2)).unwrap());
    let (hurtbox, saw) =
        (ride(&mut world, hero, rect(0, -8, 8, 16)), ride(&mut world, lift, rect(8, -16, 8, 16)));
    assert_eq!(world.move_solids(&[lift], &[(200.0, 0.0)]).unwrap().carried(), [hero]);
    assert_eq!(
        events(&mut world),
        [hurtbox, saw].map(|sensor| PASS.map(|kind| (kind, sensor, bat))).concat()
    );
}

#[test]
fn a_blade_of_no_width_cuts_another_and_polygons_meet_face_to_face() {
    let lozenge = || Shape::from(polygon(&[(0, 0), (4, 0), (8, 8), (4, 8)]));
    let segment = |x| Shape::from(polygon(&[(0, 0), (x, 8)]));
    for (ours, theirs) in
        [(segment(3), segment(5)), (rect(0, 0, 0, 8).into(), segment(0)), (lozenge(), lozenge())]
    {
        for (y, expected) in [(0, &PASS[..]), (8, &[])] {
            let (mut world, hero) = boxes(&[], [0, 0, 1, 1]);
            let foe = world.add_actor(rect(50, y, 1, 1)).unwrap();
            world.add_sensor(Sensor::new(ours.clone()).on(hero).layers(0).collides_with(2)).unwrap();
            world.add_sensor(Sensor::new(theirs.clone()).on(foe).layers(2).collides_with(0)).unwrap();
            world.move_by(hero, (100.0, 0.0)).unwrap();
            assert_eq!(kinds(&mut world), expected);
        }
    }
}

#[test]
fn a_sweep_from_one_limit_to_the_other_finds_what_is_between() {
    const LIMIT: i32 = 1 << 21;
    let (mut world, hero) = boxes(&[], [-LIMIT, -LIMIT, 8, 8]);
    let foe = world
        .add_actor(choque::Circle::new(f64::from(LIMIT - 8), f64::from(LIMIT - 8), 4.0).unwrap())
        .unwrap();
    ride(&mut world, hero, polygon(&[(0, 0), (9, 0), (0, 9)]));
    let far = 2 * LIMIT - 99;
    world.move_actors(&[hero, foe], &[(far, far), (-far, -far)], Response::Slide).unwrap();
    assert_eq!(kinds(&mut world), PASS);
}
