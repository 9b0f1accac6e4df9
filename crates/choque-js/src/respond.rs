//! Asking a JavaScript function for responses, while it stays free to read the world.

use std::cell::RefCell;
use std::collections::BTreeMap;

use choque::{Body, Error, Move, Moves, Other, Responder, Response, World};
use wasm_bindgen::prelude::*;

use crate::codes::{self, RESPONSES};

/// A move is tried again for each new answer, up to this many times.
const PATIENCE: usize = 256;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ choose(body: number, layers: number): number }")]
    pub type Chooser;

    #[wasm_bindgen(method, catch)]
    fn choose(this: &Chooser, body: f64, layers: u32) -> Result<usize, JsValue>;
}

/// Why a call ended early, with the world unchanged.
pub(crate) enum Halt {
    Unanswered(Other),
    Thrown(JsValue),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Thrown(JsError::from(error).into())
    }
}

/// The responses of one call: the same for all, or what a function has said of each body.
pub(crate) struct Answers {
    always: Response,
    chooser: Option<Chooser>,
    known: BTreeMap<Body, Response>,
    may_ask: bool,
}

impl Answers {
    pub(crate) fn new(response: usize, chooser: Option<Chooser>) -> Self {
        Self { always: RESPONSES[response], chooser, known: BTreeMap::new(), may_ask: false }
    }

    /// The function sees the world as it was before the move.
    ///
    /// The world can't be read during a move, so the move halts at a body that has no answer yet, and starts
    /// again once it has. Where that would take long, it is made on a copy instead.
    pub(crate) fn move_one(
        &mut self,
        world: &RefCell<World>,
        actor: Body,
        delta: [f64; 2],
    ) -> Result<Move, JsValue> {
        self.known.clear();
        loop {
            self.may_ask = self.known.len() >= PATIENCE;
            let mut draft = self.may_ask.then(|| world.borrow().clone());
            let outcome = match &mut draft {
                Some(draft) => draft.move_with(actor, delta, &mut *self),
                None => world.borrow_mut().move_with(actor, delta, &mut *self),
            };
            match outcome {
                Ok(moved) => {
                    draft.map(|draft| world.replace(draft));
                    return Ok(moved);
                }
                Err(Halt::Thrown(error)) => return Err(error),
                Err(Halt::Unanswered(other)) => self.ask(other)?,
            };
        }
    }

    /// Each actor in turn. If the function throws, none has moved.
    pub(crate) fn move_each(
        mut self,
        world: &RefCell<World>,
        actors: &[Body],
        deltas: &[[f64; 2]],
    ) -> Result<Moves, JsValue> {
        // This checks every argument, and is the whole call if there is nothing to ask.
        match world.borrow_mut().move_actors(actors, deltas, &mut self) {
            Ok(moves) => return Ok(moves),
            Err(Halt::Thrown(error)) => return Err(error),
            Err(Halt::Unanswered(_)) => {}
        }
        let (before, mut moves) = (world.borrow().clone(), Moves::default());
        for (&actor, &delta) in actors.iter().zip(deltas) {
            match self.move_one(world, actor, delta) {
                Ok(moved) => moves.push(&moved),
                Err(error) => {
                    world.replace(before);
                    return Err(error);
                }
            }
        }
        Ok(moves)
    }

    fn ask(&mut self, other: Other) -> Result<Response, JsValue> {
        let Some(chooser) = &self.chooser else { return Ok(self.always) };
        let response = RESPONSES[chooser.choose(codes::id(other.body()), other.layers())?];
        self.known.insert(other.body(), response);
        Ok(response)
    }
}

impl Responder for &mut Answers {
    type Error = Halt;

    fn respond(&mut self, other: Other) -> Result<Response, Halt> {
        match self.known.get(&other.body()) {
            Some(&response) => Ok(response),
            None if self.may_ask => self.ask(other).map_err(Halt::Thrown),
            None => Err(Halt::Unanswered(other)),
        }
    }

    fn always(&self) -> Option<Response> {
        self.chooser.is_none().then_some(self.always)
    }
}
