//! What is solid when the caller does not say. Neither editor has a word for it, so these are the habits of
//! the games that use them.

use super::marks::Test::{self, *};
use super::marks::Words;
use super::question::{Answer, Mark, Question, Subject};
use super::words::has_word;
use crate::map::Editor;
use crate::map::Owner::{self, Entity, EntityLayer, Group, IntGrid, Layer, Object, Tile, Value};

/// Where to look, and for what. Within a list, the first habit that has an answer gives it.
pub(super) struct Habit(&'static [Owner], Test);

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
