//! The rules: take every coin to the flag. The arrow keys run, Space jumps, and Down drops through a plank.

use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy_choque::prelude::*;

// Speeds are in pixels a second.
const RUN: f32 = 96.0;
const JUMP: f32 = 290.0;
const LIFT: f32 = 40.0;
/// How far the lift rises.
const RISE: f32 = 80.0;

/// Remembers where he began.
#[derive(Component)]
pub struct Hero(Transform);

/// Remembers the height that it began at.
#[derive(Component)]
pub struct Lift(f32);

#[derive(Component)]
pub struct Coin;

/// Is there once the game is won.
#[derive(Resource)]
pub struct Won;

pub fn game(app: &mut App) {
    app.add_plugins(ChoquePlugin)
        .add_systems(Startup, load)
        .add_systems(FixedUpdate, (steer, turn_lift))
        .add_observer(dress)
        .add_observer(touch)
        .add_observer(|_: On<Crushed>, mut commands: Commands| commands.run_system_cached(send_home));
}

fn load(mut commands: Commands, assets: Res<AssetServer>) {
    let options = LevelOptions::new().sensors(["Spikes"]).bounds(true).scenery(true);
    commands.spawn(Level::load(&assets, "meadow.tmx", options));
}

/// Gives each of the level's objects its picture and its part in the game.
fn dress(
    added: On<Add, LevelObject>,
    objects: Query<(&LevelObject, &Transform)>,
    assets: Res<AssetServer>,
    mut commands: Commands,
) -> Result {
    let (object, &home) = objects.get(added.entity)?;
    let mut entity = commands.entity(added.entity);
    let (frame, entity) = match object.name.as_str() {
        "Hero" => (0.0, entity.insert((Hero(home), Walker::default()))),
        "Coin" => (5.0, entity.insert(Coin)),
        "Lift" => (8.0, entity.insert((Lift(home.translation.y), Solid::default(), Velocity::default()))),
        _ => (9.0, &mut entity),
    };
    // The frames are 16 px square, and each stands on the bottom of its object.
    let sprite = Sprite {
        rect: Some(Rect::new(16.0 * frame, 0.0, 16.0 * frame + 16.0, 16.0)),
        custom_size: Some(vec2((object.rect.w as f32).max(16.0), 16.0)),
        image_mode: SpriteImageMode::Tiled { tile_x: true, tile_y: false, stretch_value: 1.0 },
        ..Sprite::from_image(assets.load("sprites.png"))
    };
    entity.insert((sprite, Anchor(vec2(0.0, object.rect.h as f32 / 32.0 - 0.5))));
    Ok(())
}

fn steer(keys: Res<ButtonInput<KeyCode>>, hero: Single<(&mut Velocity, &mut Walker, &mut Sprite, &Moved)>) {
    let (mut velocity, mut walker, mut sprite, moved) = hero.into_inner();
    velocity.x =
        RUN * (f32::from(keys.pressed(KeyCode::ArrowRight)) - f32::from(keys.pressed(KeyCode::ArrowLeft)));
    if moved.on_floor && keys.pressed(KeyCode::Space) {
        velocity.y = JUMP;
    }
    walker.options = Walk::new().drop_through(keys.pressed(KeyCode::ArrowDown));
    if velocity.x != 0.0 {
        sprite.flip_x = velocity.x < 0.0;
    }
}

fn turn_lift(lift: Single<(&Lift, &Transform, &mut Velocity)>) {
    let (Lift(bottom), transform, mut velocity) = lift.into_inner();
    match transform.translation.y - bottom {
        ..=0.0 => velocity.y = LIFT,
        RISE.. => velocity.y = -LIFT,
        _ => {}
    }
}

fn touch(
    entered: On<Entered>,
    names: Query<&Name>,
    coins: Query<(), With<Coin>>,
    mut commands: Commands,
) -> Result {
    match names.get(entered.sensor)?.as_str() {
        "Coin" => commands.entity(entered.sensor).despawn(),
        "Spikes" => commands.run_system_cached(send_home),
        "Flag" if coins.is_empty() => commands.insert_resource(Won),
        _ => {}
    }
    Ok(())
}

fn send_home(hero: Single<(&Hero, &mut Transform, &mut Velocity)>) {
    let (Hero(home), mut transform, mut velocity) = hero.into_inner();
    (*transform, velocity.0) = (*home, Vec2::ZERO);
}
