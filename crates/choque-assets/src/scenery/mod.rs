//! A map's art, ready to be drawn for any view.

mod canvas;
mod gather;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use choque::{AsRect, Rect};

use crate::affine::{Affine, Point};
use crate::map;
use canvas::{Canvas, Sprite};
pub(crate) use gather::{gather, images};

/// The visible tile, object and image layers of a map. Cloning it is cheap.
///
/// Everything is drawn where it collides: parallax is left out, as are text and blend modes. An animated
/// tile shows its first frame.
#[derive(Clone)]
pub struct Scenery {
    layers: Arc<[Art]>,
    background: Option<[u8; 4]>,
}

enum Art {
    Grid(Box<Grid>),
    Sprites(Vec<Sprite>),
}

struct Grid {
    /// From cells to the map's pixels.
    place: Affine,
    cells: map::Grid,
    /// Each as it lies in a cell whose corner is the origin.
    sprites: BTreeMap<u32, Sprite>,
    /// The box around all of `sprites`.
    reach: Rect,
    backwards: [bool; 2],
}

impl Scenery {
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
            match art {
                Art::Grid(grid) => grid.draw(view, &mut canvas),
                Art::Sprites(sprites) => sprites.iter().for_each(|sprite| canvas.paint(sprite, [0.0; 2])),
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
    /// The cells whose sprites may show in `view`.
    fn cells_in(&self, view: Rect) -> Rect<i32> {
        const FAR: f64 = (1 << 29) as f64;
        let Rect { x, y, w, h } = self.reach;
        let cell =
            |at: Point| self.place.inverse().apply(at).map(|index| index.floor().clamp(-FAR, FAR) as i32);
        let first = cell([view.x - x - w, view.y - y - h]);
        let last = cell([view.x + view.w - x, view.y + view.h - y]);
        Rect::new(first[0], first[1], last[0] - first[0] + 1, last[1] - first[1] + 1)
    }

    /// Row by row across all chunks, because large tiles overlap their neighbours.
    fn draw(&self, view: Rect, canvas: &mut Canvas<'_>) {
        let cells = self.cells_in(view);
        let seen = self.cells.blocks.iter().filter_map(|block| block.intersection(cells));
        let mut runs: Vec<_> =
            seen.flat_map(|Rect { x, y, w, h }| (y..y + h).map(move |row| ([x, row], w))).collect();
        runs.sort_by_key(|(at, _)| {
            [1, 0].map(|axis| if self.backwards[axis] { -at[axis] } else { at[axis] })
        });
        for ([first, row], length) in runs {
            for step in 0..length {
                let at = [first + if self.backwards[0] { length - 1 - step } else { step }, row];
                if let Some(sprite) = self.sprites.get(&self.cells.get(at)) {
                    canvas.paint(sprite, self.place.apply(at.map(f64::from)));
                }
            }
        }
    }
}
