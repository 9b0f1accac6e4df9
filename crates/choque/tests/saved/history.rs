//! What a world keeps of its past: the ids that it has used, and the events that were not read.

use choque::EventKind::{Enter, Exit};

use crate::{body, events, id, open, rect};

#[test]
fn an_empty_world_starts_with_the_first_id() {
    let mut world = open(include_bytes!("v1-empty.choque"));
    assert_eq!((world.events(), world.bounds(), world.bodies().len()), (vec![], None, 0));
    assert_eq!(world.add_actor(rect(0, 0, 1, 1)), choque::World::new().add_actor(rect(0, 0, 1, 1)));
}

#[test]
fn free_slots_are_used_again_in_their_order_and_old_ids_stay_dead() {
    let mut world = open(include_bytes!("v1-ids.choque"));
    assert_eq!(Vec::from_iter(world.bodies()), [id(2, 201), id(5, 1)]);
    assert_eq!(world.rects(&[id(2, 201), id(5, 1)]), Ok(vec![rect(10, 0, 4, 4), rect(40, 0, 4, 4)]));
    let next = [(); 5].map(|()| world.add_actor(rect(0, 50, 1, 1)).unwrap());
    assert_eq!(next[..4], [id(4, 5), id(1, 3), id(6, 3), id(3, 3)]);
    assert_eq!(next[4].to_bits() >> 32, 7);
    assert!(![id(1, 1), id(2, 1), id(2, 199), id(4, 3)].iter().any(|&old| world.contains(old)));
}

/// Eight pairs of a sensor and an actor, tagged from 10 and from 20. The first is inside with nothing unread.
#[test]
fn unread_events_are_given_once_and_overlaps_go_on() {
    let mut world = open(include_bytes!("v1-events.choque"));
    let removed = [11, 14, 15, 16].map(body);
    assert!(removed.iter().all(|&body| world.remembers(body) && !world.contains(body)));
    assert_eq!(world.tag(id(11, 3)), Ok(99), "a solid has taken the slot of a removed sensor");

    let unread = world.events().into_iter();
    let unread = unread.map(|it| (it.kind(), it.sensor(), it.actor(), it.sensor_tag(), it.actor_tag()));
    assert_eq!(
        Vec::from_iter(unread),
        [
            (Enter, body(3), body(4), 11, 21),
            (Enter, body(5), body(6), 12, 22),
            (Exit, body(5), body(6), 12, 22),
            (Exit, body(7), body(8), 13, 23),
            (Exit, body(9), body(10), 14, 24),
            (Enter, body(9), body(10), 14, 24),
            (Exit, body(11), body(12), 15, 25),
            (Exit, body(13), body(14), 16, 26),
            (Exit, body(15), body(16), 17, 27),
        ]
    );
    assert!(!removed.iter().any(|&body| world.remembers(body)));

    for slot in [2, 4, 6, 8, 10, 12] {
        world.move_by(body(slot), (-15.0, 0.0)).unwrap();
    }
    let pair = |kind, sensor| (kind, body(sensor), body(sensor + 1));
    assert_eq!(
        events(&mut world),
        [pair(Exit, 1), pair(Exit, 3), pair(Enter, 5), pair(Enter, 7), pair(Exit, 9)]
    );
}
