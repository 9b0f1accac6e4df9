//! The library's world, with the entity of each body.

use std::mem::take;

use bevy::ecs::entity::EntityHashMap;
use bevy::math::{DAffine2, DVec2};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use choque::{Body, EventKind, Filter, Shape};

use crate::Outcome;
use crate::collider::Outline;
use crate::components::{Actor, Layers, Solid};
use crate::events::{Collided, Crushed, Entered, Exited, Hit, send};
use crate::space::to_choque;

/// Answers questions about the bodies, as the last step left them.
#[derive(Resource, Default)]
pub struct Collisions {
    pub(crate) world: choque::World,
    pub(crate) placed: EntityHashMap<Placed>,
    pub(crate) is_waiting: bool,
    /// These two wait for the step's end. Before that, an observer's change to a `Transform` would be overwritten.
    pub(crate) crushed: Vec<Crushed>,
    pub(crate) collided: Vec<Collided>,
    /// The exits of a world that was replaced.
    pub(crate) old_events: Vec<choque::Event>,
    /// How many bodies of each sensor and actor overlap. It passes 1 only as a new body takes an old one's place.
    overlaps: HashMap<[Entity; 2], u32>,
    errors: EntityHashMap<String>,
    new_errors: EntityHashMap<String>,
}

/// An entity's body, and what it was last made from.
pub(crate) struct Placed {
    pub(crate) body: Body,
    pub(crate) role: Role,
    /// The body of an actor's owner, or of a sensor's host.
    pub(crate) link: Option<Body>,
    pub(crate) layers: Layers,
    pub(crate) shape: Shape,
    /// A riding sensor's is from its host's corner.
    pub(crate) pose: DAffine2,
    /// Unused but by an actor.
    pub(crate) outline: Outline,
    /// The way from the origin of a solid or a free sensor to its corner, until it turns.
    pub(crate) corner: Option<DVec2>,
}

/// What the library fixes as a body is added, so that a change takes a new body.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Solid(Solid),
    Actor { actor: Actor, max_slope: f64 },
    Sensor { host: Option<Entity>, senses_sensors: bool },
}

impl Collisions {
    /// The first hit on the way between two points. A ray that starts inside a body hits it at once, so leave the one
    /// that looks out of the filter's layers.
    pub fn raycast(&self, start: Vec2, end: Vec2, filter: Filter) -> choque::Result<Option<Hit>> {
        Ok(self.world.raycast(to_choque(start), to_choque(end), filter)?.as_ref().map(Hit::from))
    }

    /// The entities that a shape overlaps, with its origin at a point.
    pub fn query(&self, shape: &crate::Collider, at: Vec2, filter: Filter) -> choque::Result<Vec<Entity>> {
        Ok(self.entities(&self.world.query(shape.0.clone()?.at(to_choque(at)), filter)?))
    }

    /// The entities at a point.
    pub fn query_point(&self, point: Vec2, filter: Filter) -> choque::Result<Vec<Entity>> {
        Ok(self.entities(&self.world.query_point(to_choque(point), filter)?))
    }

    /// The entities that an entity overlaps; none if it has no body.
    pub fn overlapping(&self, entity: Entity, filter: Filter) -> Vec<Entity> {
        let found = self.body(entity).and_then(|body| self.world.overlapping(body, filter).ok());
        self.entities(&found.unwrap_or_default())
    }

    /// The floor under most of an actor.
    pub fn floor(&self, actor: Entity) -> Option<Hit> {
        self.world.floor(self.body(actor)?).ok()?.as_ref().map(Hit::from)
    }

    /// Whether all stands still, since a [`Level`](crate::Level) or a solid's picture has not loaded.
    pub fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    /// Why the last step could not load, place or move an entity. That is also logged, once.
    pub fn error(&self, entity: Entity) -> Option<&str> {
        self.errors.get(&entity).map(String::as_str)
    }

    /// An entity's body, which it has from the first step after it is spawned.
    pub fn body(&self, entity: Entity) -> Option<Body> {
        self.placed.get(&entity).map(|placed| placed.body).filter(|&body| self.world.contains(body))
    }

    /// A body's entity.
    pub fn entity(&self, body: Body) -> Option<Entity> {
        Entity::try_from_bits(self.world.tag(body).ok()?)
    }

    /// The library's own world, for all its other calls. Its y points down, so [`flip`](crate::flip) vectors. A body's
    /// tag is its entity's bits.
    pub fn world(&self) -> &choque::World {
        &self.world
    }

    /// The same, for `set_tile` and `paint`. Such edits last until the body's components or the
    /// [`Bounds`](crate::Bounds) change.
    pub fn world_mut(&mut self) -> &mut choque::World {
        &mut self.world
    }

    pub(crate) fn entities(&self, bodies: &[Body]) -> Vec<Entity> {
        bodies.iter().filter_map(|&body| self.entity(body)).collect()
    }

    pub(crate) fn remove(&mut self, entity: Entity) {
        if let Some(placed) = self.placed.remove(&entity) {
            self.world.remove_with(placed.body, drop);
        }
    }

    /// Keeps the error of one entity, so that it doesn't stop the game.
    pub(crate) fn note(&mut self, entity: Entity, outcome: Outcome) {
        if let Err(error) = outcome {
            self.new_errors.entry(entity).or_insert_with(|| error.to_string());
        }
    }
}

/// Ends a step: logs its new errors, and sends its events.
pub(crate) fn report(mut collisions: ResMut<Collisions>, names: Query<NameOrEntity>, mut commands: Commands) {
    let Collisions { world, crushed, collided, old_events, overlaps, errors, new_errors, .. } =
        &mut *collisions;
    for (&entity, error) in new_errors.iter().filter(|(entity, _)| !errors.contains_key(*entity)) {
        error!("{}: {error}", names.get(entity).map_or(entity.to_string(), |name| name.to_string()));
    }
    *errors = take(new_errors);
    crushed.drain(..).for_each(|event| send(&mut commands, event));
    collided.drain(..).for_each(|event| send(&mut commands, event));

    // Removed bodies exit last, so that an entity whose body was replaced never seems to leave.
    let mut events = world.events();
    events.sort_by_key(|it| {
        it.kind() == EventKind::Exit && !(world.contains(it.sensor()) && world.contains(it.actor()))
    });
    for event in events.into_iter().chain(old_events.drain(..)) {
        let [Some(sensor), Some(actor)] = [event.sensor_tag(), event.actor_tag()].map(Entity::try_from_bits)
        else {
            continue;
        };
        let count = overlaps.entry([sensor, actor]).or_default();
        match (event.kind(), *count) {
            (EventKind::Enter, 0) => {
                *count = 1;
                send(&mut commands, Entered { sensor, actor });
            }
            (EventKind::Enter, _) => *count += 1,
            (_, 2..) => *count -= 1,
            _ => {
                overlaps.remove(&[sensor, actor]);
                send(&mut commands, Exited { sensor, actor });
            }
        }
    }
}
