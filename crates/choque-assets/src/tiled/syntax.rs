//! Tells Tiled's two syntaxes apart.

use super::schema::Document;
use super::{json, tmx};
use crate::budget::Budget;
use crate::error::{Outcome, refuse};

/// Parses either syntax.
pub(crate) fn parse<'a>(text: &'a str, budget: &Budget) -> Outcome<Document<'a>> {
    match text.trim_start().bytes().next() {
        Some(b'<') => tmx::parse(text, budget),
        Some(b'{') => json::parse(text, budget),
        Some(_) => refuse!("this is neither of Tiled's formats, XML and JSON, nor an LDtk project"),
        None => refuse!("the file is empty"),
    }
}
