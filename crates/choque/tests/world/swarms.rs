//! The members of a crowd that have the same layers don't cross each other, however they are heaped.

use std::time::Instant;

use choque::{Actor, Body, Filter, MoveOptions, Other, Responder, Response, Walk, World};
use fastrand::Rng;

use crate::scene::rect;

fn sparks(world: &mut World, count: usize, layers: u32) -> Vec<Body> {
    (0..count).map(|_| world.add_actor(Actor::new(rect(0, 0, 2, 2)).layers(layers)).unwrap()).collect()
}

#[test]
fn a_swarm_crosses_others_but_not_itself() {
    let mut world = World::new();
    let mut members = sparks(&mut world, 50, 1);
    let bat = world.add_actor(Actor::new(rect(5, 0, 2, 2)).layers(2)).unwrap();
    members.push(bat);
    let deltas: Vec<_> = members.iter().map(|&body| (if body == bat { 0 } else { 9 }, 0)).collect();
    let moves = world.move_actors(&members, &deltas, Response::Slide).unwrap();
    assert!(moves.crossed().iter().copied().eq((0..50).map(|index| (index, bat))));
}

#[test]
fn pairs_stop_at_and_sensors_still_find_a_heaped_swarm() {
    let mut world = World::new();
    let swarm = sparks(&mut world, 200, 1);
    world.move_actors(&swarm, &[(1, 0); 200], Response::Slide).unwrap();
    assert_eq!(world.pairs(1, 1).unwrap().len(), 200 * 199 / 2);
    let stopped = world.move_actors(&swarm, &[(1, 0); 200], MoveOptions::new().stop_at(1)).unwrap();
    assert!(stopped.rects().iter().all(|rect| rect.x == 1.0));
    world.add_sensor(rect(5, 0, 1, 2)).unwrap();
    world.move_actors(&swarm, &[(9, 0); 200], Response::Slide).unwrap();
    assert_eq!(world.events().len(), 2 * 200);
}

#[test]
fn heaps_of_several_swarms_move_as_they_would_one_by_one() {
    for seed in 0..12 {
        let (mut world, mut rng) = (World::new(), Rng::with_seed(seed));
        world.add_solid(rect(12, -50, 4, 100)).unwrap();
        // Layers 8 and 16 share a grid, and so do 1 and 3.
        let mut add = |_| {
            let side = [2, 2, 2, 9][rng.usize(..4)];
            let actor = Actor::new(rect(0, 0, side, side)).layers([8, 8, 8, 16, 16, 1, 3][rng.usize(..7)]);
            world.add_actor(actor.blocks(seed % 4 == 3 && rng.u8(..40) == 0)).unwrap()
        };
        let all: Vec<_> = (0..420).map(&mut add).collect();
        let members = [&all[20..], &all[20..30]].concat();
        let (mut single, most) = (world.copy(), [2, 2, 90][seed as usize % 3]);
        let response = if seed % 2 == 0 { Response::Slide } else { Response::Cross };
        let deltas: Vec<_> = members.iter().map(|_| (rng.i32(-most..=most), rng.i32(-1..=1))).collect();
        let moves = world.move_actors(&members, &deltas, response).unwrap();
        let mut crossed = Vec::new();
        for (index, (&actor, &delta)) in (0..).zip(members.iter().zip(&deltas)) {
            let is_other = |&&body: &&Body| body < all[20] || world.layers(body) != world.layers(actor);
            let moved = single.move_with(actor, delta, response).unwrap();
            crossed.extend(moved.crossed().iter().filter(is_other).map(|&body| (index, body)));
        }
        world.validate();
        assert!(moves.crossed() == crossed && world.checksum() == single.checksum(), "seed {seed}");
    }
}

/// Keeps a copy of the world as it was when it was last asked.
struct Copier<'a>(&'a mut World);

impl Responder for Copier<'_> {
    type Error = choque::Error;

    fn respond(&mut self, world: &World, _: Other) -> choque::Result<Response> {
        *self.0 = world.copy();
        Ok(Response::Slide)
    }
}

#[test]
fn a_copy_that_is_made_in_the_midst_of_a_swarms_move_is_an_ordinary_world() {
    let (mut world, mut copy) = (World::new(), World::new());
    let swarm = sparks(&mut world, 300, 1);
    world.add_sensor(rect(0, 0, 2, 2)).unwrap();
    world.move_actors(&swarm, &[(0, 0); 300], Copier(&mut copy)).unwrap();
    copy.add_solid(rect(100, 100, 50, 50)).unwrap();
    copy.validate();
    assert_eq!(copy.query(rect(0, 0, 2, 2), Filter::new()).unwrap().len(), 301);
    assert_eq!(copy.move_by(swarm[0], (0, 0)).unwrap().crossed().len(), 300);
    assert_eq!(copy.move_actors(&swarm[..1], &[(0, 0)], Response::Slide).unwrap().crossed().len(), 300);
    copy.validate();
}

#[test]
fn a_swarm_on_one_point_takes_time_that_follows_its_number() {
    // A move of 100 px is too long for the fast path.
    for (walks, dx) in [(false, 1), (true, 1), (false, 100), (true, 100)] {
        let seconds = |count: usize| {
            let mut world = World::new();
            let (all, deltas) = (sparks(&mut world, count + 1, 1), vec![(dx, 0); count]);
            let start = Instant::now();
            let moves = match walks {
                true => world.walk_actors(&all[1..], &deltas, Walk::new()),
                false => world.move_actors(&all[1..], &deltas, Response::Slide),
            };
            let seconds = start.elapsed().as_secs_f64();
            assert!(moves.unwrap().crossed().iter().map(|row| row.1).eq(vec![all[0]; count]));
            seconds
        };
        // Forty times the number takes 1,600 times as long by a square law.
        assert!((0..3).any(|_| seconds(20_000) < 200.0 * seconds(500)), "walks: {walks}, dx: {dx}");
    }
}
