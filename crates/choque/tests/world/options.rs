//! Bullets, doorways, buried actors and swarms.

use choque::{Actor, Body, MoveOptions, Other, Response, Sensor, Side, Solid, Walk, World};

use crate::scene::*;

fn bodies_hit(moved: &choque::Move) -> Vec<Option<Body>> {
    moved.hits().iter().map(|hit| hit.body()).collect()
}

#[test]
fn a_walker_slips_into_a_doorway_from_every_side() {
    let (across, down) = ([[0, 32, 32, 16], [48, 32, 32, 16]], [[32, 0, 16, 32], [32, 48, 16, 32]]);
    for (walls, [x, y], delta, end) in [
        (across, [35, 70], (0.0, -2.0), (34.0, 1.0)),
        (across, [35, 0], (0.0, 2.0), (34.0, 69.0)),
        (down, [0, 35], (2.0, 0.0), (69.0, 34.0)),
        (down, [70, 29], (-2.0, 0.0), (3.0, 32.0)),
    ] {
        let (mut world, actor) = boxes(&walls, [x, y, 14, 14]);
        (0..35).for_each(|_| {
            assert_eq!(
                world.move_with(actor, delta, MoveOptions::new().corner_nudge(4.0)).unwrap().hits(),
                []
            )
        });
        assert_eq!(at(&world, actor), end);
    }
}

#[test]
fn a_nudge_never_goes_against_the_move_or_beyond_its_value() {
    for (x, delta, end) in [(35, (0.5, -2.0), (35.5, 48.0)), (39, (0.0, -9.0), (39.0, 48.0))] {
        let (mut world, actor) = boxes(&[[0, 32, 32, 16], [48, 32, 32, 16]], [x, 48, 14, 14]);
        world.move_with(actor, delta, MoveOptions::new().corner_nudge(4.0)).unwrap();
        assert_eq!(at(&world, actor), end);
    }
}

#[test]
fn a_bullet_leaves_its_shooter_and_stops_at_an_enemy() {
    let mut world = World::new();
    let shooter = world.add_actor(Actor::new(rect(0, 0, 16, 16)).blocks(true).layers(2)).unwrap();
    let enemy = world.add_actor(Actor::new(rect(50, 0, 16, 16)).layers(2)).unwrap();
    let bullet = world.add_actor(Actor::new(rect(6, 6, 4, 4)).blocks(true).owner(shooter)).unwrap();
    let mut world = World::from_bytes(&world.to_bytes()).unwrap();
    assert_eq!(world.move_by(shooter, (1.0, 0.0)).unwrap().rect().x, 1.0);
    let shot = world.move_with(bullet, (200.0, 0.0), MoveOptions::new().stop_at(2)).unwrap();
    assert_eq!((shot.rect().x, bodies_hit(&shot), shot.on_wall()), (46.0, vec![Some(enemy)], false));
    world.remove(shooter).unwrap();
    assert_eq!((world.owner(bullet), world.owner(enemy)), (Ok(Some(shooter)), Ok(None)));
    assert!(world.add_actor(Actor::new(rect(0, 0, 1, 1)).owner(shooter)).is_err());
}

#[test]
fn a_bullet_that_starts_in_its_target_hits_it() {
    let (mut world, bullet) = boxes(&[[0, 0, 16, 16]], [14, 6, 4, 4]);
    let shot = world.move_with(bullet, (6.0, 0.0), MoveOptions::new().stop_at(1)).unwrap();
    assert_eq!(
        (outcome(&shot), shot.hits()[0].time(), shot.stuck()),
        (((14.0, 6.0), vec![(0.0, 0.0)]), 0.0, false)
    );
}

#[test]
fn stop_at_outranks_every_response_but_ignore_and_heeds_one_way_faces() {
    let (mut world, bullet) = with([Solid::new(rect(10, 0, 4, 4)).one_way(Side::Right)], [0, 0, 2, 2]);
    let [ignored, crossed] = [20, 30].map(|x| world.add_sensor(Sensor::new(rect(x, 0, 4, 4))).unwrap());
    let respond = |other: Other| if other.body() == ignored { Response::Ignore } else { Response::Cross };
    let shot = world.walk(bullet, (99.0, 0.0), Walk::new().stop_at(1).response(respond)).unwrap();
    assert_eq!(
        (shot.rect().x, bodies_hit(&shot), shot.deflect((9.0, 1.0))),
        (28.0, vec![Some(crossed)], (0.0, 0.0))
    );
}

#[test]
fn push_out_frees_a_buried_actor() {
    let (mut world, actor) = boxes(&[[0, 0, 16, 16]], [2, 2, 12, 14]);
    assert_eq!((world.push_out(actor, 13.0), at(&world, actor)), (Ok(false), (2.0, 2.0)));
    assert_eq!((world.push_out(actor, 20.0), at(&world, actor)), (Ok(true), (-12.0, 2.0)));
    assert_eq!((world.push_out(actor, 0.0), world.push_out(actor, f64::NAN).is_err()), (Ok(true), true));
}

#[test]
fn separation_parts_a_pair_and_spreads_a_heap() {
    let mut world = World::new();
    let pair = [0, 10].map(|x| world.add_actor(rect(x, 0, 16, 16)).unwrap());
    assert_eq!(world.separation(&pair), Ok(vec![(-3.0, 0.0), (3.0, 0.0)]));
    assert!(world.separation(&[pair[0]; 2]).is_err());
    let swarm: Vec<_> =
        (0..40).map(|_| world.add_actor(Actor::new(rect(500, 0, 8, 8)).layers(2)).unwrap()).collect();
    for _ in 0..600 {
        let deltas = world.separation(&swarm).unwrap();
        world.move_actors(&swarm, &deltas, Response::Slide).unwrap();
    }
    assert!(world.separation(&swarm).unwrap().iter().all(|(x, y)| x.abs() + y.abs() < 0.05));
}

#[test]
fn a_swarm_that_presses_inward_settles_and_stays_spread() {
    let mut world = World::new();
    let swarm: Vec<_> =
        (0..200).map(|i| world.add_actor(rect(i % 15 * 14, i / 15 * 14, 12, 12)).unwrap()).collect();
    let places = |world: &World| Vec::from_iter(swarm.iter().map(|&actor| at(world, actor)));
    let mut before = Vec::new();
    for _ in 0..300 {
        before = places(&world);
        let mut deltas = world.separation(&swarm).unwrap();
        for (delta, (x, y)) in deltas.iter_mut().zip(&before) {
            let distance = (100.5 - x).hypot(100.5 - y) + 1e-9;
            *delta = (delta.0 + (100.5 - x) / distance, delta.1 + (100.5 - y) / distance);
        }
        world.move_actors(&swarm, &deltas, Response::Slide).unwrap();
    }
    let mean_distance = |from: &[(f64, f64)]| {
        places(&world).iter().zip(from).map(|(a, b)| (a.0 - b.0).hypot(a.1 - b.1)).sum::<f64>() / 200.0
    };
    let (speed, spread) = (mean_distance(&before), mean_distance(&[(100.5, 100.5); 200]));
    assert!(speed < 0.5 && spread > 25.0, "{speed} {spread}");
}

#[test]
fn a_huge_heap_on_one_point_parts_in_every_direction_in_little_memory() {
    let mut world = World::new();
    let sparks: Vec<_> = (0..20_000).map(|_| world.add_actor(rect(0, 0, 4, 4)).unwrap()).collect();
    let mut moves = Vec::new();
    let memory = allocation_counter::measure(|| moves = world.separation(&sparks).unwrap());
    assert!(memory.bytes_max < 8 << 20, "{memory:?}");
    for (x, y) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
        let count = moves.iter().filter(|it| it.0 * x + it.1 * y > 1.0).count();
        assert!(count > 2000, "{count} go toward {x}, {y}");
    }
}

#[test]
fn a_function_is_asked_once_about_bounds_that_are_near_and_cannot_pass_them() {
    let ask = |x: f64, response: Response| {
        let (mut world, mut asked) = (World::with_bounds(rect(0, 0, 100, 100)).unwrap(), Vec::new());
        let ball = world.add_actor(choque::Circle::new(x, 50.0, 4.0).unwrap()).unwrap();
        let respond = |other: Other| {
            asked.push((other.body(), other.tag(), other.layers()));
            response
        };
        let moved = world.move_with(ball, (20, 5), respond).unwrap();
        assert!(moved.crossed().is_empty());
        (moved.rect().center().0, moved.deflect((20, 5)), asked)
    };
    let once = vec![(None, 0, 0)];
    assert_eq!(ask(90.0, Response::Bounce), (82.0, (-20.0, 5.0), once.clone()));
    assert_eq!(ask(90.0, Response::Stop), (96.0, (0.0, 0.0), once.clone()));
    assert_eq!(ask(90.0, Response::Cross), (96.0, (0.0, 5.0), once.clone()));
    assert_eq!(ask(90.0, Response::Ignore), (96.0, (0.0, 5.0), once));
    assert_eq!(ask(40.0, Response::Bounce), (60.0, (20.0, 5.0), vec![]));
}
