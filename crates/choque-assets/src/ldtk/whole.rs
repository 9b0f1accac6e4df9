//! Whole numbers in JSON, which a script may have written as `16.0`.

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer};

use crate::text::as_whole;

/// A whole number, or an option, a pair or a list of them.
pub(super) trait Whole {
    type Parsed: DeserializeOwned;

    fn from_parsed(parsed: Self::Parsed) -> Self;
}

pub(super) fn whole<'a, D: Deserializer<'a>, T: Whole>(reader: D) -> Result<T, D::Error> {
    T::Parsed::deserialize(reader).map(T::from_parsed)
}

pub(super) struct Checked<T>(T);

macro_rules! whole_numbers {
    ($($type:ty),*) => {$(
        impl<'a> Deserialize<'a> for Checked<$type> {
            fn deserialize<D: Deserializer<'a>>(reader: D) -> Result<Self, D::Error> {
                let (number, least, most) = (f64::deserialize(reader)?, <$type>::MIN, <$type>::MAX);
                let error = || D::Error::custom(format!("{number:?} is not a whole number from {least} to {most}"));
                as_whole(number).map(Checked).ok_or_else(error)
            }
        }

        impl Whole for $type {
            type Parsed = Checked<$type>;

            fn from_parsed(Checked(number): Self::Parsed) -> Self {
                number
            }
        }
    )*};
}

whole_numbers!(u8, u16, u32, i32, i64);

impl<T: Whole> Whole for Option<T> {
    type Parsed = Option<T::Parsed>;

    fn from_parsed(parsed: Self::Parsed) -> Self {
        parsed.map(T::from_parsed)
    }
}

impl<T: Whole> Whole for [T; 2] {
    type Parsed = [T::Parsed; 2];

    fn from_parsed(parsed: Self::Parsed) -> Self {
        parsed.map(T::from_parsed)
    }
}

impl<T: Whole> Whole for Vec<T> {
    type Parsed = Vec<T::Parsed>;

    fn from_parsed(parsed: Self::Parsed) -> Self {
        parsed.into_iter().map(T::from_parsed).collect()
    }
}
