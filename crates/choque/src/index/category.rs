//! The labels by which the index keeps boxes apart, so that a search can skip many at once.

/// Boxes are partitioned by their lowest set bit, up to this many bits, so that a swarm on a layer of its own
/// costs nothing to searches that ignore it. Each further bit would add a grid that every search must visit.
const BITS_KEPT_APART: u32 = 3;

/// A box's labels. The store decides what they mean; the index only filters by them.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Category {
    /// The box's group, from 0 to 7.
    pub(crate) group: u8,
    pub(crate) bits: u32,
    /// Whether the box is the body's exact shape, so that it needs no narrow phase.
    pub(crate) is_whole_shape: bool,
    /// Whether the box has been [set apart](super::Index::set_apart) with others of the same `bits`.
    pub(crate) is_apart: bool,
}

impl Category {
    /// Boxes of one size class share a partition if their keys are equal.
    pub(super) fn partition_key(self) -> u64 {
        let bits = if self.is_apart { self.bits } else { self.bits.trailing_zeros().min(BITS_KEPT_APART) };
        u64::from(bits) << 5
            | u64::from(self.is_apart) << 4
            | u64::from(self.group) << 1
            | u64::from(self.is_whole_shape)
    }
}

/// The boxes that a search wants. The search may also visit some that lack the `bits`.
#[derive(Clone, Copy)]
pub(crate) struct CategoryFilter {
    /// A bit for each group that is wanted.
    pub(crate) groups: u8,
    pub(crate) bits: Option<u32>,
    /// The boxes that have been set apart with just these bits are not wanted.
    pub(crate) skips_apart: Option<u32>,
}

impl CategoryFilter {
    pub(crate) const ALL: Self = Self { groups: u8::MAX, bits: None, skips_apart: None };

    #[inline]
    pub(crate) fn any_of(bits: u32) -> Self {
        Self { bits: Some(bits), ..Self::ALL }
    }

    #[inline]
    pub(crate) fn passes(self, category: Category) -> bool {
        self.groups >> category.group & 1 != 0
            && self.bits.is_none_or(|bits| bits & category.bits != 0)
            && !(category.is_apart && self.skips_apart == Some(category.bits))
    }
}
