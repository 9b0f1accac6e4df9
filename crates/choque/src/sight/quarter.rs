//! One quarter of the view, searched outward for as long as some of it is open.

use super::View;
use super::envelope::{Envelope, Line};
use super::outline::Span;
use super::vec2::Vec2;
use crate::exact::units::{PIXEL, RANGE};
use crate::exact::{Bounds, Point, Primitive, PrimitiveKind, Region, Units};

/// The depth of the first band that is searched. Each later one ends twice as deep.
const FIRST_BAND: Units = 96 * PIXEL;
/// How far a chord of the rim is from the circle. With rounding, that is within a quarter of a pixel.
const RIM_GAP: f64 = 0.23 * PIXEL as f64;
/// A narrower piece comes from the rounding of floats.
const SLIVER: f64 = 1e-12;

/// It has its own axes: depth, and then clockwise across.
pub(super) struct Quarter<'a> {
    pub(super) view: &'a View<'a>,
    pub(super) envelope: Envelope,
    forward: Point,
}

impl<'a> Quarter<'a> {
    pub(super) fn new(view: &'a View<'a>, forward: Point) -> Self {
        Self { view, envelope: Envelope::new(), forward }
    }

    /// An offset on the world's axes, on the quarter's.
    #[inline(always)]
    pub(super) fn to_local(&self, offset: Vec2) -> Vec2 {
        Vec2(Vec2::of(self.forward).dot(offset), Vec2::of(self.forward).cross(offset))
    }

    #[inline(always)]
    pub(super) fn to_world(&self, Vec2(depth, across): Vec2) -> Vec2 {
        Vec2::of(self.forward) * depth + Vec2::of(self.forward).clockwise() * across
    }

    /// A point of the world, from the eye.
    #[inline(always)]
    pub(super) fn locate(&self, point: Point) -> Vec2 {
        self.to_local(Vec2::of(point - self.view.eye))
    }

    /// Appends the walls that are seen, clockwise.
    pub(super) fn look(mut self, spans: &mut Vec<Span>) {
        let View { eye, radius, .. } = *self.view;
        let (mut near, mut far) = (0, FIRST_BAND);
        while near < radius
            && let Some(open) =
                self.envelope.range_where(|line, at| line.nearness(at) * (near.max(1) as f64) < 1.0)
        {
            let band = self.band([near, far.min(radius)], open);
            self.view.primitives(Region::still(band).heeding_one_way(), &mut |primitive| self.add(primitive));
            (near, far) = (far, 2 * far);
        }
        if !RANGE.contains(Bounds::at(eye).grown(radius)) {
            let corners = RANGE.corners();
            (0..4).for_each(|at| self.add_wall(corners[at], corners[(at + 1) % 4]));
        }
        self.add_rim();
        for (line, [start, end]) in self.envelope.pieces().filter(|(_, [start, end])| end - start > SLIVER) {
            let point = |slope: f64| self.to_world(Vec2(1.0, slope) * (1.0 / line.nearness(slope)));
            spans.push(Span { start: point(start), end: point(end), line: self.to_world(line.0) });
        }
    }

    /// The box around all that is between two depths and two slopes, within the radius.
    fn band(&self, [near, far]: [Units; 2], [start, end]: [f64; 2]) -> Bounds {
        let most = ((self.view.radius.pow(2) - near.pow(2)) as f64).sqrt() as Units;
        let corner = |depth: Units, slope: f64| {
            let across = ((depth as f64 * slope) as Units).clamp(-most, most);
            Bounds::at(self.view.eye + self.forward * depth - self.forward.turned() * across)
        };
        let all = corner(near, start).hull(corner(near, end)).hull(corner(far, start)).hull(corner(far, end));
        all.grown(2).shared(RANGE.grown(1))
    }

    fn add(&mut self, primitive: &Primitive) {
        let (eye, Bounds { min, max }) = (self.view.eye, primitive.bounds);
        let blocks =
            |face| primitive.one_way.is_none() || primitive.blocks_through(Bounds::at(eye).into(), face);
        match primitive.kind {
            _ if primitive.radius != 0 => self.add_round(primitive),
            PrimitiveKind::Box => {
                let near = primitive.bounds.nearest(eye);
                if near.x != eye.x && blocks(Point::new(eye.x - near.x, 0)) {
                    self.add_wall(Point::new(near.x, min.y), Point::new(near.x, max.y));
                }
                if near.y != eye.y && blocks(Point::new(0, eye.y - near.y)) {
                    self.add_wall(Point::new(min.x, near.y), Point::new(max.x, near.y));
                }
            }
            PrimitiveKind::Edge { normal, two_sided, .. } => {
                let [a, b] = primitive.ends(normal);
                let side = normal.dot(eye - a).signum();
                if (side > 0 || two_sided) && blocks(normal * side) {
                    self.add_wall(a, b);
                }
            }
            PrimitiveKind::Inside => {}
        }
    }

    #[inline(always)]
    fn add_wall(&mut self, a: Point, b: Point) {
        self.envelope.add_wall(self.locate(a), self.locate(b));
    }

    /// Closes what is still open with chords of the circle.
    fn add_rim(&mut self) {
        let radius = self.view.radius as f64;
        let inner = radius - RIM_GAP;
        let is_far = |line: Line, at: f64| line.nearness(at) * inner < (1.0 + at * at).sqrt();
        let Some([start, end]) = self.envelope.range_where(is_far) else { return };
        // A chord of angle θ is less than r θ² / 8 from its arc, and an angle grows no faster than its slope.
        let steps = (radius / (8.0 * RIM_GAP)).sqrt().ceil();
        let point = |step: i32| Vec2(1.0, f64::from(step) / steps).unit() * radius;
        for step in (start * steps).floor() as i32..(end * steps).ceil() as i32 {
            self.envelope.add_wall(point(step), point(step + 1));
        }
    }
}
