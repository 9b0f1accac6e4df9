//! A crowd on rapier's character controller.
//!
//! Its colliders have no rigid bodies, and there is no physics step: only the controller and the tree's update are timed.

use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::prelude::{ColliderBuilder, ColliderHandle, IVector, PhysicsWorld, QueryFilter, Vector};

use super::level::{Crowd, GRAVITY, Gait, Level, Others, Rules, SIZE, SNAP, TILE, turn};

pub struct Rapier {
    pub world: PhysicsWorld,
    controller: KinematicCharacterController,
    actors: Vec<ColliderHandle>,
    velocities: Vec<[f64; 2]>,
    rules: Rules,
}

impl Rapier {
    pub fn new(level: &Level, rules: Rules) -> Self {
        let (mut world, side, half) = (PhysicsWorld::new(), level.grid.len(), SIZE as f32 / 2.0);
        for floor in &level.floors {
            world
                .colliders
                .insert(ColliderBuilder::polyline(floor.iter().copied().map(vector).collect(), None));
        }
        if level.floors.is_empty() {
            let cells =
                (0..side * side).map(|at| (at % side, at / side)).filter(|&(x, y)| level.grid[y][x] != 0);
            let cells: Vec<_> = cells.map(|(x, y)| IVector::new(x as _, y as _)).collect();
            world.colliders.insert(ColliderBuilder::voxels(Vector::splat(TILE as f32), &cells));
        }
        // Actors that ignore each other are added after the step, so they are never in its tree.
        if rules.others != Others::Block {
            world.step();
        }
        let shape =
            if rules.is_round { ColliderBuilder::ball(half) } else { ColliderBuilder::cuboid(half, half) };
        let add =
            |&corner: &[f64; 2]| world.colliders.insert(shape.clone().translation(vector(corner) + half));
        let actors = level.corners.iter().map(add).collect();
        if rules.others == Others::Block {
            world.step();
        }
        let is_walking = rules.gait == Gait::Walking;
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(0.05),
            up: if is_walking { -Vector::Y } else { Vector::Y },
            snap_to_ground: is_walking.then_some(CharacterLength::Absolute(SNAP as f32)),
            // Seen from above, every surface may be slid along.
            max_slope_climb_angle: if is_walking { 50f32 } else { 180f32 }.to_radians(),
            min_slope_slide_angle: if is_walking { 50f32 } else { 0f32 }.to_radians(),
            ..Default::default()
        };
        Self { world, controller, actors, velocities: level.velocities.clone(), rules }
    }
}

impl Crowd for Rapier {
    fn frame(&mut self) {
        let is_walking = self.rules.gait == Gait::Walking;
        for (&actor, velocity) in self.actors.iter().zip(&mut self.velocities) {
            velocity[1] += if is_walking { GRAVITY } else { 0.0 };
            let collider = &self.world.colliders[actor];
            let queries = self.world.query_pipeline_with_filter(QueryFilter::new().exclude_collider(actor));
            let (shape, place) = (collider.shape(), collider.position());
            let moved = self.controller.move_shape(1.0, &queries, shape, place, vector(*velocity), |hit| {
                let normal = hit.hit.normal1.to_array().map(f64::from);
                if self.rules.gait == Gait::Turning || (is_walking && normal[0].abs() > 0.9) {
                    turn(velocity, normal);
                }
            });
            if is_walking && moved.grounded {
                velocity[1] = 0.0;
            }
            let collider = &mut self.world.colliders[actor];
            collider.set_translation(collider.translation() + moved.translation);
            if self.rules.others == Others::Block {
                self.world.broad_phase.set_aabb(
                    &self.world.integration_parameters,
                    actor,
                    collider.compute_aabb(),
                );
            }
        }
    }

    fn corners(&self) -> Vec<[f64; 2]> {
        let centre = |&actor: &ColliderHandle| self.world.colliders[actor].translation().to_array();
        self.actors.iter().map(|actor| centre(actor).map(|at| f64::from(at) - SIZE / 2.0)).collect()
    }
}

fn vector(xy: [f64; 2]) -> Vector {
    xy.map(|at| at as f32).into()
}
