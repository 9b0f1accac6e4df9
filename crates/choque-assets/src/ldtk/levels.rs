//! The levels of a project: their names, their places, and which of them a load is to read.

use std::collections::{BTreeMap, BTreeSet};

use choque::Rect;

use super::schema::{Level, Root, World};
use crate::budget::Budget;
use crate::error::{Outcome, listed, quoted, refuse};
use crate::json;
use crate::map::neighbors;

const LEVEL_COST: usize = 1024;

/// A level, with its place among the others.
pub(super) struct Entry<'a> {
    pub(super) level: Level<'a>,
    /// Its identifier, after its world's only if it would not be unique.
    pub(super) name: String,
    world: String,
    pub(super) depth: i32,
    /// In its world.
    pub(super) rect: Rect,
    /// Whether the file gives that place. The other layouts are a row or a column.
    pub(super) has_position: bool,
}

/// The levels of the project itself, and then those of its worlds.
pub(super) fn entries<'a>(root: &Root<'a>, budget: &Budget) -> Outcome<Vec<Entry<'a>>> {
    let Root { levels, worlds, world_layout, .. } = *root;
    let mut all =
        Vec::from_iter(levels.map(|levels| World { identifier: String::new(), levels, world_layout }));
    for world in worlds.map_or(Ok(Vec::new()), |worlds| json::items(worlds, LEVEL_COST, budget))? {
        all.push(json::part(world, "a world")?);
    }
    let mut entries = Vec::new();
    for world in all {
        let layout = world.world_layout.map_or("", |layout| layout.get().trim_matches('"'));
        let axis = usize::from(layout == "LinearVertical");
        let mut line_ends = BTreeMap::new();
        for level in json::items(world.levels, LEVEL_COST + 4 * world.identifier.len(), budget)? {
            let level: Level<'a> = json::part(level, "a level")?;
            let (depth, size) = (level.world_depth.unwrap_or(0), [level.px_wid, level.px_hei].map(f64::from));
            let position =
                level.world_x.zip(level.world_y).filter(|_| ["Free", "GridVania"].contains(&layout));
            let end: &mut [f64; 2] = line_ends.entry(depth).or_default();
            let (x, y) = position.unwrap_or((*end).into());
            end[axis] += size[axis];
            let (name, world) = (level.identifier.clone(), world.identifier.clone());
            let rect = Rect::new(x, y, size[0], size[1]);
            entries.push(Entry { level, name, world, depth, rect, has_position: position.is_some() });
        }
    }
    let mut uses = BTreeMap::new();
    entries.iter().for_each(|entry| *uses.entry(entry.name.clone()).or_insert(0) += 1);
    for entry in entries.iter_mut().filter(|entry| uses[&entry.name] > 1 && !entry.world.is_empty()) {
        entry.name = entry.full_name();
    }
    if entries.is_empty() {
        refuse!("the project has no levels");
    }
    Ok(entries)
}

impl Entry<'_> {
    fn full_name(&self) -> String {
        format!("{}/{}", self.world, self.level.identifier)
    }

    fn is_called(&self, name: &str) -> bool {
        name == self.name || name == self.full_name() || self.level.iid.as_deref() == Some(name)
    }

    pub(super) fn neighbors(&self, entries: &[Entry<'_>], budget: &Budget) -> Outcome<Vec<String>> {
        budget.charge(entries.len())?;
        let is_beside = |other: &&Entry<'_>| {
            other.depth == self.depth && other.world == self.world && !std::ptr::addr_eq(*other, self)
        };
        neighbors(self.rect, entries.iter().filter(is_beside).map(|other| (&*other.name, other.rect)), budget)
    }
}

/// The index of the level with this name or iid.
pub(super) fn find(entries: &[Entry<'_>], name: &str) -> Outcome<usize> {
    match entries.iter().position(|entry| entry.is_called(name)) {
        Some(index) => Ok(index),
        None => {
            let all = listed(entries.iter().map(|entry| entry.name.as_str()));
            refuse!("no level is called {}. The project has {all}", quoted(name))
        }
    }
}

/// The indices of the levels that are `wanted`, or else of the first world's. A world stands for its levels of one depth.
pub(super) fn pick(entries: &[Entry<'_>], wanted: Option<&[String]>, depth: i32) -> Outcome<Vec<usize>> {
    let Some(wanted) = wanted else { return of_world(entries, &entries[0].world, depth) };
    let mut picked = BTreeSet::new();
    for name in wanted {
        match find(entries, name) {
            Err(_) if entries.iter().any(|entry| entry.world == *name) => {
                picked.extend(of_world(entries, name, depth)?)
            }
            found => _ = picked.insert(found?),
        }
    }
    let worlds = BTreeSet::from_iter(picked.iter().map(|&at| entries[at].world.as_str()));
    if worlds.len() > 1 {
        refuse!("the levels must be of one world, and these are of {}", listed(worlds));
    }
    Ok(picked.into_iter().collect())
}

fn of_world(entries: &[Entry<'_>], world: &str, depth: i32) -> Outcome<Vec<usize>> {
    let levels = || (0..entries.len()).filter(|&at| entries[at].world == world);
    let picked = Vec::from_iter(levels().filter(|&at| entries[at].depth == depth));
    if picked.is_empty() {
        let depths = BTreeSet::from_iter(levels().map(|at| entries[at].depth));
        let depths = Vec::from_iter(depths.iter().take(30).map(i32::to_string)).join(", ");
        refuse!("no level is at depth {depth}. The world has the depths {depths}");
    }
    Ok(picked)
}
