//! The options of a move, and what they make of each body.

use choque::{Body, Kind, Move, MoveOptions, Moves, Other, Response, Walk, World};

use crate::dice::Dice;
use crate::geometry::PX;
use crate::twin::Twin;

const RESPONSES: [Response; 8] = {
    use Response::*;
    [Slide, Slide, Slide, Bounce, Bounce, Stop, Cross, Ignore]
};

pub(crate) const SLIDE: Options =
    Options { responses: Responses::Always(Response::Slide), stop_at: 0, push: 0, nudge: 0, walk: None };

/// How a move responds to each body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Responses {
    Always(Response),
    /// Chosen by the body's id and this number, in a closure.
    Mixed(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Options {
    pub(crate) responses: Responses,
    pub(crate) stop_at: u32,
    pub(crate) push: u32,
    pub(crate) nudge: i64,
    pub(crate) walk: Option<Aids>,
}

/// The options that only a walk has. Distances are in units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Aids {
    pub(crate) step_up: i64,
    pub(crate) snap_down: i64,
    pub(crate) corner_nudge: i64,
    pub(crate) drop_through: bool,
}

impl From<Aids> for Walk {
    fn from(aids: Aids) -> Self {
        let [step, snap, nudge] =
            [aids.step_up, aids.snap_down, aids.corner_nudge].map(|it| it as f64 / 256.0);
        Self::new().step_up(step).snap_down(snap).corner_nudge(nudge).drop_through(aids.drop_through)
    }
}

/// What a mover does about a body that it notices.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Treatment {
    pub(crate) response: Response,
    /// Whether the mover must be kept out of it, which a sensor that it stops at is not.
    pub(crate) is_firm: bool,
    pub(crate) is_target: bool,
    pub(crate) is_pushed: bool,
}

pub(crate) fn blocks(response: Response) -> bool {
    !matches!(response, Response::Cross | Response::Ignore)
}

impl Options {
    /// `None` is the bounds.
    fn answer(self, body: Option<Body>) -> Response {
        let slot = body.map_or(0, |body| body.to_bits() >> 32) as usize;
        let response = match self.responses {
            Responses::Always(response) => response,
            Responses::Mixed(salt) => RESPONSES[(slot + salt) % RESPONSES.len()],
        };
        if self.walk.is_some() && response == Response::Bounce { Response::Slide } else { response }
    }

    /// The first of these decides: a response of `Ignore`, `stop_at`, `push`, the response.
    pub(crate) fn treatment(self, body: Body, twin: &Twin) -> Treatment {
        let answer = self.answer(Some(body));
        let (is_seen, is_firm) = (answer != Response::Ignore, twin.blocks && blocks(answer));
        let is_target = is_seen && twin.layers & self.stop_at != 0;
        let is_pushed =
            is_seen && !is_target && twin.layers & self.push != 0 && twin.kind == Kind::Actor && twin.blocks;
        let response = match () {
            () if is_target => Response::Stop,
            () if is_firm || !is_seen => answer,
            () if is_pushed => Response::Slide,
            () => Response::Cross,
        };
        Treatment { response, is_firm: is_firm || is_pushed, is_target, is_pushed }
    }

    pub(crate) fn of_bounds(self) -> Treatment {
        let response = Some(self.answer(None)).filter(|&it| blocks(it)).unwrap_or(Response::Slide);
        Treatment { response, is_firm: true, is_target: false, is_pushed: false }
    }

    fn plain(self) -> MoveOptions {
        MoveOptions::new().stop_at(self.stop_at).push(self.push).corner_nudge(self.nudge as f64 / 256.0)
    }

    fn walking(self) -> Option<Walk> {
        self.walk.map(Walk::from).map(|walk| walk.stop_at(self.stop_at).push(self.push))
    }

    /// A closure shows each body that it is asked about to `check`.
    pub(crate) fn move_one(
        self,
        world: &mut World,
        actor: Body,
        delta: (f64, f64),
        mut check: impl FnMut(&Other),
    ) -> Move {
        let asking = |other: Other| {
            check(&other);
            self.answer(other.body())
        };
        let moved = match (self.responses, self.walking()) {
            (Responses::Always(it), None) => world.move_with(actor, delta, self.plain().response(it)),
            (Responses::Always(it), Some(walk)) => world.walk(actor, delta, walk.response(it)),
            (_, None) => world.move_with(actor, delta, self.plain().respond(asking)),
            (_, Some(walk)) => world.walk(actor, delta, walk.respond(asking)),
        };
        moved.unwrap()
    }

    pub(crate) fn move_many(self, world: &mut World, actors: &[Body], deltas: &[(f64, f64)]) -> Moves {
        let asking = |it: Other| self.answer(it.body());
        let moves = match (self.responses, self.walking()) {
            (Responses::Always(it), None) => world.move_actors(actors, deltas, self.plain().response(it)),
            (Responses::Always(it), Some(walk)) => world.walk_actors(actors, deltas, walk.response(it)),
            (_, None) => world.move_actors(actors, deltas, self.plain().respond(asking)),
            (_, Some(walk)) => world.walk_actors(actors, deltas, walk.respond(asking)),
        };
        moves.unwrap()
    }
}

impl Dice {
    pub(crate) fn options(&mut self, walks: bool) -> Options {
        let responses = match self.one_of(&RESPONSES) {
            _ if self.one_in(5) => Responses::Mixed(self.rng.usize(..RESPONSES.len())),
            Response::Bounce if walks => SLIDE.responses,
            response => Responses::Always(response),
        };
        let [stop_at, push] = [8, 4].map(|odds| if self.one_in(odds) { self.layers() } else { 0 });
        let nudge = if !walks && self.one_in(4) { self.length(0, 8 * PX) } else { 0 };
        let walk = walks.then(|| self.walk()).map(|aids| Aids { drop_through: self.one_in(8), ..aids });
        Options { responses, stop_at, push, nudge, walk }
    }

    /// One in four has no help.
    pub(crate) fn walk(&mut self) -> Aids {
        let most = if self.one_in(4) { 0 } else { 8 * PX };
        let [step_up, snap_down, corner_nudge] = [(); 3].map(|()| self.length(-4 * PX, most).max(0));
        Aids { step_up, snap_down, corner_nudge, drop_through: false }
    }

    pub(crate) fn max_slope(&mut self) -> f64 {
        self.one_of(&[0.0, 0.5, 1.0, 1.0, 3.0, f64::INFINITY])
    }
}
