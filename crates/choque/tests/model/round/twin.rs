//! What the model knows of each body, and the edits that change it.

use std::collections::BTreeSet;

use choque::{Actor, Body, EventKind, Kind, Sensor, Shape, Side, Solid, World};

use super::Model;
use super::convex::{Convex, Xy, add, corner, direction, floats, pixels, sub};
use super::shapes::{Piece, capsule, circle};

#[derive(Clone, Debug)]
pub(super) struct Twin {
    pub(super) kind: Kind,
    pub(super) pieces: Vec<Piece>,
    pub(super) layers: u32,
    pub(super) collides_with: u32,
    pub(super) blocks: bool,
    pub(super) owner: Option<Body>,
    /// Its last move. To repeat it, as gravity does, brings an actor to rest in tight places.
    pub(super) heading: Xy,
}

impl Twin {
    fn new(kind: Kind, pieces: Vec<Piece>, layers: u32) -> Self {
        Self {
            kind,
            pieces,
            layers,
            collides_with: 0,
            blocks: kind == Kind::Solid,
            owner: None,
            heading: [0; 2],
        }
    }

    /// An actor's one piece.
    pub(super) fn convex(&self) -> &Convex {
        &self.pieces[0].convex
    }

    pub(super) fn shift(&mut self, delta: Xy) {
        self.pieces.iter_mut().for_each(|piece| piece.convex = piece.convex.shifted(delta));
    }

    pub(super) fn overlaps(&self, convex: &Convex) -> bool {
        self.pieces.iter().any(|piece| piece.convex.overlaps(convex))
    }

    /// The same, but for one-way pieces.
    pub(super) fn obstructs(&self, convex: &Convex) -> bool {
        self.pieces.iter().any(|piece| piece.one_way.is_none() && piece.convex.overlaps(convex))
    }
}

pub(super) fn actor_of(convex: &Convex) -> Actor {
    match convex.radius {
        0 => Actor::new(convex.pixels()),
        radius => Actor::circle(circle(add(convex.min, [radius; 2]), radius)),
    }
}

impl Model {
    pub(super) fn notices(&self, actor: Body, other: Body) -> bool {
        let (ours, theirs) = (&self.twins[&actor], &self.twins[&other]);
        actor != other
            && ours.collides_with & theirs.layers != 0
            && ours.owner != Some(other)
            && theirs.owner != Some(actor)
    }

    pub(super) fn is_blocked_by(&self, actor: Body, other: Body) -> bool {
        self.twins[&other].blocks && self.notices(actor, other)
    }

    pub(super) fn is_free(&self, actor: Body, place: &Convex) -> bool {
        !self.twins.iter().any(|(&other, twin)| twin.obstructs(place) && self.is_blocked_by(actor, other))
            && !self.walls.iter().any(|wall| wall.convex.overlaps(place))
    }

    pub(super) fn pick(&mut self, kind: Option<Kind>) -> Option<Body> {
        let fence = self.fence.as_ref().map(|fence| fence.0);
        let wanted = |(body, twin): &(&Body, &Twin)| {
            kind.is_none_or(|kind| kind == twin.kind) && Some(**body) != fence
        };
        self.dice.rng.choice(self.twins.iter().filter(wanted).map(|(&body, _)| body).collect::<Vec<_>>())
    }

    pub(super) fn add(&mut self) {
        let layers = self.dice.layers();
        let kind = self.dice.one_of(&[
            Kind::Actor,
            Kind::Actor,
            Kind::Solid,
            Kind::Solid,
            Kind::Solid,
            Kind::Sensor,
        ]);
        if kind == Kind::Actor {
            return self.add_actor(layers);
        }
        let one_way = (kind == Kind::Solid && self.dice.one_in(5))
            .then(|| self.dice.one_of(&[Side::Top, Side::Top, Side::Bottom, Side::Left, Side::Right]));
        let (shape, pieces) = self.dice.shape(one_way, true);
        let body = match one_way {
            Some(side) => self.world.add_solid(Solid::new(shape).layers(layers).one_way(side)),
            None if kind == Kind::Solid => self.world.add_solid(Solid::new(shape).layers(layers)),
            None => self.world.add_sensor(Sensor::new(shape).layers(layers)),
        };
        self.twins.insert(body.unwrap(), Twin::new(kind, pieces, layers));
    }

    fn add_actor(&mut self, layers: u32) {
        let twin = Twin {
            collides_with: self.dice.one_of(&[3, 3, 3, 1]),
            blocks: !self.dice.one_in(3),
            owner: self.pick(None).filter(|_| self.dice.one_in(8)),
            ..Twin::new(Kind::Actor, vec![Piece::firm(self.dice.mover())], layers)
        };
        let actor =
            actor_of(twin.convex()).layers(layers).collides_with(twin.collides_with).blocks(twin.blocks);
        let body = self.world.add_actor(twin.owner.map_or(actor, |owner| actor.owner(owner))).unwrap();
        self.twins.insert(body, twin);
        self.place(body);
    }

    /// A ring of segments or thin capsules, which is never edited.
    pub(super) fn add_fence(&mut self) {
        let Convex { min, max, .. } = self.dice.arena;
        let points = self.dice.ring(add(min, max).map(|sum| sum / 2), (max[0] - min[0]) / 2 - 4);
        let radius = self.dice.one_of(&[0, 1, 3]);
        let sides = (0..4).map(|at| [points[at], points[(at + 1) % 4]]);
        let shape = Shape::group(sides.clone().map(|[a, b]| capsule(a, b, radius)));
        let body = self.world.add_solid(Solid::new(shape).layers(3)).unwrap();
        let pieces = sides.map(|ends| Piece::firm(Convex::new(&ends, radius))).collect();
        self.twins.insert(body, Twin::new(Kind::Solid, pieces, 3));
        self.fence = Some((body, points));
    }

    /// Two capsules that close in on a ball's way by a few units, as chance would seldom have it.
    pub(super) fn add_funnel(&mut self, actor: Body, delta: Xy) -> Option<Body> {
        let ball = Some(self.twins[&actor].convex()).filter(|ball| ball.radius > 0 && delta != [0; 2])?;
        let (centre, radius, [x, y]) =
            (ball.vertices().next()?, self.dice.rng.i64(1..4), direction(floats(delta)));
        let spares = [(centre, self.dice.rng.i64(1..3)), (add(centre, delta), self.dice.rng.i64(-2..1))];
        let ends = [-1, 1].map(|side| {
            spares.map(|(at, spare)| {
                add(
                    at,
                    [y, -x]
                        .map(|part| (part * (side * (ball.radius + radius + spare)) as f64).round() as i64),
                )
            })
        });
        let body = self.world.add_solid(Shape::group(ends.map(|[a, b]| capsule(a, b, radius)))).ok()?;
        let pieces = ends.map(|ends| Piece::firm(Convex::new(&ends, radius)));
        self.twins.insert(body, Twin::new(Kind::Solid, pieces.into(), 1));
        Some(body)
    }

    pub(super) fn remove(&mut self, body: Body) {
        self.world.remove(body).unwrap();
        self.twins.remove(&body);
    }

    /// Puts an actor somewhere else, and most often where it is free.
    pub(super) fn place(&mut self, actor: Body) {
        for _ in 0..6 {
            let twin = self.twins.get_mut(&actor).unwrap();
            twin.shift(sub(self.dice.place(), twin.convex().min));
            let convex = self.twins[&actor].convex();
            if self.is_free(actor, convex) {
                break;
            }
        }
        self.world.move_to(actor, pixels(self.twins[&actor].convex().min)).unwrap();
    }

    /// Where the world has an actor.
    pub(super) fn now(&self, actor: Body) -> Convex {
        let (rect, old) = (self.world.rect(actor).unwrap(), self.twins[&actor].convex());
        let now = old.shifted(sub(corner(rect), old.min));
        assert_eq!(now.pixels(), rect);
        now
    }

    /// Takes over the places of the actors that a call has listed. No other may have moved.
    pub(super) fn follow(&mut self, listed: &[Body]) {
        for &actor in listed {
            self.twins.get_mut(&actor).unwrap().pieces[0].convex = self.now(actor);
        }
        for (&actor, twin) in self.twins.iter().filter(|(_, twin)| twin.kind == Kind::Actor) {
            assert_eq!(self.world.rect(actor), Ok(twin.convex().pixels()), "{actor:?} is not in {listed:?}");
        }
    }

    /// Each pair's events alternate, and leave it as it really is. Gives the pairs that had any.
    pub(super) fn events(&mut self) -> BTreeSet<[Body; 2]> {
        let events = self.world.events();
        for event in &events {
            let pair = [event.sensor(), event.actor()];
            let is_entry = event.kind() == EventKind::Enter;
            assert!(
                if is_entry { self.entered.insert(pair) } else { self.entered.remove(&pair) },
                "{events:?}"
            );
            self.reached("an event");
        }
        let of_kind = |kind: Kind| self.twins.iter().filter(move |(_, twin)| twin.kind == kind);
        let inside = of_kind(Kind::Sensor).flat_map(|(&sensor, area)| {
            let inside = of_kind(Kind::Actor).filter(|(_, actor)| area.overlaps(actor.convex()));
            inside.map(move |(&actor, _)| [sensor, actor])
        });
        assert_eq!(self.entered, inside.filter(|&[sensor, actor]| self.notices(actor, sensor)).collect());
        events.iter().map(|event| [event.sensor(), event.actor()]).collect()
    }

    /// Play goes on in the loaded world, which first makes the same moves as the saved one.
    pub(super) fn save_and_load(&mut self) {
        let bytes = self.world.to_bytes();
        let loaded = World::from_bytes(&bytes).unwrap();
        loaded.validate();
        assert!(loaded.to_bytes() == bytes, "saving again gave other bytes");
        let (mut saved, mut copy) = (std::mem::replace(&mut self.world, loaded.copy()), loaded);
        for (&actor, twin) in self.twins.iter().filter(|(_, twin)| twin.kind == Kind::Actor).take(4) {
            assert_eq!(saved.move_by(actor, pixels(twin.heading)), copy.move_by(actor, pixels(twin.heading)));
        }
        assert_eq!(saved.checksum(), copy.checksum());
        self.reached("a reload");
    }
}
