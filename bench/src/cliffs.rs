//! Whether a call costs what its work needs, however much else there is.

use std::time::Duration;

use anyhow::Result;
use choque::{
    Actor, Body, Circle, Filter, Mask, MoveOptions, Other, Polygon, Rect, Response, Sensor, Shape, Tiles,
    Walk, World,
};
use fastrand::Rng;

use crate::Settings;
use crate::report::Measurement;
use crate::scenes::{self, UNIFORM};
use crate::timing::{race, timed};

type Work = Box<dyn FnMut() -> Duration>;

/// One piece of work in an easy setting and in a hard one, and how many times as long the hard one may take.
struct Cliff {
    name: &'static str,
    beside: &'static str,
    make: fn(usize) -> Result<Work>,
    settings: [usize; 2],
    allowed: f64,
}

const fn cliff(
    name: &'static str,
    beside: &'static str,
    make: fn(usize) -> Result<Work>,
    settings: [usize; 2],
    allowed: f64,
) -> Cliff {
    Cliff { name, beside, make, settings, allowed }
}

/// A larger input leaves the cache, and may cost a logarithm more.
const TENFOLD: f64 = 25.0;

const CLIFFS: &[Cliff] = &[
    cliff("1k movers, and a far tile of 256 px", "none", far_tile, [16, 256], 3.0),
    cliff("1k movers, and a far tile of 1,024 px", "none", far_tile, [16, 1024], 3.0),
    cliff("1k movers, and a far sensor overlap", "none", far_overlap, [0, 1], 1.1),
    cliff("5k riders on one lift", "500", riders, [500, 5_000], 20.0),
    cliff("set_tile on a sensor, with 1k actors elsewhere", "10", sensor_tiles, [10, 1_000], 3.0),
    cliff("set_tile and checksum, on 4,096² tiles", "256²", dig_and_sum, [256, 4096], 10.0),
    cliff("copy and set_tile, on a 16,384² mask", "1,024²", copy_and_dig, [1024, 16_384], 25.0),
    cliff("copy and a move, among 100k solids", "10k", copy_and_move, [10_000, 100_000], 10.0),
    cliff("a move with a response function, and 100k overlaps", "1k", asking, [1_000, 100_000], 3.0),
    cliff("a spiky polygon of 16,000 points", "1,600", spiky, [1_600, 16_000], TENFOLD),
    cliff("world.pairs of 100k boxes", "pairs of them", world_pairs, [0, 1], 3.0),
    cliff("a push of 10k crates", "1k", crates, [1_000, 10_000], TENFOLD),
    cliff("a piston's push of 10k crates", "1k", piston, [1_000, 10_000], TENFOLD),
    cliff("10k movers with a riding sensor each", "1k", hurtboxes, [1_000, 10_000], TENFOLD),
    cliff("nearest, among 100k solids", "1k", nearest, [1_000, 100_000], 5.0),
    cliff("a crater, in a 16,384² mask", "256²", crater, [256, 16_384], 3.0),
    cliff("grid over 100k solids", "10k", grid, [10_000, 100_000], TENFOLD),
    cliff("grid of 100 by 60 cells over tiles", "a copy of those tiles", grid_of_tiles, [0, 1], 5.0),
    cliff("2,000 blocking balls in a jam", "boxes", jam, [0, 1], 5.0),
    cliff("20,000 blocking balls in a jam", "2,000", |count| jam_of(count, true), [2_000, 20_000], TENFOLD),
    cliff(
        "a move of a ball of radius 80, half sunk in a mask",
        "radius 8",
        |r| sunk_ball(r, 0.0),
        [8, 80],
        TENFOLD,
    ),
    cliff(
        "a move of a ball of radius 80, half sunk in a mask's slope",
        "radius 8",
        |r| sunk_ball(r, 0.6),
        [8, 80],
        TENFOLD,
    ),
    cliff("a walk on a polyline of 10,000 points", "that polygon", polyline, [0, 1], 3.0),
    cliff("7,000 queries among 2,000 solids, of which one then moves", "no move", edited, [0, 1], 4.0),
    cliff("save and load 100k solids", "10k", save_and_load, [10_000, 100_000], TENFOLD),
];

pub fn all(settings: &Settings) -> Result<Vec<Measurement>> {
    let measure = |cliff: &Cliff| {
        let [easy, hard] =
            race(settings, [&mut (cliff.make)(cliff.settings[0])?, &mut (cliff.make)(cliff.settings[1])?]);
        let beside = format!("{} × {}", cliff.allowed, cliff.beside);
        Ok(Measurement::new(
            "growth",
            format!("cliff: {}", cliff.name),
            &beside,
            [hard, easy * cliff.allowed],
            1.0,
        ))
    };
    CLIFFS.iter().map(measure).collect()
}

fn repeated<T>(times: usize, mut work: impl FnMut(usize) -> choque::Result<T> + 'static) -> Result<Work> {
    let mut turn = 0;
    Ok(Box::new(move || {
        turn += times;
        timed(|| {
            (turn - times..turn)
                .for_each(|turn| drop(std::hint::black_box(work(turn).expect("a valid call"))))
        })
    }))
}

/// Actors 40 px apart.
fn add_actors(world: &mut World, count: usize) -> Result<Vec<Body>> {
    let place = |at: usize| {
        Rect::new((at % count.isqrt()) as f64 * 40.0, (at / count.isqrt()) as f64 * 40.0, 12.0, 12.0)
    };
    Ok((0..count).map(|at| world.add_actor(place(at))).collect::<Result<_, _>>()?)
}

fn to_and_fro(mut world: World, actors: Vec<Body>) -> Result<Work> {
    let deltas = [2.0, -2.0].map(|by| vec![(by, by / 2.0); actors.len()]);
    repeated(4, move |turn| world.move_actors(&actors, &deltas[turn % 2], Response::Slide))
}

fn far_tile(size: usize) -> Result<Work> {
    let (mut world, mut grid) = (World::new(), vec![vec![0; 256]; 256]);
    // A block beside every other actor.
    (0..256 * 256)
        .filter(|at| at % 256 % 5 == 1 && at / 256 % 5 == 1)
        .for_each(|at| grid[at / 256][at % 256] = 1);
    grid[255][255] = 2;
    world.add_solid(
        Tiles::new(&grid, (16.0, 16.0))?.shapes(2, [Rect::new(0.0, 0.0, size as f64, size as f64)])?,
    )?;
    let actors = add_actors(&mut world, 1_000)?;
    to_and_fro(world, actors)
}

fn far_overlap(is_inside: usize) -> Result<Work> {
    let mut world = World::new();
    world.add_sensor(Rect::new(-500.0, -500.0, 32.0, 32.0))?;
    world.add_actor(Rect::new(-500.0, if is_inside == 1 { -500.0 } else { -400.0 }, 12.0, 12.0))?;
    let actors = add_actors(&mut world, 1_000)?;
    to_and_fro(world, actors)
}

fn hurtboxes(count: usize) -> Result<Work> {
    let mut world = World::new();
    let actors = add_actors(&mut world, count)?;
    for &actor in &actors {
        world.add_sensor(Sensor::new(Rect::new(-2.0, -2.0, 16.0, 16.0)).on(actor))?;
    }
    to_and_fro(world, actors)
}

fn riders(count: usize) -> Result<Work> {
    let (mut world, mut rng) = (World::new(), Rng::with_seed(1));
    let lift = world.add_solid(Rect::new(0.0, 12.0, 200.0, 8.0))?;
    for _ in 0..count {
        world.add_actor(Rect::new(rng.f64() * 188.0, 0.0, 12.0, 12.0))?;
    }
    repeated(2, move |turn| world.move_solids(&[lift], &[[(1.0, -1.0), (-1.0, 1.0)][turn % 2]]))
}

fn sensor_tiles(count: usize) -> Result<Work> {
    let mut world = World::new();
    let water = world.add_sensor(Tiles::new(&vec![vec![1; 256]; 256], (16.0, 16.0))?)?;
    add_actors(&mut world, count)?;
    repeated(100, move |turn| world.set_tile(water, 250, 250, turn as u32 % 2))
}

fn dig_and_sum(side: usize) -> Result<Work> {
    let mut world = World::new();
    let ground = world.add_solid(Tiles::new(&vec![vec![1; side]; side], (16.0, 16.0))?)?;
    world.checksum();
    repeated(100, move |turn| world.set_tile(ground, 7, 7, turn as u32 % 2).map(|()| world.checksum()))
}

fn hill(side: usize) -> Result<(World, Body)> {
    let mut world = World::new();
    let hill = world.add_solid(Mask::from_fn(side as u32, side as u32, |_, _| true)?)?;
    Ok((world, hill))
}

fn copy_and_dig(side: usize) -> Result<Work> {
    let (mut world, hill) = hill(side)?;
    repeated(100, move |turn| Ok((world.copy(), world.set_tile(hill, 7, 7, turn as u32 % 2)?)))
}

fn crater(side: usize) -> Result<Work> {
    let (mut world, hill) = hill(side)?;
    repeated(100, move |turn| world.paint(hill, Circle::new(100.0, 100.0, 50.0)?, turn as u32 % 2))
}

fn solids(count: usize) -> Result<World> {
    Ok(scenes::solids(&mut scenes::make(&UNIFORM, count, 0))?.0)
}

fn copy_and_move(count: usize) -> Result<Work> {
    let mut world = solids(count)?;
    let actor = world.add_actor(Rect::new(-100.0, 0.0, 12.0, 12.0))?;
    repeated(20, move |_| Ok((world.copy(), world.move_by(actor, (0.0, 1.0))?)))
}

fn asking(overlaps: usize) -> Result<Work> {
    let mut world = World::new();
    world.add_sensor(Rect::new(0.0, 0.0, 20_000.0, 20_000.0))?;
    let actor = add_actors(&mut world, overlaps)?[0];
    repeated(100, move |turn| {
        world.move_with(actor, ([1.0, -1.0][turn % 2], 0.0), |_: Other| Response::Slide)
    })
}

fn spiky(count: usize) -> Result<Work> {
    let point = |at: usize| {
        let ((sin, cos), radius) =
            ((at as f64 / count as f64 * std::f64::consts::TAU).sin_cos(), [1e3, 1e5][at % 2]);
        (radius * cos, radius * sin)
    };
    let points: Vec<_> = (0..count).map(point).collect();
    repeated(1, move |_| Polygon::new(points.iter().copied()))
}

fn world_pairs(is_in_world: usize) -> Result<Work> {
    let mut boxes = scenes::make(&UNIFORM, 100_000, 0);
    let (world, _) = scenes::solids(&mut boxes)?;
    repeated(1, move |_| {
        if is_in_world == 1 {
            world.pairs(1, 1).map(|it| it.len())
        } else {
            choque::pairs(&boxes).map(|it| it.len())
        }
    })
}

fn row_of_crates(count: usize) -> Result<World> {
    let mut world = World::new();
    for at in 0..count {
        world.add_actor(Actor::new(Rect::new(at as f64 * 8.0, 0.0, 8.0, 8.0)).blocks(true))?;
    }
    Ok(world)
}

fn crates(count: usize) -> Result<Work> {
    let mut world = row_of_crates(count)?;
    let hero = world.add_actor(Rect::new(-8.0, 0.0, 8.0, 8.0))?;
    repeated(1, move |_| world.move_with(hero, (1.0, 0.0), MoveOptions::new().push(1)))
}

fn piston(count: usize) -> Result<Work> {
    let mut world = row_of_crates(count)?;
    let piston = world.add_solid(Rect::new(-8.0, 0.0, 8.0, 8.0))?;
    repeated(1, move |_| {
        world.move_solids_with(&[piston], &[(1.0, 0.0)], choque::SolidsOptions::new().push(1))
    })
}

fn nearest(count: usize) -> Result<Work> {
    let (world, mut rng, side) = (solids(count)?, Rng::with_seed(1), f64::from(scenes::side(count)));
    repeated(1_000, move |_| {
        world.nearest((rng.f64() * side, rng.f64() * side), f64::INFINITY, Filter::new())
    })
}

fn grid(count: usize) -> Result<Work> {
    let (world, side) = (solids(count)?, f64::from(scenes::side(count)));
    repeated(1, move |_| world.grid(Rect::new(0.0, 0.0, side, side), (32.0, 32.0), None, Filter::new()))
}

fn grid_of_tiles(is_grid: usize) -> Result<Work> {
    let (mut world, mut rng) = (World::new(), Rng::with_seed(1));
    let rows: Vec<Vec<u32>> =
        (0..60).map(|_| (0..100).map(|_| u32::from(rng.u8(..4) == 0)).collect()).collect();
    let layer = world.add_solid(Tiles::new(&rows, (16, 16))?)?;
    repeated(10, move |_| match is_grid {
        0 => (0..60).map(|row| (0..100).map(|col| Ok(world.tile(layer, col, row)? != 0)).collect()).collect(),
        _ => world.grid(Rect::new(0, 0, 1600, 960), (16, 16), None, Filter::new()),
    })
}

fn jam(is_round: usize) -> Result<Work> {
    jam_of(2_000, is_round == 1)
}

/// Blocking actors that all head for the middle, once they are packed there.
fn jam_of(count: usize, is_round: bool) -> Result<Work> {
    let (mut world, side) = (World::new(), count.isqrt());
    let add = |at: usize| {
        let [x, y] = [at % side, at / side].map(|step| (step as f64 - side as f64 / 2.0) * 12.5);
        let actor = if is_round {
            Circle::new(x, y, 6.0)?.into()
        } else {
            Actor::new(Rect::centered((x, y), (12, 12)))
        };
        world.add_actor(actor.blocks(true))
    };
    let actors: Vec<_> = (0..count).map(add).collect::<Result<_, _>>()?;
    let mut frame = move |_| {
        let inward = |(x, y): (f64, f64)| [x, y].map(|at| -2.0 * at / x.hypot(y).max(2.0));
        let deltas: Vec<_> = world.rects(&actors)?.iter().map(|rect| inward(rect.center())).collect();
        world.move_actors(&actors, &deltas, Response::Slide)
    };
    (0..30).try_for_each(|turn| frame(turn).map(drop))?;
    repeated(1, frame)
}

fn sunk_ball(radius: usize, slope: f64) -> Result<Work> {
    let (mut world, radius) = (World::new(), radius as f64);
    world.add_solid(Mask::from_fn(1024, 1024, |x, y| {
        f64::from(y) - 512.0 >= (f64::from(x) - 512.0) * slope
    })?)?;
    let ball = world.add_actor(Circle::new(500.0, -500.0, radius)?)?;
    let corner = (512.0 - radius, 512.0 - radius - radius / 2.0 * slope.hypot(1.0));
    repeated(1, move |_| world.move_to(ball, corner).and_then(|()| world.move_by(ball, (1, 0))))
}

fn polyline(is_line: usize) -> Result<Work> {
    let (mut world, points) = (World::new(), Vec::from_iter((0..10_000).map(|at| (at * 16, at % 2 * 8))));
    let segments = points.windows(2).map(|ends| Polygon::new(ends.iter().copied()));
    world.add_solid(match is_line {
        0 => Polygon::new(points.iter().copied().chain([(159_984, 50), (0, 50)]))?.into(),
        _ => Shape::group(segments.collect::<Result<Vec<_>, _>>()?),
    })?;
    let walker = world.add_actor(Rect::new(80_000, -8, 8, 8))?;
    repeated(1_000, move |turn| {
        world.walk(walker, (if turn % 2_000 < 1_000 { 3 } else { -3 }, 1), Walk::new())
    })
}

/// The worst case: the index is laid out for queries just before each edit undoes that.
fn edited(is_edited: usize) -> Result<Work> {
    let ((mut world, solids), mut rng) =
        (scenes::solids(&mut scenes::make(&UNIFORM, 2_000, 0))?, Rng::with_seed(1));
    let (side, mut found) = (f64::from(scenes::side(2_000)), Vec::new());
    repeated(1, move |turn| {
        if is_edited == 1 {
            world.move_to(solids[0], (turn as f64, 0.0))?;
        }
        let mut query = |_| {
            world.query_into(
                Rect::new(rng.f64() * side, rng.f64() * side, 32.0, 32.0),
                Filter::new(),
                &mut found,
            )
        };
        (0..7_000).try_for_each(&mut query)
    })
}

fn save_and_load(count: usize) -> Result<Work> {
    let world = solids(count)?;
    repeated(1, move |_| World::from_bytes(&world.to_bytes()))
}
