//! A crowd on choque.

use anyhow::Result;
use choque::{
    Actor, Body, Circle, Filter, Kind, Polygon, Rect, Response, Sensor, Side, Solid, Tiles, Walk, World,
};

use super::level::{
    Crowd, GRAVITY, Gait, LEDGE, Level, Others, RAMP_LEFT, RAMP_RIGHT, Rules, SIZE, SNAP, TILE, turn,
};

const ACTORS: u32 = 2;

pub struct Ours {
    pub world: World,
    actors: Vec<Body>,
    velocities: Vec<[f64; 2]>,
    rules: Rules,
    is_singly: bool,
}

impl Ours {
    pub fn new(level: &Level, rules: Rules) -> Result<Self> {
        let (mut world, mut tiles) = (World::new(), Tiles::new(&level.grid, (TILE, TILE))?);
        if level.grid.iter().flatten().any(|&id| id == RAMP_LEFT) {
            let ramp = |top: f64| Polygon::new([(0.0, TILE), (top, 0.0), (TILE, TILE)]);
            tiles = tiles
                .shapes(RAMP_RIGHT, [ramp(TILE)?])?
                .shapes(RAMP_LEFT, [ramp(0.0)?])?
                .one_way(LEDGE, Side::Top);
        }
        world.add_solid(Solid::new(tiles).tag(1))?;
        for (&[x, y], tag) in level.sensors.iter().zip(2..) {
            world.add_sensor(Sensor::new(Rect::new(x, y, 2.0 * TILE, 2.0 * TILE)).tag(tag))?;
        }
        let add = |(&[x, y], tag): (&[f64; 2], u64)| {
            let actor = match rules.is_round {
                true => Actor::circle(Circle::new(x + SIZE / 2.0, y + SIZE / 2.0, SIZE / 2.0)?),
                false => Actor::new(Rect::new(x, y, SIZE, SIZE)),
            };
            let noticed = if rules.others == Others::AreIgnored { !ACTORS } else { u32::MAX };
            world.add_actor(
                actor.layers(ACTORS).collides_with(noticed).blocks(rules.others == Others::Block).tag(tag),
            )
        };
        let actors = level.corners.iter().zip(100_000..).map(add).collect::<Result<_, _>>()?;
        Ok(Self { actors, world, velocities: level.velocities.clone(), rules, is_singly: false })
    }

    /// With a call for each actor.
    pub fn singly(self) -> Self {
        Self { is_singly: true, ..self }
    }

    /// How many actors overlap something that blocks them.
    pub fn overlapping(&self) -> usize {
        let kinds: &[_] =
            if self.rules.others == Others::Block { &[Kind::Solid, Kind::Actor] } else { &[Kind::Solid] };
        let is_free = |actor: Body| {
            self.world.overlapping(actor, Filter::new().kinds(kinds)).is_ok_and(|it| it.is_empty())
        };
        self.actors.iter().filter(|&&actor| !is_free(actor)).count()
    }

    fn slide_singly(&mut self) -> choque::Result<()> {
        for (&actor, velocity) in self.actors.iter().zip(&mut self.velocities) {
            let moved = self.world.move_by(actor, *velocity)?;
            if self.rules.gait == Gait::Turning {
                moved.hits().iter().for_each(|hit| turn(velocity, hit.normal().into()));
            }
        }
        Ok(())
    }

    fn slide(&mut self) -> choque::Result<()> {
        let response = if self.rules.gait == Gait::Bouncing { Response::Bounce } else { Response::Slide };
        let moves = self.world.move_actors(&self.actors, &self.velocities, response)?;
        match self.rules.gait {
            Gait::Turning => {
                for (index, hit) in moves.hits() {
                    turn(&mut self.velocities[*index as usize], hit.normal().into());
                }
            }
            Gait::Bouncing => {
                moves.deflect_in_place(&mut self.velocities)?;
                std::hint::black_box(self.world.events());
            }
            _ => {}
        }
        Ok(())
    }

    fn walk(&mut self) -> choque::Result<()> {
        self.velocities.iter_mut().for_each(|velocity| velocity[1] += GRAVITY);
        let moves = self.world.walk_actors(&self.actors, &self.velocities, Walk::new().snap_down(SNAP))?;
        for (velocity, _) in self.velocities.iter_mut().zip(moves.on_floor()).filter(|it| it.1) {
            velocity[1] = 0.0;
        }
        for (index, hit) in moves.hits().iter().filter(|(_, hit)| hit.normal().0.abs() > 0.9) {
            turn(&mut self.velocities[*index as usize], hit.normal().into());
        }
        Ok(())
    }
}

impl Crowd for Ours {
    fn frame(&mut self) {
        match self.rules.gait {
            Gait::Walking => self.walk(),
            _ if self.is_singly => self.slide_singly(),
            _ => self.slide(),
        }
        .expect("valid moves");
    }

    fn corners(&self) -> Vec<[f64; 2]> {
        self.world.rects(&self.actors).expect("living actors").iter().map(|rect| [rect.x, rect.y]).collect()
    }
}
