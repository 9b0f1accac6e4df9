//! XML as a tree of the elements that Tiled writes.

use std::borrow::Cow;
use std::fmt::Display;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::fields::Scalar;
use crate::budget::Budget;
use crate::error::{Fault, Outcome, quoted, refuse};
use crate::limits;

/// Elements that are not listed are dropped, with all they hold.
const TAGS: &str = "tile object property properties chunk data layer objectgroup imagelayer group map \
    tileset template image tileoffset ellipse capsule point polygon polyline text item animation frame \
    grid objecttypes objecttype";

/// An element, and the record that is made of it.
const ELEMENT_COST: usize = 512;

#[derive(Default)]
pub(super) struct Node<'a> {
    pub(super) tag: &'static str,
    /// Names and values in turn, each ended by a NUL: one allocation, as a map may have a million nodes.
    attributes: String,
    pub(super) children: Vec<Node<'a>>,
    pub(super) text: Cow<'a, str>,
}

impl<'a> Node<'a> {
    fn set(&mut self, name: &str, value: &str) {
        for part in [name, value] {
            self.attributes.extend(part.split('\0'));
            self.attributes.push('\0');
        }
    }

    pub(super) fn get(&self, name: &str) -> Option<&str> {
        let mut parts = self.attributes.split('\0');
        std::iter::from_fn(|| parts.next().zip(parts.next())).find(|pair| pair.0 == name).map(|pair| pair.1)
    }

    /// An attribute, unless it is absent or blank.
    pub(super) fn scalar<T: Scalar>(&self, name: &str) -> Outcome<Option<T>> {
        let Some(text) = self.get(name).filter(|text| !text.trim().is_empty()) else { return Ok(None) };
        match T::parse(text) {
            None => refuse!("{name} is {}, but must be {}", quoted(text), T::EXPECTED),
            value => Ok(value),
        }
    }

    pub(super) fn all(&self, tag: &'static str) -> impl Iterator<Item = &Node<'a>> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub(super) fn child(&self, tag: &'static str) -> Option<&Node<'a>> {
        self.all(tag).next()
    }
}

pub(super) fn parse<'a>(text: &'a str, budget: &Budget) -> Outcome<Node<'a>> {
    let mut reader = Reader::from_str(text);
    let mut tree = Tree { open: vec![Node::default()], groups: 0, budget };
    tree.grow(&mut reader).map_err(|fault| {
        let read = text.bytes().take(reader.buffer_position() as usize);
        fault.at(format_args!("line {}", 1 + read.filter(|&byte| byte == b'\n').count()))
    })?;
    let mut roots = tree.open.swap_remove(0).children;
    if roots.len() > 1 {
        refuse!("the file holds {} documents, one after another", roots.len());
    }
    Ok(roots.pop().unwrap_or_default())
}

fn broken(error: impl Display) -> Fault {
    Fault::new(format!("the XML is broken: {error}"))
}

struct Tree<'a, 'b> {
    /// The elements not yet closed, under one that stands for the file.
    open: Vec<Node<'a>>,
    groups: usize,
    budget: &'b Budget,
}

impl<'a> Tree<'a, '_> {
    fn grow(&mut self, reader: &mut Reader<&'a [u8]>) -> Outcome<()> {
        loop {
            match reader.read_event().map_err(broken)? {
                Event::Start(start) => self.open(&start)?,
                Event::End(_) => self.close(),
                Event::Empty(start) => {
                    self.open(&start)?;
                    self.close();
                }
                Event::Text(text) => self.write(text.into_inner()),
                Event::CData(text) => self.write(text.into_inner()),
                Event::GeneralRef(name) => {
                    let reference = format!("&{};", name.into_inner());
                    self.write(unescape(&reference).map_err(broken)?.into_owned().into());
                }
                Event::Eof if self.open.len() > 1 => refuse!("the file is cut short: its XML does not end"),
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    fn open(&mut self, start: &BytesStart<'_>) -> Outcome<()> {
        let name = start.local_name().into_inner();
        let tag = TAGS.split(' ').find(|&tag| tag == name).unwrap_or_default();
        let mut node = Node { tag, ..Node::default() };
        self.groups += usize::from(node.tag == "group");
        if !self.open.last().is_some_and(|parent| is_cell(&node, parent)) {
            self.admit(start.attributes_raw().len())?;
        }
        node.attributes.reserve_exact(start.attributes_raw().trim_ascii().len());
        for attribute in start.attributes() {
            let attribute = attribute.map_err(broken)?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(broken)?;
            node.set(attribute.key.into_inner(), &value);
        }
        self.open.push(node);
        Ok(())
    }

    fn admit(&self, attribute_bytes: usize) -> Outcome<()> {
        if self.groups > limits::GROUP_DEPTH {
            refuse!("groups are nested more than {} deep, which is the limit", limits::GROUP_DEPTH);
        }
        if self.open.len() > limits::ELEMENT_DEPTH {
            refuse!("elements are nested more than {} deep, which is the limit", limits::ELEMENT_DEPTH);
        }
        self.budget.charge(ELEMENT_COST + 2 * attribute_bytes)
    }

    fn close(&mut self) {
        let Some(node) = self.open.pop() else { return };
        let Some(parent) = self.open.last_mut() else { return self.open.push(node) };
        self.groups -= usize::from(node.tag == "group");
        match node.tag {
            "" => {}
            "tile" if is_cell(&node, parent) => {
                let gid = node.get("gid").filter(|gid| !gid.trim().is_empty());
                parent.text.to_mut().extend([gid.unwrap_or("0"), ","]);
            }
            _ => parent.children.push(node),
        }
    }

    fn write(&mut self, text: Cow<'a, str>) {
        let Some(node) = self.open.last_mut() else { return };
        match node.tag {
            "data" | "chunk" | "property" | "item" if node.text.is_empty() => node.text = text,
            "data" | "chunk" | "property" | "item" => node.text.to_mut().push_str(&text),
            _ => {}
        }
    }
}

/// The oldest layers have an element for each cell. Those are gathered as CSV.
fn is_cell(node: &Node<'_>, parent: &Node<'_>) -> bool {
    node.tag == "tile" && matches!(parent.tag, "data" | "chunk")
}
