//! What an entity's components make of its body.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::ecs::entity_disabling::Disabled;
use bevy::sprite::Anchor;
use bevy_choque::choque::{Mask, Tiles};

use crate::*;

#[test]
fn a_sprite_falls_onto_a_sprite_and_keeps_its_z() {
    let mut game = Game::new();
    let (floor, hero) = (game.floor(), game.hero(0.0, 0.0));
    game.edit(hero).insert(Transform::from_xyz(3.0, 100.0, 7.0));
    game.steps(64);
    assert_eq!(game.get::<Transform>(hero).translation, vec3(3.0, 8.0, 7.0));
    assert!(game.get::<Moved>(hero).on_floor && game.get::<Velocity>(hero).0 == Vec2::ZERO);
    let hit = game.collisions().floor(hero).unwrap();
    assert_eq!((hit.entity, hit.normal, hit.point.y), (Some(floor), Vec2::Y, 0.0));
}

#[test]
fn a_sprites_box_heeds_its_anchor_scale_rect_and_atlas() {
    let mut game = Game::new();
    let layout = game.assets().add(TextureAtlasLayout::from_grid(uvec2(12, 20), 2, 1, None, None));
    let frame = Sprite::from_atlas_image(default(), layout.into());
    let part = Sprite { rect: Some(Rect::new(4.0, 4.0, 10.0, 6.0)), ..default() };
    let standing = game.spawn((Sensor, frame, Anchor::BOTTOM_LEFT, at(100.0, 50.0)));
    let mirrored =
        game.spawn((Actor::default(), part, Anchor::TOP_LEFT, at(0.0, 0.0).with_scale(vec3(-2.0, 3.0, 1.0))));
    game.steps(2);
    assert_eq!(game.rect(standing), Rect::new(100.0, 50.0, 112.0, 70.0));
    assert_eq!(
        (game.rect(mirrored), game.position(mirrored)),
        (Rect::new(-12.0, -6.0, 0.0, 0.0), Vec2::ZERO)
    );
}

#[test]
fn shapes_have_y_up_and_turn_counterclockwise() {
    let mut game = Game::new();
    let turned = at(100.0, 0.0).with_rotation(Quat::from_rotation_z(FRAC_PI_2)).with_scale(Vec3::splat(2.0));
    let shapes = [
        (Collider::rectangle(8.0, 2.0).at(vec2(4.0, 1.0)), Rect::new(0.0, 0.0, 8.0, 2.0)),
        (Collider::circle(3.0).at(vec2(5.0, 1.0)), Rect::new(2.0, -2.0, 8.0, 4.0)),
        (Collider::capsule(Vec2::ZERO, vec2(6.0, 3.0), 1.0), Rect::new(-1.0, -1.0, 7.0, 4.0)),
        (Collider::polygon([Vec2::ZERO, vec2(9.0, 0.0), vec2(9.0, 4.0)]), Rect::new(0.0, 0.0, 9.0, 4.0)),
    ];
    for (collider, rect) in shapes {
        let solid = game.spawn((Solid::default(), collider));
        game.steps(1);
        assert_eq!(game.rect(solid), rect);
        game.edit(solid).insert(turned);
        game.steps(1);
        let [a, b] =
            [rect.min, rect.max].map(|corner| turned.transform_point(corner.extend(0.0)).xy().round());
        let (found, wanted) = (game.rect(solid), Rect::from_corners(a, b));
        assert!(
            found.min.abs_diff_eq(wanted.min, 0.01) && found.max.abs_diff_eq(wanted.max, 0.01),
            "{found:?}"
        );
    }
}

#[test]
fn a_new_transform_teleports_through_walls() {
    let mut game = Game::new();
    let (floor, hero) = (game.floor(), game.hero(0.0, 8.0));
    game.spawn((block(50.0, 50.0, 10.0, 100.0), Solid::default()));
    game.steps(3);
    game.edit(hero).insert(at(100.0, 8.0));
    game.steps(1);
    assert_eq!(game.position(hero), vec2(100.0, 8.0));

    game.edit(floor).insert(at(0.0, -50.0));
    game.steps(64);
    assert_eq!(game.position(hero), vec2(100.0, -32.0));
}

#[test]
fn a_child_is_placed_by_its_parents_from_its_first_step() {
    let mut game = Game::new();
    let root = game.spawn(at(1000.0, 500.0).with_scale(Vec3::splat(2.0)));
    let room = game.spawn((at(10.0, 0.0).with_rotation(Quat::from_rotation_y(PI)), ChildOf(root)));
    let (floor, hero) = (game.floor(), game.hero(5.0, 30.0));
    game.edit(room).add_children(&[floor, hero]);
    game.steps(1);
    assert_eq!(game.rect(floor), Rect::new(620.0, 460.0, 1420.0, 500.0));
    game.steps(64);
    assert_eq!(
        (game.position(hero), game.get::<Transform>(hero).translation.xy()),
        (vec2(1010.0, 516.0), vec2(5.0, 8.0))
    );

    game.edit(root).get_mut::<Transform>().unwrap().translation = Vec3::ZERO;
    game.steps(1);
    assert_eq!((game.position(hero), game.rect(hero).center()), (vec2(10.0, 16.0), vec2(10.0, 16.0)));

    game.edit(root).despawn();
    assert_eq!(game.collisions().world().bodies().len(), 0);
}

#[test]
fn a_body_goes_with_its_component_and_while_it_is_disabled() {
    let mut game = Game::new();
    let floor = game.floor();
    let is_there = |game: &mut Game| {
        game.steps(1);
        game.collisions().query_point(vec2(0.0, -5.0), Filter::new()).unwrap() == [floor]
    };
    assert!(is_there(&mut game));
    game.edit(floor).insert(Disabled);
    assert!(!is_there(&mut game));
    game.edit(floor).remove::<Disabled>();
    assert!(is_there(&mut game));
    game.edit(floor).remove::<Solid>();
    assert!(!is_there(&mut game));
}

#[test]
fn an_actor_crouches_about_its_feet_and_stands_when_it_has_room() {
    let mut game = Game::new();
    let (_, hero) = (game.floor(), game.hero(0.0, 8.0));
    game.spawn((block(30.0, 20.0, 20.0, 20.0), Solid::default()));
    game.steps(1);
    game.edit(hero).insert((Collider::rectangle(16.0, 8.0), pace(2.0, 0.0)));
    game.steps(15);
    assert_eq!(game.position(hero), vec2(30.0, 4.0));
    game.edit(hero).remove::<Collider>();
    game.steps(5);
    assert_eq!(game.position(hero), vec2(40.0, 4.0));
    game.steps(10);
    assert_eq!(game.position(hero), vec2(60.0, 8.0));
}

#[test]
fn an_actor_stays_upright_while_its_sprite_spins() {
    let mut game = Game::new();
    let (_, hero) = (game.floor(), game.hero(0.0, 8.0));
    game.edit(hero).insert((Spin(3.0), pace(1.0, 0.0)));
    game.steps(1);
    let body = game.collisions().body(hero);
    game.steps(99);
    assert_eq!((game.rect(hero), game.collisions().body(hero)), (Rect::new(92.0, 0.0, 108.0, 16.0), body));
    assert_ne!(game.get::<Transform>(hero).rotation, Quat::IDENTITY);
}

#[test]
fn dug_tiles_stay_dug_when_they_are_teleported() {
    let mut game = Game::new();
    let tiles =
        game.spawn((Solid::default(), Collider::from_shape(Tiles::new(&[[1, 1]], (16, 16)).unwrap())));
    game.steps(1);
    let body = game.collisions().body(tiles).unwrap();
    game.0.world_mut().resource_mut::<Collisions>().world_mut().set_tile(body, 0, 0, 0).unwrap();
    game.edit(tiles).insert(at(100.0, 0.0));
    game.steps(1);
    let hit = game.collisions().raycast(vec2(0.0, -8.0), vec2(200.0, -8.0), Filter::new()).unwrap().unwrap();
    assert_eq!((hit.entity, hit.point, hit.cell), (Some(tiles), vec2(116.0, -8.0), Some(ivec2(1, 0))));
}

#[test]
fn queries_name_entities() {
    let mut game = Game::new();
    let (floor, hero) = (game.floor(), game.hero(0.0, 8.0));
    let coin = game.spawn((block(5.0, 12.0, 4.0, 4.0), Sensor, Layers::on(2)));
    game.steps(1);
    let (all, probe) = (game.collisions(), Collider::circle(5.0));
    assert_eq!(all.overlapping(hero, Filter::new()), [coin]);
    assert_eq!(all.query(&probe, vec2(50.0, -22.0), Filter::new()).unwrap(), [floor]);
    assert_eq!(all.query(&probe, vec2(0.0, 12.0), Filter::new().layers(2)).unwrap(), [coin]);
}

#[test]
fn a_bad_entity_gets_an_error_and_the_rest_go_on() {
    let mut game = Game::new();
    let mask = Collider::from_shape(Mask::from_fn(4, 4, |_, _| true).unwrap());
    let square = || block(0.0, 900.0, 8.0, 8.0);
    let bad = [
        (game.spawn(Solid::default()), "give it a Collider or a Sprite"),
        (game.spawn((square(), Actor::default(), Sensor)), "put the other on a child"),
        (
            game.spawn((Actor::default(), Collider::capsule(Vec2::ZERO, Vec2::X, 1.0))),
            "a rectangle or a circle",
        ),
        (game.spawn((Sensor, Collider::circle(-1.0))), "-1"),
        (game.spawn((Sensor, mask, Transform::from_scale(Vec3::splat(2.0)))), "zoom the camera"),
        (game.spawn((block(f32::NAN, 0.0, 8.0, 8.0), Solid::default())), "NaN"),
        (game.spawn((square(), Actor::default(), Velocity(Vec2::NAN))), "Velocity is not finite"),
        (game.spawn((square(), Solid::default(), Velocity(Vec2::NAN))), "Velocity is not finite"),
        (game.spawn((square(), Solid::default(), Spin(f32::INFINITY))), "Spin is not finite"),
        (game.spawn((square(), Solid::default(), Velocity(Vec2::splat(1e12)))), "px"),
    ];
    let (_, hero) = (game.floor(), game.hero(0.0, 50.0));
    game.steps(64);
    assert_eq!((game.position(hero), game.collisions().error(hero)), (vec2(0.0, 8.0), None));
    for (entity, words) in bad {
        let error = game.collisions().error(entity).unwrap_or_default();
        assert!(error.contains(words), "{error:?} lacks {words:?}");
    }

    game.edit(bad[0].0).insert(Collider::circle(1.0));
    game.steps(1);
    assert_eq!((game.collisions().error(bad[0].0), game.rect(bad[0].0).width()), (None, 2.0));
}
