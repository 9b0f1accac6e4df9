//! The calls that move bodies.

use choque::{Move, Walk};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::buffer::{Address, List, output};
use crate::codes::{bodies, body, decode, encode};
use crate::respond::Chooser;
use crate::world::RawWorld;

#[wasm_bindgen]
impl RawWorld {
    pub fn move_by(
        &self,
        actor: f64,
        dx: f64,
        dy: f64,
        response: usize,
        chooser: Option<Chooser>,
    ) -> Result<Address, JsValue> {
        Ok(report(&self.write().move_with(body(actor), (dx, dy), self.responses(response, chooser))?))
    }

    pub fn move_actors(
        &self,
        actors: &[f64],
        deltas: &[f64],
        response: usize,
        chooser: Option<Chooser>,
    ) -> Result<Address, JsValue> {
        let (actors, deltas) = (bodies(actors), deltas.as_chunks::<2>().0);
        let moves = self.write().move_actors(&actors, deltas, self.responses(response, chooser))?;
        Ok(output((
            moves.rects(),
            moves.hits(),
            moves.crossed(),
            moves.stuck(),
            List(moves.deflections().map(|(index, step)| (index, encode(step)))),
        )))
    }

    pub fn walk(
        &self,
        actor: f64,
        dx: f64,
        dy: f64,
        step_up: f64,
        snap_down: f64,
        corner_nudge: f64,
        drop_through: bool,
    ) -> Result<Address> {
        let options = Walk::new().step_up(step_up).snap_down(snap_down).corner_nudge(corner_nudge);
        Ok(report(&self.write().walk(body(actor), (dx, dy), options.drop_through(drop_through))?))
    }

    pub fn move_solids(&self, solids: &[f64], deltas: &[f64]) -> Result<Address> {
        let shoved = self.write().move_solids(&bodies(solids), deltas.as_chunks::<2>().0)?;
        Ok(output([shoved.carried(), shoved.pushed(), shoved.crushed()]))
    }
}

fn report(moved: &Move) -> Address {
    let flags = [moved.stuck(), moved.on_floor(), moved.on_wall(), moved.on_ceiling()];
    output((moved.rect(), moved.hits(), moved.crossed(), flags, List(moved.deflections().map(encode))))
}

/// Each of `steps` is an actor's index and one step.
#[wasm_bindgen]
pub fn deflect_by_steps(steps: &[f64], mut velocities: Vec<f64>) -> Vec<f64> {
    for &[index, code, normal_x, normal_y] in steps.as_chunks().0 {
        if let Some(velocity) = velocities.as_chunks_mut::<2>().0.get_mut(index as usize) {
            *velocity = decode([code, normal_x, normal_y]).apply(*velocity).into();
        }
    }
    velocities
}

#[wasm_bindgen]
pub fn deflect_by_step(code: f64, normal_x: f64, normal_y: f64, vx: f64, vy: f64) -> Address {
    output(decode([code, normal_x, normal_y]).apply((vx, vy)))
}
