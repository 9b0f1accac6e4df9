//! `path` across tile maps, beside A* and jump point search on a grid that is ready.

use anyhow::{Context, Result, ensure};
use choque::{PathOptions, Rect, Tiles, World};
use fastrand::Rng;
use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use grid_util::point::Point;

use crate::Settings;
use crate::report::Measurement;
use crate::timing::{race, timed};

const TILE: f64 = 16.0;
const ACTOR: f64 = 12.0;
/// Each round has this many trips, and none that an earlier round had.
const TRIPS: usize = 8;

type Cell = (i32, i32);
type Rows = Vec<Vec<u32>>;
/// Makes a square map of so many tiles a side.
type Layout = fn(usize, &mut Rng) -> Rows;

/// Corridors one tile wide, dug depth first, with one wall in twenty knocked through.
fn maze(side: usize, rng: &mut Rng) -> Rows {
    let (mut rows, mut trail) = (vec![vec![1; side]; side], vec![(1usize, 1usize)]);
    rows[1][1] = 0;
    while let Some(&(x, y)) = trail.last() {
        let ways = [(x + 2, y), (x, y + 2), (x.wrapping_sub(2), y), (x, y.wrapping_sub(2))];
        let new: Vec<_> = ways.into_iter().filter(|&(x, y)| x.max(y) < side - 1 && rows[y][x] == 1).collect();
        match rng.choice(new) {
            Some(next) => {
                (rows[next.1][next.0], rows[(y + next.1) / 2][(x + next.0) / 2]) = (0, 0);
                trail.push(next);
            }
            None => _ = trail.pop(),
        }
    }
    for _ in 0..side * side / 80 {
        let y = rng.usize(1..side - 2);
        rows[y][rng.usize(..side / 2 - 2) * 2 + 1 + y % 2] = 0;
    }
    rows
}

/// Rooms of 15 by 15 tiles, with a door two tiles wide in most walls.
fn rooms(side: usize, rng: &mut Rng) -> Rows {
    let mut rows: Rows =
        (0..side).map(|y| (0..side).map(|x| u32::from(x % 16 == 0 || y % 16 == 0)).collect()).collect();
    for (wall, room) in
        (16..side).step_by(16).flat_map(|wall| (0..side).step_by(16).map(move |room| (wall, room)))
    {
        for is_upright in [false, true] {
            let door = room + rng.usize(1..15);
            for along in if rng.u8(..8) == 0 { 0..0 } else { door..door + 2 } {
                let (x, y) = if is_upright { (wall, along) } else { (along, wall) };
                rows[y][x] = 0;
            }
        }
    }
    rows
}

/// Rocks of up to 4 by 4 tiles on a tenth of the ground.
fn field(side: usize, rng: &mut Rng) -> Rows {
    let mut rows = vec![vec![0; side]; side];
    for _ in 0..side * side / 60 {
        let (x, y, w, h) = (rng.usize(..side - 4), rng.usize(..side - 4), rng.usize(1..5), rng.usize(1..5));
        rows[y..y + h].iter_mut().for_each(|row| row[x..x + w].fill(1));
    }
    rows
}

fn is_open(rows: &Rows, (x, y): Cell) -> bool {
    rows.get(y as usize).and_then(|row| row.get(x as usize)) == Some(&0)
}

/// The length in tiles of a shortest way by eight steps that cut no corner.
fn a_star(rows: &Rows, start: Cell, goal: Cell) -> Option<f64> {
    const STEPS: [Cell; 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
    let cost = |dx: i32, dy: i32| 586 * dx.abs().max(dy.abs()) + 414 * (dx.abs() + dy.abs());
    let steps = |&(x, y): &Cell| {
        let is_free = move |&(dx, dy): &Cell| {
            [(x + dx, y + dy), (x + dx, y), (x, y + dy)].iter().all(|&it| is_open(rows, it))
        };
        STEPS.into_iter().filter(is_free).map(move |(dx, dy)| ((x + dx, y + dy), cost(dx, dy)))
    };
    let found =
        pathfinding::prelude::astar(&start, steps, |&(x, y)| cost(goal.0 - x, goal.1 - y), |&it| it == goal);
    found.map(|(_, cost)| f64::from(cost) / 1000.0)
}

pub fn all(settings: &Settings) -> Result<Vec<Measurement>> {
    let kinds: [(&str, Layout); 3] = [("maze", maze), ("rooms", rooms), ("field", field)];
    let scenes = kinds.into_iter().flat_map(|kind| [64, 128, 256, 512].map(|side| (kind, side)));
    scenes.map(|((name, make), side)| measure(settings, name, &make(side, &mut Rng::with_seed(1)))).collect()
}

fn measure(settings: &Settings, name: &str, rows: &Rows) -> Result<Measurement> {
    let (side, mut grid) = (rows.len() as i32, PathingGrid::new(rows.len(), rows.len(), false));
    (0..side * side).for_each(|at| grid.set(at % side, at / side, !is_open(rows, (at % side, at / side))));
    grid.generate_components();
    let mut world = World::with_bounds(Rect::new(0, 0, side * TILE as i32, side * TILE as i32))?;
    world.add_solid(Tiles::new(rows, (TILE, TILE))?)?;
    let actor = world.add_actor(Rect::new(0.0, 0.0, ACTOR, ACTOR))?;
    let center = |(x, y): Cell| ((f64::from(x) + 0.5) * TILE, (f64::from(y) + 0.5) * TILE);
    let mut ours = |start: Cell, goal: Cell| {
        world.move_to(actor, (center(start).0 - ACTOR / 2.0, center(start).1 - ACTOR / 2.0))?;
        world.path(actor, center(goal), PathOptions::new())
    };
    let jump = |start: Cell, goal: Cell| {
        grid.get_waypoints_single_goal(Point::new(start.0, start.1), Point::new(goal.0, goal.1), false)
    };
    let trips = |rng: &mut Rng| {
        let mut cells =
            std::iter::repeat_with(|| (rng.i32(0..side), rng.i32(0..side))).filter(|&it| is_open(rows, it));
        [(); TRIPS].map(|()| [(); 2].map(|()| cells.next().unwrap_or_default()))
    };

    // Our graph is made as searches need it, so some other trips make it ready.
    let mut rng = Rng::with_seed(2);
    (0..32).flat_map(|_| trips(&mut rng)).try_for_each(|[start, goal]| ours(start, goal).map(drop))?;
    for [start, goal] in (0..4).flat_map(|_| trips(&mut rng)) {
        let (path, theirs) = (ours(start, goal)?, a_star(rows, start, goal));
        ensure!(path.is_some() == theirs.is_some(), "pathfinding disagrees on whether there is a way");
        let Some(theirs) = theirs else { continue };
        jump(start, goal).context("grid_pathfinding finds no way")?;
        let points = [vec![center(start)], path.unwrap_or_default()].concat();
        let length: f64 =
            points.windows(2).map(|leg| (leg[1].0 - leg[0].0).hypot(leg[1].1 - leg[0].1) / TILE).sum();
        ensure!(
            (0.85 * theirs..=1.001 * theirs).contains(&length),
            "our way is {length} tiles, and theirs {theirs}"
        );
    }

    let [mut a, mut b, mut c] = [(); 3].map(|()| rng.clone());
    let round = |rng: &mut Rng, find: &mut dyn FnMut(Cell, Cell) -> bool| {
        let trips = trips(rng);
        timed(|| trips.map(|[start, goal]| find(start, goal))) / TRIPS as u32
    };
    let [ours, a_star, jump] = race(
        settings,
        [
            &mut || round(&mut a, &mut |start, goal| ours(start, goal).is_ok_and(|it| it.is_some())),
            &mut || round(&mut b, &mut |start, goal| a_star(rows, start, goal).is_some()),
            &mut || round(&mut c, &mut |start, goal| jump(start, goal).is_some()),
        ],
    );
    let peer = if a_star < jump { "pathfinding" } else { "grid_pathfinding" };
    Ok(Measurement::new("paths", format!("{name}, {side}²"), peer, [ours, a_star.min(jump)], 2.0))
}
