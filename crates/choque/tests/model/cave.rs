//! A random cave of slopes and cliffs, which can be built in several ways.
//!
//! ```text
//! |####\__/###\___|     The roof and the floor are each a row of columns with straight tops.
//! |        _      |     The world's bounds close the sides.
//! |__/\   |#\   __|
//! |####\__|##\_/##|
//! ```

use choque::{Body, Rect, Shape, Tiles, World};

use crate::dice::Dice;
use crate::geometry::{Convex, PX, Xy, add, dot, pixels, sub};
use crate::shapes::{polygon, sides};

const COLUMNS: usize = 8;
/// The cave's height, in tiles.
const ROWS: i64 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Build {
    Polygon,
    Segments,
    Columns,
    Tiles,
}

pub(crate) const BUILDS: [Build; 4] = [Build::Polygon, Build::Segments, Build::Columns, Build::Tiles];

#[derive(Clone, Debug)]
pub(crate) struct Cave {
    pub(crate) bounds: Convex,
    tile: Xy,
    /// Of the roof and the floor, the y of each column's left and right end, from the cave's top.
    surfaces: [[Xy; COLUMNS]; 2],
}

impl Cave {
    pub(crate) fn new(dice: &mut Dice) -> Self {
        let tile = [dice.one_of(&[4, 8, 8, 16]) * PX, dice.one_of(&[8, 8, 12, 16]) * PX];
        // In half tiles. The two may meet.
        let surfaces = [(1, 8), (7, 2 * ROWS - 1)].map(|(least, most)| {
            let (mut level, mut rise) = (dice.rng.i64(least..=most), 0);
            [(); COLUMNS].map(|()| {
                if dice.one_in(6) {
                    level = dice.rng.i64(least..=most);
                }
                let mut keeps_on = dice.rng.bool();
                while !keeps_on || !(least..=most).contains(&(level + rise)) {
                    (rise, keeps_on) = (dice.one_of(&[-4, -2, -1, 0, 1, 2, 4]), true);
                }
                level += rise;
                [level - rise, level].map(|level| level * tile[1] / 2)
            })
        });
        Self { bounds: Convex::rect([0, 0], [COLUMNS as i64 * tile[0], ROWS * tile[1]]), tile, surfaces }
    }

    pub(crate) fn shifted(&self, by: Xy) -> Self {
        Self { bounds: self.bounds.shifted(by), ..self.clone() }
    }

    pub(crate) fn mirrored(&self) -> Self {
        let flip =
            |ends: [Xy; COLUMNS]| std::array::from_fn(|at| ends[COLUMNS - 1 - at]).map(|[a, b]| [b, a]);
        Self { surfaces: self.surfaces.map(flip), ..self.clone() }
    }

    /// The outline of each column of the roof (0) or the floor (1), from the cave's corner. The surface comes first.
    fn columns(&self, side: usize) -> impl Iterator<Item = [Xy; 4]> {
        let (width, base) = (self.tile[0], side as i64 * self.bounds.size()[1]);
        (0..).zip(self.surfaces[side]).map(move |(at, [left, right])| {
            [[at * width, left], [(at + 1) * width, right], [(at + 1) * width, base], [at * width, base]]
        })
    }

    pub(crate) fn triangles(&self) -> Vec<Convex> {
        let halves = self.columns(0).chain(self.columns(1)).flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
        halves.map(|corners| Convex::triangle(corners).shifted(self.bounds.min)).collect()
    }

    /// A world of it, with its solids, which are added in a random order.
    pub(crate) fn build(&self, build: Build, dice: &mut Dice) -> (World, Vec<Body>) {
        let mut shapes: Vec<_> = (0..2).flat_map(|side| self.shapes(build, side)).collect();
        dice.rng.shuffle(&mut shapes);
        let mut world = World::with_bounds(self.bounds.pixels()).unwrap();
        let solids = shapes.into_iter().map(|it| world.add_solid(it.at(pixels(self.bounds.min))).unwrap());
        let solids = solids.collect();
        (world, solids)
    }

    fn shapes(&self, build: Build, side: usize) -> Vec<Shape> {
        let columns: Vec<_> = self.columns(side).collect();
        let mut outline: Vec<_> = columns.iter().flat_map(|column| [column[0], column[1]]).collect();
        outline.extend([columns[COLUMNS - 1][2], columns[0][3]]);
        outline.dedup();
        match build {
            Build::Polygon => vec![polygon(&corners(&outline))],
            Build::Segments => sides(&outline).map(|ends| polygon(&ends)).collect(),
            Build::Columns => columns.iter().map(|column| polygon(column)).collect(),
            Build::Tiles => vec![self.tiles(&columns).into()],
        }
    }

    /// Each tile that isn't full has a shape of its own.
    fn tiles(&self, columns: &[[Xy; 4]]) -> Tiles {
        let extent = Rect::from([0, 0, COLUMNS as i32, ROWS as i32]);
        let (mut tiles, [w, h]) = (Tiles::empty(extent, pixels(self.tile)).unwrap(), self.tile);
        for (col, row) in (0..COLUMNS as i64).flat_map(|col| (0..ROWS).map(move |row| (col, row))) {
            let column = columns[col as usize].map(|point| sub(point, [col * w, row * h]));
            let outline = corners(&clipped(&clipped(&column, 0, 1), h, -1));
            let is_full = outline.len() == 4 && outline.iter().all(|&[x, y]| x % w == 0 && y % h == 0);
            if outline.len() > 2 {
                let id = if is_full { 1 } else { 2 + (col * ROWS + row) as u32 };
                if !is_full {
                    tiles = tiles.shapes(id, [polygon(&outline)]).unwrap();
                }
                tiles.fill(col as i32, row as i32, 1, &[id]).unwrap();
            }
        }
        tiles
    }

    /// A box that is clear of the rock and of `clutter`, if a few tries find one.
    pub(crate) fn free_place(&self, dice: &mut Dice, size: Xy, clutter: &[Convex]) -> Option<Convex> {
        let (room, rock) = (sub(self.bounds.size(), size), self.triangles());
        (0..20)
            .map(|_| Convex::rect(add(self.bounds.min, room.map(|room| dice.length(0, room))), size))
            .find(|rect| !rock.iter().chain(clutter).any(|piece| piece.overlaps(rect)))
    }
}

/// The part of a convex outline that is below a level if `sign` is 1, or above it.
fn clipped(outline: &[Xy], level: i64, sign: i64) -> Vec<Xy> {
    let mut kept = Vec::new();
    for [a, b] in sides(outline) {
        let [from, to] = [a, b].map(|point| (point[1] - level) * sign);
        kept.extend((from >= 0).then_some(a));
        kept.extend((from * to < 0).then(|| [a[0] + (b[0] - a[0]) * from / (from - to), level]));
    }
    kept
}

/// The points at which an outline turns.
fn corners(outline: &[Xy]) -> Vec<Xy> {
    let at = |index: usize| outline[index % outline.len()];
    let turns = |&index: &usize| {
        let [x, y] = sub(at(index), at(index - 1));
        dot([y, -x], sub(at(index + 1), at(index))) != 0
    };
    (1..=outline.len()).filter(turns).map(at).collect()
}
