//! Events, and what observers do about them.

use crate::*;

#[derive(Resource, Default)]
struct Log(Vec<(&'static str, Entity, Entity)>);

fn game() -> Game {
    let mut game = Game::new();
    game.0
        .init_resource::<Log>()
        .add_observer(|it: On<Entered>, mut log: ResMut<Log>| log.0.push(("in", it.sensor, it.actor)))
        .add_observer(|it: On<Exited>, mut log: ResMut<Log>| log.0.push(("out", it.sensor, it.actor)));
    game
}

fn step(game: &mut Game) -> Vec<(&'static str, Entity, Entity)> {
    game.steps(1);
    std::mem::take(&mut game.0.world_mut().resource_mut::<Log>().0)
}

fn actor(x: f32) -> impl Bundle {
    (block(x, 0.0, 8.0, 8.0), Actor::default())
}

#[test]
fn a_dash_through_a_wire_reaches_observers_and_readers() {
    let mut game = game();
    let (sensor, actor) =
        (game.spawn((block(50.0, 0.0, 1.0, 20.0), Sensor)), game.spawn((actor(0.0), pace(99.0, 0.0))));
    assert_eq!(step(&mut game), [("in", sensor, actor), ("out", sensor, actor)]);
    assert_eq!(game.get::<Moved>(actor).crossed, [sensor]);
    assert_eq!(game.messages::<Entered>(), [Entered { sensor, actor }]);
    assert_eq!(game.messages::<Exited>(), [Exited { sensor, actor }]);
}

#[test]
fn a_coin_that_despawns_itself_exits_by_name() {
    let mut game = game();
    let (coin, hero) = (game.spawn((block(0.0, 0.0, 4.0, 4.0), Sensor)), game.spawn(actor(0.0)));
    game.edit(coin).observe(|it: On<Entered>, mut commands: Commands| commands.entity(it.sensor).despawn());
    assert_eq!(step(&mut game), [("in", coin, hero)]);
    assert_eq!(game.collisions().overlapping(hero, Filter::new()), []);
    assert_eq!(step(&mut game), [("out", coin, hero)]);
}

#[test]
fn a_new_body_for_the_same_entity_gives_no_events() {
    let mut game = game();
    let (gap, pool) = (game.floor(), game.spawn((block(0.0, 0.0, 99.0, 99.0), Sensor)));
    let hero = game.spawn(actor(0.0));
    assert_eq!(step(&mut game), [("in", pool, hero)]);
    game.edit(gap).despawn();
    game.edit(hero).insert(Actor { blocks: true, ..default() });
    assert_eq!(step(&mut game), []);
    game.edit(hero).insert(Collider::circle(3.0));
    assert_eq!(step(&mut game), []);
    let bounds = game.spawn(Bounds(Rect::new(-500.0, -500.0, 500.0, 500.0)));
    assert_eq!(step(&mut game), []);
    game.edit(bounds).despawn();
    game.edit(hero).insert(at(300.0, 0.0));
    assert_eq!(step(&mut game), [("out", pool, hero)]);
}

#[test]
fn a_child_sensor_rides_and_turns_with_its_host_and_never_senses_it() {
    let mut game = game();
    let (hero, slime) = (game.spawn((actor(0.0), pace(100.0, 0.0))), game.spawn(actor(50.0)));
    let blade = game.spawn((block(8.0, 0.0, 12.0, 2.0), Sensor, ChildOf(hero)));
    assert_eq!(step(&mut game), [("in", blade, slime), ("out", blade, slime)]);
    assert_eq!(game.rect(blade), Rect::new(102.0, -1.0, 114.0, 1.0));

    game.edit(hero).insert((pace(0.0, 0.0), at(65.0, 0.0).with_scale(vec3(-1.0, 1.0, 1.0))));
    assert_eq!(step(&mut game), [("in", blade, slime)]);
    game.edit(hero).insert(Actor { blocks: true, ..default() });
    assert_eq!(step(&mut game), []);
    game.edit(hero).despawn();
    assert_eq!(step(&mut game), [("out", blade, slime)]);
}

#[test]
fn a_sensor_with_layers_senses_a_hurtbox() {
    let mut game = game();
    let hero = game.spawn(actor(0.0));
    let hurtbox = game.spawn((block(0.0, 0.0, 4.0, 4.0), Sensor, Layers::on(2), ChildOf(hero)));
    let trap = game.spawn((block(0.0, 0.0, 20.0, 20.0), Sensor, Layers::on(1).collides_with(2)));
    assert_eq!(step(&mut game), [("in", trap, hurtbox)]);
    game.edit(hurtbox).insert(Layers::on(4));
    assert_eq!(step(&mut game), [("out", trap, hurtbox)]);
}

#[test]
fn a_sensor_moves_by_its_velocity() {
    let mut game = game();
    let (wave, hero) =
        (game.spawn((block(0.0, 0.0, 8.0, 8.0), Sensor, pace(10.0, 0.0))), game.spawn(actor(20.0)));
    assert_eq!(
        [(); 3].map(|()| step(&mut game)),
        [vec![], vec![("in", wave, hero)], vec![("out", wave, hero)]]
    );
}

#[test]
fn an_observer_of_any_event_can_teleport_the_actor() {
    fn send_away<E: Event>(_: On<E>, mut actor: Single<&mut Transform, With<Actor>>) {
        actor.translation = vec3(500.0, 500.0, 0.0);
    }
    let causes: [fn(&mut Game); 3] = [
        |game| {
            game.0.add_observer(send_away::<Collided>);
            game.spawn((actor(0.0), pace(0.0, -10.0)));
        },
        |game| {
            game.0.add_observer(send_away::<Crushed>);
            game.spawn(actor(0.0));
            game.spawn((block(0.0, 20.0, 40.0, 20.0), Solid::default(), pace(0.0, -19.0)));
        },
        |game| {
            game.0.add_observer(send_away::<Entered>);
            game.spawn(actor(0.0));
            game.spawn((block(0.0, 0.0, 4.0, 4.0), Sensor));
        },
    ];
    for cause in causes {
        let mut game = Game::new();
        game.spawn((block(0.0, -14.0, 400.0, 20.0), Solid::default()));
        cause(&mut game);
        game.steps(2);
        assert_eq!(game.collisions().query_point(vec2(500.0, 500.0), Filter::new()).unwrap().len(), 1);
    }
}
