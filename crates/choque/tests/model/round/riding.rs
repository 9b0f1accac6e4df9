//! Sensors of every shape on bodies that move in one call. Nothing blocks, so each way is known.

use std::collections::BTreeMap;

use choque::EventKind::{Enter, Exit};
use choque::{Body, EventKind, Kind, MoveOptions, Response, Sensor, Solid, World};

use super::convex::{Convex, END, Xy, add, pixels, sub};
use super::dice::{Dice, LIMIT};
use super::twin::actor_of;
use crate::runner::{Tally, play_worlds};

/// The layer of the solids, which no actor notices.
const UNNOTICED: u32 = 4;

struct Twin {
    kind: Kind,
    pieces: Vec<Convex>,
    corner: Xy,
    layers: u32,
    collides_with: Option<u32>,
    host: Option<Body>,
    owner: Option<Body>,
}

struct Scene {
    world: World,
    twins: BTreeMap<Body, Twin>,
    dice: Dice,
    tally: Tally,
}

type Events = Vec<([Body; 2], EventKind)>;

fn events(world: &World) -> Events {
    world.peek_events().map(|event| ([event.sensor(), event.actor()], event.kind())).collect()
}

impl Scene {
    fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        // Everything stays well within the limits, where a riding sensor would be left behind.
        dice.scale = dice.scale.min(LIMIT / 16);
        dice.arena = Convex::rect([-2 * dice.scale; 2], [4 * dice.scale; 2]);
        let mut scene = Self { world: World::new(), twins: BTreeMap::new(), dice, tally: Tally::default() };
        [Kind::Actor, Kind::Solid, Kind::Actor, Kind::Solid, Kind::Actor]
            .into_iter()
            .for_each(|kind| scene.add_host(kind));
        (0..6).for_each(|_| scene.add_sensor());
        scene
    }

    fn bodies(&self, wanted: impl Fn(&Twin) -> bool) -> Vec<Body> {
        self.twins.iter().filter(|(_, twin)| wanted(twin)).map(|(&body, _)| body).collect()
    }

    fn any_host(&mut self) -> Option<Body> {
        let hosts = self.bodies(|twin| twin.kind != Kind::Sensor);
        self.dice.rng.choice(hosts)
    }

    fn add_host(&mut self, kind: Kind) {
        let (convex, layers, noticed) = (self.dice.mover(), self.dice.layers(), self.dice.layers());
        let owner = self.any_host().filter(|_| kind == Kind::Actor && self.dice.one_in(4));
        let actor = owner.into_iter().fold(actor_of(&convex), choque::Actor::owner);
        let body = match kind {
            Kind::Actor => self.world.add_actor(actor.layers(layers).collides_with(noticed)),
            _ => self.world.add_solid(Solid::new(convex.pixels()).layers(UNNOTICED)),
        };
        let (corner, pieces, collides_with) = (convex.min, vec![convex], Some(noticed));
        self.twins
            .insert(body.unwrap(), Twin { kind, pieces, corner, layers, collides_with, host: None, owner });
    }

    fn add_sensor(&mut self) {
        let (shape, pieces) = self.dice.shape(None, true);
        let pieces: Vec<_> = pieces.into_iter().map(|piece| piece.convex).collect();
        // A bare segment could lie in a seam between the twin's pieces of another shape.
        if pieces.iter().any(|piece| piece.radius == 0 && piece.vertices().count() < 3) {
            return self.add_sensor();
        }
        let (layers, host) = (self.dice.layers(), self.any_host().filter(|_| !self.dice.one_in(5)));
        let collides_with = Some(self.dice.layers()).filter(|_| !self.dice.one_in(3));
        let mut sensor =
            collides_with.into_iter().fold(Sensor::new(shape).layers(layers), Sensor::collides_with);
        if let Some(host) = host {
            sensor = sensor.on(host).at(pixels(sub([0, 0], self.twins[&host].corner)));
        }
        let twin =
            Twin { kind: Kind::Sensor, pieces, corner: [0; 2], layers, collides_with, host, owner: None };
        self.twins.insert(self.world.add_sensor(sensor).unwrap(), twin);
    }

    fn senses(&self, [sensor, other]: [Body; 2]) -> bool {
        let (ours, theirs) = (&self.twins[&sensor], &self.twins[&other]);
        let is_on_layers = ours.collides_with.unwrap_or(!0) & theirs.layers != 0;
        let owner_of = |host: Option<Body>| self.twins[&host?].owner;
        match (ours.kind, theirs.kind, theirs.host) {
            (Kind::Sensor, Kind::Actor, _) => {
                let is_own = ours.host.is_some_and(|host| host == other || Some(host) == theirs.owner);
                is_on_layers && theirs.collides_with.unwrap() & ours.layers != 0 && !is_own
            }
            (Kind::Sensor, Kind::Sensor, host @ Some(_)) => {
                let is_own = [ours.host, owner_of(ours.host)].contains(&host)
                    || (ours.host.is_some() && owner_of(host) == ours.host);
                is_on_layers && ours.collides_with.is_some() && !is_own
            }
            _ => false,
        }
    }

    fn pairs(&self) -> Vec<[Body; 2]> {
        let all = self.twins.keys().flat_map(|&a| self.twins.keys().map(move |&b| [a, b]));
        all.filter(|&pair| self.senses(pair)).collect()
    }

    /// Whether the first of a pair, shifted by `from`, overlaps the second at any time in a move.
    fn meets(&self, pair: [Body; 2], from: Xy, delta: Xy) -> bool {
        let [ours, theirs] = pair.map(|body| &self.twins[&body].pieces);
        let is_met = |swept: Convex| theirs.iter().any(|piece| piece.overlaps(&swept));
        ours.iter().map(|piece| piece.shifted(from)).any(|piece| {
            let ends: Vec<_> = piece.vertices().collect();
            match ends[..] {
                _ if delta == [0, 0] => is_met(piece),
                // A capsule that moves along itself sweeps a longer one.
                [a, b] if (b[0] - a[0]) * delta[1] == (b[1] - a[1]) * delta[0] => {
                    let points = [a, b, add(a, delta), add(b, delta)];
                    let ends = [points.iter().min(), points.iter().max()].map(|end| *end.unwrap());
                    is_met(Convex::new(&ends, piece.radius))
                }
                _ => is_met(piece.swept(delta, END)),
            }
        })
    }

    /// The events of some moves. If a body makes several, no other moves.
    fn expected(&mut self, moves: &[(Body, Xy)]) -> Events {
        let mut expected = Events::new();
        for pair in self.pairs() {
            let [ours, theirs] = pair.map(|body| {
                let mover = self.twins[&body].host.unwrap_or(body);
                Vec::from_iter(moves.iter().filter(|it| it.0 == mover).map(|it| it.1))
            });
            let legs = match (&ours[..], &theirs[..]) {
                (&[a], &[b]) => vec![sub(a, b)],
                _ => ours.iter().copied().chain(theirs.iter().map(|&leg| sub([0, 0], leg))).collect(),
            };
            let (mut offset, mut has_met) = ([0, 0], false);
            for leg in legs {
                has_met |= self.meets(pair, offset, leg);
                offset = add(offset, leg);
            }
            let kinds: &[_] = match [[0, 0], offset].map(|at| self.meets(pair, at, [0, 0])) {
                [false, true] => &[Enter],
                [true, false] => &[Exit],
                [false, false] if has_met => &[Enter, Exit],
                _ => &[],
            };
            let is_pass = kinds.len() == 2;
            self.tally.note("a pass as both move", is_pass && !ours.is_empty() && !theirs.is_empty());
            self.tally.note("a pass on a way that turns", is_pass && ours.len() + theirs.len() > 2);
            self.tally.note("a pass of two sensors", is_pass && self.twins[&pair[1]].kind == Kind::Sensor);
            expected.extend(kinds.iter().map(|&kind| (pair, kind)));
        }
        expected
    }

    fn delta(&mut self) -> Xy {
        let most = self.dice.one_of(&[1, 4, 16, 32]) * self.dice.scale / 8;
        self.dice.slant(most)
    }

    /// Makes one call in a copy of the world, and checks its events.
    fn call(&mut self) {
        let choice = self.dice.rng.u8(..5);
        let mut bodies = self.bodies(|twin| twin.kind == if choice == 0 { Kind::Solid } else { Kind::Actor });
        self.dice.rng.shuffle(&mut bodies);
        let (first, others) = (bodies[0], bodies[1..].to_vec());
        let sensors_stand = self.twins.values().any(|twin| twin.kind == Kind::Sensor && twin.host.is_none());
        match choice {
            1 => bodies.truncate(1),
            // A sensor that doesn't ride would count each of these moves by itself.
            2 if !sensors_stand && self.twins.values().any(|twin| twin.host == Some(first)) => {
                bodies = vec![first; 3]
            }
            _ => {}
        }
        let moves: Vec<_> = bodies.iter().map(|&body| (body, self.delta())).collect();
        let (mut world, deltas) = (self.world.copy(), Vec::from_iter(moves.iter().map(|it| pixels(it.1))));
        match choice {
            0 => _ = world.move_solids(&bodies, &deltas).unwrap(),
            1 => _ = world.move_by(first, deltas[0]).unwrap(),
            3 => {
                _ = world
                    .move_actors(&bodies, &deltas, MoveOptions::new().respond(|_| Response::Cross))
                    .unwrap()
            }
            _ => _ = world.move_actors(&bodies, &deltas, Response::Slide).unwrap(),
        }
        world.validate();
        assert_eq!(events(&world), self.expected(&moves), "call {choice}: {moves:?}");
        self.tally.moves += moves.len() as u64;
        if choice == 1 {
            self.check_mirror(&world, &others, sub([0, 0], moves[0].1));
        }
        self.check_removal(world);
    }

    /// Among the actors and what rides on them, it makes no difference if the others move the opposite way instead.
    fn check_mirror(&mut self, moved: &World, others: &[Body], back: Xy) {
        let mut mirror = self.world.copy();
        mirror.move_actors(others, &vec![pixels(back); others.len()], Response::Slide).unwrap();
        let is_mirrored =
            |body: &Body| self.twins[&self.twins[body].host.unwrap_or(*body)].kind == Kind::Actor;
        let [ours, theirs] = [moved, &mirror].map(|world| {
            Events::from_iter(events(world).into_iter().filter(|event| event.0.iter().all(is_mirrored)))
        });
        assert_eq!(ours, theirs);
        self.tally.note("a mirror with events", !ours.is_empty());
    }

    /// A removal keeps every unread event, and ends each open overlap of the body and of its sensors.
    fn check_removal(&mut self, mut world: World) {
        let (body, mut expected) = (self.any_host().unwrap(), events(&world));
        let is_gone = |it: &Body| *it == body || self.twins[it].host == Some(body);
        for pair in self.pairs().into_iter().filter(|pair| pair.iter().any(is_gone)) {
            let unread = expected.iter().rfind(|event| event.0 == pair);
            if unread.map_or_else(|| self.meets(pair, [0, 0], [0, 0]), |event| event.1 == Enter) {
                expected.push((pair, Exit));
            }
        }
        expected.sort_by_key(|event| event.0);
        assert_eq!(world.remove(body), Ok(true));
        assert_eq!(events(&World::from_bytes(&world.to_bytes()).unwrap()), expected);
        self.tally.note("events of a removed body", expected.iter().any(|event| event.0.iter().any(is_gone)));
    }
}

#[test]
fn riding_sensors_are_judged_by_relative_motion() {
    let play = |seed| {
        let mut scene = Scene::new(seed);
        let inside = scene.pairs().into_iter().filter(|&pair| scene.meets(pair, [0, 0], [0, 0]));
        assert_eq!(events(&scene.world), Events::from_iter(inside.map(|pair| (pair, Enter))));
        scene.world.events();
        (0..8).for_each(|_| scene.call());
        scene.tally
    };
    play_worlds("riding", 5, play).assert_reached(&[
        "a pass as both move",
        "a pass on a way that turns",
        "a pass of two sensors",
        "a mirror with events",
        "events of a removed body",
    ]);
}
