//! The limits that the manual states. Each is checked before the memory it guards is taken.

pub(crate) const FILE_BYTES: u64 = 256 << 20;
/// All that one load makes.
pub(crate) const BUDGET_BYTES: u64 = 640 << 20;
/// In all the tile layers of a load.
pub(crate) const CELLS: u64 = 1 << 27;
pub(crate) const GROUP_DEPTH: usize = 64;
/// Leaves room for objects and nested properties under the deepest group.
pub(crate) const ELEMENT_DEPTH: usize = 2 * GROUP_DEPTH;
/// Files that refer to one another in a row, from the map on.
pub(crate) const REFERENCE_DEPTH: usize = 16;
/// How far from the origin a world reaches, in pixels.
pub(crate) const REACH: f64 = (1 << 21) as f64;
/// In all the frames of a picture.
#[cfg(feature = "formats")]
pub(crate) const FRAME_PIXELS: u64 = 1 << 28;
