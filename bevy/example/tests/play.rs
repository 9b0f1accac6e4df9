//! A script plays the game by its keys, with no window.

use std::time::Duration;

use bevy::input::keyboard::KeyCode::{ArrowDown, ArrowRight, Space};
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_choque::prelude::*;
use meadow::{Coin, Hero, Lift, Won, game};

/// What a player sees, in the map's own pixels, where y points down.
#[derive(Debug)]
struct View {
    x: f32,
    /// The height of his floor.
    floor: Option<f32>,
    lift: f32,
    coins: usize,
}

fn view(app: &mut App) -> Option<View> {
    let world = app.world_mut();
    let (hero, moved) = world.query_filtered::<(&Transform, &Moved), With<Hero>>().single(world).ok()?;
    let (x, floor) = (hero.translation.x, moved.on_floor.then_some(7.0 - hero.translation.y));
    let lift = -4.0 - world.query_filtered::<&Transform, With<Lift>>().single(world).ok()?.translation.y;
    Some(View { x, floor, lift, coins: world.query::<&Coin>().iter(world).count() })
}

fn start() -> App {
    let mut app = App::new();
    app.add_plugins((DefaultPlugins.build().disable::<LogPlugin>(), game));
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1)).finish();
    let loads = (0..5000).any(|_| {
        std::thread::sleep(Duration::from_millis(2));
        app.update();
        view(&mut app).is_some()
    });
    assert!(loads);
    app
}

#[track_caller]
fn hold(app: &mut App, keys: &[KeyCode], until: impl Fn(&View) -> bool) -> View {
    let mut input = app.world_mut().resource_mut::<ButtonInput<KeyCode>>();
    input.release_all();
    keys.iter().for_each(|&key| input.press(key));
    let end = (0..900).find_map(|_| {
        app.update();
        view(app).filter(&until)
    });
    end.unwrap_or_else(|| panic!("{:?}", view(app)))
}

#[test]
fn the_hero_takes_every_coin_to_the_flag() {
    let app = &mut start();
    assert_eq!(hold(app, &[ArrowRight], |it| it.x >= 134.0).floor, Some(160.0), "he is up the ramp");
    assert_eq!(hold(app, &[Space], |it| it.floor == Some(128.0)).coins, 2);
    hold(app, &[ArrowDown], |it| it.floor == Some(160.0));
    hold(app, &[ArrowRight], |it| it.x >= 155.0);
    hold(app, &[ArrowRight, Space], |it| it.floor.is_none());
    assert_eq!(hold(app, &[ArrowRight], |it| it.x >= 290.0).coins, 1);
    hold(app, &[], |it| it.lift == 160.0);
    hold(app, &[ArrowRight, Space], |it| it.floor.is_none());
    hold(app, &[ArrowRight], |it| it.x >= 343.0);
    hold(app, &[], |it| it.coins == 0);
    assert!(!app.world().contains_resource::<Won>());
    hold(app, &[ArrowRight, Space], |it| it.floor.is_none());
    assert_eq!(hold(app, &[ArrowRight], |it| it.x == 474.0).floor, Some(80.0), "the map's edge stops him");
    assert!(app.world().contains_resource::<Won>());
}

#[test]
fn spikes_send_the_hero_home() {
    let app = &mut start();
    hold(app, &[ArrowRight], |it| it.x > 165.0);
    assert_eq!(hold(app, &[], |it| it.x == 24.0 && it.floor.is_some()).floor, Some(176.0));
}

#[test]
fn the_lift_crushes_the_hero_and_sends_him_home() {
    let app = &mut start();
    hold(app, &[ArrowRight], |it| it.x >= 155.0);
    hold(app, &[ArrowRight, Space], |it| it.floor.is_none());
    hold(app, &[ArrowRight], |it| it.x >= 290.0);
    hold(app, &[], |it| it.lift < 100.0);
    hold(app, &[ArrowRight], |it| it.x >= 320.0 && it.floor == Some(176.0));
    assert!(hold(app, &[], |it| it.x == 24.0).lift > 154.0);
}
