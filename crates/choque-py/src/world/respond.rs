//! Moves whose responses come from a Python function.
//!
//! The function may read the world, so it can't run inside the move. A move that meets a body with no answer
//! yet fails, which changes nothing. The function is asked, and the move is made again. When
//! that would be repeated too often, the remaining answers are gathered in one move on a copy.

use choque::{Body, Responder, Response};
use pyo3::prelude::*;
use rustc_hash::FxHashMap;

use super::World;
use super::lock::Reservation;
use crate::errors::{OrRaise, bad_value};
use crate::results::{Move, Moves, Other};
use crate::values::Arg;
use crate::words::Word;

/// The answers so far, for one move.
#[derive(Default)]
struct Answers(FxHashMap<Body, Response>);

enum Halt {
    Unanswered(choque::Other),
    Refused(choque::Error),
}

impl From<choque::Error> for Halt {
    fn from(error: choque::Error) -> Self {
        Self::Refused(error)
    }
}

impl Responder for &Answers {
    type Error = Halt;

    fn respond(&mut self, other: choque::Other) -> Result<Response, Halt> {
        self.0.get(&other.body()).copied().ok_or(Halt::Unanswered(other))
    }
}

/// Asks the function about each body that has no answer yet, and notes what it says.
struct Interview<'a, 'py> {
    world: &'a World,
    function: Arg<'a, 'py>,
    answers: &'a mut Answers,
}

struct Raised(PyErr);

impl From<choque::Error> for Raised {
    fn from(error: choque::Error) -> Self {
        Self(bad_value(error))
    }
}

impl Responder for Interview<'_, '_> {
    type Error = Raised;

    fn respond(&mut self, other: choque::Other) -> Result<Response, Raised> {
        if let Some(&known) = self.answers.0.get(&other.body()) {
            return Ok(known);
        }
        let tag = self.world.tags().get(self.function.py(), Some(other.body()));
        let answer = self.function.call1((Other { other, tag },)).map_err(Raised)?;
        let response = Response::read(&answer, "the response function's result").map_err(Raised)?;
        self.answers.0.insert(other.body(), response);
        Ok(response)
    }
}

impl World {
    pub(super) fn move_asking(&self, actor: Body, delta: [f64; 2], function: Arg<'_, '_>) -> PyResult<Move> {
        let reservation = self.shared.reserve(function.py())?;
        let moved = self.ask_until_moved(&reservation, actor, delta, function)?;
        Ok(self.tagged(function.py(), moved))
    }

    pub(super) fn move_all_asking(
        &self,
        actors: &[Body],
        deltas: &[[f64; 2]],
        function: Arg<'_, '_>,
    ) -> PyResult<Moves> {
        let reservation = self.shared.reserve(function.py())?;
        // This checks every argument, and is the whole move if nobody meets anything.
        match reservation.edit()?.world.move_actors(actors, deltas, &Answers::default()) {
            Ok(moves) => return Ok(moves.into()),
            Err(Halt::Refused(error)) => return Err(error).or_raise(),
            Err(Halt::Unanswered(_)) => {}
        }
        let (before, mut moves) = (reservation.edit()?.world.copy(), choque::Moves::default());
        let outcome = actors.iter().zip(deltas).try_for_each(|(&actor, &delta)| {
            self.ask_until_moved(&reservation, actor, delta, function).map(|moved| moves.push(&moved))
        });
        if outcome.is_err() {
            reservation.edit()?.world = before;
        }
        outcome.map(|()| moves.into())
    }

    fn ask_until_moved(
        &self,
        reservation: &Reservation<'_>,
        actor: Body,
        delta: [f64; 2],
        function: Arg<'_, '_>,
    ) -> PyResult<choque::Move> {
        let mut answers = Answers::default();
        loop {
            let mut state = reservation.edit()?;
            let other = match state.world.move_with(actor, delta, &answers) {
                Ok(moved) => return Ok(moved),
                Err(Halt::Refused(error)) => return Err(error).or_raise(),
                Err(Halt::Unanswered(other)) => other,
            };
            // The retries so far have cost about as much as a copy would.
            let copy = (answers.0.len().pow(2) > 64 + state.world.bodies().len()).then(|| state.world.copy());
            drop(state);
            let mut interview = Interview { world: self, function, answers: &mut answers };
            let asked = match copy {
                Some(mut copy) => copy.move_with(actor, delta, interview).map(drop),
                None => interview.respond(other).map(drop),
            };
            asked.map_err(|Raised(error)| error)?;
        }
    }
}
