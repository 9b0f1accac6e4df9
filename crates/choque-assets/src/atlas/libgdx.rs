//! libGDX's atlas, in its old form (`xy`, `size`, `orig`, `offset`) and its new one (`bounds`, `offsets`).
//!
//! A blank line starts a page. A line without a colon names a page or a region, and its fields follow.

use std::collections::BTreeMap;

use super::model::{Atlas, ENTRY_COST, Entry};
use super::region::{Region, Turn};
use crate::budget::Budget;
use crate::error::{Outcome, quoted, refuse};
use crate::text;

const FIELDS: [&str; 8] = ["xy", "size", "bounds", "offset", "orig", "offsets", "rotate", "index"];

struct Fields<'a>(BTreeMap<&'a str, &'a str>);

impl Fields<'_> {
    fn numbers<const N: usize>(&self, name: &str) -> Outcome<Option<[f64; N]>> {
        let Some(value) = self.0.get(name) else { return Ok(None) };
        let numbers: Option<Vec<_>> = value.splitn(N, ',').map(text::finite).collect();
        match numbers.and_then(|numbers| numbers.try_into().ok()) {
            None => refuse!("its {name} is {}, where {N} numbers belong", quoted(value)),
            numbers => Ok(numbers),
        }
    }

    /// Four numbers, from one new field or two old ones.
    fn four(&self, new: &str, [first, second]: [&str; 2]) -> Outcome<Option<[f64; 4]>> {
        match (self.numbers(new)?, self.numbers(first)?, self.numbers(second)?) {
            (None, Some([a, b]), Some([c, d])) => Ok(Some([a, b, c, d])),
            (None, Some(_), None) | (None, None, Some(_)) => {
                refuse!("it has only one of {first} and {second}")
            }
            (numbers, ..) => Ok(numbers),
        }
    }

    fn region(&self) -> Outcome<Region> {
        let Some([x, y, w, h]) = self.four("bounds", ["xy", "size"])? else { refuse!("it has no bounds") };
        let turn = match self.0.get("rotate").copied() {
            None | Some("false" | "0") => Turn::None,
            Some("true" | "90") => Turn::Anticlockwise,
            Some("180") => Turn::Half,
            Some("270") => Turn::Clockwise,
            Some(turn) => refuse!("its rotate is {}, which is no quarter turn", quoted(turn)),
        };
        let region = Region::new([x, y], [w, h], turn)?;
        match self.four("offsets", ["offset", "orig"])? {
            None | Some([_, _, 0.0, 0.0]) => Ok(region),
            // The offset is from the bottom left.
            Some([left, bottom, width, height]) => {
                region.within([left, height - bottom - h], [width, height])
            }
        }
    }
}

pub(super) fn read(text: &str, budget: &Budget) -> Outcome<Atlas> {
    let text = text.replace("\r\n", "\n");
    let mut lines = text.split(['\n', '\r']).map(str::trim).peekable();
    let (mut atlas, mut starts_page, mut indexed) = (Atlas::default(), true, BTreeMap::<_, Vec<_>>::new());
    while let Some(name) = lines.next() {
        if name.is_empty() || name.contains(':') {
            starts_page = true;
            continue;
        }
        budget.charge(ENTRY_COST)?;
        let mut fields = Fields(BTreeMap::new());
        while let Some((key, value)) =
            lines.next_if(|line| line.contains(':')).and_then(|line| line.split_once(':'))
        {
            fields.0.extend(FIELDS.contains(&key.trim()).then(|| (key.trim(), value.trim())));
        }
        if std::mem::take(&mut starts_page) {
            atlas.pages.push(name.to_owned());
            continue;
        }
        let read = fields.region().and_then(|region| Ok((region, fields.numbers("index")?)));
        let (region, index) = read.map_err(|fault| fault.at(format_args!("frame {}", quoted(name))))?;
        let name = match index.map(|[index]| index as i64).filter(|&index| index >= 0) {
            None => name.to_owned(),
            Some(index) => {
                indexed.entry(name).or_default().push((index, atlas.entries.len()));
                format!("{name}#{index}")
            }
        };
        atlas.entries.push(Entry::new(name, atlas.pages.len() - 1, region));
    }
    indexed.into_values().for_each(|places| sort_by_index(&mut atlas.entries, places));
    Ok(atlas)
}

/// The packer lists an animation's frames in any order, and libGDX plays them by index.
fn sort_by_index(entries: &mut [Entry], mut indexed: Vec<(i64, usize)>) {
    let places: Vec<_> = indexed.iter().map(|&(_, place)| place).collect();
    indexed.sort_unstable();
    let sorted: Vec<_> = indexed.iter().map(|&(_, place)| entries[place].clone()).collect();
    places.into_iter().zip(sorted).for_each(|(place, entry)| entries[place] = entry);
}
