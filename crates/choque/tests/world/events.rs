//! Sensors, and editing bodies.

use choque::EventKind::{Enter, Exit};
use choque::{Anchor, Body, EventKind, Sensor, World};

use crate::scene::*;

fn kinds(world: &mut World) -> Vec<EventKind> {
    world.events().iter().map(|event| event.kind()).collect()
}

/// An actor just left of a sensor.
fn doorway() -> (World, Body, Body) {
    let (mut world, hero) = boxes(&[], [0, 0, 8, 8]);
    let door = world.add_sensor(Sensor::new(rect(8, 0, 8, 8)).tag(5)).unwrap();
    (world, hero, door)
}

#[test]
fn a_sensor_passed_in_one_move_is_entered_and_left() {
    let (mut world, hero, door) = doorway();
    world.move_by(hero, (500.0, 0.0)).unwrap();
    let events: Vec<_> = world
        .events()
        .iter()
        .map(|event| (event.kind(), event.sensor(), event.actor(), event.sensor_tag()))
        .collect();
    assert_eq!(events, [(Enter, door, hero, 5), (Exit, door, hero, 5)]);
    assert_eq!(kinds(&mut world), []);
}

#[test]
fn every_kind_of_edit_begins_and_ends_an_overlap() {
    let (mut world, hero, door) = doorway();
    type Edit<'a> = &'a dyn Fn(&mut World) -> choque::Result<()>;
    let edits: [Edit<'_>; 8] = [
        &|world| world.move_to(hero, (4.0, 0.0)),
        &|world| world.move_to(door, (12.0, 0.0)),
        &|world| world.resize(hero, (9.0, 8.0), Anchor::Left).map(drop),
        &|world| world.set_layers(door, 0),
        &|world| world.set_layers(door, 2),
        &|world| world.set_collides_with(hero, 1),
        &|world| world.set_collides_with(hero, 3),
        &|world| world.remove(door),
    ];
    for (edit, kind) in edits.into_iter().zip([Enter, Exit].into_iter().cycle()) {
        edit(&mut world).unwrap();
        assert_eq!(kinds(&mut world), [kind]);
    }
}

#[test]
fn unread_events_do_not_pile_up() {
    let (mut world, hero, door) = doorway();
    (0..101)
        .for_each(|step| drop(world.move_by(hero, (if step % 2 == 0 { 4.0 } else { -4.0 }, 0.0)).unwrap()));
    assert_eq!(world.peek_events().map(|event| event.kind()).collect::<Vec<_>>(), [Enter]);
    world.remove(door).unwrap();
    assert_eq!(kinds(&mut world), []);
}

#[test]
fn a_crouching_actor_stands_up_only_where_there_is_room() {
    let (mut world, hero) = boxes(&[[20, -8, 20, 14]], [0, 0, 8, 16]);
    assert_eq!(world.resize(hero, (8.0, 9.0), Anchor::Bottom), Ok(true));
    world.move_by(hero, (25.0, 0.0)).unwrap();
    assert_eq!(
        (world.resize(hero, (8.0, 16.0), Anchor::Bottom), world.rect(hero)),
        (Ok(false), Ok(rect(25, 7, 8, 9)))
    );
    world.move_by(hero, (15.0, 0.0)).unwrap();
    assert_eq!(
        (world.resize(hero, (8.0, 16.0), Anchor::Bottom), world.rect(hero)),
        (Ok(true), Ok(rect(40, 0, 8, 16)))
    );
}
