//! Ids and kinds of bodies.

use std::cmp::Ordering;
use std::fmt;

use slotmap::{Key as _, KeyData};

mod key {
    #![allow(unreachable_pub)]
    slotmap::new_key_type! { pub struct Key; }
}
pub(crate) use key::Key;

/// The id of a body in a [`World`](crate::World), and in the copies made of it since.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Body(pub(crate) Key);

impl Body {
    /// The id as a number, to keep in another language or in a file. Numbers have the order of their ids.
    #[inline]
    pub fn to_bits(self) -> u64 {
        self.0.data().as_ffi().rotate_left(32)
    }

    /// The id that gave this number. Any other number gives an id that is in no world.
    #[inline]
    pub fn from_bits(bits: u64) -> Self {
        let body = Self::from_valid_bits(bits);
        if body.to_bits() == bits { body } else { Self::nobody() }
    }

    #[inline]
    pub(crate) fn from_valid_bits(bits: u64) -> Self {
        Self(KeyData::from_ffi(bits.rotate_right(32)).into())
    }

    /// It comes after every other id.
    #[inline]
    pub(crate) fn nobody() -> Self {
        Self(Key::null())
    }

    #[inline]
    pub(crate) fn is_nobody(self) -> bool {
        self.0.is_null()
    }

    /// A small number that no other living body has.
    #[inline]
    pub(crate) fn slot(self) -> usize {
        (self.to_bits() >> 32) as usize
    }
}

impl Ord for Body {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.to_bits().cmp(&other.to_bits())
    }
}

impl PartialOrd for Body {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A slot's later bodies are told apart as `body 3.1`, `body 3.2` and so on.
impl fmt::Display for Body {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_bits() as u32 / 2 {
            _ if self.0.is_null() => f.write_str("an invalid id"),
            0 => write!(f, "body {}", self.slot()),
            reuses => write!(f, "body {}.{reuses}", self.slot()),
        }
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
pub enum Kind {
    /// It blocks.
    Solid,
    /// It is a box that moves.
    Actor,
    /// It notices the actors that overlap it.
    Sensor,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["solid", "actor", "sensor"][*self as usize])
    }
}
