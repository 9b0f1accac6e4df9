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

use std::sync::Arc;

use choque::{Mask, Rect};

use super::mesh::Mesh;
use crate::error::{Outcome, refuse};

/// How a packer turned a frame to store it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Turn {
    None,
    Clockwise,
    Half,
    Anticlockwise,
}

#[derive(Clone)]
pub(crate) struct Region {
    corner: [i32; 2],
    trimmed: [i32; 2],
    turn: Turn,
    offset: [i32; 2],
    size: [i32; 2],
    mesh: Option<Arc<Mesh>>,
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
        Ok(Region { corner: whole(corner, 0)?, trimmed: size, turn, offset: [0, 0], size, mesh: None })
    }

    /// The same pixels, at `offset` in a frame of `size`.
    pub(crate) fn within(self, offset: [f64; 2], size: [f64; 2]) -> Outcome<Region> {
        Ok(Region { offset: whole(offset, -(Mask::MAX_SIDE as i32))?, size: whole(size, 0)?, ..self })
    }

    pub(crate) fn size(&self) -> (u32, u32) {
        (self.size[0] as u32, self.size[1] as u32)
    }

    /// Only what lies in this mesh.
    pub(super) fn clipped(self, mesh: Option<Mesh>) -> Region {
        Region { mesh: mesh.map(Arc::new), ..self }
    }

    /// Its rectangle on the page.
    pub(super) fn area(&self) -> Rect<i32> {
        let ([x, y], [w, h]) = (self.corner, self.trimmed);
        if matches!(self.turn, Turn::None | Turn::Half) {
            Rect::new(x, y, w, h)
        } else {
            Rect::new(x, y, h, w)
        }
    }

    /// For the time to make its mask, and the rows of 64 bits that it takes.
    pub(crate) fn cost(&self) -> usize {
        let (w, h) = self.size();
        ((w.max(8) * h) as usize).saturating_add(self.mesh.as_ref().map_or(0, |mesh| mesh.cost(self.area())))
    }

    pub(crate) fn check_on(&self, (width, height): (u32, u32)) -> Outcome<()> {
        let Rect { x, y, w, h } = self.area();
        if x + w > width as i32 || y + h > height as i32 {
            refuse!("its {w} x {h} px at ({x}, {y}) are not within the picture's {width} x {height}");
        }
        Ok(())
    }

    /// Whether it is all of a page of this size, as that is.
    pub(crate) fn is_all_of(&self, page: (u32, u32)) -> bool {
        let is_as_stored = self.turn == Turn::None && self.offset == [0, 0] && self.trimmed == self.size;
        is_as_stored && self.mesh.is_none() && self.size() == page
    }

    /// A function that gives the page's pixel for one of the frame's, unless that was trimmed away.
    pub(crate) fn sources(&self) -> impl Fn(u32, u32) -> Option<(i32, i32)> {
        let (coverage, [left, top]) =
            (self.mesh.as_ref().map(|mesh| mesh.coverage(self.area())), self.corner);
        move |x, y| {
            self.source(x, y).filter(|(x, y)| coverage.as_ref().is_none_or(|it| it.get(x - left, y - top)))
        }
    }

    #[inline]
    fn source(&self, x: u32, y: u32) -> Option<(i32, i32)> {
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
