//! One number for the state of a world.

use crate::exact::{Bounds, Point};
use crate::{Side, World};

/// A hash that is the same on every platform, which `std::hash` does not promise.
#[derive(Default)]
pub(crate) struct Digest(u64);

impl Digest {
    /// Each step is a bijection, so a change to any one word always changes the sum.
    #[inline]
    pub(crate) fn word(&mut self, word: u64) {
        let mixed = (self.0 ^ word).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        self.0 = mixed ^ mixed >> 29;
    }

    pub(crate) fn point(&mut self, point: Point) {
        self.word(point.x as u64);
        self.word(point.y as u64);
    }

    pub(crate) fn bounds(&mut self, bounds: Bounds) {
        self.point(bounds.min);
        self.point(bounds.max);
    }

    pub(crate) fn side(&mut self, side: Option<Side>) {
        self.word(side.map_or(0, |side| side as u64 + 1));
    }

    pub(crate) fn finish(self) -> u64 {
        self.0
    }
}

impl World {
    /// A sum of all that affects later moves, for lockstep games to compare. Tags and unread events don't.
    ///
    /// It is the same on every platform and in every language, but may differ between releases.
    pub fn checksum(&self) -> u64 {
        let mut digest = Digest::default();
        digest.bounds(self.bounds);
        for (body, record) in self.bodies().zip(self.records.values()) {
            digest.word(body.to_bits());
            digest.bounds(record.bounds());
            digest.point(Point::new(record.carry.0[0].into(), record.carry.0[1].into()));
            digest.word(u64::from(record.layers) << 32 | u64::from(record.collides_with));
            digest.word(
                u64::from(record.max_slope.0) << 32 | (record.kind as u64) << 1 | u64::from(record.blocks),
            );
            digest.side(record.one_way);
            digest.word(record.figure.as_ref().map_or(0, |figure| figure.digest()));
        }
        digest.finish()
    }
}
