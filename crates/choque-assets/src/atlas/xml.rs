//! The XML of Starling and Sparrow, which Kenney's packs use too.

use std::fmt::Display;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::model::{Atlas, ENTRY_COST, Entry};
use super::region::{Region, Turn};
use crate::budget::Budget;
use crate::error::{Fault, Outcome, quoted, refuse};
use crate::text;

pub(super) fn read(text: &str, budget: &Budget) -> Outcome<Atlas> {
    let (mut reader, mut atlas, mut depth) = (Reader::from_str(text), Atlas::default(), 0);
    loop {
        let event = reader.read_event().map_err(broken)?;
        if let Event::Start(element) | Event::Empty(element) = &event {
            budget.charge(ENTRY_COST)?;
            match (depth, element.local_name().into_inner()) {
                (0, "TextureAtlas") => atlas.pages.push(attribute(element, "imagePath")?.unwrap_or_default()),
                (0, root) => refuse!("this XML is a {}, not a \"TextureAtlas\"", quoted(root)),
                (_, "SubTexture") => atlas.entries.push(entry(element, atlas.pages.len() - 1)?),
                _ => {}
            }
        }
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            Event::Eof if depth > 0 => refuse!("the file is cut short: its XML does not end"),
            Event::Eof => return Ok(atlas),
            _ => {}
        }
    }
}

fn broken(error: impl Display) -> Fault {
    Fault::new(format!("the XML is broken: {error}"))
}

fn attribute(element: &BytesStart<'_>, name: &str) -> Outcome<Option<String>> {
    let Some(found) = element.try_get_attribute(name).map_err(broken)? else { return Ok(None) };
    Ok(Some(found.normalized_value(XmlVersion::Implicit1_0).map_err(broken)?.into_owned()))
}

fn entry(element: &BytesStart<'_>, page: usize) -> Outcome<Entry> {
    let Some(name) = attribute(element, "name")? else { refuse!("a SubTexture has no name") };
    let region = region(element).map_err(|fault| fault.at(format_args!("frame {}", quoted(&name))))?;
    Ok(Entry::new(name, page, region))
}

fn region(element: &BytesStart<'_>) -> Outcome<Region> {
    let number = |name: &str, default: Option<f64>| {
        let value = attribute(element, name)?.map_or(default, |value| text::finite(&value));
        value.ok_or_else(|| Fault::new(format!("its {name} is missing, or is no number")))
    };
    let (corner, [w, h]) =
        ([number("x", None)?, number("y", None)?], [number("width", None)?, number("height", None)?]);
    // The size is as it lies on the page, and Starling turns it anticlockwise to show it.
    let region = match attribute(element, "rotated")?.map(|flag| flag.trim().to_ascii_lowercase()).as_deref()
    {
        Some("true" | "1") => Region::new(corner, [h, w], Turn::Clockwise)?,
        Some("false" | "0") | None => Region::new(corner, [w, h], Turn::None)?,
        Some(flag) => refuse!("its rotated is {}, not true or false", quoted(flag)),
    };
    let [x, y, w, h] = ["frameX", "frameY", "frameWidth", "frameHeight"].map(|name| number(name, Some(0.0)));
    match [w?, h?] {
        [0.0, _] | [_, 0.0] => Ok(region),
        size => region.within([-x?, -y?], size),
    }
}
