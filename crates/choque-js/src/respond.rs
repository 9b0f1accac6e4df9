//! Asking a JavaScript function for responses, while it stays free to read the world.

use std::cell::RefCell;
use std::collections::BTreeMap;

use choque::{Body, Error, Other, Responder, Response, World};
use wasm_bindgen::prelude::*;

use crate::codes::{self, RESPONSES};

/// A call is tried again, once for each new answer, until it has planned about this many moves.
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

    /// Runs a call that makes `moves` moves. The function sees the world as it was before the call.
    ///
    /// The world can't be read during a move, so the move halts at a body that has no answer yet, and starts
    /// again once it has. Where that would take long, the call runs on a copy instead.
    pub(crate) fn run<T>(
        mut self,
        world: &RefCell<World>,
        moves: usize,
        call: impl Fn(&mut World, &mut Self) -> Result<T, Halt>,
    ) -> Result<T, JsValue> {
        let mut planned = 0;
        loop {
            self.may_ask = planned >= PATIENCE;
            let mut draft = self.may_ask.then(|| world.borrow().clone());
            let outcome = match &mut draft {
                Some(draft) => call(draft, &mut self),
                None => call(&mut world.borrow_mut(), &mut self),
            };
            match outcome {
                Ok(result) => {
                    draft.map(|draft| world.replace(draft));
                    return Ok(result);
                }
                Err(Halt::Thrown(error)) => return Err(error),
                Err(Halt::Unanswered(other)) => self.ask(other)?,
            };
            planned += moves;
        }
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
