//! A body's shape, when that is more than a box.

use std::sync::{Arc, OnceLock};

use super::part::Part;
use super::tiles::locate;
use super::{Content, Placed, Shape, Substance, Tiles};
use crate::exact::units::{self, RANGE};
use crate::exact::{Beam, Bounds, Point, Units};
use crate::world::Digest;
use crate::{Error, Mask, Result};

/// It is placed from the corner of its body's box, so a move leaves it untouched and copies can share it.
#[derive(Clone, Debug)]
pub(crate) struct Figure {
    layout: Layout,
    digest: OnceLock<u64>,
}

#[derive(Clone, Debug)]
enum Layout {
    Parts(Vec<Part>),
    Tiles(Tiles),
}

impl Figure {
    /// A shape's box in the world, and its figure unless it is that box.
    pub(crate) fn of(shape: Shape) -> Result<(Bounds, Option<Arc<Self>>)> {
        let (bounds, layout) = if let Content::Tiles(tiles) = shape.content {
            let bounds = tiles.bounds().shifted(units::point("the grid's position", shape.offset)?);
            units::within("the grid", bounds.grown(tiles.overhang()), RANGE)?;
            (bounds, Layout::Tiles(*tiles))
        } else {
            let mut parts = Vec::new();
            Part::unpack(shape, &mut parts)?;
            let bounds = parts.iter().map(|part| part.bounds).reduce(Bounds::hull);
            let bounds =
                bounds.ok_or_else(|| Error::invalid("the shape", "a group needs at least one shape"))?;
            if let [Part { substance: Substance::Box, .. }] = parts[..] {
                return Ok((bounds, None));
            }
            parts.iter_mut().for_each(|part| part.bounds = part.bounds.shifted(-bounds.min));
            (bounds, Layout::Parts(parts))
        };
        Ok((bounds, Some(Arc::new(Self { layout, digest: OnceLock::new() }))))
    }

    /// How far the figure may stick out of its body's box.
    #[inline]
    pub(crate) fn overhang(&self) -> Units {
        match &self.layout {
            Layout::Parts(_) => 0,
            Layout::Tiles(tiles) => tiles.overhang(),
        }
    }

    /// Visits the box, column and row of each tile near an area. False unless all are plain blocks.
    #[inline(always)]
    pub(crate) fn plain_cells(
        &self,
        corner: Point,
        area: Bounds,
        visit: impl FnMut(Bounds, (i32, i32)),
    ) -> bool {
        match &self.layout {
            Layout::Tiles(tiles) => tiles.plain_cells(corner, area, visit),
            Layout::Parts(_) => false,
        }
    }

    /// Visits the parts that the beam reaches.
    #[inline]
    pub(crate) fn parts(&self, corner: Point, beam: &mut Beam, mut visit: impl FnMut(&mut Beam, Placed<'_>)) {
        match &self.layout {
            Layout::Tiles(tiles) => tiles.parts(corner, beam, visit),
            Layout::Parts(parts) => {
                for placed in parts.iter().map(|part| part.placed(corner)) {
                    if beam.reaches(placed.bounds) {
                        visit(beam, placed);
                    }
                }
            }
        }
    }

    /// A tile's id, or 1 or 0 for a mask's pixel. `None` if the figure has no cells.
    pub(crate) fn cell(&self, col: i32, row: i32) -> Option<Result<u32>> {
        match &self.layout {
            Layout::Tiles(tiles) => Some(tiles.get(col, row)),
            Layout::Parts(parts) => match &parts[..] {
                [Part { substance: Substance::Mask(mask), .. }] => Some(pixel(mask, col, row)),
                _ => None,
            },
        }
    }

    /// Sets a cell that [`cell`](Self::cell) has read.
    pub(crate) fn set_cell(&mut self, col: i32, row: i32, id: u32) -> Result<()> {
        self.digest.take();
        match &mut self.layout {
            Layout::Tiles(tiles) => tiles.fill(col, row, 1, &[id])?,
            Layout::Parts(parts) => {
                if let Substance::Mask(mask) = &mut parts[0].substance {
                    mask.set(col as u32, row as u32, id != 0);
                }
            }
        }
        Ok(())
    }

    pub(crate) fn digest(&self) -> u64 {
        *self.digest.get_or_init(|| {
            let mut digest = Digest::default();
            match &self.layout {
                Layout::Parts(parts) => parts.iter().for_each(|part| part.digest(&mut digest)),
                Layout::Tiles(tiles) => tiles.digest(&mut digest),
            }
            digest.finish()
        })
    }
}

fn pixel(mask: &Mask, col: i32, row: i32) -> Result<u32> {
    let size = Point::new(mask.size().0.into(), mask.size().1.into());
    locate("pixel", Point::new(col.into(), row.into()), Bounds::new(Point::ZERO, size))?;
    Ok(mask.get(col, row).into())
}
