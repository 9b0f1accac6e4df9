//! Why two boxes do or don't collide, written out for a person to read.

use std::fmt::{self, Display};

use super::Rect;
use super::rect::Span;
use crate::coord::Coord;
use crate::error::Result;

/// Why two boxes do or don't collide. It prints as the four inequalities with their numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Explanation<T = f64> {
    a: Rect<T>,
    b: Rect<T>,
}

/// Shows how [`Rect::overlaps`] reaches its answer. NaN, infinity or a negative size is an error.
///
/// ```
/// use choque::{Rect, explain};
///
/// let why = explain(Rect::new(0, 0, 10, 10), Rect::new(6, 13, 10, 10))?;
/// assert_eq!((why.x(), why.y(), why.collide()), (true, false, false));
/// assert_eq!((why.overlap(), why.gap()), ((4.0, 0.0), (0.0, 3.0)));
/// # Ok::<(), choque::Error>(())
/// ```
pub fn explain<T: Coord>(a: Rect<T>, b: Rect<T>) -> Result<Explanation<T>> {
    Ok(Explanation { a: a.checked("box a")?, b: b.checked("box b")? })
}

impl<T: Coord> Explanation<T> {
    /// Whether the boxes overlap on the x axis.
    pub fn x(&self) -> bool {
        self.a.overlaps_x(self.b)
    }

    /// Whether the boxes overlap on the y axis.
    pub fn y(&self) -> bool {
        self.a.overlaps_y(self.b)
    }

    /// Whether the boxes overlap on both axes.
    pub fn collide(&self) -> bool {
        self.a.overlaps(self.b)
    }

    /// The length that they share on x and on y; 0 where they share none.
    pub fn overlap(&self) -> (f64, f64) {
        self.shared().map(|(start, end)| (end - start).max(0.0)).into()
    }

    /// The distance between them on x and on y; 0 where they touch or overlap.
    pub fn gap(&self) -> (f64, f64) {
        self.shared().map(|(start, end)| (start - end).max(0.0)).into()
    }

    /// The truth of `xA < xB + wB`, `xB < xA + wA`, `yA < yB + hB` and `yB < yA + hA`.
    pub fn inequalities(&self) -> [bool; 4] {
        let ([ax, ay], [bx, by]) = (self.a.spans(), self.b.spans());
        [(ax, bx), (bx, ax), (ay, by), (by, ay)].map(|(first, second)| first.starts_before_end_of(second))
    }

    fn shared(&self) -> [(f64, f64); 2] {
        [0, 1].map(|axis| Span::shared(self.a.spans()[axis], self.b.spans()[axis]).to_f64())
    }
}

impl<T: Coord> Display for Explanation<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (a, b) = (self.a, self.b);
        let rows = [
            ("xA < xB + wB", a.x, b.x, b.w),
            ("xB < xA + wA", b.x, a.x, a.w),
            ("yA < yB + hB", a.y, b.y, b.h),
            ("yB < yA + hA", b.y, a.y, a.h),
        ];
        for ((rule, start, other, length), holds) in rows.into_iter().zip(self.inequalities()) {
            writeln!(f, "{rule}:  {start} < {other} + {length}  is {holds}")?;
        }
        for (index, (name, overlaps)) in [("x", self.x()), ("y", self.y())].into_iter().enumerate() {
            let (start, end) = self.shared()[index];
            match (overlaps, start > end) {
                (true, _) => write!(f, "{name}: overlap of {}; ", end - start)?,
                (false, true) => write!(f, "{name}: gap of {}; ", start - end)?,
                (false, false) => write!(f, "{name}: touching; ")?,
            }
        }
        f.write_str(if self.collide() { "they collide" } else { "they do not collide" })
    }
}
