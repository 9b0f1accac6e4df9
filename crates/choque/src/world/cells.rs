//! Reading and editing the cells of tiles and masks, and a grid of what is solid.

use std::sync::Arc;

use super::World;
use super::spec::shape_record;
use crate::body::{Body, Kind};
use crate::boxes::{AsRect, Rect};
use crate::error::{Error, Result};
use crate::exact::units::{self, REACH};
use crate::exact::{Bounds, Point};
use crate::query::{self, Filter};
use crate::shape::{Compound, Grid, Run, Shape};
use crate::vector::Vector;

impl World {
    fn grid_of(&self, body: Body) -> Result<(&Compound, Grid)> {
        let record = self.store.record(body)?;
        let grid = record
            .compound
            .as_deref()
            .and_then(|compound| Some((compound, compound.grid(record.bounds().min)?)));
        grid.ok_or_else(|| Error::invalid(body, "it has no cells; only tiles and masks do"))
    }

    /// A tile's id, or 1 or 0 for a pixel of a mask.
    pub fn tile(&self, body: Body, col: i32, row: i32) -> Result<u32> {
        let (compound, grid) = self.grid_of(body)?;
        Ok(compound.cell(grid.locate(col, row)?))
    }

    /// Sets a tile's id, or a mask's pixel, which any id but 0 makes solid.
    pub fn set_tile(&mut self, body: Body, col: i32, row: i32, id: u32) -> Result<()> {
        let (compound, grid) = self.grid_of(body)?;
        let cell = grid.locate(col, row)?;
        if compound.cell(cell) != id {
            let area =
                grid.lattice.bounds_of(Bounds::sized(cell, Point::splat(1))).grown(compound.overhang());
            self.set_cells(body, area, &[(cell.y, cell.x..cell.x + 1)], id);
        }
        Ok(())
    }

    /// The column, row and id of each cell of tiles or a mask whose solid part a shape overlaps, in reading order.
    pub fn cells(&self, body: Body, shape: impl Into<Shape>) -> Result<Vec<(i32, i32, u32)>> {
        let (compound, grid) = self.grid_of(body)?;
        query::overlapped_cells(&self.store[body], compound, grid, &shape_record(shape.into())?)
    }

    /// Sets the cells of tiles or a mask whose centres are in a shape, and says how many changed.
    ///
    /// ```
    /// use choque::{Circle, Mask, World};
    ///
    /// let mut world = World::new();
    /// let hill = world.add_solid(Mask::from_fn(20, 20, |_, _| true)?)?;
    /// assert_eq!(world.paint(hill, Circle::new(0.0, 0.0, 3.0)?, 0)?, 8); // a crater in its corner
    /// # Ok::<(), choque::Error>(())
    /// ```
    pub fn paint(&mut self, body: Body, shape: impl Into<Shape>, id: u32) -> Result<u64> {
        let ((compound, grid), shape) = (self.grid_of(body)?, shape_record(shape.into())?);
        let area = grid.lattice.bounds_of(grid.lattice.cells_near(shape.extent())).grown(compound.overhang());
        Ok(self.set_cells(body, area, &query::covered_cells(grid, &shape)?, id))
    }

    /// Sets runs of a body's cells, and says how many changed. `area` must cover the shapes of their tiles.
    fn set_cells(&mut self, body: Body, area: Bounds, runs: &[Run], id: u32) -> u64 {
        self.store_mut().edit_cells(body, area, |record| {
            record.compound.as_mut().map_or(0, |compound| Arc::make_mut(compound).set_cells(runs, id))
        })
    }

    /// The outward direction of a body's surface, averaged within `radius` of a point, with length 1.
    ///
    /// It smooths rough ground, as for tilting a sprite. It is (0, 0) where there is no surface.
    pub fn surface_normal<T>(&self, body: Body, point: impl Vector<T>, radius: f64) -> Result<(f64, f64)> {
        let point = units::within("the point", Bounds::at(units::point("the point", point)?), REACH)?.min;
        Ok(query::surface_normal(self.store.record(body)?, point, units::distance("the radius", radius)?))
    }

    /// For a pathfinder: whether a box of `size`, centred in each `cell` of an area, overlaps a solid, or
    /// reaches beyond the world's bounds.
    ///
    /// It gives rows from the top, and as many cells as cover the area. `size` is the cell's unless it is given.
    /// The filter may name other kinds.
    pub fn grid<T>(
        &self,
        area: impl AsRect,
        cell: impl Vector<T>,
        size: Option<(f64, f64)>,
        filter: Filter<'_>,
    ) -> Result<Vec<Vec<bool>>> {
        let (area, (width, height)) =
            (area.as_rect().to_f64().checked("the area")?, units::finite("the cell", cell)?);
        if width.min(height) < units::to_pixels(1) {
            return Err(Error::invalid(
                "the cell",
                format_args!("it is {width:?} by {height:?} px, but each side must be at least 1/256"),
            ));
        }
        let (w, h) = size.unwrap_or((width, height));
        Rect::new(0.0, 0.0, w, h).checked("the size")?;
        // A last cell that would cover less than half a unit comes from float error, and is not counted.
        let count =
            |length: f64, cell: f64| ((length - units::to_pixels(1) / 2.0) / cell).ceil().max(0.0) as i64;
        let cells = Point::new(count(area.w, width), count(area.h, height));
        query::check_count("the area", cells)?;
        let (filter, left, top) =
            (filter.or_kinds(&[Kind::Solid]), area.x + (width - w) / 2.0, area.y + (height - h) / 2.0);
        let spans = |count: i64, first: f64, step: f64, length: f64| {
            let starts = (0..count).map(|at| first + at as f64 * step);
            starts.map(|start| [start, start + length].map(units::from_pixels)).collect::<Vec<_>>()
        };
        Ok(query::blocked(
            &self.store,
            &spans(cells.x, left, width, w),
            &spans(cells.y, top, height, h),
            filter,
        ))
    }
}
