//! Outlines of what really collides.

use bevy::color::palettes::css::{DODGER_BLUE, LIME, RED, WHITE, YELLOW};
use bevy::prelude::*;
use choque::{Filter, Kind};

use crate::collisions::Collisions;
use crate::space::{flip, to_bevy};

/// Outlines the bodies that a 2D camera sees: solids in red, one-way parts in yellow, actors in green, sensors in
/// blue, and the bounds in white.
pub struct ChoqueGizmosPlugin;

/// The outlines' group in Bevy's `GizmoConfigStore`, which turns them on and off.
#[derive(Default, Reflect, GizmoConfigGroup)]
pub struct ChoqueGizmos;

impl Plugin for ChoqueGizmosPlugin {
    fn build(&self, app: &mut App) {
        app.init_gizmo_group::<ChoqueGizmos>()
            .add_systems(PostUpdate, draw.after(TransformSystems::Propagate));
    }
}

fn draw(
    mut gizmos: Gizmos<ChoqueGizmos>,
    collisions: Res<Collisions>,
    cameras: Query<(&Projection, &GlobalTransform), With<Camera2d>>,
) {
    let world = collisions.world();
    if !gizmos.config.enabled {
        return;
    }
    if let Some(it) = world.bounds() {
        gizmos.rect_2d(to_bevy(it.center()), vec2(it.w as f32, it.h as f32), WHITE);
    }
    for area in cameras.iter().filter_map(view) {
        for body in world.query(area, Filter::new()).unwrap_or_default() {
            for piece in world.pieces(body, area).unwrap_or_default() {
                let color = match (world.kind(body), piece.one_way()) {
                    (Ok(Kind::Actor), _) => LIME,
                    (Ok(Kind::Sensor), _) => DODGER_BLUE,
                    (_, Some(_)) => YELLOW,
                    _ => RED,
                };
                gizmos.lineloop_2d(piece.points().iter().copied().map(to_bevy), color);
            }
        }
    }
}

/// The box around all that a camera sees, in the library's axes.
fn view((projection, transform): (&Projection, &GlobalTransform)) -> Option<choque::Rect> {
    let Projection::Orthographic(OrthographicProjection { area, .. }) = projection else { return None };
    let corners = [area.min, area.max, area.min.with_x(area.max.x), area.max.with_x(area.min.x)];
    let corners = corners.map(|corner| flip(transform.transform_point(corner.extend(0.0)).xy()));
    let view = corners.into_iter().fold(Rect::EMPTY, |view, corner| view.union_point(corner));
    Some(choque::Rect::centered(view.center(), view.size()))
}
