//! What is solid when the caller does not say. Neither editor has a word for it, so these are the habits of the games
//! that use them. A new habit is one row.

use super::item::Item;
use super::marks::Test::{self, *};
use super::marks::{ART, SEMISOLID, Words};
use super::matches::{Match, Rank, Says, Says::*};
use crate::map::Editor;
use crate::map::Owner::{self, Entity, EntityLayer, Group, IntGrid, Layer, Object, ObjectLayer, Tile, Value};

/// Whose habit it is, what it says, where to look, and for what.
struct Habit(&'static [Editor], Says, &'static [Owner], Test);

const TILED: &[Editor] = &[Editor::Tiled];
const LDTK: &[Editor] = &[Editor::Ldtk];
const BOTH: &[Editor] = &[Editor::Tiled, Editor::Ldtk];

/// Tiled's layers, and LDtk's that hold tiles.
const LAYERS: &[Owner] = &[Layer, ObjectLayer, Group];
/// Those, and LDtk's grids and their values.
const AREAS: &[Owner] = &[Layer, ObjectLayer, Group, IntGrid, Value];
/// What may have properties.
const HOLDERS: &[Owner] = &[Layer, ObjectLayer, Group, Tile, Object, Entity];
/// What has a name in LDtk.
const NAMED: &[Owner] = &[Layer, IntGrid, Value, Entity, EntityLayer];

const COLLISION: Words = &["collision", "collider"];
const SOLID_LAYERS: Words = &["collision", "collider", "solid", "blocking", "blocked"];
const SOLID_OBJECTS: Words = &["wall", "solid", "collider", "blocker", "obstacle"];
const SOLID: Words = &["solid", "collision", "collider", "collide", "collidable", "blocking", "blocked"];
const WALLS: Words = &["wall", "obstacle"];
const PLATFORM: Words = &["platform"];
const GROUND: Words = &["ground"];
const HAZARDS: Words = &["ladder", "water", "lava", "acid", "spike", "hazard", "rope", "trigger"];
const PICKUPS: Words =
    &["coin", "gem", "item", "pickup", "collectible", "key", "flag", "exit", "goal", "door"];

/// Of the habits that bear on a question, the first that has an answer gives it.
#[rustfmt::skip]
const HABITS: &[Habit] = &[
    // A tile's own tags count wherever it is.
    Habit(LDTK,  Art,                          NAMED,                  IsArt),
    Habit(BOTH,  Exempt,                       HOLDERS,                Exemption),

    Habit(TILED, Solid(Rank::Marked),          HOLDERS,                Solidity),
    Habit(TILED, Solid(Rank::Marked),          LAYERS,                 Word(COLLISION)),
    Habit(TILED, Solid(Rank::Marked),          LAYERS,                 NoArt(&Word(SOLID_LAYERS))),
    Habit(TILED, Solid(Rank::Marked),          LAYERS,                 ClassWord(SOLID_LAYERS)),
    Habit(TILED, Solid(Rank::Marked),          &[Object],              NameIs(SOLID_OBJECTS)),
    Habit(TILED, Solid(Rank::Marked),          &[Object],              ClassIs(SOLID_OBJECTS)),
    Habit(LDTK,  Solid(Rank::Marked),          NAMED,                  Word(SOLID)),
    Habit(LDTK,  Solid(Rank::Marked),          &[Value, Tile, Entity], Tag(SOLID)),
    Habit(BOTH,  Solid(Rank::Walls),           AREAS,                  NoArt(&Word(WALLS))),
    Habit(LDTK,  Solid(Rank::Walls),           &[Value],               Tag(WALLS)),
    Habit(BOTH,  Solid(Rank::Platforms),       AREAS,                  NoArt(&Word(PLATFORM))),
    Habit(LDTK,  Solid(Rank::Platforms),       &[Value],               Tag(PLATFORM)),
    Habit(TILED, Solid(Rank::Phaser),          HOLDERS,                True(&["gecollide"])),
    Habit(TILED, Solid(Rank::Phaser),          LAYERS,                 Ending(&["on", "collide"])),
    Habit(TILED, Solid(Rank::Shapes),          LAYERS,                 Denial(SOLID_LAYERS)),
    Habit(TILED, Solid(Rank::Shapes),          &[Tile, Object],        Shapes),
    Habit(LDTK,  Solid(Rank::Entities),        &[Entity],              Ending(&["wall"])),
    Habit(LDTK,  Solid(Rank::Entities),        &[Entity],              Ending(&["obstacle"])),
    Habit(TILED, Solid(Rank::DrawnGround),     &[ObjectLayer],         NoFloor(&Drawn(&NameIs(GROUND)))),
    Habit(TILED, Solid(Rank::DrawnGround),     &[Object],              Drawn(&ClassIs(GROUND))),
    Habit(TILED, Solid(Rank::Ground),          &[ObjectLayer],         NoFloor(&NameIs(GROUND))),
    Habit(TILED, Solid(Rank::Ground),          &[Object],              ClassIs(GROUND)),
    Habit(LDTK,  Solid(Rank::Ground),          &[IntGrid, Value],      Word(GROUND)),
    Habit(LDTK,  Solid(Rank::Ground),          &[Value],               Tag(GROUND)),
    Habit(TILED, Solid(Rank::Terrain),         LAYERS,                 NoFloor(&NoArt(&Word(&["terrain", "boundary"])))),
    Habit(TILED, Solid(Rank::Only),            &[Layer],               NoArt(&Only)),
    Habit(LDTK,  Solid(Rank::Only),            &[IntGrid],             Only),
    Habit(BOTH,  Solid(Rank::BesidePlatforms), AREAS,                  NoFloor(&NameIs(&["ground", "terrain"]))),
    Habit(LDTK,  Solid(Rank::Slopes),          &[Value],               Word(&["slope"])),

    Habit(BOTH,  OneWay,                       HOLDERS,                OneWayProperty),
    Habit(LDTK,  OneWay,                       NAMED,                  Letters(&["oneway"])),
    Habit(LDTK,  OneWay,                       &[Tile],                Letters(&["oneway"])),
    Habit(BOTH,  OneWay,                       HOLDERS,                Letters(SEMISOLID)),
    Habit(LDTK,  OneWay,                       NAMED,                  Letters(SEMISOLID)),
    Habit(TILED, OneWayIfSolid,                &[Object],              ClassIs(PLATFORM)),
    Habit(BOTH,  Says::OneWayShapes,           &[Tile, Object],        Test::OneWayShapes),
    Habit(LDTK,  Platform,                     &[IntGrid, Value],      Word(PLATFORM)),
    Habit(LDTK,  Sensor,                       &[Value],               Word(HAZARDS)),
    Habit(BOTH,  Markers,                      LAYERS,                 Word(COLLISION)),

    Habit(BOTH,  LooksSolid,                   AREAS,                  Word(&["ground", "terrain", "border", "boundary"])),
    Habit(TILED, LooksSolid,                   LAYERS,                 Word(SOLID)),
    Habit(BOTH,  LooksSolid,                   HOLDERS,                PropertyWord(SOLID)),
    Habit(TILED, LooksSolid,                   HOLDERS,                MemberWord(SOLID)),
    Habit(TILED, LooksSolid,                   &[Object],              Word(SOLID)),
    Habit(TILED, LooksSolid,                   &[Tile, Object],        ClassWord(SOLID)),
    Habit(TILED, LooksSolid,                   &[Tile],                ClassIs(SOLID_OBJECTS)),
    Habit(LDTK,  LooksSolid,                   &[Tile],                Tag(&["wall", "obstacle", "platform"])),
    Habit(TILED, LooksOneWay,                  LAYERS,                 Letters(&["oneway"])),
    Habit(LDTK,  LooksOneWay,                  &[IntGrid, Value],      Word(&["shelf", "shelve", "ledge"])),
    Habit(BOTH,  LooksLikeArt,                 AREAS,                  Word(ART)),
    Habit(BOTH,  LooksLikeArt,                 AREAS,                  Letters(&["background", "foreground"])),
    Habit(TILED, LooksPassable,                HOLDERS,                Word(HAZARDS)),
    Habit(TILED, LooksPassable,                HOLDERS,                Word(PICKUPS)),
    Habit(TILED, LooksPassable,                &[Tile, Object],        ClassWord(HAZARDS)),
    Habit(TILED, LooksPassable,                &[Tile, Object],        ClassWord(PICKUPS)),
];

/// In the table's order.
pub(super) fn matches(editor: Editor, item: Item<'_>) -> impl Iterator<Item = Match> {
    let habits = HABITS.iter().filter(move |Habit(editors, _, owners, _)| {
        editors.contains(&editor) && owners.contains(&item.owner)
    });
    habits.filter_map(move |Habit(_, says, _, test)| test.on(*says, item))
}
