//! Sensors, and editing bodies.

use choque::EventKind::{Enter, Exit};
use choque::{Actor, Anchor, Body, EventKind, Response, Sensor, World};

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
        &|world| world.remove(door).map(drop),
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
    assert_eq!(kinds(&mut world), [Enter, Exit]);
}

#[test]
fn a_bullet_that_is_removed_at_a_wall_reports_what_it_passed() {
    let (mut world, bullet) = boxes(&[[60, 0, 4, 20]], [0, 0, 2, 2]);
    world.add_sensor(rect(50, 0, 4, 20)).unwrap();
    world.set_tag(bullet, 9).unwrap();
    world.move_with(bullet, (100.0, 0.0), Response::Stop).unwrap();
    world.remove(bullet).unwrap();
    let events = world.events().into_iter().map(|event| (event.kind(), event.actor_tag()));
    assert_eq!(Vec::from_iter(events), [(Enter, 9), (Exit, 9)]);
}

#[test]
fn of_two_that_reach_a_coin_only_the_first_removes_it() {
    let mut world = World::new();
    world.add_sensor(rect(10, 0, 4, 4)).unwrap();
    [0, 1].into_iter().for_each(|y| _ = world.add_actor(rect(9, y, 4, 4)).unwrap());
    let taken = world.events().into_iter().map(|event| world.remove(event.sensor()));
    assert_eq!(Vec::from_iter(taken), [Ok(true), Ok(false)]);
}

#[test]
fn the_oldest_unread_events_of_removed_bodies_are_dropped_but_no_exit_that_is_owed() {
    let (mut world, hero, door) = doorway();
    world.move_by(hero, (8.0, 0.0)).unwrap();
    assert_eq!(kinds(&mut world), [Enter]);
    let mut forgotten = Vec::new();
    assert!(world.remove_with(hero, |body| forgotten.push(body)));
    let mut sparks = Vec::new();
    for count in 0..3000 {
        // Slots are reused from the last, so the order of ids is not that of removal.
        let two = [(); 2].map(|()| world.add_actor(rect(9, 0, 1, 1)).unwrap());
        two.into_iter().for_each(|spark| _ = world.remove_with(spark, |body| forgotten.push(body)));
        sparks.extend(two);
        if count == 2500 {
            world = World::from_bytes(&world.to_bytes()).unwrap();
        }
    }
    world.validate();
    let (dropped, kept) = sparks.split_at(6000 - 2048);
    assert!(forgotten == dropped && !dropped.iter().any(|&spark| world.remembers(spark)));
    let mut expected: Vec<_> = kept.iter().flat_map(|&spark| [(spark, Enter), (spark, Exit)]).collect();
    expected.push((hero, Exit));
    expected.sort_by_key(|event| event.0);
    let events = world.events();
    assert!(events.iter().map(|event| (event.actor(), event.kind())).eq(expected));
    assert!(events.len() == 4097 && events.iter().all(|event| event.sensor() == door));
}

#[test]
fn a_gem_senses_only_its_layers() {
    let mut world = World::new();
    let gem = world.add_sensor(Sensor::new(rect(0, 0, 8, 8)).collides_with(2)).unwrap();
    let [hero, bat] =
        [2, 4].map(|layers| world.add_actor(Actor::new(rect(1, 1, 4, 4)).layers(layers)).unwrap());
    let events = |world: &mut World| Vec::from_iter(world.events().iter().map(|it| (it.kind(), it.actor())));
    assert_eq!((events(&mut world), world.collides_with(gem)), (vec![(Enter, hero)], Ok(2)));
    assert_eq!(world.move_by(bat, (0.0, 1.0)).unwrap().crossed(), [gem, hero]);
    assert_eq!(events(&mut world), []);
    world.set_collides_with(gem, 4).unwrap();
    assert_eq!(events(&mut world), [(Exit, hero), (Enter, bat)]);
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
