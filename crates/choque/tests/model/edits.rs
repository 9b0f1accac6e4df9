//! Calls that change the world without a move.

use choque::{Actor, Anchor, Filter, Kind, Rect, Response, Sensor, Shape, Solid, Walk};

use crate::Model;
use crate::bodies::{ARENA, PX, SIDES, Twin, polygon};
use crate::geometry::{Convex, add, pixels, sub};
use crate::rules::is_free;

impl Model {
    pub(crate) fn add_fence(&mut self) {
        let (centre, points) = self.dice.star(14 * PX);
        let shift = sub(add(self.dice.origin, [ARENA / 2 + 7, ARENA / 2 + 3]), centre);
        let points: Vec<_> = points.into_iter().map(|point| add(point, shift)).collect();
        let edges = (0..points.len()).map(|index| (points[index], points[(index + 1) % points.len()]));
        let shape = Shape::group(edges.clone().map(|(a, b)| polygon(&[a, b])));
        let body = self.world.add_solid(Solid::new(shape).layers(3)).unwrap();
        self.twins.insert(
            body,
            Twin { layers: 3, ..Twin::of_pieces(edges.map(|(a, b)| Convex::triangle([a, b, b])).collect()) },
        );
        self.fence = Some((body, points));
    }

    pub(crate) fn add(&mut self) {
        let (layers, (shape, twin), rect) = (self.dice.layers(), self.dice.shape(), self.dice.rect());
        let (body, twin) = match self.dice.rng.u8(..10) {
            _ if self.twins.len().is_multiple_of(4) || self.actor().is_none() => {
                let (blocks, collides_with) = (self.dice.rng.bool(), self.dice.layers() | self.dice.layers());
                let max_slope = [0.0, 0.5, 1.0, 1.0, 3.0, f64::INFINITY][self.dice.rng.usize(..6)];
                let actor = Actor::new(rect.pixels())
                    .blocks(blocks)
                    .collides_with(collides_with)
                    .max_slope(max_slope);
                (
                    self.world.add_actor(actor.layers(layers)),
                    Twin { blocks, collides_with, ..Twin::of_box(Kind::Actor, rect) },
                )
            }
            0..3 => (
                self.world.add_sensor(Sensor::new(shape).layers(layers)),
                Twin { kind: Kind::Sensor, blocks: false, ..twin },
            ),
            3..6 if twin.is_box || self.dice.slants => {
                let face = SIDES[self.dice.rng.usize(..4)];
                (
                    self.world.add_solid(Solid::new(shape).layers(layers).one_way(face)),
                    Twin { one_way: Some(face), ..twin },
                )
            }
            _ => (self.world.add_solid(Solid::new(shape).layers(layers)), twin),
        };
        let body = body.unwrap();
        assert_eq!(self.world.rect(body), Ok(twin.rect.pixels()));
        assert!(!self.removed.contains(&body) && self.twins.insert(body, Twin { layers, ..twin }).is_none());
    }

    pub(crate) fn remove(&mut self) -> Option<()> {
        let body = self.pick(|_| true).filter(|_| self.twins.len() > 5)?;
        self.world.remove(body).unwrap();
        self.twins.remove(&body);
        self.removed.push(body);
        self.note_overlaps();
        self.changed.retain(|pair| !pair.contains(&body) || self.reported.contains(pair));
        assert!(self.world.bodies().eq(self.twins.keys().copied()));
        Some(())
    }

    pub(crate) fn move_to(&mut self) -> Option<()> {
        let body = if self.dice.rng.bool() { self.actor()? } else { self.pick(|_| true)? };
        let (twin, corner) = (self.twins.get_mut(&body)?, self.dice.place());
        let by = sub(corner, twin.rect.min);
        let fits = twin.rect.shifted(by).max.iter().all(|&edge| edge <= crate::LIMIT);
        assert_eq!(self.world.move_to(body, pixels(corner)).is_ok(), fits);
        if fits {
            twin.shift(by);
            twin.carry = [0; 2];
        }
        Some(())
    }

    pub(crate) fn set_tile(&mut self) -> Option<()> {
        let body = self.pick(|twin| twin.grid.is_some())?;
        let twin = self.twins.get_mut(&body)?;
        let grid = twin.grid.as_mut()?;
        let (index, id) = (self.dice.rng.usize(..grid.ids.len()), self.dice.tile_id());
        let (col, row) = ((index % grid.cols) as i32, (index / grid.cols) as i32);
        assert_eq!(self.world.tile(body, col, row).unwrap() != 0, grid.ids[index] != 0);
        self.world.set_tile(body, col, row, id).unwrap();
        grid.ids[index] = id;
        twin.lay_cells();
        Some(())
    }

    pub(crate) fn set_layers(&mut self) -> Option<()> {
        let (body, layers) = (self.pick(|_| true)?, self.dice.layers());
        let twin = self.twins.get_mut(&body)?;
        if twin.kind == Kind::Actor && self.dice.rng.bool() {
            self.world.set_collides_with(body, layers).unwrap();
            twin.collides_with = layers;
        } else {
            self.world.set_layers(body, layers).unwrap();
            twin.layers = layers;
        }
        Some(())
    }

    pub(crate) fn resize(&mut self) -> Option<()> {
        let (body, size) = (self.pick(|twin| twin.is_box)?, self.dice.size());
        let anchors = [(Anchor::TopLeft, [0, 0]), (Anchor::Bottom, [1, 2]), (Anchor::Right, [2, 1])];
        let (anchor, halves) = anchors[self.dice.rng.usize(..3)];
        let (old, is_actor) = (self.twins[&body].rect, self.twins[&body].kind == Kind::Actor);
        let corner = [0, 1]
            .map(|axis| old.min[axis] + old.size()[axis] * halves[axis] / 2 - size[axis] * halves[axis] / 2);
        let new = Convex::rect(corner, size);
        let has_room = !is_actor
            || old.holds(&new)
            || is_free(&self.blockers(body, &|_| Response::Slide, Response::Slide), &new);
        let in_range = Convex::rect([-crate::LIMIT; 2], [2 * crate::LIMIT; 2]).holds(&new);
        assert_eq!(
            self.world.resize(body, pixels(size), anchor).ok(),
            (in_range || !has_room).then_some(has_room)
        );
        if has_room && in_range {
            let twin = self.twins.get_mut(&body)?;
            (twin.rect, twin.pieces) = (new, vec![(new, None)]);
        }
        Some(())
    }

    /// The original is wrecked, and the game goes on in its copy.
    pub(crate) fn roll_back(&mut self) {
        let (copy, before) = (self.world.copy(), self.world.checksum());
        for (&body, twin) in &self.twins {
            assert_eq!(copy.rect(body), Ok(twin.rect.pixels()));
            if twin.grid.is_some() {
                let sum = self.world.checksum();
                self.world.set_tile(body, 0, 0, u32::from(self.world.tile(body, 0, 0) == Ok(0))).unwrap();
                assert_ne!(self.world.checksum(), sum);
            }
            self.world.remove(body).unwrap();
        }
        assert!(copy.checksum() == before && self.world.checksum() != before);
        self.world = copy;
    }

    pub(crate) fn bad_call(&mut self) -> Option<()> {
        let (actor, solid) = (self.actor()?, self.pick(|twin| twin.kind == Kind::Solid)?);
        let bad = [f64::NAN, f64::INFINITY, -1e300, 8_388_609.0][self.dice.rng.usize(..4)];
        let (gone, world) = (*self.removed.last()?, &mut self.world);
        let (before, unread): (_, Vec<_>) = (world.checksum(), world.peek_events().collect());
        let refusals = [
            world.add_solid(Rect::new(0.0, 0.0, bad, 1.0)).is_err(),
            world.add_sensor(Sensor::new(Rect::new(0.0, 0.0, 1.0, 1.0)).at((bad, 0.0))).is_err(),
            world.add_actor(Rect::new(0.0, bad, 1.0, 1.0)).is_err(),
            world.add_actor(Actor::new(Rect::new(0.0, 0.0, 1.0, 1.0)).max_slope(-1.0)).is_err(),
            world.move_by(actor, (0.0, bad)).is_err(),
            world.move_by(solid, (0.0, 1.0)).is_err(),
            world.move_by(gone, (0.0, 1.0)).is_err(),
            world.walk(actor, (1.0, 1.0), Walk::new().step_up(bad)).is_err(),
            world.move_actors(&[actor, actor], &[(1.0, 1.0), (bad, 0.0)], Response::Slide).is_err(),
            world.move_actors(&[actor, gone], &[(1.0, 1.0); 2], Response::Slide).is_err(),
            world.move_actors(&[actor], &[(1.0, 1.0); 2], Response::Slide).is_err(),
            world.move_solids(&[solid, solid], &[(1.0, 1.0); 2]).is_err(),
            world.move_solids(&[solid, actor], &[(1.0, 1.0); 2]).is_err(),
            world.move_solids(&[solid], &[(4_194_304.0, 4_194_304.0)]).is_err(),
            world.move_to(solid, (bad, 0.0)).is_err(),
            world.resize(actor, (bad, 1.0), Anchor::Center) != Ok(true),
            world.set_tile(solid, i32::MIN, i32::MAX, 1).is_err(),
            world.set_layers(gone, 1).is_err(),
            world.remove(gone).is_err(),
            world.raycast((0.0, 0.0), (bad, 0.0), Filter::new()).is_err(),
            world.cast(Rect::new(0.0, 0.0, 1.0, 1.0), (bad, 0.0), Filter::new()).is_err(),
            world.query(Rect::new(0.0, 0.0, -1.0, 1.0), Filter::new()).is_err(),
            world.touching(solid, SIDES[0]).is_err(),
        ];
        assert_eq!(refusals.iter().position(|refused| !refused), None);
        assert!(world.checksum() == before && world.peek_events().eq(unread));
        Some(())
    }
}
