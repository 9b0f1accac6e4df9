//! A `.world` file: maps, each with its place, that are listed or found by a pattern.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use choque::Rect;
use regex_lite::RegexBuilder;

use super::maps::Maps;
use super::schema::{Pattern, World, point};
use super::syntax::parse;
use crate::budget::Budget;
use crate::error::{Fault, Outcome, listed, quoted, refuse};
use crate::map::{Map, Pictures, neighbors};
use crate::options::LevelOptions;
use crate::source::Files;
use crate::{files, text};

const ENTRY_COST: usize = 1024;
/// The most bytes that a compiled pattern may take. A search takes time in proportion.
const MAX_PATTERN: usize = 16 << 10;

/// A map of the world.
struct Entry {
    /// As the world spells it.
    file_name: String,
    /// Its place, and the size that the world remembers.
    rect: Rect,
}

pub(super) async fn read(
    world: &World,
    file: &Path,
    options: &LevelOptions,
    maps: &mut Maps,
    files: &mut Files<'_>,
    pictures: &mut Pictures<'_>,
) -> Outcome<Vec<Map>> {
    let mut entries = entries(world, file, options, files)?;
    let names = names(&entries);
    let picked = pick(&entries, &names, options.levels.as_deref())?;

    // All are read in one round, before any of them asks for its tilesets.
    let paths: Vec<PathBuf> = picked.iter().map(|&at| files::resolve(file, &entries[at].file_name)).collect();
    files.prefetch(&paths).await;
    let contents =
        BTreeMap::from_iter(BTreeSet::from_iter(&paths).into_iter().map(|path| (path, files.read(path))));

    let (mut loaded, mut seen) = (Vec::new(), BTreeSet::new());
    for (&at, path) in picked.iter().zip(&paths) {
        let read = async {
            let bytes = contents[path].as_ref().map_err(Fault::clone)?;
            if !seen.insert(path) {
                files.budget.charge(bytes.len())?;
            }
            let text = text::decode(bytes)?;
            maps.read(&parse(&text, files.budget)?.into_map()?, path, files, pictures).await
        };
        let mut map = read.await.map_err(|fault| fault.at(format_args!("map {}", path.display())))?;
        map.name.clone_from(&names[at]);
        map.move_to([entries[at].rect.x, entries[at].rect.y]);
        entries[at].rect = map.area();
        loaded.push(map);
    }
    for (map, &at) in loaded.iter_mut().zip(&picked) {
        let others = (0..entries.len()).filter(|&other| other != at);
        let others = others.map(|other| (names[other].as_str(), entries[other].rect));
        map.neighbors = neighbors(entries[at].rect, others, files.budget)?;
    }
    Ok(loaded)
}

/// The maps that are listed, and then those that the patterns find.
fn entries(world: &World, file: &Path, options: &LevelOptions, files: &Files<'_>) -> Outcome<Vec<Entry>> {
    let mut entries = Vec::new();
    for map in &world.maps {
        if map.file_name.is_empty() {
            refuse!("one of its maps has no fileName");
        }
        let ([x, y], [w, h]) = (point(map.x, map.y), point(map.width, map.height));
        files.budget.charge(ENTRY_COST + 2 * file.as_os_str().len())?;
        entries.push(Entry { file_name: map.file_name.clone(), rect: Rect::new(x, y, w, h) });
    }
    if world.patterns.is_empty() {
        return Ok(entries);
    }
    let Some(mut folder) =
        options.folder.clone().or_else(|| files.source.beside(file)).or(options.levels.clone())
    else {
        refuse!(
            "its patterns need the names of the files beside it, which read can't list. Give them as levels"
        );
    };
    folder.sort();
    let mut known = BTreeSet::from_iter(entries.iter().map(|entry| entry.file_name.clone()));
    for pattern in &world.patterns {
        let found = matches(pattern, &folder, files.budget);
        let found = found.map_err(|fault| fault.at(format_args!("pattern {}", quoted(&pattern.regexp))))?;
        entries.extend(found.into_iter().filter(|entry| known.insert(entry.file_name.clone())));
    }
    Ok(entries)
}

fn matches(pattern: &Pattern, folder: &[String], budget: &Budget) -> Outcome<Vec<Entry>> {
    budget.charge(MAX_PATTERN + 64 * pattern.regexp.len())?;
    let regex = RegexBuilder::new(&pattern.regexp).size_limit(MAX_PATTERN).build();
    let regex = regex.map_err(|error| Fault::new(format!("it can't be used: {error}")))?;
    if regex.captures_len() != 3 {
        refuse!("it must have two groups in brackets, for x and y");
    }
    let step = [pattern.multiplier_x, pattern.multiplier_y].map(|step| step.unwrap_or(1.0));
    let (offset, size) = (point(pattern.offset_x, pattern.offset_y), [pattern.map_width, pattern.map_height]);
    let mut entries = Vec::new();
    for name in folder {
        budget.charge(ENTRY_COST + 64 * name.len())?;
        let Some(groups) = regex.captures(name) else { continue };
        let place = |axis: usize| {
            let index = groups.get(axis + 1).and_then(|group| text::finite(group.as_str()));
            let fault = || Fault::new(format!("its groups find no two numbers in {}", quoted(name)));
            index.map(|index| index * step[axis] + offset[axis]).ok_or_else(fault)
        };
        let [w, h] = [0, 1].map(|axis| size[axis].unwrap_or(step[axis].abs()));
        entries.push(Entry { file_name: name.clone(), rect: Rect::new(place(0)?, place(1)?, w, h) });
    }
    Ok(entries)
}

/// A map goes by its file's name without the ending. Where files share that, they go by their whole paths, and a file
/// that is placed again has a number after its name.
fn names(entries: &[Entry]) -> Vec<String> {
    let stem = |entry: &Entry| {
        let path = entry.file_name.replace('\\', "/");
        Path::new(&path).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    };
    let mut files = BTreeMap::<_, BTreeSet<_>>::new();
    entries.iter().for_each(|entry| _ = files.entry(stem(entry)).or_default().insert(&entry.file_name));
    let mut uses = BTreeMap::new();
    let name = |entry: &Entry| {
        let name = Some(stem(entry)).filter(|stem| files[stem].len() == 1).unwrap_or(entry.file_name.clone());
        // No file's stem holds a slash.
        match *uses.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 => name,
            count => format!("{name}/{count}"),
        }
    };
    entries.iter().map(name).collect()
}

/// The indices of the maps that are wanted, by their names or their files' names.
fn pick(entries: &[Entry], names: &[String], wanted: Option<&[String]>) -> Outcome<Vec<usize>> {
    if entries.is_empty() {
        refuse!("the world has no maps");
    }
    let Some(wanted) = wanted else { return Ok((0..entries.len()).collect()) };
    let mut picked = BTreeSet::new();
    for name in wanted {
        match (0..names.len()).find(|&at| names[at] == *name || entries[at].file_name == *name) {
            Some(at) => picked.insert(at),
            None => {
                let all = listed(names.iter().map(String::as_str));
                refuse!("no level is called {}. The world has {all}", quoted(name))
            }
        };
    }
    Ok(picked.into_iter().collect())
}
