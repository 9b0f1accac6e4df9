//! What the targets for maps ask of any level.

use choque::Rect;
use choque_assets::{Hitbox, Level, LevelOptions, Result};

/// The names and bytes of some of the tests' maps.
#[allow(unused_macros)]
macro_rules! files {
    ($($name:literal),*) => {
        &[$(($name, include_bytes!(concat!("../../crates/choque-assets/tests/maps/", $name)))),*]
    };
}
#[allow(unused_imports)]
pub(crate) use files;

/// Options that vary with the input's length.
pub fn options(input: &[u8]) -> LevelOptions {
    let hitbox = [Hitbox::Tile, Hitbox::Tight, Hitbox::Pixel][input.len() % 3];
    LevelOptions::new().hitbox(hitbox).scenery(input.len() % 4 < 2).bounds(input.len() % 2 == 1)
}

pub fn check(loaded: Result<Level>) {
    match loaded {
        Ok(level) => play(level),
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
}

fn play(mut level: Level) {
    let view = Rect::new(level.origin.0, level.origin.1, level.size.0, level.size.1);
    if let Some(scenery) = &level.scenery {
        scenery.draw(view, &mut [0; 4 * 16 * 12], (16, 12));
    }
    assert!(level.world.bodies().all(|body| level.name(level.world.tag(body).unwrap()).is_some()));
    assert_eq!(level.cell_at(level.cell_center(3, -2)), (3, -2));
    if let Some(start) = level.start((3.0, 3.0)) {
        let actor = level.world.add_actor(start).unwrap();
        for delta in [(0.0, 300.0), (-170.5, -20.25)] {
            assert!(!level.world.move_by(actor, delta).unwrap().stuck());
        }
    }
}
