//! `move_solids`.

use choque::{Actor, Solid, World};

use crate::scene::*;

#[test]
fn a_rising_one_way_ledge_lifts_its_rider() {
    let (mut world, hero) = with([ledge(rect(0, 32, 32, 4))], [8, 16, 16, 16]);
    assert_eq!(world.move_solids(&[solid(&world, 0)], &[(0.0, -6.0)]).unwrap().carried(), [hero]);
    assert_eq!(at(&world, hero), (8.0, 10.0));
}

#[test]
fn a_rider_on_two_platforms_is_carried_once_by_the_one_under_most_of_it() {
    for (x, second, end) in
        [(8, (2.0, 3.0), (10.0, 19.0)), (9, (5.0, 3.0), (14.0, 19.0)), (7, (5.0, 3.0), (9.0, 19.0))]
    {
        let (mut world, hero) = boxes(&[[0, 32, 16, 8], [16, 32, 16, 8]], [x, 16, 16, 16]);
        let shoved = world.move_solids(&[solid(&world, 0), solid(&world, 1)], &[(2.0, 3.0), second]).unwrap();
        assert_eq!((at(&world, hero), shoved.carried(), shoved.pushed()), (end, &[hero][..], &[][..]));
        assert!(world.on_floor(hero).unwrap());
    }
}

#[test]
fn an_actor_with_no_room_is_crushed_flush_with_the_wall() {
    for speed in [10.0, 1000.0] {
        let (mut world, hero) = boxes(&[[0, 0, 16, 16], [36, 0, 16, 16]], [16, 0, 16, 16]);
        let press = solid(&world, 0);
        assert_eq!(world.move_solids(&[press], &[(speed, 0.0)]).unwrap().crushed(), [hero]);
        assert_eq!((at(&world, hero), at(&world, press)), ((20.0, 0.0), (speed, 0.0)));
    }
}

#[test]
fn two_presses_crush_what_is_between_them() {
    let (mut world, hero) = boxes(&[[0, 0, 16, 16], [40, 0, 16, 16]], [20, 0, 16, 16]);
    let presses = [solid(&world, 0), solid(&world, 1)];
    assert_eq!(world.move_solids(&presses, &[(4.0, 0.0), (-4.0, 0.0)]).unwrap().crushed(), []);
    assert_eq!(world.move_solids(&presses, &[(1.0, 0.0), (-1.0, 0.0)]).unwrap().crushed(), [hero]);
}

#[test]
fn a_fast_thin_solid_skips_nobody() {
    let (mut world, hero) = boxes(&[[0, 0, 1, 16]], [300, 4, 2, 2]);
    assert_eq!(world.move_solids(&[solid(&world, 0)], &[(5000.0, 0.0)]).unwrap().pushed(), [hero]);
    assert_eq!(at(&world, hero), (5001.0, 4.0));
}

#[test]
fn a_cabin_of_several_solids_keeps_its_passenger_at_any_speed() {
    let (mut world, hero) =
        boxes(&[[0, 16, 32, 2], [0, -2, 32, 2], [-2, 0, 2, 16], [32, 0, 2, 16]], [8, 0, 8, 16]);
    let cabin: Vec<_> = world.bodies().take(4).collect();
    let shoved = world.move_solids(&cabin, &[(700.0, -900.0); 4]).unwrap();
    assert_eq!((at(&world, hero), shoved.pushed(), shoved.crushed()), ((708.0, -900.0), &[][..], &[][..]));
}

#[test]
fn a_wall_scrapes_a_rider_off() {
    let (mut world, hero) = boxes(&[[0, 16, 32, 4], [20, 0, 4, 16]], [8, 0, 8, 16]);
    assert_eq!(world.move_solids(&[solid(&world, 0)], &[(10.0, 0.0)]).unwrap().crushed(), []);
    assert_eq!(at(&world, hero), (12.0, 0.0));
}

#[test]
fn a_one_way_lift_crushes_nobody_against_a_ceiling() {
    let (mut world, hero) = with([ledge(rect(0, 16, 32, 4)), rect(0, -10, 32, 8).into()], [8, 0, 8, 16]);
    assert_eq!(world.move_solids(&[solid(&world, 0)], &[(0.0, -6.0)]).unwrap().crushed(), []);
    assert_eq!(at(&world, hero), (8.0, -2.0));
}

#[test]
fn a_press_crushes_against_a_one_way_ledge_that_slides_or_sinks() {
    for (dx, dy) in [(0.0, 0.0), (3.0, 0.0), (0.0, 1.0)] {
        let (mut world, hero) = with([ledge(rect(0, 16, 32, 4)), rect(0, -10, 32, 8).into()], [8, 0, 8, 16]);
        let shoved =
            world.move_solids(&[solid(&world, 0), solid(&world, 1)], &[(dx, dy), (0.0, 8.0)]).unwrap();
        assert_eq!((shoved.crushed(), at(&world, hero).1), (&[hero][..], dy));
    }
}

#[test]
fn an_actor_is_pushed_up_a_ramp() {
    let ramp = polygon(&[(20, 16), (84, -16), (84, 16)]);
    let (mut world, hero) = with([Solid::new(rect(0, -40, 8, 56)), ramp.into()], [8, 8, 8, 8]);
    assert_eq!(world.move_solids(&[solid(&world, 0)], &[(24.0, 0.0)]).unwrap().crushed(), []);
    assert_eq!(at(&world, hero), (32.0, -2.0));
}

#[test]
fn crates_ride_side_by_side_and_stacked() {
    for delta in [(3.0, -5.0), (-3.0, 5.0)] {
        let (mut world, hero) = boxes(&[[0, 16, 64, 4]], [0, -8, 8, 8]);
        let crates = [(0, 8), (8, 8), (0, 0)]
            .map(|(x, y)| world.add_actor(Actor::new(rect(x, y, 8, 8)).blocks(true)).unwrap());
        let shoved = world.move_solids(&[solid(&world, 0)], &[delta]).unwrap();
        assert_eq!((shoved.carried().len(), shoved.crushed()), (4, &[][..]));
        assert_eq!(
            [hero, crates[1]].map(|body| at(&world, body)),
            [(delta.0, delta.1 - 8.0), (delta.0 + 8.0, delta.1 + 8.0)]
        );
    }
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

#[test]
fn an_actor_that_is_pushed_out_of_the_tip_of_a_wedge_follows_the_face_that_it_is_pressed_against() {
    let mut world = World::new();
    let segments = [[(-8, -4), (16, 20)], [(-8, -8), (16, 8)], [(-4, -8), (-20, 0)]];
    let [.., pusher] = segments.map(|ends| world.add_solid(polygon(&ends)).unwrap());
    let actor = world.add_actor(Actor::new(rect(0, 0, 4, 4)).max_slope(0.0)).unwrap();
    world.move_solids(&[pusher], &[(12.0, 8.0)]).unwrap();
    assert_eq!(at(&world, actor), (3.4296875, 2.2890625));
}
