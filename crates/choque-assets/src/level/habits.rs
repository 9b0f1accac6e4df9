//! What is solid when the caller does not say. Neither editor has a word for it, so these are the habits of
//! the games that use them.

use super::question::{Answer, Mark, Question, Subject, by_property};
use super::words::{affirms, ends_with, has_word, is_one_of, letters};
use crate::error::quoted;
use crate::map::Owner::{self, Entity, EntityLayer, Group, IntGrid, Layer, Object, Tile, Value};
use crate::map::{Editor, Label};
use crate::property::Property;
use Test::{
    Any, ClassIs, ClassWord, Denial, Ending, Exemption, Letters, MemberWord, NameIs, OneWay, PropertyWord,
    Shapes, Solidity, Tag, True, Word,
};

type Words = &'static [&'static str];

/// Where to look, and for what. Within a list, the first habit that has an answer gives it.
pub(super) struct Habit(&'static [Owner], Test);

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

/// A row of the manual's table.
pub(super) struct Row {
    /// The row decides if these find anything, and no row above it does.
    pub(super) marks: &'static [Habit],
    /// What else is solid if it decides.
    pub(super) also: &'static [Habit],
    pub(super) confidence: Confidence,
}

/// What a warning says when a row decides.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Confidence {
    Sure,
    /// Pickups and hazards have shapes too, so a warning names those.
    Shapes,
    /// A guess, and none about a floor that is seen from above.
    Terrain,
    /// Other entities may be solid as well.
    Entities,
    /// A guess, and only in a project with one IntGrid.
    OnlyGrid,
}

pub(super) struct Conventions {
    pub(super) rows: &'static [Row],
    /// These make a thing solid by themselves, and decide no row.
    pub(super) one_way: &'static [Habit],
    pub(super) platforms: &'static [Habit],
    /// Whether a platform is one-way when it is not solid, provided that something else is.
    pub(super) platforms_stand_alone: bool,
    pub(super) sensors: &'static [Habit],
    /// Nothing in or under a label with one of these words is solid by its name.
    pub(super) art: Words,
    /// What looks solid, besides the marks of later rows.
    pub(super) doubts: &'static [Habit],
    /// What looks one-way.
    pub(super) ledges: &'static [Habit],
}

const fn row(marks: &'static [Habit], also: &'static [Habit], confidence: Confidence) -> Row {
    Row { marks, also, confidence }
}

const SOLID_PROPERTIES: Words = &["collide", "collidable", "collision", "solid", "blocked"];
const SOLID_LAYERS: Words = &["collision", "collider", "solid", "blocking"];
const SOLID_OBJECTS: Words = &["wall", "solid", "collider", "blocker", "obstacle"];
const SOLID: Words = &["solid", "collision", "collider", "collide", "collidable", "blocking", "blocked"];
const WALLS: Words = &["wall", "platform", "obstacle"];
const GROUNDS: Words = &["ground", "terrain", "border", "boundary"];
/// The words of a layer that may be a floor seen from above.
pub(super) const FLOORS: Words = &["ground", "terrain"];
pub(super) const SLOPES: Words = &["slope"];
pub(super) const ART: Words = &["bg", "background", "sky", "shadow", "decor", "decoration", "deco", "decal"];
const HAZARDS: Words = &["ladder", "water", "lava", "acid", "spike", "hazard", "rope", "trigger"];
const PICKUPS: Words =
    &["coin", "gem", "item", "pickup", "collectible", "key", "flag", "exit", "goal", "door"];

const LAYERS: &[Owner] = &[Layer, Group];
const ANYTHING: &[Owner] = &[Layer, Group, Tile, Object];

const PHASER: &[Habit] = &[Habit(ANYTHING, True(&["gecollide"])), Habit(LAYERS, Ending(&["on", "collide"]))];
const EXEMPTION: Habit = Habit(&[Layer, Group, Tile, Object, Entity], Exemption);

const TILED: Conventions = Conventions {
    rows: &[
        row(
            &[
                Habit(ANYTHING, Solidity),
                Habit(LAYERS, Word(SOLID_LAYERS)),
                Habit(LAYERS, ClassWord(SOLID_LAYERS)),
                Habit(&[Object], NameIs(SOLID_OBJECTS)),
                Habit(&[Object], ClassIs(SOLID_OBJECTS)),
            ],
            PHASER,
            Confidence::Sure,
        ),
        row(&[Habit(LAYERS, Word(WALLS))], PHASER, Confidence::Sure),
        row(PHASER, &[], Confidence::Sure),
        row(&[Habit(LAYERS, Denial(SOLID_LAYERS)), Habit(&[Tile, Object], Shapes)], &[], Confidence::Shapes),
        row(&[Habit(LAYERS, Word(&["terrain", "boundary"]))], &[], Confidence::Terrain),
    ],
    one_way: &[Habit(ANYTHING, OneWay)],
    platforms: &[Habit(&[Object], ClassIs(&["platform"]))],
    platforms_stand_alone: false,
    sensors: &[],
    art: &[],
    doubts: &[
        Habit(LAYERS, Word(GROUNDS)),
        Habit(LAYERS, Word(SOLID)),
        Habit(ANYTHING, PropertyWord(SOLID)),
        Habit(ANYTHING, MemberWord(SOLID)),
        Habit(&[Object], Word(SOLID)),
        Habit(&[Tile, Object], ClassWord(SOLID)),
        Habit(&[Tile], ClassIs(SOLID_OBJECTS)),
    ],
    ledges: &[Habit(LAYERS, Letters("oneway"))],
};

const SLOPE: &[Habit] = &[Habit(&[Value], Word(SLOPES))];

const LDTK: Conventions = Conventions {
    rows: &[
        row(
            &[
                Habit(&[IntGrid, Value, Layer, Entity, EntityLayer], Word(SOLID)),
                Habit(&[Value, Tile, Entity], Tag(SOLID)),
            ],
            SLOPE,
            Confidence::Sure,
        ),
        row(
            &[Habit(&[IntGrid, Value, Layer], Word(WALLS)), Habit(&[Value], Tag(WALLS))],
            SLOPE,
            Confidence::Sure,
        ),
        row(
            &[Habit(&[Entity], Ending(&["wall"])), Habit(&[Entity], Ending(&["obstacle"]))],
            SLOPE,
            Confidence::Entities,
        ),
        row(
            &[Habit(&[IntGrid, Value], Word(&["ground"])), Habit(&[Value], Tag(&["ground"]))],
            SLOPE,
            Confidence::Sure,
        ),
        row(&[Habit(&[IntGrid], Any)], &[], Confidence::OnlyGrid),
    ],
    one_way: &[
        Habit(&[IntGrid, Value, Layer, Tile, Entity, EntityLayer], Letters("oneway")),
        Habit(&[Entity], OneWay),
    ],
    platforms: &[Habit(&[IntGrid, Value], Word(&["platform"]))],
    platforms_stand_alone: true,
    sensors: &[Habit(&[Value], Word(HAZARDS))],
    art: ART,
    doubts: &[
        Habit(&[IntGrid, Value, Layer], Word(GROUNDS)),
        Habit(&[Tile], Tag(WALLS)),
        Habit(&[Entity], PropertyWord(SOLID)),
    ],
    ledges: &[Habit(&[IntGrid, Value], Word(&["shelf", "shelve", "ledge"]))],
};

impl Conventions {
    pub(super) fn of(editor: Editor) -> &'static Conventions {
        match editor {
            Editor::Tiled => &TILED,
            Editor::Ldtk => &LDTK,
        }
    }

    pub(super) fn question(&self, habits: &'static [Habit]) -> Habits {
        Habits { lists: [&[], habits, &[]], art: self.art }
    }

    /// A question of what is solid, to which a false property such as `collides` says no.
    pub(super) fn solids(&self, marks: &'static [Habit], also: &'static [Habit]) -> Habits {
        Habits { lists: [&[EXEMPTION], marks, also], art: self.art }
    }
}

/// Whether a name is that of something that players walk into.
pub(super) fn sounds_passable(name: &str) -> bool {
    has_word(name, HAZARDS) || has_word(name, PICKUPS)
}

/// Lists of habits, as a question.
pub(super) struct Habits {
    lists: [&'static [Habit]; 3],
    art: Words,
}

impl Habits {
    fn tests(&self, owner: Owner) -> impl Iterator<Item = &'static Test> {
        self.lists.into_iter().flatten().filter(move |habit| habit.0.contains(&owner)).map(|habit| &habit.1)
    }

    /// A tile's own tags count wherever it is.
    fn is_art(&self, subject: Subject<'_>) -> bool {
        let is_art = |name: &str| !self.art.is_empty() && has_word(name, self.art);
        subject.owner != Tile && (is_art(subject.name()) || is_art(subject.layer.name()))
    }
}

impl Question for Habits {
    fn ask(&self, subject: Subject<'_>) -> Option<Answer> {
        if self.is_art(subject) {
            return Some(Answer::No);
        }
        self.tests(subject.owner).find_map(|test| test.on(subject))
    }

    fn otherwise(&self, subject: Subject<'_>) -> Option<Answer> {
        let has_shapes = subject.tile.is_some_and(|tile| !tile.shapes().is_empty());
        let mark = || Mark {
            reason: "tile collision shapes".to_owned(),
            on: Tile,
            ..subject.mark(String::new(), "")
        };
        (has_shapes && self.tests(subject.owner).any(|test| matches!(test, Shapes))).then(|| mark().into())
    }
}

impl Test {
    fn on(&self, subject: Subject<'_>) -> Option<Answer> {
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
pub(super) fn collision_shapes(tile: &crate::map::Tile) -> impl Iterator<Item = (&crate::map::Object, bool)> {
    let of_all = tile.description().and_then(|tile| says(&tile.shapes_label, says_one_way));
    tile.shapes().iter().filter(|shape| !exempts(&shape.label)).map(move |shape| {
        let by_class = || says_one_way(&shape.label.class).then_some(true);
        (shape, says(&shape.label, says_one_way).or_else(by_class).or(of_all).unwrap_or(false))
    })
}

/// How far below a tile's top its slope is, at the left and at the right.
pub(super) fn slope(tile: &crate::map::Tile) -> Option<[f64; 2]> {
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
