//! A map's art, ready to be drawn for any view.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use choque::{AsRect, Rect};

use super::canvas::{Canvas, Sprite};
use crate::affine::{Affine, Point, around, corners, sized};
use crate::map;

/// The visible tile, object and image layers of a map. Cloning it is cheap.
///
/// Everything is drawn where it collides: parallax is left out, as are text and blend modes. An animated
/// tile shows its first frame.
#[derive(Clone)]
pub struct Scenery {
    pub(super) layers: Arc<[Arc<Art>]>,
    pub(super) background: Option<[u8; 4]>,
}

pub(super) enum Art {
    Grid(Box<Grid>),
    /// With the box around them, unless one goes on for ever.
    Sprites(Vec<Sprite>, Option<Rect>),
}

pub(super) struct Grid {
    pub(super) offset: Point,
    pub(super) cells: map::Grid,
    /// Each as it lies in a cell whose corner is the origin.
    pub(super) sprites: BTreeMap<u32, Sprite>,
    /// The box around all of `sprites`.
    pub(super) reach: Rect,
    pub(super) backwards: [bool; 2],
}

/// The box around some sprites.
pub(super) fn reach<'a>(sprites: impl Iterator<Item = &'a Sprite>) -> Rect {
    let boxes = sprites.map(|sprite| sprite.place.cover(sized(sprite.cutout.size())));
    around(boxes.flat_map(corners)).unwrap_or_default()
}

impl Art {
    pub(super) fn sprites(sprites: Vec<Sprite>) -> Art {
        let is_bounded = sprites.iter().all(|sprite| sprite.repeat == [false; 2]);
        let reach = is_bounded.then(|| reach(sprites.iter()));
        Art::Sprites(sprites, reach)
    }
}

impl Scenery {
    /// The art of a world's levels as one, with the first background colour.
    pub(crate) fn joined<'a>(all: impl Iterator<Item = &'a Scenery> + Clone) -> Scenery {
        let layers = all.clone().flat_map(|scenery| scenery.layers.iter().cloned()).collect();
        Scenery { layers, background: all.filter_map(Scenery::background).next() }
    }

    /// The map's background colour as RGBA, if it has one. [`draw`](Scenery::draw) does not paint it.
    pub fn background(&self) -> Option<[u8; 4]> {
        self.background
    }

    /// Paints the part of the map in `view` over a picture of `size` pixels, scaled to fill it.
    ///
    /// `rgba` holds the picture row after row, with straight alpha. A view without area draws nothing.
    ///
    /// # Panics
    ///
    /// If `rgba` does not have four bytes for each pixel.
    pub fn draw(&self, view: impl AsRect, rgba: &mut [u8], size: (u32, u32)) {
        let view = view.as_rect().to_f64();
        let expected = 4 * u128::from(size.0) * u128::from(size.1);
        assert_eq!(rgba.len() as u128, expected, "the buffer must have four bytes for each pixel");
        let Some(mut canvas) = Canvas::new(view, rgba, size.into()) else { return };
        for art in self.layers.iter() {
            match &**art {
                Art::Grid(grid) => grid.draw(view, &mut canvas),
                Art::Sprites(_, Some(reach)) if !reach.overlaps(view) => {}
                Art::Sprites(sprites, _) => sprites.iter().for_each(|sprite| canvas.paint(sprite, [0.0; 2])),
            }
        }
    }
}

impl fmt::Debug for Scenery {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scenery").field("layers", &self.layers.len()).finish_non_exhaustive()
    }
}

impl Grid {
    fn draw(&self, view: Rect, canvas: &mut Canvas<'_>) {
        const FAR: i32 = 1 << 29;
        // A cell's sprite may show if the cell's corner is in this box.
        let (lattice, [x, y]) = (self.cells.lattice, self.offset);
        let Rect { w, h, .. } = self.reach;
        let near = Rect::new(
            view.x - x - self.reach.right(),
            view.y - y - self.reach.bottom(),
            view.w + w,
            view.h + h,
        );
        let cells = corners(near).map(|at| lattice.cell_at(at).map(|index| index.clamp(-FAR, FAR).into()));
        let cells = around(cells).unwrap_or_default().ints();
        let cells = Rect::new(cells.x - 1, cells.y - 1, cells.w + 4, cells.h + 4);
        let seen = self.cells.blocks.iter().filter_map(|block| block.intersection(cells));
        let runs = seen.flat_map(|Rect { x, y, w, h }| (y..y + h).map(move |row| ([x, row], w))).collect();
        let paint = |at: [i32; 2]| {
            if let Some(sprite) = self.sprites.get(&self.cells.get(at)) {
                canvas.paint(sprite, Affine::shift(self.offset).apply(lattice.corner(at)));
            }
        };
        // Large tiles overlap their neighbours, so the order counts, across all chunks.
        if lattice.is_orthogonal() {
            self.row_by_row(runs, paint)
        } else {
            self.top_to_bottom(runs, near, paint)
        }
    }

    fn row_by_row(&self, mut runs: Vec<Run>, mut paint: impl FnMut([i32; 2])) {
        runs.sort_by_key(|(at, _)| {
            [1, 0].map(|axis| if self.backwards[axis] { -at[axis] } else { at[axis] })
        });
        for ([first, row], length) in runs {
            for step in 0..length {
                paint([first + if self.backwards[0] { length - 1 - step } else { step }, row]);
            }
        }
    }

    fn top_to_bottom(&self, runs: Vec<Run>, near: Rect, paint: impl FnMut([i32; 2])) {
        let corner = |at: [i32; 2]| self.cells.lattice.corner(at);
        let is_near =
            |[x, y]: Point| (near.x..=near.right()).contains(&x) && (near.y..=near.bottom()).contains(&y);
        let cells = runs
            .into_iter()
            .flat_map(|([first, row], length)| (first..first + length).map(move |col| [col, row]));
        let mut cells = Vec::from_iter(cells.filter(|&at| is_near(corner(at)) && self.cells.get(at) != 0));
        // Corners are multiples of half a pixel.
        cells.sort_by_key(|&at| [1, 0].map(|axis| (2.0 * corner(at)[axis]) as i64));
        cells.into_iter().for_each(paint);
    }
}

/// A cell, and how many follow in its row from there.
type Run = ([i32; 2], i32);
