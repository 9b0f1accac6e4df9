//! Where the player starts, and what that tells of the layers there.

use choque::{Filter, Kind, Rect};

use super::Level;
use super::habits::FLOORS;
use super::words::{has_word, is_one_of, words};
use crate::affine::{Affine, Point};
use crate::error::{listed, quoted};
use crate::map::{Layer, Map, Object};

const PLAYERS: &[&str] = &["player", "hero"];
const STARTS: &[&str] = &["spawn", "spawnpoint", "start"];
/// These say nothing of whose start it is.
const FILLERS: &[&str] = &["point", "position", "pos", "location", "level", "default"];
/// Less than any solid is thick, and more than the world's rounding.
const NEAR: f64 = 1.0 / 128.0;

/// How plainly an object is the player's start, the plainest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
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

fn rank_of_name(name: &str) -> Option<Rank> {
    let (is_player, is_start) = (has_word(name, PLAYERS), has_word(name, STARTS));
    let is_plain = |word: &String| {
        word.chars().all(char::is_numeric)
            || [PLAYERS, STARTS, FILLERS].iter().any(|list| is_one_of(word, list))
    };
    match (is_player, is_start, (is_player || is_start) && words(name).iter().all(is_plain)) {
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
    let (_, index, layer, object) = ranked.min_by_key(|&(rank, ..)| rank)?;
    Some(Spawn { index, rect: object.outline().placed(Affine::shift(layer.offset)).bounds() })
}

fn centre(Rect { x, y, w, h }: Rect) -> Point {
    [x + w / 2.0, y + h / 2.0]
}

/// Four points close around one, so that a surface is not taken for an inside.
fn around(at: Point) -> [Point; 4] {
    [[-NEAR, -NEAR], [NEAR, -NEAR], [NEAR, NEAR], [-NEAR, NEAR]].map(|by| Affine::shift(by).apply(at))
}

/// A warning if the centre of the spawn, which is this one of the level's objects, is inside a solid.
pub(super) fn buried(level: &Level, index: usize) -> Option<String> {
    let spawn = &level.objects[index];
    let solid_at = |at: Point| {
        let solids = level.world.query_point(at, Filter::new().kinds(&[Kind::Solid])).ok()?;
        let solid = solids.into_iter().find(|&solid| Some(solid) != spawn.body)?;
        level.name(level.world.tag(solid).ok()?)
    };
    let [x, y] = centre(spawn.rect);
    let solids: Vec<_> = around([x, y]).into_iter().map(solid_at).collect::<Option<_>>()?;
    let name = [&spawn.name, &spawn.class].into_iter().find(|name| !name.is_empty()).unwrap_or(&spawn.layer);
    Some(format!("the spawn {} at {x:.0}, {y:.0} is inside the solid {}", quoted(name), listed(solids)))
}

/// Tells a floor that is seen from above from ground that is seen from the side.
pub(super) struct Floors {
    map_pixels: f64,
    spawn: Option<Point>,
}

impl Floors {
    /// The share of a map that a floor covers, at least.
    const NEARLY_ALL: f64 = 0.9;

    pub(super) fn new(map: &Map) -> Floors {
        let Rect { w, h, .. } = map.area();
        Floors { map_pixels: w * h, spawn: best(map).map(|spawn| centre(spawn.rect)) }
    }

    pub(super) fn has(&self, layer: &Layer) -> bool {
        let is_named = || layer.lineage.iter().any(|label| has_word(&label.name, FLOORS));
        let Some(grid) = layer.grid.as_ref().filter(|_| is_named()) else { return false };
        let cells = layer.used.iter().map(|usage| usage.cells).sum::<u64>() as f64;
        let has_tile = |at: Point| {
            grid.get([0, 1].map(|axis| ((at[axis] - layer.offset[axis]) / grid.cell[axis]).floor() as i32))
                != 0
        };
        cells * grid.cell[0] * grid.cell[1] >= Floors::NEARLY_ALL * self.map_pixels
            || self.spawn.is_some_and(|spawn| around(spawn).into_iter().all(has_tile))
    }
}
