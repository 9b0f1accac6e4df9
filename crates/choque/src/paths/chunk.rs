//! The steps that an actor can make between the places of one block, and which of those places are corners.
//!
//! ```text
//!   . . . . .      A place is plain if its steps go both ways, and fill a rectangle over which the actor can
//!   . C . . C      move freely. A way through such a place can always be shortened, or have two steps swapped.
//!   . . # # .      Every other place with a step is a corner.
//! ```

use super::places::Places;
use super::space::{ROUNDING, Space};
use crate::exact::{Bounds, Collider, Point, Primitive, PrimitiveKind, Region};

pub(super) const SIDE: i64 = 32;
/// The steps to a place's neighbours, clockwise from the right. Those with even numbers go along an axis.
pub(super) const STEPS: [Point; 8] = [
    Point::new(1, 0),
    Point::new(1, 1),
    Point::new(0, 1),
    Point::new(-1, 1),
    Point::new(-1, 0),
    Point::new(-1, -1),
    Point::new(0, -1),
    Point::new(1, -1),
];

pub(super) const fn opposite(step: usize) -> usize {
    (step + 4) % 8
}

/// A bit for each place of a chunk, a word for each row.
type Rows = [u32; SIDE as usize];

#[derive(Clone)]
pub(super) struct Chunk {
    /// For each step, the places to which that neighbour can come.
    pub(super) arrivals: [Rows; 8],
    pub(super) plain: Rows,
    /// For each step along an axis, the plain places that it leads into. An upright one has a word for each column.
    pub(super) runs: [Rows; 4],
    /// The squares between places over all of which the actor is free, each by its top left place. They are by rows,
    /// and again by columns.
    pub(super) open: [Rows; 2],
    /// Likewise, some of the squares over all of which it is well inside something.
    pub(super) buried: [Rows; 2],
}

/// A chunk with a ring of its neighbours, and a spare row to each side of that.
const PADDED: usize = SIDE as usize + 4;

#[derive(Clone, Copy)]
struct Bits([u64; PADDED]);

impl Bits {
    /// A row, with each place's bit taken from a neighbour.
    #[inline(always)]
    fn beside(&self, y: usize, by: Point) -> u64 {
        self.0[y.wrapping_add_signed(by.y as isize)] << 1 >> (1 + by.x)
    }

    /// Clears each bit in an area, other than the `exempt`, for which something is true. With no test, that is all.
    fn clear(&mut self, area: Bounds, exempt: Option<&Self>, test: Option<&dyn Fn(Point) -> bool>) {
        let area = area.shared(Bounds::new(Point::ZERO, Point::splat(PADDED as i64)));
        for y in if area.has_area() { area.min.y..area.max.y } else { 0..0 } {
            let row = &mut self.0[y as usize];
            let mut left =
                *row & ((1 << area.max.x) - (1 << area.min.x)) & !exempt.map_or(0, |it| it.0[y as usize]);
            let Some(test) = test else {
                *row &= !left;
                continue;
            };
            while left != 0 {
                *row &=
                    !(u64::from(test(Point::new(left.trailing_zeros().into(), y))) << left.trailing_zeros());
                left &= left - 1;
            }
        }
    }

    fn of(row: impl Fn(usize) -> u64) -> Self {
        let mut bits = Self([0; PADDED]);
        (1..PADDED - 1).for_each(|y| bits.0[y] = row(y));
        bits
    }
}

impl Chunk {
    /// One with nothing near.
    pub(super) const OPEN: Self = Self {
        arrivals: [[!0; _]; _],
        plain: [!0; _],
        runs: [[!0; _]; _],
        open: [[!0; _]; _],
        buried: [[0; _]; _],
    };

    /// The chunk whose top left place is `first`, or `None` if it is open. No step leaves the window.
    pub(super) fn new(space: &Space<'_>, places: &Places, window: Bounds, first: Point) -> Option<Self> {
        let (ring, size) = (Bounds::sized(first, Point::splat(SIDE)).grown(1), space.sort.size);
        let area = Bounds::new(places.position(ring.min), places.position(ring.max) + size).grown(1);
        let local = places.counted_from(first - Point::splat(2));
        let mut near = Vec::new();
        space.obstacles(
            Region::still(area.shared(space.rules.store.bounds().grown(1))),
            &mut |_, primitive| {
                // A polygon's edges already shut off the places inside it.
                if primitive.kind != PrimitiveKind::Inside {
                    near.push((primitive, local.overlapping(size, primitive.bounds)));
                }
            },
        );
        if near.is_empty() && window.contains(ring) {
            return None;
        }
        let inside = ring.shared(window).shifted(Point::splat(2) - first);
        let row = (1 << inside.max.x) - (1 << inside.min.x);
        let free = Bits::of(|y| if (inside.min.y..inside.max.y).contains(&(y as i64)) { row } else { 0 });
        let (arrivals, squares) = survey(space, &local, &near, free);
        Some(Self { buried: both_ways(&buried(space, &local, &near)), ..Self::classify(&arrivals, &squares) })
    }

    fn classify(arrivals: &[Bits; 8], squares: &Bits) -> Self {
        let mut chunk = Self { open: both_ways(squares), ..Self::OPEN };
        for row in 0..SIDE as usize {
            let (y, mut is_corner) = (row + 2, 0);
            for (step, &by) in STEPS.iter().enumerate() {
                let own = arrivals[step].0[y];
                chunk.arrivals[step][row] = (own >> 2) as u32;
                is_corner |= own ^ arrivals[opposite(step)].beside(y, by);
                if by.is_slanted() {
                    let both_sides = arrivals[step - 1].0[y] & arrivals[(step + 1) % 8].0[y];
                    is_corner |= (own | both_sides) & !squares.beside(y, by.map(|by| by.min(0)));
                }
            }
            chunk.plain[row] = !(is_corner >> 2) as u32;
            for step in [0, 2, 4, 6] {
                chunk.runs[step / 2][row] = chunk.plain[row] & chunk.arrivals[opposite(step)][row];
            }
        }
        transpose(&mut chunk.runs[1]);
        transpose(&mut chunk.runs[3]);
        chunk
    }
}

/// The arrivals by each step, and the squares between places over all of which the actor is free, each by its top
/// left place. Each primitive comes with the places at which its box is overlapped.
fn survey(
    space: &Space<'_>,
    places: &Places,
    near: &[(Primitive, Bounds)],
    mut free: Bits,
) -> ([Bits; 8], Bits) {
    let collider = |place: Point| space.collider(places.position(place));
    let is_its_box = |it: &Primitive| it.slant().is_none() && !it.is_round_with(collider(Point::ZERO));
    // The places from which a step's box overlaps one that those of `area` do.
    let before = |area: Bounds, by: Point| {
        Bounds::new(area.min - by.map(|by| by.max(0)), area.max - by.map(|by| by.min(0)))
    };
    for (primitive, area) in near.iter().filter(|it| it.0.one_way.is_none()) {
        let test = |place| primitive.overlaps(collider(place));
        free.clear(*area, None, (!is_its_box(primitive)).then_some(&test));
    }
    let mut squares = Bits::of(|y| STEPS[..3].iter().fold(free.0[y], |row, &by| row & free.beside(y, by)));
    for (primitive, area) in near {
        let all_over = |at: Collider| Collider { bounds: at.bounds.swept(places.cell), ..at };
        let test = |place| primitive.overlaps(all_over(collider(place)));
        squares.clear(before(*area, STEPS[1]), None, (!is_its_box(primitive)).then_some(&test));
    }
    let mut arrivals = [free; 8];
    for (steps, by) in arrivals.iter_mut().zip(STEPS) {
        *steps = Bits::of(|y| free.0[y] & free.beside(y, by));
        let sides = [0, -1].map(|level| by.map(|by| if by == 0 { level } else { by.min(0) }));
        let in_square = Bits::of(|y| squares.beside(y, sides[0]) | squares.beside(y, sides[1]));
        if (0..PADDED).any(|y| steps.0[y] & !in_square.0[y] != 0) {
            let back = places.position(Point::ZERO) - places.position(by);
            for (primitive, area) in near {
                let test = |place| space.blocks(primitive, places.position(place + by), back);
                steps.clear(before(*area, by), Some(&in_square), Some(&test));
            }
        }
    }
    (arrivals, squares)
}

/// The squares over all of which the actor is well inside one upright box.
fn buried(space: &Space<'_>, places: &Places, near: &[(Primitive, Bounds)]) -> Bits {
    // The square within a ball is less than 0.3 radii from its box.
    let actor = space.collider(Point::ZERO);
    let (inset, mut clear) = (4 * ROUNDING + actor.radius * 3 / 10, Bits::of(|_| !0));
    for (it, _) in
        near.iter().filter(|(it, _)| it.kind == PrimitiveKind::Box && it.radius == 0 && it.one_way.is_none())
    {
        let inside = places.overlapping(space.sort.size, it.bounds.grown(-inset));
        clear.clear(Bounds::new(inside.min, inside.max - Point::splat(1)), None, None);
    }
    Bits::of(|y| !clear.0[y])
}

/// The chunk's own bits, by rows and by columns.
fn both_ways(bits: &Bits) -> [Rows; 2] {
    let mut both = [std::array::from_fn(|row| (bits.0[row + 2] >> 2) as u32); 2];
    transpose(&mut both[1]);
    both
}

/// Swaps rows and columns, by swapping ever smaller blocks.
fn transpose(rows: &mut Rows) {
    let (mut half, mut mask) = (16, 0xFFFF_u32);
    while half > 0 {
        for y in (0..rows.len()).filter(|y| y & half == 0) {
            let differences = (rows[y] >> half ^ rows[y + half]) & mask;
            rows[y] ^= differences << half;
            rows[y + half] ^= differences;
        }
        half /= 2;
        mask ^= mask << half;
    }
}
