//! `move_by` among boxes. Most scenes are faults that other engines have had.

use choque::{Actor, Error, Other, Responder, Response, Solid, World};

use crate::scene::*;

#[test]
fn slides_over_the_seam_between_floor_tiles() {
    // .@
    // ##
    let (mut world, hero) = boxes(&[[0, 16, 16, 16], [16, 16, 16, 16]], [4, 0, 12, 16]);
    let moved = world.move_by(hero, (6.0, 1.0)).unwrap();
    assert_eq!(outcome(&moved), ((10.0, 0.0), vec![UP]));
    assert!(moved.on_floor());
}

#[test]
fn slides_over_a_seam_given_in_tenths() {
    let mut world = World::new();
    world.add_solid(rect(0, 1.6, 1.6, 1.6)).unwrap();
    world.add_solid(rect(1.6, 1.6, 1.6, 1.6)).unwrap();
    let hero = world.add_actor(rect(0.4, 0, 1.2, 1.6)).unwrap();
    let ((x, y), normals) = outcome(&world.move_by(hero, (0.6, 0.1)).unwrap());
    assert!((x - 1.0).abs() <= 1.0 / 256.0 && y.abs() <= 1.0 / 256.0, "{x}, {y}");
    assert!(!normals.is_empty() && normals.iter().all(|&normal| normal == UP));
}

#[test]
fn slides_down_the_seam_between_wall_tiles() {
    // @#
    // .#
    let (mut world, hero) = boxes(&[[16, 0, 16, 16], [16, 16, 16, 16]], [0, 0, 16, 16]);
    let moved = world.move_by(hero, (2.0, 4.0)).unwrap();
    assert_eq!(outcome(&moved), ((0.0, 4.0), vec![LEFT]));
    assert!(moved.on_wall() && !moved.on_floor());
}

#[test]
fn leaves_a_touched_corner_freely() {
    let (mut world, hero) = boxes(&[[10, 0, 10, 10]], [0, 10, 10, 10]);
    assert_eq!(outcome(&world.move_by(hero, (-3.0, -3.0)).unwrap()), ((-3.0, 7.0), vec![]));
}

#[test]
fn is_blocked_by_the_face_that_it_meets_last() {
    let (mut world, hero) = boxes(&[[10, 11, 16, 16]], [0, 0, 8, 8]);
    assert_eq!(outcome(&world.move_by(hero, (6.0, 6.0)).unwrap()), ((6.0, 3.0), vec![UP]));
}

#[test]
fn a_corner_alone_blocks_the_slower_axis_or_the_vertical() {
    for (delta, end) in [((4.0, 2.0), (4.0, 0.0)), ((2.0, 4.0), (0.0, 4.0)), ((3.0, 3.0), (3.0, 0.0))] {
        let (mut world, hero) = boxes(&[[8, 8, 16, 16]], [0, 0, 8, 8]);
        assert_eq!(outcome(&world.move_by(hero, delta).unwrap()).0, end);
    }
}

#[test]
fn enters_an_opening_of_exactly_its_width() {
    // .@.
    // #.#
    let (mut world, hero) = boxes(&[[0, 16, 16, 16], [32, 16, 16, 16]], [16, 0, 16, 16]);
    assert_eq!(outcome(&world.move_by(hero, (0.0, 20.0)).unwrap()), ((16.0, 20.0), vec![]));
}

#[test]
fn stops_at_a_thin_wall_at_speed() {
    let (mut world, hero) = boxes(&[[0, 50, 32, 2]], [0, 0, 4, 4]);
    let moved = world.move_by(hero, (0.0, 200.0)).unwrap();
    assert_eq!(outcome(&moved), ((0.0, 46.0), vec![UP]));
    assert_eq!((moved.hits()[0].time(), moved.hits()[0].point()), (0.23, (2.0, 50.0)));
}

#[test]
fn ends_flush_whatever_its_step() {
    let (mut world, orc) = boxes(&[[160, 96, 32, 32]], [160, 0, 32, 32]);
    (0..20).for_each(|_| drop(world.move_by(orc, (0.0, 5.0)).unwrap()));
    assert_eq!(at(&world, orc), (160.0, 64.0));
}

#[test]
fn slides_past_a_block() {
    let (mut world, orc) = boxes(&[[160, 96, 32, 32]], [140, 50, 32, 32]);
    (0..40).for_each(|_| drop(world.move_by(orc, (2.0, 2.0)).unwrap()));
    assert_eq!(at(&world, orc), (220.0, 92.0));
}

#[test]
fn starting_inside_goes_to_the_nearest_free_place() {
    let floor: &[_] = &[[0, 16, 16, 16], [16, 16, 16, 16]];
    let corner: &[_] = &[[-32, 14, 64, 16], [15, -32, 16, 64]];
    for (solids, actor, end) in
        [(floor, [10, 3, 12, 16], (10.0, 0.0)), (corner, [0, 0, 16, 16], (-1.0, -2.0))]
    {
        let (mut world, hero) = boxes(solids, actor);
        assert!(!world.move_by(hero, (0.0, 0.0)).unwrap().stuck());
        assert_eq!(at(&world, hero), end);
    }
}

#[test]
fn is_stuck_when_buried_and_never_freed_through_a_thin_wall() {
    let buried: &[_] = &[[-50, -50, 100, 100]];
    let squeezed: &[_] = &[[15, -50, 1, 200], [-16, -50, 16, 200]];
    for solids in [buried, squeezed] {
        let (mut world, hero) = boxes(solids, [0, 0, 16, 16]);
        assert!(world.move_by(hero, (3.0, 0.0)).unwrap().stuck());
        assert_eq!(at(&world, hero), (0.0, 0.0));
    }
}

#[test]
fn is_not_freed_through_a_one_way_floor() {
    let (mut world, hero) =
        with([Solid::new(rect(-50, -10, 54, 12)), ledge(rect(-50, 16, 100, 4))], [0, 0, 16, 16]);
    world.move_by(hero, (0.0, 0.0)).unwrap();
    assert_eq!(at(&world, hero), (4.0, 0.0));
}

#[test]
fn stop_ends_the_move_and_bounce_reflects_it() {
    for (response, end, velocity) in [
        (Response::Slide, (8.0, 10.0), (0.0, 10.0)),
        (Response::Stop, (8.0, 4.0), (0.0, 0.0)),
        (Response::Bounce, (-4.0, 10.0), (-20.0, 10.0)),
        (Response::Cross, (20.0, 10.0), (20.0, 10.0)),
        (Response::Ignore, (20.0, 10.0), (20.0, 10.0)),
    ] {
        let (mut world, ball) = boxes(&[[16, -50, 8, 100]], [0, 0, 8, 8]);
        let moved = world.move_with(ball, (20.0, 10.0), response).unwrap();
        assert_eq!((outcome(&moved).0, moved.deflect((20.0, 10.0))), (end, velocity), "{response:?}");
        assert_eq!(moved.crossed().len(), usize::from(response == Response::Cross));
    }
}

#[test]
fn bounces_along_an_exact_fit() {
    let (mut world, ball) = boxes(&[[-50, -8, 200, 8], [-50, 16, 200, 8]], [0, 0, 16, 16]);
    let moved = world.move_with(ball, (10.0, 1.0), Response::Bounce).unwrap();
    assert_eq!((outcome(&moved).0, moved.deflect((10.0, 1.0))), ((10.0, 0.0), (10.0, 0.0)));
}

#[test]
fn crosses_enemies_and_sensors_but_not_behind_a_wall() {
    let (mut world, hero) = boxes(&[[60, 0, 2, 16]], [0, 0, 4, 4]);
    let enemy = world.add_actor(rect(30, 0, 8, 8)).unwrap();
    let coin = world.add_sensor(rect(20, 0, 2, 16)).unwrap();
    world.add_sensor(rect(70, 0, 2, 16)).unwrap();
    let moved = world.move_by(hero, (100.0, 0.0)).unwrap();
    assert_eq!((moved.rect().x, moved.crossed()), (56.0, &[coin, enemy][..]));
}

#[test]
fn rests_on_the_floor_without_pressing_on_it() {
    let (mut world, hero) = boxes(&[[0, 16, 64, 16]], [0, 0, 16, 16]);
    assert!(world.on_floor(hero).unwrap() && world.move_by(hero, (0.0, 0.0)).unwrap().on_floor());
    let moved = world.move_by(hero, (2.0, 0.0)).unwrap();
    assert!(moved.on_floor() && outcome(&moved) == ((2.0, 0.0), vec![]));
}

#[test]
fn tiny_steps_add_up() {
    let (mut world, hero) = boxes(&[], [0, 0, 8, 8]);
    (0..1000).for_each(|_| drop(world.move_by(hero, (0.001, -0.001)).unwrap()));
    assert_eq!(at(&world, hero), (1.0, -1.0));
}

#[test]
fn the_bounds_block_whatever_the_response() {
    let mut world = World::with_bounds(rect(0, 0, 320, 320)).unwrap();
    let ghost = world.add_actor(Actor::new(rect(256, 0, 32, 32)).collides_with(0)).unwrap();
    let moved = world.move_with(ghost, (4_000_000.0, 10.0), Response::Ignore).unwrap();
    assert_eq!((outcome(&moved), moved.hits()[0].body()), (((288.0, 10.0), vec![LEFT]), None));
}

#[test]
fn a_failing_responder_leaves_the_world_unchanged() {
    struct Refuses;
    impl Responder for Refuses {
        type Error = Box<dyn std::error::Error>;
        fn respond(&mut self, _: &World, other: Other) -> Result<Response, Self::Error> {
            if other.tag() == 1 { Err("no".into()) } else { Ok(Response::Slide) }
        }
    }
    let (mut world, second) = with([Solid::new(rect(20, 0, 8, 8)).tag(1)], [0, 0, 8, 8]);
    let first = world.add_actor(rect(0, 100, 8, 8)).unwrap();
    world.add_sensor(rect(20, 100, 8, 8)).unwrap();
    let before = world.checksum();
    assert_eq!(
        world.move_actors(&[first, second], &[(20.3, 0.0); 2], Refuses).unwrap_err().to_string(),
        "no"
    );
    assert!(world.move_with(second, (20.0, 0.0), Refuses).is_err());
    assert_eq!((world.checksum(), world.events()), (before, vec![]));
}

#[test]
fn errors_name_their_cause() {
    let (mut world, hero) = boxes(&[[0, 50, 8, 8]], [0, 0, 8, 8]);
    let wall = solid(&world, 0);
    let messages = [
        world.move_by(hero, (f64::NAN, 0.0)).unwrap_err(),
        world.move_actors(&[hero, hero], &[(0.0, 0.0), (0.0, 5e6)], Response::Slide).unwrap_err(),
        world.move_by(wall, (1.0, 0.0)).unwrap_err(),
        world.add_actor(rect(0, 0, 0.001, 8)).unwrap_err(),
        world.add_solid(rect(3e6, 0, 8, 8)).unwrap_err(),
    ];
    assert_eq!(
        messages.map(|error| error.to_string()),
        [
            "the move: (NaN, 0.0) holds NaN or infinity",
            "move 1: (0.0, 5000000.0) is above the limit of 4194304 px on an axis",
            &format!("{wall} is of kind solid, but this call needs kind actor"),
            "the actor: (0.0, 0.0, 0.001, 8.0) has no area; each side must be at least 1/256 px",
            "the shape: (3000000.0, 0.0, 8.0, 8.0) reaches beyond the limit of ±2097152 px",
        ]
    );
    world.remove(hero).unwrap();
    world.add_actor(rect(0, 0, 8, 8)).unwrap();
    assert_eq!(world.rect(hero), Err(Error::UnknownBody(hero)));
}

#[test]
fn a_stuck_actor_rests_on_nothing_however_the_solid_is_built() {
    let tiles = choque::Tiles::new(&[[1; 4]; 4], (8.0, 8.0)).unwrap();
    let mask = choque::Mask::from_fn(32, 32, |_, _| true).unwrap();
    for shape in [choque::Solid::new(rect(0, 0, 32, 32)), tiles.into(), mask.into()] {
        let (mut world, actor) = with([shape], [8, 8, 8, 8]);
        let moved = world.move_by(actor, (0.0, 1.0)).unwrap();
        assert!(moved.stuck() && !moved.on_floor() && !moved.on_wall() && !moved.on_ceiling());
        assert!(
            !world.on_floor(actor).unwrap() && world.touching(actor, choque::Side::Top).unwrap().is_empty()
        );
    }
}
