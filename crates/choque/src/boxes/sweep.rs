//! When a moving box first meets a still one.

use super::Rect;
use crate::coord::Coord;
use crate::error::{Error, Result};
use crate::vector::Vector;

/// Where along its way a box meets another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Impact {
    time: f64,
    normal: (f64, f64),
}

impl Impact {
    /// The fraction of the move made before the impact, from 0 up to but not including 1.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// The unit normal of the face that was hit, toward the mover; `(0, 0)` if the boxes began overlapping.
    pub fn normal(&self) -> (f64, f64) {
        self.normal
    }
}

/// The first impact of box `a`, moving by `delta`, on box `b`.
///
/// To arrive flush at the very end, or to glide along a face, is no impact. Corner to corner, the slower
/// axis is the one that is hit, and the vertical in a tie.
///
/// ```
/// use choque::{Rect, sweep};
///
/// let (bullet, wall) = (Rect::new(0, 0, 4, 4), Rect::new(54, -20, 2, 40));
/// let impact = sweep(bullet, (200.0, 0.0), wall)?.unwrap();
/// assert_eq!((impact.time(), impact.normal()), (0.25, (-1.0, 0.0)));
/// # Ok::<(), choque::Error>(())
/// ```
pub fn sweep<T: Coord, U>(a: Rect<T>, delta: impl Vector<U>, b: Rect<T>) -> Result<Option<Impact>> {
    let (a, b, (dx, dy)) = (a.checked("box a")?, b.checked("box b")?, delta.xy());
    if !(dx.is_finite() && dy.is_finite()) {
        return Err(Error::invalid("the move", format_args!("({dx:?}, {dy:?}) holds NaN or infinity")));
    }
    if a.overlaps(b) {
        return Ok(Some(Impact { time: 0.0, normal: (0.0, 0.0) }));
    }
    let [(enter_x, exit_x), (enter_y, exit_y)] =
        [0, 1].map(|axis| overlap_times(a.spans()[axis].to_f64(), [dx, dy][axis], b.spans()[axis].to_f64()));
    let time = enter_x.max(enter_y);
    // A box of no thickness passes another in an instant, and never overlaps it.
    if !(0.0..1.0).contains(&time) || time >= exit_x.min(exit_y) {
        return Ok(None);
    }
    let sideways = enter_x > enter_y || (enter_x == enter_y && dx.abs() < dy.abs());
    let normal = if sideways { (-dx.signum(), 0.0) } else { (0.0, -dy.signum()) };
    Ok(Some(Impact { time: time.abs(), normal }))
}

/// The times between which a moving interval overlaps a still one.
fn overlap_times(moving: (f64, f64), speed: f64, still: (f64, f64)) -> (f64, f64) {
    let (ahead, behind) = (still.0 - moving.1, still.1 - moving.0);
    if speed > 0.0 {
        (ahead / speed, behind / speed)
    } else if speed < 0.0 {
        (behind / speed, ahead / speed)
    } else if ahead < 0.0 && behind > 0.0 {
        (f64::NEG_INFINITY, f64::INFINITY)
    } else {
        (f64::INFINITY, f64::NEG_INFINITY)
    }
}
