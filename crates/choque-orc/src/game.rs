use choque::{Rect, Response};
use choque_assets::{Hitbox, Level, LevelOptions};

use crate::art::{self, ORC_SIDE, Sprites};
use crate::canvas::{Rgba, over};
use crate::crowd::Crowd;
use crate::orc::{Orc, Stride};
use crate::view::View;
use crate::{Canvas, Direction, Error, Result, boxes};

/// How often to call [`Game::step`].
pub const FRAMES_PER_SECOND: u32 = 30;

/// The layer on which a level's bodies are loaded.
pub(crate) const MAP_LAYER: u32 = 1;
/// The layer of the orc and the walkers, which pass through each other.
pub(crate) const MOVER_LAYER: u32 = 2;

/// Among tiles smaller than this, a full-sized orc would fit through no door.
const SMALLEST_TILE: f64 = 16.0;

type Load = dyn Fn(LevelOptions) -> choque_assets::Result<Level>;

/// An orc on a map.
pub struct Game {
    load: Box<Load>,
    level: Level,
    sprites: Sprites,
    orc: Orc,
    crowd: Crowd,
    zoom: f64,
    hitbox: Hitbox,
    ghost: bool,
    boxes: bool,
    frame: u64,
    facing: Direction,
    stride: Stride,
}

/// How a frame ended.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// Its number, from 1.
    pub frame: u64,
    /// The left edge of the orc's picture, in the map.
    pub x: f64,
    /// The top edge of the orc's picture, in the map.
    pub y: f64,
    /// The way that the orc faces.
    pub facing: Direction,
    /// Which of that direction's pictures shows: 1 or 2.
    pub image: u8,
    /// The names of what blocked the orc (`edge` for the map's) and of what a ghost overlaps, each once.
    pub hits: Vec<String>,
    /// Whether a ghost overlaps a solid.
    pub overlapping: bool,
}

impl Game {
    /// Starts on the orc's own field.
    pub fn new(hitbox: Hitbox) -> Result<Self> {
        Self::on_map(art::field, hitbox)
    }

    /// Starts on the map that `load` reads. It is called again whenever the hitbox changes.
    ///
    /// Where all of the map is solid, the orc starts as a ghost.
    pub fn on_map(
        load: impl Fn(LevelOptions) -> choque_assets::Result<Level> + 'static,
        hitbox: Hitbox,
    ) -> Result<Self> {
        let sprites = Sprites::load()?;
        let mut level = load(level_options(hitbox))?;
        let (orc, zoom, ghost) = largest_orc(&mut level, orc_box(&sprites, hitbox))?;
        Ok(Self {
            load: Box::new(load),
            level,
            sprites,
            orc,
            crowd: Crowd::default(),
            zoom,
            hitbox,
            ghost,
            boxes: false,
            frame: 0,
            facing: Direction::Down,
            stride: Stride::default(),
        })
    }

    /// Adds walkers, the same ones on every run. Call it once, before the first step.
    pub fn with_crowd(mut self, count: usize) -> Result<Self> {
        let orc = self.level.world.rect(self.orc.body)?;
        self.crowd = Crowd::scatter(count, &mut self.level, orc, self.zoom)?;
        Ok(self)
    }

    /// Turns the orc, which then keeps walking that way.
    pub fn press(&mut self, direction: Direction) {
        self.facing = direction;
    }

    /// Plays one frame. This is all of the collision work, and none of the drawing.
    pub fn step(&mut self) -> Result<Step> {
        self.frame += 1;
        let response = self.response();
        self.stride = self.orc.walk(&mut self.level.world, self.facing, response)?;
        self.crowd.step(&mut self.level.world)?;
        self.outcome()
    }

    /// Judges the orc's place afresh, as after a change of the rules in a pause. Nothing moves.
    pub fn look(&mut self) -> Result<Step> {
        self.stride = self.orc.look(&self.level.world, self.facing, self.response())?;
        self.outcome()
    }

    fn response(&self) -> Response {
        match self.hitbox {
            _ if self.ghost => Response::Ignore,
            // A picture's outline is all slopes, and the orc would slide round the tree.
            Hitbox::Pixel => Response::Stop,
            _ => Response::Slide,
        }
    }

    fn outcome(&self) -> Result<Step> {
        let Rect { x, y, .. } = self.orc.picture(&self.level.world)?;
        let (frame, facing, overlapping) = (self.frame, self.facing, self.stride.overlapping);
        Ok(Step { frame, x, y, facing, image: self.image(), hits: self.hit_names(), overlapping })
    }

    fn image(&self) -> u8 {
        if self.frame % 8 >= 4 && !self.stride.blocked { 1 } else { 2 }
    }

    fn hit_names(&self) -> Vec<String> {
        let mut names = Vec::new();
        for tag in &self.stride.met {
            let name = tag.map_or("edge", |tag| self.level.name(tag).unwrap_or_default()).to_owned();
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// Draws the game as it stands.
    pub fn draw(&self) -> Result<Canvas> {
        let picture = self.orc.picture(&self.level.world)?;
        let view = View::around(picture.center(), &self.level, self.zoom);
        let mut canvas = view.backdrop(&self.level);
        self.crowd.draw(&mut canvas, view, &self.sprites);
        let sprite = self.sprites.orc(self.facing, self.image());
        canvas.stamp(
            sprite,
            view.corner(picture),
            if self.stride.overlapping { blushing } else { |colour| colour },
        );
        if self.boxes {
            boxes::draw(&mut canvas, view, &self.level.world, self.orc.body)?;
        }
        Ok(canvas)
    }

    /// The width and height of every frame.
    pub fn size(&self) -> (u32, u32) {
        View::around((0.0, 0.0), &self.level, self.zoom).size()
    }

    /// The number of frames played.
    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// Screen pixels to a map pixel. Above 1, the orc is that many times smaller and slower in the map.
    pub fn zoom(&self) -> f64 {
        self.zoom
    }

    /// What the map's reader found amiss.
    pub fn warnings(&self) -> &[String] {
        &self.level.report.warnings
    }

    /// Each walker's box, and whether it overlaps another's.
    pub fn walkers(&self) -> impl Iterator<Item = (Rect, bool)> {
        self.crowd.walkers()
    }

    /// The name of the kernel that finds the overlapping walkers.
    pub fn kernel(&self) -> &'static str {
        self.crowd.kernel()
    }

    /// Whether the collision boxes are drawn.
    pub fn boxes(&self) -> bool {
        self.boxes
    }

    /// Shows or hides the collision boxes.
    pub fn set_boxes(&mut self, boxes: bool) {
        self.boxes = boxes;
    }

    /// Whether the orc walks through things.
    pub fn ghost(&self) -> bool {
        self.ghost
    }

    /// Lets the orc walk through things and only detect them, or makes it solid again, outside them.
    pub fn set_ghost(&mut self, ghost: bool) -> Result<()> {
        if self.ghost && !ghost {
            self.orc.step_out(&mut self.level)?;
            self.stride.overlapping = false;
        }
        self.ghost = ghost;
        Ok(())
    }

    /// How the orc and the tiles get their shapes.
    pub fn hitbox(&self) -> Hitbox {
        self.hitbox
    }

    /// Changes the shapes. An orc that no longer fits steps aside; an error changes nothing.
    pub fn set_hitbox(&mut self, hitbox: Hitbox) -> Result<()> {
        let picture = self.orc.picture(&self.level.world)?;
        let mut level = (self.load)(level_options(hitbox))?;
        level.spawn = Some(picture);
        let orc = Orc::enter(&mut level, orc_box(&self.sprites, hitbox), self.zoom, self.ghost)?;
        let rect = level.world.rect(orc.body)?;
        let crowd = self.crowd.moved_to(&mut level, rect)?;
        (self.level, self.orc, self.crowd, self.hitbox) = (level, orc, crowd, hitbox);
        Ok(())
    }
}

fn level_options(hitbox: Hitbox) -> LevelOptions {
    LevelOptions::new().hitbox(hitbox).bounds(true).scenery(true)
}

fn orc_box(sprites: &Sprites, hitbox: Hitbox) -> Rect {
    if hitbox == Hitbox::Tile { Rect::new(0.0, 0.0, ORC_SIDE, ORC_SIDE) } else { sprites.tight_box }
}

/// An orc that suits the map, the zoom that shows it at its full size, and whether it has to be a ghost.
fn largest_orc(level: &mut Level, hitbox: Rect) -> Result<(Orc, f64, bool)> {
    let has_small_tiles = level.tile_size.0.max(level.tile_size.1) < SMALLEST_TILE;
    let zooms = if has_small_tiles { &[2.0, 4.0][..] } else { &[1.0, 2.0, 4.0] };
    for ghost in [false, true] {
        for &zoom in zooms {
            match Orc::enter(level, hitbox, zoom, ghost) {
                Err(Error::NoRoom) => {}
                entered => return Ok((entered?, zoom, ghost)),
            }
        }
    }
    Err(Error::NoRoom)
}

/// A ghost inside a solid is red, and lets it show through.
fn blushing(colour: Rgba) -> Rgba {
    let [red, green, blue, alpha] = over([255, 40, 40, 110], colour);
    [red, green, blue, alpha / 5 * 4]
}
