//! A crowd on a tile map, beside rapier's character controller.

use std::f64::consts::TAU;

use anyhow::{Result, ensure};
use choque::{Actor, Body, Filter, Moves, Rect, Response, Tiles, World};
use fastrand::Rng;
use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::prelude as rapier;

use crate::Settings;
use crate::report::Measurement;
use crate::timing::{race, timed};

const CELLS: usize = 512;
const TILE: f64 = 16.0;
const ACTORS: usize = 10_000;
const SIZE: f64 = 12.0;
/// Frames before the timing, in which the pressing crowd finds its walls.
const WARM_UP: usize = 30;
const FRAMES_A_TURN: u32 = 4;

struct Level {
    grid: Vec<Vec<u32>>,
    corners: Vec<[f64; 2]>,
    velocities: Vec<[f64; 2]>,
}

impl Level {
    /// Walled in, with each actor in the middle of a free tile of its own.
    fn new() -> Self {
        let mut rng = Rng::with_seed(1);
        let on_rim = |at: usize| at == 0 || at == CELLS - 1;
        let row =
            |y: usize| (0..CELLS).map(|x| u32::from(rng.u8(..100) < 15 || on_rim(x) || on_rim(y))).collect();
        let grid: Vec<Vec<u32>> = (0..CELLS).map(row).collect();
        let mut free: Vec<_> =
            (0..CELLS * CELLS).map(|at| [at % CELLS, at / CELLS]).filter(|&[x, y]| grid[y][x] == 0).collect();
        rng.shuffle(&mut free);
        let corners =
            free[..ACTORS].iter().map(|cell| cell.map(|at| at as f64 * TILE + (TILE - SIZE) / 2.0)).collect();
        let velocity = |_| {
            let (speed, angle) = (2.0 + rng.f64(), rng.f64() * TAU);
            [speed * angle.cos(), speed * angle.sin()]
        };
        Self { velocities: (0..ACTORS).map(velocity).collect(), grid, corners }
    }
}

fn turn(velocity: &mut [f64; 2], normal: [f64; 2]) {
    let axis = usize::from(normal[1].abs() > normal[0].abs());
    velocity[axis] = velocity[axis].abs().copysign(normal[axis]);
}

struct Ours {
    world: World,
    actors: Vec<Body>,
    velocities: Vec<[f64; 2]>,
    moves: Moves,
}

impl Ours {
    fn new(level: &Level, corners: &[[f64; 2]]) -> Result<Self> {
        let mut world = World::new();
        world.add_solid(Tiles::new(&level.grid, (TILE, TILE))?)?;
        let actors = corners
            .iter()
            .map(|&[x, y]| world.add_actor(Actor::new(Rect::new(x, y, SIZE, SIZE)).blocks(true)));
        Ok(Self {
            actors: actors.collect::<Result<_, _>>()?,
            world,
            velocities: level.velocities.clone(),
            moves: Moves::default(),
        })
    }

    fn frame(&mut self, turning: bool) {
        self.world
            .move_actors_into(&self.actors, &self.velocities, Response::Slide, &mut self.moves)
            .expect("valid moves");
        for (index, hit) in self.moves.hits().iter().filter(|_| turning) {
            turn(&mut self.velocities[*index as usize], hit.normal().into());
        }
    }

    fn corners(&self) -> Vec<[f64; 2]> {
        self.moves.rects().iter().map(|rect| [rect.x, rect.y]).collect()
    }

    fn overlapping(&self) -> usize {
        let others =
            |&actor: &Body| self.world.query(self.world.rect(actor)?, Filter::new().ignore(&[actor]));
        self.actors.iter().filter(|actor| others(actor).is_ok_and(|others| !others.is_empty())).count()
    }
}

/// Colliders without rigid bodies and no physics step: only the controller and the tree's update are timed.
struct Theirs {
    world: rapier::PhysicsWorld,
    controller: KinematicCharacterController,
    actors: Vec<rapier::ColliderHandle>,
    velocities: Vec<[f64; 2]>,
}

impl Theirs {
    fn new(level: &Level) -> Self {
        let mut world = rapier::PhysicsWorld::new();
        let cells =
            (0..CELLS * CELLS).map(|at| (at % CELLS, at / CELLS)).filter(|&(x, y)| level.grid[y][x] != 0);
        let cells: Vec<_> = cells.map(|(x, y)| rapier::IVector::new(x as _, y as _)).collect();
        world.colliders.insert(rapier::ColliderBuilder::voxels(rapier::Vector::splat(TILE as f32), &cells));
        let half = SIZE as f32 / 2.0;
        let collider = |corner: &[f64; 2]| {
            rapier::ColliderBuilder::cuboid(half, half).translation(vector(*corner) + half)
        };
        let actors = level.corners.iter().map(|corner| world.colliders.insert(collider(corner))).collect();
        world.step();
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(0.05),
            snap_to_ground: None,
            // Seen from above, every surface may be slid along.
            max_slope_climb_angle: std::f32::consts::PI,
            min_slope_slide_angle: 0.0,
            ..Default::default()
        };
        Self { world, controller, actors, velocities: level.velocities.clone() }
    }

    fn frame(&mut self, turning: bool) {
        for (&actor, velocity) in self.actors.iter().zip(&mut self.velocities) {
            let collider = &self.world.colliders[actor];
            let queries =
                self.world.query_pipeline_with_filter(rapier::QueryFilter::new().exclude_collider(actor));
            let moved = self.controller.move_shape(
                1.0,
                &queries,
                collider.shape(),
                collider.position(),
                vector(*velocity),
                |hit| {
                    if turning {
                        turn(velocity, hit.hit.normal1.to_array().map(f64::from));
                    }
                },
            );
            let collider = &mut self.world.colliders[actor];
            collider.set_translation(collider.translation() + moved.translation);
            self.world.broad_phase.set_aabb(
                &self.world.integration_parameters,
                actor,
                collider.compute_aabb(),
            );
        }
    }

    fn corners(&self) -> Vec<[f64; 2]> {
        let centre = |&actor: &rapier::ColliderHandle| self.world.colliders[actor].translation().to_array();
        self.actors.iter().map(|actor| centre(actor).map(|at| f64::from(at) - SIZE / 2.0)).collect()
    }
}

fn vector(xy: [f64; 2]) -> rapier::Vector {
    xy.map(|at| at as f32).into()
}

fn distance(from: &[[f64; 2]], to: &[[f64; 2]]) -> f64 {
    from.iter().zip(to).map(|(a, b)| (a[0] - b[0]).hypot(a[1] - b[1])).sum()
}

pub fn movers(settings: &Settings) -> Result<Vec<Measurement>> {
    let level = Level::new();
    let scene = |(name, turning): (&str, bool)| {
        let (mut ours, mut theirs) = (Ours::new(&level, &level.corners)?, Theirs::new(&level));
        for _ in 0..WARM_UP {
            ours.frame(turning);
            theirs.frame(turning);
        }
        let mut our_turn = || timed(|| (0..FRAMES_A_TURN).for_each(|_| ours.frame(turning))) / FRAMES_A_TURN;
        let mut their_turn =
            || timed(|| (0..FRAMES_A_TURN).for_each(|_| theirs.frame(turning))) / FRAMES_A_TURN;
        let times = race(settings, [&mut our_turn, &mut their_turn]);
        let [our_way, their_way] =
            [ours.corners(), theirs.corners()].map(|corners| distance(&level.corners, &corners));
        let [we_overlap, they_overlap] =
            [ours.overlapping(), Ours::new(&level, &theirs.corners())?.overlapping()];
        eprintln!(
            "  {name}: {our_way:.0} px travelled, rapier {their_way:.0}; {we_overlap} end overlapping, rapier {they_overlap}"
        );
        ensure!(
            we_overlap == 0 && (our_way / their_way - 1.0).abs() < 0.15,
            "the crowds disagree when {name}"
        );
        Ok(Measurement::new("movers", name, "rapier2d", times, 30.0))
    };
    [("turning", true), ("pressing", false)].into_iter().map(scene).collect()
}

pub fn rollback(settings: &Settings) -> Result<Vec<Measurement>> {
    let level = Level::new();
    let mut ours = Ours::new(&level, &level.corners)?;
    (0..WARM_UP).for_each(|_| ours.frame(true));
    let world = ours.world.copy();
    ensure!(world.checksum() == ours.world.checksum(), "the copy differs");
    let times = race(settings, [&mut || timed(|| world.copy()), &mut || timed(|| ours.frame(true))]);
    Ok(vec![Measurement::new("rollback", "copy the movers' world", "our own frame", times, 1.0)])
}
