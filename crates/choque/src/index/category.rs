//! The labels by which the index keeps boxes apart, so that a search can skip many at once.

/// Boxes whose lowest bit is one of the first few are kept apart, so that a swarm on a layer of its own
/// costs nothing to those who ignore it. Every further bit would be one more grid for all to search.
const BITS_KEPT_APART: u32 = 3;

/// The index gives these no meaning of its own.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Category {
    /// Below 8.
    pub(crate) group: u8,
    pub(crate) bits: u32,
    /// Whether the box is all that there is to test.
    pub(crate) is_whole_shape: bool,
}

impl Category {
    /// Boxes of one size class share a partition if this is equal.
    pub(super) fn partition_key(self) -> u32 {
        self.bits.trailing_zeros().min(BITS_KEPT_APART) << 4
            | u32::from(self.group) << 1
            | u32::from(self.is_whole_shape)
    }
}

/// The boxes that a search is for. It may also be shown some that lack the bits.
#[derive(Clone, Copy)]
pub(crate) struct CategoryFilter {
    /// A bit for each group.
    pub(crate) groups: u8,
    pub(crate) bits: Option<u32>,
}

impl CategoryFilter {
    pub(crate) const ALL: Self = Self { groups: u8::MAX, bits: None };

    #[inline]
    pub(crate) fn any_of(bits: u32) -> Self {
        Self { bits: Some(bits), ..Self::ALL }
    }

    #[inline]
    pub(crate) fn passes(self, category: Category) -> bool {
        self.groups >> category.group & 1 != 0 && self.bits.is_none_or(|bits| bits & category.bits != 0)
    }
}
