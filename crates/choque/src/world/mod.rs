//! The bodies, and the calls that read and edit them. The calls that move them are in `motion`.

mod body;
mod casts;
mod checksum;
mod drawing;
mod edit;
mod events;
mod filter;
mod query;
mod record;
mod spec;

use std::fmt;

use slotmap::SlotMap;

pub use self::body::{Body, Kind};
pub(crate) use self::checksum::Digest;
pub use self::drawing::Piece;
pub use self::edit::Anchor;
pub(crate) use self::events::Overlaps;
pub use self::events::{Event, EventKind};
pub use self::filter::Filter;
pub(crate) use self::record::{Record, Slope};
pub use self::spec::{Actor, Sensor, Solid};
use crate::exact::Bounds;
use crate::exact::units::{self, RANGE};
use crate::index::Index;
use crate::motion::Scratch;
use crate::{Error, Rect, Result};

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
#[derive(Clone)]
pub struct World {
    pub(crate) bounds: Bounds,
    pub(crate) records: SlotMap<body::Key, Record>,
    /// By slot, as far as the last that has had one. Apart from the records, the tags of a ray's or a move's hits are more often in the cache.
    tags: Vec<u64>,
    pub(crate) index: Index,
    pub(crate) overlaps: Overlaps,

    pub(crate) scratch: Scratch,
}

impl World {
    /// An empty world, whose only bounds are the limits of its numbers.
    pub fn new() -> Self {
        let (records, tags, index, overlaps, scratch) = Default::default();
        Self { bounds: RANGE, records, tags, index, overlaps, scratch }
    }

    /// An empty world whose actors can't leave `bounds`.
    pub fn with_bounds(bounds: Rect) -> Result<Self> {
        let rounded = units::within("the bounds", units::edges("the bounds", bounds)?, RANGE)?;
        if !rounded.has_area() {
            return Err(Error::invalid("the bounds", format_args!("{bounds} has no area")));
        }
        Ok(Self { bounds: rounded, ..Self::new() })
    }

    /// The same as `clone`, for rollback. Ids hold in the copy, and shapes are shared until they are edited.
    #[must_use]
    pub fn copy(&self) -> Self {
        self.clone()
    }

    /// A body's box. That of tiles or a mask is the whole grid.
    pub fn rect(&self, body: Body) -> Result<Rect> {
        Ok(self.record(body)?.bounds().to_rect())
    }

    /// The number that a body was tagged with; 0 if none.
    pub fn tag(&self, body: Body) -> Result<u64> {
        self.record(body).map(|_| self.tag_of(body))
    }

    /// Whether a body is a solid, an actor or a sensor.
    pub fn kind(&self, body: Body) -> Result<Kind> {
        Ok(self.record(body)?.kind)
    }

    /// The layers that a body is on, one for each bit.
    pub fn layers(&self, body: Body) -> Result<u32> {
        Ok(self.record(body)?.layers)
    }

    /// A tile's id, or 1 or 0 for a pixel of a mask.
    pub fn tile(&self, body: Body, col: i32, row: i32) -> Result<u32> {
        let cell = self.record(body)?.figure.as_ref().and_then(|figure| figure.cell(col, row));
        cell.unwrap_or_else(|| Err(Error::invalid(body, "it has no cells; only tiles and masks do")))
    }

    /// Every body, in order of id.
    pub fn bodies(&self) -> impl ExactSizeIterator<Item = Body> {
        self.records.keys().map(Body)
    }

    /// Whether a body is in the world. A removed one never is again.
    pub fn contains(&self, body: Body) -> bool {
        self.records.contains_key(body.0)
    }

    #[inline]
    pub(crate) fn tag_of(&self, body: Body) -> u64 {
        self.tags.get(body.slot()).copied().unwrap_or(0)
    }

    #[inline]
    pub(crate) fn record(&self, body: Body) -> Result<&Record> {
        match self.records.get(body.0) {
            Some(record) => Ok(record),
            None => Err(Error::UnknownBody(body)),
        }
    }

    #[inline]
    pub(crate) fn record_of_kind(&self, body: Body, needed: Kind) -> Result<&Record> {
        match self.record(body)? {
            record if record.kind == needed => Ok(record),
            record => Err(Error::WrongKind { body, found: record.kind, needed }),
        }
    }
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |kind| self.records.values().filter(|record| record.kind == kind).count();
        let [solids, actors, sensors] = [Kind::Solid, Kind::Actor, Kind::Sensor].map(count);
        write!(f, "World(solids: {solids}, actors: {actors}, sensors: {sensors})")
    }
}
