//! Levels and pictures, which come late or never.

use bevy::sprite::Anchor;
use bevy_choque::LevelAsset;

use crate::*;

/// `room.tmx` is 64 px square, and its lowest 16 px are a floor.
fn room(game: &mut Game, options: LevelOptions) -> Entity {
    let level = game.spawn(Level::load(game.assets(), "maps/room.tmx", options));
    game.until(|game| !game.collisions().is_waiting());
    level
}

fn named(game: &mut Game, name: &str) -> Vec<Entity> {
    let world = game.0.world_mut();
    world.query::<(Entity, &Name)>().iter(world).filter(|it| it.1.as_str() == name).map(|it| it.0).collect()
}

#[test]
fn a_hero_waits_for_a_late_level_and_lands_on_its_layer() {
    let mut game = Game::new();
    let (late, hero) = (game.assets().load("maps/room.tmx"), game.hero(0.0, 10.0));
    game.spawn(Level(late));
    game.until(|game| {
        let is_waiting = game.collisions().is_waiting();
        assert!(!is_waiting || (game.position(hero).y, game.get::<Velocity>(hero).y) == (10.0, 0.0));
        !is_waiting
    });
    game.steps(32);
    let floor = game.collisions().floor(hero).unwrap();
    assert_eq!((game.position(hero).y, floor.entity), (-8.0, Some(named(&mut game, "Walls")[0])));
    assert_eq!(floor.cell.unwrap().y, 3);
}

#[test]
fn a_level_that_fails_holds_the_game_and_says_why() {
    for (path, options, words) in [
        ("maps/none.tmx", LevelOptions::new(), "none.tmx"),
        ("maps/room.tmx", LevelOptions::new().solid(["Lava"]), "nothing is called \"Lava\""),
        ("maps/outside.tmx", LevelOptions::new(), "outside the folder of assets"),
        ("maps/vast.tmx", LevelOptions::new().scenery(true), "over 2^26 pixels"),
    ] {
        let mut game = Game::new();
        let (level, hero) = (game.spawn(Level::load(game.assets(), path, options)), game.hero(0.0, 0.0));
        game.until(|game| game.collisions().error(level).is_some());
        game.steps(64);
        let error = game.collisions().error(level).unwrap();
        assert!(error.contains(words) && game.position(hero) == Vec2::ZERO, "{error}");

        game.edit(level).despawn();
        game.steps(1);
        assert!(game.position(hero).y < 0.0);
    }
}

#[test]
fn objects_are_entities_that_a_game_makes_more_of() {
    let mut game = Game::new();
    game.0.add_observer(|added: On<Add, LevelObject>, names: Query<&Name>, mut commands: Commands| {
        if names.get(added.entity).unwrap().as_str() == "Hero" {
            commands.entity(added.entity).insert(Walker::default());
        }
    });
    room(&mut game, LevelOptions::new().sensors_with_layers([("Coin", 4)]));
    game.steps(32);
    let [hero, coin, plank, mark] = ["Hero", "Coin", "Plank", "Mark"].map(|name| named(&mut game, name)[0]);
    assert_eq!(game.rect(hero), Rect::new(-28.0, -16.0, -20.0, -4.0));
    assert_eq!((game.position(coin), game.rect(coin).size()), (vec2(20.0, 20.0), vec2(8.0, 8.0)));
    assert_eq!(game.get::<LevelObject>(coin).properties["worth"], Property::Int(5));
    assert_eq!(
        (*game.get::<Layers>(coin), game.get::<Solid>(plank).one_way),
        (Layers::on(4), Some(Side::Top))
    );
    assert_eq!((game.position(mark), game.collisions().body(mark)), (vec2(-32.0, 32.0), None));
}

#[test]
fn a_level_lies_by_its_transform_and_anchor_and_takes_its_bounds_away_with_it() {
    let mut game = Game::new();
    let level = room(&mut game, LevelOptions::new().bounds(true));
    let own = game.spawn(ChildOf(level));
    game.edit(level).insert((at(100.0, 200.0), Anchor::BOTTOM_LEFT));
    let hero = game.hero(130.0, 224.0);
    game.edit(hero).insert(pace(3.0, 0.0));
    game.steps(32);
    assert_eq!((game.position(hero), named(&mut game, "Walls").len()), (vec2(156.0, 224.0), 1));

    game.edit(level).remove::<Level>();
    game.steps(1);
    let world = game.collisions().world();
    assert_eq!(
        (world.bounds(), world.bodies().len(), &game.get::<Children>(level)[..]),
        (None, 1, &[own][..])
    );
}

#[test]
fn a_level_is_spawned_again_when_its_asset_changes() {
    let mut game = Game::new();
    let level = room(&mut game, LevelOptions::new());
    game.steps(3);
    let (before, handle) = (named(&mut game, "Coin"), game.get::<Level>(level).0.clone());
    assert!(game.0.world().resource::<Assets<LevelAsset>>().get(&handle).unwrap().map.spawn.is_some());
    game.assets().reload("maps/room.tmx");
    game.until(|game| game.0.world().get_entity(before[0]).is_err());
    assert_eq!((before.len(), named(&mut game, "Coin").len()), (1, 1));
}

#[test]
fn scenery_is_a_sprite_behind_the_rest() {
    let mut game = Game::new();
    room(&mut game, LevelOptions::new().scenery(true));
    let world = game.0.world_mut();
    let (sprite, transform) = world.query::<(&Sprite, &GlobalTransform)>().single(world).unwrap();
    let image = world.resource::<Assets<Image>>().get(&sprite.image).unwrap();
    assert_eq!((transform.translation(), image.size()), (Vec3::NEG_Z, uvec2(64, 64)));
    assert_eq!([47, 48].map(|y| image.get_color_at(9, y).unwrap().alpha()), [0.0, 1.0]);
}

#[test]
fn a_hero_waits_for_the_picture_that_gives_a_floor_its_size() {
    let mut game = Game::new();
    let (send, receive) = async_channel::bounded::<Image>(1);
    let picture = game.assets().add_async(async move { receive.recv().await });
    let floor = (Sprite::from_image(picture), Transform::from_scale(Vec3::splat(40.0)), Solid::default());
    let (_, hero) = (game.spawn(floor), game.hero(0.0, 50.0));
    game.steps(64);
    assert_eq!(game.position(hero).y, 50.0);
    send.try_send(Image::default()).unwrap();
    game.until(|game| game.get::<Moved>(hero).on_floor);
    assert_eq!(game.position(hero).y, 28.0);
}

#[test]
fn a_picture_that_fails_is_an_error_and_holds_nothing() {
    let mut game = Game::new();
    let lost = game.assets().add_async(async { Err::<Image, _>(std::io::Error::other("lost")) });
    let floor = game.spawn((Sprite::from_image(lost), Solid::default()));
    game.until(|game| game.collisions().error(floor).is_some_and(|error| error.contains("no picture")));
    assert!(!game.collisions().is_waiting());
}
