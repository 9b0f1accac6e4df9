//! Velocities, for actors and for solids.

use crate::*;

#[test]
fn a_velocity_from_fixed_update_moves_in_that_step() {
    let mut game = Game::new();
    let puck = game.spawn((block(0.0, 0.0, 8.0, 8.0), Actor::default()));
    game.0.add_systems(FixedUpdate, |mut velocity: Single<&mut Velocity>| **velocity = pace(1.0, 2.0));
    game.steps(1);
    assert_eq!(game.position(puck), vec2(1.0, 2.0));
}

#[test]
fn a_slow_move_far_from_the_origin_loses_nothing() {
    let mut game = Game::new();
    let snail = game.spawn((block(100_000.0, 0.0, 7.0, 7.0), Actor::default(), pace(0.001, 0.0)));
    game.steps(1000);
    assert_eq!(game.position(snail), vec2(100_001.0, 0.0));
}

#[test]
fn a_ball_bounces_off_the_bounds_which_are_no_entity() {
    let mut game = Game::new();
    game.spawn((Bounds(Rect::new(-50.0, -10.0, 50.0, 90.0)), at(0.0, 10.0)));
    let mover = Mover { options: MoveOptions::new().response(Response::Bounce), ..default() };
    let ball = game.spawn((Collider::circle(4.0), at(0.0, 90.0), mover, pace(1.0, 10.0)));
    game.steps(1);
    assert_eq!((game.position(ball), *game.get::<Velocity>(ball)), (vec2(1.0, 92.0), pace(1.0, -10.0)));
    let [Collided { actor, hit }] = game.messages()[..] else { panic!("one hit") };
    assert_eq!((actor, hit.entity, hit.normal, hit.point.y), (ball, None, Vec2::NEG_Y, 100.0));
    assert_eq!(game.get::<Moved>(ball).hits, [hit]);
}

#[test]
fn a_walker_jumps_through_a_one_way_plank_and_drops_back() {
    let mut game = Game::new();
    let (_, hero) = (game.floor(), game.hero(0.0, 8.0));
    game.spawn((block(0.0, 30.0, 40.0, 4.0), Solid { one_way: Some(Side::Top), ..default() }));
    game.edit(hero).insert(Velocity(vec2(0.0, 300.0)));
    game.steps(64);
    assert_eq!(game.position(hero).y, 40.0);
    game.edit(hero).get_mut::<Walker>().unwrap().options = Walk::new().drop_through(true);
    game.steps(64);
    assert_eq!(game.position(hero).y, 8.0);
}

#[test]
fn gravity_pulls_to_any_side() {
    let mut game = Game::new();
    game.spawn(Bounds(Rect::new(-50.0, -50.0, 50.0, 50.0)));
    for (down, way) in
        [(Side::Top, Vec2::Y), (Side::Left, -Vec2::X), (Side::Right, Vec2::X), (Side::Bottom, -Vec2::Y)]
    {
        let hero = game.hero(0.0, 0.0);
        game.edit(hero).insert(Walker { down, ..default() });
        game.steps(32);
        assert_eq!((game.position(hero), game.get::<Moved>(hero).on_floor), (42.0 * way, true));
    }
}

#[test]
fn a_platform_of_children_carries_its_rider_once_even_as_its_child() {
    for is_child in [false, true] {
        let mut game = Game::new();
        let lift = game.spawn(pace(0.3, 0.7));
        let parts =
            [-16.0, 16.0].map(|x| game.spawn((block(x, -4.0, 32.0, 8.0), Solid::default(), ChildOf(lift))));
        let hero = game.hero(0.0, 8.0);
        if is_child {
            game.edit(lift).add_child(hero);
        }
        for _ in 0..500 {
            game.steps(1);
            assert!(game.get::<Moved>(hero).on_floor);
        }
        for (found, wanted) in [
            (game.position(lift), vec2(150.0, 350.0)),
            (game.position(hero), vec2(150.0, 358.0)),
            (game.rect(parts[1]).center(), game.position(parts[1])),
        ] {
            assert!(found.abs_diff_eq(wanted, 0.01), "{found} is not {wanted}");
        }
    }
}

#[test]
fn a_door_that_does_not_carry_slides_from_under_an_actor() {
    let mut game = Game::new();
    let (door, hero) = (game.floor(), game.hero(0.0, 8.0));
    game.edit(door).insert((Solid { carry: false, ..default() }, pace(1.0, 0.0)));
    game.steps(10);
    assert_eq!((game.rect(door).center().x, game.position(hero)), (10.0, vec2(0.0, 8.0)));
}

#[test]
fn a_press_crushes() {
    let mut game = Game::new();
    let (_, actor) = (game.floor(), game.hero(0.0, 8.0));
    game.spawn((block(0.0, 30.0, 40.0, 20.0), Solid::default(), pace(0.0, -3.0)));
    game.steps(1);
    assert_eq!(game.messages::<Crushed>(), []);
    game.steps(1);
    assert_eq!(game.messages::<Crushed>(), [Crushed { actor }]);
}

#[test]
fn a_flipper_spins_counterclockwise_about_its_origin_and_throws_a_ball() {
    let mut game = Game::new();
    let flipper =
        game.spawn((Solid::default(), Collider::capsule(Vec2::ZERO, vec2(50.0, 0.0), 4.0), Spin(8.0)));
    let ball = game.spawn((Collider::circle(5.0), at(40.0, 9.0), Mover::default()));
    game.steps(1);
    let thrown = game.get::<Velocity>(ball).0;
    assert!((thrown.length() - 8.0 * 40.0).abs() < 8.0 && thrown.y > 300.0, "{thrown}");

    game.edit(ball).despawn();
    game.steps(200);
    let tip = game.get::<GlobalTransform>(flipper).transform_point(vec3(53.0, 0.0, 0.0)).xy();
    assert_eq!(game.collisions().query_point(tip, Filter::new()).unwrap(), [flipper]);
}

#[test]
fn a_bullet_passes_its_owner_and_other_layers_and_stops_at_an_enemy() {
    const ENEMIES: u32 = 2;
    let mut game = Game::new();
    let mover = Mover { options: MoveOptions::new().stop_at(ENEMIES), ..default() };
    let bullet =
        game.spawn((block(0.0, 0.0, 2.0, 2.0), mover, pace(500.0, 0.0), Layers::on(1).collides_with(3)));
    let enemy = |x| (block(x, 0.0, 16.0, 16.0), Actor::default(), Layers::on(ENEMIES));
    let (shooter, orc) = (game.spawn(enemy(0.0)), game.spawn(enemy(90.0)));
    game.edit(bullet).insert(Actor { owner: Some(shooter), ..default() });
    game.spawn((block(40.0, 0.0, 8.0, 80.0), Solid::default(), Layers::on(4)));
    game.steps(1);
    assert_eq!((game.get::<Moved>(bullet).hits[0].entity, game.position(bullet).x), (Some(orc), 81.0));
}

#[test]
fn a_pushed_crate_is_drawn_where_it_went() {
    let mut game = Game::new();
    let (_, cargo, hero) = (game.floor(), game.hero(16.0, 8.0), game.hero(0.0, 8.0));
    game.edit(cargo).insert((Actor { blocks: true, ..default() }, Layers::on(2)));
    game.edit(hero).insert((Walker { options: Walk::new().push(2), ..default() }, pace(2.0, 0.0)));
    game.steps(5);
    assert_eq!((game.position(cargo), &game.get::<Moved>(hero).pushed), (vec2(26.0, 8.0), &vec![cargo]));
}
