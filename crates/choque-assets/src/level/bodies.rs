//! Fills a world with the bodies of a plan.

use std::collections::BTreeMap;

use choque::{Body, Sensor, Shape, Side, Solid, Tiles, World};

use super::classifier::{Classifier, Decision, Role};
use super::parts::Object;
use super::plan::Classified;
use super::question::Thing;
use super::report::Report;
use super::shapes::{Parts, Shaper, needs_pixels};
use crate::affine::{Affine, Point};
use crate::budget::Budget;
use crate::error::Outcome;
use crate::map::{self, Grid, Layer, Pictures, Tile, check_reach};
use crate::options::Hitbox;
use crate::property::LETTER_COST;

/// What a body of tiles keeps for each id that is not a plain block.
const DEFINITION_COST: usize = 160;

pub(super) struct Bodies<'a> {
    pub(super) world: World,
    pub(super) objects: Vec<Object>,
    /// Bodies with one name share a tag. None is 0, the tag of a body that was given none.
    pub(super) tags: BTreeMap<String, u64>,
    pub(super) report: Report,
    shaper: Shaper<'a>,
}

/// The bodies of one layer that its entry in the level lists.
#[derive(Default)]
pub(super) struct Made {
    pub(super) solid: Option<Body>,
    pub(super) sensors: Vec<Body>,
}

/// One of the bodies that a layer's tiles are shared out among.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Target {
    Solid,
    /// The one-way shapes of tiles that have others too, since an id is one-way as a whole or not at all.
    Ledges,
    Sensor {
        name: String,
        layers: Option<u32>,
    },
}

/// A thing's share of a body.
struct Share {
    target: Target,
    /// `None` stands for a whole cell.
    shapes: Option<Vec<Shape>>,
    one_way: bool,
}

impl Share {
    /// `parts` is `None` for a whole cell.
    fn all(decision: &Decision, parts: Option<Parts>) -> Vec<Share> {
        let share = |target, shapes, one_way| Share { target, shapes, one_way };
        let joined = |parts: Option<Parts>| parts.map(|parts| [parts.plain, parts.one_way].concat());
        match (decision.role, parts) {
            (Role::Excluded, _) => Vec::new(),
            (Role::Sensor(layers), parts) => {
                vec![share(Target::Sensor { name: decision.mark.name.clone(), layers }, joined(parts), false)]
            }
            (Role::OneWayShapes, parts) => vec![share(Target::Solid, parts.map(|parts| parts.one_way), true)],
            (Role::Solid, Some(Parts { plain, one_way })) if !plain.is_empty() && !one_way.is_empty() => {
                vec![share(Target::Solid, Some(plain), false), share(Target::Ledges, Some(one_way), true)]
            }
            (role, parts) => vec![share(Target::Solid, joined(parts), role == Role::OneWay)],
        }
    }

    fn is_empty(&self) -> bool {
        self.shapes.as_ref().is_some_and(Vec::is_empty)
    }
}

impl<'a> Bodies<'a> {
    pub(super) fn new(
        world: World,
        hitbox: Hitbox,
        pictures: &'a Pictures<'a>,
        budget: &'a Budget,
    ) -> Bodies<'a> {
        let shaper = Shaper { hitbox, pictures, budget };
        Bodies { world, objects: Vec::new(), tags: BTreeMap::new(), report: Report::default(), shaper }
    }

    pub(super) fn add(&mut self, classified: &Classified<'_>) -> Outcome<Made> {
        let (layer, mut made) = (classified.layer, Made::default());
        if let Some(grid) = layer.filled_grid.as_ref().or(layer.grid.as_ref()) {
            self.add_tiles(classified, grid, &mut made)?;
        }
        // Points are not among the things.
        let mut things = classified.things.iter().peekable();
        for object in &layer.objects {
            let found =
                things.next_if(|(thing, _)| thing.object().is_some_and(|thing| std::ptr::eq(thing, object)));
            let added = self.add_object(object, layer, found.and_then(|found| found.1.as_ref()), &mut made);
            added.map_err(|fault| fault.at(object.place()))?;
        }
        Ok(made)
    }

    fn tag(&mut self, name: &str) -> u64 {
        let next = self.tags.len() as u64 + 1;
        *self.tags.entry(name.to_owned()).or_insert(next)
    }

    fn add_sensor(&mut self, sensor: Sensor, layers: Option<u32>, made: &mut Made) -> Outcome<Body> {
        let body = self.world.add_sensor(layers.into_iter().fold(sensor, Sensor::layers))?;
        made.sensors.push(body);
        Ok(body)
    }

    fn add_tiles(&mut self, classified: &Classified<'_>, grid: &Grid, made: &mut Made) -> Outcome<()> {
        let layer = classified.layer;
        let mut shares = Vec::from_iter(layer.unknown.iter().map(|&gid| (gid, Vec::new())));
        for (usage, (_, decision)) in layer.used.iter().zip(&classified.things) {
            let mut warn = |warning| self.report.warn(format!("{}: {warning}", usage.tile.place()));
            let found = cell_shares(&self.shaper, &usage.tile, grid.cell, decision.as_ref(), &mut warn)?;
            if let Some(decision) = decision.as_ref().filter(|_| !found.iter().all(Share::is_empty)) {
                self.report.finding(layer.name(), decision).tiles += usage.cells;
            }
            shares.push((usage.tile.gid, found));
        }
        let targets = shares.iter().flat_map(|(_, shares)| shares).map(|share| share.target.clone());
        let targets = std::collections::BTreeSet::from_iter(targets);
        if !targets.is_empty() {
            self.add_spares(classified, grid.cell, &mut shares)?;
        }
        for target in targets {
            self.shaper.budget.charge_each(shares.len(), DEFINITION_COST)?;
            let tiles = define(grid.tiles.clone(), &target, &mut shares)?;
            if let Target::Sensor { name, layers } = target {
                let sensor = Sensor::new(tiles).at(layer.offset).tag(self.tag(&name));
                self.add_sensor(sensor, layers, made)?;
            } else {
                let solid = Solid::new(tiles).at(layer.offset).tag(self.tag(layer.name()));
                made.solid = made.solid.or(Some(self.world.add_solid(solid)?));
            }
        }
        Ok(())
    }

    /// Gives their rule to tiles that the layer does not use yet, for a game that opens a door by `set_tile`.
    fn add_spares(
        &self,
        classified: &Classified<'_>,
        cell: Point,
        shares: &mut Vec<(u32, Vec<Share>)>,
    ) -> Outcome<()> {
        let (layer, classifier) = (classified.layer, Classifier::new(&classified.rules, classified.layer));
        for tile in layer.catalogue.described() {
            self.shaper.budget.charge(tile.cost() + LETTER_COST * layer.name().len())?;
            if layer.used.binary_search_by_key(&tile.gid, |usage| usage.tile.gid).is_ok() {
                continue;
            }
            let decision =
                classifier.decision(Thing::Tile(&tile)).filter(|decision| decision.role != Role::Excluded);
            // A tile that sticks out of its cell would widen every search of the layer.
            let is_large = [0, 1].iter().any(|&axis| tile.size()[axis] > cell[axis]);
            if decision.is_none() || !is_large && !needs_pixels(&tile, self.shaper.hitbox) {
                let found = cell_shares(&self.shaper, &tile, cell, decision.as_ref(), &mut drop);
                shares.extend(found.ok().map(|found| (tile.gid, found)));
            }
        }
        Ok(())
    }

    fn add_object(
        &mut self,
        object: &map::Object,
        layer: &Layer,
        decision: Option<&Decision>,
        made: &mut Made,
    ) -> Outcome<()> {
        let shift = Affine::shift(layer.offset);
        let outline = object.outline().placed(shift);
        check_reach(outline.bounds())?;
        let mut body = None;
        if decision.map_or(outline.has_area(), |decision| decision.role != Role::Excluded) {
            let mut warn =
                |warning| self.report.warn(format!("{}: {}: {warning}", layer.place(), object.place()));
            let parts = match object.placed_tile() {
                Some((tile, place)) => self.shaper.tile(tile, place.then(shift), &mut warn)?,
                None => self.shaper.outline(&outline, &mut warn)?.into(),
            };
            body = self.add_object_bodies(object, layer, decision, parts, made)?;
        }
        self.objects.push(Object::new(object, layer, outline.bounds(), body));
        Ok(())
    }

    fn add_object_bodies(
        &mut self,
        object: &map::Object,
        layer: &Layer,
        decision: Option<&Decision>,
        parts: Parts,
        made: &mut Made,
    ) -> Outcome<Option<Body>> {
        let shares = match decision {
            Some(decision) => Share::all(decision, Some(parts)),
            None => {
                let target = Target::Sensor { name: String::new(), layers: None };
                vec![Share { target, shapes: Some([parts.plain, parts.one_way].concat()), one_way: false }]
            }
        };
        let name = [&object.label.name, object.class()].into_iter().find(|name| !name.is_empty());
        let mut first = None;
        for Share { target, shapes, one_way } in shares.into_iter().filter(|share| !share.is_empty()) {
            let mut shapes = shapes.unwrap_or_default();
            let shape = if shapes.len() == 1 { shapes.remove(0) } else { Shape::group(shapes) };
            let tag = self.tag(name.unwrap_or(layer.name()));
            first = first.or(Some(match target {
                Target::Sensor { layers, .. } => {
                    self.add_sensor(Sensor::new(shape).tag(tag), layers, made)?
                }
                _ if one_way => self.world.add_solid(Solid::new(shape).tag(tag).one_way(Side::Top))?,
                _ => self.world.add_solid(Solid::new(shape).tag(tag))?,
            }));
        }
        if let Some(decision) = decision.filter(|_| first.is_some()) {
            self.report.finding(layer.name(), decision).objects += 1;
        }
        Ok(first)
    }
}

fn cell_shares(
    shaper: &Shaper<'_>,
    tile: &Tile,
    cell: Point,
    decision: Option<&Decision>,
    warn: &mut dyn FnMut(String),
) -> Outcome<Vec<Share>> {
    let Some(decision) = decision.filter(|decision| decision.role != Role::Excluded) else {
        return Ok(Vec::new());
    };
    let parts = (!shaper.fills_cell(tile, cell)).then(|| shaper.tile(tile, tile.in_cell(cell), warn));
    Ok(Share::all(decision, parts.transpose().map_err(|fault| fault.at(tile.place()))?))
}

/// Gives each id its share of one body, which it takes out of `shares`. An id with no share is not there.
fn define(mut tiles: Tiles, target: &Target, shares: &mut [(u32, Vec<Share>)]) -> Outcome<Tiles> {
    for (gid, shares) in shares {
        let share = shares.iter().position(|share| share.target == *target).map(|at| shares.swap_remove(at));
        let (shapes, one_way) =
            share.map_or((Some(Vec::new()), false), |share| (share.shapes, share.one_way));
        if let Some(shapes) = shapes {
            tiles = tiles.shapes(*gid, shapes)?;
        }
        if one_way {
            tiles = tiles.one_way(*gid, Side::Top);
        }
    }
    Ok(tiles)
}
