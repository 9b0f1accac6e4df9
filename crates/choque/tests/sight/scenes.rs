//! Random small worlds with every kind of solid, and a maze.

use choque::{Actor, Body, Capsule, Circle, Mask, Polygon, Rect, Shape, Side, Solid, Tiles, World};
use fastrand::Rng;

pub(crate) type Xy = (f64, f64);

/// The side of a random world.
pub(crate) const SIDE: f64 = 96.0;
pub(crate) const UNIT: f64 = 1.0 / 256.0;

pub(crate) fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("CHOQUE_WORLDS").map_or(usual, |count| count.parse().unwrap())
}

pub(crate) fn distance(a: Xy, b: Xy) -> f64 {
    ((a.0 - b.0) * (a.0 - b.0) + (a.1 - b.1) * (a.1 - b.1)).sqrt()
}

pub(crate) struct Dice {
    pub(crate) rng: Rng,
    /// Lengths are multiples of this. The coarser it is, the more often edges and corners line up.
    grain: f64,
}

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), grain: [UNIT, 1.0, 4.0][seed as usize % 3] }
    }

    pub(crate) fn length(&mut self, least: f64, most: f64) -> f64 {
        least + (self.rng.f64() * (most - least) / self.grain).round() * self.grain
    }

    pub(crate) fn point(&mut self) -> Xy {
        (self.length(0.0, SIDE), self.length(0.0, SIDE))
    }

    pub(crate) fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    fn side(&mut self) -> Side {
        [Side::Top, Side::Bottom, Side::Left, Side::Right][self.rng.usize(..4)]
    }

    fn shape(&mut self) -> Shape {
        let at = self.point();
        let near = |dice: &mut Self| (dice.length(-24.0, 24.0), dice.length(-24.0, 24.0));
        let shape = match self.rng.u32(..7) {
            0 => Circle::new(0.0, 0.0, self.length(1.0, 13.0)).unwrap().into(),
            1 => Capsule::new((0, 0), near(self), self.length(1.0, 7.0)).unwrap().into(),
            2 | 3 => {
                let points: Vec<_> = (0..self.rng.usize(2..6)).map(|_| near(self)).collect();
                Polygon::repaired(points).unwrap().into()
            }
            4 => {
                let (slope, radius) = (self.rng.f64() * 2.0, self.rng.f64() * 24.0);
                let is_solid = |x: f64, y: f64| y > slope * x - 6.0 && x.hypot(y - 20.0) > radius - 12.0;
                Mask::from_fn(20, 20, |x, y| is_solid(x.into(), y.into())).unwrap().into()
            }
            _ => Shape::from(Rect::new(0.0, 0.0, self.length(0.0, 32.0), self.length(0.0, 32.0))),
        };
        shape.at(at)
    }

    pub(crate) fn solid(&mut self) -> Solid {
        let solid = Solid::new(self.shape());
        if self.one_in(5) { solid.one_way(self.side()) } else { solid }
    }

    /// Tiles of 16 px that cover a random world, perhaps with slopes and one-way faces.
    pub(crate) fn tiles(&mut self, are_plain: bool) -> Tiles {
        let mut id = || if self.one_in(4) { self.rng.u32(1..if are_plain { 2 } else { 4 }) } else { 0 };
        let rows = [(); 6].map(|()| [(); 6].map(|()| id()));
        let ramp = Polygon::new([(0, 16), (16, 0), (16, 16)]).unwrap();
        Tiles::new(&rows, (16, 16)).unwrap().shapes(2, [ramp]).unwrap().one_way(3, self.side())
    }

    /// A world, and whether it has tiles.
    pub(crate) fn world(&mut self, has_bounds: bool) -> (World, bool) {
        let bounds = World::with_bounds(Rect::new(0.0, 0.0, SIDE, SIDE)).unwrap();
        let (mut world, kind) = (if has_bounds { bounds } else { World::new() }, self.rng.u32(..4));
        if kind < 2 {
            world.add_solid(self.tiles(kind == 0)).unwrap();
        }
        for _ in 0..self.rng.u32([0..1, 0..4, 3..9, 6..14][kind as usize].clone()) {
            world.add_solid(self.solid()).unwrap();
        }
        (world, kind < 2)
    }

    /// A box or a ball, whose centre is on the grid of units.
    pub(crate) fn actor(&mut self) -> Actor {
        let (w, h) = (2.0 * self.length(4.0, 8.0), 2.0 * self.length(4.0, 8.0));
        let (w, h) = if self.one_in(4) { (w / 2.0 - w / 2.0 % 0.5, h / 2.0 - h / 2.0 % 0.5) } else { (w, h) };
        if self.one_in(3) {
            Actor::circle(Circle::new(0.0, 0.0, w / 2.0).unwrap())
        } else {
            Actor::new(Rect::new(0.0, 0.0, w, h))
        }
    }
}

pub(crate) fn center(world: &World, body: Body) -> Xy {
    let Rect { x, y, w, h } = world.rect(body).unwrap();
    (x + w / 2.0, y + h / 2.0)
}

pub(crate) fn put(world: &mut World, actor: Body, (x, y): Xy) {
    let Rect { w, h, .. } = world.rect(actor).unwrap();
    world.move_to(actor, (x - w / 2.0, y - h / 2.0)).unwrap();
}

/// Makes each leg, which must hit nothing, and gives the length.
pub(crate) fn follow(world: &mut World, actor: Body, points: &[Xy]) -> f64 {
    let leg = |&to: &Xy| {
        let from = center(world, actor);
        let moved = world.move_by(actor, (to.0 - from.0, to.1 - from.1)).unwrap();
        assert!(moved.hits().is_empty() && center(world, actor) == to, "{from:?} to {to:?}: {moved:?}");
        distance(from, to)
    };
    points.iter().map(leg).sum()
}

pub(crate) fn tiles(picture: &str) -> Tiles {
    let rows: Vec<Vec<_>> = picture
        .split_whitespace()
        .map(|row| row.chars().map(|cell| u32::from(cell == '#')).collect())
        .collect();
    Tiles::new(&rows, (16, 16)).unwrap()
}

pub(crate) fn maze() -> (World, Body) {
    let mut world = World::new();
    let walls = tiles(
        "###########
         #....#....#
         #.##.#.##.#
         #..#...#..#
         ##.#####.##
         #....#....#
         ###########",
    );
    let walls = world.add_solid(walls).unwrap();
    (world, walls)
}
