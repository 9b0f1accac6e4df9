//! Parsing JSON within a budget.

use std::fmt;

use serde::de::{Error as _, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::budget::Budget;
use crate::error::{Fault, Outcome};
use crate::property::Property;

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Fault {
        Fault::new(match error {
            _ if error.is_eof() => "the file is cut short: its JSON does not end".to_owned(),
            _ if error.is_syntax() => format!("the JSON is broken: {error}"),
            _ => plain_words(&error),
        })
    }
}

/// Serde names Rust's types, which mean nothing to whoever wrote the file.
fn plain_words(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let Some((found, rest)) = message.rsplit_once(", expected ") else { return message };
    let (expected, place) = rest.split_at(rest.rfind(" at line ").unwrap_or(rest.len()));
    let expected = match expected {
        "f32" | "f64" => "a number",
        "u8" | "u16" | "u32" | "u64" | "usize" => "a whole number from 0 up, and not so large",
        "i8" | "i16" | "i32" | "i64" | "isize" => "a whole number, and not so large",
        "a sequence" => "a list",
        _ if expected.starts_with("struct ") => "an object",
        _ => expected,
    };
    format!("{found}, expected {expected}{place}")
}

fn count(text: &str, marks: impl Fn(u8) -> bool) -> usize {
    // A sum that fits in a byte is vectorised well.
    let in_chunk = |chunk: &[u8]| chunk.iter().fold(0_u8, |sum, &byte| sum.wrapping_add(marks(byte).into()));
    text.as_bytes().chunks(128).map(|chunk| usize::from(in_chunk(chunk))).sum()
}

/// What it takes to parse a type that makes at most `cost` bytes of each object or array.
pub(crate) fn records_cost(text: &str, cost: usize) -> usize {
    count(text, |byte| matches!(byte, b'{' | b'[')).saturating_mul(cost)
}

pub(crate) fn charge_records(text: &str, cost: usize, budget: &Budget) -> Outcome<()> {
    budget.charge(records_cost(text, cost))
}

/// Parses a part of a file that was left for later. An error's line is counted from that part's start.
pub(crate) fn part<'a, T: Deserialize<'a>>(raw: &'a RawValue, what: &str) -> Outcome<T> {
    serde_json::from_str(raw.get()).map_err(|error| Fault::new(format!("{} of {what}", plain_words(&error))))
}

/// Parses a value of any form.
pub(crate) fn value(text: &str, budget: &Budget) -> Outcome<Value> {
    budget.charge_each(count(text, |byte| matches!(byte, b',' | b'[' | b'{')), 192)?;
    Ok(serde_json::from_str(text)?)
}

/// The items of an array, each charged `item_cost` and left unparsed.
pub(crate) fn items<'a>(
    array: &'a RawValue,
    item_cost: usize,
    budget: &Budget,
) -> Outcome<Vec<&'a RawValue>> {
    struct Items<'b>(usize, &'b Budget);

    impl<'a> Visitor<'a> for Items<'_> {
        type Value = Vec<&'a RawValue>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'a>>(self, mut array: A) -> Result<Self::Value, A::Error> {
            let mut items = Vec::new();
            while let Some(item) = array.next_element()? {
                self.1.charge(self.0).map_err(A::Error::custom)?;
                items.push(item);
            }
            Ok(items)
        }
    }

    Ok(array.deserialize_seq(Items(item_cost, budget))?)
}

/// For a field in which `null` means the same as leaving it out.
pub(crate) fn or_default<'a, D: Deserializer<'a>, T: Deserialize<'a> + Default>(
    reader: D,
) -> Result<T, D::Error> {
    Option::deserialize(reader).map(Option::unwrap_or_default)
}

/// The property that a value evidently is. `nested` converts the values inside it.
pub(crate) fn property(value: &Value, nested: fn(&Value) -> Property) -> Property {
    match value {
        Value::Null => Property::Null,
        Value::Bool(value) => Property::Bool(*value),
        Value::Number(number) => {
            number.as_i64().map_or_else(|| Property::parse("float", &number.to_string()), Property::Int)
        }
        Value::String(text) => Property::Text(text.clone()),
        Value::Array(items) => Property::List(items.iter().map(nested).collect()),
        Value::Object(members) => {
            Property::Class(members.iter().map(|(name, value)| (name.clone(), nested(value))).collect())
        }
    }
}
