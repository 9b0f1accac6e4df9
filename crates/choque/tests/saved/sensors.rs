//! What version 2 added for sensors.

use choque::EventKind::{Enter, Exit};

use crate::{events, open};

/// Each body has a tag, which the test finds it by.
const HERO: u64 = 1;
const FOE: u64 = 2;
const BLADE: u64 = 3;
const HURTBOX: u64 = 4;
const TRAP: u64 = 5;
/// Two bullets that passed the trap. The second was removed first.
const BULLETS: [u64; 2] = [6, 7];

#[test]
fn sensors_keep_their_layers_and_removed_bodies_their_events() {
    let mut world = open(include_bytes!("v2-sensors.choque"));
    let find = |tag| world.bodies().find(|&body| world.tag(body) == Ok(tag)).unwrap();
    let [hero, foe, blade, hurtbox, trap] = [HERO, FOE, BLADE, HURTBOX, TRAP].map(find);
    assert_eq!([blade, hurtbox, trap].map(|it| world.collides_with(it).unwrap()), [8, u32::MAX, u32::MAX]);
    assert_eq!([blade, hurtbox, trap].map(|it| world.senses_sensors(it).unwrap()), [true, false, true]);

    let mut busy = world.copy();
    for _ in 0..2047 {
        let spark = busy.add_actor(world.rect(trap).unwrap()).unwrap();
        busy.remove(spark).unwrap();
    }
    assert_eq!(BULLETS.map(|tag| busy.peek_events().any(|event| event.actor_tag() == tag)), [true, false]);

    let unread = world.events().into_iter().map(|it| (it.kind(), it.sensor_tag(), it.actor_tag()));
    let passes = BULLETS.into_iter().flat_map(|bullet| [(Enter, TRAP, bullet), (Exit, TRAP, bullet)]);
    assert!(unread.eq([(Enter, BLADE, HURTBOX)].into_iter().chain(passes)));
    world.move_by(hero, (-24.0, 0.0)).unwrap();
    world.move_to(foe, (100.0, 20.0)).unwrap();
    assert_eq!(events(&mut world), [(Exit, blade, hurtbox), (Enter, trap, hurtbox)]);
}
