//! What the world keeps of each body.

use std::sync::Arc;

use crate::exact::units::Carry;
use crate::exact::{Beam, Bounds, Piece, Point};
use crate::index::Role;
use crate::shape::{Figure, Placed};
use crate::{Error, Kind, Result, Side};

#[derive(Clone)]
pub(crate) struct Record {
    pub(super) edges: [i32; 4],
    /// `None` for a plain box.
    pub(crate) figure: Option<Arc<Figure>>,

    pub(crate) carry: Carry,
    pub(crate) layers: u32,
    pub(crate) collides_with: u32,
    pub(crate) max_slope: Slope,
    pub(crate) kind: Kind,
    pub(crate) blocks: bool,
    pub(crate) one_way: Option<Side>,
}

impl Record {
    #[inline]
    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::unpack(self.edges)
    }

    #[inline]
    pub(crate) fn set_bounds(&mut self, bounds: Bounds) {
        self.edges = bounds.packed();
    }

    pub(super) fn role(&self) -> Role {
        Role {
            kind: self.kind,
            is_plain: self.figure.is_none() && self.one_way.is_none(),
            layers: self.layers,
        }
    }

    /// The box around all its pieces.
    #[inline]
    pub(crate) fn extent(&self) -> Bounds {
        self.bounds().grown(self.figure.as_ref().map_or(0, |figure| figure.overhang()))
    }

    #[inline]
    pub(crate) fn notices(&self, other: &Self) -> bool {
        self.collides_with & other.layers != 0
    }

    /// Visits the parts that the beam may reach.
    #[inline]
    pub(crate) fn parts(&self, beam: &mut Beam, mut visit: impl FnMut(&mut Beam, Placed<'_>)) {
        let mut visit = |beam: &mut Beam, placed: Placed<'_>| {
            visit(beam, Placed { one_way: placed.one_way.or(self.one_way), ..placed });
        };
        match &self.figure {
            None => visit(beam, Placed::plain(self.bounds())),
            Some(figure) => figure.parts(self.bounds().min, beam, visit),
        }
    }

    /// Visits the pieces that the beam may reach.
    #[inline]
    pub(crate) fn pieces(&self, beam: &mut Beam, mut visit: impl FnMut(&mut Beam, Piece)) {
        self.parts(beam, |beam, placed| placed.pieces(beam, &mut visit));
    }

    pub(crate) fn any_part(&self, area: Bounds, holds: impl Fn(&Placed<'_>) -> bool) -> bool {
        let mut found = false;
        self.parts(&mut Beam::still(area), |beam, placed| {
            if !found && holds(&placed) {
                (found, beam.area) = (true, Bounds::NOWHERE);
            }
        });
        found
    }

    #[inline]
    pub(crate) fn overlaps_box(&self, rect: Bounds) -> bool {
        match self.figure {
            None => self.bounds().overlaps(rect),
            Some(_) => self.any_part(rect, |placed| placed.overlaps_box(rect)),
        }
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        match (&self.figure, &other.figure) {
            (None, _) => other.overlaps_box(self.bounds()),
            (_, None) => self.overlaps_box(other.bounds()),
            _ => self
                .any_part(other.extent(), |ours| other.any_part(ours.bounds, |theirs| ours.overlaps(theirs))),
        }
    }
}

/// Rise over run, in 65,536ths, rounded up so that a slope of exactly 1/3 is within `1.0 / 3.0`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slope(pub(super) u32);

impl Slope {
    const ONE: u32 = 1 << 16;

    pub(super) fn new(rise_over_run: f64) -> Result<Self> {
        if rise_over_run >= 0.0 {
            return Ok(Self((rise_over_run * f64::from(Self::ONE)).ceil() as u32));
        }
        Err(Error::invalid(
            "max_slope",
            format_args!("{rise_over_run:?} is not a rise over run of 0 or more"),
        ))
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
