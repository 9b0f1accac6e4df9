//! Which frames of an export Aseprite's tags and slices mean.
//!
//! The exporter lists every tag and slice of every file by the sprite's own frame numbers, whatever it exports.
//! So only the frames' names tell of one tag, several files, split layers, a split grid or ignored empty frames.

use std::collections::{BTreeMap, BTreeSet};

use super::export_name::Name;
use super::model::Atlas;
use crate::animation::{self, Animation, Tag, final_number};
use crate::budget::Budget;
use crate::error::{Outcome, listed, quoted, refuse};

const ADVICE: &str =
    "export it with Split Tags and the default item filename, or load the Aseprite file itself";

pub(super) struct Export<'a> {
    pub(super) tags: &'a [Tag],
    /// Other tools write tags too, which count the frames as they are listed.
    pub(super) is_aseprite: bool,
}

/// What the tags and the names come to.
#[derive(Default)]
struct Reading {
    animations: Vec<Animation>,
    /// For each entry in turn, the sprite's frame. Those past the end are unknown.
    sprite_frames: Vec<Option<usize>>,
    doubts: Vec<String>,
}

/// The frames that come from one Aseprite file, each with its index in the atlas.
type Sprite<'a> = (String, Vec<(usize, &'a Name<'a>)>);

/// A frame of an animation: its file's title, its tag, and its index in the atlas.
type Member<'a> = (&'a str, &'a str, usize);

/// Fills in the animations, and the sprite's frame for each entry.
pub(super) fn apply(export: &Export<'_>, atlas: &mut Atlas, budget: &Budget) -> Outcome<()> {
    if export.tags.is_empty() && atlas.slices.is_empty() {
        return Ok(());
    }
    if let Some(Tag { name, frames }) = export.tags.iter().find(|tag| tag.frames.is_empty()) {
        refuse!("the tag {} runs backward, from {} to {}", quoted(name), frames.start(), frames.end());
    }
    let names: Vec<_> = atlas.entries.iter().map(|entry| entry.name.as_str()).collect();
    // Each name is held against each tag.
    budget.charge_each(export.tags.len(), names.iter().map(|name| 1 + name.len() / 32).sum())?;
    let mut reading = read(export, &names, budget)?;
    let known = reading.sprite_frames.iter().flatten().count();
    if !atlas.slices.is_empty() && known < names.len() {
        let slices = listed(atlas.slices.iter().map(|slice| slice.name.as_str()));
        reading.doubts.push(format!(
            "the frames' names don't tell which of them have the slices {slices}, so those are left out; \
             export all of one file's frames, or load the Aseprite file itself"
        ));
        reading.sprite_frames.clear();
    }
    atlas.entries.iter_mut().zip(reading.sprite_frames).for_each(|(entry, frame)| entry.sprite_frame = frame);
    atlas.animations = reading.animations;
    atlas.warnings.extend(reading.doubts);
    Ok(())
}

fn read(&Export { tags, is_aseprite }: &Export<'_>, names: &[&str], budget: &Budget) -> Outcome<Reading> {
    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    tags.iter().for_each(|tag| by_name.entry(tag.name.as_str()).or_default().push(tag));
    let parsed: Option<Vec<_>> =
        names.iter().map(|name| Name::parse(name, &by_name).filter(|_| is_aseprite)).collect();
    let (fits, counts_from) = (length(tags) <= names.len(), |first| counts_in_order(names, tags, first));
    let is_in_its_tag = |(index, name): (usize, &Name<'_>)| {
        name.tag.is_none_or(|tag| by_name[tag].iter().any(|tag| tag.frames.contains(&index)))
    };
    let is_whole =
        fits && parsed.iter().flatten().enumerate().all(is_in_its_tag) && (counts_from(0) || counts_from(1));
    let as_listed = |doubt: Option<&str>| {
        Ok(Reading {
            animations: animation::tagged(tags, names.len(), budget)?,
            sprite_frames: (0..names.len()).map(Some).collect(),
            doubts: Vec::from_iter(doubt.map(|doubt| format!("{doubt}. If that is wrong, {ADVICE}"))),
        })
    };
    let numbers: BTreeSet<_> = names.iter().map(|name| final_number(name).map(|parts| parts.1)).collect();
    let is_numbered = numbers.len() > 1 && !numbers.contains(&None);
    match parsed.filter(|parsed| is_default(parsed, tags, numbers.contains(&None))) {
        Some(parsed) if !is_whole => by_default_names(&parsed, tags, budget),
        Some(_) if !counts_from(0) => as_listed(Some(
            "the frames' names are taken to count from 1, and not to skip an empty first frame",
        )),
        _ if !fits => Ok(Reading { doubts: vec![left_out(tags)], ..Reading::default() }),
        _ if is_whole || !is_aseprite || !is_numbered => as_listed(None),
        _ => as_listed(Some(
            "the frames are taken to be the whole sprite in order, though their names skip or repeat numbers",
        )),
    }
}

/// Whether the names are Aseprite's own. One that it gave no number is a file's only frame, but names such as
/// `walk_1.ase`, or tags that reach further, show a form of the artist's.
fn is_default(parsed: &[Name<'_>], tags: &[Tag], any_has_no_digits: bool) -> bool {
    parsed.iter().any(|name| name.number > 0 || name.tag.is_some())
        || (any_has_no_digits && length(tags) <= 1)
}

/// The frames that a sprite with these tags has, at least.
fn length(tags: &[Tag]) -> usize {
    tags.iter().map(|tag| tag.frames.end().saturating_add(1)).max().unwrap_or(0)
}

/// Whether each name's number, counted from `first`, is its place in the list, or in a tag that it names.
fn counts_in_order(names: &[&str], tags: &[Tag], first: usize) -> bool {
    names.iter().enumerate().all(|(index, name)| {
        let Some(number) = final_number(name).and_then(|(_, number)| number.checked_sub(first)) else {
            return false;
        };
        let counts = |tag: &Tag| tag.frames.contains(&index) && index - tag.frames.start() == number;
        number == index || tags.iter().any(|tag| counts(tag) && name.contains(&tag.name))
    })
}

fn left_out(tags: &[Tag]) -> String {
    let tags = listed(tags.iter().map(|tag| tag.name.as_str()));
    format!(
        "the frames' names don't tell which of them have the tags {tags}, so those are left out; {ADVICE}"
    )
}

fn by_default_names(names: &[Name<'_>], tags: &[Tag], budget: &Budget) -> Outcome<Reading> {
    let sprites = animation::grouped(names.iter().enumerate().map(|frame| (frame.1.title, frame)));
    let mut reading = Reading::default();
    let members = if names.iter().any(|name| name.tag.is_some()) {
        Some(by_tag_in_name(names, tags, &mut reading.doubts))
    } else {
        by_number(&sprites, tags, &mut reading.doubts, budget)?
    };
    let Some(members) = members else { return Ok(Reading { doubts: vec![left_out(tags)], ..reading }) };
    // Nothing says which file a slice is from.
    if sprites.len() == 1 {
        reading.sprite_frames = names.iter().map(|name| sprite_frame(name, tags)).collect();
    }
    reading.animations = animations(&members, budget)?;
    reading.animations.iter_mut().for_each(|(_, frames)| put_in_order(frames, names));
    Ok(reading)
}

fn by_tag_in_name<'a>(names: &[Name<'a>], tags: &[Tag], doubts: &mut Vec<String>) -> Vec<Member<'a>> {
    let members: Vec<_> =
        names.iter().zip(0..).filter_map(|(name, index)| Some((name.title, name.tag?, index))).collect();
    // A file that lacks the one tag that was picked is exported whole.
    let named: BTreeSet<_> = members.iter().map(|&(_, tag, _)| tag).collect();
    if members.len() < names.len() && tags.iter().any(|tag| !named.contains(tag.name.as_str())) {
        doubts.push(format!("some frames' names have no tag, so they are in no animation; {ADVICE}"));
    }
    members
}

/// `None` if the numbers can't place the tags.
fn by_number<'a>(
    sprites: &'a [Sprite<'_>],
    tags: &'a [Tag],
    doubts: &mut Vec<String>,
    budget: &Budget,
) -> Outcome<Option<Vec<Member<'a>>>> {
    let Some((shares, is_sure)) = share_out(tags, sprites) else { return Ok(None) };
    doubts.extend((!is_sure).then(|| guessed(sprites, &shares)));
    let mut members = Vec::new();
    for (sprite @ (title, frames), tags) in sprites.iter().zip(shares) {
        let count = frame_count(sprite);
        if length(tags) > count {
            if may_be_a_part(tags, count) {
                return Ok(None);
            }
            doubts.push(format!(
                "the tags of {} run past its frames, so its last frames are taken to be empty ones that were \
                 ignored. If that is wrong, {ADVICE}",
                quoted(title)
            ));
        }
        for tag in tags {
            let within = frames.iter().filter(|(_, name)| tag.frames.contains(&name.number));
            budget.charge_each(within.clone().count(), 128)?;
            members.extend(within.map(|&(index, _)| (title.as_str(), tag.name.as_str(), index)));
        }
    }
    Ok(Some(members))
}

fn guessed(sprites: &[Sprite<'_>], shares: &[&[Tag]]) -> String {
    let owners =
        sprites.iter().zip(shares).filter_map(|((title, _), tags)| Some((title, &tags.first()?.name)));
    let firsts: Vec<_> =
        owners.take(8).map(|(title, tag)| format!("{} start at {}", quoted(title), quoted(tag))).collect();
    format!(
        "nothing says which file a tag is from, so it is guessed that those of {}. If that is wrong, {ADVICE}",
        firsts.join(", and those of ")
    )
}

/// A script may have sorted the names as text. Split layers and cells stay in the file's order.
fn put_in_order(frames: &mut Vec<usize>, names: &[Name<'_>]) {
    let by_number: BTreeMap<_, _> = frames.iter().map(|&index| (names[index].number, index)).collect();
    if by_number.len() == frames.len()
        && frames.windows(2).all(|two| names[two[0]].layer == names[two[1]].layer)
    {
        *frames = by_number.into_values().collect();
    }
}

fn frame_count((_, frames): &Sprite<'_>) -> usize {
    frames.iter().map(|(_, name)| name.number + 1).max().unwrap_or(0)
}

/// Whether `count` frames could be one tag or a range, which the export dialog numbers from 0 like a whole sprite.
fn may_be_a_part(tags: &[Tag], count: usize) -> bool {
    tags.iter()
        .map(|tag| (*tag.frames.start(), *tag.frames.end()))
        .any(|(from, to)| from >= count || from > 0 && to - from >= count - 1)
}

fn sprite_frame(name: &Name<'_>, tags: &[Tag]) -> Option<usize> {
    let Some(tag) = name.tag else { return Some(name.number) };
    let mut named = tags.iter().filter(|it| it.name == tag);
    named.next().filter(|_| named.next().is_none())?.frames.start().checked_add(name.number)
}

/// Each sprite's tags, and whether that is sure. They are listed sprite after sprite, and a sprite's are in order of
/// their first frames, the longer first.
fn share_out<'a>(tags: &'a [Tag], sprites: &[Sprite<'_>]) -> Option<(Vec<&'a [Tag]>, bool)> {
    if sprites.len() == 1 || tags.is_empty() {
        return Some((vec![tags; sprites.len()], true));
    }
    let starts_later = |a: &Tag, b: &Tag| a.frames.start() < b.frames.start();
    let is_nested =
        |a: &Tag, b: &Tag| a.frames.start() == b.frames.start() && a.frames.end() > b.frames.end();
    let fewest: Vec<_> = tags.chunk_by(|a, b| starts_later(a, b) || is_nested(a, b)).collect();
    if fewest.len() == sprites.len() {
        return Some((fewest, true));
    }
    // Some sprites have no tags, or a new sprite's tag looks like a nested one. Tags most often end where the sprite does.
    let (most, counts): (Vec<_>, Vec<_>) =
        (tags.chunk_by(starts_later).collect(), sprites.iter().map(frame_count).collect());
    let guess =
        || only_match(&fewest, &counts).or_else(|| (most.len() == counts.len()).then(|| most.clone()));
    split_at_ends(&most, tags, &counts).map(|shares| (shares, true)).or_else(|| Some((guess()?, false)))
}

/// For sprites that all have tags up to their last frames: each takes runs until one of them ends with it.
fn split_at_ends<'a>(runs: &[&[Tag]], mut tags: &'a [Tag], counts: &[usize]) -> Option<Vec<&'a [Tag]>> {
    let mut runs = runs.iter().peekable();
    let shares = counts.iter().map(|&count| {
        let (mut taken, mut reach) = (0, 0);
        while let Some(run) = runs.next_if(|_| reach < count) {
            (taken, reach) = (taken + run.len(), reach.max(length(run)));
        }
        tags.split_off(..taken).filter(|_| reach == count)
    });
    shares.collect::<Option<_>>().filter(|_| tags.is_empty())
}

/// Gives each run to a sprite that ends with it, in order, if the earliest way to do that is also the latest.
fn only_match<'a>(runs: &[&'a [Tag]], counts: &[usize]) -> Option<Vec<&'a [Tag]>> {
    let suits = |run: &[Tag], count: usize| length(run) == count;
    let (mut forward, mut backward) = (0..counts.len(), (0..counts.len()).rev());
    let earliest: Vec<_> =
        runs.iter().map(|run| forward.find(|&at| suits(run, counts[at]))).collect::<Option<_>>()?;
    let latest = runs.iter().rev().map(|run| backward.find(|&at| suits(run, counts[at])));
    let mut shares = vec![&[][..]; counts.len()];
    earliest.iter().zip(runs).for_each(|(&at, run)| shares[at] = run);
    latest.eq(earliest.into_iter().rev().map(Some)).then_some(shares)
}

/// A tag that several files have is `title/tag`.
fn animations(members: &[Member<'_>], budget: &Budget) -> Outcome<Vec<Animation>> {
    members.iter().try_for_each(|(title, tag, _)| budget.charge(title.len() + tag.len()))?;
    let mut titles = BTreeMap::<_, BTreeSet<_>>::new();
    members.iter().for_each(|&(title, tag, _)| _ = titles.entry(tag).or_default().insert(title));
    let name =
        |title, tag: &str| if titles[tag].len() > 1 { format!("{title}/{tag}") } else { tag.to_owned() };
    let named: Vec<_> = members.iter().map(|&(title, tag, index)| (name(title, tag), index)).collect();
    Ok(animation::in_file_order(named.iter().map(|(name, index)| (name.as_str(), *index))))
}
