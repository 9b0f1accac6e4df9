//! Circles and capsules.

use super::child::{Child, ShapeKind};
use super::polygon::Polygon;
use crate::angle::Angle;
use crate::error::{Error, Result};
use crate::exact::units::{self, PIXEL};
use crate::exact::{Bounds, Point, Primitive, PrimitiveKind, Units};
use crate::vector::Vector;

/// All that is within a radius of a point. It is truly round, and touching it is not colliding.
///
/// ```
/// use choque::{Circle, Rect, overlaps};
///
/// let ball = Circle::new(0.0, 0.0, 5.0)?;
/// assert!(!overlaps(ball, Rect::new(3.0, 4.0, 8.0, 8.0))?);
/// assert!(overlaps(ball, Rect::new(3.0, 3.99, 8.0, 8.0))?);
/// # Ok::<(), choque::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle(pub(super) Capsule);

/// All that is within a radius of a segment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    ends: [(f64, f64); 2],
    r: f64,
}

impl Circle {
    /// A circle by its centre and its radius, which must be finite and not negative.
    pub fn new(x: f64, y: f64, r: f64) -> Result<Self> {
        let centre = units::finite("the circle's centre", (x, y))?;
        Ok(Self(Capsule { ends: [centre; 2], r: checked_radius("the circle's radius", r)? }))
    }

    /// The x of its centre.
    pub fn x(&self) -> f64 {
        self.0.ends[0].0
    }

    /// The y of its centre.
    pub fn y(&self) -> f64 {
        self.0.ends[0].1
    }

    /// Its radius.
    pub fn r(&self) -> f64 {
        self.0.r
    }

    /// The square around the circle, for an actor or a cast. The radius is rounded down, and must not become 0.
    pub(crate) fn mover(self, what: &str) -> Result<Bounds> {
        match units::from_pixels((self.r() * PIXEL as f64).floor() / PIXEL as f64) {
            0 => Err(Error::invalid(
                what,
                format_args!("its radius is {:?}, but must be at least 1/256 px", self.r()),
            )),
            radius => Ok(Bounds::at(units::point(what, self.0.ends[0])?).grown(radius)),
        }
    }

    pub(crate) fn within(square: Bounds) -> Self {
        let radius = square.size().x / 2;
        Self(Capsule { ends: [square.grown(-radius).min.to_pixels(); 2], r: units::to_pixels(radius) })
    }
}

impl Capsule {
    /// A capsule by the centres of its two ends and its radius, which must be finite and not negative.
    pub fn new<T, U>(a: impl Vector<T>, b: impl Vector<U>, r: f64) -> Result<Self> {
        let ends = [units::finite("the capsule's end a", a)?, units::finite("the capsule's end b", b)?];
        Ok(Self { ends, r: checked_radius("the capsule's radius", r)? })
    }

    /// The centre of one end.
    pub fn a(&self) -> (f64, f64) {
        self.ends[0]
    }

    /// The centre of the other end.
    pub fn b(&self) -> (f64, f64) {
        self.ends[1]
    }

    /// Its radius.
    pub fn r(&self) -> f64 {
        self.r
    }

    /// The capsule turned clockwise on the screen, about a point or else its middle. Every platform gives the same bits.
    pub fn rotated(&self, degrees: f64, about: Option<(f64, f64)>) -> Result<Self> {
        let (angle, [a, b]) = (Angle::checked(degrees)?, self.ends);
        let middle = (a.0.midpoint(b.0), a.1.midpoint(b.1));
        let about = units::finite("the centre of turning", about.unwrap_or(middle))?;
        Self::new(angle.carry(a, about, about), angle.carry(b, about, about), self.r)
    }

    pub(super) fn shifted(self, (dx, dy): (f64, f64)) -> Self {
        self.mapped(|(x, y)| (x + dx, y + dy))
    }

    pub(super) fn mapped(self, place: impl Fn((f64, f64)) -> (f64, f64)) -> Self {
        Self { ends: self.ends.map(place), ..self }
    }

    /// The capsule's ends and radius, in units.
    pub(super) fn to_units(self) -> ([Point; 2], Units) {
        (
            self.ends.map(|(x, y)| Point::new(units::from_pixels(x), units::from_pixels(y))),
            units::from_pixels(self.r),
        )
    }

    pub(super) fn of(ends: [Point; 2], radius: Units) -> Self {
        Self { ends: ends.map(Point::to_pixels), r: units::to_pixels(radius) }
    }
}

fn checked_radius(what: &str, r: f64) -> Result<f64> {
    if r.is_finite() && r >= 0.0 {
        return Ok(r);
    }
    Err(Error::invalid(what, format_args!("{r:?} is not a finite number from 0 up")))
}

impl Child {
    /// The simplest child for a capsule within the world's limits: a point, a segment, a circle or a capsule.
    pub(super) fn round(ends: [Point; 2], radius: Units) -> Self {
        let (low, high) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
        let kind = match (radius, low == high) {
            (0, true) => ShapeKind::Box,
            (0, false) => ShapeKind::Polygon(Polygon::of_simple(vec![low, high])),
            (_, true) => ShapeKind::Circle,
            (_, false) => {
                ShapeKind::Capsule { normal: (high - low).turned().reduced(), radius: radius as u32 }
            }
        };
        Self { bounds: Bounds::between(low, high).grown(radius), kind }
    }
}

impl ShapeKind {
    /// The one primitive of a circle or a capsule. `whole` is the box around it.
    #[inline]
    pub(super) fn round_primitive(&self, whole: Primitive) -> Primitive {
        match *self {
            Self::Capsule { normal, radius } => {
                let kind = PrimitiveKind::Edge { normal, two_sided: true, tipped: true };
                Primitive { kind, radius: radius as i32, ..whole }
            }
            _ => Primitive { radius: (whole.bounds.size().x / 2) as i32, ..whole },
        }
    }

    /// The ends of the axis and the radius, if the shape is a circle or a capsule.
    pub(crate) fn round_core(&self, bounds: Bounds) -> Option<([Point; 2], Units)> {
        let (along, radius) = match *self {
            Self::Circle => (Point::ZERO, bounds.size().x / 2),
            Self::Capsule { normal, radius } => (normal.turned(), radius.into()),
            _ => return None,
        };
        Some(([along, -along].map(|toward| bounds.grown(-radius).corner(toward)), radius))
    }
}

/// A polygon, clockwise on the screen, that is within a quarter of a pixel of a capsule.
pub(crate) fn outline([a, b]: [Point; 2], radius: Units) -> Vec<(f64, f64)> {
    let r = units::to_pixels(radius);
    // A chord of angle θ is less than r θ² / 8 from its arc.
    let steps = 2 * ((r.sqrt() * 1.2).ceil() as usize).max(2);
    let (x, y) = if a == b { (0.0, -1.0) } else { (b - a).turned().direction() };
    let half = |end: Point, from: f64| {
        (0..steps + usize::from(a != b)).map(move |step| {
            let ((dx, dy), (cx, cy)) =
                (Angle::new(from + 180.0 * step as f64 / steps as f64).turn((x * r, y * r)), end.to_pixels());
            (cx + dx, cy + dy)
        })
    };
    half(b, 0.0).chain(half(a, 180.0)).collect()
}
