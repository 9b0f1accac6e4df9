//! Random places, sizes and moves, to suit one world.

use fastrand::Rng;

use super::convex::{Convex, PX, Xy, add};

pub(super) const LIMIT: i64 = 1 << 29;

pub(super) struct Dice {
    pub(super) rng: Rng,
    /// The square in which things are made. Half of all arenas lie at a limit of the coordinates on each axis.
    pub(super) arena: Convex,
    /// No shape reaches further than this from its place.
    pub(super) scale: i64,
    /// Lengths are multiples of this, and the coarser it is, the more often things just touch.
    grain: i64,
    pub(super) population: usize,
}

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        // From worlds in which the grid is coarse beside a ball, to those in which a ball is as large as can be.
        let (scale, side, population) = match seed % 24 {
            0 => (16 * PX, 256 * PX, 150),
            1..5 => (32, 128, 10),
            5 | 6 => (LIMIT / 2, 2 * LIMIT, 10),
            7 => (1024 * PX, 4096 * PX, 10),
            _ => (16 * PX, 64 * PX, 10),
        };
        let corner = [(); 2].map(|()| [-side / 2, -side / 2, -LIMIT, LIMIT - side][rng.usize(..4)]);
        let grain = [1, 1, scale / 32, scale / 8][rng.usize(..4)];
        Self { rng, arena: Convex::rect(corner, [side; 2]), scale, grain, population }
    }

    pub(super) fn is_vast(&self) -> bool {
        self.scale > 16 * PX
    }

    pub(super) fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    pub(super) fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    pub(super) fn length(&mut self, low: i64, high: i64) -> i64 {
        (self.rng.i64(low..=high).div_euclid(self.grain) * self.grain).max(low)
    }

    pub(super) fn offset(&mut self, most: i64) -> Xy {
        [(); 2].map(|()| self.length(-most, most))
    }

    /// A radius, or half a side.
    pub(super) fn extent(&mut self) -> i64 {
        let most = self.one_of(&[3, self.scale / 8, self.scale / 4, self.scale / 4, self.scale / 2]);
        self.length(self.grain, most.max(self.grain))
    }

    /// Far enough inside the arena for any shape.
    pub(super) fn place(&mut self) -> Xy {
        add(self.arena.min, self.arena.size().map(|side| self.length(self.scale, side - self.scale)))
    }

    /// Some are level, upright or diagonal.
    pub(super) fn slant(&mut self, most: i64) -> Xy {
        match (self.rng.u8(..8), self.offset(most)) {
            (0, [x, _]) => [x, 0],
            (1, [_, y]) => [0, y],
            (2, [x, y]) => [x, x.abs() * y.signum()],
            (_, offset) => offset,
        }
    }

    pub(super) fn delta(&mut self) -> Xy {
        match self.rng.u8(..40) {
            0 => self.slant(2 * LIMIT),
            1..8 => self.slant(4 * self.scale),
            8..12 => [(); 2].map(|()| self.rng.i64(-3..=3)),
            12..18 => self.slant(self.scale / 8),
            _ => self.slant(self.scale),
        }
    }

    pub(super) fn layers(&mut self) -> u32 {
        self.one_of(&[1, 1, 1, 2, 3, 3])
    }
}
