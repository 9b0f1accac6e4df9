//! Random shapes, with their corners near the origin.

use super::dice::Dice;
use crate::call::{Shape, Tiles, Xy};

/// Tile 1 is a block, 2 is one-way, and the rest have shapes of their own.
pub const TILE_IDS: [u32; 8] = [1, 1, 1, 1, 2, 3, 4, 5];

#[derive(Clone, Copy)]
pub struct Shapes {
    pub slanted: bool,
    /// The longest side of a large shape.
    pub span: f64,
}

impl Shapes {
    pub fn any(self, dice: &mut Dice) -> Shape {
        match dice.0.u32(..12) {
            0 | 1 => self.tiles(dice),
            2 => Shape::Group(dice.some(12, |dice| (self.simple(dice, 24.0), dice.offset(32.0)))),
            3 => {
                let (long, short) = (dice.number(32.0, self.span), dice.number(0.0, 16.0));
                Shape::Box(dice.pick(&[[0.0, 0.0, long, short], [0.0, 0.0, short, long]]))
            }
            // Wider than a word of 64 pixels.
            4 => mask(dice, (150, 24)),
            _ => self.simple(dice, 40.0),
        }
    }

    fn simple(self, dice: &mut Dice, most: f64) -> Shape {
        let (w, h) = dice.size(most);
        match dice.0.u32(..8) {
            0..4 if self.slanted => polygon(dice, (w, h)),
            4 => mask(dice, (w as usize + 1, h as usize + 1)),
            _ => Shape::Box([0.0, 0.0, w, h]),
        }
    }

    fn tiles(self, dice: &mut Dice) -> Shape {
        let size = dice.pick(&[(8.0, 8.0), (16.0, 16.0), (4.0, 8.0), (2.5, 2.5)]);
        let most = dice.pick(&[4, 8, (self.span / size.0) as usize]).min(80);
        let cells = ground(dice, (most, most.min(40)));
        let mut id = |&solid: &bool| if solid { dice.pick(&TILE_IDS) } else { 0 };
        Shape::Tiles(Tiles {
            rows: cells.iter().map(|row| row.iter().map(&mut id).collect()).collect(),
            size,
            first: dice.maybe(3, |dice| (dice.0.i32(-8..8), dice.0.i32(-8..8))),
            shapes: vec![
                (3, dice.some(2, |dice| self.simple(dice, size.1 + 4.0))),
                (
                    4,
                    vec![if self.slanted {
                        polygon(dice, size)
                    } else {
                        Shape::Box([0.0, 1.0, size.0, 1.0])
                    }],
                ),
                (5, vec![]),
            ],
            one_way: vec![(2, dice.side()), (dice.pick(&[3, 4, 9, 9]), dice.side())],
        })
    }
}

fn mask(dice: &mut Dice, most: (usize, usize)) -> Shape {
    let text = |row: &Vec<bool>| row.iter().map(|&solid| if solid { '#' } else { '.' }).collect();
    Shape::Mask(ground(dice, most).iter().map(text).collect())
}

/// Rows of cells: a hill, or scattered blocks.
fn ground(dice: &mut Dice, most: (usize, usize)) -> Vec<Vec<bool>> {
    let (width, height) = (dice.0.usize(1..=most.0), dice.0.usize(1..=most.1));
    if dice.one_in(2) {
        let sparseness = dice.pick(&[2, 6, 20]);
        return (0..height).map(|_| (0..width).map(|_| dice.one_in(sparseness)).collect()).collect();
    }
    let mut top = height * 2 / 3;
    let mut next_top = |_| {
        top = top.saturating_add_signed(dice.pick(&[-1, 0, 0, 1])).min(height - 1);
        top
    };
    let tops: Vec<_> = (0..width).map(&mut next_top).collect();
    (0..height).map(|row| tops.iter().map(|&top| row >= top).collect()).collect()
}

fn polygon(dice: &mut Dice, (w, h): Xy) -> Shape {
    let (x, y) = (dice.number(0.0, w), dice.number(0.0, h));
    Shape::Polygon(match dice.0.u32(..7) {
        0 => vec![(0.0, h), (w, 0.0), (w, h)],
        1 => vec![(0.0, 0.0), (0.0, h), (w, h)],
        2 => vec![(0.0, y), (w, h - y)],
        3 => vec![(x, 0.0), (w, y), (w - x, h), (0.0, h - y)],
        // A valley, which is concave.
        4 => vec![(0.0, 0.0), (w / 2.0, h * 0.75), (w, 0.0), (w, h), (0.0, h)],
        5 => vec![(0.0, 0.0), (w, 0.0), (x, h)],
        _ => vec![(0.0, h), (x, 0.0), (w, h)],
    })
}
