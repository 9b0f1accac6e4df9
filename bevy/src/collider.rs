//! A body's shape, and what its entity's pose makes of it.

use bevy::ecs::system::SystemParam;
use bevy::math::{DAffine2, DMat2, DVec2};
use bevy::prelude::*;
use bevy::sprite::Anchor;
use choque::Shape;

use crate::Outcome;
use crate::space::{corner, to_choque};

/// A body's shape, around its entity's origin. A body without one has the box of its `Sprite`.
///
/// It scales and turns with the `Transform`. A circle stays round, by the larger scale.
#[derive(Component, Clone, Debug)]
pub struct Collider(pub(crate) choque::Result<Shape>);

impl Collider {
    /// A box.
    pub fn rectangle(width: f32, height: f32) -> Self {
        Self::from_shape(choque::Rect::centered((0, 0), (width, height)))
    }

    /// A circle.
    pub fn circle(radius: f32) -> Self {
        Self(choque::Circle::new(0.0, 0.0, radius.into()).map(Shape::from))
    }

    /// All within `radius` of a segment. It can't be an actor.
    pub fn capsule(a: Vec2, b: Vec2, radius: f32) -> Self {
        Self(choque::Capsule::new(to_choque(a), to_choque(b), radius.into()).map(Shape::from))
    }

    /// A polygon of either winding, convex or not. Two points make a segment. It can't be an actor.
    pub fn polygon(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self(choque::Polygon::new(points.into_iter().map(to_choque)).map(Shape::from))
    }

    /// Any of the library's shapes, the right way up, with its (0, 0) at the entity's origin. That is the top left
    /// corner of a mask or of tiles, which can't be scaled or turned.
    pub fn from_shape(shape: impl Into<Shape>) -> Self {
        Self(Ok(shape.into()))
    }

    /// Shifts the shape from the entity's origin.
    #[must_use]
    pub fn at(self, offset: Vec2) -> Self {
        Self(self.0.map(|shape| shape.at(to_choque(offset))))
    }
}

/// What a sprite's size is read from. A game without assets has none of it.
#[derive(SystemParam)]
pub(crate) struct Pictures<'w> {
    server: Option<Res<'w, AssetServer>>,
    images: Option<Res<'w, Assets<Image>>>,
    layouts: Option<Res<'w, Assets<TextureAtlasLayout>>>,
}

impl Pictures<'_> {
    /// The box that Bevy draws a sprite in, or `None` while it is loading.
    pub(crate) fn shape(&self, sprite: &Sprite, anchor: Anchor) -> Outcome<Option<Shape>> {
        let (size, asset) = match &sprite.texture_atlas {
            Some(atlas) => {
                let frame = self.layouts.as_ref().and_then(|layouts| atlas.texture_rect(layouts));
                (frame.map(|frame| frame.size().as_vec2()), atlas.layout.id().untyped())
            }
            None => {
                let image = self.images.as_ref().and_then(|images| images.get(&sprite.image));
                (image.map(Image::size_f32), sprite.image.id().untyped())
            }
        };
        match sprite.custom_size.or(sprite.rect.map(|rect| rect.size())).or(size) {
            Some(size) => Ok(Some(choque::Rect::centered(to_choque(-anchor.as_vec() * size), size).into())),
            None if self.server.as_ref().is_some_and(|it| it.load_state(asset).is_loading()) => Ok(None),
            None => {
                Err("its Sprite has no picture to take a size from; mend that, or give it a Collider".into())
            }
        }
    }
}

/// A solid's or a sensor's shape, where a pose puts it.
pub(crate) fn posed(shape: &Shape, pose: DAffine2) -> Outcome<Shape> {
    let put = |point: (f64, f64)| pose.transform_point2(point.into());
    let scale = scales(pose.matrix2).max_element();
    Ok(if pose.matrix2 == DMat2::IDENTITY {
        shape.clone().at(pose.translation)
    } else if let Some(rect) = shape.to_rect() {
        let (left, top, right, bottom) = (rect.x, rect.y, rect.right(), rect.bottom());
        let points = [(left, top), (right, top), (right, bottom), (left, bottom)].map(put);
        match pose.matrix2.x_axis.y == 0.0 && pose.matrix2.y_axis.x == 0.0 {
            true => choque::Rect::centered(put(rect.center()), (points[2] - points[0]).abs()).into(),
            false => choque::Polygon::new(points)?.into(),
        }
    } else if let Some(circle) = shape.to_circle() {
        ball(put((circle.x(), circle.y())), circle.r() * scale)?.into()
    } else if let Some(capsule) = shape.to_capsule() {
        choque::Capsule::new(put(capsule.a()), put(capsule.b()), capsule.r() * scale)?.into()
    } else if let Some(polygon) = shape.to_polygon() {
        choque::Polygon::repaired(polygon.points().map(put))?.into()
    } else {
        return Err("tiles, masks and groups can't be scaled or turned; zoom the camera instead".into());
    })
}

/// An actor's shape, from its entity's origin.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Outline {
    pub(crate) corner: DVec2,
    pub(crate) size: DVec2,
    pub(crate) is_ball: bool,
}

impl Outline {
    pub(crate) fn new(shape: &Shape, matrix: DMat2) -> Outcome<Self> {
        let (center, size) = match (shape.to_rect(), shape.to_circle()) {
            (Some(rect), _) => (rect.center(), DVec2::new(rect.w, rect.h) * scales(matrix)),
            (_, Some(it)) => ((it.x(), it.y()), DVec2::splat(2.0 * it.r() * scales(matrix).max_element())),
            _ => return Err("an Actor's Collider must be a rectangle or a circle".into()),
        };
        // Without rounding, a sprite that spins would change its size by a hair in every step.
        let size = on_grid(size);
        let corner = corner(choque::Rect::centered(matrix * DVec2::from(center), size));
        Ok(Self { corner, size, is_ball: shape.to_circle().is_some() })
    }

    pub(crate) fn actor(self, origin: DVec2) -> Outcome<choque::Actor> {
        let center = origin + self.corner + self.size / 2.0;
        Ok(match self.is_ball {
            true => ball(center, self.size.x / 2.0)?.into(),
            false => choque::Rect::centered(center, self.size).into(),
        })
    }
}

/// Rounds to the library's unit of 1/256 px.
pub(crate) fn on_grid(vector: DVec2) -> DVec2 {
    (vector * 256.0).round() / 256.0
}

fn scales(matrix: DMat2) -> DVec2 {
    DVec2::new(matrix.x_axis.length(), matrix.y_axis.length())
}

fn ball(center: DVec2, radius: f64) -> choque::Result<choque::Circle> {
    choque::Circle::new(center.x, center.y, radius)
}
