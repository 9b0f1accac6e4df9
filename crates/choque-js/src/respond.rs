//! The option `response`: a choice, or a JavaScript function.

use choque::{Other, Responder, Response, World};
use wasm_bindgen::prelude::*;

use crate::codes::{self, RESPONSES};
use crate::error::Thrown;
use crate::world::RawWorld;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ choose(body: number, layers: number): number }")]
    pub type Chooser;

    #[wasm_bindgen(method, catch)]
    fn choose(this: &Chooser, body: f64, layers: u32) -> Result<usize, JsValue>;
}

pub(crate) struct Responses<'a> {
    world: &'a RawWorld,
    always: Response,
    chooser: Option<Chooser>,
}

impl RawWorld {
    pub(crate) fn responses(&self, response: usize, chooser: Option<Chooser>) -> Responses<'_> {
        Responses { world: self, always: RESPONSES[response], chooser }
    }
}

impl Responder for Responses<'_> {
    type Error = Thrown;

    fn respond(&mut self, other: Other) -> Result<Response, Thrown> {
        let Some(chooser) = &self.chooser else { return Ok(self.always) };
        Ok(RESPONSES[chooser.choose(codes::id(other.body()), other.layers()).map_err(Thrown)?])
    }

    fn respond_in(&mut self, now: &World, other: Other) -> Result<Response, Thrown> {
        self.world.lend(now, || self.respond(other))
    }

    fn always(&self) -> Option<Response> {
        self.chooser.is_none().then_some(self.always)
    }
}
