//! The plain values of Tiled's records, from XML's attributes and JSON's members.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error as _, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::affine::Point;
use crate::error::quoted;
use crate::property::truth;
use crate::text::{as_whole, finite, whole};

/// The value of an attribute, which JSON may also hold in quotes.
pub(super) trait Scalar: Sized {
    const EXPECTED: &str;

    fn parse(text: &str) -> Option<Self>;
}

macro_rules! scalars {
    ($($type:ty: $expected:literal, $parse:expr;)*) => {$(
        impl Scalar for $type {
            const EXPECTED: &str = $expected;

            fn parse(text: &str) -> Option<Self> {
                $parse(text)
            }
        }
    )*};
}

scalars! {
    f64: "a number", finite;
    u32: "a whole number from 0 to 4294967295", whole;
    bool: "true or false", truth;
    String: "text", |text: &str| Some(text.to_owned());
    Gid: "a tile id", |text| signed_id(text).map(Gid);
}

/// A global tile id with its flip bits.
#[derive(Clone, Copy)]
pub(super) struct Gid(pub(super) u32);

/// A string's contents, or any other value as it is written.
pub(super) fn unquoted(raw: &RawValue) -> Cow<'_, str> {
    match raw.get().strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inside) if inside.contains('\\') => {
            serde_json::from_str(raw.get()).map_or(inside.into(), Cow::Owned)
        }
        inside => inside.unwrap_or(raw.get()).into(),
    }
}

pub(super) fn scalar<'a, D: Deserializer<'a>, T: Scalar>(reader: D) -> Result<Option<T>, D::Error> {
    let text = Option::<&RawValue>::deserialize(reader)?.map(unquoted);
    let parse = |text: Cow<'_, str>| {
        T::parse(&text).ok_or_else(|| D::Error::custom(format!("{} is not {}", quoted(&text), T::EXPECTED)))
    };
    text.filter(|text| !text.trim().is_empty()).map(parse).transpose()
}

/// A script whose integers are signed writes an id with the top flip bit as a negative number.
pub(super) fn signed_id(text: &str) -> Option<u32> {
    whole(text).or_else(|| as_whole(finite(text)?).map(i32::cast_unsigned))
}

pub(super) fn is_present<'a, D: Deserializer<'a>>(reader: D) -> Result<bool, D::Error> {
    Ok(Option::<IgnoredAny>::deserialize(reader)?.is_some())
}

pub(super) fn points<'a, D: Deserializer<'a>>(reader: D) -> Result<Option<Vec<Point>>, D::Error> {
    #[derive(Deserialize)]
    struct Corner<'a> {
        #[serde(borrow)]
        x: &'a RawValue,
        y: &'a RawValue,
    }
    let point = |Corner { x, y }| {
        let point = finite(&unquoted(x)).zip(finite(&unquoted(y)));
        point.map(Point::from).ok_or_else(|| D::Error::custom("a point's x and y must be numbers"))
    };
    let corners = Option::<Vec<Corner<'_>>>::deserialize(reader)?;
    corners.map(|corners| corners.into_iter().map(point).collect()).transpose()
}

/// Reads a list of tiles, or an object keyed by tile id as before Tiled 1.2.
pub(super) fn entries<'a, D: Deserializer<'a>, T: Deserialize<'a>>(
    reader: D,
) -> Result<Vec<(Option<u32>, T)>, D::Error> {
    reader.deserialize_any(Entries(PhantomData))
}

struct Entries<T>(PhantomData<T>);

impl<'a, T: Deserialize<'a>> Visitor<'a> for Entries<T> {
    type Value = Vec<(Option<u32>, T)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of tiles")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Vec::new())
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).map(|item| Ok((None, item?))).collect()
    }

    fn visit_map<A: MapAccess<'a>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let entries = std::iter::from_fn(|| entries.next_entry().transpose());
        entries.map(|entry| entry.map(|(id, item)| (Some(id), item))).collect()
    }
}
