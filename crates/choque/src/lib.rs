//! Exact, fast 2D collision for sprite and tile games.
//!
//! - Do two boxes collide? [`Rect::overlaps`], [`explain`], [`sweep`].
//! - Which of all these boxes collide? [`pairs`], [`pairs_between`].
//! - Where does this box end up when it moves? [`World`].
//! - What does a guard see, and how does he get there? [`World::visible`], [`World::path`], [`World::steer`].
//! - What is this sprite's hitbox? [`hitbox`], [`Mask`].
//!
//! ```
//! use choque::{Rect, World};
//!
//! let mut world = World::new();
//! world.add_solid(Rect::new(160.0, 96.0, 32.0, 32.0))?;
//! let orc = world.add_actor(Rect::new(160.0, 0.0, 32.0, 32.0))?;
//! let moved = world.move_by(orc, (0.0, 1000.0))?;
//! assert_eq!(moved.rect(), Rect::new(160.0, 64.0, 32.0, 32.0)); // flush, at any speed
//! # Ok::<(), choque::Error>(())
//! ```

mod angle;
mod body;
mod boxes;
mod bytes;
mod coord;
mod digest;
mod error;
mod exact;
mod index;
mod lazy;
mod motion;
mod paged;
mod pairs;
mod paths;
mod picture;
mod prefetch;
mod query;
mod shape;
mod side;
mod sight;
mod store;
mod vector;
mod world;

pub use body::{Body, Kind};
pub use boxes::{AsRect, Explanation, Impact, Rect, explain, hay_colision, sweep};
pub use coord::{Coord, FloatCoord};
pub use error::{Error, Result};
pub use motion::Response;
pub use pairs::{PairFinder, pairs, pairs_between};
pub use picture::{Background, ImageOptions, Mask, Pixels, Sample, hitbox};
pub use query::{DeflectOptions, Deflection, Filter, Hit, Nearest, Surface};
pub use shape::{Capsule, Circle, Polygon, Shape, Tiles};
pub use side::Side;
pub use store::{Event, EventKind};
pub use vector::Vector;
pub use world::{
    Actor, Anchor, AnyShape, BoxOrCircle, IntoMoveOptions, Move, MoveOptions, Moves, Other, PathOptions,
    Piece, Responder, Responses, Sensor, Shoved, SightOptions, Solid, SolidsOptions, Walk, World, overlaps,
};

/// The examples of the README and the manual run as tests.
#[cfg(doctest)]
mod manual {
    macro_rules! pages {
        ($($name:ident: $path:literal),*) => {$(
            #[doc = include_str!(concat!("../../../", $path))]
            mod $name {}
        )*};
    }

    pages!(
        readme: "README.md",
        rust: "docs/rust.md",
        boxes: "docs/boxes.md",
        moving: "docs/moving.md",
        platformers: "docs/platformers.md",
        shapes: "docs/shapes.md",
        sight: "docs/sight.md",
        saving: "docs/saving.md",
        recipes: "docs/recipes.md",
        migrating: "docs/migrating.md"
    );
}
