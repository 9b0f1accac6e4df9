//! The results of a search, as lanes of a few buckets.

use super::bucket::{Bucket, LANES};
use crate::body::Body;
use crate::exact::Bounds;

/// A box that a search has found.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub(crate) body: Body,
    pub(crate) bounds: Bounds,
    /// Whether the box is known to pass the filter, and to be its body's exact shape.
    pub(crate) skips_narrow_phase: bool,
}

impl Candidate {
    #[inline(always)]
    pub(super) fn new(bucket: &Bucket, lane: usize, skips_narrow_phase: bool) -> Self {
        Self { body: bucket.body(lane), bounds: bucket.bounds(lane), skips_narrow_phase }
    }
}

/// Four buckets, with a bit for each of their lanes that matches.
pub(super) type Lanes<'a> = ([&'a Bucket; 4], u32);

/// A callback for the further matches of a search that needs more than four buckets, one bucket at a time.
pub(super) type Overflow<'a> = dyn FnMut(&Bucket, u32) + 'a;

#[derive(Clone, Copy)]
pub(super) struct Matches<'a> {
    buckets: [&'a Bucket; 4],
    lanes: u32,
    skips_narrow_phase: bool,
}

impl<'a> Matches<'a> {
    #[inline(always)]
    pub(super) fn new((buckets, lanes): Lanes<'a>, skips_narrow_phase: bool) -> Self {
        Self { buckets, lanes, skips_narrow_phase }
    }
}

impl Iterator for Matches<'_> {
    type Item = Candidate;

    #[inline(always)]
    fn next(&mut self) -> Option<Candidate> {
        let at = (self.lanes != 0).then(|| self.lanes.trailing_zeros() as usize)?;
        self.lanes &= self.lanes - 1;
        Some(Candidate::new(self.buckets[at / LANES % 4], at % LANES, self.skips_narrow_phase))
    }
}
