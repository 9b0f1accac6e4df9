//! Choosing a game's next call, from a seed and the state of the released world.

mod dice;
mod shapes;

use choque_released::Rect;
use fastrand::Rng;

use self::dice::Dice;
use self::shapes::{Shapes, TILE_IDS};
use crate::call::{Area, Body, Call, Filter, Id, Kind, Responder, Response, Shape, Walk, Xy};
use crate::released::{arguments, results};
use crate::twins::Twins;

/// How far from the origin a body may lie.
const LIMIT: f64 = 2_097_152.0;

pub struct Chooser {
    dice: Dice,
    shapes: Shapes,
    /// The square in which bodies are put.
    field: Area,
    /// How many bodies the world should have.
    population: usize,
    /// Actors are often moved again, so that they come to rest, and carry fractions from move to move.
    last_actor: Option<Id>,
    removed: Vec<Id>,
}

impl Chooser {
    pub fn new(seed: u64, population: usize, slanted: bool) -> Self {
        let mut dice = Dice(Rng::with_seed(seed));
        let span = (population as f64).sqrt().ceil() * dice.pick(&[24.0, 40.0, 64.0]);
        let corners = [0.0, 0.0, -span / 2.0, 100_000.0, -LIMIT, LIMIT - span];
        let field = [dice.pick(&corners), dice.pick(&corners), span, span];
        Self { dice, shapes: Shapes { slanted, span }, field, population, last_actor: None, removed: vec![0] }
    }

    pub fn first(&mut self) -> Call {
        Call::New { bounds: self.dice.one_in(2).then_some(self.field) }
    }

    pub fn next(&mut self, twins: &Twins) -> Call {
        let count = twins.released().bodies().len();
        match self.dice.0.u32(..100) {
            _ if count < self.population * 3 / 4 => self.add(twins),
            0..4 if count < self.population => self.add(twins),
            0..18 => self.edit(twins),
            18..72 => self.motion(twins),
            72..99 => self.question(twins),
            _ => self.dice.pick(&[&Call::Save, &Call::Save, &Call::RollBack]).clone(),
        }
    }

    fn add(&mut self, twins: &Twins) -> Call {
        let (at, size) = (self.point(twins), self.dice.size(16.0));
        let dice = &mut self.dice;
        let body = match dice.0.u32(..10) {
            0..4 => Body::Solid { shape: self.shapes.any(dice), at, one_way: dice.maybe(4, Dice::side) },
            4 => Body::Sensor { shape: self.shapes.any(dice), at },
            _ => {
                let (w, h) = dice.spoil(size);
                Body::Actor {
                    rect: [at.0, at.1 - h, w, h],
                    blocks: dice.one_in(3),
                    collides_with: dice.noticed_layers(),
                    max_slope: dice.pick(&[1.0, 1.0, 1.0, 0.0, 0.3, 2.5]),
                }
            }
        };
        Call::Add { body, layers: dice.layers(), tag: dice.maybe(2, |dice| dice.0.u64(..)).unwrap_or(0) }
    }

    fn edit(&mut self, twins: &Twins) -> Call {
        let (body, actor) = (self.body(twins, |_| true), self.actor(twins));
        match self.dice.0.u32(..12) {
            0 | 1 => {
                self.removed.push(body);
                Call::Remove(body)
            }
            2 => Call::MoveTo(body, self.point(twins)),
            3 | 4 => self.put_down(twins, actor),
            5..8 => {
                let (body, cell) = self.cell(twins);
                Call::SetTile { body, cell, id: self.dice.maybe(2, |dice| dice.pick(&TILE_IDS)).unwrap_or(0) }
            }
            8 => Call::SetLayers(body, self.dice.layers()),
            9 => Call::SetCollidesWith(actor, self.dice.noticed_layers()),
            _ => {
                let (body, size) = (self.dice.pick(&[body, actor, actor]), self.dice.size(20.0));
                Call::Resize { body, size: self.dice.spoil(size), anchor: self.dice.0.usize(..9) }
            }
        }
    }

    fn put_down(&mut self, twins: &Twins, actor: Id) -> Call {
        let (x, y) = self.point(twins);
        Call::MoveTo(actor, (x, y - rect(twins, actor).map_or(0.0, |rect| rect.h)))
    }

    fn motion(&mut self, twins: &Twins) -> Call {
        let (actor, delta) = (self.actor(twins), self.delta());
        // Most rules of walking and riding need a floor, which random moves seldom find.
        let is_in_the_air = twins.released().on_floor(arguments::body(&actor)) == Ok(false);
        match self.dice.0.u32(..40) {
            12..17 if is_in_the_air => self.put_down(twins, actor),
            17..24 if is_in_the_air => Call::Walk(actor, (0.0, 64.0), self.walk()),
            0..6 => Call::MoveBy(actor, delta),
            6..12 => Call::MoveWith(actor, delta, self.responder()),
            12..17 => Call::Walk(actor, delta, self.walk()),
            17..28 => {
                let (dx, dy) =
                    (self.dice.number(-6.0, 6.0), self.dice.pick(&[0.0, 0.4, 2.0, 8.0, 16.0, -8.0]));
                Call::Walk(actor, (dx, dy), self.walk())
            }
            28..33 => {
                let (actors, deltas) = self.crowd(twins, Kind::Actor, self.population);
                Call::MoveActors {
                    actors,
                    deltas,
                    responder: self.responder(),
                    reuses_result: self.dice.one_in(2),
                }
            }
            33 => {
                let (actors, deltas) = self.crowd(twins, Kind::Actor, self.population);
                Call::FailToMove { actors, deltas }
            }
            _ => {
                let (solids, deltas) = self.crowd(twins, Kind::Solid, self.population / 8 + 2);
                Call::MoveSolids { solids, deltas }
            }
        }
    }

    fn question(&mut self, twins: &Twins) -> Call {
        let (body, start, (dx, dy)) = (self.body(twins, |_| true), self.point(twins), self.delta());
        let most = self.dice.pick(&[8.0, 40.0, self.shapes.span]);
        let ((w, h), filter) = (self.dice.size(most), self.filter(twins));
        let area = [start.0, start.1, w, h];
        let end = if self.dice.one_in(2) { self.point(twins) } else { (start.0 + dx, start.1 + dy) };
        match self.dice.0.u32(..19) {
            0 | 1 => Call::Events,
            2 => Call::Describe(body),
            3 => Call::Contains(self.dice.pick(&[body, *self.removed.last().unwrap_or(&body)])),
            4 => {
                let (body, cell) = self.cell(twins);
                Call::Tile(body, cell)
            }
            5 => Call::Pieces(body, rect(twins, body).map_or(area, |rect| [rect.x, rect.y, w, h])),
            6 | 7 => Call::Touching(self.actor(twins), self.dice.side()),
            8 | 9 => Call::OnFloor(self.actor(twins)),
            10 => Call::Query(area, filter),
            11 => Call::QueryInto(area, filter),
            12 => Call::QueryPoint(start, filter),
            13 => Call::Pairs(self.dice.noticed_layers(), self.dice.noticed_layers()),
            14 | 15 => Call::Raycast(start, end, filter),
            16 => Call::RaycastAll(start, end, filter),
            _ => Call::Cast(area, (dx, dy), filter),
        }
    }

    /// A body that suits, but now and then one that is gone or of any kind.
    fn body(&mut self, twins: &Twins, suits: impl Fn(&Body) -> bool) -> Id {
        let (all, anything) = (ids(twins), self.dice.one_in(100));
        let mut tries = (0..all.len().min(40)).map(|_| self.dice.pick(&all));
        let found = tries.find(|id| anything || suits(&twins.added()[id]));
        found.filter(|_| !self.dice.one_in(100)).unwrap_or_else(|| self.dice.pick(&self.removed))
    }

    fn actor(&mut self, twins: &Twins) -> Id {
        let again = self.last_actor.filter(|&id| rect(twins, id).is_some() && !self.dice.one_in(12));
        let actor = again.unwrap_or_else(|| self.body(twins, |body| matches!(body, Body::Actor { .. })));
        *self.last_actor.insert(actor)
    }

    fn cell(&mut self, twins: &Twins) -> (Id, (i32, i32)) {
        let body = self.body(twins, |body| grid(body).is_some());
        let [col, row, width, height] = twins.added().get(&body).and_then(grid).unwrap_or([0, 0, 1, 1]);
        let beyond = i32::from(self.dice.one_in(20));
        (body, (col + self.dice.0.i32(0..width + beyond), row + self.dice.0.i32(0..height) - beyond))
    }

    /// Up to `most` bodies of a kind, and their moves, which are often one and the same.
    fn crowd(&mut self, twins: &Twins, kind: Kind, most: usize) -> (Vec<Id>, Vec<Xy>) {
        let is_of_kind = |id: &Id| twins.released().kind(arguments::body(id)).map(results::kind) == Ok(kind);
        let mut bodies: Vec<_> = ids(twins).into_iter().filter(is_of_kind).collect();
        self.dice.0.shuffle(&mut bodies);
        bodies.truncate(self.dice.0.usize(1..=most));
        if self.dice.one_in(20) {
            bodies.push(self.body(twins, |_| true));
        }
        // Solids go through everything, so long moves would soon empty the field.
        let fresh = |dice: &mut Dice| {
            let (dx, dy) = dice.delta();
            if kind == Kind::Solid && !dice.one_in(30) { (dx % 20.0, dy % 20.0) } else { (dx, dy) }
        };
        let (shared, is_shared) = (fresh(&mut self.dice), self.dice.one_in(3));
        let mut deltas: Vec<_> =
            bodies.iter().map(|_| if is_shared { shared } else { fresh(&mut self.dice) }).collect();
        if let Some(last) = deltas.pop().filter(|_| !self.dice.one_in(150)) {
            deltas.push(self.dice.spoil(last));
        }
        (bodies, deltas)
    }

    /// Anywhere in the field, or level with the top of a body, where an actor can stand.
    fn point(&mut self, twins: &Twins) -> Xy {
        let [x, y, w, h] = self.field;
        let is_in_field = |rect: &Rect| Rect::from(self.field).overlaps(*rect);
        let under = self.dice.maybe(2, |dice| dice.0.choice(ids(twins))).flatten();
        let point = match under.and_then(|id| rect(twins, id)).filter(is_in_field) {
            Some(rect) => (rect.x + self.dice.number(-4.0, rect.w), rect.y),
            None => (x + self.dice.number(0.0, w), y + self.dice.number(0.0, h)),
        };
        self.dice.spoil(point)
    }

    fn delta(&mut self) -> Xy {
        let delta = self.dice.delta();
        self.dice.spoil(delta)
    }

    fn responder(&mut self) -> Responder {
        use Response::*;
        let is_function = self.dice.one_in(3);
        let mut response = |_| self.dice.pick(&[Slide, Slide, Slide, Stop, Bounce, Bounce, Cross, Ignore]);
        if is_function {
            Responder::Table(std::array::from_fn(response))
        } else {
            Responder::Always(response(0))
        }
    }

    fn walk(&mut self) -> Walk {
        let [step_up, snap_down, corner_nudge] =
            [(); 3].map(|()| self.dice.pick(&[0.0, 0.0, 1.0, 2.5, 4.0, 8.0]));
        let (step_up, snap_down) = self.dice.spoil((step_up, snap_down));
        Walk { step_up, snap_down, corner_nudge, drop_through: self.dice.one_in(8) }
    }

    fn filter(&mut self, twins: &Twins) -> Filter {
        let kinds =
            |dice: &mut Dice| dice.some(3, |dice| dice.pick(&[Kind::Solid, Kind::Actor, Kind::Sensor]));
        Filter {
            layers: self.dice.maybe(3, Dice::noticed_layers),
            kinds: self.dice.maybe(3, kinds),
            ignore: (0..self.dice.pick(&[0, 0, 1, 3])).map(|_| self.body(twins, |_| true)).collect(),
        }
    }
}

fn ids(twins: &Twins) -> Vec<Id> {
    twins.released().bodies().map(|body| body.to_bits()).collect()
}

fn rect(twins: &Twins, id: Id) -> Option<Rect> {
    twins.released().rect(arguments::body(&id)).ok()
}

/// The first column and row of a mask or tiles, and how many there are of each.
fn grid(body: &Body) -> Option<[i32; 4]> {
    let (Body::Solid { shape, .. } | Body::Sensor { shape, .. }) = body else { return None };
    let ((col, row), width, height) = match shape {
        Shape::Mask(rows) => ((0, 0), rows[0].len(), rows.len()),
        Shape::Tiles(tiles) => (tiles.first.unwrap_or_default(), tiles.rows[0].len(), tiles.rows.len()),
        _ => return None,
    };
    Some([col, row, width as i32, height as i32])
}
