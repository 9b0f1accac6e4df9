//! Adding and removing bodies.

use choque::{Actor, Body, Kind, Sensor, Shape, Side, Solid};

use crate::Model;
use crate::dice::{Dice, within_limits};
use crate::geometry::{Convex, PX, Xy, add};
use crate::shapes::{block, polygon, sides};
use crate::twin::{Tileset, Twin};

const SIDES: [Side; 4] = [Side::Top, Side::Bottom, Side::Left, Side::Right];

/// Boxes of one kind and about one size. The index keeps such bodies together, and hashes only when they are many.
#[derive(Clone, Copy)]
pub(crate) struct Family {
    kind: Kind,
    size: Xy,
    layers: u32,
    /// Members lie at most `spread` from `centre`.
    centre: Xy,
    spread: i64,
}

impl Family {
    pub(crate) fn new(kind: Kind, dice: &mut Dice) -> Self {
        let (long, thin) = (dice.length(64 * PX, 200 * PX), dice.length(PX, 4 * PX));
        let size = match dice.rng.u8(..8) {
            0 => [long, thin],
            1 => [thin, long],
            2 if kind != Kind::Actor => [dice.side() / 8; 2],
            _ => [dice.one_of(&[4, 2 * PX, 8 * PX, 8 * PX, 16 * PX]); 2],
        };
        // The least spread heaps them in one cell.
        let spread = dice.one_of(&[4 * PX, 64 * PX, 128 * PX, dice.side() / 2, dice.side() / 2]);
        let centre = if spread < dice.side() / 2 { dice.place() } else { dice.arena.centre() };
        Self { kind, size, layers: dice.layers(), centre, spread }
    }

    fn member(&self, dice: &mut Dice) -> Convex {
        let size = self.size.map(|size| dice.length(size / 2, size));
        Convex::rect(within_limits(dice.place_near(self.centre, self.spread), size), size)
    }
}

impl Model {
    pub(crate) fn add_fence(&mut self) {
        let points = self.dice.star(self.dice.arena.centre(), self.dice.side() * 14 / 64);
        let shape = Shape::group(sides(&points).map(|ends| polygon(&ends)));
        let twin = Twin::of_pieces(sides(&points).map(|[a, b]| Convex::triangle([a, b, b])).collect());
        self.fence = Some((self.insert(shape, Twin { layers: 3, ..twin }), points));
    }

    /// Adds or removes bodies until there are `count`.
    pub(crate) fn populate(&mut self, count: usize) {
        while self.twins.len() < count {
            self.add();
        }
        while self.twins.len() > count && self.remove().is_some() {}
        assert!(self.world.bodies().eq(self.twins.keys().copied()));
    }

    pub(crate) fn add(&mut self) {
        let (kind, layers, (shape, twin)) = if self.dice.is_large() && !self.dice.one_in(8) {
            let family = self.dice.one_of(&self.families);
            let layers = if self.dice.one_in(16) { self.dice.layers() } else { family.layers };
            (family.kind, layers, block(family.member(&mut self.dice)))
        } else if self.twins.len().is_multiple_of(4) || self.actor().is_none() {
            (Kind::Actor, self.dice.layers(), block(Convex::rect(self.spot(), self.dice.size())))
        } else {
            (
                if self.dice.rng.u8(..10) < 3 { Kind::Sensor } else { Kind::Solid },
                self.dice.layers(),
                self.shape(),
            )
        };
        let mut twin = Twin { kind, layers, blocks: kind == Kind::Solid, tag: self.dice.tag(), ..twin };
        let one_way_odds = if self.dice.is_large() { 10 } else { 3 };
        match kind {
            Kind::Actor => {
                twin.max_slope = self.dice.max_slope();
                twin.owner = self.dice.one_in(4).then(|| self.pick(|_| true)).flatten();
                twin.blocks = self.dice.rng.bool();
                twin.collides_with = self.dice.layers() | self.dice.layers();
            }
            // The small steps of a one-way mask are ramps, which `stairs` checks.
            Kind::Solid if twin.grid.as_ref().is_some_and(|grid| grid.tileset == Tileset::Mask) => {}
            Kind::Solid if (twin.is_box || self.dice.slants) && self.dice.one_in(one_way_odds) => {
                twin.one_way = Some(self.dice.one_of(&SIDES));
            }
            _ => {}
        }
        self.insert(shape, twin);
    }

    fn shape(&mut self) -> (Shape, Twin) {
        let place = self.spot();
        match self.dice.rng.u8(..if self.dice.is_large() { 12 } else { 200 }) {
            0 => self.dice.large_mask(place),
            1 => self.dice.large_tiles(place),
            _ => self.dice.shape(place),
        }
    }

    fn insert(&mut self, shape: Shape, twin: Twin) -> Body {
        let Twin { layers, tag, .. } = twin;
        let body = match twin.kind {
            Kind::Actor => {
                let actor = Actor::new(twin.rect.pixels()).layers(layers).tag(tag).max_slope(twin.max_slope);
                let actor = twin.owner.into_iter().fold(actor, Actor::owner);
                self.world.add_actor(actor.blocks(twin.blocks).collides_with(twin.collides_with))
            }
            Kind::Sensor => self.world.add_sensor(Sensor::new(shape).layers(layers).tag(tag)),
            _ => {
                let solid = Solid::new(shape).layers(layers).tag(tag);
                self.world.add_solid(twin.one_way.into_iter().fold(solid, Solid::one_way))
            }
        };
        let body = body.unwrap();
        let twin = Twin { id: Some(body), ..twin };
        assert!(!self.removed.contains_key(&body) && self.twins.insert(body, twin).is_none());
        self.read_back(body);
        self.note_overlaps(body);
        body
    }

    pub(crate) fn remove(&mut self) -> Option<()> {
        let body = self.pick(|_| true).filter(|_| self.twins.len() > 5)?;
        assert_eq!([(); 2].map(|()| self.world.remove(body)), [Ok(true), Ok(false)]);
        self.removed.insert(body, self.twins.remove(&body)?.tag);
        self.forget_overlaps(body);
        let (is_remembered, has_unread) = (self.world.remembers(body), self.overlaps.has_unread(body));
        let is_named = self.world.peek_events().any(|event| [event.sensor(), event.actor()].contains(&body));
        assert_eq!(is_remembered, is_named);
        assert!(is_remembered == has_unread || (is_remembered && self.overlaps.unseen_passes));
        assert!(!self.world.contains(body) && self.world.bodies().len() == self.twins.len());
        Some(())
    }

    /// A place for a body or a question. A large arena is mostly empty, so there it is usually beside a body.
    pub(crate) fn spot(&mut self) -> Xy {
        let beside = self.dice.is_large() && !self.dice.one_in(4);
        // Grids hold most of the pieces, so they get more than their share.
        let wants_grid = self.dice.one_in(3);
        match beside.then(|| self.pick(|twin| twin.pieces.len() > if wants_grid { 25 } else { 0 })).flatten()
        {
            Some(body) => {
                let piece = self.dice.one_of(&self.twins[&body].pieces).convex;
                let point = add(piece.min, piece.size().map(|size| self.dice.length(0, size)));
                self.dice.place_near(point, 12 * PX)
            }
            None => self.dice.place(),
        }
    }
}
