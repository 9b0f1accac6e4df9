//! The moves, flips, scalings and turns that put a tile or an object in its place.

use choque::Rect;

pub(crate) type Point = [f64; 2];

/// Takes `[x, y]` to `x * across + y * down + origin`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Affine {
    pub(crate) across: Point,
    pub(crate) down: Point,
    pub(crate) origin: Point,
}

impl Affine {
    pub(crate) const SWAP: Affine = Affine { across: [0.0, 1.0], down: [1.0, 0.0], origin: [0.0; 2] };

    pub(crate) fn shift(origin: Point) -> Affine {
        Affine { origin, ..Affine::scale([1.0; 2]) }
    }

    pub(crate) fn scale([x, y]: Point) -> Affine {
        Affine { across: [x, 0.0], down: [0.0, y], origin: [0.0; 2] }
    }

    /// Clockwise on screen. Quarter turns are exact, and `libm` gives the others alike on every platform.
    pub(crate) fn turn(degrees: f64) -> Affine {
        let (sin, cos) = libm::sincos((degrees % 360.0).to_radians());
        let (sin, cos) = if degrees % 90.0 == 0.0 { (sin.round(), cos.round()) } else { (sin, cos) };
        Affine { across: [cos, sin], down: [-sin, cos], origin: [0.0; 2] }
    }

    pub(crate) fn then(self, next: Affine) -> Affine {
        let linear = Affine { origin: [0.0; 2], ..next };
        Affine {
            across: linear.apply(self.across),
            down: linear.apply(self.down),
            origin: next.apply(self.origin),
        }
    }

    pub(crate) fn apply(self, [x, y]: Point) -> Point {
        [0, 1].map(|axis| x * self.across[axis] + y * self.down[axis] + self.origin[axis])
    }

    /// Not finite if this flattens the plane.
    pub(crate) fn inverse(self) -> Affine {
        let Affine { across: [a, b], down: [c, d], origin: [x, y] } = self;
        let area = a * d - b * c;
        let linear = Affine { across: [d / area, -b / area], down: [-c / area, a / area], origin: [0.0; 2] };
        Affine::shift([-x, -y]).then(linear)
    }

    /// Whether boxes stay boxes.
    pub(crate) fn is_upright(self) -> bool {
        (self.across[1] == 0.0 && self.down[0] == 0.0) || (self.across[0] == 0.0 && self.down[1] == 0.0)
    }

    /// By how much it enlarges, if circles stay circles.
    pub(crate) fn uniform_scale(self) -> Option<f64> {
        let ([a, b], [c, d]) = (self.across, self.down);
        let is_near = |x: f64, y: f64| (x - y).abs() <= 1e-9;
        (is_near(a, d) && is_near(b, -c) || is_near(a, -d) && is_near(b, c)).then(|| libm::hypot(a, b))
    }

    /// The box around what becomes of `rect`.
    pub(crate) fn cover(self, rect: Rect) -> Rect {
        around(corners(rect).map(|corner| self.apply(corner))).unwrap_or(rect)
    }
}

pub(crate) fn sized([w, h]: Point) -> Rect {
    Rect::new(0.0, 0.0, w, h)
}

pub(crate) fn corners(Rect { x, y, w, h }: Rect) -> [Point; 4] {
    [[x, y], [x + w, y], [x + w, y + h], [x, y + h]]
}

pub(crate) fn around(points: impl IntoIterator<Item = Point>) -> Option<Rect> {
    let spans = points.into_iter().map(|point| (point, point));
    let ([left, top], [right, bottom]) = spans.reduce(|(low, high), (point, _)| {
        ([0, 1].map(|axis| low[axis].min(point[axis])), [0, 1].map(|axis| high[axis].max(point[axis])))
    })?;
    Some(Rect::new(left, top, right - left, bottom - top))
}
