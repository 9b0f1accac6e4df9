//! The names that Aseprite gives to exported frames by default: `{title} ({layer}) #{tag} {frame}.{extension}`.
//!
//! The layer is there when layers are split, the tag when tags are, and the frame when there are several.

use std::collections::BTreeMap;

use crate::animation::{Tag, split_ending};

pub(super) struct Name<'a> {
    /// The sprite's file, without its ending.
    pub(super) title: &'a str,
    pub(super) layer: Option<&'a str>,
    pub(super) tag: Option<&'a str>,
    /// It counts from the first frame that was picked for export, and counts empty ones that were left out.
    pub(super) number: usize,
}

pub(super) fn has_aseprite_ending(name: &str) -> bool {
    split_ending(name).is_some_and(|(_, ending)| matches!(ending, "ase" | "aseprite"))
}

impl<'a> Name<'a> {
    /// `None` for a name in another form. `tags` are the file's, by name.
    pub(super) fn parse(name: &'a str, tags: &BTreeMap<&str, Vec<&Tag>>) -> Option<Name<'a>> {
        let (stem, _) = split_ending(name)?;
        // A tag of one frame has no number after it, but its own name may end in one.
        let is_lone = |tag| {
            tags.get(tag).is_some_and(|tags| tags.iter().any(|it| it.frames.start() == it.frames.end()))
        };
        let ends_in_tag = stem.split_once(" #").is_some_and(|(_, tag)| is_lone(tag));
        let (stem, number) = split_number(stem).filter(|_| !ends_in_tag).unwrap_or((stem, 0));
        let tagged = stem.split_once(" #").filter(|(_, tag)| tags.contains_key(tag));
        let (stem, tag) = tagged.map_or((stem, None), |(stem, tag)| (stem, Some(tag)));
        let layered = stem.strip_suffix(')').and_then(|stem| stem.split_once(" ("));
        let (title, layer) = layered.map_or((stem, None), |(title, layer)| (title, Some(layer)));
        Some(Name { title, layer, tag, number })
    }
}

/// Aseprite pads no number, and a sprite has fewer than 65,536 frames.
fn split_number(stem: &str) -> Option<(&str, usize)> {
    let (rest, digits) = stem.rsplit_once(' ')?;
    let number = digits.parse::<u16>().ok().filter(|number| number.to_string() == digits)?;
    Some((rest, number.into()))
}
