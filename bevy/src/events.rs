//! What a step tells the game. Each is sent both to observers and as a message.

use bevy::prelude::*;

use crate::space::to_bevy;

/// Where a move or a ray met a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// What was hit, or `None` for the [`Bounds`](crate::Bounds).
    pub entity: Option<Entity>,
    /// The point of contact.
    pub point: Vec2,
    /// The direction that the surface faces.
    pub normal: Vec2,
    /// How far along the move or the ray it was, from 0 to 1.
    pub time: f32,
    /// The column and row of a tile or a mask's pixel. Rows count from the top, as in the level's file.
    pub cell: Option<IVec2>,
}

impl From<&choque::Hit> for Hit {
    fn from(hit: &choque::Hit) -> Self {
        Self {
            entity: Entity::try_from_bits(hit.tag()),
            point: to_bevy(hit.point()),
            normal: to_bevy(hit.normal()),
            time: hit.time() as f32,
            cell: hit.cell().map(IVec2::from),
        }
    }
}

/// An actor's move ran into something. A walker runs into its floor in every step.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
pub struct Collided {
    /// The one that moved, which may observe this.
    #[event_target]
    pub actor: Entity,
    /// What it met, and where.
    pub hit: Hit,
}

/// A moving solid left an actor no room, and passed through it.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crushed {
    /// The actor, which may observe this.
    #[event_target]
    pub actor: Entity,
}

/// An actor came into a sensor, even if it passed right through.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entered {
    /// The sensor, which may observe this.
    #[event_target]
    pub sensor: Entity,
    /// The actor, or a riding sensor.
    pub actor: Entity,
}

/// An actor left a sensor, or one of the two was despawned.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exited {
    /// The sensor, which may observe this.
    #[event_target]
    pub sensor: Entity,
    /// The actor, or a riding sensor.
    pub actor: Entity,
}

pub(crate) fn send<E>(commands: &mut Commands, event: E)
where
    E: Message + Copy + for<'a> Event<Trigger<'a>: Default>,
{
    commands.write_message(event).trigger(event);
}
