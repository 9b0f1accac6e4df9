//! Whether ten times the input costs about ten times as much, in scenes that could be cliffs.

use std::f64::consts::TAU;
use std::time::Duration;

use anyhow::Result;
use choque::{Actor, Body, Filter, Mask, Polygon, Rect, Response, Solid, Tiles, World};
use fastrand::Rng;

use crate::report::Measurement;
use crate::scenes::{self, AWKWARD, count_name};
use crate::timing::{race, timed};
use crate::{Settings, pairs};

/// A larger input leaves the cache, and may cost a logarithm more. A square law would give 0.1.
const TARGET: f64 = 0.4;

type Work = Box<dyn FnMut() -> Duration>;
type WorldScene = (&'static str, fn(usize) -> Result<Work>);

const WORLD_SCENES: &[WorldScene] = &[
    ("one huge solid among tiny ones", |count| {
        let mut world = World::new();
        world.add_solid(Rect::new(-2e6, -2e6, 4e6, 2e6))?;
        crowd(world, count, |rng, side| Rect::new(rng.f64() * side, rng.f64() * side, 0.1, 0.1))
    }),
    ("bodies at opposite limits", |count| {
        crowd(World::new(), count, |rng, side| {
            let far = if rng.bool() { -2_097_000.0 } else { 2_097_000.0 - side };
            Rect::new(far + rng.f64() * side, far + rng.f64() * side, 8.0, 8.0)
        })
    }),
    ("six orders of size", |count| {
        crowd(World::new(), count, |rng, side| {
            let size = 0.004 * 1e6f64.powf(rng.f64().powi(3));
            Rect::new(rng.f64() * side * 16.0, rng.f64() * side * 16.0, size, size)
        })
    }),
    ("a stack of long thin solids", |count| {
        crowd(World::new(), count, |rng, side| {
            Rect::new(0.0, (rng.f64() * side * side / 100.0).round() - 1.7e6, 1e5, 1.0)
        })
    }),
    ("constant adding and removing", churn),
    ("moves and rays across the whole range", across),
    ("a move across a mask, by its length", mask),
    ("a walk along a polygon, by its points", terrain),
];

pub fn all(settings: &Settings) -> Result<Vec<Measurement>> {
    let counts = if settings.quick { [2_000, 20_000] } else { [10_000, 100_000] };
    let peer = format!("10 × {}", count_name(counts[0]));
    let measure = |scene: String, [small, large]: [f64; 2]| {
        Measurement::new("growth", scene, &peer, [large, small * 10.0], TARGET)
    };
    let mut all = Vec::new();
    for scene in AWKWARD {
        // Ten small scenes are as new to the branch predictor as one large.
        let small: Vec<_> = (0..10).map(|seed| scenes::make(scene, counts[0], seed)).collect();
        let large = [scenes::make(scene, counts[1], 0)];
        let [small, large] =
            race(settings, [&mut pairs::ours(&small, false), &mut pairs::ours(&large, false)]);
        all.push(measure(format!("pairs: {}", scene.0), [small / 10.0, large]));
    }
    for (name, make) in WORLD_SCENES {
        all.push(measure(
            format!("world: {name}"),
            race(settings, [&mut make(counts[0])?, &mut make(counts[1])?]),
        ));
    }
    for (name, speed) in [("a swarm from one point", 4.0), ("a fast swarm from one point", 100.0)] {
        let [few, some, many] =
            race(settings, [&mut swarm(500, speed)?, &mut swarm(5_000, speed)?, &mut swarm(20_000, speed)?]);
        for (count, peer, times) in
            [("5k", "10 × 500", [some, few * 10.0]), ("20k", "4 × 5k", [many, some * 4.0])]
        {
            all.push(Measurement::new("growth", format!("world: {name}, {count}"), peer, times, TARGET));
        }
    }
    Ok(all)
}

/// The first frame of sparks that fly apart from where a bystander is.
fn swarm(count: usize, speed: f64) -> Result<Work> {
    let (mut world, mut rng, start) = (World::new(), Rng::with_seed(1), Rect::new(0.0, 0.0, 2.0, 2.0));
    world.add_actor(start)?;
    let sparks = (0..count).map(|_| world.add_actor(start)).collect::<choque::Result<Vec<_>>>()?;
    let deltas: Vec<_> =
        sparks.iter().map(|_| (rng.f64() * TAU).sin_cos()).map(|(x, y)| (x * speed, y * speed)).collect();
    Ok(Box::new(move || {
        sparks.iter().for_each(|&spark| world.move_to(spark, (0, 0)).expect("a living actor"));
        timed(|| world.move_actors(&sparks, &deltas, Response::Slide).expect("valid moves"))
    }))
}

/// Solids, and a tenth as many actors among them that move to and fro.
fn crowd(mut world: World, count: usize, place: fn(&mut Rng, f64) -> Rect) -> Result<Work> {
    let (mut rng, side) = (Rng::with_seed(1), f64::from(scenes::side(count)) * 2.0);
    let mut actors = Vec::new();
    for index in 0..count {
        let rect = place(&mut rng, side);
        world.add_solid(rect)?;
        if index % 10 == 0 {
            actors.push(
                world.add_actor(Actor::new(Rect::new(rect.x, rect.y - 20.0, 16.0, 16.0)).blocks(true))?,
            );
        }
    }
    Ok(Box::new(move || {
        let deltas: Vec<_> = actors.iter().map(|_| (rng.f64() * 8.0 - 4.0, rng.f64() * 8.0 - 4.0)).collect();
        timed(|| world.move_actors(&actors, &deltas, Response::Slide).expect("valid moves"))
    }))
}

fn churn(count: usize) -> Result<Work> {
    let mut boxes = scenes::make(&scenes::UNIFORM, count, 0);
    let (mut world, mut bodies) = scenes::solids(&mut boxes)?;
    Ok(Box::new(move || {
        boxes.rotate_left(1);
        let mut replace = |(body, rect): (&mut Body, &[f32; 4])| {
            *body = world
                .remove(*body)
                .and_then(|_| world.add_solid(Rect::from(rect.map(f64::from))))
                .expect("a valid box");
        };
        timed(|| bodies.iter_mut().zip(&boxes).for_each(&mut replace))
    }))
}

/// A hundred diagonal trips, over scattered solids and a grid that is nearly empty.
fn across(count: usize) -> Result<Work> {
    let (mut world, mut rng) = (World::new(), Rng::with_seed(1));
    let mut tiles = Tiles::empty(Rect::new(-125_000, -125_000, 250_000, 250_000), (16.0, 16.0))?;
    for index in 0..count {
        world.add_solid(Rect::new(rng.f64() * 4e6 - 2e6, rng.f64() * 4e6 - 2e6, 8.0, 8.0))?;
        if index % 100 == 0 {
            tiles.fill(rng.i32(-125_000..125_000), rng.i32(-125_000..125_000), 1, &[1])?;
        }
    }
    world.add_solid(tiles)?;
    let actor = world.add_actor(Rect::new(0.0, 0.0, 2.0, 2.0))?;
    let mut trip = move |y: f64| -> choque::Result<_> {
        world.move_to(actor, (-2.05e6, y))?;
        Ok((world.raycast((-2.05e6, y), (2e6, -y), Filter::new())?, world.move_by(actor, (4.1e6, -2.0 * y))?))
    };
    Ok(Box::new(move || {
        timed(|| (0..100).for_each(|step| drop(trip(f64::from(step) * 4e4 - 2e6).expect("a valid trip"))))
    }))
}

/// Down a diagonal tunnel in solid ground.
fn mask(count: usize) -> Result<Work> {
    let side = count as u32 / 20;
    let ground = Solid::new(Mask::from_fn(side, side, |x, y| x.abs_diff(y) > 24)?);
    trips(ground, Rect::new(0.0, 0.0, 8.0, 8.0), move |world, actor| {
        world.move_by(actor, (f64::from(side), f64::from(side)))
    })
}

fn terrain(count: usize) -> Result<Work> {
    let width = (count / 10 * 16) as f64;
    let hills = (0..=count / 10).map(|index| (index as f64 * 16.0, (index % 2 * 8) as f64));
    let ground = Solid::new(Polygon::new(hills.chain([(width, 50.0), (0.0, 50.0)]))?);
    trips(ground, Rect::new(0.0, -8.0, 8.0, 8.0), move |world, actor| {
        let mut step = || world.walk(actor, (8.0, 1.0), choque::Walk::new().snap_down(8.0));
        (1..count / 10).try_fold(step()?, |_, _| step())
    })
}

fn trips(
    ground: Solid,
    start: Rect,
    trip: impl Fn(&mut World, Body) -> choque::Result<choque::Move> + 'static,
) -> Result<Work> {
    let mut world = World::new();
    world.add_solid(ground)?;
    let actor = world.add_actor(start)?;
    Ok(Box::new(move || {
        timed(|| {
            world
                .move_to(actor, (start.x, start.y))
                .and_then(|()| trip(&mut world, actor))
                .expect("a valid trip")
        })
    }))
}
