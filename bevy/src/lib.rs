//! [choque](https://docs.rs/choque) for Bevy: exact 2D collision for sprite and tile games.
//!
//! Add [`ChoquePlugin`], and give a sprite a [`Solid`], an [`Actor`] or a [`Sensor`]. All is in Bevy's own terms: y
//! points up, a `Transform` is a body's centre, and speeds are in pixels a second.
//!
//! ```
//! use bevy::prelude::*;
//! use bevy_choque::prelude::*;
//!
//! fn setup(mut commands: Commands) {
//!     commands.spawn((Sprite::sized(vec2(400.0, 20.0)), Solid::default()));
//!     commands.spawn((Sprite::sized(vec2(16.0, 16.0)), Transform::from_xyz(0.0, 99.0, 0.0), Walker::default()));
//! }
//!
//! App::new().add_plugins((MinimalPlugins, ChoquePlugin)).add_systems(Startup, setup).update();
//! ```

mod collider;
mod collisions;
mod components;
mod events;
#[cfg(feature = "gizmos")]
mod gizmos;
mod level;
mod loader;
mod moves;
mod space;
mod sync;

use bevy::asset::AssetTrackingSystems;
use bevy::prelude::*;

pub use collider::Collider;
pub use collisions::Collisions;
pub use components::{Actor, Bounds, Layers, Moved, Mover, Sensor, Solid, Spin, Velocity, Walker};
pub use events::{Collided, Crushed, Entered, Exited, Hit};
#[cfg(feature = "gizmos")]
pub use gizmos::{ChoqueGizmos, ChoqueGizmosPlugin};
pub use level::{Level, LevelObject};
pub use loader::{LevelAsset, LevelSettings};
pub use space::flip;
pub use {choque, choque_assets};

/// All that a game names, with the library's own options.
pub mod prelude {
    pub use choque::{DeflectOptions, Filter, MoveOptions, Response, Side, Walk};
    pub use choque_assets::{LevelOptions, Property};

    pub use crate::{
        Actor, Bounds, ChoquePlugin, ChoqueSystems, Collided, Collider, Collisions, Crushed, Entered, Exited,
        Hit, Layers, Level, LevelObject, Moved, Mover, Sensor, Solid, Spin, Velocity, Walker,
    };
    #[cfg(feature = "gizmos")]
    pub use crate::{ChoqueGizmos, ChoqueGizmosPlugin};
}

/// Gives entities their bodies, and moves them at the end of each fixed step.
pub struct ChoquePlugin;

/// The step. It runs in `FixedPostUpdate`, so that what a game sets in `FixedUpdate` takes effect at once.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct ChoqueSystems;

impl Plugin for ChoquePlugin {
    fn build(&self, app: &mut App) {
        let moves = (moves::move_solids, moves::move_actors).chain().run_if(moves::is_ready);
        let step = (level::wait, sync::bounds, sync::bodies, moves, moves::write_back, collisions::report);
        app.init_resource::<Collisions>()
            .add_message::<Collided>()
            .add_message::<Crushed>()
            .add_message::<Entered>()
            .add_message::<Exited>()
            .add_observer(sync::forget)
            .add_observer(level::clear)
            .add_systems(FixedPostUpdate, step.chain().in_set(ChoqueSystems));
        add_levels(app);
    }

    fn finish(&self, app: &mut App) {
        add_levels(app);
    }
}

/// Levels need Bevy's `AssetPlugin`, which a game may add before this one, after it, or never.
fn add_levels(app: &mut App) {
    if app.is_plugin_added::<AssetPlugin>() && !app.world().contains_resource::<Assets<LevelAsset>>() {
        app.init_asset::<LevelAsset>()
            .register_asset_loader(loader::LevelLoader)
            .add_systems(PreUpdate, level::spawn.after(AssetTrackingSystems));
    }
}

/// A result whose error is the library's, or a sentence.
type Outcome<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// The manual's examples run as tests.
#[cfg(doctest)]
#[doc = include_str!("../../docs/bevy.md")]
mod manual {}
