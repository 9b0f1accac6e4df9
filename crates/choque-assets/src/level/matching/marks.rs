//! The tests that the table of `habits` is made of.

use Test::*;

use super::item::Item;
use super::matches::{Match, Says};
use crate::error::quoted;
use crate::level::words::{affirms, ends_with, has_word, is_one_of, letters};
use crate::map::{CollisionShape, Label, Owner, Tile};
use crate::property::Property;

pub(super) type Words = &'static [&'static str];

const SOLID_PROPERTIES: Words = &["collide", "collidable", "collision", "solid", "blocked"];
pub(super) const ART: Words = &["bg", "background", "sky", "shadow", "decor", "decoration", "deco", "decal"];
/// The letters of what can be stood on and jumped through.
pub(super) const SEMISOLID: Words =
    &["semisolid", "jumpthrough", "jumpthru", "dropthrough", "dropthru", "collidetop", "collidestop"];
/// Names of properties that make the top face block, and then the other faces.
const TOPS: Words = &["collideup", "collidesup", "solidtop", "topsolid", "collisiontop", "topcollision"];
const OTHER_FACES: Words = &["down", "bottom", "left", "right"];
const FACE_VERBS: Words = &["collide", "collision", "solid"];

pub(super) enum Test {
    /// A property of `SOLID_PROPERTIES`, true or false, or `bodyType` = `static`.
    Solidity,
    /// Only the "no" of `Solidity`.
    Exemption,
    /// A property that says one-way, true or false.
    OneWayProperty,
    /// A true property with one of these names.
    True(Words),
    /// A true property that is not blank, with one of these words in its name.
    PropertyWord(Words),
    /// The same, as a member of a class-typed property.
    MemberWord(Words),
    /// One of these words in the name. After "no", "non", "not" or "semi", it says no.
    Word(Words),
    /// Only the "no" of `Word`.
    Denial(Words),
    ClassWord(Words),
    Tag(Words),
    NameIs(Words),
    ClassIs(Words),
    /// A name whose last words are these.
    Ending(Words),
    /// One of these runs of letters in the name, the class or a tag, however it is split.
    Letters(Words),
    /// A tile's collision shapes.
    Shapes,
    OneWayShapes,
    /// The only layer of its kind.
    Only,
    /// It says no, if the item or its layer is named as art.
    IsArt,
    /// Another test, whose yes is a no for art.
    NoArt(&'static Test),
    /// Another test, but not on a floor that is seen from above.
    NoFloor(&'static Test),
    /// Another test, but not on a tile object or a layer that has any.
    Drawn(&'static Test),
}

impl Test {
    pub(super) fn on(&self, says: Says, item: Item<'_>) -> Option<Match> {
        let (name, class) = (item.name(), item.class());
        let by = |field: &str, text: &str| Match::by(says, item, field, text);
        let word =
            |field, text, words| affirms(text, words).map(|is_yes| Match { is_yes, ..by(field, text) });
        let property = |fits: &dyn Fn(&Label, &str) -> bool| {
            item.labels().find_map(|label| Match::by_property(says, item, label, &|name| fits(label, name)))
        };
        let tag = |fits: &dyn Fn(&str) -> bool| {
            item.tags().find(|tag| fits(tag)).map(|tag| Match::by_tag(says, item, tag))
        };
        let shapes =
            |reason: &str| Match { on: Owner::Tile, ..Match::yes(says, item, reason.to_owned(), "") };
        let is_yes = |found: &Match| found.is_yes;
        match *self {
            Solidity => item.labels().find_map(|label| solidity(says, item, label)),
            Exemption => Solidity.on(says, item).filter(|found| !found.is_yes),
            OneWayProperty => item.labels().find_map(|label| {
                let has_other_faces = blocks_elsewhere(label);
                Match::by_property(says, item, label, &|name| {
                    has_one_way(name) && !(has_other_faces && is_top(name))
                })
            }),
            True(names) => property(&|_, name| is_one_of(name, names)).filter(is_yes),
            PropertyWord(words) => {
                property(&|label, name| has_word(name, words) && !is_blank(label, name)).filter(is_yes)
            }
            MemberWord(words) => {
                item.labels().find_map(|label| member(label, words)).map(|path| by("property", &path))
            }
            Word(words) => word("name", name, words),
            Denial(words) => word("name", name, words).filter(|found| !found.is_yes),
            ClassWord(words) => word("class", class, words),
            Tag(words) => tag(&|tag| has_word(tag, words)),
            NameIs(names) => is_one_of(name, names).then(|| by("name", name)),
            ClassIs(names) => is_one_of(class, names).then(|| by("class", class)),
            Ending(words) => ends_with(name, words).then(|| by("name", name)),
            Letters(runs) if has_letters(name, runs) => Some(by("name", name)),
            Letters(runs) if has_letters(class, runs) => Some(by("class", class)),
            Letters(runs) => tag(&|tag| has_letters(tag, runs)),
            Shapes => (!item.tile?.shapes().is_empty()).then(|| shapes("tile collision shapes")),
            OneWayShapes => {
                collision_shapes(item.tile?).any(|shape| shape.1).then(|| shapes("one-way collision shapes"))
            }
            Only => {
                let kind = if item.owner == Owner::IntGrid { "IntGrid" } else { "tile layer" };
                item.setting.is_only.then(|| Match::yes(says, item, format!("being the only {kind}"), name))
            }
            IsArt => is_art(item).then(|| Match::no(says, item)),
            NoArt(test) => {
                test.on(says, item).map(|found| Match { is_yes: found.is_yes && !is_art(item), ..found })
            }
            NoFloor(test) => test.on(says, item).filter(|_| !item.setting.is_floor),
            Drawn(test) => test.on(says, item).filter(|_| is_drawn(item)),
        }
    }
}

fn is_art(item: Item<'_>) -> bool {
    has_word(item.name(), ART) || has_word(item.layer.name(), ART)
}

fn is_drawn(item: Item<'_>) -> bool {
    let objects = item.object.map_or(&item.layer.objects[..], std::slice::from_ref);
    objects.iter().all(|object| object.tile.is_none())
}

fn is_blank(label: &Label, property: &str) -> bool {
    matches!(&label.properties[property], Property::Text(text) if text.is_empty())
}

fn has_letters(name: &str, runs: Words) -> bool {
    let name = letters(name);
    runs.iter().any(|run| name.contains(run))
}

fn solidity(says: Says, item: Item<'_>, label: &Label) -> Option<Match> {
    Match::by_property(says, item, label, &|name| is_one_of(name, SOLID_PROPERTIES)).or_else(|| {
        let is_static = |value: &Property| matches!(value, Property::Text(text) if letters(text) == "static");
        let (name, _) =
            label.properties.iter().find(|(name, value)| is_static(value) && letters(name) == "bodytype")?;
        let reason = format!("{} property {} = \"static\"", item.owner.noun(), quoted(name));
        Some(Match { on: label.owner, ..Match::yes(says, item, reason, &format!("{name}=static")) })
    })
}

/// The path of a true member, as in `physics.collides`.
fn member(label: &Label, words: Words) -> Option<String> {
    label.properties.iter().find_map(|(name, value)| {
        let Property::Class(members) = value else { return None };
        let is_true = |(member, value): &(&String, &Property)| {
            **value == Property::Bool(true) && has_word(member, words)
        };
        Some(format!("{name}.{}", members.iter().find(is_true)?.0))
    })
}

fn has_one_way(name: &str) -> bool {
    has_letters(name, &["oneway"]) || has_letters(name, SEMISOLID) || is_one_of(name, TOPS)
}

/// Whether a property speaks of the top face alone, and leaves the others to properties of their own.
fn is_top(name: &str) -> bool {
    has_letters(name, FACE_VERBS) && has_letters(name, &["top", "up"])
}

fn blocks_elsewhere(label: &Label) -> bool {
    verdict(label, |name| has_letters(name, FACE_VERBS) && has_letters(name, OTHER_FACES)) == Some(true)
}

/// A true property outranks a false one.
fn verdict(label: &Label, fits: impl Fn(&str) -> bool) -> Option<bool> {
    label.truths().filter(|(name, _)| fits(name)).map(|(_, truth)| truth).max()
}

/// Whether a label takes what it is on out of the solids.
pub(super) fn exempts(label: &Label) -> bool {
    verdict(label, |name| is_one_of(name, SOLID_PROPERTIES)) == Some(false)
}

/// A tile's collision shapes that are not exempt, each with whether it is one-way.
pub(crate) fn collision_shapes(tile: &Tile) -> impl Iterator<Item = (&CollisionShape, bool)> {
    let of_all = tile.description().and_then(|tile| verdict(&tile.shapes_label, has_one_way));
    tile.shapes().iter().filter(|shape| !exempts(&shape.label)).map(move |shape| {
        let by_class = || has_one_way(&shape.label.class).then_some(true);
        (shape, verdict(&shape.label, has_one_way).or_else(by_class).or(of_all).unwrap_or(false))
    })
}
