//! Questions about the cells of tiles and masks.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use crate::error::{Error, Result};
use crate::exact::{Bounds, Cell, Point, Region, Units};
use crate::shape::{Compound, Grid, Instance, Run};
use crate::store::Record;

/// The most cells that one call may list, paint or test.
const MAX_CELLS: i64 = 1 << 24;
/// The number of samples along the radius of the circle from which a surface's normal is found.
const SAMPLES: i64 = 16;

pub(crate) fn check_count(what: &str, size: Point) -> Result<()> {
    if size.x.max(0).saturating_mul(size.y.max(0)) <= MAX_CELLS && size.x.max(size.y) <= MAX_CELLS {
        return Ok(());
    }
    Err(Error::invalid(
        what,
        format_args!("it covers {} by {} cells, which is above the limit of {MAX_CELLS}", size.x, size.y),
    ))
}

/// The column, row and id of each cell whose solid part a shape overlaps, in reading order.
pub(crate) fn overlapped_cells(
    body: &Record,
    compound: &Compound,
    grid: Grid,
    shape: &Record,
) -> Result<Vec<(i32, i32, u32)>> {
    check_count("the shape", grid.lattice.cells_near(shape.extent()).size())?;
    let mut cells = Vec::new();
    body.children(&mut Region::still(shape.extent()), |region, child| match child.cell {
        Cell::Tile(col, row) if shape.overlaps_instance(&child) => cells.push((row, col)),
        Cell::Tile(..) => {}
        _ => child.primitives(region, &mut |_, run| {
            let pixels = grid.lattice.cells_near(run.bounds);
            for x in if shape.overlaps_box(run.bounds) { pixels.min.x..pixels.max.x } else { 0..0 } {
                let pixel =
                    grid.lattice.bounds_of(Bounds::sized(Point::new(x, pixels.min.y), Point::splat(1)));
                cells.extend(shape.overlaps_box(pixel).then_some((pixels.min.y as i32, x as i32)));
            }
        }),
    });
    tiny_sort::stable::sort(&mut cells);
    cells.dedup();
    let id = |col: i32, row: i32| compound.cell(Point::new(col.into(), row.into()) - grid.first);
    Ok(cells.into_iter().map(|(row, col)| (col, row, id(col, row))).collect())
}

/// The runs of cells whose centres are in a shape, counted from the grid's corner. A cell may come twice.
pub(crate) fn covered_cells(grid: Grid, shape: &Record) -> Result<Vec<Run>> {
    let (lattice, mut runs) = (grid.lattice, Vec::new());
    check_count("the shape", lattice.cells_near(shape.extent()).size())?;
    let centre =
        |cell: Point| lattice.bounds_of(Bounds::at(cell)).min + lattice.cell_size.map(|size| size / 2);
    shape.children(&mut Region::still(lattice.bounds_of(lattice.cells)), |_, child: Instance<'_>| {
        let window = lattice.cells_near(child.bounds);
        if !window.has_area() {
            return;
        }
        if let Some(span) = child.spans() {
            return dispatch!(Level::new(), _ => push_spans(&mut runs, window, centre(Point::ZERO), lattice.cell_size, span));
        }
        for y in window.min.y..window.max.y {
            for x in (window.min.x..window.max.x).filter(|&x| child.holds(centre(Point::new(x, y)))) {
                match runs.last_mut() {
                    Some((row, cols)) if (*row, cols.end) == (y, x) => cols.end += 1,
                    _ => runs.push((y, x..x + 1)),
                }
            }
        }
    });
    runs.retain(|(_, cols)| !cols.is_empty());
    Ok(runs)
}

/// Adds, for each row of a window, the columns whose centres are in the `span` at their height. The centre of
/// cell (0, 0) is `first`.
#[inline(always)]
fn push_spans(
    runs: &mut Vec<Run>,
    window: Bounds,
    first: Point,
    size: Point,
    span: impl Fn(Units) -> Range<Units>,
) {
    // The first column whose centre is not left of `x`. A shift is much quicker than a division.
    let shift = (size.x & (size.x - 1) == 0).then(|| size.x.trailing_zeros());
    let col = move |x: Units| {
        let past = x - first.x + size.x - 1;
        shift
            .map_or_else(|| past.div_euclid(size.x), |shift| past >> shift)
            .max(window.min.x)
            .min(window.max.x)
    };
    let start = runs.len();
    runs.resize(start + window.size().y as usize, (0, 0..0));
    for (row, run) in runs[start..].iter_mut().enumerate() {
        let y = window.min.y + row as i64;
        let span = span(first.y + y * size.y);
        *run = (y, col(span.start)..col(span.end));
    }
}

/// The unit vector from the centroid of what is solid within a circle to the circle's centre, or (0, 0) if those are
/// equal.
pub(crate) fn surface_normal(body: &Record, centre: Point, radius: Units) -> (f64, f64) {
    // The steps are odd, so that the samples lie evenly on both sides of an edge through the centre.
    let steps = || (-SAMPLES..SAMPLES).map(|step| 2 * step + 1);
    let samples = steps().flat_map(|y| steps().map(move |x| Point::new(x, y)));
    let is_solid = |&sample: &Point| {
        let offset = sample.map(|step| step * radius / (2 * SAMPLES));
        let spot = Bounds::between(centre + offset, centre + offset + sample.map(i64::signum));
        sample.dot(sample) < (2 * SAMPLES).pow(2) && body.overlaps_box(spot)
    };
    samples.filter(is_solid).fold(Point::ZERO, |away, sample| away - sample).direction()
}
