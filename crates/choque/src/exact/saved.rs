//! Points and sides in a saved world, and in the checksum.

use super::units::RANGE;
use super::{Bounds, Point};
use crate::bytes::{Reader, Writer, ensure};
use crate::digest::Digest;
use crate::error::Result;
use crate::side::Side;

impl Writer {
    #[inline]
    pub(crate) fn point(&mut self, point: Point) {
        self.number(point.x);
        self.number(point.y);
    }
}

impl Reader<'_> {
    #[inline]
    pub(crate) fn point(&mut self) -> Result<Point> {
        Ok(Point::new(self.number::<i32>()?.into(), self.number::<i32>()?.into()))
    }

    /// A size that fits a world.
    #[inline]
    pub(crate) fn size(&mut self) -> Result<Point> {
        let size = self.point()?;
        let fits = Bounds::sized(Point::ZERO, RANGE.size()).contains(Bounds::at(size));
        ensure(fits, "a size is negative or too large").map(|()| size)
    }
}

impl Digest {
    #[inline]
    pub(crate) fn point(self, point: Point) -> Self {
        self.word(point.x as u64).word(point.y as u64)
    }

    #[inline]
    pub(crate) fn bounds(self, bounds: Bounds) -> Self {
        self.point(bounds.min).point(bounds.max)
    }
}

impl Side {
    /// 0 for none.
    pub(crate) fn code(side: Option<Self>) -> u8 {
        side.map_or(0, |side| side as u8 + 1)
    }

    pub(crate) fn from_code(code: u8) -> Result<Option<Self>> {
        ensure(code <= 4, "a one-way face is unknown")?;
        Ok(code.checked_sub(1).map(|index| Self::ALL[usize::from(index)]))
    }
}
