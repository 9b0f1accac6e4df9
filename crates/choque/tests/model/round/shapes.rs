//! Random shapes, each for the library and as the twin's convex pieces.

use choque::{Capsule, Circle, Mask, Polygon, Shape, Side, Tiles};

use super::convex::{Convex, PX, Xy, add, pixels, sub};
use super::dice::Dice;

#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub(super) convex: Convex,
    /// The direction that it blocks from.
    pub(super) one_way: Option<[f64; 2]>,
    /// Whether the twin knows just when it blocks. Of a one-way mask or polygon it only knows that it may.
    pub(super) is_known: bool,
}

impl Piece {
    pub(super) fn firm(convex: Convex) -> Self {
        Self { convex, one_way: None, is_known: true }
    }
}

pub(super) fn outward(side: Side) -> [f64; 2] {
    match side {
        Side::Top => [0.0, -1.0],
        Side::Bottom => [0.0, 1.0],
        Side::Left => [-1.0, 0.0],
        Side::Right => [1.0, 0.0],
    }
}

pub(super) fn circle(centre: Xy, radius: i64) -> Circle {
    let (x, y) = pixels(centre);
    Circle::new(x, y, radius as f64 / PX as f64).unwrap()
}

pub(super) fn capsule(a: Xy, b: Xy, radius: i64) -> Capsule {
    Capsule::new(pixels(a), pixels(b), radius as f64 / PX as f64).unwrap()
}

impl Dice {
    /// A ball or a box.
    pub(super) fn mover(&mut self) -> Convex {
        let (centre, half) = (self.place(), [self.extent(), self.extent()]);
        if self.one_in(3) {
            Convex::rect(sub(centre, half), add(half, half))
        } else {
            Convex::new(&[centre], half[0])
        }
    }

    pub(super) fn shape(&mut self, one_way: Option<Side>, may_be_tiles: bool) -> (Shape, Vec<Piece>) {
        let (place, mut is_known) = (self.place(), true);
        let (shape, convexes) = match self.rng.u8(..14) {
            0 | 1 => {
                // Segments test the edges of a one-way polygon.
                is_known = one_way.is_none();
                self.star(place)
            }
            2 if self.scale >= 16 * PX && one_way.is_none() => self.mask(place),
            3 | 4 if may_be_tiles => self.tiles(place),
            6 => self.wedge(place),
            5 => {
                let (shapes, convexes): (Vec<_>, _) = (0..3).map(|_| self.simple(place, self.scale)).unzip();
                (Shape::group(shapes), convexes)
            }
            _ => {
                let (shape, convex) = self.simple(place, self.scale);
                (shape, vec![convex])
            }
        };
        let piece = |convex| Piece { convex, one_way: one_way.map(outward), is_known };
        (shape, convexes.into_iter().map(piece).collect())
    }

    /// A box, a circle, a capsule or a segment.
    fn simple(&mut self, place: Xy, reach: i64) -> (Shape, Convex) {
        let (radius, [a, b]) = (self.extent(), [(); 2].map(|()| add(place, self.slant(reach / 2))));
        let b = if self.one_in(4) { [b[0], a[1]] } else { b };
        match self.rng.u8(..8) {
            0 | 1 => {
                let rect = Convex::rect(place, [2 * radius, 2 * self.extent()]);
                (rect.pixels().into(), rect)
            }
            2 if a != b => (capsule(a, b, 0).into(), Convex::new(&[a, b], 0)),
            2..6 => (circle(a, radius).into(), Convex::new(&[a], radius)),
            _ => (capsule(a, b, radius).into(), Convex::new(&[a, b], radius)),
        }
    }

    /// Two thin capsules that meet at a sharp angle.
    fn wedge(&mut self, tip: Xy) -> (Shape, Vec<Convex>) {
        let (mouth, radius) = (add(tip, self.slant(self.scale / 2)), self.rng.i64(1..=3));
        let ends = [(); 2].map(|()| add(mouth, self.offset(self.scale / 4)));
        (
            Shape::group(ends.map(|end| capsule(tip, end, radius))),
            ends.map(|end| Convex::new(&[tip, end], radius)).into(),
        )
    }

    /// A point in each quarter around a centre, clockwise.
    pub(super) fn ring(&mut self, centre: Xy, reach: i64) -> Vec<Xy> {
        let quarter = |turns: usize| {
            let offset = [self.length(reach / 8, reach), self.length(0, reach)];
            add(centre, (0..turns).fold(offset, |[x, y], _| [-y, x]))
        };
        (0..4).map(quarter).collect()
    }

    /// A polygon that may be concave, as the triangles around its centre.
    fn star(&mut self, centre: Xy) -> (Shape, Vec<Convex>) {
        let points = self.ring(centre, self.scale / 2);
        let triangles =
            (0..4).map(|at| Convex::new(&[centre, points[at], points[(at + 1) % 4]], 0)).collect();
        (Polygon::new(points.into_iter().map(pixels)).unwrap().into(), triangles)
    }

    fn mask(&mut self, place: Xy) -> (Shape, Vec<Convex>) {
        let (rise, mut solid) = (self.rng.i64(0..4), Vec::new());
        // Blocks of 2 px, since steps of one pixel are slopes.
        let blocks = [0, 1, 2].map(|y| [0, 1, 2, 3].map(|x| (3 * y >= rise * x) != self.one_in(8)));
        let mask = Mask::from_fn(8, 6, |x, y| {
            let is_solid = blocks[y as usize / 2][x as usize / 2];
            solid.extend(
                is_solid.then(|| Convex::rect(add(place, [x, y].map(|at| i64::from(at) * PX)), [PX; 2])),
            );
            is_solid
        });
        (Shape::from(mask.unwrap()).at(pixels(place)), solid)
    }

    /// Full tiles, ramps, pegs and rails.
    fn tiles(&mut self, place: Xy) -> (Shape, Vec<Convex>) {
        let (side, half) = (self.scale / 4, self.scale / 8);
        let (ramp, rail) = ([[side, 0], [side, side], [0, side]], [[0, half], [side, half]]);
        let rows = [(); 3].map(|()| [(); 4].map(|()| self.one_of(&[0, 0, 0, 0, 1, 1, 1, 2, 3, 4])));
        let tiles = Tiles::new(&rows, pixels([side; 2]))
            .and_then(|tiles| tiles.shapes(2, [Polygon::new(ramp.map(pixels))?]))
            .and_then(|tiles| tiles.shapes(3, [circle([half; 2], half)]))
            .and_then(|tiles| tiles.shapes(4, [capsule(rail[0], rail[1], half / 2)]));
        let corner = sub(place, [side; 2]);
        let convexes = (0..12).filter_map(|at| {
            let convex = match rows[at / 4][at % 4] {
                1 => Convex::rect([0; 2], [side; 2]),
                2 => Convex::new(&ramp, 0),
                3 => Convex::new(&[[half; 2]], half),
                4 => Convex::new(&rail, half / 2),
                _ => return None,
            };
            Some(convex.shifted(add(corner, [at % 4, at / 4].map(|at| at as i64 * side))))
        });
        (Shape::from(tiles.unwrap()).at(pixels(corner)), convexes.collect())
    }
}
