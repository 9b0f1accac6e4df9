//! From a file's bytes to text, and from text to plain values.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use quick_xml::Reader;
use quick_xml::events::Event;

use crate::error::{Fault, Outcome, refuse};

/// UTF-8, unless a byte-order mark or an XML declaration says otherwise.
pub(crate) fn decode(bytes: &[u8]) -> Outcome<Cow<'_, str>> {
    match declared_encoding(bytes).unwrap_or(UTF_8).decode(bytes) {
        (text, _, false) => Ok(text),
        (_, encoding, true) => refuse!("this is not {} text; save it as UTF-8", encoding.name()),
    }
}

fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = &bytes[..bytes.len().min(256)];
    let Event::Decl(declaration) = Reader::from_reader(head).read_event().ok()? else { return None };
    // A declaration that can be read as ASCII is not in UTF-16, whatever it says.
    Encoding::for_label(declaration.encoding()?.ok()?.as_bytes()).map(Encoding::output_encoding)
}

pub(crate) fn base64(text: &str) -> Outcome<Vec<u8>> {
    base64_simd::forgiving_decode_to_vec(text.as_bytes())
        .map_err(|_| Fault::new("the data is not base64".to_owned()))
}

pub(crate) fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|value: &f64| value.is_finite())
}

/// Also takes `16.0`, as scripts write it.
pub(crate) fn whole(text: &str) -> Option<u32> {
    as_whole(finite(text)?)
}

/// A number as a whole one, if it is one and is in the type's range.
pub(crate) fn as_whole<T: TryFrom<i64>>(number: f64) -> Option<T> {
    let is_whole = number.fract() == 0.0 && number.abs() < i64::MAX as f64;
    is_whole.then(|| T::try_from(number as i64).ok())?
}

/// `#RRGGBB` or `#AARRGGBB` as RGBA. Anything else is no colour, as in Tiled.
pub(crate) fn colour(text: &str) -> Option<[u8; 4]> {
    let digits = text.trim().trim_start_matches('#');
    let [a, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some([r, g, b, 255]),
        8 => Some([r, g, b, a]),
        _ => None,
    }
}
