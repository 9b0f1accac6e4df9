//! Random shapes, each made twice: for the library, and for the twin.

use choque::{Polygon, Shape};

use crate::dice::{Dice, SMALL};
use crate::geometry::{Convex, PX, Xy, add, pixels};
use crate::twin::Twin;

impl Dice {
    /// A small shape of any kind.
    pub(crate) fn shape(&mut self, place: Xy) -> (Shape, Twin) {
        match self.rng.u8(..if self.slants { 10 } else { 6 }) {
            0..3 => block(Convex::rect(place, self.size())),
            3 => {
                let other = self.place_near(place, SMALL / 2);
                let rects = [place, other].map(|corner| Convex::rect(corner, self.size()));
                (Shape::group(rects.iter().map(Convex::pixels)), Twin::of_pieces(rects.into()))
            }
            4..6 => self.small_grid(place),
            6..9 => self.triangle(place),
            _ => {
                let centre = add(place, [4 * PX; 2]);
                let points = self.star(centre, 4 * PX);
                // The fan's centre is off the grain, so that no segment lies along one of its seams.
                let fan = sides(&points).map(|[a, b]| Convex::triangle([add(centre, [7, 3]), a, b]));
                (polygon(&points), Twin::of_pieces(fan.collect()))
            }
        }
    }

    /// One in three is a bare segment.
    fn triangle(&mut self, a: Xy) -> (Shape, Twin) {
        let b = self.place_near(a, SMALL / 2);
        let c = if self.one_in(3) { b } else { self.place_near(a, SMALL / 2) };
        if a == b {
            self.triangle(a)
        } else {
            (polygon(&[a, b, c]), Twin::of_pieces(vec![Convex::triangle([a, b, c])]))
        }
    }

    /// A concave outline that its centre sees all of.
    pub(crate) fn star(&mut self, centre: Xy, most: i64) -> Vec<Xy> {
        let spokes = [[2, 0], [1, 1], [0, 2], [-1, 1], [-2, 0], [-1, -1], [0, -2], [1, -1]];
        let mut points = spokes
            .map(|spoke| (spoke, self.length(PX, most)))
            .map(|([x, y], reach)| add(centre, [x * reach, y * reach]));
        if self.rng.bool() {
            points.reverse();
        }
        points.into()
    }
}

pub(crate) fn block(rect: Convex) -> (Shape, Twin) {
    (rect.pixels().into(), Twin::of_box(rect))
}

pub(crate) fn polygon(points: &[Xy]) -> Shape {
    Polygon::new(points.iter().copied().map(pixels)).unwrap().into()
}

pub(crate) fn sides(points: &[Xy]) -> impl Iterator<Item = [Xy; 2]> + Clone {
    (0..points.len()).map(|index| [points[index], points[(index + 1) % points.len()]])
}
