//! The pictures and the map that are built into the game.

use std::io;

use choque::{ImageOptions, Rect};
use choque_assets::{Level, LevelOptions, Picture, load_level_with};

use crate::{Canvas, Direction, Result};

macro_rules! embed {
    ($($name:literal),*) => { &[$(($name, include_bytes!(concat!("../art/", $name)))),*] };
}

#[rustfmt::skip]
const FILES: &[(&str, &[u8])] = embed![
    "field.tmx", "grass.png", "wall.png", "fir.png", "walker.png", "walker-lit.png",
    "orc-left-1.png", "orc-right-1.png", "orc-up-1.png", "orc-down-1.png",
    "orc-left-2.png", "orc-right-2.png", "orc-up-2.png", "orc-down-2.png"
];

/// The side of each of the orc's pictures.
pub(crate) const ORC_SIDE: f64 = 32.0;
/// The side of a walker's pictures.
pub(crate) const WALKER_SIDE: f64 = 8.0;

/// The orc's own field.
pub(crate) fn field(options: LevelOptions) -> choque_assets::Result<Level> {
    load_level_with("field.tmx", &options, |name| {
        file(name).map(<[u8]>::to_vec).ok_or_else(|| io::ErrorKind::NotFound.into())
    })
}

pub(crate) struct Sprites {
    /// Pictures 1 and 2 for each direction, in the order of [`Direction`].
    orc: Vec<Canvas>,
    /// One box around all of the orc's pictures, so that turning can't put it inside a wall.
    pub(crate) tight_box: Rect,
    pub(crate) walker: Canvas,
    pub(crate) lit_walker: Canvas,
}

impl Sprites {
    pub(crate) fn load() -> Result<Self> {
        let directions = [Direction::Left, Direction::Right, Direction::Up, Direction::Down];
        let names =
            directions.iter().flat_map(|way| [1, 2].map(|image| format!("orc-{}-{image}.png", way.name())));
        let orc: Vec<Picture> = names.map(|name| picture(&name)).collect::<Result<_>>()?;
        let frames: Vec<_> = orc.iter().flat_map(Picture::frames).collect();
        let tight = choque::hitbox(&frames, &ImageOptions::new())?.expect("the orc has solid pixels");
        Ok(Self {
            orc: orc.iter().map(Canvas::of).collect(),
            tight_box: tight.to_f64(),
            walker: Canvas::of(&picture("walker.png")?),
            lit_walker: Canvas::of(&picture("walker-lit.png")?),
        })
    }

    pub(crate) fn orc(&self, facing: Direction, image: u8) -> &Canvas {
        &self.orc[2 * facing as usize + usize::from(image - 1)]
    }
}

fn file(name: &str) -> Option<&'static [u8]> {
    FILES.iter().find(|file| file.0 == name).map(|file| file.1)
}

fn picture(name: &str) -> Result<Picture> {
    Ok(Picture::decode(name, file(name).expect("the picture is built in"))?)
}
