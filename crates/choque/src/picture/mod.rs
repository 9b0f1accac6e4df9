//! Which pixels of a picture are solid, and masks that hold the answer.

mod alpha;
mod contrast;
mod mask;
mod noise;
mod overlap;
mod pixels;
mod rotation;
mod solidity;

pub use mask::Mask;
pub(crate) use mask::word_digest;
pub use pixels::{Pixels, Sample};
pub use solidity::{Background, ImageOptions, hitbox};
