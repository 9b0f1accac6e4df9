//! Masks with steps of one pixel: a hill acts as the polygon that it was drawn from, and among any pixels a mover
//! ends in none and gets through no wall.

use choque::{
    Actor, Body, Circle, Filter, Hit, Mask, Polygon, Rect, Response, Shape, Side, Solid, Walk, World,
};
use fastrand::Rng;

use crate::runner::{Tally, play_worlds};

const WIDTH: u32 = 300;

fn world_of(ground: Solid, actor: Actor) -> (World, Body) {
    let mut world = World::new();
    world.add_solid(ground).unwrap();
    let actor = world.add_actor(actor).unwrap();
    (world, actor)
}

fn actor(rng: &mut Rng, (x, y): (f64, f64), is_ball: bool) -> Actor {
    let [w, h] = [(); 2].map(|()| f64::from(rng.u32(2..96)) / 8.0);
    if is_ball { Circle::new(x, y, w / 2.0).unwrap().into() } else { Rect::new(x, y, w, h).into() }
}

fn degrees_between(a: &Hit, b: &Hit) -> f64 {
    (a.normal().0 * b.normal().0 + a.normal().1 * b.normal().1).min(1.0).acos().to_degrees()
}

/// A straight slope at any angle, facing any way, is met within 2 px of its polygon, and with its normal.
fn play_slope(seed: u64) -> Tally {
    let (mut rng, mut tally) = (Rng::with_seed(seed), Tally::default());
    let (sin, cos) = (rng.f64() * std::f64::consts::TAU).sin_cos();
    let place = |along: f64, out: f64| (150.0 + along * cos - out * sin, 150.0 + along * sin + out * cos);
    let mask =
        Mask::from_fn(WIDTH, WIDTH, |x, y| (f64::from(y) - 149.5) * cos < (f64::from(x) - 149.5) * sin)
            .unwrap();
    let polygon = Polygon::new([place(-999.0, 0.0), place(999.0, 0.0), place(0.0, -999.0)]).unwrap();
    for _ in 0..20 {
        let (start, end) = (place(rng.f64() * 80.0 - 40.0, 30.0), place(rng.f64() * 80.0 - 40.0, -30.0));
        let is_ball = rng.bool();
        let (actor, delta) = (actor(&mut rng, start, is_ball), (end.0 - start.0, end.1 - start.1));
        let [(ours, our_ray), (theirs, their_ray)] =
            [Shape::from(mask.clone()), polygon.clone().into()].map(|ground| {
                let (mut world, body) = world_of(Solid::new(ground), actor);
                let ray = world.raycast(start, end, Filter::new().ignore(&[body])).unwrap().unwrap();
                (world.move_with(body, delta, Response::Stop).unwrap(), ray)
            });
        let apart = (ours.rect().y - theirs.rect().y) * cos - (ours.rect().x - theirs.rect().x) * sin;
        assert!(apart.abs() <= 1.5, "{ours:?} {theirs:?}");
        // Where steps are more than 32 px long, they are lone ones.
        if sin.abs().min(cos.abs()) > 1.0 / 31.0 {
            assert!(
                ours.hits().iter().all(|hit| degrees_between(hit, &theirs.hits()[0]) <= 4.0),
                "{ours:?} {theirs:?}"
            );
            assert!(degrees_between(&our_ray, &their_ray) <= 4.0, "{our_ray:?} {their_ray:?}");
            tally.note(if is_ball { "a ball on a slope" } else { "a box on a slope" }, true);
        }
        let (col, row) = ours.hits()[0].cell().unwrap();
        assert!(mask.get(col, row), "{ours:?}");
        tally.moves += 1;
    }
    tally
}

/// A walk over hills keeps its pace and its footing, and stays within 2 px of the same walk on their polygon.
fn play_hills(seed: u64) -> Tally {
    let (mut rng, mut tally, mut tops) = (Rng::with_seed(seed), Tally::default(), vec![(0.0, 300.0)]);
    while let Some(&(x, y)) = tops.last().filter(|last| last.0 < f64::from(WIDTH)) {
        let run = f64::from(rng.u8(8..80));
        tops.push((x + run, y + run * (rng.f64() * 1.9 - 0.95) * f64::from(rng.u8(..4).min(1))));
    }
    let height = |x: f64| {
        let [a, b] = [0, 1].map(|end| tops[tops.partition_point(|top| top.0 <= x) - 1 + end]);
        a.1 + (b.1 - a.1) * (x - a.0) / (b.0 - a.0)
    };
    let heights = Vec::from_iter((0..WIDTH).map(|x| height(f64::from(x) + 0.5)));
    let mask = Mask::from_fn(WIDTH, 600, |x, y| f64::from(y) + 0.5 > heights[x as usize]).unwrap();
    let polygon = Polygon::new(tops.iter().copied().chain([(400.0, 700.0), (0.0, 700.0)])).unwrap();
    let pace = f64::from(rng.i32(2..32)) / 8.0 * if rng.bool() { 1.0 } else { -1.0 };
    let hero = actor(&mut rng, (if pace > 0.0 { 10.0 } else { 270.0 }, -20.0), false);
    let ground = if rng.bool() { Solid::new(mask) } else { Solid::new(mask).one_way(Side::Top) };
    let mut games = [world_of(ground, hero), world_of(Solid::new(polygon), hero)];
    games.iter_mut().for_each(|(world, hero)| _ = world.walk(*hero, (0, 999), Walk::new()).unwrap());
    for _ in 0..(250.0 / pace.abs()).min(100.0) as u32 {
        let [ours, theirs] =
            games.each_mut().map(|(world, hero)| world.walk(*hero, (pace, 0.25), Walk::new()).unwrap());
        let is_near = ours.rect().x == theirs.rect().x && (ours.rect().y - theirs.rect().y).abs() <= 2.0;
        assert!(is_near && ours.on_floor() && theirs.on_floor(), "{pace} {ours:?} {theirs:?}");
        tally.moves += 1;
    }
    tally
}

/// Noise inside a ring that is one pixel thin, and that is dug and filled as the game goes on.
fn play_noise(seed: u64) -> Tally {
    let (mut rng, mut tally) = (Rng::with_seed(seed), Tally::default());
    let (ring, odds) = (|x: u32, y: u32| x.abs_diff(30) + y.abs_diff(30), rng.u32(4..60));
    let mask =
        Mask::from_fn(61, 61, |x, y| ring(x, y) == 30 || (ring(x, y) > 18 && rng.u32(..odds) == 0)).unwrap();
    let is_ball = rng.bool();
    let (mut world, hero) = world_of(Solid::new(mask), actor(&mut rng, (26.0, 26.0), is_ball));
    let ground = world.bodies().next().unwrap();
    for _ in 0..100 {
        let (col, row) = (rng.u32(..61), rng.u32(..61));
        let pixel = Rect::new(col as i32, row as i32, 1, 1);
        if ring(col, row) < 30 && !world.query(pixel, Filter::new()).unwrap().contains(&hero) {
            world.set_tile(ground, col as i32, row as i32, rng.u32(..2)).unwrap();
        }
        let most = [1.0, 4.0, 99.0][rng.usize(..3)];
        let delta = ((rng.f64() * 2.0 - 1.0) * most, (rng.f64() * 2.0 - 1.0) * most);
        let moved = match rng.u8(..3) {
            0 if !is_ball => world.walk(hero, delta, Walk::new()),
            choice => world.move_with(
                hero,
                delta,
                [Response::Slide, Response::Bounce, Response::Slide][usize::from(choice)],
            ),
        };
        let (moved, (x, y)) = (moved.unwrap(), world.rect(hero).unwrap().center());
        assert!(!moved.stuck() && world.overlapping(hero, Filter::new()).unwrap().is_empty(), "{moved:?}");
        assert!((x - 30.5).abs() + (y - 30.5).abs() < 30.0, "{moved:?}");
        tally.note(
            "a slope among noise",
            moved.hits().iter().any(|hit| !is_ball && hit.normal().0 * hit.normal().1 != 0.0),
        );
        tally.moves += 1;
    }
    tally
}

#[test]
fn a_mask_s_slope_is_met_as_its_polygon_is() {
    play_worlds("slopes", 1, play_slope).assert_reached(&["a ball on a slope", "a box on a slope"]);
}

#[test]
fn a_mask_s_hills_are_walked_as_their_polygon_is() {
    play_worlds("mask hills", 3, play_hills);
}

#[test]
fn among_any_pixels_a_mover_ends_in_none() {
    play_worlds("noise", 3, play_noise).assert_reached(&["a slope among noise"]);
}
