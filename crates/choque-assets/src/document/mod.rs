//! One tree for both of Tiled's syntaxes, shaped as TMX is. All that comes after reads only this.

mod json;
mod xml;

use std::borrow::Cow;

use crate::error::{Fault, Outcome, quoted, refuse};
use crate::limits;
use crate::property::{Properties, truth};

/// An element of a map, a tileset or a template.
#[derive(Default)]
pub(crate) struct Node<'a> {
    pub(crate) tag: &'static str,
    /// Names and values in turn, each ended by a NUL: one allocation, as a map may have a million nodes.
    attributes: String,
    pub(crate) properties: Properties,
    pub(crate) children: Vec<Node<'a>>,
    /// A layer's cells, still encoded.
    pub(crate) text: Cow<'a, str>,
}

impl<'a> Node<'a> {
    fn new(tag: &'static str) -> Node<'a> {
        Node { tag, ..Node::default() }
    }

    fn set(&mut self, name: &str, value: &str) {
        for part in [name, value] {
            self.attributes.extend(part.split('\0'));
            self.attributes.push('\0');
        }
    }

    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        let mut parts = self.attributes.split('\0');
        std::iter::from_fn(|| parts.next().zip(parts.next())).find(|pair| pair.0 == name).map(|pair| pair.1)
    }

    /// An attribute, unless it is absent or blank.
    pub(crate) fn filled(&self, name: &str) -> Option<&str> {
        self.get(name).filter(|value| !value.trim().is_empty())
    }

    pub(crate) fn number(&self, name: &str) -> Outcome<Option<f64>> {
        self.parsed(name, "a number", finite)
    }

    pub(crate) fn pair(&self, names: [&str; 2], default: [f64; 2]) -> Outcome<[f64; 2]> {
        Ok([self.number(names[0])?.unwrap_or(default[0]), self.number(names[1])?.unwrap_or(default[1])])
    }

    pub(crate) fn count(&self, name: &str) -> Outcome<Option<u32>> {
        self.parsed(name, "a whole number from 0 to 4294967295", whole)
    }

    pub(crate) fn required(&self, name: &str) -> Outcome<u32> {
        self.count(name)?.ok_or_else(|| Fault::new(format!("the {} has no {name}", self.tag)))
    }

    pub(crate) fn flag(&self, name: &str) -> Outcome<Option<bool>> {
        self.parsed(name, "true or false", truth)
    }

    /// `#RRGGBB` or `#AARRGGBB` as RGBA. Anything else is no colour, as in Tiled.
    pub(crate) fn colour(&self, name: &str) -> Option<[u8; 4]> {
        let digits = self.get(name)?.trim().trim_start_matches('#');
        let [a, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        match digits.len() {
            6 => Some([r, g, b, 255]),
            8 => Some([r, g, b, a]),
            _ => None,
        }
    }

    fn parsed<T>(&self, name: &str, expected: &str, parse: fn(&str) -> Option<T>) -> Outcome<Option<T>> {
        let Some(text) = self.filled(name) else { return Ok(None) };
        match parse(text) {
            None => refuse!("{name} is {}, but must be {expected}", quoted(text)),
            value => Ok(value),
        }
    }

    pub(crate) fn all(&self, tag: &'static str) -> impl Iterator<Item = &Node<'a>> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub(crate) fn child(&self, tag: &'static str) -> Option<&Node<'a>> {
        self.all(tag).next()
    }

    /// The tree without its cells, free of the text it came from.
    pub(crate) fn detached(self) -> Node<'static> {
        let Node { tag, attributes, properties, children, text: _ } = self;
        let children = children.into_iter().map(Node::detached).collect();
        Node { tag, attributes, properties, children, text: Cow::Borrowed("") }
    }

    pub(crate) fn expect(&self, tag: &str) -> Outcome<()> {
        match self.tag {
            found if found == tag => Ok(()),
            found @ ("map" | "tileset" | "template") => refuse!("this is a Tiled {found}, not a {tag}"),
            _ => refuse!("this is not a Tiled {tag}"),
        }
    }
}

pub(crate) fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|value: &f64| value.is_finite())
}

/// Also takes `16.0`, as scripts write it.
pub(crate) fn whole(text: &str) -> Option<u32> {
    finite(text).filter(|&value| f64::from(value as u32) == value).map(|value| value as u32)
}

/// Holds a file to the limits on its elements while it is being parsed.
#[derive(Default)]
struct Budget {
    elements: usize,
}

impl Budget {
    /// Counts an element that lies inside `depth` others, of which `groups` are groups.
    fn admit(&mut self, depth: usize, groups: usize) -> Outcome<()> {
        self.elements += 1;
        if groups > limits::GROUP_DEPTH {
            refuse!("groups are nested more than {} deep, which is the limit", limits::GROUP_DEPTH);
        }
        if depth > limits::ELEMENT_DEPTH {
            refuse!("elements are nested more than {} deep, which is the limit", limits::ELEMENT_DEPTH);
        }
        if self.elements > limits::ELEMENTS {
            refuse!("the file has more than {} elements, which is the limit", limits::ELEMENTS);
        }
        Ok(())
    }
}

/// Parses either syntax, whatever the file is called.
pub(crate) fn parse(text: &str) -> Outcome<Node<'_>> {
    match text.trim_start().bytes().next() {
        Some(b'<') => xml::parse(text),
        Some(b'{') => json::parse(text),
        Some(_) => refuse!("this is neither of Tiled's formats, XML and JSON"),
        None => refuse!("the file is empty"),
    }
}

/// A file's text: UTF-8, unless a byte-order mark or an XML declaration says otherwise.
pub(crate) fn text(mut bytes: Vec<u8>) -> Outcome<String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit)).map(Result::ok).collect()
    };
    let text = match bytes.as_slice() {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => {
            if bytes.starts_with("\u{feff}".as_bytes()) {
                bytes.drain(..3);
            }
            String::from_utf8(bytes).map_or_else(|error| latin1(error.as_bytes()), Some)
        }
    };
    text.ok_or_else(|| Fault::new("this is not UTF-8 text, as Tiled saves it".to_owned()))
}

/// The letters that Latin-1 and Windows-1252 share, in a file that declares one of them.
fn latin1(bytes: &[u8]) -> Option<String> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(80)]).to_ascii_lowercase();
    let declared = ["iso-8859-1\"", "iso-8859-1'", "windows-1252"].iter().any(|name| head.contains(name));
    let letter = |&byte: &u8| (!(0x80..0xa0).contains(&byte)).then_some(char::from(byte));
    if declared { bytes.iter().map(letter).collect() } else { None }
}
