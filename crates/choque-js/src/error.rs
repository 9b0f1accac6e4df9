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
        Self::new(&format!("body {id} is not in this world; it may have been removed"))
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

/// The body that prints as this text: `body 3`, or `body 3.1` once its slot was used again.
fn named_body(text: &str) -> Option<Body> {
    let numbers = text.strip_prefix("body ")?;
    let (slot, reuses) = numbers.split_once('.').unwrap_or((numbers, "0"));
    Some(Body::from_bits(slot.parse::<u64>().ok()? << 32 | reuses.parse::<u64>().ok()? << 1 | 1))
}

fn camel_case(name: &str) -> String {
    let mut starts_word = false;
    let letters = name.chars().filter_map(|letter| {
        let is_capital = std::mem::replace(&mut starts_word, letter == '_');
        (!starts_word).then(|| if is_capital { letter.to_ascii_uppercase() } else { letter })
    });
    letters.collect()
}
