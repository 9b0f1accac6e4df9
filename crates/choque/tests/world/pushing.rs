//! `push`, for a hero and for moving solids.

use choque::{Actor, Body, EventKind, MoveOptions, Rect, Response, Shape, SolidsOptions, Walk, World};

use crate::scene::*;

const CRATES: u32 = 2;

fn add_crate(world: &mut World, rect: Rect) -> Body {
    world.add_actor(Actor::new(rect).blocks(true).layers(CRATES)).unwrap()
}

fn pushing() -> MoveOptions {
    MoveOptions::new().push(CRATES)
}

fn xs(world: &World, bodies: &[Body]) -> Vec<f64> {
    bodies.iter().map(|&body| at(world, body).0).collect()
}

#[test]
fn a_piston_pushes_a_row_of_crates_and_crushes_the_first_at_a_wall() {
    let (mut world, _) = boxes(&[[0, 0, 10, 16], [50, 0, 9, 16]], [0, 99, 1, 1]);
    let crates = [10, 26].map(|x| add_crate(&mut world, rect(x, 0, 16, 16)));
    let (piston, options) = ([solid(&world, 0)], SolidsOptions::new().push(CRATES));
    let shoved = world.move_solids_with(&piston, &[(4.0, 0.0)], options).unwrap();
    assert_eq!(
        (shoved.pushed(), shoved.crushed(), xs(&world, &crates)),
        (&crates[..], &[][..], vec![14.0, 30.0])
    );
    let shoved = world.move_solids_with(&piston, &[(5.0, 0.0)], options).unwrap();
    assert_eq!((shoved.crushed(), xs(&world, &crates)), (&crates[..1], vec![18.0, 34.0]));
}

#[test]
fn a_hero_pushes_crates_and_their_rider_to_the_wall() {
    let (mut world, hero) = boxes(&[[0, 100, 500, 10], [100, 0, 10, 100]], [30, 86, 12, 14]);
    let [first, rider, second] =
        [(50, 84), (50, 68), (70, 84)].map(|(x, y)| add_crate(&mut world, rect(x, y, 16, 16)));
    let moves: Vec<_> =
        (0..60).map(|_| world.walk(hero, (1.0, 0.3), Walk::new().push(CRATES)).unwrap()).collect();
    assert_eq!(xs(&world, &[hero, first, rider, second]), [56.0, 68.0, 68.0, 84.0]);
    assert_eq!((moves[20].pushed(), moves[20].deflect((1.0, 0.3))), (&[first, second][..], (1.0, 0.0)));
    assert_eq!((moves[59].pushed(), moves[59].deflect((1.0, 0.3))), (&[][..], (0.0, 0.0)));
}

#[test]
fn a_crate_and_its_rider_go_up_a_slope_until_the_rider_meets_a_ceiling() {
    let ground = [
        rect(-99, 0, 300, 9).into(),
        polygon(&[(40, 0), (140, -50), (140, 0)]).into(),
        Shape::from(rect(-99, -50, 300, 8)),
    ];
    let (mut world, hero) = with(ground, [0, -14, 12, 14]);
    let [load, rider] = [-16, -32].map(|y| add_crate(&mut world, rect(12, y, 16, 16)));
    (0..60).for_each(|_| _ = world.walk(hero, (1.5, 0.3), Walk::new().push(CRATES)).unwrap());
    assert_eq!([load, rider].map(|body| at(&world, body)), [(44.0, -26.0), (44.0, -42.0)]);
    assert_eq!(at(&world, hero).0, 32.0);
}

#[test]
fn a_crate_goes_no_further_than_its_pusher_can_follow() {
    // The wall stops only the hero's head.
    let (mut world, hero) = boxes(&[[12, -9, 9, 10]], [0, 0, 8, 16]);
    let barrel = add_crate(&mut world, rect(9, 8, 8, 8));
    let switch = world.add_sensor(rect(18, 8, 4, 4)).unwrap();
    let moved = world.move_with(hero, (50.0, 0.0), pushing()).unwrap();
    assert_eq!((xs(&world, &[hero, barrel]), moved.hits().len()), (vec![4.0, 12.0], 1));
    assert!(world.events().iter().map(|event| (event.kind(), event.sensor(), event.actor())).eq([(
        EventKind::Enter,
        switch,
        barrel
    )]));
}

#[test]
fn a_walk_pushes_only_sideways_and_a_plain_move_every_way() {
    let (mut world, hero) = boxes(&[], [0, 0, 8, 8]);
    let below = add_crate(&mut world, rect(0, 8, 8, 8));
    assert!(world.walk(hero, (0.0, 5.0), Walk::new().push(CRATES)).unwrap().on_floor());
    let moved = world.move_with(hero, (1.0, 5.0), pushing().response(Response::Stop)).unwrap();
    assert_eq!((moved.hits(), at(&world, hero), at(&world, below)), (&[][..], (1.0, 5.0), (0.0, 13.0)));
}

#[test]
fn ten_thousand_crates_give_way_at_any_speed() {
    let (mut world, hero) = boxes(&[[900_000, 0, 9, 9]], [-8, 0, 8, 8]);
    let crates: Vec<_> = (0..10_000).map(|at| add_crate(&mut world, rect(9 * at, 0, 8, 8))).collect();
    let moved = world.move_with(hero, (4e6, 0.0), pushing()).unwrap();
    assert_eq!((moved.pushed(), moved.rect().x), (&crates[..], 900_000.0 - 80_008.0));
    // On a belt, each of them presses on the rest.
    let belt = world.add_solid(rect(0, 8, 999_999, 8)).unwrap();
    let shoved = world.move_solids_with(&[belt], &[(3.0, 0.0)], SolidsOptions::new().push(CRATES)).unwrap();
    assert_eq!(
        (shoved.carried().len(), shoved.crushed(), at(&world, hero).0),
        (10_001, &[][..], moved.rect().x)
    );
}

#[test]
fn a_ring_of_crates_ends() {
    let (mut world, _) = boxes(&[], [99, 99, 1, 1]);
    let ring = [(0, 0, 16, 8), (16, 0, 8, 16), (8, 16, 16, 8), (0, 8, 8, 16)]
        .map(|(x, y, w, h)| add_crate(&mut world, rect(x, y, w, h)));
    let moves =
        world.move_actors(&ring, &[(5.0, 0.0), (0.0, 5.0), (-5.0, 0.0), (0.0, -5.0)], pushing()).unwrap();
    assert_eq!((moves.pushed().len(), world.pairs(!0, !0)), (3, Ok(vec![])));
}

#[test]
fn a_refused_push_changes_nothing() {
    let (mut world, hero) = boxes(&[[0, 40, 99, 9]], [0, 0, 8, 8]);
    let barrel = add_crate(&mut world, rect(8, 0, 8, 8));
    let respond =
        |other: choque::Other| if other.body() == barrel { Response::Slide } else { Response::Bounce };
    let before = world.to_bytes();
    let refused =
        world.walk_actors(&[hero; 2], &[(5.0, 0.0), (0.0, 99.0)], Walk::new().push(CRATES).response(respond));
    assert!(refused.unwrap_err().to_string().contains("can't bounce") && world.to_bytes() == before);
}

#[test]
fn a_door_seen_from_above_carries_nobody() {
    let (mut world, player) = boxes(&[[0, 100, 64, 16]], [16, 68, 32, 32]);
    let shoved = world
        .move_solids_with(&[solid(&world, 0)], &[(2.0, 0.0)], SolidsOptions::new().carry(false))
        .unwrap();
    assert_eq!((shoved.carried(), at(&world, player)), (&[][..], (16.0, 68.0)));
}

#[test]
fn crates_that_start_where_a_piston_ends_are_pushed_straight() {
    let mut world = World::new();
    let piston = world.add_solid(rect(7, -13, 13, 6)).unwrap();
    let crates = [rect(-18, -11, 6, 5), rect(-10, -10, 4, 11), rect(-6, -8, 13, 6), rect(-23, 0, 13, 7)];
    let crates = crates.map(|it| add_crate(&mut world, it));
    world
        .move_solids_with(&[piston], &[(-16.0, 0.0)], SolidsOptions::new().push(CRATES).carry(false))
        .unwrap();
    assert_eq!(
        crates.map(|it| at(&world, it)),
        [(-32.0, -11.0), (-26.0, -10.0), (-22.0, -8.0), (-39.0, 0.0)]
    );
}

#[test]
fn a_piston_that_goes_past_where_its_crates_started_crushes_none() {
    let mut world = World::new();
    let piston = world.add_solid(rect(9, 19, 3, 2)).unwrap();
    let crates =
        [rect(8, 1, 7, 7), rect(8, 8, 9, 11), rect(3, -3, 10, 4)].map(|it| add_crate(&mut world, it));
    let shoved =
        world.move_solids_with(&[piston], &[(0.0, -32.0)], SolidsOptions::new().push(CRATES).carry(false));
    assert_eq!(shoved.unwrap().crushed(), []);
    assert_eq!(crates.map(|it| at(&world, it).1), [-31.0, -24.0, -35.0]);
}

#[test]
fn a_piston_pushes_a_chain_that_forks() {
    let mut world = World::new();
    let piston = world.add_solid(rect(13, 16, 6, 6)).unwrap();
    let crates = [rect(9, 14, 3, 12), rect(-15, 16, 7, 7), rect(4, 19, 3, 9), rect(-5, 3, 13, 13)];
    let crates = crates.map(|it| add_crate(&mut world, it));
    let options = SolidsOptions::new().push(CRATES).carry(false);
    assert_eq!(world.move_solids_with(&[piston], &[(-43.0, 0.0)], options).unwrap().crushed(), []);
    assert_eq!(xs(&world, &crates), [-33.0, -43.0, -36.0, -46.0]);
}

#[test]
fn a_piston_pushes_two_chains_that_lie_side_by_side() {
    let mut world = World::new();
    let piston = world.add_solid(rect(-9, 10, 8, 6)).unwrap();
    let crates = [
        rect(-11, -3, 9, 6),
        rect(0, -7, 3, 4),
        rect(-2, -3, 7, 12),
        rect(-10, -21, 8, 13),
        rect(-11, 6, 9, 4),
    ];
    let crates = crates.map(|it| add_crate(&mut world, it));
    let options = SolidsOptions::new().push(CRATES).carry(false);
    assert_eq!(world.move_solids_with(&[piston], &[(0.0, -38.0)], options).unwrap().crushed(), []);
    assert_eq!(crates.map(|it| at(&world, it).1), [-38.0, -44.0, -40.0, -51.0, -32.0]);
}

/// ```text
///  ==========      The crate goes down a step, and the plank that it carries
///   hero crate     comes down no further than the hero's head.
///  ###########__
/// ```
#[test]
fn a_pushed_crates_rider_does_not_sink_into_a_pusher_that_does_not_block() {
    let (mut world, hero) = with([rect(-20, 8, 29, 8), rect(9, 10, 20, 8)], [0, 0, 8, 8]);
    let [low, plank] = [rect(8, 0, 8, 8), rect(-4, -2, 20, 2)].map(|rect| add_crate(&mut world, rect));
    let walk = Walk::new().snap_down(2.0).push(CRATES);
    let moved = world.walk(hero, (2.0, 0.0), walk).unwrap();
    assert_eq!(moved.pushed(), [low]);
    assert_eq!([hero, low, plank].map(|body| at(&world, body)), [(2.0, 0.0), (10.0, 2.0), (-2.0, -2.0)]);
}
