//! Choosing the bodies that a query or cast sees.

use crate::index::{Sighting, Wanted};
use crate::{Body, Kind, World};

/// Which bodies a query or cast sees.
///
/// By default that is all layers; all kinds for a query, and solids and actors for a cast.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Filter<'a> {
    layers: Option<u32>,
    kinds: Option<u8>,
    ignore: &'a [Body],
}

impl<'a> Filter<'a> {
    /// The default.
    pub fn new() -> Self {
        Self::default()
    }

    /// Only bodies on one of these layers.
    pub fn layers(self, layers: u32) -> Self {
        Self { layers: Some(layers), ..self }
    }

    /// Only bodies of these kinds.
    pub fn kinds(self, kinds: &[Kind]) -> Self {
        Self { kinds: Some(kinds.iter().fold(0, |bits, &kind| bits | 1 << kind as u8)), ..self }
    }

    /// Not these bodies, such as the one that is looking.
    pub fn ignore(self, bodies: &'a [Body]) -> Self {
        Self { ignore: bodies, ..self }
    }

    #[inline]
    pub(super) fn for_casts(self) -> Self {
        if self.kinds.is_some() { self } else { self.kinds(&[Kind::Solid, Kind::Actor]) }
    }

    #[inline]
    pub(super) fn wanted(&self) -> Wanted {
        Wanted { kinds: self.kinds.unwrap_or(Wanted::ALL.kinds), layers: self.layers }
    }

    /// Whether it sees a body that a search for [`wanted`](Self::wanted) came upon.
    #[inline]
    pub(super) fn sees(&self, world: &World, Sighting { body, is_certain, .. }: Sighting) -> bool {
        let is_wanted = || {
            let record = &world.records[body.0];
            self.wanted().includes(record.kind, record.layers)
        };
        (is_certain || is_wanted()) && (self.ignore.is_empty() || !self.ignore.contains(&body))
    }
}
