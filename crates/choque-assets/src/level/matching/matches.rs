//! What a rule says, and the matches that an item has.

use super::item::Item;
use crate::error::quoted;
use crate::map::{Label, Owner};

/// The rows of the manual's tables of what is solid. The first that finds anything decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Marked,
    Walls,
    Platforms,
    Phaser,
    Shapes,
    Entities,
    DrawnGround,
    Ground,
    /// This and the next are guesses.
    Terrain,
    Only,
    /// This and the next never decide.
    BesidePlatforms,
    Slopes,
}

impl Rank {
    pub(crate) const DECIDING: [Rank; 10] = {
        use Rank::*;
        [Marked, Walls, Platforms, Phaser, Shapes, Entities, DrawnGround, Ground, Terrain, Only]
    };

    pub(crate) fn is_guess(self) -> bool {
        self >= Rank::Terrain
    }

    /// Whether what this rank finds is solid when another decides.
    pub(crate) fn counts_under(self, deciding: Rank) -> bool {
        self == deciding
            || match self {
                Rank::Platforms => deciding == Rank::Walls,
                Rank::Phaser | Rank::DrawnGround => deciding < self,
                Rank::BesidePlatforms => deciding == Rank::Platforms,
                Rank::Slopes => true,
                _ => false,
            }
    }
}

/// The options that take names.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum List {
    Exclude,
    Sensors,
    OneWay,
    Solid,
}

/// What a rule says of the items that match it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Says {
    Listed(List),
    /// No habit applies to it.
    Art,
    /// No habit makes it solid.
    Exempt,
    Solid(Rank),
    /// This makes it solid by itself, and decides no rank.
    OneWay,
    OneWayIfSolid,
    /// Some of its collision shapes are one-way.
    OneWayShapes,
    /// It is one-way, provided that something else is solid.
    Platform,
    Sensor,
    /// Its tiles' pictures are their shapes.
    Markers,
    // The rest only raise warnings, or quiet them.
    LooksSolid,
    LooksOneWay,
    LooksLikeArt,
    LooksPassable,
}

/// A rule's answer for an item. A "no", such as a false property, outranks the layer's "yes".
pub(crate) struct Match {
    pub(crate) says: Says,
    pub(crate) is_yes: bool,
    /// What was found, in words, for the report.
    pub(crate) reason: String,
    /// As an option would name it. Empty for collision shapes, which have no name.
    pub(crate) name: String,
    /// The kind of label that it was found on.
    pub(crate) on: Owner,
    /// True for the group of a value, which it shares with other values.
    pub(crate) is_shared: bool,
    /// The layer bits that the caller gave with a sensor's name.
    pub(crate) layers: Option<u32>,
}

impl Match {
    pub(super) fn no(says: Says, item: Item<'_>) -> Match {
        let (reason, name) = Default::default();
        Match { says, is_yes: false, reason, name, on: item.owner, is_shared: false, layers: None }
    }

    pub(super) fn yes(says: Says, item: Item<'_>, reason: String, name: &str) -> Match {
        Match { is_yes: true, reason, name: name.to_owned(), ..Match::no(says, item) }
    }

    /// By the text of a `field`, such as "name" or "class".
    pub(super) fn by(says: Says, item: Item<'_>, field: &str, text: &str) -> Match {
        Match::yes(says, item, format!("{} {field} {}", item.owner.noun(), quoted(text)), text)
    }

    /// A value's tag is its group.
    pub(super) fn by_tag(says: Says, item: Item<'_>, tag: &str) -> Match {
        let is_shared = item.owner == Owner::Value;
        Match { is_shared, ..Match::by(says, item, if is_shared { "group" } else { "tag" }, tag) }
    }

    /// Among a label's properties with a fitting name, a true one outranks a false one.
    pub(super) fn by_property(
        says: Says,
        item: Item<'_>,
        label: &Label,
        fits: &dyn Fn(&str) -> bool,
    ) -> Option<Match> {
        let (is_yes, name) =
            label.truths().filter(|(name, _)| fits(name)).map(|(name, truth)| (truth, name)).max()?;
        Some(Match { is_yes, on: label.owner, ..Match::by(says, item, "property", name) })
    }

    pub(crate) fn if_yes(&self) -> Option<&Match> {
        self.is_yes.then_some(self)
    }
}

/// An item's own matches, and those that its layer and groups hand down. Each list is in the order of the rules.
#[derive(Clone, Copy)]
pub(crate) struct Matches<'a> {
    pub(crate) own: &'a [Match],
    pub(crate) inherited: &'a [Match],
}

impl<'a> Matches<'a> {
    /// The nearest match of the rules that are `wanted`. Collision shapes come last, so that a layer can deny them.
    pub(crate) fn nearest(self, wanted: impl Fn(Says) -> bool) -> Option<&'a Match> {
        let is_shapes = |found: &&Match| found.says == Says::Solid(Rank::Shapes);
        let own = self.own.iter().filter(|found| !is_shapes(found));
        own.chain(self.inherited).chain(self.own.iter().filter(is_shapes)).find(|found| wanted(found.says))
    }

    /// The nearest answer of the rules that say one thing. Art says no to every habit.
    pub(crate) fn answer(self, says: Says) -> Option<&'a Match> {
        self.nearest(|other| other == says || other == Says::Art && !matches!(says, Says::Listed(_)))
    }

    /// The nearest answer, if that is yes.
    pub(crate) fn yes(self, says: Says) -> Option<&'a Match> {
        self.answer(says)?.if_yes()
    }

    /// As [`yes`](Self::yes), but an exemption says no as well.
    pub(crate) fn unless_exempt(self, says: Says) -> Option<&'a Match> {
        self.nearest(|other| [says, Says::Art, Says::Exempt].contains(&other))?.if_yes()
    }

    pub(crate) fn only_own(self) -> Matches<'a> {
        Matches { inherited: &[], ..self }
    }

    pub(crate) fn only_inherited(self) -> Matches<'a> {
        Matches { own: &[], ..self }
    }
}
