//! Random numbers of the sorts that make contact, ties and refusals likely.

use fastrand::Rng;

use crate::call::{Side, Xy};

pub struct Dice(pub Rng);

impl Dice {
    pub fn one_in(&mut self, count: u32) -> bool {
        self.0.u32(..count) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.usize(..choices.len())]
    }

    pub fn maybe<T>(&mut self, one_in: u32, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.one_in(one_in).then(|| make(self))
    }

    /// From one to `most` things.
    pub fn some<T>(&mut self, most: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.0.usize(1..=most)).map(|_| make(self)).collect()
    }

    /// Mostly on a coarse grid, where things line up, and sometimes between the world's own steps.
    pub fn number(&mut self, least: f64, most: f64) -> f64 {
        let step = self.pick(&[8.0, 4.0, 4.0, 1.0, 1.0, 0.5, 1.0 / 256.0, 1e-7]);
        (((least + self.0.f64() * (most - least)) / step).round() * step).clamp(least, most)
    }

    pub fn offset(&mut self, most: f64) -> Xy {
        (self.number(-most, most), self.number(-most, most))
    }

    pub fn size(&mut self, most: f64) -> Xy {
        let least = self.pick(&[4.0, 4.0, 4.0, 1.0, 1.0 / 256.0]);
        (self.number(least, most), self.number(least, most))
    }

    /// A move: mostly short, and often level, upright or diagonal.
    pub fn delta(&mut self) -> Xy {
        let most = self.pick(&[0.01, 2.0, 8.0, 8.0, 8.0, 24.0, 24.0, 100.0, 1000.0]);
        let (dx, dy) = self.offset(most);
        self.pick(&[(dx, dy), (dx, dy), (dx, dy), (dx, 0.0), (0.0, dy), (dx, dx), (dx, -dx)])
    }

    /// Now and then, swaps a number for one that is refused or lies at a limit.
    pub fn spoil(&mut self, (x, y): Xy) -> Xy {
        if !self.one_in(150) {
            return (x, y);
        }
        let odd = self.pick(&[f64::NAN, f64::INFINITY, -1e300, -1.0, -0.0, 2_097_152.0, 4_194_305.0]);
        self.pick(&[(odd, y), (x, odd)])
    }

    pub fn side(&mut self) -> Side {
        self.pick(&[Side::Top, Side::Top, Side::Bottom, Side::Left, Side::Right])
    }

    pub fn layers(&mut self) -> u32 {
        self.pick(&[1, 1, 1, 1, 1, 2, 3, 6, 1 << 31, 0])
    }

    pub fn noticed_layers(&mut self) -> u32 {
        self.pick(&[u32::MAX, u32::MAX, u32::MAX, u32::MAX, 1, 1, 3, 2, 0])
    }
}
