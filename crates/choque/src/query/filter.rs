//! Choosing the bodies that a query or cast sees.

use crate::body::{Body, Kind};
use crate::index::{Candidate, CategoryFilter};
use crate::store::{BodyRef, Store, of_kind};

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
    /// The default filter.
    pub fn new() -> Self {
        Self::default()
    }

    /// Only bodies on one of these layers.
    pub fn layers(self, layers: u32) -> Self {
        Self { layers: Some(layers), ..self }
    }

    /// Only bodies of these kinds.
    #[inline]
    pub fn kinds(self, kinds: &[Kind]) -> Self {
        Self { kinds: Some(kinds.iter().fold(0, |bits, &kind| bits | of_kind(kind).groups)), ..self }
    }

    /// Not these bodies, such as the one that is looking.
    pub fn ignore(self, bodies: &'a [Body]) -> Self {
        Self { ignore: bodies, ..self }
    }

    #[inline]
    pub(crate) fn for_casts(self) -> Self {
        self.or_kinds(&[Kind::Solid, Kind::Actor])
    }

    /// The filter with these kinds, unless it already names some.
    #[inline]
    pub(crate) fn or_kinds(self, kinds: &[Kind]) -> Self {
        if self.kinds.is_some() { self } else { self.kinds(kinds) }
    }

    #[inline]
    pub(crate) fn categories(&self) -> CategoryFilter {
        CategoryFilter {
            groups: self.kinds.unwrap_or(CategoryFilter::ALL.groups),
            bits: self.layers,
            skips_apart: None,
        }
    }

    /// Whether the filter ignores no body, so that its [`categories`](Self::categories) alone decide.
    #[inline]
    pub(super) fn ignores_none(&self) -> bool {
        self.ignore.is_empty()
    }

    pub(crate) fn ignored(&self) -> &'a [Body] {
        self.ignore
    }

    #[inline]
    pub(crate) fn accepts(&self, body: BodyRef<'_>) -> bool {
        self.categories().passes(body.category()) && !self.ignore.contains(&body.id)
    }

    /// Whether the filter accepts a body that a search for its [`categories`](Self::categories) found.
    #[inline]
    pub(crate) fn sees(&self, store: &Store, Candidate { body, skips_narrow_phase, .. }: Candidate) -> bool {
        (skips_narrow_phase || self.categories().passes(store[body].category()))
            && (self.ignore.is_empty() || !self.ignore.contains(&body))
    }
}
