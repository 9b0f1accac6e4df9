//! The maps on which crowds move.

use std::f64::consts::TAU;

use fastrand::Rng;

pub const TILE: f64 = 16.0;
/// The side of an actor.
pub const SIZE: f64 = 12.0;
/// Tile ids. A ramp is named for the side on which it is high.
pub const BLOCK: u32 = 1;
pub const RAMP_RIGHT: u32 = 2;
pub const RAMP_LEFT: u32 = 3;
pub const LEDGE: u32 = 4;

#[derive(Clone)]
pub struct Level {
    pub grid: Vec<Vec<u32>>,
    pub corners: Vec<[f64; 2]>,
    pub velocities: Vec<[f64; 2]>,
    /// The corners of squares of two tiles.
    pub sensors: Vec<[f64; 2]>,
    /// The outline of each floor, in a level seen from the side.
    pub floors: Vec<Vec<[f64; 2]>>,
}

impl Level {
    /// Seen from above, 15% solid and walled in, with each actor in the middle of a free tile of its own.
    /// 10,000 actors have 512 by 512 tiles, and other numbers the same density.
    pub fn maze(actors: usize, seed: u64) -> Self {
        let (mut rng, cells) = (Rng::with_seed(seed), (5.12 * (actors as f64).sqrt()).round() as usize);
        let on_rim = |at: usize| at == 0 || at == cells - 1;
        let row =
            |y: usize| (0..cells).map(|x| u32::from(rng.u8(..100) < 15 || on_rim(x) || on_rim(y))).collect();
        let grid: Vec<Vec<u32>> = (0..cells).map(row).collect();
        let mut free: Vec<_> =
            (0..cells * cells).map(|at| [at % cells, at / cells]).filter(|&[x, y]| grid[y][x] == 0).collect();
        rng.shuffle(&mut free);
        let corners =
            free[..actors].iter().map(|cell| cell.map(|at| at as f64 * TILE + (TILE - SIZE) / 2.0)).collect();
        let velocity = |_| {
            let (speed, angle) = (2.0 + rng.f64(), rng.f64() * TAU);
            [speed * angle.cos(), speed * angle.sin()]
        };
        let velocities = (0..actors).map(velocity).collect();
        Self { velocities, grid, corners, sensors: Vec::new(), floors: Vec::new() }
    }

    /// The same with a tenth of the inner blocks as ramps, a tenth as ledges, and a sensor for every ten actors.
    pub fn furnished(mut self) -> Self {
        let (mut rng, inner) = (Rng::with_seed(2), 1..self.grid.len() - 1);
        for id in self.grid[inner.clone()].iter_mut().flat_map(|row| &mut row[inner.clone()]) {
            *id *= *[RAMP_RIGHT, RAMP_LEFT, LEDGE, LEDGE].get(rng.usize(..20)).unwrap_or(&BLOCK);
        }
        let side = self.grid.len() as f64 * TILE;
        self.sensors = (0..self.corners.len() / 10).map(|_| [rng.f64() * side, rng.f64() * side]).collect();
        self
    }

    /// Seen from the side: 64 storeys of 512 tiles between two walls. A quarter of each floor is ramps of 45°.
    pub fn hills(actors: usize) -> Self {
        const CELLS: usize = 512;
        const STOREY: usize = 8;
        let (mut rng, mut grid, mut floors) = (Rng::with_seed(1), vec![vec![0; CELLS]; CELLS], Vec::new());
        let mut flats = Vec::new();
        for top in (0..CELLS).step_by(STOREY) {
            let corner = |col: usize, row: usize| [col as f64 * TILE, row as f64 * TILE];
            let (mut row, bottom) = (top + 5, top + STOREY - 1);
            let mut floor = vec![corner(1, top), corner(1, row)];
            #[expect(clippy::needless_range_loop, reason = "the row changes from column to column")]
            for col in 1..CELLS - 1 {
                let (next, ramp) = match (col > 2 && col < CELLS - 3 && rng.u8(..4) == 0, rng.bool()) {
                    (false, _) => (row, 0),
                    (true, rises) if row == bottom || (rises && row > top + 3) => (row - 1, RAMP_RIGHT),
                    (true, _) => (row + 1, RAMP_LEFT),
                };
                grid[row.min(next)][col] = ramp;
                (row.max(next)..=bottom).for_each(|row| grid[row][col] = BLOCK);
                if next == row {
                    flats.push(corner(col, row));
                } else {
                    floor.extend([corner(col, row), corner(col + 1, next)]);
                }
                row = next;
            }
            floor.extend([corner(CELLS - 1, row), corner(CELLS - 1, top)]);
            floor.dedup();
            floors.push(floor);
        }
        grid.iter_mut().for_each(|row| (row[0], row[CELLS - 1]) = (BLOCK, BLOCK));
        rng.shuffle(&mut flats);
        let corners = flats[..actors].iter().map(|&[x, y]| [x + 2.0, y - SIZE - 1.0]).collect();
        let velocity = |_| [(1.0 + rng.f64()) * if rng.bool() { 1.0 } else { -1.0 }, 0.0];
        Self { velocities: (0..actors).map(velocity).collect(), grid, corners, sensors: Vec::new(), floors }
    }
}

/// What the actors are like, and what they do at a wall.
#[derive(Clone, Copy, PartialEq)]
pub struct Rules {
    pub gait: Gait,
    pub others: Others,
    pub is_round: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Gait {
    /// They slide, and then head away from what they hit.
    Turning,
    /// They slide, and keep their heading.
    Pressing,
    Bouncing,
    /// Under gravity, turning at walls.
    Walking,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Others {
    Block,
    AreCrossed,
    AreIgnored,
}

pub const GRAVITY: f64 = 0.3;
pub const SNAP: f64 = 4.0;

pub fn turn(velocity: &mut [f64; 2], normal: [f64; 2]) {
    let axis = usize::from(normal[1].abs() > normal[0].abs());
    velocity[axis] = velocity[axis].abs().copysign(normal[axis]);
}

/// One way to move a level's actors.
pub trait Crowd {
    fn frame(&mut self);
    fn corners(&self) -> Vec<[f64; 2]>;
}
