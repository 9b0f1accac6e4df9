//! Where the player starts.

use choque::Rect;

use super::words::{has_word, is_one_of, words};
use crate::affine::{Affine, Point};
use crate::map::{Layer, Map, Object};

const PLAYERS: &[&str] = &["player", "hero"];
const STARTS: &[&str] = &["spawn", "spawnpoint", "start"];
/// These say nothing of whose start it is.
const FILLERS: &[&str] = &["point", "position", "pos", "location", "level", "default"];
/// Less than any solid is thick, and more than the world's rounding.
const NEAR: f64 = 1.0 / 128.0;

/// How plainly an object is the player's start, the plainest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// "Player", "hero_start"
    BarePlayer,
    /// "blue player"
    Player,
    /// "Spawn Point 1"
    BareStart,
    /// Anything in a layer with one of those names.
    InLayer,
    /// "enemy_spawn", "start talking"
    Start,
}

/// Whether a name is code, as "hurtPlayer(3)" is.
fn is_script(name: &str) -> bool {
    name.contains(';')
        || name.split_once('(').is_some_and(|(before, _)| before.ends_with(char::is_alphabetic))
}

fn rank_of_name(name: &str) -> Option<Rank> {
    let (is_player, is_start) = (has_word(name, PLAYERS), has_word(name, STARTS));
    let is_plain = |word: &String| {
        word.chars().all(char::is_numeric)
            || [PLAYERS, STARTS, FILLERS].iter().any(|list| is_one_of(word, list))
    };
    match (is_player, is_start, (is_player || is_start) && words(name).iter().all(is_plain)) {
        (_, _, false) if is_script(name) => None,
        (true, _, true) => Some(Rank::BarePlayer),
        (true, _, false) => Some(Rank::Player),
        (false, true, true) => Some(Rank::BareStart),
        (false, true, false) => Some(Rank::Start),
        (false, false, _) => None,
    }
}

fn rank(object: &Object) -> Option<Rank> {
    [&object.label.name, object.class()].into_iter().filter_map(rank_of_name).min()
}

/// Whether a layer holds nothing but places to start.
pub(super) fn is_spawn_layer(layer: &Layer) -> bool {
    rank_of_name(layer.name()).is_some()
        || !layer.objects.is_empty() && layer.objects.iter().all(|object| rank(object).is_some())
}

#[derive(Clone, Copy)]
pub(super) struct Spawn {
    pub(super) rank: Rank,
    /// Among all the map's objects.
    pub(super) index: usize,
    pub(super) rect: Rect,
}

/// The first of the best rank.
pub(super) fn best(map: &Map) -> Option<Spawn> {
    let objects = map.layers.iter().flat_map(|layer| {
        let is_bare = matches!(rank_of_name(layer.name()), Some(Rank::BarePlayer | Rank::BareStart));
        let ranks = move |object| rank(object).into_iter().chain(is_bare.then_some(Rank::InLayer)).min();
        layer.objects.iter().map(move |object| (ranks(object), layer, object))
    });
    let ranked =
        objects.enumerate().filter_map(|(index, (rank, layer, object))| Some((rank?, index, layer, object)));
    let (rank, index, layer, object) = ranked.min_by_key(|&(rank, ..)| rank)?;
    Some(Spawn { rank, index, rect: object.outline().placed(Affine::shift(layer.offset)).bounds() })
}

impl Spawn {
    /// Four points close around its centre, so that a surface is not taken for an inside.
    pub(super) fn around_center(self) -> [Point; 4] {
        let center = Affine::shift(self.rect.center().into());
        [[-NEAR, -NEAR], [NEAR, -NEAR], [NEAR, NEAR], [-NEAR, NEAR]].map(|by| center.apply(by))
    }
}
