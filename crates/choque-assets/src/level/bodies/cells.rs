//! The bodies of a layer's tiles. What fits no rectangular grid goes into a group of pieces beside them.

use std::collections::{BTreeMap, BTreeSet};

use choque::{Polygon, Shape, Tiles};

use super::builder::{Bodies, Made};
use super::shares::Target;
use super::slopes;
use super::tilesets::Tileset;
use crate::affine::sized;
use crate::budget::Budget;
use crate::error::Outcome;
use crate::level::decide::{LayerPlan, Role};
use crate::level::matching::{Rank, Says};
use crate::map::Grid;

/// A piece as a shape, as a child of its body, and in that body's index.
const PIECE_COST: usize = 320;
const TRIANGLE_COST: usize = 1024;

/// By their target, and whether they are one-way.
type Pieces = BTreeMap<(Target, bool), Vec<Shape>>;

pub(super) fn add<'a>(
    plan: &LayerPlan<'a>,
    grid: &Grid,
    set: &mut Tileset<'_>,
    bodies: &mut Bodies<'_>,
    made: &mut Made<'a>,
    budget: &Budget,
) -> Outcome<()> {
    let mut targets = BTreeSet::new();
    for decided in plan.placed() {
        let shares = decided.item.tile.map_or(&[][..], |tile| set.shares(tile.gid));
        made.counts
            .extend(decided.decision.filter(|_| !shares.is_empty()).map(|by| (by, decided.item.count, 0)));
        targets.extend(shares.iter().map(|share| share.target.clone()));
    }
    if targets.is_empty() {
        return Ok(());
    }
    let (mut pieces, mut shapes) = (loose_pieces(plan, grid, set, budget)?, Vec::new());
    if grid.lattice.is_orthogonal() {
        let cells = cut_slopes(plan, grid, &mut pieces, made, budget)?;
        for target in targets {
            shapes.push((Shape::from(set.body(cells.clone(), &target)?), (target, false)));
        }
    }
    shapes.extend(pieces.into_iter().map(|(key, pieces)| (Shape::group(pieces), key)));
    for (shape, (target, one_way)) in shapes {
        let name = if let Target::Sensor { name, .. } = &target { name } else { plan.layer.name() };
        let body = bodies.add(shape.at(plan.layer.offset), name, &target, one_way, made)?;
        made.solid = made.solid.or((!matches!(target, Target::Sensor { .. })).then_some(body));
    }
    Ok(())
}

/// The tiles that lie off the grid, and all those of a map that is not orthogonal.
fn loose_pieces(plan: &LayerPlan<'_>, grid: &Grid, set: &Tileset<'_>, budget: &Budget) -> Outcome<Pieces> {
    let (lattice, mut pieces) = (grid.lattice, Pieces::new());
    let (whole, cells): ([Shape; 1], _) = match lattice.is_orthogonal() {
        true => ([sized(lattice.cell).into()], None),
        false => ([Polygon::new(lattice.footprint())?.into()], Some(grid.cells())),
    };
    let cells = cells.into_iter().flatten().map(|(at, gid)| (gid, lattice.corner(at)));
    for (gid, corner) in plan.layer.loose.iter().copied().chain(cells) {
        for share in set.shares(gid) {
            let shapes = share.shapes.as_deref().unwrap_or(&whole);
            budget.charge_each(shapes.len(), PIECE_COST)?;
            let group = pieces.entry((share.target.clone(), share.one_way)).or_default();
            group.extend(shapes.iter().map(|shape| shape.clone().at(corner)));
        }
    }
    Ok(pieces)
}

/// The grid's cells, less the runs of slope values that become triangles among the `pieces`.
fn cut_slopes(
    plan: &LayerPlan<'_>,
    grid: &Grid,
    pieces: &mut Pieces,
    made: &mut Made<'_>,
    budget: &Budget,
) -> Outcome<Tiles> {
    let (mut cells, [mut slopes, mut blocks]) = (grid.tiles.clone(), [BTreeSet::new(), BTreeSet::new()]);
    for decided in plan.placed().filter(|decided| decided.role() == Some(Role::Solid)) {
        let is_slope = decided.matches.yes(Says::Solid(Rank::Slopes)).is_some();
        if is_slope { &mut slopes } else { &mut blocks }.extend(decided.item.tile.map(|tile| tile.gid));
    }
    if slopes.is_empty() {
        return Ok(cells);
    }
    // The squares of cells that change are copied.
    budget.charge_each(grid.blocks.iter().map(|block| block.w as usize * block.h as usize).sum(), 4)?;
    for run in slopes::runs(grid, |id| slopes.contains(&id), |id| blocks.contains(&id)) {
        let Some(triangle) = run.triangle else {
            made.whole_slopes.insert(run.id);
            continue;
        };
        budget.charge(TRIANGLE_COST)?;
        cells.fill(run.cells.x, run.cells.y, run.cells.w as usize, &vec![0; run.cells.w as usize])?;
        pieces.entry((Target::Solid, false)).or_default().push(Polygon::new(triangle)?.into());
    }
    Ok(cells)
}
