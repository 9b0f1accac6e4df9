//! Results that the first release gave, and that its own tests did not hold.

use choque::{Actor, Body, World};

use crate::scene::*;

const UNIT: f64 = 1.0 / 256.0;

/// Whether two moves that are each too short for the grid add up to a step, with something done between them.
fn keeps_its_carry(mut world: World, hero: Body, between: impl Fn(&mut World)) -> [bool; 2] {
    let nudge = (-0.4 * UNIT, -0.4 * UNIT);
    world.move_by(hero, nudge).unwrap();
    between(&mut world);
    let before = at(&world, hero);
    world.move_by(hero, nudge).unwrap();
    [at(&world, hero).0 < before.0, at(&world, hero).1 < before.1]
}

#[test]
fn a_wall_that_holds_a_rider_takes_its_carry_on_that_axis() {
    for (dx, kept) in [(2.0, [true, true]), (9.0, [false, true])] {
        let (world, hero) = boxes(&[[0, 8, 32, 8], [12, 0, 8, 8]], [0, 0, 8, 8]);
        let ride = |world: &mut World| _ = world.move_solids(&[solid(world, 0)], &[(dx, 0.0)]).unwrap();
        assert_eq!(keeps_its_carry(world, hero, ride), kept, "{dx}");
    }
}

#[test]
fn a_floor_that_an_actor_is_crushed_against_takes_its_carry_on_that_axis() {
    // The press goes right through the actor, which is then free again.
    let (world, hero) = boxes(&[[0, -4, 8, 2], [0, 8, 8, 8]], [0, 0, 8, 8]);
    let crush = |world: &mut World| {
        assert_eq!(world.move_solids(&[solid(world, 0)], &[(0.0, 40.0)]).unwrap().crushed(), [hero]);
    };
    assert_eq!(keeps_its_carry(world, hero, crush), [true, false]);
}

#[test]
fn a_rider_on_a_fast_lift_is_not_crushed_where_another_ends() {
    //       B  H   at the end
    //     /  /
    //   B  H       at the start
    // ##########
    let mut world = World::new();
    let lift = world.add_solid(rect(0, 14, 99, 6)).unwrap();
    let barrel = world.add_actor(Actor::new(rect(6, 6, 12, 8)).blocks(true)).unwrap();
    let hero = world.add_actor(rect(20, 0, 12, 14)).unwrap();
    let shoved = world.move_solids(&[lift], &[(15.0, -15.0)]).unwrap();
    assert_eq!((shoved.carried(), shoved.crushed()), (&[barrel, hero][..], &[][..]));
    assert_eq!([at(&world, barrel), at(&world, hero)], [(21.0, -9.0), (35.0, -15.0)]);
}
