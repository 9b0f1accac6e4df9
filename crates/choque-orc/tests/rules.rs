//! The game on its own field: a wall at (160, 96), a fir at (96, 224), and the orc at (256, 0).

use choque::{ImageOptions, Mask, Rect};
use choque_orc::{Direction, Game, Hitbox, Keys, Step};

fn play(game: &mut Game, keys: &str, frames: u64) -> Vec<Step> {
    let keys: Keys = keys.parse().unwrap();
    let step = |frame| {
        if let Some(direction) = keys.before(frame) {
            game.press(direction);
        }
        game.step().unwrap()
    };
    (1..=frames).map(step).collect()
}

fn end_of(game: &mut Game, keys: &str, frames: u64) -> Step {
    play(game, keys, frames).pop().unwrap()
}

fn game(hitbox: Hitbox) -> Game {
    Game::new(hitbox).unwrap()
}

fn ghost(hitbox: Hitbox) -> Game {
    let mut game = game(hitbox);
    game.set_ghost(true).unwrap();
    game
}

fn art(name: &str) -> Mask {
    choque_assets::load_mask(format!("art/{name}.png"), &ImageOptions::new()).unwrap()
}

#[test]
fn each_route_ends_flush_and_hits_on_the_frame_after() {
    let routes = [
        ("", (256.0, 288.0), 144, "edge"),
        ("R1", (288.0, 0.0), 16, "edge"),
        ("L1 D49", (160.0, 64.0), 80, "wall"),
        ("L1 D81", (96.0, 192.0), 176, "tree"),
        ("L113", (128.0, 224.0), 176, "tree"),
        ("L1 D33", (192.0, 288.0), 176, "edge"),
        ("L1 D34", (190.0, 64.0), 65, "wall"),
    ];
    for (keys, end, arrival, obstacle) in routes {
        for step in play(&mut game(Hitbox::Tile), keys, 200) {
            assert_eq!((step.x, step.y) == end, step.frame >= arrival, "{keys}: {step:?}");
            assert_eq!(
                step.hits,
                if step.frame > arrival { vec![obstacle] } else { vec![] },
                "{keys}: {step:?}"
            );
        }
    }
}

#[test]
fn pictures_alternate_every_four_frames_until_the_orc_is_blocked() {
    let images: String =
        play(&mut game(Hitbox::Tile), "R1", 24).iter().map(|step| step.image.to_string()).collect();
    assert_eq!(images, "222111122221111222222222");
}

#[test]
fn a_ghost_reports_the_wall_while_it_passes_through_and_still_stops_at_the_edge() {
    let steps = play(&mut ghost(Hitbox::Tile), "L1 D49", 200);
    for step in &steps[..192] {
        assert_eq!(step.overlapping, (81..=111).contains(&step.frame), "{step:?}");
        assert_eq!(step.hits, if step.overlapping { vec!["wall"] } else { vec![] });
    }
    assert_eq!((steps[199].y, steps[199].hits.clone()), (288.0, vec!["edge".to_owned()]));
}

#[test]
fn a_ghost_made_solid_inside_the_wall_steps_out() {
    let mut game = ghost(Hitbox::Tile);
    assert_eq!(end_of(&mut game, "L1 D49", 94).y, 92.0);
    game.set_ghost(false).unwrap();
    let step = game.step().unwrap();
    assert_eq!((step.x, step.y, step.overlapping), (160.0, 64.0, false));
}

#[test]
fn every_mode_starts_with_the_picture_at_the_same_place() {
    for hitbox in [Hitbox::Tile, Hitbox::Tight, Hitbox::Pixel] {
        let step = game(hitbox).step().unwrap();
        assert_eq!((step.x, step.y, step.facing), (256.0, 2.0, Direction::Down));
    }
}

#[test]
fn the_drawings_stop_within_two_pixels_of_each_other_from_either_side() {
    let fir = art("fir");
    for (keys, picture, onward) in [("L113", "orc-left-2", -1), ("L1 D113 R225", "orc-right-2", 1)] {
        let gap = |hitbox| {
            let step = end_of(&mut game(hitbox), keys, 300);
            assert_eq!((step.y, step.image, step.hits), (224.0, 2, vec!["tree".to_owned()]));
            let orc = art(picture);
            (0..32).find(|px| fir.overlaps(&orc, (step.x as i32 - 96 + px * onward, 0))).unwrap() - 1
        };
        assert!((0..=2).contains(&gap(Hitbox::Tight)), "{keys}");
        assert!((0..=2).contains(&gap(Hitbox::Pixel)), "{keys}");
        assert!(gap(Hitbox::Tile) >= 10, "{keys}");
    }
}

#[test]
fn in_pixel_mode_the_orcs_box_stops_within_a_pixel_of_the_first_solid_one_at_any_height() {
    let fir = art("fir");
    for turn in 100..125 {
        let y = 2 * (turn - 1);
        let edge = |more: i32| {
            let rows = (y + 2 - 224).max(0)..y + 31 - 224 + more;
            f64::from(96 + 1 + (0..32).rfind(|&x| rows.clone().any(|row| fir.get(x, row))).unwrap())
        };
        let step = end_of(&mut game(Hitbox::Pixel), &format!("L{turn}"), 220);
        // The line over a mask's steps lies up to a pixel beside them or above them.
        assert!((edge(0)..=edge(1) + 1.0).contains(&(step.x + 5.0)), "{turn}: {}", step.x);
        assert_eq!(step.y, f64::from(y));
    }
}

#[test]
fn changing_the_hitbox_keeps_the_orc_in_place_where_it_fits() {
    let mut game = game(Hitbox::Tile);
    assert_eq!(end_of(&mut game, "L113", 200).x, 128.0);
    game.set_hitbox(Hitbox::Tight).unwrap();
    assert_eq!(game.step().unwrap().x, 126.0);
    assert_eq!(end_of(&mut game, "", 10).x, 117.0);
    game.set_hitbox(Hitbox::Tile).unwrap();
    assert_eq!(game.step().unwrap().x, 128.0);
}

#[test]
fn changing_the_hitbox_leaves_a_ghost_inside_the_wall() {
    let mut game = ghost(Hitbox::Tile);
    end_of(&mut game, "L1 D49", 94);
    game.set_hitbox(Hitbox::Pixel).unwrap();
    let step = game.step().unwrap();
    assert_eq!((step.x, step.y, step.overlapping), (160.0, 94.0, true));
}

#[test]
fn a_look_judges_the_new_rules_and_plays_no_frame() {
    let mut game = game(Hitbox::Tile);
    let stopped = end_of(&mut game, "L113", 200);
    assert_eq!(game.look().unwrap(), stopped);
    game.set_hitbox(Hitbox::Tight).unwrap();
    let seen = game.look().unwrap();
    assert_eq!((seen.frame, seen.x, seen.hits), (stopped.frame, stopped.x, vec![]));
}

#[test]
fn walkers_keep_moving_stay_out_of_solids_and_light_up_in_pairs() {
    let solids = [Rect::new(160.0, 96.0, 32.0, 32.0), Rect::new(96.0, 224.0, 32.0, 32.0)];
    let mut game = game(Hitbox::Pixel).with_crowd(150).unwrap();
    play(&mut game, "", 20);
    game.set_hitbox(Hitbox::Tile).unwrap();
    let mut places: Vec<Vec<Rect>> = Vec::new();
    for _ in 0..300 {
        game.step().unwrap();
        let rects: Vec<Rect> = game.walkers().map(|walker| walker.0).collect();
        for (rect, lit) in game.walkers() {
            assert!(rect.x >= 0.0 && rect.y >= 0.0 && rect.x <= 312.0 && rect.y <= 312.0, "{rect:?}");
            assert!(!solids.iter().any(|solid| solid.overlaps(rect)), "{rect:?}");
            assert_eq!(lit, rects.iter().filter(|other| other.overlaps(rect)).count() > 1);
        }
        places.push(rects);
    }
    for ((a, b), c) in places[297].iter().zip(&places[298]).zip(&places[299]) {
        assert!((a.x != b.x || b.x != c.x) && (a.y != b.y || b.y != c.y), "{a:?} clings to a wall");
    }
}

#[test]
fn a_crowd_is_the_same_on_every_run_and_does_not_disturb_the_orc() {
    let [mut first, mut second] = [(); 2].map(|()| game(Hitbox::Tight).with_crowd(500).unwrap());
    assert_eq!(play(&mut first, "L113", 200), play(&mut game(Hitbox::Tight), "L113", 200));
    play(&mut second, "L113", 200);
    assert!(first.walkers().eq(second.walkers()));
}

#[test]
fn boxes_are_drawn_exactly_on_what_collides() {
    let mut game = game(Hitbox::Tight);
    let plain = game.draw().unwrap();
    game.set_boxes(true);
    let marked = game.draw().unwrap();
    let boxes = [Rect::new(160, 96, 32, 32), Rect::new(102, 225, 20, 30), Rect::new(261, 2, 22, 29)];
    for (i, (plain, marked)) in (0..).zip(plain.rgba().chunks(4).zip(marked.rgba().chunks(4))) {
        let pixel = Rect::new(i % 320, i / 320, 1, 1);
        assert_eq!(plain != marked, boxes.iter().any(|rect| rect.overlaps(pixel)), "{pixel:?}");
    }
}
