//! What an artist marks on frames: tags, slices, and names that count up.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use choque::Rect;

use crate::budget::Budget;
use crate::error::{Outcome, quoted, refuse};

/// A name, and the indices of its frames.
pub(crate) type Animation = (String, Vec<usize>);

pub(crate) struct Tag {
    pub(crate) name: String,
    pub(crate) frames: RangeInclusive<usize>,
}

/// A named box that may change from frame to frame.
pub(crate) struct Slice {
    pub(crate) name: String,
    /// Each holds from its frame on.
    keys: Vec<(usize, Rect)>,
}

impl Slice {
    pub(crate) fn new(name: String, mut keys: Vec<(usize, Rect)>) -> Slice {
        keys.sort_by_key(|key| key.0);
        Slice { name, keys }
    }

    /// A key with no area hides it.
    pub(crate) fn at(&self, frame: usize) -> Option<Rect> {
        let begun = &self.keys[..self.keys.partition_point(|key| key.0 <= frame)];
        begun.last().map(|key| key.1).filter(|rect| rect.w > 0.0 && rect.h > 0.0)
    }
}

/// Tags of one name make one animation.
pub(crate) fn tagged(tags: &[Tag], count: usize, budget: &Budget) -> Outcome<Vec<Animation>> {
    for Tag { name, frames } in tags {
        if frames.is_empty() || *frames.end() >= count {
            refuse!(
                "the tag {} has frames {} to {}, but there are {count}",
                quoted(name),
                frames.start(),
                frames.end()
            );
        }
        budget.charge_each(frames.end() - frames.start() + 1, 64)?;
    }
    Ok(grouped(tags.iter().map(|tag| (tag.name.as_str(), tag.frames.clone()))))
}

/// The frames whose names differ only in a final number.
pub(crate) fn numbered<'a>(names: impl Iterator<Item = &'a str>) -> Vec<Animation> {
    let mut animations =
        grouped(names.enumerate().filter_map(|(index, name)| Some((stem(name)?, index..=index))));
    animations.retain(|(_, frames)| frames.len() > 1);
    animations
}

/// `walk` of `walk_01.png`, `walk 3` or `walk#2`.
fn stem(name: &str) -> Option<&str> {
    let is_ending = |ending: &str| ending.bytes().all(|byte| byte.is_ascii_alphabetic());
    let name = name.rsplit_once('.').filter(|(_, ending)| is_ending(ending)).map_or(name, |parts| parts.0);
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    Some(stem.trim_end_matches([' ', '_', '-', '.', '/', ':', '#']))
        .filter(|word| stem != name && !word.is_empty())
}

/// In order of first mention, each with its frames in the file's order.
fn grouped<'a>(parts: impl Iterator<Item = (&'a str, RangeInclusive<usize>)>) -> Vec<Animation> {
    let (mut animations, mut places) = (Vec::<Animation>::new(), BTreeMap::new());
    for (name, frames) in parts {
        let place = *places.entry(name).or_insert_with(|| {
            animations.push((name.to_owned(), Vec::new()));
            animations.len() - 1
        });
        animations[place].1.extend(frames);
    }
    for (_, frames) in &mut animations {
        frames.sort_unstable();
        frames.dedup();
    }
    animations
}
