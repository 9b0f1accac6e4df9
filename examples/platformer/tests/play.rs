//! A script plays the game to its end, and checks each part of the level on the way.

use choque::{Filter, Rect, Side};
use image::{RgbaImage, imageops};
use platformer::draw::Painter;
use platformer::{Ending, FLAG, Game, Keys, SPIKES, Walker};

const WAIT: Keys = Keys { x: 0.0, y: 0.0, jump: false };
const LEFT: Keys = Keys { x: -1.0, ..WAIT };
const RIGHT: Keys = Keys { x: 1.0, ..WAIT };
const UP: Keys = Keys { y: -1.0, ..WAIT };
const DOWN: Keys = Keys { y: 1.0, ..WAIT };

// The heights of the level's floors.
const MEADOW: f64 = 240.0;
const CLIFF: f64 = 176.0;
const WALL: f64 = 128.0;
const CAVE: f64 = 256.0;
const SKY: f64 = 64.0;
const MILL: f64 = 240.0;
/// In Topsy, where he stands on ceilings.
const DOORWAY: f64 = 208.0;
const LAWN: f64 = 80.0;

fn hero(game: &Game) -> Rect {
    game.world.rect(game.hero.body).unwrap()
}

fn cargo(game: &Game) -> Rect {
    game.world.rect(game.cargo.body).unwrap()
}

fn beetle(game: &Game, index: usize) -> Rect {
    game.world.rect(game.beetles[index].body).unwrap()
}

fn lift(game: &Game) -> f64 {
    game.world.rect(game.lift.body).unwrap().y
}

/// The height at which it stands, unless it is in the air.
fn floor_of(game: &Game, walker: &Walker) -> Option<f64> {
    let rect = game.world.rect(walker.body).unwrap();
    let is_flipped = game.world.down(walker.body).unwrap() == Side::Top;
    game.world.on_floor(walker.body).unwrap().then_some(if is_flipped { rect.y } else { rect.bottom() })
}

fn feet(game: &Game) -> Option<f64> {
    floor_of(game, &game.hero)
}

#[track_caller]
fn hold(game: &mut Game, keys: Keys, mut until: impl FnMut(&Game) -> bool) {
    let arrives = (0..900).any(|_| {
        game.step(keys).unwrap();
        until(game)
    });
    assert!(arrives, "the hero is at {}, with {} hearts", hero(game), game.hearts);
}

fn hold_for(game: &mut Game, keys: Keys, frames: u32) {
    (0..frames).for_each(|_| game.step(keys).unwrap());
}

#[track_caller]
fn run_to(game: &mut Game, x: f64) {
    let way = (x - hero(game).x).signum();
    hold(game, Keys { x: way, ..WAIT }, |game| way * (hero(game).x - x) >= 0.0);
}

/// Gives the height at which he lands.
#[track_caller]
fn jump(game: &mut Game, keys: Keys) -> f64 {
    game.step(Keys { jump: true, ..keys }).unwrap();
    hold(game, Keys { jump: true, ..keys }, |game| feet(game).is_some());
    game.step(WAIT).unwrap();
    feet(game).unwrap()
}

fn climb_the_ramp(game: &mut Game) {
    let mut x = hero(game).x;
    hold(game, RIGHT, |game| {
        x += 1.5;
        assert!(hero(game).x == x && feet(game).is_some(), "he keeps his pace and his footing");
        x >= 130.0
    });
    assert_eq!(feet(game), Some(MEADOW));
}

fn visit_the_plank(game: &mut Game) {
    assert_eq!(jump(game, WAIT), MEADOW - 32.0);
    hold(game, DOWN, |game| feet(game) == Some(MEADOW));
}

fn cross_the_valley(game: &mut Game) {
    run_to(game, 170.0);
    hold(game, WAIT, |game| feet(game).is_some());
    let sides = game.world.touching(game.hero.body, Side::Bottom).unwrap();
    let steepness = |normal: (f64, f64)| (normal.0 / normal.1).round();
    assert!([-2.0, 2.0].iter().all(|&slope| sides.iter().any(|side| steepness(side.normal()) == slope)));

    let bottom = hero(game);
    hold_for(game, RIGHT, 30);
    assert_eq!(hero(game), bottom, "its sides are too steep to walk up");
    assert_eq!(jump(game, RIGHT), MEADOW);
}

/// He presses late, with nothing under his feet.
fn jump_the_spikes(game: &mut Game) {
    hold(game, RIGHT, |game| feet(game).is_none());
    hold_for(game, RIGHT, 3);
    assert!(feet(game).is_none() && hero(game).x > 256.0);
    assert_eq!(jump(game, RIGHT), MEADOW);
}

fn board_with_the_crate(game: &mut Game) {
    hold(game, RIGHT, |game| cargo(game).x >= 348.0);
    hold(game, WAIT, |game| lift(game) < MEADOW);
    hold(game, WAIT, |game| lift(game) == MEADOW);
    hold(game, RIGHT, |game| cargo(game).x >= 390.0);
}

fn ride_with_the_crate(game: &mut Game) {
    board_with_the_crate(game);
    hold(game, WAIT, |game| {
        assert_eq!([feet(game), floor_of(game, &game.cargo)], [Some(lift(game)); 2]);
        lift(game) == CLIFF
    });
}

fn climb_the_wall(game: &mut Game) {
    hold(game, RIGHT, |game| cargo(game).x == 496.0);
    assert_eq!(jump(game, RIGHT), CLIFF - 16.0);
    assert_eq!(jump(game, RIGHT), WALL);
}

fn visit_the_cave(game: &mut Game) {
    run_to(game, 610.0);
    assert_eq!(feet(game), Some(WALL), "a ladder's top is a floor");
    hold_for(game, DOWN, 40);
    hold_for(game, WAIT, 20);
    assert!(game.climbing && hero(game).y + hero(game).h == WALL + 40.0, "he hangs where he stopped");
    hold(game, DOWN, |game| feet(game) == Some(CAVE));
    for (x, keys) in [(580.0, WAIT), (548.0, LEFT), (484.0, WAIT), (514.0, RIGHT)] {
        run_to(game, x);
        assert_eq!(jump(game, keys), CAVE);
    }
    run_to(game, 610.0);
    hold(game, UP, |game| feet(game) == Some(WALL));
}

/// He waits until the beetle up there has gone by.
fn climb_to_the_sky(game: &mut Game) {
    run_to(game, 563.0);
    hold(game, WAIT, |game| game.beetles[1].facing < 0.0 && beetle(game, 1).x < 540.0);
    hold(game, UP, |game| feet(game) == Some(SKY));
}

fn jump_the_beetle(game: &mut Game, index: usize, floor: f64) {
    hold(game, LEFT, |game| hero(game).x - beetle(game, index).x < 40.0);
    assert_eq!(jump(game, LEFT), floor);
    assert!(hero(game).x < beetle(game, index).x);
}

fn jump_the_gap(game: &mut Game, floor: f64) {
    hold(game, LEFT, |game| feet(game).is_none());
    assert_eq!(jump(game, LEFT), floor);
}

fn cross_the_islands(game: &mut Game) {
    hold(game, WAIT, |game| game.beetles[1].facing > 0.0 && beetle(game, 1).x > 470.0);
    jump_the_beetle(game, 1, SKY);
    hold(game, WAIT, |game| beetle(game, 0).x == 272.0);
    jump_the_gap(game, SKY);
    jump_the_beetle(game, 0, SKY);
    jump_the_gap(game, SKY);
    run_to(game, 180.0);
    jump(game, WAIT);
    jump_the_gap(game, SKY);
    hold(game, LEFT, |game| {
        assert_eq!(feet(game), Some(SKY), "the seam between two rooms is level");
        game.room == "Mill"
    });
}

fn saw(game: &Game) -> (f64, f64) {
    game.world.rect(game.saws[0].body).unwrap().center()
}

fn go_down_to_the_belt(game: &mut Game) {
    run_to(game, -76.0);
    hold(game, DOWN, |game| feet(game) == Some(MILL));
    run_to(game, -114.0);
}

/// The belt runs against him. He follows the blade as it swings down and away, and takes the coin behind it.
fn pass_the_saw(game: &mut Game) {
    hold(game, WAIT, |game| saw(game).1 < 130.0);
    hold(game, WAIT, |game| saw(game).1 > 190.0);
    run_to(game, -210.0);
    jump(game, WAIT);
    run_to(game, -335.0);
}

/// This belt runs his way, toward the spikes. The saws keep time, so he jumps under the second while both are up.
fn leave_the_mill(game: &mut Game) {
    hold(game, WAIT, |game| saw(game).1 < 130.0);
    run_to(game, -370.0);
    assert_eq!(jump(game, LEFT), MILL);
    jump_the_gap(game, MILL - 32.0);
    run_to(game, -540.0);
    jump(game, WAIT);
    hold(game, LEFT, |game| feet(game) == Some(MILL));
    hold(game, LEFT, |game| game.room == "Topsy");
}

fn fall_up_the_stairs(game: &mut Game) {
    hold(game, WAIT, |game| feet(game) == Some(DOORWAY));
    hold(game, LEFT, |game| feet(game) == Some(LAWN));
}

fn cross_the_ceiling(game: &mut Game) {
    run_to(game, -890.0);
    hold(game, WAIT, |game| beetle(game, 2).x == -1056.0);
    jump_the_gap(game, LAWN);
    jump_the_beetle(game, 2, LAWN);
    jump_the_gap(game, LAWN);
    hold(game, LEFT, |game| {
        assert!(feet(game).is_some(), "he walks a hanging ramp as any other");
        !game.world.query(hero(game), Filter::new().layers(FLAG)).unwrap().is_empty()
    });
}

fn after(stages: &[fn(&mut Game)]) -> Game {
    let mut game = Game::new().unwrap();
    stages.iter().for_each(|stage| stage(&mut game));
    game
}

const ROUTE: [fn(&mut Game); 14] = [
    climb_the_ramp,
    visit_the_plank,
    cross_the_valley,
    jump_the_spikes,
    ride_with_the_crate,
    climb_the_wall,
    visit_the_cave,
    climb_to_the_sky,
    cross_the_islands,
    go_down_to_the_belt,
    pass_the_saw,
    leave_the_mill,
    fall_up_the_stairs,
    cross_the_ceiling,
];

#[test]
fn the_hero_takes_every_coin_to_the_flag() {
    let game = after(&ROUTE);
    assert_eq!((game.ending, game.hearts, game.coins.len()), (Some(Ending::Won), 3, 0));
}

#[test]
fn the_flag_waits_for_the_coins_in_the_cave() {
    let game = after(&[&ROUTE[..6], &ROUTE[7..]].concat());
    assert_eq!((game.ending, game.coins.len()), (None, 2));
}

#[test]
fn beetles_turn_at_the_very_ends_of_their_islands() {
    let mut game = Game::new().unwrap();
    let mut spans = [(f64::MAX, f64::MIN); 3];
    for _ in 0..1000 {
        game.step(WAIT).unwrap();
        for ((beetle, span), floor) in game.beetles.iter().zip(&mut spans).zip([SKY, SKY, LAWN]) {
            let rect = game.world.rect(beetle.body).unwrap();
            *span = (span.0.min(rect.x), span.1.max(rect.x + rect.w));
            assert_eq!(floor_of(&game, beetle), Some(floor));
        }
    }
    assert_eq!(spans, [(272.0, 384.0), (416.0, 608.0), (-1056.0, -928.0)]);
}

#[test]
fn a_beetle_hurts_from_the_side_and_is_squashed_from_above() {
    let mut game = after(&ROUTE[..8]);
    hold(&mut game, WAIT, |game| game.hearts == 2);
    assert_eq!((hero(&game), game.beetles.len()), (hero(&Game::new().unwrap()), 3));

    let beetle = beetle(&game, 0);
    game.world.move_to(game.hero.body, (beetle.x, beetle.y - 20.0)).unwrap();
    hold(&mut game, WAIT, |game| game.beetles.len() == 2);
    assert_eq!(game.hearts, 2);
}

#[test]
fn a_jump_is_lower_when_let_go_and_is_not_made_again_in_the_air() {
    let height = |pressed: fn(u32) -> bool| {
        let mut game = Game::new().unwrap();
        let start = hero(&game).y;
        let heights = (0..36).map(|frame| {
            game.step(Keys { jump: pressed(frame), ..WAIT }).unwrap();
            start - hero(&game).y
        });
        heights.fold(0.0, f64::max).round()
    };
    assert_eq!([height(|_| true), height(|frame| frame < 2)], [47.0, 18.0]);
    assert_eq!(height(|frame| frame < 2 || frame == 4), 18.0);
}

#[test]
fn a_jump_that_is_pressed_just_before_landing_counts() {
    let mut game = after(&ROUTE[..1]);
    jump(&mut game, WAIT);
    hold(&mut game, DOWN, |game| hero(game).y + hero(game).h > MEADOW - 10.0);
    assert_eq!(feet(&game), None);
    hold(&mut game, Keys { jump: true, ..WAIT }, |game| feet(game) == Some(MEADOW - 32.0));
}

#[test]
fn the_wall_is_too_high_without_the_crate() {
    let mut game = after(&ROUTE[..5]);
    assert_eq!(jump(&mut game, RIGHT), CLIFF);
    run_to(&mut game, 470.0);
    assert_eq!((jump(&mut game, RIGHT), hero(&game).x), (CLIFF, 502.0));
}

#[test]
fn the_lift_crushes_the_crate_and_the_hero_and_both_come_back() {
    let mut game = after(&ROUTE[..4]);
    hold(&mut game, RIGHT, |game| cargo(game).x >= 348.0);
    hold(&mut game, WAIT, |game| lift(game) == MEADOW);
    hold(&mut game, WAIT, |game| lift(game) < MEADOW - 32.0);
    hold(&mut game, RIGHT, |game| feet(game) == Some(MEADOW + 16.0));
    hold(&mut game, WAIT, |game| game.hearts == 2);
    hold(&mut game, WAIT, |game| floor_of(game, &game.cargo) == Some(MEADOW));
    let start = Game::new().unwrap();
    assert_eq!((hero(&game), cargo(&game).x), (hero(&start), cargo(&start).x));
}

#[test]
fn a_rising_crate_lifts_a_hero_who_is_just_above_it() {
    let mut game = after(&ROUTE[..4]);
    board_with_the_crate(&mut game);
    // It moves by whole pixels, and from here it does so in the very next frame.
    hold(&mut game, WAIT, |game| lift(game) == MEADOW - 2.0);
    let start = cargo(&game);
    game.world.move_to(game.hero.body, (start.x, start.y - 14.125)).unwrap();
    hold(&mut game, WAIT, |game| lift(game) == CLIFF);
    assert_eq!((cargo(&game).x, feet(&game)), (start.x, Some(CLIFF - 16.0)));
}

#[test]
fn three_falls_on_the_spikes_end_the_game() {
    let mut game = Game::new().unwrap();
    for hearts in [2, 1, 0] {
        ROUTE[..3].iter().for_each(|stage| stage(&mut game));
        hold(&mut game, RIGHT, |game| game.hearts == hearts);
    }
    let end = hero(&game);
    hold_for(&mut game, Keys { jump: true, ..LEFT }, 10);
    assert_eq!((game.ending, hero(&game)), (Some(Ending::Lost), end));
    assert_ne!(game.world.query(end, Filter::new().layers(SPIKES)).unwrap(), []);
}

#[test]
fn a_belt_takes_him_along_and_adds_to_his_pace() {
    let mut game = after(&ROUTE[..11]);
    run_to(&mut game, -380.0);
    let paces = [WAIT, LEFT, RIGHT].map(|keys| {
        let start = hero(&game).x;
        hold_for(&mut game, keys, 10);
        hero(&game).x - start
    });
    assert_eq!(paces, [-10.0, -25.0, 5.0]);
}

#[test]
fn the_saw_keeps_its_arc_and_sends_him_back_to_the_door() {
    let mut game = after(&ROUTE[..9]);
    let (door, start) = (hero(&game), saw(&game));
    hold_for(&mut game, WAIT, 100 * 240);
    assert_eq!(saw(&game), start, "a hundred turns add up no rounding");

    go_down_to_the_belt(&mut game);
    hold(&mut game, WAIT, |game| saw(game).1 > 222.0);
    hold(&mut game, WAIT, |game| saw(game).1 < 130.0);
    hold(&mut game, LEFT, |game| game.hearts == 2);
    assert_eq!(hero(&game), door);
}

#[test]
fn he_can_jump_down_the_stairs_and_out_of_topsy() {
    let mut game = after(&ROUTE[..13]);
    while feet(&game) != Some(DOORWAY) {
        let step = feet(&game).unwrap();
        hold_for(&mut game, RIGHT, 30);
        game.step(Keys { jump: true, ..WAIT }).unwrap();
        hold_for(&mut game, Keys { jump: true, ..WAIT }, 12);
        hold_for(&mut game, Keys { jump: true, ..RIGHT }, 10);
        hold(&mut game, WAIT, |game| feet(game).is_some());
        assert_eq!(feet(&game), Some(step + 32.0));
    }
    hold(&mut game, RIGHT, |game| game.room == "Mill" && feet(game) == Some(MILL));
}

#[test]
fn the_manuals_picture_is_up_to_date() {
    let mut picture = RgbaImage::new(640, 3 * 320);
    let mut game = after(&ROUTE[..4]);
    let painter = Painter::new(&game).unwrap();
    let mut show = |game: &Game, y| imageops::replace(&mut picture, &painter.paint(game).unwrap(), 0, y);

    board_with_the_crate(&mut game);
    hold(&mut game, WAIT, |game| lift(game) <= MEADOW - 40.0);
    show(&game, 0);
    game = after(&ROUTE[..10]);
    hold(&mut game, WAIT, |game| saw(game).0 < -240.0 && saw(game).1 > 200.0);
    show(&game, 320);
    show(&after(&ROUTE[..13]), 640);

    let path = "../../docs/images/platformer.png";
    if std::env::var_os("CHOQUE_REDRAW").is_some() {
        picture.save(path).unwrap();
    }
    assert!(image::open(path).unwrap().into_rgba8() == picture, "run `cargo xtask pictures`");
}
