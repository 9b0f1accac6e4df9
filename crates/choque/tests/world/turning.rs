//! Solids and sensors that turn.

use choque::EventKind::{Enter, Exit};
use choque::{
    Actor, Capsule, Circle, DeflectOptions, Filter, Mask, Polygon, Response, Sensor, Shape, Tiles, Walk,
    World,
};

use crate::scene::*;

#[test]
fn a_swung_sword_hits_what_lies_between_two_frames() {
    let mut world = World::new();
    let [hero, near, _far] = [rect(100, 100, 8, 8), rect(128, 128, 2, 2), rect(140, 140, 2, 2)]
        .map(|it| world.add_actor(it).unwrap());
    let sword = world.add_sensor(Sensor::new(rect(4, 3, 40, 2)).on(hero)).unwrap();
    world.turn(sword, 90.0, Some((4.0, 4.0))).unwrap();
    assert!(world.events().iter().map(|it| (it.kind(), it.actor())).eq([(Enter, near), (Exit, near)]));
    world.move_by(hero, (-10, 0)).unwrap();
    assert_eq!(world.rect(sword), Ok(rect(93, 104, 2, 40)));
}

#[test]
fn a_sword_meets_a_hurtbox() {
    let mut world = World::new();
    let foe = world.add_actor(Actor::new(rect(60, 60, 2, 2)).layers(4)).unwrap();
    let hurtbox = world.add_sensor(Sensor::new(rect(-36, -36, 2, 2)).on(foe).layers(2)).unwrap();
    let sword = world.add_sensor(Sensor::new(rect(0, 0, 40, 1)).collides_with(2)).unwrap();
    world.turn(sword, 90.0, Some((0.0, 0.0))).unwrap();
    assert!(world.events().iter().map(|it| (it.kind(), it.actor())).eq([(Enter, hurtbox), (Exit, hurtbox)]));
}

#[test]
fn a_flipper_launches_the_ball() {
    for step in [3.0, 12.0, 30.0_f64] {
        let mut world = World::new();
        let flipper = world.add_solid(Capsule::new((0, 0), (52, 30), 4.0).unwrap()).unwrap();
        let ball = world.add_actor(Circle::new(35.0, 0.0, 5.0).unwrap()).unwrap();
        world.move_with(ball, (0, 30), Response::Stop).unwrap();
        let shoved = world.turn(flipper, -step, Some((0.0, 0.0))).unwrap();
        let (x, y) = world.rect(ball).unwrap().center();
        assert!(shoved.crushed().is_empty() && y < x * (30.0 - step).to_radians().tan());
        assert_eq!(world.overlapping(ball, Filter::new()), Ok(vec![]));
        let (vx, vy): (f64, f64) = shoved.deflect(ball, (0.0, 0.0), DeflectOptions::new()).unwrap();
        assert!(vy < 0.0 && (vx.hypot(vy) / (step.to_radians() * x.hypot(y)) - 1.0).abs() < 0.1, "{vx} {vy}");
    }
}

#[test]
fn a_seesaw_keeps_its_riders_where_they_stand_even_if_it_is_one_way() {
    for seesaw in [rect(-100, 0, 200, 8).into(), ledge(rect(-100, 0, 200, 8))] {
        let (mut world, hero) = with([seesaw], [80, -12, 8, 12]);
        let [block, hat] =
            [-12, -24].map(|y| world.add_actor(Actor::new(rect(-60, y, 12, 12)).blocks(true)).unwrap());
        let ball = world.add_actor(Circle::new(30.0, -5.0, 5.0).unwrap()).unwrap();
        let (seesaw, riders) = (solid(&world, 0), [hero, block, hat, ball]);
        let start = world.rects(&riders).unwrap();
        for degrees in [-6.0, 0.01, 1.99, 24.0, -50.0, 30.0] {
            let shoved = world.turn(seesaw, degrees, None).unwrap();
            assert_eq!((shoved.carried(), shoved.pushed()), (&riders[..], &[][..]), "{degrees}");
            assert!(riders.iter().all(|&rider| world.on_floor(rider).unwrap()), "{degrees}");
            assert!(degrees != -6.0 || world.rect(hero).unwrap().bottom() < -8.0);
        }
        for (now, start) in world.rects(&riders).unwrap().into_iter().zip(start) {
            assert!((now.x - start.x).abs() < 0.25 && (now.y - start.y).abs() < 0.01, "{now} {start}");
        }
        assert!(world.walk(hero, (-2.0, 0.4), Walk::new()).unwrap().on_floor());
    }
}

#[test]
fn a_door_pushes_a_row_and_crushes_against_a_wall() {
    let mut world = World::new();
    let door = world.add_solid(rect(-1, -40, 2, 40)).unwrap();
    let row = [1, 9].map(|x| world.add_actor(Actor::new(rect(x, -30, 8, 8)).blocks(true)).unwrap());
    assert_eq!(world.turn(door, 10.0, Some((0.0, 0.0))).unwrap().pushed(), row);
    assert_eq!(at(&world, row[1]).0 - at(&world, row[0]).0, 8.0);

    let (mut world, hero) = boxes(&[[0, -20, 40, 2], [0, 0, 99, 9]], [20, -8, 8, 8]);
    assert_eq!(world.turn(solid(&world, 0), 60.0, Some((0.0, -19.0))).unwrap().crushed(), []);
    assert!(at(&world, hero).0 < 20.0 || at(&world, hero).0 > 30.0);
    let (mut world, hero) = boxes(&[[0, -12, 40, 2], [0, 0, 99, 9], [11, -8, 9, 9]], [20, -8, 8, 8]);
    assert_eq!(world.turn(solid(&world, 0), 40.0, Some((0.0, -11.0))).unwrap().crushed(), [hero]);
    assert_eq!(at(&world, hero), (20.0, -8.0));
}

#[test]
fn turns_add_no_rounding_and_go_on_after_a_save() {
    let (mut world, points) = (World::new(), [(0, 0), (50, 3), (20, 41)]);
    let saw = world.add_sensor(polygon(&points)).unwrap();
    for turn in 0..3600 {
        world.turn(saw, 1.0, Some((10.0, 10.0))).unwrap();
        world = if turn % 100 == 7 { World::from_bytes(&world.to_bytes()).unwrap() } else { world };
    }
    assert!(world.shape(saw).unwrap().to_polygon().unwrap().points().eq(polygon(&points).points()));
}

#[test]
fn the_default_pivot_moves_with_the_body_and_its_sensors_turn_too() {
    let mut world = World::new();
    let arm = world.add_solid(polygon(&[(0, 0), (40, 0), (0, 20)])).unwrap();
    let tip = world.add_sensor(Sensor::new(Circle::new(40.0, 0.0, 2.0).unwrap()).on(arm)).unwrap();
    world.turn(arm, 33.0, None).unwrap();
    world.move_solids(&[arm], &[(100, 0)]).unwrap();
    world.turn(arm, 57.0, None).unwrap();
    assert_eq!(world.rects(&[arm, tip]), Ok(vec![rect(110, -10, 20, 40), rect(128, 28, 4, 4)]));
    world.set_shape(arm, rect(0, 0, 10, 2)).unwrap();
    world.turn(arm, 90.0, None).unwrap();
    assert_eq!(world.shape(arm).unwrap().to_rect(), Some(rect(4, -4, 2, 10)));
    world.validate();
}

#[test]
fn a_bad_turn_is_refused_and_changes_nothing() {
    let (mut world, hero) = boxes(&[[0, 0, 40, 8]], [0, -8, 8, 8]);
    let (plank, mask) = (solid(&world, 0), Mask::from_fn(4, 4, |_, _| true).unwrap());
    let grids = [
        Shape::from(mask.clone()),
        Tiles::new(&[[1]], (8, 8)).unwrap().into(),
        Shape::group([mask.clone(), mask.clone()]),
    ];
    let [a, b, c] = grids.map(|shape| world.add_sensor(shape).unwrap());
    let host = world.add_solid(rect(99, 0, 8, 8)).unwrap();
    world.add_sensor(Sensor::new(mask).on(host)).unwrap();
    let before = world.checksum();
    for (body, degrees, about, cause) in [
        (plank, f64::NAN, None, "not a finite number"),
        (plank, -3600.5, None, "ten whole turns"),
        (plank, 1.0, Some((f64::INFINITY, 0.0)), "NaN or infinity"),
        (plank, 180.0, Some((2e6, 0.0)), "beyond the limit"),
        (hero, 1.0, None, "an actor"),
    ]
    .into_iter()
    .chain([a, b, c, host].map(|body| (body, 1.0, None, "tiles and masks")))
    {
        let error = world.turn(body, degrees, about).unwrap_err().to_string();
        assert!(error.contains(cause) && world.checksum() == before, "{error}");
    }
    assert!(world.turn(plank, 3600.0, None).is_ok());
}

#[test]
fn a_capsule_is_rotated_as_a_polygon_is() {
    let capsule = Capsule::new((0, 0), (10, 0), 2.0).unwrap();
    assert_eq!(capsule.rotated(90.0, None), Capsule::new((5, -5), (5, 5), 2.0));
    let (a, b) =
        (capsule.rotated(30.0, Some((0.0, 0.0))).unwrap().b(), Polygon::new([(0, 0), (10, 0)]).unwrap());
    let b = b.rotated(30.0, Some((0.0, 0.0))).unwrap().points().last().unwrap();
    assert!((a.0 - b.0).hypot(a.1 - b.1) < 1.0 / 256.0 && capsule.rotated(f64::NAN, None).is_err());
}
