//! Circles and capsules as walls. The chords start at the true tangents, so a shadow's edges are exact.

use super::quarter::Quarter;
use super::vec2::Vec2;
use crate::exact::{Point, Primitive, PrimitiveKind};
use crate::query::is_one_way_seam;

/// How far a chord may be from its arc, in units.
const GAP: f64 = 0.5;

/// Less than half of a circle, by the normals at its ends. The second is clockwise from the first.
#[derive(Clone, Copy)]
struct Arc {
    center: Vec2,
    radius: f64,
    normals: [Vec2; 2],
}

impl Arc {
    /// What the eye sees of a circle, unless it is within it.
    fn facing_eye(center: Vec2, radius: f64) -> Option<Self> {
        let square = center.dot(center);
        let toward = center * (-radius / square);
        let aside = center.clockwise() * ((square - radius * radius).sqrt() / square);
        (square > radius * radius).then_some(Self {
            center,
            radius,
            normals: [toward + aside, toward - aside],
        })
    }

    /// The part whose normals have some of this direction, which has length 1 or 0.
    fn toward(self, way: Vec2) -> Option<Self> {
        let ([first, last], edge) = (self.normals, way.clockwise());
        let normals = match (first.dot(way) >= 0.0, last.dot(way) >= 0.0) {
            (true, true) => [first, last],
            (true, false) => [first, edge],
            (false, true) => [edge * -1.0, last],
            (false, false) => return None,
        };
        Some(Self { normals, ..self })
    }

    fn point(&self, normal: Vec2) -> Vec2 {
        self.center + normal * self.radius
    }
}

impl Quarter<'_> {
    pub(super) fn add_round(&mut self, primitive: &Primitive) {
        let normal =
            if let PrimitiveKind::Edge { normal, .. } = primitive.kind { normal } else { Point::ZERO };
        let direction = |of: Point| self.to_local(Vec2(of.direction().0, of.direction().1));
        let (radius, along, aside) =
            (f64::from(primitive.radius), direction(normal.turned()), direction(normal));
        let blocking = direction(primitive.one_way.map_or(Point::ZERO, |side| side.outward()));
        let ends = [normal.turned(), -normal.turned()].map(|toward| self.locate(primitive.support(toward)));
        for (center, outward) in [(ends[0], along), (ends[1], along * -1.0)] {
            let arc = Arc::facing_eye(center, radius).and_then(|arc| arc.toward(outward)?.toward(blocking));
            arc.inspect(|&arc| self.add_arc(primitive, arc));
            if normal == Point::ZERO {
                return;
            }
        }
        for face in [aside, aside * -1.0] {
            let [a, b] = ends.map(|end| end + face * radius);
            if face.dot(a) < 0.0 && (primitive.one_way.is_none() || face.dot(blocking) > 0.0) {
                self.envelope.add_wall(a, b);
            }
        }
    }

    /// Halves an arc until it is hidden, or as good as its chord.
    fn add_arc(&mut self, primitive: &Primitive, arc @ Arc { normals: [first, last], .. }: Arc) {
        let middle = if first.dot(last) > 0.0 { first + last } else { (first - last).clockwise() }.unit();
        let (a, b, cosine) = (arc.point(first), arc.point(last), middle.dot(first));
        if arc.radius * (1.0 - cosine) <= GAP {
            let (Vec2(x, y), view) = (self.to_world(middle) * 65536.0, self.view);
            if !is_one_way_seam(view.store, view.filter, primitive, Point::new(x as i64, y as i64)) {
                self.envelope.add_wall(a, b);
            }
            return;
        }
        // The arc lies in a box on its chord. The eye faces all of the arc, so it sees it only through these sides.
        let [over_a, over_b] = [a, b].map(|end| end + middle * (arc.radius * (1.0 - cosine)));
        if ![[a, over_a], [over_a, over_b], [over_b, b]].iter().all(|&[a, b]| self.envelope.hides(a, b)) {
            self.add_arc(primitive, Arc { normals: [first, middle], ..arc });
            self.add_arc(primitive, Arc { normals: [middle, last], ..arc });
        }
    }
}
