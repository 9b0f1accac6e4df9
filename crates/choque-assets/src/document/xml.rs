//! TMX, TSX and TX files.

use std::borrow::Cow;
use std::fmt::Display;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{Budget, Node};
use crate::error::{Fault, Outcome, refuse};
use crate::property::Property;

/// Elements that are not listed are dropped, with all they hold.
const TAGS: &str = "tile object property properties chunk data layer objectgroup imagelayer group map \
    tileset template image tileoffset ellipse capsule point polygon polyline item animation frame";

pub(super) fn parse(text: &str) -> Outcome<Node<'_>> {
    let mut reader = Reader::from_str(text);
    let mut tree = Tree { open: vec![Node::default()], groups: 0, budget: Budget::default() };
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

struct Tree<'a> {
    /// The elements not yet closed, under one that stands for the file.
    open: Vec<Node<'a>>,
    groups: usize,
    budget: Budget,
}

impl<'a> Tree<'a> {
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
        let mut node = Node::new(TAGS.split(' ').find(|&tag| tag == name).unwrap_or_default());
        self.groups += usize::from(node.tag == "group");
        if !self.open.last().is_some_and(|parent| is_cell(&node, parent)) {
            self.budget.admit(self.open.len(), self.groups)?;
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

    fn close(&mut self) {
        let Some(node) = self.open.pop() else { return };
        let Some(parent) = self.open.last_mut() else { return self.open.push(node) };
        self.groups -= usize::from(node.tag == "group");
        match node.tag {
            "" => {}
            "tile" if is_cell(&node, parent) => {
                parent.text.to_mut().extend([node.filled("gid").unwrap_or("0"), ","]);
            }
            "properties" => parent.properties.extend(node.properties),
            "property" => {
                let name = node.get("name").unwrap_or_default().to_owned();
                parent.properties.insert(name, value(node));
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

fn value(node: Node<'_>) -> Property {
    match (node.get("type").unwrap_or_default(), node.get("value")) {
        ("class", _) => Property::Class(node.properties),
        ("list", _) => Property::List(node.children.into_iter().map(value).collect()),
        (kind, Some(text)) => Property::parse(kind, text),
        (kind, None) => Property::parse(kind, &node.text.replace("\r\n", "\n")),
    }
}
