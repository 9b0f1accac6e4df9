//! The game on maps of other shapes and sizes.

use choque_assets::load_level_with;
use choque_orc::{Direction, Error, Game, Hitbox, Result};

/// A square map of `tiles` tiles a side that holds only objects.
fn game(tiles: u32, tile_side: u32, objects: &str) -> Result<Game> {
    let map = format!(
        r#"<map orientation="orthogonal" width="{tiles}" height="{tiles}" tilewidth="{tile_side}" tileheight="{tile_side}">
             <objectgroup name="things">{objects}</objectgroup>
           </map>"#
    );
    Game::on_map(
        move |options| load_level_with("map.tmx", &options, |_| Ok(map.clone().into())),
        Hitbox::Tile,
    )
}

fn object(name: &str, [x, y, w, h]: [u32; 4]) -> String {
    format!(r#"<object name="{name}" x="{x}" y="{y}" width="{w}" height="{h}"/>"#)
}

#[test]
fn on_a_vast_map_the_view_and_the_crowd_stay_with_the_orc() {
    let objects = object("wall", [0, 0, 32, 32]) + &object("player", [900_000, 900_000, 32, 32]);
    let mut game = game(30_000, 32, &objects).unwrap();
    let first = game.draw().unwrap();
    let steps: Vec<_> = (0..800).map(|_| game.step().unwrap()).collect();
    assert_eq!((steps[799].x, steps[799].y, game.size()), (900_000.0, 901_600.0, (640, 480)));
    assert!(game.draw().unwrap() == first, "the orc is in the middle of an empty view both times");
    let game = game.with_crowd(100).unwrap();
    assert!(
        game.walkers()
            .all(|(rect, _)| (rect.x - 900_016.0).abs() <= 320.0 && (rect.y - 901_616.0).abs() <= 240.0)
    );
}

#[test]
fn among_tiny_tiles_the_orc_is_half_as_large_and_half_as_fast() {
    let mut game =
        game(20, 8, &(object("wall", [0, 100, 160, 8]) + &object("player", [8, 8, 16, 16]))).unwrap();
    assert_eq!((game.size(), game.step().unwrap().y), ((320, 320), 9.0));
    assert_eq!((0..100).map(|_| game.step().unwrap().y).last(), Some(84.0));
}

#[test]
fn the_orc_shrinks_to_fit_and_is_a_ghost_where_all_is_solid() {
    assert_eq!(game(2, 32, &object("wall", [0, 0, 44, 64])).unwrap().zoom(), 2.0);
    let mut solid = game(2, 32, &object("wall", [0, 0, 64, 64])).unwrap();
    assert!(solid.step().unwrap().overlapping);
    solid.set_hitbox(Hitbox::Pixel).unwrap();
    assert!(matches!(solid.set_ghost(false), Err(Error::NoRoom)) && solid.ghost());
    assert!(matches!(solid.with_crowd(1), Err(Error::NoRoom)));
    assert!(matches!(game(1, 4, &object("wall", [0, 0, 1, 1])), Err(Error::NoRoom)));
}

#[test]
fn a_crowd_finds_its_way_into_a_map_that_is_almost_all_wall() {
    let walls = object("wall", [32, 0, 3168, 3200]) + &object("wall", [0, 32, 32, 3168]);
    let mut game = game(100, 32, &walls).unwrap().with_crowd(50).unwrap();
    game.step().unwrap();
    assert_eq!(game.walkers().filter(|(rect, _)| rect.x <= 24.0 && rect.y <= 24.0).count(), 50);
}

#[test]
fn the_orc_keeps_walking_while_it_slides_along_a_slope() {
    let slope = r#"<object name="wall" x="0" y="320"><polygon points="0,0 320,-320 320,0"/></object>"#;
    let mut game = game(10, 32, &(object("player", [100, 156, 32, 32]) + slope)).unwrap();
    game.press(Direction::Right);
    let step = (0..12).map(|_| game.step().unwrap()).last().unwrap();
    assert!(step.x > 110.0 && step.y < 146.0, "{step:?}");
    assert_eq!((step.image, step.hits), (1, vec!["wall".to_owned()]));
}
