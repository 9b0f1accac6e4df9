//! Polygons and segments.
//!
//! A polygon is kept as its outline. Whatever comes from outside meets an edge first, so concave ones need
//! no cutting up, and there are no inner seams to catch on.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::tree::Tree;
use super::{Shape, outline, repair, simple};
use crate::angle::Angle;
use crate::boxes::AsRect;
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::exact::units::{self, RANGE};
use crate::exact::{Bounds, Point, Primitive, PrimitiveKind, Region};
use crate::side::Side;
use crate::vector::Vector;

/// A closed outline of either winding, convex or not. Two points make a segment.
///
/// ```
/// use choque::Polygon;
///
/// let ramp = Polygon::new([(0.0, 32.0), (32.0, 0.0), (32.0, 32.0)])?;
/// let bow_tie = Polygon::new([(0.0, 0.0), (8.0, 8.0), (8.0, 0.0), (0.0, 8.0)]);
/// assert!(bow_tie.unwrap_err().to_string().contains("crosses itself at (4, 4)"));
/// # Ok::<(), choque::Error>(())
/// ```
#[derive(Clone)]
pub struct Polygon(Arc<Outline>);

struct Outline {
    /// The corners, clockwise on the screen, with no three in a line.
    points: Vec<Point>,
    /// The normal of the edge that starts at each point.
    normals: Vec<Point>,
    tree: Tree,
    digest: OnceLock<u64>,
    /// For a repaired polygon, the simple polygons that cover it. `points` are then as they were given.
    parts: Option<Vec<Polygon>>,
}

/// A point of an outline, by the directions to its neighbours.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub(super) back: Point,
    pub(super) on: Point,
}

impl Corner {
    /// Whether a direction from the corner leads inside (positive), along an edge (0) or outside (negative).
    pub(super) fn side_of(self, direction: Point) -> i64 {
        if direction.points_same_way(self.back) || direction.points_same_way(self.on) {
            return 0;
        }
        let inside = [self.on.cross(direction) > 0, direction.cross(self.back) > 0];
        let convex = self.on.cross(self.back) > 0;
        if if convex { inside[0] && inside[1] } else { inside[0] || inside[1] } { 1 } else { -1 }
    }
}

impl Polygon {
    /// The most points that a polygon may be given.
    pub const MAX_POINTS: usize = 16_384;

    /// A polygon through the points. Repeated and collinear points are fine; an outline that crosses itself,
    /// or runs along itself, is an error that says where.
    pub fn new<T>(points: impl IntoIterator<Item = impl Vector<T>>) -> Result<Self> {
        Self::through(&Self::points_in_units(points)?)
    }

    /// A polygon from any outline, such as a picture's contour that crosses or retraces itself, filled even-odd.
    ///
    /// Parts with no width are dropped, unless no other part is left. A body made from it may have a group as its
    /// shape.
    pub fn repaired<T>(points: impl IntoIterator<Item = impl Vector<T>>) -> Result<Self> {
        let points = Self::points_in_units(points)?;
        match Self::through(&points) {
            Err(_) if !points.is_empty() => {}
            simple => return simple,
        }
        let parts = repair::parts(&points)?;
        if let [only] = &parts[..] {
            return Ok(only.clone());
        }
        let tree =
            Tree::new(vec![points.iter().copied().map(Bounds::at).fold(Bounds::NOWHERE, Bounds::hull)]);
        Ok(Self(Arc::new(Outline {
            points,
            normals: Vec::new(),
            tree,
            digest: OnceLock::new(),
            parts: Some(parts),
        })))
    }

    /// A box as a polygon, which can then be [rotated](Self::rotated).
    pub fn from_rect(rect: impl AsRect) -> Result<Self> {
        Self::new(units::edges("the box", rect.as_rect().to_f64())?.corners().map(Point::to_pixels))
    }

    /// The polygon turned clockwise on the screen, about a point or else the centre of its box.
    ///
    /// Quarter turns are exact, and every platform gives the same bits. Each turn rounds the points, so turn
    /// the first polygon by the whole angle, not the last one by a step.
    pub fn rotated(&self, degrees: f64, about: Option<(f64, f64)>) -> Result<Self> {
        let (angle, (x, y)) = (Angle::checked(degrees)?, self.bounds().doubled_centre().to_pixels());
        let about = units::finite("the centre of turning", about.unwrap_or((x / 2.0, y / 2.0)))?;
        // Rounding can make close edges cross, so the result is repaired.
        Self::repaired(self.points().map(|point| angle.carry(point, about, about)))
    }

    pub(super) fn is_repaired(&self) -> bool {
        self.0.parts.is_some()
    }

    /// The group that a repaired polygon stands for. An outline of one point is a box of no size.
    pub(super) fn parts(&self) -> Shape {
        match self.0.parts.as_deref() {
            Some([]) | None => self.bounds().to_rect().into(),
            Some(parts) => Shape::group(parts.iter().cloned()),
        }
    }

    fn points_in_units<T>(points: impl IntoIterator<Item = impl Vector<T>>) -> Result<Vec<Point>> {
        let rounded = points.into_iter().enumerate().map(|(index, point)| {
            if index == Self::MAX_POINTS {
                return Err(Error::invalid("the polygon", format_args!("it has more than {index} points")));
            }
            let what = format_args!("point {index} of the polygon");
            units::within(what, Bounds::at(units::point(what, point)?), RANGE).map(|bounds| bounds.min)
        });
        rounded.collect()
    }

    /// Its corners, clockwise on the screen from the leftmost, rounded to 1/256 px. Points that were repeated
    /// or in a line with their neighbours are left out. One that was repaired in several parts has all its points.
    pub fn points(&self) -> impl ExactSizeIterator<Item = (f64, f64)> {
        self.vertices().iter().map(|point| point.to_pixels())
    }

    pub(super) fn through(points: &[Point]) -> Result<Self> {
        let points = outline::tidy(points)?;
        simple::check(&points).map(|()| Self::of_simple(points))
    }

    /// A polygon from points that have been through `outline::tidy`, and make a simple outline.
    pub(super) fn of_simple(points: Vec<Point>) -> Self {
        let count = if points.len() == 2 { 1 } else { points.len() };
        let edges = (0..count).map(|index| (points[index], points[(index + 1) % points.len()]));
        let (boxes, normals) =
            edges.map(|(a, b)| (Bounds::between(a, b), (b - a).turned().reduced())).unzip();
        Self(Arc::new(Outline {
            tree: Tree::new(boxes),
            normals,
            points,
            digest: OnceLock::new(),
            parts: None,
        }))
    }

    /// The polygon's digest, which doesn't depend on its position.
    pub(super) fn digest(&self) -> u64 {
        let add = |digest: Digest, &point: &Point| digest.point(point - self.bounds().min);
        *self.0.digest.get_or_init(|| self.vertices().iter().fold(Digest::default(), add).finish())
    }

    pub(super) fn bounds(&self) -> Bounds {
        self.0.tree.bounds()
    }

    pub(super) fn vertices(&self) -> &[Point] {
        &self.0.points
    }

    pub(super) fn is_segment(&self) -> bool {
        self.vertices().len() == 2
    }

    /// The normal of the only slanted edge, if it is a triangle with just one.
    #[inline]
    pub(super) fn hypotenuse(&self) -> Option<Point> {
        let mut slanted =
            <&[Point; 3]>::try_from(&self.0.normals[..]).ok()?.iter().filter(|it| it.is_slanted());
        slanted.next().copied().filter(|_| slanted.next().is_none())
    }

    /// The corner at an index, which wraps round the outline.
    #[inline]
    pub(super) fn point(&self, index: usize) -> Point {
        let points = self.vertices();
        points.get(index).copied().unwrap_or_else(|| points[index % points.len()])
    }

    #[inline]
    pub(super) fn edge(&self, index: usize) -> [Point; 2] {
        [self.point(index), self.point(index + 1)]
    }

    pub(super) fn corner(&self, index: usize) -> Corner {
        let here = self.point(index);
        Corner {
            back: self.point(index + self.vertices().len() - 1) - here,
            on: self.point(index + 1) - here,
        }
    }

    /// Visits the index of each edge whose box touches `area`, which is in the polygon's own coordinates.
    pub(super) fn edges_near(&self, area: Bounds, mut visit: impl FnMut(usize)) {
        self.0.tree.scan_area(area.grown(1), |index, _| visit(index));
    }

    /// Whether the centre of `rect` is inside the polygon, when the polygon's box starts at `corner`.
    #[inline]
    fn encloses_centre(&self, corner: Point, rect: Bounds) -> bool {
        self.encloses(rect.doubled_centre() - (corner - self.bounds().min) * 2)
    }

    /// Whether the point `doubled / 2` is inside the polygon, and not on its outline.
    pub(super) fn encloses(&self, doubled: Point) -> bool {
        let near = doubled.map(|value| value >> 1);
        if self.is_segment() || !self.bounds().contains(Bounds::at(near)) {
            return false;
        }
        let (mut inside, mut on_outline) = (false, false);
        self.edges_near(
            Bounds::new(Point::new(near.x, self.bounds().min.y), near + Point::splat(1)),
            |index| {
                let [a, b] = self.edge(index);
                let side = (b - a).cross(doubled - a * 2);
                on_outline |= side == 0 && Bounds::between(a * 2, b * 2).contains(Bounds::at(doubled));
                let spans = (a.x * 2 <= doubled.x) != (b.x * 2 <= doubled.x);
                inside ^= spans && (side > 0) == (b.x > a.x);
            },
        );
        inside && !on_outline
    }

    /// Visits the primitives that the region reaches. `whole` is the box around the polygon.
    pub(super) fn primitives(
        &self,
        whole: Primitive,
        region: &mut Region,
        visit: &mut dyn FnMut(&mut Region, Primitive),
    ) {
        if !region.is_moving() {
            return self.still_primitives(whole, [region.start, region.area], |it| visit(region, it));
        }
        let offset = whole.bounds.min - self.bounds().min;
        self.speck(whole, region.start).into_iter().for_each(|speck| visit(region, speck));
        self.0.tree.scan(offset, region, &mut |region, index, bounds| {
            if let Some(kind) =
                self.edge_kind(index, whole.one_way).filter(|_| !self.ray_leaves(index, offset, region))
            {
                visit(region, Primitive { bounds, kind, ..whole });
            }
        });
    }

    /// As [`primitives`](Self::primitives), for the start and the area of a region that is still.
    #[inline(always)]
    pub(crate) fn still_primitives(
        &self,
        whole: Primitive,
        [start, area]: [Bounds; 2],
        mut visit: impl FnMut(Primitive),
    ) {
        let offset = whole.bounds.min - self.bounds().min;
        self.speck(whole, start).into_iter().for_each(&mut visit);
        self.0.tree.scan_area(
            area.shifted(-offset),
            #[inline(always)]
            |index, edge| {
                if let Some(kind) = self.edge_kind(index, whole.one_way) {
                    visit(Primitive { bounds: edge.shifted(offset), kind, ..whole });
                }
            },
        );
    }

    /// The speck of its interior at the centre of a box, if that is inside and the polygon is not one-way.
    #[inline(always)]
    fn speck(&self, whole: Primitive, rect: Bounds) -> Option<Primitive> {
        let centre = rect.doubled_centre();
        let bounds = Bounds::new(centre.map(|value| value >> 1), centre.map(|value| (value + 1) >> 1));
        (whole.one_way.is_none()
            && whole.bounds.contains(bounds)
            && self.encloses_centre(whole.bounds.min, rect))
        .then_some(Primitive { bounds, kind: PrimitiveKind::Inside, ..whole })
    }

    /// An edge as a primitive's kind. `None` if the polygon is one-way, and the edge doesn't face the side that blocks.
    #[inline(always)]
    fn edge_kind(&self, index: usize, one_way: Option<Side>) -> Option<PrimitiveKind> {
        let (normal, two_sided) = (self.0.normals[index], self.is_segment());
        let Some(out) = one_way.map(|side| side.outward()).filter(|_| !two_sided) else {
            return Some(PrimitiveKind::Edge { normal, two_sided, tipped: true });
        };
        let [a, b] = self.edge(index);
        let beyond = if out.dot(b - a) > 0 { self.corner(index + 1).on } else { self.corner(index).back };
        (out.dot(normal) > 0).then_some(PrimitiveKind::Edge {
            normal,
            two_sided,
            tipped: out.dot(beyond) <= 0,
        })
    }

    /// Whether the region is a ray that starts at an end of this edge and leads away from the polygon.
    /// One edge alone can't tell that.
    fn ray_leaves(&self, index: usize, offset: Point, region: &Region) -> bool {
        let leaves = |end: usize| {
            region.start == Bounds::at(self.point(end) + offset) && self.corner(end).side_of(region.delta) < 0
        };
        region.start.min == region.start.max && !self.is_segment() && (leaves(index) || leaves(index + 1))
    }
}

impl fmt::Debug for Polygon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Polygon({} points within {})", self.vertices().len(), self.bounds().to_rect())
    }
}
