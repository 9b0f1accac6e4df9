//! A crowd that is moved in batches ends as its single moves in turn do, with the same hits and events.

use choque::{Actor, Body, Circle, Filter, MoveOptions, Response, Side, Solid, Tiles, Walk, World};
use fastrand::Rng;

use crate::scene::*;

const SIDES: [Side; 4] = [Side::Top, Side::Bottom, Side::Left, Side::Right];

/// Whole pixels make ties, and the rest make rounding.
fn length(rng: &mut Rng, most: i32) -> f64 {
    if rng.bool() { rng.i32(-most..=most).into() } else { (rng.f64() * 2.0 - 1.0) * f64::from(most) }
}

fn tiles(rng: &mut Rng, one_in: u8) -> Solid {
    let (side, kinds) = ([4, 8, 5, 7][rng.usize(..4)], rng.u32(1..5));
    let mut tiles = Tiles::empty(choque::Rect::new(-3, 2, 64, 64), (side, side + rng.i32(0..2))).unwrap();
    let ids: Vec<_> =
        (0..64 * 64).map(|_| if rng.u8(..one_in) == 0 { rng.u32(1..=kinds) } else { 0 }).collect();
    tiles.fill(-3, 2, 64, &ids).unwrap();
    if kinds > 1 {
        tiles = tiles.one_way(2, Side::Top).one_way(3, SIDES[rng.usize(..4)]);
        tiles = tiles.shapes(4, [polygon(&[(0, side), (side, 0), (side, side)])]).unwrap();
    }
    if kinds > 1 && rng.u8(..4) == 0 {
        tiles = tiles.shapes(9, [rect(-20, -3, 40, 2)]).unwrap();
        tiles.fill(26 + rng.i32(-5..5), 36, 1, &[9]).unwrap();
    }
    Solid::new(tiles).at((-29 * side, -34 * side)).tag(7)
}

fn add_member(world: &mut World, rng: &mut Rng, (noticed, spread, blocks): (u32, i32, bool)) -> Body {
    let (x, y, [w, h]) =
        (length(rng, spread), length(rng, spread), [(); 2].map(|()| 1.0 + length(rng, 6).abs()));
    let actor =
        if rng.u8(..20) == 0 { Circle::new(x, y, w).unwrap().into() } else { Actor::new(rect(x, y, w, h)) };
    let owner = world.bodies().next().filter(|_| rng.u8(..40) == 0);
    let actor = owner.into_iter().fold(actor.layers(2).collides_with(noticed).blocks(blocks), Actor::owner);
    world.add_actor(actor.down(if rng.u8(..30) == 0 { Side::Top } else { Side::Bottom })).unwrap()
}

/// Plays a world, and gives the number of moves that hit something.
fn play(seed: u64, count: usize, frames: u32) -> usize {
    let rng = &mut Rng::with_seed(seed);
    let is_bounded = rng.u8(..3) == 0;
    let mut world =
        if is_bounded { World::with_bounds(rect(-60, -60, 120, 120)).unwrap() } else { World::new() };
    world.add_solid(tiles(rng, 6)).unwrap();
    for _ in 0..rng.u8(..3) * rng.u8(..3) {
        let place = rect(length(rng, 40), length(rng, 40), 6, 6);
        match rng.u8(..5) {
            0 => world.add_solid(tiles(rng, 60)),
            1 => world.add_solid(place),
            2 => world.add_sensor(place),
            _ => world.add_actor(Actor::new(place).layers(rng.u32(1..4)).blocks(rng.bool())),
        }
        .unwrap();
    }
    // Blockers are spread out, so that some have only tiles near.
    let blocks = !is_bounded && rng.bool();
    let traits = (if rng.u8(..3) == 0 { 1 } else { u32::MAX }, if blocks { 110 } else { 40 }, blocks);
    let mut actors: Vec<_> = (0..count).map(|_| add_member(&mut world, rng, traits)).collect();
    let (mut singly, mut hits) = (world.copy(), 0);
    for _ in 0..frames {
        let most = [1, 3, 3, 9][rng.usize(..4)];
        let members = match rng.u8(..8) {
            0 => &actors[..count * 9 / 10],
            1 => &actors[count / 2..],
            _ => &actors[..],
        };
        let deltas: Vec<_> = members.iter().map(|_| (length(rng, most), length(rng, most))).collect();
        let response = [Response::Slide, Response::Slide, Response::Stop, Response::Bounce][rng.usize(..4)];
        let (walks, stop_at) =
            (response != Response::Bounce && rng.bool(), if rng.u8(..8) == 0 { rng.u32(1..4) } else { 0 });
        let mut aid = || if rng.u8(..4) == 0 { 2.0 } else { 0.0 };
        let walk = Walk::new().step_up(aid()).snap_down(aid()).corner_nudge(aid()).drop_through(aid() > 0.0);
        let walk = walk.response(response).stop_at(stop_at);
        let plain = MoveOptions::new().corner_nudge(aid()).response(response).stop_at(stop_at);
        let moves = if walks {
            world.walk_actors(members, &deltas, walk)
        } else {
            world.move_actors(members, &deltas, plain)
        };
        let (moves, mut expected, mut crossed) = (moves.unwrap(), Vec::new(), Vec::new());
        let mut sides = moves.on_floor().zip(moves.on_wall()).zip(moves.on_ceiling());
        for ((index, &actor), &delta) in (0..).zip(members).zip(&deltas) {
            let one =
                if walks { singly.walk(actor, delta, walk) } else { singly.move_with(actor, delta, plain) }
                    .unwrap();
            assert_eq!(moves.rects()[index as usize], one.rect(), "seed {seed}, move {index}");
            assert_eq!(
                sides.next(),
                Some(((one.on_floor(), one.on_wall()), one.on_ceiling())),
                "seed {seed}"
            );
            expected.extend(one.hits().iter().map(|&hit| (index, hit)));
            crossed.extend(one.crossed().iter().filter(|it| !members.contains(it)).map(|&it| (index, it)));
            hits += usize::from(!one.hits().is_empty());
        }
        // An edit before the hits are read must not change them.
        let (ground, col, row) = (world.bodies().next().unwrap(), rng.i32(20..40), rng.i32(25..45));
        [&mut world, &mut singly]
            .into_iter()
            .for_each(|it| it.set_tile(ground, col, row, col as u32 % 4).unwrap());
        assert_eq!((moves.hits(), moves.crossed()), (&expected[..], &crossed[..]), "seed {seed}");
        assert_eq!((world.checksum(), world.events()), (singly.checksum(), singly.events()), "seed {seed}");
        let (area, at) = (rect(length(rng, 40), length(rng, 40), 20, 20), rng.usize(..count));
        match rng.u8(..10) {
            0 => assert_eq!(world.copy().query(area, Filter::new()), singly.query(area, Filter::new())),
            1 => world.validate(),
            2 => {
                for each in [&mut world, &mut singly] {
                    _ = each.resize(actors[at], (0.5, 0.5), choque::Anchor::Center);
                }
                world.validate();
            }
            3 => {
                let old = actors[at];
                for each in [&mut world, &mut singly] {
                    each.remove(old).unwrap();
                    actors[at] = add_member(each, &mut rng.clone(), traits);
                }
            }
            _ => {}
        }
    }
    hits
}

#[test]
fn a_crowd_on_tiles_equals_its_single_moves() {
    let worlds = std::env::var("CHOQUE_MOVES").map_or(100, |moves| moves.parse::<u64>().unwrap() / 2000);
    let hits: usize = (0..worlds).map(|seed| play(seed, 100, 20)).sum();
    assert!(hits as u64 > 300 * worlds);
}

#[test]
fn so_does_one_that_is_shared_among_threads() {
    let mut world = World::new();
    world.add_solid(tiles(&mut Rng::with_seed(1), 6)).unwrap();
    let rng = &mut Rng::with_seed(2);
    let actors: Vec<_> = (0..20_000).map(|_| add_member(&mut world, rng, (1, 40, false))).collect();
    let (deltas, mut singly): (Vec<_>, _) =
        (actors.iter().map(|_| (length(rng, 3), length(rng, 3))).collect(), world.copy());
    let moves = world.move_actors(&actors, &deltas, Response::Slide).unwrap();
    let hits = (0..).zip(&actors).flat_map(|(index, &actor)| {
        let moved = singly.move_by(actor, deltas[index as usize]).unwrap();
        Vec::from_iter(moved.hits().iter().map(|&hit| (index, hit)))
    });
    assert!(hits.eq(moves.hits().iter().copied()) && world.checksum() == singly.checksum());
}
