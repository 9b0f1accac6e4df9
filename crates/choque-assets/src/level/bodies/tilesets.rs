//! What each tile id of a layer collides as. Layers that are alike, as in the rooms of a world, share this.

use std::collections::BTreeMap;

use choque::{Rect, Shape, Side, Tiles};

use super::shapes::{Shaper, Warn, needs_pixels};
use super::shares::{Share, Target};
use crate::error::Outcome;
use crate::level::decide::{Decision, LayerPlan, Role, Solids};
use crate::level::matching::{Item, Matched, Matches, Says, Setting};
use crate::map::{Catalogue, FLIP_X, FLIP_Y, Lattice, SWAP_AXES, Tile};
use crate::property::LETTER_COST;

/// What is kept for each id that is not a plain block.
const DEFINITION_COST: usize = 160;
/// What each body that shares it spends on such an id, in time and when it is saved.
const SHARING_COST: usize = 16;

/// All that the shapes of a layer's ids depend on.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key<'a> {
    catalogue: *const Catalogue,
    name: &'a str,
    is_overlay: bool,
    setting: Setting,
    solids: Solids,
    matches: Vec<(Says, bool, &'a str)>,
    cell: [u64; 2],
    is_orthogonal: bool,
}

impl<'a> Key<'a> {
    pub(super) fn of(plan: &LayerPlan<'a>, lattice: Lattice) -> Key<'a> {
        Key {
            catalogue: std::rc::Rc::as_ptr(&plan.layer.catalogue),
            name: plan.layer.name(),
            is_overlay: plan.layer.is_overlay,
            setting: plan.setting,
            solids: plan.solids,
            matches: plan
                .matches
                .inherited
                .iter()
                .map(|found| (found.says, found.is_yes, &*found.name))
                .collect(),
            cell: lattice.cell.map(f64::to_bits),
            is_orthogonal: lattice.is_orthogonal(),
        }
    }
}

pub(super) struct Tileset<'a> {
    shaper: &'a Shaper<'a>,
    lattice: Lattice,
    has_markers: bool,
    /// An id with no share is not there, and one that is not listed fills its cell.
    shares: BTreeMap<u32, Vec<Share>>,
    /// For each target, a grid of no cells that has the shapes of its ids.
    definitions: BTreeMap<Target, Tiles>,
}

impl<'a> Tileset<'a> {
    /// For layers with one key.
    pub(super) fn new(
        layers: &[&LayerPlan<'_>],
        lattice: Lattice,
        matched: &Matched<'_>,
        shaper: &'a Shaper<'a>,
        warn: Warn<'_>,
    ) -> Outcome<Tileset<'a>> {
        let has_markers = layers[0].matches.yes(Says::Markers).is_some();
        let shares =
            layers.iter().flat_map(|plan| &plan.layer.unknown).map(|&gid| (gid, Vec::new())).collect();
        let mut set = Tileset { shaper, lattice, has_markers, shares, definitions: BTreeMap::new() };
        let mut used = Vec::new();
        for decided in layers.iter().flat_map(|plan| plan.placed()) {
            let Some(tile) = decided.item.tile.filter(|tile| !set.shares.contains_key(&tile.gid)) else {
                continue;
            };
            let shares = set
                .shape(tile, decided.decision, &mut |warning| warn(format!("{}: {warning}", tile.place())));
            set.shares.insert(tile.gid, shares.map_err(|fault| fault.at(tile.place()))?);
            used.push((tile, decided.decision));
        }
        if lattice.is_orthogonal() && set.shares.values().any(|shares| !shares.is_empty()) {
            used.into_iter().try_for_each(|(tile, decision)| set.add_flips(tile, decision))?;
            set.add_unused(layers[0], matched)?;
        }
        Ok(set)
    }

    pub(super) fn shares(&self, gid: u32) -> &[Share] {
        self.shares.get(&gid).map_or(&[], Vec::as_slice)
    }

    fn shape(&self, tile: &Tile, decision: Option<Decision<'_>>, warn: Warn<'_>) -> Outcome<Vec<Share>> {
        let Some(decision) = decision.filter(|decision| decision.role != Role::Excluded) else {
            return Ok(Vec::new());
        };
        Ok(Share::all(decision, self.shaper.cell(tile, self.lattice, self.has_markers, warn)?))
    }

    /// Gives their rule to tiles that the layer does not use yet, for a game that opens a door by `set_tile`.
    fn add_unused(&mut self, plan: &LayerPlan<'_>, matched: &Matched<'_>) -> Outcome<()> {
        for tile in plan.layer.catalogue.described() {
            self.shaper.budget.charge(tile.cost() + LETTER_COST * plan.layer.name().len())?;
            if self.shares.contains_key(&tile.gid) {
                continue;
            }
            let item = Item::of_tile(&tile, 0, plan.layer, plan.setting);
            let own = matched.own_matches(item);
            let decision = plan.decide(item, Matches { own: &own, ..plan.matches });
            let has_body = decision.is_some_and(|decision| decision.role != Role::Excluded);
            if !has_body || !needs_pixels(&tile, self.shaper.hitbox) {
                self.add_flips(&tile, decision)?;
            }
        }
        Ok(())
    }

    /// Adds a tile as it is, and those of its flips that the library can't tell from that.
    fn add_flips(&mut self, tile: &Tile, decision: Option<Decision<'_>>) -> Outcome<()> {
        let ([w, h], cell) = (tile.size(), self.lattice.cell);
        let has_body = decision.is_some_and(|decision| decision.role != Role::Excluded);
        // A tile that sticks out of its cell would widen every search of the layer.
        let fits = tile.set.fits_grid || w <= cell[0] && h <= cell[1];
        let can_swap = w == h && cell[0] == cell[1] && tile.set.pivot.is_none();
        let flips = [0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y];
        let flips =
            flips.into_iter().chain(flips.map(|flips| flips | SWAP_AXES).into_iter().filter(|_| can_swap));
        for tile in flips.filter(|_| fits || !has_body).map(|flips| tile.flipped(flips)) {
            if !self.shares.contains_key(&tile.gid) {
                self.shaper.budget.charge(DEFINITION_COST)?;
                let shares = self.shape(&tile, decision, &mut drop).ok();
                self.shares.extend(shares.map(|shares| (tile.gid, shares)));
            }
            if self.shares(tile.id()).iter().all(|share| share.shapes.is_none()) {
                break;
            }
        }
        Ok(())
    }

    /// These cells as one target's body, in which an id with no share of that is not there.
    pub(super) fn body(&mut self, cells: Tiles, target: &Target) -> Outcome<Tiles> {
        self.shaper.budget.charge_each(self.shares.len(), SHARING_COST)?;
        if !self.definitions.contains_key(target) {
            self.shaper.budget.charge_each(self.shares.len(), DEFINITION_COST)?;
            self.definitions.insert(target.clone(), self.define(target)?);
        }
        Ok(cells.with_tiles_of(&self.definitions[target])?)
    }

    fn define(&self, target: &Target) -> Outcome<Tiles> {
        let mut tiles = Tiles::empty(Rect::default(), self.lattice.cell)?;
        for (&gid, shares) in &self.shares {
            let Some(share) = shares.iter().find(|share| share.target == *target) else {
                tiles = tiles.shapes(gid, Vec::<Shape>::new())?;
                continue;
            };
            if let Some(shapes) = &share.shapes {
                tiles = tiles.shapes(gid, shapes.iter().cloned())?;
            }
            if share.one_way {
                tiles = tiles.one_way(gid, Side::Top);
            }
        }
        Ok(tiles)
    }
}
