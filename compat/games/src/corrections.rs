//! The results that were corrected since the release, and so may differ from it.

use crate::difference::Difference;

/// A call that a correction explains is counted and undone in both worlds, and the game goes on.
pub struct Correction {
    pub name: &'static str,
    /// Keep it narrow: whatever it accepts is no longer compared.
    pub applies: fn(&Difference) -> bool,
}

pub const CORRECTIONS: &[Correction] = &[];

/// Whether the games with slanted edges are played. Among boxes, tiles and masks they always are.
pub const COMPARES_SLANTS: bool = true;
