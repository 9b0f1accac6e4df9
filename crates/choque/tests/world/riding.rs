//! Sensors that ride on a body, and shapes that change.

use std::collections::BTreeSet;

use choque::{Actor, Body, EventKind, Filter, Kind, MoveOptions, Response, Sensor, Walk, World};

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
