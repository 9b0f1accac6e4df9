//! The outlines.

use bevy::gizmos::GizmoHandles;

use crate::*;

fn corners(game: &mut Game) -> Vec<Vec2> {
    game.steps(2);
    let world = game.0.world();
    let handles = world.resource::<GizmoHandles>().handles().values().flatten();
    let drawn = handles.map(|handle| world.resource::<Assets<GizmoAsset>>().get(handle).unwrap().buffer());
    let points = drawn.flat_map(|buffer| buffer.strip_positions.iter().map(|point| point.xy()));
    points.filter(|point| point.is_finite()).collect()
}

#[test]
fn only_what_the_camera_sees_is_outlined() {
    let mut game = Game::with(ChoqueGizmosPlugin);
    let view = OrthographicProjection {
        area: Rect::new(-50.0, -50.0, 50.0, 50.0),
        ..OrthographicProjection::default_2d()
    };
    game.spawn((Camera2d, Projection::Orthographic(view), at(0.0, 300.0)));
    game.spawn((block(10.0, 320.0, 4.0, 8.0), Solid::default()));
    game.floor();
    let corners_seen = corners(&mut game);
    let around = corners_seen.iter().fold(Rect::EMPTY, |around, &corner| around.union_point(corner));
    assert_eq!(around, Rect::new(8.0, 316.0, 12.0, 324.0));

    game.0.world_mut().resource_mut::<GizmoConfigStore>().config_mut::<ChoqueGizmos>().0.enabled = false;
    assert_eq!(corners(&mut game), []);
}
