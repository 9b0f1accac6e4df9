//! What the world keeps of each body.

use std::sync::Arc;

use crate::body::{Body, Kind};
use crate::error::{Error, Result};
use crate::exact::units::{PIXEL, RANGE, Remainder};
use crate::exact::{Bounds, Collider, Point, Primitive, Region};
use crate::index::{Category, CategoryFilter};
use crate::shape::{Circle, Compound, Instance, Shape};
use crate::side::Side;

#[derive(Clone)]
pub(crate) struct Record {
    pub(crate) edges: [i32; 4],
    /// The body's shape; `None` for a plain box or circle.
    pub(crate) compound: Option<Arc<Compound>>,
    pub(crate) remainder: Remainder,
    pub(crate) layers: u32,
    pub(crate) collides_with: u32,
    pub(crate) max_slope: MaxSlope,
    pub(crate) kind: Kind,
    pub(crate) blocks: bool,
    pub(crate) one_way: Option<Side>,
    /// Whether the body is the circle within its box.
    pub(crate) is_circle: bool,
    /// An actor's owner, which may have been removed, or the body that a sensor rides on.
    pub(crate) link: Option<Body>,
}

/// A record with its id, which `notices` needs to compare with links.
#[derive(Clone, Copy)]
pub(crate) struct BodyRef<'a> {
    pub(crate) id: Body,
    pub(crate) record: &'a Record,
}

impl std::ops::Deref for BodyRef<'_> {
    type Target = Record;

    #[inline(always)]
    fn deref(&self) -> &Record {
        self.record
    }
}

impl BodyRef<'_> {
    /// Whether this actor collides with or senses another body: their layers match, and no link exempts them.
    #[inline(always)]
    pub(crate) fn notices(self, other: BodyRef<'_>) -> bool {
        let is_linked = |link: Body| link == other.id || other.host() == Some(link);
        self.collides_with & other.layers != 0
            && !self.link.is_some_and(is_linked)
            && other.link != Some(self.id)
    }

    /// Whether this actor may not pass through another body, unless a response lets it.
    #[inline(always)]
    pub(crate) fn is_blocked_by(self, other: BodyRef<'_>) -> bool {
        self.notices(other) && other.blocks
    }
}

impl Default for Record {
    fn default() -> Self {
        Self::new(Kind::Solid)
    }
}

/// The index's group for actors that block. Every other body's group is the number of its kind.
const BLOCKING_ACTORS: u8 = Kind::ALL.len() as u8;

/// The index's filter for one kind of body.
#[inline]
pub(crate) fn of_kind(kind: Kind) -> CategoryFilter {
    let blocking = if kind == Kind::Actor { 1 << BLOCKING_ACTORS } else { 0 };
    CategoryFilter { groups: 1 << kind as u8 | blocking, ..CategoryFilter::ALL }
}

/// The index's filter for the solids and the actors that block, on some layers.
#[inline]
pub(crate) fn blockers_on(layers: u32) -> CategoryFilter {
    CategoryFilter { groups: 1 << Kind::Solid as u8 | 1 << BLOCKING_ACTORS, ..CategoryFilter::any_of(layers) }
}

impl Record {
    /// An empty box, with the defaults of its kind.
    pub(crate) fn new(kind: Kind) -> Self {
        Self {
            edges: [0; 4],
            compound: None,
            remainder: Remainder::default(),
            layers: 1,
            collides_with: u32::MAX,
            max_slope: MaxSlope(MaxSlope::ONE),
            kind,
            blocks: kind == Kind::Solid,
            one_way: None,
            is_circle: false,
            link: None,
        }
    }

    /// A body of any shape, with the defaults of its kind.
    pub(crate) fn of_shape(kind: Kind, shape: Shape) -> Result<Self> {
        let (bounds, is_circle, compound) = Compound::of(shape)?;
        Ok(Self { edges: bounds.packed(), is_circle, compound, ..Self::new(kind) })
    }

    /// Takes on the shape of another record, where that lies.
    pub(crate) fn take_shape(&mut self, other: Self) {
        (self.edges, self.is_circle, self.compound) = (other.edges, other.is_circle, other.compound);
    }

    /// The body as a caller's shape, when its box starts at `corner`.
    pub(crate) fn shape(&self, corner: Point) -> Shape {
        let bounds = Bounds::sized(corner, self.bounds().size());
        match &self.compound {
            Some(compound) => compound.to_shape(corner),
            None if self.is_circle => Circle::within(bounds).into(),
            None => bounds.to_rect().into(),
        }
    }

    /// Whether any of it is tiles or a mask.
    pub(super) fn has_cells(&self) -> bool {
        self.has_mask() || self.compound.as_ref().is_some_and(|it| it.grid(Point::ZERO).is_some())
    }

    /// What is wrong with this record, if no sequence of calls could have made it.
    pub(super) fn fault(&self) -> Option<&'static str> {
        let usual = Self::new(self.kind);
        let fits_kind = match self.kind {
            Kind::Actor => self.compound.is_none() && self.bounds().has_area() && self.one_way.is_none(),
            _ if (self.blocks, self.max_slope) != (usual.blocks, usual.max_slope) => false,
            Kind::Solid => self.link.is_none() && self.collides_with == usual.collides_with,
            Kind::Sensor => self.one_way.is_none() && self.remainder == usual.remainder,
        };
        let Point { x: width, y: height } = self.bounds().size();
        let is_square = width == height && width > 0 && width % 2 == 0;
        let checks = [
            (
                RANGE.contains(self.bounds().grown(self.compound.as_ref().map_or(0, |it| it.overhang()))),
                "a body is beyond the limits",
            ),
            (
                !self.is_circle || (self.compound.is_none() && is_square),
                "a circle's box is not an even square",
            ),
            (self.remainder.is_valid(), "a body's remainder is too large"),
            (fits_kind, "a body has what its kind can't have"),
        ];
        checks.into_iter().find(|check| !check.0).map(|check| check.1)
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::unpack(self.edges)
    }

    #[inline]
    pub(crate) fn set_bounds(&mut self, bounds: Bounds) {
        self.edges = bounds.packed();
    }

    #[inline]
    pub(crate) fn category(&self) -> Category {
        let is_whole_shape = self.is_box() && self.one_way.is_none();
        let group = if self.kind == Kind::Actor && self.blocks { BLOCKING_ACTORS } else { self.kind as u8 };
        Category { group, bits: self.layers, is_whole_shape, is_apart: false }
    }

    #[inline]
    pub(crate) fn is_box(&self) -> bool {
        self.compound.is_none() && !self.is_circle
    }

    /// The box around all the body's primitives, with any tiles that stick out.
    #[inline]
    pub(crate) fn extent(&self) -> Bounds {
        let Some(compound) = &self.compound else { return self.bounds() };
        // The lead-in to a one-way mask's first step may lie a pixel outside it.
        let lead_in = if compound.has_one_way_mask(self.one_way.is_some()) { PIXEL } else { 0 };
        self.bounds().grown(compound.overhang() + lead_in)
    }

    /// An actor's shape, where it is.
    #[inline]
    pub(crate) fn collider(&self) -> Collider {
        if self.is_circle { Collider::ball(self.bounds()) } else { self.bounds().into() }
    }

    /// Whether a mover overlaps a part of this body that is not one-way.
    pub(crate) fn obstructs(&self, mover: Collider) -> bool {
        self.any_child(mover.bounds, |child| child.one_way.is_none() && instance(mover).overlaps(child))
    }

    pub(crate) fn overlaps_collider(&self, mover: Collider) -> bool {
        self.overlaps_instance(&instance(mover))
    }

    /// Visits the children that the region may reach.
    #[inline]
    pub(crate) fn children(&self, region: &mut Region, mut visit: impl FnMut(&mut Region, Instance<'_>)) {
        let mut visit = |region: &mut Region, instance: Instance<'_>| {
            visit(region, Instance { one_way: instance.one_way.or(self.one_way), ..instance });
        };
        match &self.compound {
            None if self.is_circle => visit(region, Instance::circle(self.bounds())),
            None => visit(region, Instance::plain(self.bounds())),
            Some(compound) => compound.children(self.bounds().min, region, visit),
        }
    }

    /// Visits the primitives that the region may reach.
    #[inline]
    pub(crate) fn primitives(&self, region: &mut Region, mut visit: impl FnMut(&mut Region, Primitive)) {
        self.children(region, |region, instance| instance.primitives(region, &mut visit));
    }

    pub(crate) fn any_child(&self, area: Bounds, holds: impl Fn(&Instance<'_>) -> bool) -> bool {
        let mut found = false;
        self.children(&mut Region::still(area), |region, instance| {
            if !found && holds(&instance) {
                found = true;
                region.cancel();
            }
        });
        found
    }

    #[inline]
    pub(crate) fn overlaps_box(&self, rect: Bounds) -> bool {
        if self.is_box() { self.bounds().overlaps(rect) } else { self.shape_overlaps_box(rect) }
    }

    fn shape_overlaps_box(&self, rect: Bounds) -> bool {
        let tiles = self.compound.as_ref().and_then(|compound| compound.tile_layer());
        tiles
            .and_then(|tiles| tiles.is_surely_overlapped(self.bounds().min, rect))
            .unwrap_or_else(|| self.any_child(rect, |child| child.overlaps_box(rect)))
    }

    pub(crate) fn overlaps_instance(&self, other: &Instance<'_>) -> bool {
        self.any_child(other.bounds, |child| child.overlaps(other))
    }

    #[inline]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        match (self.is_box(), other.is_box()) {
            (true, _) => other.overlaps_box(self.bounds()),
            (_, true) => self.overlaps_box(other.bounds()),
            _ => self.any_child(other.extent(), |child| other.overlaps_instance(child)),
        }
    }
}

fn instance(mover: Collider) -> Instance<'static> {
    if mover.is_round() { Instance::circle(mover.bounds) } else { Instance::plain(mover.bounds) }
}

/// The steepest floor, as rise over run in 65,536ths. It is rounded up, so that a slope of exactly 1/3 is within `1.0 /
/// 3.0`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MaxSlope(pub(super) u32);

impl MaxSlope {
    const ONE: u32 = 1 << 16;

    pub(crate) fn new(rise_over_run: f64) -> Result<Self> {
        if rise_over_run >= 0.0 {
            return Ok(Self((rise_over_run * f64::from(Self::ONE)).ceil() as u32));
        }
        Err(Error::invalid(
            "max_slope",
            format_args!("{rise_over_run:?} is not a rise over run of 0 or more"),
        ))
    }

    pub(crate) fn rise_over_run(self) -> f64 {
        if self.0 == u32::MAX { f64::INFINITY } else { f64::from(self.0) / f64::from(Self::ONE) }
    }

    /// Which of an actor's sides a surface with this normal is on: a floor, a ceiling or a wall.
    #[inline]
    pub(crate) fn side_facing(self, normal: Point) -> Side {
        let level = normal.x.abs() * i64::from(Self::ONE) <= normal.y.abs() * i64::from(self.0);
        match (level, normal.x > 0, normal.y > 0) {
            (true, _, true) => Side::Top,
            (true, _, false) => Side::Bottom,
            (false, true, _) => Side::Left,
            (false, false, _) => Side::Right,
        }
    }
}
