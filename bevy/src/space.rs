//! Between Bevy's space, where y points up and a `Transform` is from its parent, and the library's.

use bevy::ecs::system::SystemParam;
use bevy::math::{DAffine2, DMat2, DVec2};
use bevy::prelude::*;

/// Turns a point, a velocity or a normal from Bevy's axes to those of [`Collisions::world`](crate::Collisions::world),
/// or back.
pub fn flip(vector: Vec2) -> Vec2 {
    vec2(vector.x, -vector.y)
}

pub(crate) fn to_bevy(vector: impl Into<DVec2>) -> Vec2 {
    flip(vector.into().as_vec2())
}

pub(crate) fn to_choque(vector: Vec2) -> DVec2 {
    flip(vector).as_dvec2()
}

/// A box's top left corner.
pub(crate) fn corner(rect: choque::Rect) -> DVec2 {
    DVec2::new(rect.x, rect.y)
}

/// Where entities are, in the library's axes. `GlobalTransform` would be a frame late, and zero in an entity's first.
#[derive(SystemParam)]
pub(crate) struct Poses<'w, 's> {
    transforms: Query<'w, 's, &'static mut Transform>,
    parents: Query<'w, 's, &'static ChildOf>,
}

impl Poses<'_, '_> {
    pub(crate) fn get(&self, entity: Entity) -> DAffine2 {
        self.of_parent(entity) * self.local(entity)
    }

    /// Puts an entity's origin at a point of the world, and keeps its z.
    pub(crate) fn set_translation(&mut self, entity: Entity, point: DVec2) {
        let local = to_bevy(self.of_parent(entity).inverse().transform_point2(point));
        if let Ok(mut transform) = self.transforms.get_mut(entity)
            && local.is_finite()
            && transform.translation.xy() != local
        {
            transform.translation = local.extend(transform.translation.z);
        }
    }

    pub(crate) fn rotate(&mut self, entity: Entity, radians: f32) {
        if let Ok(mut transform) = self.transforms.get_mut(entity) {
            transform.rotation = (Quat::from_rotation_z(radians) * transform.rotation).normalize();
        }
    }

    /// An entity's parent, and so on upward.
    pub(crate) fn ancestors(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        self.parents.iter_ancestors(entity)
    }

    fn of_parent(&self, entity: Entity) -> DAffine2 {
        self.ancestors(entity).fold(DAffine2::IDENTITY, |pose, ancestor| self.local(ancestor) * pose)
    }

    fn local(&self, entity: Entity) -> DAffine2 {
        let affine = self.transforms.get(entity).unwrap_or(&Transform::IDENTITY).compute_affine();
        let [x, y, origin] = [affine.x_axis, affine.y_axis, affine.translation].map(|it| to_choque(it.xy()));
        DAffine2::from_mat2_translation(DMat2::from_cols(x, -y), origin)
    }
}
