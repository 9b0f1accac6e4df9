//! What an artist marks on frames: tags, slices, and names that count up.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use choque::Rect;

use crate::budget::Budget;
use crate::error::{Outcome, quoted, refuse};

/// A name, and the indices of its frames.
pub(crate) type Animation = (String, Vec<usize>);

/// A run of frames, by the sprite's own numbers.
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

/// For a file that has all the sprite's frames, in order. Tags of one name make one animation.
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
    Ok(in_file_order(tags.iter().flat_map(|tag| tag.frames.clone().map(|index| (tag.name.as_str(), index)))))
}

/// The animations of these names and frames, each with its frames in the file's order.
pub(crate) fn in_file_order<'a>(members: impl Iterator<Item = (&'a str, usize)>) -> Vec<Animation> {
    let mut animations = grouped(members);
    for (_, frames) in &mut animations {
        frames.sort_unstable();
        frames.dedup();
    }
    animations
}

/// The frames whose names differ only in a final number, in the order of that number. Packers list them in any.
pub(crate) fn numbered<'a>(names: impl Iterator<Item = &'a str>) -> Vec<Animation> {
    let members = names.enumerate().filter_map(|(index, name)| {
        let (stem, number) = final_number(name).filter(|(stem, _)| !stem.is_empty())?;
        Some((stem, (number, index)))
    });
    let animations = grouped(members).into_iter().filter(|(_, frames)| frames.len() > 1);
    let by_number = |(name, mut frames): (String, Vec<(usize, usize)>)| {
        frames.sort_unstable();
        (name, frames.into_iter().map(|(_, index)| index).collect())
    };
    animations.map(by_number).collect()
}

/// `walk` and 2, of `walk_02.png`, `walk 2`, `walk#2` or `walk (2).png`.
pub(crate) fn final_number(name: &str) -> Option<(&str, usize)> {
    let name = split_ending(name).map_or(name, |parts| parts.0);
    let (name, bracket) = name.strip_suffix(')').map_or((name, ""), |name| (name, "("));
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let number = name[stem.len()..].parse().ok()?;
    Some((stem.strip_suffix(bracket)?.trim_end_matches([' ', '_', '-', '.', '/', ':', '#']), number))
}

/// `walk 2` and `png`, of `walk 2.png`.
pub(crate) fn split_ending(name: &str) -> Option<(&str, &str)> {
    name.rsplit_once('.').filter(|(_, ending)| ending.bytes().all(|byte| byte.is_ascii_alphabetic()))
}

/// In order of first mention.
pub(crate) fn grouped<'a, T>(members: impl Iterator<Item = (&'a str, T)>) -> Vec<(String, Vec<T>)> {
    let (mut groups, mut places) = (Vec::<(String, Vec<T>)>::new(), BTreeMap::new());
    for (name, member) in members {
        let place = *places.entry(name).or_insert_with(|| {
            groups.push((name.to_owned(), Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(member);
    }
    groups
}
