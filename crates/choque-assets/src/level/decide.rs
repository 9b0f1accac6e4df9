//! The second step: what each tile and object is to be, by the rules that it matches.

use super::matching::{Item, List, Match, Matched, Matches, Rank, Says, Setting, collision_shapes};
use super::words::letters;
use crate::map::{Editor, Layer, Map, Owner};
use crate::options::LevelOptions;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Solid,
    OneWay,
    /// Only its one-way collision shapes are solid.
    OneWayShapes,
    Sensor,
    /// A sensor, with a one-way top on each column.
    Ladder,
    Excluded,
}

/// What an item is to be, and why.
#[derive(Clone, Copy)]
pub(super) struct Decision<'a> {
    pub(super) role: Role,
    pub(super) by: &'a Match,
}

impl Role {
    pub(super) fn is_one_way(self) -> bool {
        matches!(self, Role::OneWay | Role::OneWayShapes)
    }

    pub(super) fn is_sensor(self) -> bool {
        matches!(self, Role::Sensor | Role::Ladder)
    }

    pub(super) fn blocks(self) -> bool {
        self == Role::Solid || self.is_one_way()
    }

    fn by(self, found: Option<&Match>) -> Option<Decision<'_>> {
        found.map(|by| Decision { role: self, by })
    }
}

/// Which rules say what is solid.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Solids {
    None,
    Listed,
    /// The habits of the rank that decided, if any did.
    Usual(Option<Rank>),
}

impl Solids {
    pub(super) fn answer(self, matches: Matches<'_>) -> Option<&Match> {
        matches.nearest(|says| match (self, says) {
            (Solids::Listed, says) => says == Says::Listed(List::Solid),
            (Solids::Usual(Some(deciding)), Says::Solid(rank)) => rank.counts_under(deciding),
            (_, says) => matches!(says, Says::Art | Says::Exempt),
        })
    }

    pub(super) fn yes(self, matches: Matches<'_>) -> Option<&Match> {
        self.answer(matches)?.if_yes()
    }
}

/// An item, with its matches and its decision. That is `None` if nothing marks it.
#[derive(Clone, Copy)]
pub(super) struct Decided<'a> {
    pub(super) item: Item<'a>,
    pub(super) matches: Matches<'a>,
    pub(super) decision: Option<Decision<'a>>,
}

impl Decided<'_> {
    pub(super) fn role(&self) -> Option<Role> {
        self.decision.map(|decision| decision.role)
    }
}

pub(super) struct LayerPlan<'a> {
    /// Which of the maps it is in.
    pub(super) map: usize,
    pub(super) layer: &'a Layer,
    pub(super) setting: Setting,
    /// What it hands down.
    pub(super) matches: Matches<'a>,
    pub(super) solids: Solids,
    /// Whether platforms are one-way, as they are when something else is solid.
    pub(super) has_platforms: bool,
    pub(super) items: Vec<Decided<'a>>,
}

pub(super) struct Plan<'a> {
    pub(super) matched: &'a Matched<'a>,
    pub(super) maps: &'a [Map],
    pub(super) options: &'a LevelOptions,
    /// The layers of all the maps, in order.
    pub(super) layers: Vec<LayerPlan<'a>>,
}

pub(super) fn all<'a>(matched: &'a Matched<'a>, options: &'a LevelOptions) -> Plan<'a> {
    let solids = match options {
        LevelOptions { no_solids: true, .. } => vec![Solids::None; matched.maps.len()],
        _ if options.solid.is_empty() => ranks(matched).into_iter().map(Solids::Usual).collect(),
        _ => vec![Solids::Listed; matched.maps.len()],
    };
    let layers = || matched.contents.iter().enumerate();
    let has_platforms = layers().any(|(index, contents)| {
        let is_solid = |matches| solids[contents.map].yes(matches).is_some();
        matched.items(index).any(|(_, matches)| is_solid(matches) && matches.yes(Says::Platform).is_none())
    });
    let layers = layers().map(|(index, contents)| {
        let mut plan = LayerPlan {
            map: contents.map,
            layer: contents.layer,
            setting: contents.setting,
            matches: matched.of_layer(index),
            solids: solids[contents.map],
            has_platforms,
            items: Vec::new(),
        };
        let decided = |(item, matches)| Decided { item, matches, decision: plan.decide(item, matches) };
        plan.items = matched.items(index).map(decided).collect();
        plan
    });
    Plan { matched, maps: matched.maps, options, layers: layers.collect() }
}

/// The rank that decides each map. An LDtk project's definitions decide all its levels alike. A map of Tiled's decides
/// for itself, but makes no guess where another has marks.
fn ranks(matched: &Matched<'_>) -> Vec<Option<Rank>> {
    let (mut ranks, mut has_empty_mark) = (vec![None; matched.maps.len()], false);
    for (index, contents) in matched.contents.iter().enumerate() {
        let first_rank = |matches: Matches<'_>| {
            Rank::DECIDING.into_iter().find(|&rank| matches.unless_exempt(Says::Solid(rank)).is_some())
        };
        let items = matched.items(index).filter(|(item, _)| !item.is_text());
        let found = items.filter_map(|(_, matches)| first_rank(matches));
        ranks[contents.map] = found.chain(ranks[contents.map]).min();
        has_empty_mark |= is_empty_but_marked(matched, index, Solids::Usual(None));
    }
    let best = ranks.iter().flatten().copied().min();
    let is_needless = |rank: Rank| {
        rank.is_guess() && best.is_some_and(|best| best < rank) || rank == Rank::Only && has_empty_mark
    };
    let decide = |rank: Option<Rank>| match matched.maps[0].editor {
        Editor::Ldtk => best,
        Editor::Tiled => rank.filter(|&rank| !is_needless(rank)),
    };
    ranks.into_iter().map(decide).collect()
}

/// Whether one of the layers is named or marked as solid, and has nothing in it yet.
pub(super) fn is_empty_but_marked(matched: &Matched<'_>, layer: usize, solids: Solids) -> bool {
    let (contents, matches) = (&matched.contents[layer], matched.of_layer(layer));
    let marks = |&rank: &Rank| matches.unless_exempt(Says::Solid(rank)).is_some();
    let is_marked = || {
        if solids == Solids::Listed {
            solids.yes(matches).is_some()
        } else {
            Rank::DECIDING.iter().any(marks)
        }
    };
    let is_whole = contents.layer.can_collide() && contents.layer.missing.is_none();
    is_whole && contents.items.iter().all(|item| item.is_text()) && is_marked()
}

impl<'a> LayerPlan<'a> {
    /// The items that this level has, without those that its project only defines.
    pub(super) fn placed(&self) -> impl Iterator<Item = &Decided<'a>> {
        self.items.iter().filter(|decided| decided.item.count > 0)
    }

    /// Whether the layer as a whole is given a body, whatever is in it.
    pub(super) fn is_claimed(&self) -> bool {
        let says = [Says::Listed(List::Sensors), Says::Listed(List::OneWay), Says::OneWay];
        let is_marked =
            says.into_iter().any(|says| self.answer(self.matches, says).is_some_and(|found| found.is_yes));
        !self.is_excluded() && (is_marked || self.solids.yes(self.matches).is_some())
    }

    pub(super) fn is_excluded(&self) -> bool {
        self.matches.yes(Says::Listed(List::Exclude)).is_some()
    }

    /// A level with no solids has no one-way ones by habit either.
    fn answer<'m>(&self, matches: Matches<'m>, says: Says) -> Option<&'m Match> {
        matches.answer(says).filter(|_| self.solids != Solids::None || matches!(says, Says::Listed(_)))
    }

    pub(super) fn decide<'m>(&self, item: Item<'_>, matches: Matches<'m>) -> Option<Decision<'m>> {
        let listed = |list| matches.yes(Says::Listed(list));
        let sensor = || {
            let sensor = listed(List::Sensors)?;
            let is_ladder =
                listed(List::OneWay).is_some_and(|one_way| letters(&one_way.name) == letters(&sensor.name));
            if is_ladder { Role::Ladder } else { Role::Sensor }.by(Some(sensor))
        };
        Role::Excluded.by(listed(List::Exclude)).or_else(sensor).or_else(|| self.unless_taken(item, matches))
    }

    /// The decision if `exclude` and `sensors` were empty.
    pub(super) fn unless_taken<'m>(&self, item: Item<'_>, matches: Matches<'m>) -> Option<Decision<'m>> {
        if item.is_text() {
            return None;
        }
        let sensor = matches.yes(Says::Sensor);
        if let Some(one_way) = matches.yes(Says::Listed(List::OneWay)) {
            let is_itself = one_way.on == item.owner && !one_way.is_shared;
            return Role::Ladder.by(sensor.filter(|_| is_itself)).or(Role::OneWay.by(Some(one_way)));
        }
        let own = self.solids.answer(matches.only_own()).filter(|own| own.says != Says::Solid(Rank::Shapes));
        let is_exempt = own.is_some_and(|own| !own.is_yes);
        let is_named = own.is_some_and(|own| own.is_yes && !own.is_shared);
        if !is_named && (sensor.is_some() || is_art_value(item, matches)) {
            return Role::Sensor.by(sensor);
        }
        let solid = self.solids.yes(matches);
        match self.answer(if is_exempt { matches.only_own() } else { matches }, Says::OneWay) {
            Some(one_way) if one_way.is_yes => Role::OneWay.by(Some(one_way)),
            Some(_) => Role::Solid.by(solid),
            None if is_exempt => None,
            None => self.platform(matches, solid).or_else(|| self.by_shapes(item, matches, solid)),
        }
    }

    fn platform<'m>(&self, matches: Matches<'m>, solid: Option<&'m Match>) -> Option<Decision<'m>> {
        if matches.yes(Says::OneWayIfSolid).is_some() {
            return Role::OneWay.by(solid);
        }
        let platform = matches.yes(Says::Platform).filter(|_| self.has_platforms)?;
        // A caller who calls the platform itself solid means it.
        let is_meant =
            |solid: &Match| !solid.is_shared && (solid.on == Owner::Value || solid.on == platform.on);
        Role::OneWay
            .by(Some(platform).filter(|_| !(self.solids == Solids::Listed && solid.is_some_and(is_meant))))
    }

    fn by_shapes<'m>(
        &self,
        item: Item<'_>,
        matches: Matches<'m>,
        solid: Option<&'m Match>,
    ) -> Option<Decision<'m>> {
        let has_others =
            || item.tile.into_iter().flat_map(collision_shapes).any(|(_, is_one_way)| !is_one_way);
        let shapes = self.answer(matches.only_own(), Says::OneWayShapes).and_then(Match::if_yes);
        Role::OneWayShapes.by(shapes.filter(|_| solid.is_none() || !has_others())).or(Role::Solid.by(solid))
    }
}

/// Such a value, as `sky`, is not solid even in a layer that the caller calls solid.
fn is_art_value(item: Item<'_>, matches: Matches<'_>) -> bool {
    let is_art = |matches: Matches<'_>| matches.answer(Says::Art).is_some();
    item.owner == Owner::Value && is_art(matches.only_own()) && !is_art(matches.only_inherited())
}
