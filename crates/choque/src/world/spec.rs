//! Descriptions of bodies that are yet to be added.

use crate::body::{Body, Kind};
use crate::boxes::{AsRect, Rect};
use crate::error::Result;
use crate::exact::units::{self, RANGE};
use crate::shape::{Circle, Shape};
use crate::side::Side;
use crate::store::{MaxSlope, Record};
use crate::vector::Vector;

/// A body that blocks actors.
#[derive(Clone, Debug)]
#[must_use]
pub struct Solid {
    shape: Shape,
    one_way: Option<Side>,
    pub(super) labels: Labels,
}

/// A body that blocks nothing, and reports the actors that overlap it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Sensor {
    shape: Shape,
    pub(super) on: Option<Body>,
    pub(super) collides_with: Option<u32>,
    pub(super) labels: Labels,
}

/// A box or a circle that moves.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Actor {
    rect: Rect,
    /// A ball's shape. If it is set, `rect` is unused.
    circle: Option<Circle>,
    blocks: bool,
    collides_with: u32,
    max_slope: f64,
    pub(super) down: Side,
    pub(super) owner: Option<Body>,
    pub(super) labels: Labels,
}

/// The options that every kind of body has.
#[derive(Clone, Copy, Debug)]
pub(super) struct Labels {
    layers: u32,
    pub(super) tag: u64,
}

impl Labels {
    const DEFAULT: Self = Self { layers: 1, tag: 0 };

    fn record(self, kind: Kind, shape: Shape) -> Result<Record> {
        Ok(Record { layers: self.layers, ..Record::of_shape(kind, shape)? })
    }

    fn blank(self, kind: Kind) -> Record {
        Record { layers: self.layers, ..Record::new(kind) }
    }
}

/// A shape as the record of a sensor that is in no world, so that it can be tested as a body is.
pub(super) fn shape_record(shape: Shape) -> Result<Record> {
    Labels::DEFAULT.record(Kind::Sensor, shape)
}

macro_rules! labelled {
    ($($spec:ty),*) => {$(
        impl $spec {
            /// The layers that the body is on, one for each bit. The default is 1.
            pub fn layers(mut self, layers: u32) -> Self {
                self.labels.layers = layers;
                self
            }

            /// A number of your own, which comes back in hits and events. The default is 0.
            pub fn tag(mut self, tag: u64) -> Self {
                self.labels.tag = tag;
                self
            }
        }
    )*};
}

labelled!(Solid, Sensor, Actor);

impl Solid {
    /// A solid of any shape.
    pub fn new(shape: impl Into<Shape>) -> Self {
        Self { shape: shape.into(), one_way: None, labels: Labels::DEFAULT }
    }

    /// Shifts the shape, as [`Shape::at`] does.
    pub fn at<T>(self, offset: impl Vector<T>) -> Self {
        Self { shape: self.shape.at(offset), ..self }
    }

    /// Makes the solid block only what enters through this face.
    pub fn one_way(self, face: Side) -> Self {
        Self { one_way: Some(face), ..self }
    }

    pub(super) fn into_record(self) -> Result<Record> {
        Ok(Record { one_way: self.one_way, ..self.labels.record(Kind::Solid, self.shape)? })
    }
}

impl Sensor {
    /// A sensor of any shape.
    pub fn new(shape: impl Into<Shape>) -> Self {
        Self { shape: shape.into(), on: None, collides_with: None, labels: Labels::DEFAULT }
    }

    /// Shifts the shape, as [`Shape::at`] does.
    pub fn at<T>(self, offset: impl Vector<T>) -> Self {
        Self { shape: self.shape.at(offset), ..self }
    }

    /// Makes the sensor ride on a body, as a hitbox or a hurtbox does. Its shape is then placed from that body's corner,
    /// and follows it. It never senses that body, and is removed with it.
    pub fn on(self, body: Body) -> Self {
        Self { on: Some(body), ..self }
    }

    /// Makes the sensor sense only these layers: the actors on them, and the riding sensors on them too. By default
    /// it senses all actors, and no sensors.
    ///
    /// Sensors on one host never sense each other, and nor do those on an actor and on its owner.
    pub fn collides_with(self, layers: u32) -> Self {
        Self { collides_with: Some(layers), ..self }
    }

    pub(super) fn into_record(self) -> Result<Record> {
        let collides_with = self.collides_with.unwrap_or(u32::MAX);
        Ok(Record { link: self.on, collides_with, ..self.labels.record(Kind::Sensor, self.shape)? })
    }
}

impl Actor {
    /// An actor that is a box. Its size is rounded down to 1/256 px, and must leave it some area.
    pub fn new(rect: impl AsRect) -> Self {
        Self {
            rect: rect.as_rect().to_f64(),
            circle: None,
            blocks: false,
            collides_with: u32::MAX,
            max_slope: 1.0,
            down: Side::Bottom,
            owner: None,
            labels: Labels::DEFAULT,
        }
    }

    /// A ball. Its radius is rounded down to 1/256 px, and must be at least that.
    pub fn circle(circle: Circle) -> Self {
        Self { circle: Some(circle), ..Self::new(Rect::<f64>::default()) }
    }

    /// Whether the actor blocks other actors. By default they pass through it.
    pub fn blocks(self, blocks: bool) -> Self {
        Self { blocks, ..self }
    }

    /// The layers whose bodies the actor notices. The default is all.
    pub fn collides_with(self, layers: u32) -> Self {
        Self { collides_with: layers, ..self }
    }

    /// The steepest surface that the actor treats as a floor, as rise over run. The default is 1, which is 45°.
    pub fn max_slope(self, max_slope: f64) -> Self {
        Self { max_slope, ..self }
    }

    /// The side of the actor that gravity pulls, as in [`set_down`](crate::World::set_down). The default is `Bottom`.
    pub fn down(self, down: Side) -> Self {
        Self { down, ..self }
    }

    /// Makes the actor and this body ignore each other, as a bullet and its shooter do.
    pub fn owner(self, owner: Body) -> Self {
        Self { owner: Some(owner), ..self }
    }

    pub(super) fn into_record(self) -> Result<Record> {
        let bounds = self
            .circle
            .map_or_else(|| units::mover("the actor", self.rect), |circle| circle.mover("the actor"))?;
        Ok(Record {
            edges: units::within("the actor", bounds, RANGE)?.packed(),
            is_circle: self.circle.is_some(),
            collides_with: self.collides_with,
            max_slope: MaxSlope::new(self.max_slope)?,
            blocks: self.blocks,
            link: self.owner,
            ..self.labels.blank(Kind::Actor)
        })
    }
}

#[diagnostic::do_not_recommend]
impl<S: Into<Shape>> From<S> for Solid {
    fn from(shape: S) -> Self {
        Self::new(shape)
    }
}

#[diagnostic::do_not_recommend]
impl<S: Into<Shape>> From<S> for Sensor {
    fn from(shape: S) -> Self {
        Self::new(shape)
    }
}

#[diagnostic::do_not_recommend]
impl<B: AsRect> From<B> for Actor {
    fn from(rect: B) -> Self {
        Self::new(rect)
    }
}

impl From<Circle> for Actor {
    fn from(circle: Circle) -> Self {
        Self::circle(circle)
    }
}
