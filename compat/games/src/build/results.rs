//! From the library's results to a game's data.

use super::library::{
    Body, Error, Event, EventKind, Hit, Kind, Move, Moves, Piece, Rect, Result, Shoved, Side,
};
use crate::call::{self, Id, Xy};
use crate::outcome::{self, Answer, Exact, Pair};

fn pair((x, y): Xy) -> Pair {
    [Exact(x), Exact(y)]
}

pub fn rect(rect: Rect) -> outcome::Rect {
    <[f64; 4]>::from(rect).map(Exact)
}

pub fn ids(bodies: &[Body]) -> Vec<Id> {
    bodies.iter().map(|body| body.to_bits()).collect()
}

pub fn kind(kind: Kind) -> call::Kind {
    match kind {
        Kind::Solid => call::Kind::Solid,
        Kind::Actor => call::Kind::Actor,
        Kind::Sensor => call::Kind::Sensor,
        _ => panic!("no game adds a body of kind {kind}"),
    }
}

fn side(side: Side) -> call::Side {
    match side {
        Side::Top => call::Side::Top,
        Side::Bottom => call::Side::Bottom,
        Side::Left => call::Side::Left,
        Side::Right => call::Side::Right,
    }
}

pub fn piece(piece: &Piece) -> (Vec<Pair>, Option<call::Side>) {
    (piece.points().iter().copied().map(pair).collect(), piece.one_way().map(side))
}

fn hit(hit: &Hit) -> outcome::Hit {
    outcome::Hit {
        body: hit.body().map(Body::to_bits),
        tag: hit.tag(),
        point: pair(hit.point()),
        normal: pair(hit.normal()),
        time: Exact(hit.time()),
        cell: hit.cell(),
    }
}

pub fn hits(hits: &[Hit]) -> Answer {
    Answer::Hits(hits.iter().map(hit).collect())
}

pub fn event(event: Event) -> outcome::Event {
    outcome::Event {
        enters: event.kind() == EventKind::Enter,
        sensor: (event.sensor().to_bits(), event.sensor_tag()),
        actor: (event.actor().to_bits(), event.actor_tag()),
    }
}

pub fn moved(moved: &Move, (dx, dy): Xy) -> Answer {
    Answer::Move(outcome::Move {
        rect: rect(moved.rect()),
        hits: moved.hits().iter().map(hit).collect(),
        crossed: ids(moved.crossed()),
        stuck: moved.stuck(),
        on_floor: moved.on_floor(),
        on_wall: moved.on_wall(),
        on_ceiling: moved.on_ceiling(),
        deflected: [(dx, dy), (-dy, dx)].map(|velocity| pair(moved.deflect(velocity))),
    })
}

pub fn moves(moves: &Moves, deltas: &[Xy]) -> Result<Answer> {
    Ok(Answer::Moves(outcome::Moves {
        rects: moves.rects().iter().copied().map(rect).collect(),
        hits: moves.hits().iter().map(|(index, each)| (*index, hit(each))).collect(),
        crossed: moves.crossed().iter().map(|(index, body)| (*index, body.to_bits())).collect(),
        stuck: moves.stuck().to_vec(),
        deflected: moves.deflect(deltas)?.into_iter().map(pair).collect(),
    }))
}

pub fn shoved(shoved: &Shoved) -> Answer {
    let [carried, pushed, crushed] = [shoved.carried(), shoved.pushed(), shoved.crushed()].map(ids);
    Answer::Shoved(outcome::Shoved { carried, pushed, crushed })
}

pub fn refusal(error: Error) -> Answer {
    let variant = match error {
        Error::Invalid { .. } => "Invalid",
        Error::UnknownBody(_) => "UnknownBody",
        Error::WrongKind { .. } => "WrongKind",
        Error::TooManyPairs { .. } => "TooManyPairs",
        _ => "another",
    };
    Answer::Refused { variant, message: error.to_string() }
}
