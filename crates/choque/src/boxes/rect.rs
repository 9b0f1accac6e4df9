//! A box, and the rule for when two collide.

use std::fmt::{self, Display};

use crate::coord::Coord;
use crate::error::{Error, Result};
use crate::vector::Vector;

/// A box whose top-left corner is `(x, y)`. X grows to the right and y grows down.
///
/// ```
/// use choque::Rect;
///
/// let wall = Rect::new(160, 96, 32, 32);
/// assert!(wall.overlaps(Rect::new(160, 65, 32, 32)));
/// assert!(!wall.overlaps(Rect::new(160, 64, 32, 32))); // touching is not colliding
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect<T = f64> {
    /// The left edge.
    pub x: T,
    /// The top edge.
    pub y: T,
    /// The width.
    pub w: T,
    /// The height.
    pub h: T,
}

/// A box's extent on one axis.
#[derive(Clone, Copy)]
pub(super) struct Span<T: Coord> {
    pub(super) start: T,
    pub(super) end: T::Sum,
}

impl<T: Coord> Span<T> {
    fn new(start: T, length: T) -> Self {
        Self { start, end: start.plus(length) }
    }

    pub(super) fn starts_before_end_of(self, other: Self) -> bool {
        T::Sum::from(self.start) < other.end
    }

    /// Whether each interval starts before the other ends. Touching is not overlapping.
    pub(super) fn overlaps(self, other: Self) -> bool {
        self.starts_before_end_of(other) & other.starts_before_end_of(self)
    }

    /// From the later start to the earlier end.
    pub(super) fn shared(self, other: Self) -> Self {
        Self {
            start: if self.start < other.start { other.start } else { self.start },
            end: if self.end < other.end { self.end } else { other.end },
        }
    }

    /// From the earlier start to the later end.
    fn hull(self, other: Self) -> Self {
        Self {
            start: if other.start < self.start { other.start } else { self.start },
            end: if self.end < other.end { other.end } else { self.end },
        }
    }

    pub(super) fn to_f64(self) -> (f64, f64) {
        (self.start.into(), T::sum_to_f64(self.end))
    }

    /// The same span in `f64`, which holds the edges of every number type exactly.
    fn widened(self) -> Span<f64> {
        let (start, end) = self.to_f64();
        Span { start, end }
    }
}

impl<T> Rect<T> {
    /// A box from its top-left corner and its size.
    pub const fn new(x: T, y: T, w: T, h: T) -> Self {
        Self { x, y, w, h }
    }
}

impl Rect {
    /// A box from its centre and its size.
    ///
    /// ```
    /// use choque::Rect;
    ///
    /// assert_eq!(Rect::centered((10.0, 10.0), (4, 6)), Rect::new(8.0, 7.0, 4.0, 6.0));
    /// ```
    pub fn centered<T, U>(center: impl Vector<T>, size: impl Vector<U>) -> Self {
        let ((x, y), (w, h)) = (center.xy(), size.xy());
        Self::new(x - w / 2.0, y - h / 2.0, w, h)
    }
}

impl<T: Coord> Rect<T> {
    /// The right edge, `x + w`. For `i32` the sum saturates.
    pub fn right(self) -> T {
        T::from_f64(self.spans()[0].widened().end)
    }

    /// The bottom edge, `y + h`. For `i32` the sum saturates.
    pub fn bottom(self) -> T {
        T::from_f64(self.spans()[1].widened().end)
    }

    /// The middle of the box.
    pub fn center(self) -> (f64, f64) {
        let Rect { x, y, w, h } = self.to_f64();
        (x + w / 2.0, y + h / 2.0)
    }

    /// Whether the boxes overlap on both axes.
    ///
    /// This is the bare formula and takes any numbers; [`overlaps`](crate::overlaps) checks them first.
    pub fn overlaps(self, other: Self) -> bool {
        self.overlaps_x(other) & self.overlaps_y(other)
    }

    /// Whether the boxes overlap on the x axis.
    pub fn overlaps_x(self, other: Self) -> bool {
        self.spans()[0].overlaps(other.spans()[0])
    }

    /// Whether the boxes overlap on the y axis.
    pub fn overlaps_y(self, other: Self) -> bool {
        self.spans()[1].overlaps(other.spans()[1])
    }

    /// The box that both cover, if they collide.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let [x, y] = [0, 1].map(|axis| self.spans()[axis].shared(other.spans()[axis]));
        self.overlaps(other)
            .then(|| Self::new(x.start, y.start, x.start.length_to(x.end), y.start.length_to(y.end)))
    }

    /// The smallest box around both.
    ///
    /// ```
    /// use choque::Rect;
    ///
    /// assert_eq!(Rect::new(0, 5, 2, 2).union(Rect::new(8, 1, 2, 2)), Rect::new(0, 1, 10, 6));
    /// ```
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        let [x, y] = [0, 1].map(|axis| self.spans()[axis].hull(other.spans()[axis]));
        Self::new(x.start, y.start, x.start.length_to(x.end), y.start.length_to(y.end))
    }

    /// The box in whole pixels, for drawing.
    ///
    /// Each number is rounded to the nearest, halves up, so a moving box keeps its size.
    pub fn ints(self) -> Rect<i32> {
        <[T; 4]>::from(self).map(|value| (value.into() + 0.5).floor() as i32).into()
    }

    /// The same box in `f64`, which is what a world gives back.
    #[inline]
    pub fn to_f64(self) -> Rect {
        Rect::new(self.x.into(), self.y.into(), self.w.into(), self.h.into())
    }

    pub(super) fn spans(self) -> [Span<T>; 2] {
        [Span::new(self.x, self.w), Span::new(self.y, self.h)]
    }

    /// The box, if it is finite and has no negative size. Otherwise an error that calls it `name`.
    #[inline]
    pub(crate) fn checked(self, name: impl Display) -> Result<Self> {
        let [x, y, w, h] = <[T; 4]>::from(self).map(Into::<f64>::into);
        let problem = if ![x, y, w, h].iter().all(|value| value.is_finite()) {
            "holds NaN or infinity; every number must be finite"
        } else if w < 0.0 || h < 0.0 {
            "has a negative size; a box is (x, y, width, height)"
        } else {
            return Ok(self);
        };
        Err(Error::invalid(name, format_args!("{self} {problem}")))
    }
}

impl<T: Coord> Display for Rect<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({:?}, {:?}, {:?}, {:?})", self.x, self.y, self.w, self.h)
    }
}

impl<T> From<[T; 4]> for Rect<T> {
    fn from([x, y, w, h]: [T; 4]) -> Self {
        Self { x, y, w, h }
    }
}

impl<T> From<(T, T, T, T)> for Rect<T> {
    fn from((x, y, w, h): (T, T, T, T)) -> Self {
        Self { x, y, w, h }
    }
}

impl<T> From<Rect<T>> for [T; 4] {
    fn from(rect: Rect<T>) -> Self {
        [rect.x, rect.y, rect.w, rect.h]
    }
}

impl<T> From<Rect<T>> for (T, T, T, T) {
    fn from(rect: Rect<T>) -> Self {
        (rect.x, rect.y, rect.w, rect.h)
    }
}

impl From<Rect<i32>> for Rect {
    fn from(rect: Rect<i32>) -> Self {
        rect.to_f64()
    }
}

impl From<Rect<f32>> for Rect {
    fn from(rect: Rect<f32>) -> Self {
        rect.to_f64()
    }
}

/// [`Rect::overlaps`] on eight bare numbers, under its name in the Spanish lesson. It checks none of them.
///
/// ```
/// assert!(choque::hay_colision(0, 0, 10, 10, 5, 5, 10, 10));
/// ```
#[allow(clippy::too_many_arguments)]
pub fn hay_colision<T: Coord>(
    xa: T,
    ya: T,
    ancho_a: T,
    alto_a: T,
    xb: T,
    yb: T,
    ancho_b: T,
    alto_b: T,
) -> bool {
    Rect::new(xa, ya, ancho_a, alto_a).overlaps(Rect::new(xb, yb, ancho_b, alto_b))
}

/// Whether two boxes collide, each with its edges summed in its own number type. A bad box is an error.
#[inline]
pub(crate) fn checked_overlap(a: Rect<impl Coord>, b: Rect<impl Coord>) -> Result<bool> {
    let ([ax, ay], [bx, by]) = (a.checked("box a")?.spans(), b.checked("box b")?.spans());
    Ok(ax.widened().overlaps(bx.widened()) & ay.widened().overlaps(by.widened()))
}
