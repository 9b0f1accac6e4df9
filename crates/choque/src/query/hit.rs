//! One impact.

use super::{Deflection, Surface};
use crate::body::Body;
use crate::exact::{Bounds, Point};
use crate::side::Side;

/// One impact.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Hit {
    body: Option<Body>,
    tag: u64,
    point: (f64, f64),
    normal: (f64, f64),
    time: f64,
    cell: Option<(i32, i32)>,
    reaction: Reaction,
    /// The hit's place among the steps of `deflect`. Unlike the order of hits, that doesn't depend on ids.
    step: u16,
}

/// What a hit did to the rest of the move, and so what it does to a velocity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Reaction {
    Slide,
    Bounce,
    Stop,
    /// The hit was in a walk, which loses only the velocity that leads into its floor, wall or ceiling.
    Walk(Side),
}

impl Hit {
    #[inline]
    pub(crate) fn new(
        body: Option<Body>,
        tag: u64,
        contact: Bounds,
        face: Point,
        time: f64,
        cell: Option<(i32, i32)>,
    ) -> Self {
        Self {
            body,
            tag,
            point: contact.centre_in_pixels(),
            normal: face.direction(),
            time,
            cell,
            reaction: Reaction::Slide,
            step: 0,
        }
    }

    /// A hit on a level or upright face. `face` is its unit normal, or zero for a start inside.
    #[inline(always)]
    pub(crate) fn on_flat(
        body: Body,
        tag: u64,
        point: (f64, f64),
        face: Point,
        time: f64,
        cell: Option<(i32, i32)>,
    ) -> Self {
        Self {
            body: Some(body),
            tag,
            point,
            normal: (face.x as f64, face.y as f64),
            time,
            cell,
            reaction: Reaction::Slide,
            step: 0,
        }
    }

    #[inline]
    pub(crate) fn with_point(self, point: (f64, f64)) -> Self {
        Self { point, ..self }
    }

    #[inline]
    pub(crate) fn with_reaction(self, reaction: Reaction, step: u16) -> Self {
        Self { reaction, step, ..self }
    }

    #[inline]
    pub(crate) fn step(&self) -> u16 {
        self.step
    }

    /// The body that was hit; `None` for the world's bounds.
    pub fn body(&self) -> Option<Body> {
        self.body
    }

    /// The tag of the body that was hit; 0 for the bounds.
    pub fn tag(&self) -> u64 {
        self.tag
    }

    /// The point of contact. Where two faces meet, it is the middle of the stretch that they share.
    pub fn point(&self) -> (f64, f64) {
        self.point
    }

    /// The surface's unit normal, toward the mover.
    pub fn normal(&self) -> (f64, f64) {
        self.normal
    }

    /// The time of impact, as a fraction of the whole move.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// The column and row of the tile or pixel that was hit. Of several, it is the one with most contact.
    pub fn cell(&self) -> Option<(i32, i32)> {
        self.cell
    }

    #[inline]
    pub(crate) fn surface(&self) -> Surface {
        let deflection = match self.reaction {
            Reaction::Slide => Deflection::Slide(self.normal),
            Reaction::Bounce => Deflection::Bounce(self.normal),
            Reaction::Stop => Deflection::Stop,
            Reaction::Walk(side) => Deflection::Blocked(side),
        };
        Surface::still(deflection, self.normal)
    }
}
