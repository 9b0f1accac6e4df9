//! Calls that change the world without a move.

use choque::{Actor, Anchor, Body, Filter, Kind, MoveOptions, Rect, Response, Sensor, Side, Walk};

use crate::Model;
use crate::geometry::{Convex, EVERYWHERE, outward, pixels, sub};
use crate::hits::ROUNDING;
use crate::options::SLIDE;
use crate::twin::Piece;

impl Model {
    pub(crate) fn move_to(&mut self) -> Option<()> {
        let body = if self.dice.rng.bool() { self.actor()? } else { self.pick(|_| true)? };
        let (corner, twin) = (self.spot(), self.twins.get_mut(&body)?);
        let by = sub(corner, twin.rect.min);
        let fits = EVERYWHERE.holds(&twin.rect.shifted(by).grown([twin.overhang; 2]));
        assert_eq!(self.world.move_to(body, pixels(corner)).is_ok(), fits);
        if fits {
            twin.shift(by);
            twin.carry = Some([0; 2]);
        }
        self.note_change(body);
        Some(())
    }

    pub(crate) fn set_tile(&mut self) -> Option<()> {
        let (body, spot, id) = (self.pick(|twin| twin.grid.is_some())?, self.spot(), self.dice.tile_id());
        let twin = self.twins.get_mut(&body)?;
        let grid = twin.grid.as_mut()?;
        let anywhere = grid.size().map(|size| self.dice.rng.i64(0..size));
        let cell = grid.cell_near(if self.dice.rng.bool() { anywhere } else { sub(spot, twin.rect.min) });
        let [col, row] = cell.map(|at| at as i32);
        assert_eq!(self.world.tile(body, col, row), Ok(grid.get(cell)));
        for [col, row] in grid.set(cell, id) {
            self.world.set_tile(body, col as i32, row as i32, id).unwrap();
        }
        assert_eq!(self.world.tile(body, col, row), Ok(grid.get(cell)));
        twin.pieces = grid.pieces(twin.rect.min);
        self.note_change(body);
        Some(())
    }

    fn note_change(&mut self, body: Body) {
        self.read_back(body);
        self.note_overlaps(body);
    }

    pub(crate) fn set_layers(&mut self) -> Option<()> {
        let (body, layers) = (self.pick(|_| true)?, self.dice.layers());
        let twin = self.twins.get_mut(&body)?;
        if twin.kind != Kind::Solid && self.dice.rng.bool() {
            self.world.set_collides_with(body, layers).unwrap();
            twin.collides_with = layers;
        } else {
            self.world.set_layers(body, layers).unwrap();
            twin.layers = layers;
        }
        self.note_change(body);
        Some(())
    }

    pub(crate) fn set_tag(&mut self) -> Option<()> {
        let (body, tag, before) = (self.pick(|_| true)?, self.dice.tag(), self.world.checksum());
        self.world.set_tag(body, tag).unwrap();
        self.twins.get_mut(&body)?.tag = tag;
        self.read_back(body);
        assert_eq!(self.world.checksum(), before);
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
        let (resized, in_range) =
            (self.world.resize(body, pixels(size), anchor).ok(), EVERYWHERE.holds(&new));
        let has_room = !is_actor
            || old.holds(&new)
            || self.has_room(body, &new)
                && !self.grows_through_ledge(body, &new).unwrap_or(resized == Some(false));
        assert_eq!(resized, (in_range || !has_room).then_some(has_room), "from {old:?} to {new:?}");
        if has_room && in_range {
            let twin = self.twins.get_mut(&body)?;
            (twin.rect, twin.pieces) = (new, vec![Piece::plain(new)]);
        }
        self.note_change(body);
        Some(())
    }

    /// Whether a new box reaches through a one-way face that the actor rests on. `None` if the twin can't tell,
    /// as beside a one-way polygon or mask.
    fn grows_through_ledge(&self, actor: Body, new: &Convex) -> Option<bool> {
        let old = self.twins[&actor].rect;
        let blockers = self.blockers(actor, SLIDE, old.hull(new).grown([ROUNDING; 2]));
        let ledges = blockers.iter().filter_map(|it| Some((it.piece.convex, it.piece.one_way?, it.body?)));
        let is_plain = |body: Body| self.twins[&body].is_box || self.twins[&body].one_way.is_none();
        let rests_on = |(ledge, face, _): &(Convex, Side, Body)| {
            let into = sub([0, 0], outward(*face));
            !ledge.overlaps(&old) && ledge.overlaps(&old.shifted(into))
        };
        let is_entered = |(under, face, _): (Convex, Side, Body)| {
            let level = |ledge: &Convex| ledge.shadow(outward(face)).1;
            ledges.clone().any(|it| it.1 == face && level(&it.0) == level(&under) && it.0.overlaps(new))
        };
        let is_near_slant = blockers.iter().any(|it| {
            let is_odd = !it.piece.convex.is_box() || it.body.is_some_and(|body| !is_plain(body));
            is_odd && it.piece.convex.overlaps(&old.grown([ROUNDING; 2]))
        });
        let is_in_ledge = ledges.clone().any(|it| it.0.overlaps(new));
        (!is_near_slant || !is_in_ledge).then(|| ledges.clone().filter(rests_on).any(is_entered))
    }

    /// The original is wrecked, and the game goes on in its copy.
    pub(crate) fn roll_back(&mut self) {
        let (copy, before) = (self.world.copy(), self.world.checksum());
        for (&body, twin) in &self.twins {
            assert_eq!(copy.rect(body), Ok(twin.rect.pixels()));
            if let Some(grid) =
                twin.grid.as_ref().filter(|_| self.dice.one_in(self.twins.len() as u32 / 50 + 1))
            {
                let (sum, [col, row]) = (self.world.checksum(), grid.first.map(|at| at as i32));
                self.world.set_tile(body, col, row, u32::from(grid.get(grid.first) == 0)).unwrap();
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
        let (gone, world) = (*self.dice.rng.choice(self.removed.keys())?, &mut self.world);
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
            world.walk(actor, (1.0, 1.0), Walk::new().response(Response::Bounce)).is_err(),
            world.walk_actors(&[actor, gone], &[(1.0, 1.0); 2], Walk::new()).is_err(),
            world.move_with(actor, (1.0, 1.0), MoveOptions::new().corner_nudge(bad)).is_err(),
            world.push_out(actor, bad).is_err(),
            world.separation(&[actor, actor]).is_err(),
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
            world.set_tag(gone, 1).is_err(),
            world.shape(gone).is_err(),
            world.remove(gone) == Ok(false),
            world.raycast((0.0, 0.0), (bad, 0.0), Filter::new()).is_err(),
            world.cast(Rect::new(0.0, 0.0, 1.0, 1.0), (bad, 0.0), Filter::new()).is_err(),
            world.query(Rect::new(0.0, 0.0, -1.0, 1.0), Filter::new()).is_err(),
            world.touching(solid, Side::Top).is_err(),
        ];
        assert_eq!(refusals.iter().position(|refused| !refused), None);
        assert!(world.checksum() == before && world.peek_events().eq(unread));
        Some(())
    }
}
