//! The calls that move bodies.

use choque::{Move, Walk};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::codes::{bodies, body};
use crate::respond::{Answers, Chooser};
use crate::tape::{List, Tape, tape};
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
    ) -> Result<Tape, JsValue> {
        Ok(report(&Answers::new(response, chooser).move_one(&self.0, body(actor), [dx, dy])?))
    }

    pub fn move_actors(
        &self,
        actors: &[f64],
        deltas: &[f64],
        response: usize,
        chooser: Option<Chooser>,
    ) -> Result<Tape, JsValue> {
        let (actors, deltas) = (bodies(actors), deltas.as_chunks::<2>().0);
        let moves = Answers::new(response, chooser).move_each(&self.0, &actors, deltas)?;
        Ok(tape((
            moves.rects(),
            moves.hits(),
            moves.crossed(),
            moves.stuck(),
            List(moves.deflection_steps()),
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
    ) -> Result<Tape> {
        let options = Walk::new().step_up(step_up).snap_down(snap_down).corner_nudge(corner_nudge);
        Ok(report(&self.0.borrow_mut().walk(body(actor), (dx, dy), options.drop_through(drop_through))?))
    }

    pub fn move_solids(&self, solids: &[f64], deltas: &[f64]) -> Result<Tape> {
        let shoved = self.0.borrow_mut().move_solids(&bodies(solids), deltas.as_chunks::<2>().0)?;
        Ok(tape([shoved.carried(), shoved.pushed(), shoved.crushed()]))
    }
}

fn report(moved: &Move) -> Tape {
    let flags = [moved.stuck(), moved.on_floor(), moved.on_wall(), moved.on_ceiling()];
    tape((moved.rect(), moved.hits(), moved.crossed(), flags, List(moved.deflection_steps())))
}

/// Each of `steps` is an actor's index and one step.
#[wasm_bindgen]
pub fn deflect_by_steps(steps: &[f64], mut velocities: Vec<f64>) -> Vec<f64> {
    for &[index, code, normal_x, normal_y] in steps.as_chunks().0 {
        if let Some(velocity) = velocities.as_chunks_mut::<2>().0.get_mut(index as usize) {
            *velocity = Move::deflect_by_step([code, normal_x, normal_y], (*velocity).into()).into();
        }
    }
    velocities
}

#[wasm_bindgen]
pub fn deflect_by_step(code: f64, normal_x: f64, normal_y: f64, vx: f64, vy: f64) -> Tape {
    tape(Move::deflect_by_step([code, normal_x, normal_y], (vx, vy)))
}
