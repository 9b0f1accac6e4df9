//! What makes an entity a body, and how it moves.

use bevy::prelude::*;
use choque::{DeflectOptions, MoveOptions, Side, Walk};

use crate::events::Hit;

/// A body that blocks actors. With a [`Velocity`] or a [`Spin`] it pushes and carries them.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform)]
pub struct Solid {
    /// The only face that blocks, if it is one-way.
    pub one_way: Option<Side>,
    /// Whether actors ride on it, as they do by default. Turn it off in a game that is seen from above.
    pub carry: bool,
}

impl Default for Solid {
    fn default() -> Self {
        Self { one_way: None, carry: true }
    }
}

/// A box or a circle that moves by its [`Velocity`], and slides along what it hits. It stays upright however its
/// `Transform` turns.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[require(Transform, Velocity, Moved)]
pub struct Actor {
    /// Whether it blocks other actors.
    pub blocks: bool,
    /// An entity that it never notices, as a bullet its shooter.
    pub owner: Option<Entity>,
}

/// A body that blocks nothing, and tells when an actor has [`Entered`](crate::Entered) or [`Exited`](crate::Exited).
///
/// As a child of an actor or a solid it rides on that body, and never senses it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[require(Transform)]
pub struct Sensor;

/// An [`Actor`] that falls, and walks on floors and slopes.
#[derive(Component, Clone, Copy, Debug)]
#[require(Actor)]
pub struct Walker {
    /// In pixels a second, each second. The default is 1,000.
    pub gravity: f32,
    /// The side that gravity pulls. The default is `Bottom`.
    pub down: Side,
    /// The steepest floor, as rise over run. The default is 1.
    pub max_slope: f64,
    /// Steps, pushing, dropping through, and the rest.
    pub options: Walk,
}

impl Default for Walker {
    fn default() -> Self {
        Self { gravity: 1000.0, down: Side::Bottom, max_slope: 1.0, options: Walk::new() }
    }
}

/// An [`Actor`] that does more than slide, as a ball or a bullet. A moving solid that hits it gives it speed.
/// A [`Walker`] pays no heed to this.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Actor)]
pub struct Mover {
    /// The response to a hit, pushing, and the rest.
    pub options: MoveOptions,
    /// Bounce and friction.
    pub deflect: DeflectOptions,
}

/// Moves an entity, in pixels a second along the world's axes. An actor's is changed by what it hits.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[require(Transform)]
pub struct Velocity(pub Vec2);

/// Turns an entity about its origin, in radians a second, counterclockwise.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[require(Transform)]
pub struct Spin(pub f32);

/// Which bodies notice which, with one bit for each layer.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layers {
    /// The layers that the body is on. The default is 1.
    pub on: u32,
    /// The layers that an actor notices or a sensor senses. The default, `None`, is all. A sensor that names some
    /// also senses the riding sensors on them.
    pub collides_with: Option<u32>,
}

impl Layers {
    /// A body on these layers that notices all.
    pub const fn on(layers: u32) -> Self {
        Self { on: layers, collides_with: None }
    }

    /// Makes it notice only these.
    #[must_use]
    pub const fn collides_with(self, layers: u32) -> Self {
        Self { collides_with: Some(layers), ..self }
    }
}

impl Default for Layers {
    fn default() -> Self {
        Self::on(1)
    }
}

/// A box that no actor leaves, placed by its entity's `Transform`. Several act as the box around them all.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform)]
pub struct Bounds(pub Rect);

/// How an actor's last move went.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Moved {
    /// It ended on a floor.
    pub on_floor: bool,
    /// It ended against a wall.
    pub on_wall: bool,
    /// It ended against a ceiling.
    pub on_ceiling: bool,
    /// It is inside a solid, with no free place near.
    pub stuck: bool,
    /// What it ran into, in order.
    pub hits: Vec<Hit>,
    /// What it passed through.
    pub crossed: Vec<Entity>,
    /// The actors that it pushed.
    pub pushed: Vec<Entity>,
}
