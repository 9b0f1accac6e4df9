//! The option `response`: a choice, or a JavaScript function.

use choque::{Other, Responder, Response, Responses, World};
use wasm_bindgen::prelude::*;

use crate::codes::{self, RESPONSES};
use crate::error::Thrown;
use crate::world::RawWorld;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ choose(body: number | undefined, layers: number): number }")]
    pub type Chooser;

    #[wasm_bindgen(method, catch)]
    fn choose(this: &Chooser, body: Option<f64>, layers: u32) -> Result<usize, JsValue>;
}

/// A JavaScript function that chooses responses, and the world that it may read meanwhile.
pub(crate) struct Function<'a> {
    world: &'a RawWorld,
    chooser: Chooser,
}

impl RawWorld {
    pub(crate) fn responses(&self, response: usize, chooser: Option<Chooser>) -> Responses<Function<'_>> {
        match chooser {
            Some(chooser) => Responses::Ask(Function { world: self, chooser }),
            None => Responses::Always(RESPONSES[response]),
        }
    }
}

impl Responder for Function<'_> {
    type Error = Thrown;

    fn respond(&mut self, now: &World, other: Other) -> Result<Response, Thrown> {
        self.world.lend(now, || {
            Ok(RESPONSES[self.chooser.choose(other.body().map(codes::id), other.layers()).map_err(Thrown)?])
        })
    }
}
