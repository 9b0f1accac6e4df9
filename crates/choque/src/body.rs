//! Ids and kinds of bodies.

use std::fmt;
use std::num::NonZeroU64;

/// The id of a body in a [`World`](crate::World), and in the copies made of it since.
///
/// An unrelated world refuses it, bar a chance below one in a million. Equal calls give equal ids.
// The high half is a slot, and the low half its version: an odd number that starts at a hash, and grows with each use.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Body(NonZeroU64);

impl Body {
    /// An id that sorts before every other.
    pub(crate) const FIRST: Self = Self::new(0, 1);
    /// An id that sorts after every id that a world gives.
    pub(crate) const NOBODY: Self = Self::new(u32::MAX as usize, 1);

    /// The id as a number, to keep in another language or in a file. Numbers have the order of their ids.
    #[inline]
    pub fn to_bits(self) -> u64 {
        self.0.get()
    }

    /// The id that gave this number. Any other number gives an id that is in no world.
    #[inline]
    pub fn from_bits(bits: u64) -> Self {
        if bits & 1 == 1 { Self(NonZeroU64::MIN | bits) } else { Self::NOBODY }
    }

    #[inline]
    pub(crate) const fn new(slot: usize, version: u32) -> Self {
        Self(NonZeroU64::new((slot as u64) << 32 | version as u64 | 1).expect("it is odd"))
    }

    /// The body's index in the store. No other living body has it.
    #[inline]
    pub(crate) fn slot(self) -> usize {
        (self.to_bits() >> 32) as usize
    }

    #[inline]
    pub(crate) fn version(self) -> u32 {
        self.to_bits() as u32
    }
}

/// So that the body of a [`Hit`](crate::Hit) or an [`Other`](crate::Other), which is `None` for the bounds, compares
/// with an id.
impl PartialEq<Body> for Option<Body> {
    #[inline]
    fn eq(&self, body: &Body) -> bool {
        *self == Some(*body)
    }
}

/// Prints as `body 3#9f2c1a`: the slot, and then what tells it from that slot's other bodies, in any world.
impl fmt::Display for Body {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.slot() == Self::NOBODY.slot() {
            return f.write_str("an invalid id");
        }
        write!(f, "body {}#{:x}", self.slot(), self.version() / 2)
    }
}

impl fmt::Debug for Body {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// What a body does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Kind {
    /// A body that blocks actors.
    Solid,
    /// A box or a circle that moves, and is stopped by what blocks it.
    Actor,
    /// A body that reports the actors that overlap it.
    Sensor,
}

impl Kind {
    pub(crate) const ALL: [Self; 3] = [Self::Solid, Self::Actor, Self::Sensor];
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["solid", "actor", "sensor"][*self as usize])
    }
}

/// An id is serialized as the number that [`to_bits`](Body::to_bits) gives.
#[cfg(feature = "serde")]
impl serde::Serialize for Body {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_bits().serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Body {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u64::deserialize(deserializer).map(Self::from_bits)
    }
}
