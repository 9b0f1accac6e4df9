//! A ball that walks over hills keeps its pace and stays on the ground, however that is built.

use choque::{Actor, Circle, Polygon, Side, Solid, Walk, World};
use fastrand::Rng;

use crate::runner::{Tally, play_worlds};

type Point = (f64, f64);

/// The height of the centre of a ball that rests on a line of points, by brute force over its segments and corners.
fn rest_height(ground: &[Point], x: f64, radius: f64) -> f64 {
    let on_corners = ground.iter().map(|&(at, y)| y - (radius * radius - (x - at).powi(2)).sqrt());
    let on_segments = ground.windows(2).map(|ends| {
        let ((ax, ay), (bx, by)) = (ends[0], ends[1]);
        let (slope, stretch) = ((by - ay) / (bx - ax), (bx - ax).hypot(by - ay) / (bx - ax));
        let touches = (ax..=bx).contains(&(x - radius * slope / stretch));
        if touches { ay + (x - ax) * slope - radius * stretch } else { f64::NAN }
    });
    on_corners.chain(on_segments).fold(f64::INFINITY, f64::min)
}

fn play(seed: u64) -> Tally {
    let (mut rng, mut tally, mut world) = (Rng::with_seed(seed), Tally::default(), World::new());
    let mut ground = vec![(-400.0, 0.0), (-100.0, 0.0)];
    while let Some(&(x, y)) = ground.last().filter(|last| last.0 < 100.0) {
        let run = f64::from(rng.i32(2..32));
        ground.push((x + run, y + run * f64::from(rng.i32(-7..=7) * rng.i32(0..3).min(1)) / 8.0));
    }
    ground.push((400.0, ground[ground.len() - 1].1));
    let build = rng.u8(..3);
    for part in
        if build == 0 { ground.chunks(ground.len()).collect::<Vec<_>>() } else { ground.windows(2).collect() }
    {
        let base = [(part[part.len() - 1].0, 300.0), (part[0].0, 300.0)];
        let solid = Solid::new(Polygon::new(part.iter().copied().chain(base)).unwrap());
        world.add_solid(if build == 2 { solid.one_way(Side::Top) } else { solid }).unwrap();
    }
    let (radius, gravity) = (f64::from(rng.i32(2..40)) / 4.0, [0.0, 0.125, 0.5, 4.0][rng.usize(..4)]);
    let (ball, mut dx) =
        (world.add_actor(Actor::circle(Circle::new(0.0, -300.0, radius).unwrap())).unwrap(), 0.0_f64);
    let mut x = world.walk(ball, (0.0, 600.0), Walk::new()).unwrap().rect().center().0;
    assert_eq!(x, 0.0, "{ground:?} {radius}");
    for _ in 0..100 {
        if rng.u8(..8) == 0 || x.abs() > 110.0 {
            dx = [0.0, 0.25, 1.0, 2.5, 7.0, 20.0][rng.usize(..6)] * if rng.bool() { 1.0 } else { -1.0 };
            dx = if x.abs() > 110.0 { -x.signum() * dx.abs() } else { dx };
        }
        let moved = world.walk(ball, (dx, gravity), Walk::new()).unwrap();
        let (now, y) = moved.rect().center();
        let height = rest_height(&ground, now, radius);
        assert!(
            moved.on_floor() && (now - x - dx).abs() <= 2.0 / 256.0 && (y - height).abs() <= 3.0 / 256.0,
            "build {build}, radius {radius}: from {x} by {dx}, {gravity} to {now}, {y}, not {height}\n{moved:?}\n{:?}",
            ground.iter().filter(|it| (it.0 - x).abs() < 50.0).collect::<Vec<_>>()
        );
        tally.note("on a slope", (rest_height(&ground, now + 0.1, radius) - height).abs() > 0.01);
        (x, tally.moves) = (now, tally.moves + 1);
    }
    tally
}

#[test]
fn a_ball_walks_over_hills() {
    play_worlds("rolling", 20, play).assert_reached(&["on a slope"]);
}
