//! The public calls. Each checks its arguments, plans from the store, and commits.

mod arguments;
mod batches;
mod cells;
mod crowd_hits;
mod crowd_result;
mod crowds;
mod deflect;
mod drawing;
mod edit;
mod moves;
mod options;
mod query;
mod read;
mod respond;
mod results;
mod saving;
mod sight;
mod spec;
mod turning;

use std::fmt;

use triomphe::Arc;

pub use self::arguments::{AnyShape, BoxOrCircle};
use self::batches::Columns;
pub use self::crowd_result::Moves;
pub use self::drawing::Piece;
pub use self::edit::Anchor;
pub use self::options::{IntoMoveOptions, MoveOptions, SolidsOptions, Walk};
pub use self::query::overlaps;
pub use self::respond::{Other, Responder, Responses};
pub use self::results::{Move, Shoved};
pub use self::sight::{PathOptions, SightOptions};
pub use self::spec::{Actor, Sensor, Solid};
use crate::body::Kind;
use crate::boxes::AsRect;
use crate::error::{Error, Result};
use crate::exact::units::{self, RANGE};
use crate::motion::{Buffers, Lists};
use crate::paged::unshared;
use crate::store::{Event, Store, Ways};

/// Solids that block, actors that move, and sensors that notice.
///
/// Calls take and give pixels. Inside, every length is a whole number of 1/256 px, so contact is exact and
/// every platform computes the same bits. Bodies lie within ±2^21 px. A call that fails changes nothing.
///
/// ```
/// use choque::{Actor, Rect, Solid, World};
///
/// let mut world = World::with_bounds(Rect::new(0.0, 0.0, 320.0, 320.0))?;
/// let wall = world.add_solid(Solid::new(Rect::new(160.0, 96.0, 32.0, 32.0)).tag(7))?;
/// let orc = world.add_actor(Actor::new(Rect::new(256.0, 96.0, 32.0, 32.0)))?;
/// let moved = world.move_by(orc, (-100.0, 10.0))?;
/// assert_eq!((moved.rect().x, moved.rect().y), (192.0, 106.0));
/// assert_eq!(moved.hits()[0].body(), Some(wall));
/// # Ok::<(), choque::Error>(())
/// ```
pub struct World {
    store: Arc<Store>,
    /// Scratch memory for moves. The first move allocates it, and a copy starts without it.
    buffers: Option<Box<Buffers>>,
    fast_lists: Option<Box<Lists>>,
    columns: Columns,
    ways: Ways,
    crowd_indices: Vec<u32>,
    /// The last crowd's result, whose memory the next one reuses if the caller has dropped it.
    last_moves: Option<Moves>,
}

impl World {
    /// An empty world, whose only bounds are the limits of its numbers.
    pub fn new() -> Self {
        Self::of(Store::new(RANGE))
    }

    /// An empty world whose actors can't leave `bounds`.
    pub fn with_bounds(bounds: impl AsRect) -> Result<Self> {
        let bounds = bounds.as_rect().to_f64();
        let rounded = units::within("the bounds", units::edges("the bounds", bounds)?, RANGE)?;
        if !rounded.has_area() {
            return Err(Error::invalid("the bounds", format_args!("{bounds} has no area")));
        }
        Ok(Self::of(Store::new(rounded)))
    }

    /// What happened between sensors and actors since the last call, ordered by sensor and then actor.
    ///
    /// A pair's events alternate, and it has at most one of each kind in a call: a sensor that was passed
    /// through gives `Enter` then `Exit`, and one that was left and met again gives `Exit` then `Enter`.
    ///
    /// A riding sensor is swept along its host's way, and bodies that move in one call are judged by their relative
    /// motion.
    ///
    /// Removing either body ends an overlap with an `Exit`, which is never dropped if its `Enter` was read. Of the
    /// other unread events of removed bodies, those of the latest removals are kept, up to 4,096.
    pub fn events(&mut self) -> Vec<Event> {
        let events: Vec<_> = self.peek_events().collect();
        if !events.is_empty() {
            self.store_mut().mark_events_read();
        }
        events
    }

    /// What [`events`](Self::events) would give, left unread.
    pub fn peek_events(&self) -> impl Iterator<Item = Event> {
        self.store.unread_events()
    }

    fn of(store: impl Into<Arc<Store>>) -> Self {
        let (buffers, fast_lists, columns, ways, crowd_indices, last_moves) = Default::default();
        Self { store: store.into(), buffers, fast_lists, columns, ways, crowd_indices, last_moves }
    }

    #[inline]
    fn store_mut(&mut self) -> &mut Store {
        unshared(&mut self.store)
    }
}

impl Clone for World {
    fn clone(&self) -> Self {
        Self::of(self.store.clone())
    }
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |kind| self.store.records().filter(|(_, record)| record.kind == kind).count();
        let [solids, actors, sensors] = [Kind::Solid, Kind::Actor, Kind::Sensor].map(count);
        write!(f, "World(solids: {solids}, actors: {actors}, sensors: {sensors})")
    }
}
