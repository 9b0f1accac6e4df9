//! Where a frame's pixels lie on a page.
//!
//! ```text
//!   the frame, upright      the page
//!   +-----------+           corner
//!   | offset    |             +------+
//!   |   +--+    |             | turn |
//!   |   |  | trimmed          +------+
//!   |   +--+    |
//!   +-----------+ size
//! ```

use choque::Mask;

use crate::error::{Outcome, refuse};

/// How a packer turned a frame to store it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Turn {
    None,
    Clockwise,
    Half,
    Anticlockwise,
}

#[derive(Clone, Copy)]
pub(crate) struct Region {
    corner: [i32; 2],
    trimmed: [i32; 2],
    turn: Turn,
    offset: [i32; 2],
    size: [i32; 2],
}

fn whole<const N: usize>(numbers: [f64; N], least: i32) -> Outcome<[i32; N]> {
    let (least, most) = (f64::from(least), f64::from(Mask::MAX_SIDE));
    match numbers.iter().find(|number| number.fract() != 0.0 || !(least..=most).contains(number)) {
        Some(number) => refuse!("{number:?} is not a whole number of pixels from {least} to {most}"),
        None => Ok(numbers.map(|number| number as i32)),
    }
}

impl Region {
    /// One that is not trimmed. `size` is the upright one.
    pub(crate) fn new(corner: [f64; 2], size: [f64; 2], turn: Turn) -> Outcome<Region> {
        let size = whole(size, 0)?;
        Ok(Region { corner: whole(corner, 0)?, trimmed: size, turn, offset: [0, 0], size })
    }

    /// The same pixels, at `offset` in a frame of `size`.
    pub(crate) fn within(self, offset: [f64; 2], size: [f64; 2]) -> Outcome<Region> {
        Ok(Region { offset: whole(offset, -(Mask::MAX_SIDE as i32))?, size: whole(size, 0)?, ..self })
    }

    pub(crate) fn size(&self) -> (u32, u32) {
        (self.size[0] as u32, self.size[1] as u32)
    }

    pub(crate) fn check_on(&self, (width, height): (u32, u32)) -> Outcome<()> {
        let ([x, y], [w, h]) = (self.corner, self.trimmed);
        let (w, h) = if matches!(self.turn, Turn::None | Turn::Half) { (w, h) } else { (h, w) };
        if x + w > width as i32 || y + h > height as i32 {
            refuse!("its {w} x {h} px at ({x}, {y}) are not within the picture's {width} x {height}");
        }
        Ok(())
    }

    /// The page's pixel for one of the frame's, unless that was trimmed away.
    #[inline]
    pub(crate) fn source(&self, x: u32, y: u32) -> Option<(i32, i32)> {
        let ([w, h], u, v) = (self.trimmed, x as i32 - self.offset[0], y as i32 - self.offset[1]);
        let (across, down) = match self.turn {
            Turn::None => (u, v),
            Turn::Clockwise => (h - 1 - v, u),
            Turn::Half => (w - 1 - u, h - 1 - v),
            Turn::Anticlockwise => (v, w - 1 - u),
        };
        ((0..w).contains(&u) && (0..h).contains(&v))
            .then_some((self.corner[0] + across, self.corner[1] + down))
    }
}
