//! The library's errors in JavaScript's terms: its ids, and its names of options.

use choque::{Body, Error};
use wasm_bindgen::prelude::*;

use crate::codes;
use crate::frames::UNKNOWN_BACKGROUND;

/// Its error is thrown in JavaScript.
pub(crate) type Result<T> = std::result::Result<T, Thrown>;

/// A refusal, or what a response function threw.
pub struct Thrown(pub(crate) JsValue);

impl Thrown {
    pub(crate) fn new(message: &str) -> Self {
        Self(JsError::new(message).into())
    }

    #[cold]
    pub(crate) fn unknown_body(id: f64) -> Self {
        Self::new(&format!(
            "body {id} is not in this world; it may have been removed, or be from another world"
        ))
    }
}

impl From<Error> for Thrown {
    #[cold]
    #[inline(never)]
    fn from(error: Error) -> Self {
        Self::new(&match error {
            Error::UnknownBody(body) => return Self::unknown_body(codes::id(body)),
            Error::WrongKind { body, found, needed, .. } => {
                format!("body {} is of kind {found}, but this call needs kind {needed}", codes::id(body))
            }
            Error::Invalid { what, problem, .. } => match named_body(&what) {
                Some(body) => format!("body {}: {problem}", codes::id(body)),
                None => format!("{}: {problem}", camel_case(&what)),
            },
            Error::TooManyPairs { limit, .. } => {
                format!("more than {limit} pairs collide, which is the limit; search fewer boxes at a time")
            }
            Error::UnknownBackground => UNKNOWN_BACKGROUND.to_owned(),
            _ => error.to_string(),
        })
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0
    }
}

/// The body that prints as this text, such as `body 3#9f2c1a`.
fn named_body(text: &str) -> Option<Body> {
    let (slot, version) = text.strip_prefix("body ")?.split_once('#')?;
    Some(Body::from_bits(slot.parse::<u64>().ok()? << 32 | u64::from_str_radix(version, 16).ok()? << 1 | 1))
}

fn camel_case(name: &str) -> String {
    let mut starts_word = false;
    let letters = name.chars().filter_map(|letter| {
        let is_capital = std::mem::replace(&mut starts_word, letter == '_');
        (!starts_word).then(|| if is_capital { letter.to_ascii_uppercase() } else { letter })
    });
    letters.collect()
}
