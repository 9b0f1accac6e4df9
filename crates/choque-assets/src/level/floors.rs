//! Tells a floor that is seen from above from ground that is seen from the side.

use choque::Rect;

use super::spawn::Spawn;
use super::words::has_word;
use crate::affine::{Affine, Point, corners};
use crate::map::{Layer, Map, Outline};

const FLOORS: &[&str] = &["ground", "terrain"];
/// The share of a map that a floor covers, at least.
pub(super) const NEARLY_ALL: f64 = 0.9;

/// Whether a layer is named as ground, and covers nearly all of the map's `area` or lies under the spawn.
pub(super) fn is_floor(layer: &Layer, area: f64, spawn: Option<Spawn>) -> bool {
    let is_under = |spawn: Spawn| spawn.around_center().into_iter().all(|at| covers(layer, at));
    is_named(layer) && (covered_area(layer) >= NEARLY_ALL * area || spawn.is_some_and(is_under))
}

/// Whether ground is too much like a floor to be advised as a solid: it is most of the map, or most of the tiles of the
/// layers after it lie on it.
pub(super) fn may_be_floor(layer: &Layer, map: &Map) -> bool {
    const SAMPLES: usize = 4096;
    let later = map.layers.iter().skip_while(|other| !std::ptr::eq(*other, layer)).skip(1);
    let centers =
        later.filter_map(|other| Some((other.grid.as_ref()?, other.offset))).flat_map(|(grid, offset)| {
            grid.cells().map(move |(at, _)| Affine::shift(offset).apply(grid.lattice.center(at)))
        });
    let is_mostly_under = || {
        let count = |(on, all), at| (on + usize::from(covers(layer, at)), all + 1);
        let (on, all) = centers.take(SAMPLES).fold((0, 0), count);
        !map.top_first && 2 * on > all
    };
    layer.grid.is_some()
        && is_named(layer)
        && (3.0 * covered_area(layer) > 2.0 * area(map) || is_mostly_under())
}

/// The pixels that a map's cells take.
pub(super) fn area(map: &Map) -> f64 {
    let Rect { w, h, .. } = map.area();
    // An isometric map is a diamond in its box.
    if map.lattice.projection().is_some() { w * h / 2.0 } else { w * h }
}

fn is_named(layer: &Layer) -> bool {
    layer.lineage.iter().any(|label| has_word(&label.name, FLOORS))
}

/// A layer's upright rectangles and tile objects.
fn boxes(layer: &Layer) -> impl Iterator<Item = Rect> {
    let outlines = layer.objects.iter().map(|object| object.outline().placed(Affine::shift(layer.offset)));
    outlines.filter_map(|outline| if let Outline::Box(rect) = outline { Some(rect) } else { None })
}

pub(super) fn covered_area(layer: &Layer) -> f64 {
    let cells = layer.used.iter().map(|usage| usage.cells).sum::<u64>() as f64;
    let of_cells = layer.grid.as_ref().map_or(0.0, |grid| cells * grid.lattice.cell_area());
    of_cells + boxes(layer).map(|rect| rect.w * rect.h).sum::<f64>()
}

fn covers(layer: &Layer, at: Point) -> bool {
    let within = Affine::shift(layer.offset).inverse().apply(at);
    let holds = |rect: Rect| {
        let [low, _, high, _] = corners(rect);
        (0..2).all(|axis| (low[axis]..high[axis]).contains(&at[axis]))
    };
    layer.grid.as_ref().is_some_and(|grid| grid.get(grid.lattice.cell_at(within)) != 0)
        || boxes(layer).any(holds)
}
