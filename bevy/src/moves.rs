//! The moves of a step: solids first, then actors, and then their `Transform`s.

use std::collections::BTreeSet;

use bevy::math::DVec2;
use bevy::prelude::*;
use choque::{Body, Shoved, Side, SolidsOptions};

use crate::Outcome;
use crate::collisions::{Collisions, Placed, Role};
use crate::components::{Actor, Moved, Mover, Spin, Velocity, Walker};
use crate::events::{Collided, Crushed, Hit};
use crate::space::{Poses, corner, to_bevy, to_choque};

/// A step of no length moves nothing, and `deflect` would refuse it.
pub(crate) fn is_ready(collisions: Res<Collisions>, time: Res<Time>) -> bool {
    !collisions.is_waiting && !time.delta().is_zero()
}

type Ball = (With<Actor>, Without<Walker>);

/// Advances every `Transform` but an actor's. Bodies then follow theirs, so those under one parent go as one.
pub(crate) fn move_solids(
    mut collisions: ResMut<Collisions>,
    drifting: Query<(Entity, &Velocity), Without<Actor>>,
    spinning: Query<(Entity, &Spin)>,
    mut balls: Query<(&Mover, &mut Velocity), Ball>,
    mut poses: Poses,
    time: Res<Time>,
) {
    let dt = time.delta_secs_f64();
    for (entity, velocity) in drifting.iter().filter(|(_, velocity)| velocity.0 != Vec2::ZERO) {
        collisions.note(entity, finite("Velocity", velocity.is_finite()));
        poses.set_translation(entity, poses.get(entity).translation + to_choque(velocity.0) * dt);
    }
    for (entity, spin) in spinning.iter().filter(|(_, spin)| spin.0 != 0.0) {
        collisions.note(
            entity,
            finite("Spin", spin.is_finite()).map(|()| poses.rotate(entity, spin.0 * dt as f32)),
        );
    }
    if drifting.is_empty() && spinning.is_empty() {
        return;
    }
    for shoved in follow(&mut collisions, &poses) {
        for actor in collisions.entities(shoved.crushed()) {
            collisions.crushed.push(Crushed { actor });
        }
        for body in BTreeSet::from_iter(shoved.surfaces().map(|(body, _)| body)) {
            let Some(entity) = collisions.entity(body) else { continue };
            let Ok((mover, mut velocity)) = balls.get_mut(entity) else { continue };
            let after = shoved.deflect(body, to_choque(velocity.0), mover.deflect.dt(dt));
            collisions.note(entity, after.map(|after| velocity.0 = to_bevy(after)).map_err(Into::into));
        }
    }
}

fn finite(what: &str, is_finite: bool) -> Outcome {
    if is_finite { Ok(()) } else { Err(format!("its {what} is not finite").into()) }
}

/// Takes solids and free sensors to their new poses. One that can't go keeps its old pose, and so jumps in the next step.
fn follow(collisions: &mut Collisions, poses: &Poses) -> Vec<Shoved> {
    let Collisions { world, placed, .. } = collisions;
    let free =
        placed.iter_mut().filter(|(_, it)| it.link.is_none() && !matches!(it.role, Role::Actor { .. }));
    let mut moved: Vec<_> =
        free.map(|(&id, it)| (poses.get(id), it)).filter(|(to, it)| *to != it.pose).collect();
    moved.sort_by_key(|(_, it)| it.body);

    let mut all = Vec::new();
    for carry in [true, false] {
        let is_due = |it: &Placed| matches!(it.role, Role::Solid(solid) if solid.carry == carry);
        let mut solids = Vec::from_iter(moved.iter_mut().filter(|(_, it)| is_due(it)));
        let (bodies, deltas): (Vec<_>, Vec<_>) =
            solids.iter().map(|(to, it)| (it.body, to.translation - it.pose.translation)).unzip();
        if let Ok(shoved) = world.move_solids_with(&bodies, &deltas, SolidsOptions::new().carry(carry)) {
            solids.iter_mut().for_each(|(to, it)| it.pose.translation = to.translation);
            all.push(shoved);
        }
    }
    for (to, it) in moved {
        let mut options = SolidsOptions::new();
        if let Role::Solid(solid) = it.role {
            options = options.carry(solid.carry);
        } else if it.pose.translation != to.translation {
            let from = std::mem::replace(&mut it.pose.translation, to.translation);
            it.jump(world).unwrap_or_else(|_| it.pose.translation = from);
        }
        let degrees = it.pose.matrix2.x_axis.angle_to(to.matrix2.x_axis).to_degrees();
        if it.pose.matrix2 != to.matrix2
            && let Ok(shoved) = world.turn_with(it.body, degrees, Some(it.pose.translation.into()), options)
        {
            (it.pose.matrix2, it.corner) = (to.matrix2, None);
            all.push(shoved);
        }
    }
    all
}

type Motion = (Option<&'static Walker>, Option<&'static Mover>);

pub(crate) fn move_actors(
    mut collisions: ResMut<Collisions>,
    mut actors: Query<(Entity, Motion, &mut Velocity, &mut Moved), With<Actor>>,
    time: Res<Time>,
) {
    for (actor, motion, mut velocity, mut last) in &mut actors {
        let Some(body) = collisions.body(actor) else { continue };
        let outcome =
            advance(&mut collisions.world, body, motion, to_choque(velocity.0), time.delta_secs_f64());
        let outcome = outcome.map(|(moved, after)| {
            velocity.set_if_neq(Velocity(to_bevy(after)));
            last.set_if_neq(Moved {
                on_floor: moved.on_floor(),
                on_wall: moved.on_wall(),
                on_ceiling: moved.on_ceiling(),
                stuck: moved.stuck(),
                hits: moved.hits().iter().map(Hit::from).collect(),
                crossed: collisions.entities(moved.crossed()),
                pushed: collisions.entities(moved.pushed()),
            });
            collisions.collided.extend(last.hits.iter().map(|&hit| Collided { actor, hit }));
        });
        collisions.note(actor, outcome);
    }
}

/// One actor's move, and its velocity after that.
fn advance(
    world: &mut choque::World,
    body: Body,
    (walker, mover): (Option<&Walker>, Option<&Mover>),
    mut velocity: DVec2,
    dt: f64,
) -> Outcome<(choque::Move, DVec2)> {
    finite("Velocity", velocity.is_finite())?;
    let mover = mover.filter(|_| walker.is_none()).copied().unwrap_or_default();
    let moved = match walker {
        Some(walker) => {
            velocity += outward(walker.down) * f64::from(walker.gravity) * dt;
            world.walk(body, velocity * dt, walker.options)?
        }
        None => world.move_with(body, velocity * dt, mover.options)?,
    };
    let after = moved.deflect_with(velocity, mover.deflect)?;
    Ok((moved, after))
}

fn outward(side: Side) -> DVec2 {
    match side {
        Side::Top => DVec2::NEG_Y,
        Side::Bottom => DVec2::Y,
        Side::Left => DVec2::NEG_X,
        Side::Right => DVec2::X,
    }
}

/// Puts each actor's `Transform` where its body is. Parents go first, since a child's is measured from theirs.
pub(crate) fn write_back(
    mut collisions: ResMut<Collisions>,
    actors: Query<Entity, With<Actor>>,
    mut poses: Poses,
) {
    let Collisions { world, placed, .. } = &mut *collisions;
    let mut actors = Vec::from_iter(actors.iter().map(|actor| (poses.ancestors(actor).count(), actor)));
    actors.sort_unstable_by_key(|&(depth, _)| depth);
    for (_, actor) in actors {
        let Some(placed) = placed.get_mut(&actor) else { continue };
        let Ok(rect) = world.rect(placed.body) else { continue };
        poses.set_translation(actor, corner(rect) - placed.outline.corner);
        placed.pose = poses.get(actor);
    }
}
