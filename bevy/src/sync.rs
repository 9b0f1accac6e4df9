//! Starts a step: makes the library's world match the entities.

use std::mem::replace;

use bevy::ecs::query::QueryData;
use bevy::math::{DAffine2, DVec2};
use bevy::prelude::*;
use bevy::sprite::Anchor;
use choque::{Body, Shape, Side};

use crate::Outcome;
use crate::collider::{Collider, Outline, Pictures, on_grid, posed};
use crate::collisions::{Collisions, Placed, Role};
use crate::components::{Actor, Bounds, Layers, Sensor, Solid, Walker};
use crate::level::LevelObject;
use crate::space::{Poses, corner, to_choque};

type IsHost = Or<(With<Solid>, With<Actor>)>;
type IsBody = Or<(IsHost, With<Sensor>)>;

#[derive(QueryData)]
pub(crate) struct Parts {
    entity: Entity,
    solid: Option<&'static Solid>,
    actor: Option<&'static Actor>,
    is_sensor: Has<Sensor>,
    walker: Option<&'static Walker>,
    layers: Option<&'static Layers>,
    collider: Option<Ref<'static, Collider>>,
    sprite: Option<(&'static Sprite, &'static Anchor)>,
    is_object: Has<LevelObject>,
}

/// Takes a body away at once, so that no query names an entity that is gone.
pub(crate) fn forget(removed: On<Remove, (Solid, Actor, Sensor)>, mut collisions: ResMut<Collisions>) {
    collisions.remove(removed.entity);
}

/// A world's bounds are fixed, so new ones take a new world, which [`bodies`] then fills.
pub(crate) fn bounds(mut collisions: ResMut<Collisions>, all: Query<(Entity, &Bounds)>, poses: Poses) {
    let Some((first, _)) = all.iter().next() else { return set_world(&mut collisions, choque::World::new()) };
    let corners = all.iter().flat_map(|(entity, Bounds(rect))| {
        [rect.min, rect.max].map(|point| poses.get(entity).transform_point2(to_choque(point)))
    });
    let (min, max) =
        corners.fold((DVec2::INFINITY, DVec2::NEG_INFINITY), |(min, max), it| (min.min(it), max.max(it)));
    let world = choque::World::with_bounds((min.x, min.y, max.x - min.x, max.y - min.y));
    let outcome = world.map(|world| set_world(&mut collisions, world));
    collisions.note(first, outcome.map_err(Into::into));
}

fn set_world(collisions: &mut Collisions, world: choque::World) {
    if world.bounds() != collisions.world.bounds() {
        let mut old = replace(&mut collisions.world, world);
        collisions.placed.drain().for_each(|(_, placed)| _ = old.remove(placed.body));
        collisions.old_events = old.events();
    }
}

pub(crate) fn bodies(
    mut collisions: ResMut<Collisions>,
    all: Query<Parts, IsBody>,
    hosts: Query<(), IsHost>,
    poses: Poses,
    pictures: Pictures,
) {
    let disabled = Vec::from_iter(collisions.placed.keys().copied().filter(|&entity| !all.contains(entity)));
    disabled.into_iter().for_each(|entity| collisions.remove(entity));

    // An owner needs its body before what it owns, and a host before its sensors.
    let rank = |parts: &PartsItem| match (parts.actor, parts.solid) {
        (Some(actor), _) => u8::from(actor.owner.is_some()),
        (_, solid) => 2 * u8::from(solid.is_none()),
    };
    for parts in (0..3).flat_map(|round| all.iter().filter(move |parts| rank(parts) == round)) {
        let host = || poses.ancestors(parts.entity).find(|&ancestor| hosts.contains(ancestor));
        let outcome = role(&parts, host).and_then(|role| {
            let Some(shape) = shape(&collisions, &parts, &pictures)? else {
                collisions.is_waiting |= matches!(role, Role::Solid(_));
                return Ok(());
            };
            place(&mut collisions, &parts, role, shape, poses.get(parts.entity))
        });
        if outcome.is_err() {
            collisions.remove(parts.entity);
        }
        collisions.note(parts.entity, outcome);
    }
}

fn role(parts: &PartsItem, host: impl FnOnce() -> Option<Entity>) -> Outcome<Role> {
    let kinds = [parts.solid.is_some(), parts.actor.is_some(), parts.is_sensor];
    // A level's object comes as a solid or a sensor, and a game may make more of it.
    if kinds.into_iter().filter(|&is| is).count() > 1 && !parts.is_object {
        return Err("it can be only one of Solid, Actor and Sensor; put the other on a child".into());
    }
    Ok(match (parts.actor, parts.solid) {
        (Some(&actor), _) => Role::Actor { actor, max_slope: parts.walker.map_or(1.0, |it| it.max_slope) },
        (_, Some(&solid)) => Role::Solid(solid),
        _ => {
            let senses_sensors = parts.layers.is_some_and(|layers| layers.collides_with.is_some());
            Role::Sensor { host: host(), senses_sensors }
        }
    })
}

/// While a sprite's next picture loads, its body keeps the shape that it has.
fn shape(collisions: &Collisions, parts: &PartsItem, pictures: &Pictures) -> Outcome<Option<Shape>> {
    let old = || collisions.placed.get(&parts.entity).map(|placed| placed.shape.clone());
    match (&parts.collider, parts.sprite) {
        (Some(collider), _) => Ok(Some(collider.0.clone()?)),
        (_, Some((sprite, &anchor))) => Ok(pictures.shape(sprite, anchor)?.or_else(old)),
        _ => Err("it has no shape; give it a Collider or a Sprite".into()),
    }
}

fn place(all: &mut Collisions, parts: &PartsItem, role: Role, shape: Shape, mut pose: DAffine2) -> Outcome {
    let link = match role {
        Role::Solid(_) => None,
        Role::Actor { actor, .. } => actor.owner.and_then(|owner| all.body(owner)),
        Role::Sensor { host, .. } => host.and_then(|host| all.body(host)),
    };
    let mut outline = Outline::default();
    match (role, link) {
        (Role::Actor { .. }, _) => outline = Outline::new(&shape, pose.matrix2)?,
        (_, Some(host)) => pose.translation = on_grid(pose.translation - corner(all.world.rect(host)?)),
        _ => {}
    }
    let layers = parts.layers.copied().unwrap_or_default();
    let mut new = Placed { body: Body::from_bits(0), role, link, layers, shape, pose, outline, corner: None };
    let (world, is_edited) = (&mut all.world, parts.collider.as_ref().is_some_and(Ref::is_changed));
    match all.placed.get_mut(&parts.entity).filter(|old| world.contains(old.body) && old.can_become(&new)) {
        Some(old) => old.update(world, new, is_edited)?,
        None => {
            all.remove(parts.entity);
            new.add(&mut all.world, parts.entity)?;
            all.placed.insert(parts.entity, new);
        }
    }
    if let (Role::Actor { .. }, Some(body)) = (role, all.body(parts.entity)) {
        all.world.set_down(body, parts.walker.map_or(Side::Bottom, |walker| walker.down))?;
    }
    Ok(())
}

impl Placed {
    fn add(&mut self, world: &mut choque::World, entity: Entity) -> Outcome {
        let (Layers { on, collides_with }, tag) = (self.layers, entity.to_bits());
        self.body = match self.role {
            Role::Solid(Solid { one_way, .. }) => {
                let solid = choque::Solid::new(posed(&self.shape, self.pose)?).layers(on).tag(tag);
                world.add_solid(one_way.into_iter().fold(solid, choque::Solid::one_way))?
            }
            Role::Actor { actor: Actor { blocks, .. }, max_slope } => {
                let actor = self.outline.actor(self.pose.translation)?.layers(on).tag(tag);
                let actor = actor
                    .collides_with(collides_with.unwrap_or(u32::MAX))
                    .blocks(blocks)
                    .max_slope(max_slope);
                world.add_actor(self.link.into_iter().fold(actor, choque::Actor::owner))?
            }
            Role::Sensor { .. } => {
                let sensor = choque::Sensor::new(posed(&self.shape, self.pose)?).layers(on).tag(tag);
                let sensor = collides_with.into_iter().fold(sensor, choque::Sensor::collides_with);
                world.add_sensor(self.link.into_iter().fold(sensor, choque::Sensor::on))?
            }
        };
        self.measure(world)
    }

    /// A bullet keeps its body when its owner goes.
    fn can_become(&self, new: &Self) -> bool {
        let is_round = self.outline.is_ball || new.outline.is_ball;
        let ball = |it: &Self| (it.outline.is_ball, it.outline.size);
        self.role == new.role
            && (new.link.is_none() || new.link == self.link)
            && (!is_round || ball(self) == ball(new))
    }

    fn update(&mut self, world: &mut choque::World, new: Self, is_edited: bool) -> Outcome {
        if replace(&mut self.layers, new.layers) != new.layers {
            self.set_layers(world)?;
        }
        let old = replace(&mut self.pose, new.pose);
        let is_resized = replace(&mut self.shape, new.shape).to_rect() != self.shape.to_rect();
        let is_moved = old.translation != new.pose.translation;
        if let Role::Actor { .. } = self.role {
            self.update_actor(world, new.outline, is_moved)
        } else if is_edited || is_resized || old.matrix2 != new.pose.matrix2 {
            self.reshape(world)
        } else if is_moved {
            self.jump(world)
        } else {
            Ok(())
        }
    }

    /// A box grows and shrinks about its feet, and waits until it has room.
    fn update_actor(&mut self, world: &mut choque::World, outline: Outline, mut is_moved: bool) -> Outcome {
        if outline.size == self.outline.size {
            is_moved |= replace(&mut self.outline, outline) != outline;
        } else if world.resize(self.body, outline.size, choque::Anchor::Down)? {
            self.outline = outline;
        }
        if is_moved {
            world.move_to(self.body, self.pose.translation + self.outline.corner)?;
        }
        Ok(())
    }

    /// Puts a solid or a sensor at its pose, and keeps the edits to its cells.
    pub(crate) fn jump(&mut self, world: &mut choque::World) -> Outcome {
        match self.corner {
            Some(corner) => Ok(world.move_to(self.body, self.pose.translation + corner)?),
            None => self.reshape(world),
        }
    }

    fn reshape(&mut self, world: &mut choque::World) -> Outcome {
        world.set_shape(self.body, posed(&self.shape, self.pose)?)?;
        self.measure(world)
    }

    fn measure(&mut self, world: &choque::World) -> Outcome {
        self.corner = self.link.is_none().then_some(corner(world.rect(self.body)?) - self.pose.translation);
        Ok(())
    }

    fn set_layers(&self, world: &mut choque::World) -> Outcome {
        world.set_layers(self.body, self.layers.on)?;
        if let Role::Actor { .. } | Role::Sensor { senses_sensors: true, .. } = self.role {
            world.set_collides_with(self.body, self.layers.collides_with.unwrap_or(u32::MAX))?;
        }
        Ok(())
    }
}
