//! The orc's body, and how it walks.

use choque::{Actor, Body, Filter, Hit, Kind, Rect, Response, World};
use choque_assets::Level;

use crate::art::ORC_SIDE;
use crate::game::{MAP_LAYER, MOVER_LAYER};
use crate::place::{free_near, on_map_near};
use crate::{Direction, Result};

/// Screen pixels a frame.
const SPEED: f64 = 2.0;
/// One step of the world's grid.
const LEAST_MOVE: f64 = 1.0 / 256.0;

pub(crate) struct Orc {
    pub(crate) body: Body,
    /// The collision box in the map, relative to the picture's corner.
    hitbox: Rect,
    zoom: f64,
}

/// What one frame's walk came to.
#[derive(Default)]
pub(crate) struct Stride {
    pub(crate) blocked: bool,
    /// The tags of what it hit or overlaps; `None` is the map's edge.
    pub(crate) met: Vec<Option<u64>>,
    pub(crate) overlapping: bool,
}

impl Orc {
    /// Adds an orc as near to the level's spawn as it can be. `hitbox` is in the picture's pixels.
    pub(crate) fn enter(level: &mut Level, hitbox: Rect, zoom: f64, ghost: bool) -> Result<Self> {
        let hitbox = Rect::new(hitbox.x / zoom, hitbox.y / zoom, hitbox.w / zoom, hitbox.h / zoom);
        let map = Rect::new(level.origin.0, level.origin.1, level.size.0, level.size.1);
        let (x, y) = level.spawn.unwrap_or(map).center();
        // It is the picture that is centred there, so that it starts at the same place with any hitbox.
        let corner = |centre: f64| (centre * zoom - ORC_SIDE / 2.0).round() / zoom;
        let wanted = Rect::new(corner(x) + hitbox.x, corner(y) + hitbox.y, hitbox.w, hitbox.h);
        let place = if ghost { on_map_near(wanted, level)? } else { free_near(wanted, level)? };
        let body = level.world.add_actor(Actor::new(place).layers(MOVER_LAYER).collides_with(MAP_LAYER))?;
        Ok(Self { body, hitbox, zoom })
    }

    /// Moves to the nearest free place, however deep inside a solid the orc has got as a ghost.
    pub(crate) fn step_out(&self, level: &mut Level) -> Result<()> {
        let place = free_near(level.world.rect(self.body)?, level)?;
        Ok(level.world.move_to(self.body, (place.x, place.y))?)
    }

    /// The part of the map that the picture covers.
    pub(crate) fn picture(&self, world: &World) -> Result<Rect> {
        let (rect, side) = (world.rect(self.body)?, ORC_SIDE / self.zoom);
        Ok(Rect::new(rect.x - self.hitbox.x, rect.y - self.hitbox.y, side, side))
    }

    pub(crate) fn walk(&self, world: &mut World, facing: Direction, response: Response) -> Result<Stride> {
        let before = world.rect(self.body)?;
        let moved = world.move_with(self.body, facing.times(SPEED / self.zoom), response)?;
        // Along a slope the orc hits something on every frame, yet keeps walking.
        let blocked =
            moved.rect() == before || moved.hits().iter().any(|hit| hit.normal() == facing.times(-1.0));
        Ok(Stride { blocked, ..self.meet(world, moved.hits(), response)? })
    }

    /// What it faces flush or overlaps, where it stands.
    pub(crate) fn look(&self, world: &World, facing: Direction, response: Response) -> Result<Stride> {
        let moved = world.clone().move_with(self.body, facing.times(LEAST_MOVE), response)?;
        self.meet(world, moved.hits(), response)
    }

    fn meet(&self, world: &World, hits: &[Hit], response: Response) -> Result<Stride> {
        let mut met: Vec<_> = hits.iter().map(|hit| hit.body().map(|_| hit.tag())).collect();
        let overlapped = match response {
            Response::Ignore => world.query(world.rect(self.body)?, Filter::new().kinds(&[Kind::Solid]))?,
            _ => vec![],
        };
        for &body in &overlapped {
            met.push(Some(world.tag(body)?));
        }
        Ok(Stride { blocked: !hits.is_empty(), met, overlapping: !overlapped.is_empty() })
    }
}
