//! One number for the state of a world.

use super::slots::Extras;
use super::{Record, Store};
use crate::body::Body;
use crate::digest::Digest;
use crate::exact::Point;
use crate::side::Side;

impl Store {
    /// The checksum. Each page of bodies and each shape caches its digest until it changes.
    pub(crate) fn checksum(&self) -> u64 {
        Digest::default().bounds(self.bounds()).words([self.slots.digest(), self.overlaps.digest()]).finish()
    }
}

impl Record {
    pub(super) fn digest(&self, digest: Digest, extras: &Extras) -> Digest {
        // With every field named, a new one can't be forgotten.
        let Self {
            edges: _,
            ref compound,
            remainder,
            layers,
            collides_with,
            max_slope,
            kind,
            blocks,
            one_way,
            is_circle,
            link,
        } = *self;
        let Extras { host_offset, senses_sensors, frame, ref pose } = *extras;
        let role = u64::from(frame.quarters) << 11
            | u64::from(Side::code(one_way)) << 8
            | u64::from(is_circle) << 7
            | u64::from(senses_sensors) << 6
            | (kind as u64) << 1
            | u64::from(blocks);
        // A riding sensor has no remainder, and no other body has an offset.
        let remainder = Point::new(remainder.0[0].into(), remainder.0[1].into());
        let digest = pose.as_ref().map_or(digest, |pose| {
            pose.unturned.digest(digest, Extras::NONE).words(pose.numbers().map(f64::to_bits))
        });
        digest.bounds(self.bounds()).point(remainder + host_offset).words([
            u64::from(layers) << 32 | u64::from(collides_with),
            u64::from(max_slope.0) << 32 | role,
            link.map_or(0, Body::to_bits),
            compound.as_ref().map_or(0, |compound| compound.digest()),
        ])
    }
}
