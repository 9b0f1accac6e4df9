//! Reading the marks on one label, for the table of `habits`.

use Test::*;

use super::question::{Answer, Mark, Subject, by_property};
use super::words::{affirms, ends_with, has_word, is_one_of, letters};
use crate::error::quoted;
use crate::map::{Label, Object, Tile};
use crate::property::Property;

pub(super) type Words = &'static [&'static str];

const SOLID_PROPERTIES: Words = &["collide", "collidable", "collision", "solid", "blocked"];

pub(super) enum Test {
    /// A property of `SOLID_PROPERTIES`, true or false, or `bodyType` = `static`.
    Solidity,
    /// Only the "no" of `Solidity`.
    Exemption,
    /// A property with `oneway` in its letters, true or false.
    OneWay,
    /// A true property with one of these names.
    True(Words),
    /// A true property with one of these words in its name.
    PropertyWord(Words),
    /// The same, as a member of a class-typed property.
    MemberWord(Words),
    /// One of these words in the name. After "no", "non" or "not", it says no.
    Word(Words),
    /// Only the "no" of `Word`.
    Denial(Words),
    ClassWord(Words),
    Tag(Words),
    NameIs(Words),
    ClassIs(Words),
    /// A name whose last words are these.
    Ending(Words),
    /// These letters in the name or a tag, however they are split.
    Letters(&'static str),
    /// A tile's collision shapes.
    Shapes,
    Any,
}

impl Test {
    pub(super) fn on(&self, subject: Subject<'_>) -> Option<Answer> {
        let (name, class) = (subject.name(), subject.class());
        let found =
            |field: &str, text: &str| Answer::from(subject.mark(format!("{field} {}", quoted(text)), text));
        let word = |field, text, words| {
            affirms(text, words).map(|yes| if yes { found(field, text) } else { Answer::No })
        };
        let property = |fits: &dyn Fn(&str) -> bool| {
            subject.labels().find_map(|label| by_property(subject, label, fits))
        };
        let tag = |fits: &dyn Fn(&str) -> bool| {
            subject.tags().find(|tag| fits(tag)).map(|tag| subject.tag_mark(tag).into())
        };
        let is_yes = |answer: &Answer| matches!(answer, Answer::Yes(_));
        match *self {
            Solidity => subject.labels().find_map(|label| solidity(subject, label)),
            Exemption => Solidity.on(subject).filter(|answer| !is_yes(answer)),
            OneWay => property(&says_one_way),
            True(names) => property(&|name| is_one_of(name, names)).filter(is_yes),
            PropertyWord(words) => property(&|name| has_word(name, words)).filter(is_yes),
            MemberWord(words) => subject.labels().find_map(|label| member(subject, label, words)),
            Word(words) => word("name", name, words),
            Denial(words) => word("name", name, words).filter(|answer| !is_yes(answer)),
            ClassWord(words) => word("class", class, words),
            Tag(words) => tag(&|tag| has_word(tag, words)),
            NameIs(names) => is_one_of(name, names).then(|| found("name", name)),
            ClassIs(names) => is_one_of(class, names).then(|| found("class", class)),
            Ending(words) => ends_with(name, words).then(|| found("name", name)),
            Letters(wanted) if letters(name).contains(wanted) => Some(found("name", name)),
            Letters(wanted) => tag(&|tag| letters(tag).contains(wanted)),
            Shapes => None,
            Any => Some(
                Mark { reason: "being the only IntGrid".to_owned(), ..subject.mark(String::new(), name) }
                    .into(),
            ),
        }
    }
}

fn solidity(subject: Subject<'_>, label: &Label) -> Option<Answer> {
    by_property(subject, label, &|name| is_one_of(name, SOLID_PROPERTIES)).or_else(|| {
        let is_static = |value: &Property| matches!(value, Property::Text(text) if letters(text) == "static");
        let (name, _) =
            label.properties.iter().find(|(name, value)| is_static(value) && letters(name) == "bodytype")?;
        let mark = subject.mark(format!("property {} = \"static\"", quoted(name)), &format!("{name}=static"));
        Some(Mark { on: label.owner, ..mark }.into())
    })
}

fn member(subject: Subject<'_>, label: &Label, words: Words) -> Option<Answer> {
    label.properties.iter().find_map(|(name, value)| {
        let Property::Class(members) = value else { return None };
        let is_true = |(member, value): &(&String, &Property)| {
            **value == Property::Bool(true) && has_word(member, words)
        };
        let path = format!("{name}.{}", members.iter().find(is_true)?.0);
        Some(subject.mark(format!("property {}", quoted(&path)), &path).into())
    })
}

fn says_one_way(name: &str) -> bool {
    letters(name).contains("oneway")
}

/// A true property outranks a false one.
fn says(label: &Label, fits: impl Fn(&str) -> bool) -> Option<bool> {
    label.truths().filter(|(name, _)| fits(name)).map(|(_, truth)| truth).max()
}

/// Whether a label takes what it is on out of the solids.
pub(super) fn exempts(label: &Label) -> bool {
    says(label, |name| is_one_of(name, SOLID_PROPERTIES)) == Some(false)
}

/// A tile's collision shapes that are not exempt, each with whether it is one-way.
pub(super) fn collision_shapes(tile: &Tile) -> impl Iterator<Item = (&Object, bool)> {
    let of_all = tile.description().and_then(|tile| says(&tile.shapes_label, says_one_way));
    tile.shapes().iter().filter(|shape| !exempts(&shape.label)).map(move |shape| {
        let by_class = || says_one_way(&shape.label.class).then_some(true);
        (shape, says(&shape.label, says_one_way).or_else(by_class).or(of_all).unwrap_or(false))
    })
}

/// How far below a tile's top its slope is, at the left and at the right.
pub(super) fn slope(tile: &Tile) -> Option<[f64; 2]> {
    let (properties, height) = (&tile.label()?.properties, tile.size()[1]);
    let number = |wanted: &str| match properties.iter().find(|(name, _)| letters(name) == wanted)?.1 {
        Property::Int(value) => Some(*value as f64),
        Property::Float(value) => Some(*value),
        Property::Text(text) => crate::text::finite(text),
        _ => None,
    };
    let pair = |left, right| Some([number(left)?, number(right)?]);
    let from_bottom = pair("lefttop", "righttop").map(|sides| sides.map(|side| height - side));
    from_bottom
        .or_else(|| pair("nezslopetopleft", "nezslopetopright"))
        .map(|sides| sides.map(|side| side.clamp(0.0, height)))
}
