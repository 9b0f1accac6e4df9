//! A script plays the game to the end.

use choque::Rect;
use platformer::{Game, Keys};

const WAIT: Keys = Keys { run: 0.0, jump: false, down: false };
const RIGHT: Keys = Keys { run: 1.0, ..WAIT };

fn hero(game: &Game) -> Rect {
    game.world.rect(game.hero).unwrap()
}

fn feet(game: &Game) -> Option<f64> {
    game.world.on_floor(game.hero).unwrap().then(|| hero(game).y + hero(game).h)
}

#[track_caller]
fn hold(game: &mut Game, keys: Keys, until: impl Fn(&Game) -> bool) {
    let arrives = (0..600).any(|_| {
        game.step(keys).unwrap();
        until(game)
    });
    assert!(arrives, "the hero is at {}", hero(game));
}

/// With all the coins, just before the beetle's pen.
fn at_the_top() -> Game {
    let mut game = Game::new().unwrap();
    hold(&mut game, WAIT, |game| feet(game) == Some(180.0));
    hold(&mut game, RIGHT, |game| {
        feet(game).expect("the ramp is no launch") == 150.0 && hero(game).x >= 180.0
    });
    hold(&mut game, Keys { jump: true, ..WAIT }, |game| feet(game) == Some(116.0));
    hold(&mut game, Keys { down: true, ..WAIT }, |game| feet(game) == Some(150.0));
    hold(&mut game, RIGHT, |game| hero(game).x >= 236.0);
    hold(&mut game, WAIT, |game| game.world.rect(game.lift).unwrap().y == 149.0);
    hold(&mut game, RIGHT, |game| hero(game).x >= 264.0);
    hold(&mut game, WAIT, |game| feet(game).expect("the lift carries him") == 80.0);
    hold(&mut game, RIGHT, |game| hero(game).x >= 300.0);
    assert_eq!((game.coins_left, game.falls), (0, 0));
    game
}

#[test]
fn the_hero_jumps_the_beetle_and_wins() {
    let mut game = at_the_top();
    hold(&mut game, WAIT, |game| game.world.rect(game.beetle).unwrap().x == 380.0);
    hold(&mut game, RIGHT, |game| game.world.rect(game.beetle).unwrap().x - hero(game).x < 24.0);
    hold(&mut game, Keys { jump: true, ..RIGHT }, |game| feet(game).is_none());
    hold(&mut game, RIGHT, |game| game.won);
    assert_eq!(game.falls, 0);
}

#[test]
fn the_beetle_sends_a_careless_hero_back() {
    let mut game = at_the_top();
    hold(&mut game, RIGHT, |game| game.falls == 1);
    assert!(hero(&game).x == 12.0 && !game.won);
}
