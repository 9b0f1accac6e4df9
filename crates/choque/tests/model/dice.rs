//! Random places, sizes, moves and labels, to suit one world.

use fastrand::Rng;

use crate::geometry::{Convex, LIMIT, PX, Xy, add};

/// The side of a small world.
pub(crate) const SMALL: i64 = 64 * PX;

pub(crate) struct Dice {
    pub(crate) rng: Rng,
    /// The square in which things are made. Half of all arenas lie at a limit of the coordinates on each axis.
    pub(crate) arena: Convex,
    /// Lengths are multiples of this, and the coarser it is, the more often edges and corners line up.
    pub(crate) grain: i64,
    pub(crate) slants: bool,
}

impl Dice {
    pub(crate) fn new(seed: u64, is_large: bool) -> Self {
        let mut rng = Rng::with_seed(seed);
        let side = if is_large { [256, 512, 1024, 16_384][rng.usize(..4)] * PX } else { SMALL };
        let corner = [(); 2].map(|()| [-side / 2, -side / 2, -LIMIT, LIMIT - side][rng.usize(..4)]);
        // Only without slants is every move computed by the twin, so large worlds have them less often.
        let (grain, slants) = ([1, PX, 4 * PX][rng.usize(..3)], rng.u8(..if is_large { 4 } else { 2 }) == 0);
        Self { rng, arena: Convex::rect(corner, [side; 2]), grain, slants }
    }

    pub(crate) fn side(&self) -> i64 {
        self.arena.size()[0]
    }

    pub(crate) fn is_large(&self) -> bool {
        self.side() > SMALL
    }

    pub(crate) fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    pub(crate) fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    pub(crate) fn length(&mut self, low: i64, high: i64) -> i64 {
        (self.rng.i64(low..=high).div_euclid(self.grain) * self.grain).max(low)
    }

    pub(crate) fn offset(&mut self, most: i64) -> Xy {
        [(); 2].map(|()| self.length(-most, most))
    }

    pub(crate) fn size(&mut self) -> Xy {
        let most = self.one_of(&[self.grain.max(3), 8 * PX, 16 * PX]);
        [(); 2].map(|()| self.length(self.grain, most))
    }

    /// Far enough inside the arena for any small shape that starts there.
    pub(crate) fn place(&mut self) -> Xy {
        add(self.arena.min, [(); 2].map(|()| self.length(4 * PX, self.side() - 28 * PX)))
    }

    /// A place at most `most` from a point on each axis, if the arena has one.
    pub(crate) fn place_near(&mut self, point: Xy, most: i64) -> Xy {
        let (place, Convex { min, max, .. }) = (add(point, self.offset(most)), self.arena);
        [0, 1].map(|axis| place[axis].clamp(min[axis] + 4 * PX, max[axis] - 28 * PX))
    }

    pub(crate) fn delta(&mut self) -> Xy {
        let most = match self.rng.u8(..40) {
            0 => 1 << 30,
            1 => 2 * self.side(),
            2..10 => 2 * SMALL,
            10..14 => 3,
            _ => 8 * PX,
        };
        self.delta_up_to(most)
    }

    /// Some are level, upright or diagonal.
    pub(crate) fn delta_up_to(&mut self, most: i64) -> Xy {
        match (self.rng.u8(..8), self.offset(most)) {
            (0, [x, _]) => [x, 0],
            (1, [_, y]) => [0, y],
            (2, [x, y]) => [x, x.abs() * y.signum()],
            (_, delta) => delta,
        }
    }

    pub(crate) fn velocity(&mut self) -> (f64, f64) {
        (self.rng.f64() * 20.0 - 10.0, self.rng.f64() * 20.0 - 10.0)
    }

    pub(crate) fn layers(&mut self) -> u32 {
        match self.rng.u8(..if self.is_large() { 30 } else { 20 }) {
            0..20 => self.one_of(&[1, 1, 1, 2, 3, 3]),
            20..24 => 1 << self.rng.u8(..6),
            24..26 => 1 << self.rng.u8(..32),
            26..29 => self.rng.u32(..),
            _ => 0,
        }
    }

    pub(crate) fn tag(&mut self) -> u64 {
        if self.one_in(4) { 0 } else { self.rng.u64(..) }
    }

    pub(crate) fn tile_id(&mut self) -> u32 {
        [0, 0, 0, 1, 1, 2, 3, 4][self.rng.usize(..if self.slants { 8 } else { 7 })]
    }
}

/// The nearest corner at which a box of this size, and any tile that sticks out of it, is within the limits.
pub(crate) fn within_limits(corner: Xy, size: Xy) -> Xy {
    [0, 1].map(|axis| corner[axis].clamp(4 * PX - LIMIT, LIMIT - 4 * PX - size[axis]))
}
