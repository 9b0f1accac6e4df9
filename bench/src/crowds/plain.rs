//! The loop that an author would write: move on x, test the two leading tiles, push out, and then the same on y.
//!
//! It tunnels at speed, knows no slopes and reports nothing, so it is the limit to approach.

use super::level::{Crowd, Gait, Level, Others, Rules};

/// Lengths are in 1/256 px, and tiles and cells are powers of two.
const SIZE: i32 = 12 << 8;
const TILE_BITS: u32 = 12;
const CELL_BITS: u32 = 13;
const END: u32 = u32::MAX;

pub struct Plain {
    side: usize,
    is_solid: Vec<bool>,
    corners: Vec<[i32; 2]>,
    velocities: Vec<[i32; 2]>,
    /// The first actor whose corner is in each cell of 32 px, and the one after each actor.
    heads: Vec<u32>,
    next: Vec<u32>,
    rules: Rules,
}

impl Plain {
    pub fn new(level: &Level, rules: Rules) -> Self {
        let fixed =
            |list: &[[f64; 2]]| list.iter().map(|xy| xy.map(|at| (at * 256.0).round() as i32)).collect();
        let side = level.grid.len();
        let mut plain = Self {
            side,
            is_solid: level.grid.iter().flatten().map(|&id| id != 0).collect(),
            corners: fixed(&level.corners),
            velocities: fixed(&level.velocities),
            heads: vec![END; side.div_ceil(2).pow(2)],
            next: vec![END; level.corners.len()],
            rules,
        };
        (0..level.corners.len()).for_each(|actor| plain.link(actor, plain.cell(plain.corners[actor])));
        plain
    }

    fn cell(&self, [x, y]: [i32; 2]) -> usize {
        (y >> CELL_BITS) as usize * self.side.div_ceil(2) + (x >> CELL_BITS) as usize
    }

    fn link(&mut self, actor: usize, cell: usize) {
        self.next[actor] = std::mem::replace(&mut self.heads[cell], actor as u32);
    }

    fn unlink(&mut self, actor: usize, cell: usize) {
        let (mut before, after) = (self.heads[cell] as usize, self.next[actor]);
        if before == actor {
            self.heads[cell] = after;
            return;
        }
        while self.next[before] as usize != actor {
            before = self.next[before] as usize;
        }
        self.next[before] = after;
    }

    /// Moves a corner on one axis, and says whether it was blocked.
    #[inline(always)]
    fn step<const AXIS: usize, const BLOCKING: bool>(
        &self,
        actor: usize,
        corner: &mut [i32; 2],
        by: i32,
    ) -> bool {
        let (wanted, across) = (corner[AXIS] + by, corner[1 - AXIS]);
        let lead = (wanted + if by > 0 { SIZE - 1 } else { 0 }) >> TILE_BITS;
        let is_solid = |across: i32| {
            let (lead, across) = (lead as usize, (across >> TILE_BITS) as usize);
            self.is_solid[if AXIS == 0 { across * self.side + lead } else { lead * self.side + across }]
        };
        let flush = if by > 0 { (lead << TILE_BITS) - SIZE } else { (lead + 1) << TILE_BITS };
        corner[AXIS] = if is_solid(across) | is_solid(across + SIZE - 1) { flush } else { wanted };
        if BLOCKING {
            let [cols, rows] = corner.map(|at| [(at - SIZE) >> CELL_BITS, (at + SIZE) >> CELL_BITS]);
            for row in rows[0]..rows[1] + 1 {
                for col in cols[0]..cols[1] + 1 {
                    let mut other = self.heads[row as usize * self.side.div_ceil(2) + col as usize];
                    while other != END {
                        let theirs = self.corners[other as usize];
                        let is_near = |axis: usize| (theirs[axis] - corner[axis]).abs() < SIZE;
                        if is_near(0) & is_near(1) & (other as usize != actor) {
                            corner[AXIS] = theirs[AXIS] + if by > 0 { -SIZE } else { SIZE };
                        }
                        other = self.next[other as usize];
                    }
                }
            }
        }
        corner[AXIS] != wanted
    }

    fn move_all<const BLOCKING: bool>(&mut self) {
        let turns = self.rules.gait == Gait::Turning;
        for actor in 0..self.corners.len() {
            let (start, [dx, dy]) = (self.corners[actor], self.velocities[actor]);
            let mut corner = start;
            let blocked = [
                self.step::<0, BLOCKING>(actor, &mut corner, dx),
                self.step::<1, BLOCKING>(actor, &mut corner, dy),
            ];
            self.corners[actor] = corner;
            if turns {
                self.velocities[actor] =
                    [if blocked[0] { -dx } else { dx }, if blocked[1] { -dy } else { dy }];
            }
            if BLOCKING && self.cell(corner) != self.cell(start) {
                self.unlink(actor, self.cell(start));
                self.link(actor, self.cell(corner));
            }
        }
    }
}

impl Crowd for Plain {
    fn frame(&mut self) {
        if self.rules.others == Others::Block { self.move_all::<true>() } else { self.move_all::<false>() }
    }

    fn corners(&self) -> Vec<[f64; 2]> {
        self.corners.iter().map(|corner| corner.map(|at| f64::from(at) / 256.0)).collect()
    }
}
