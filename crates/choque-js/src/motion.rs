//! The calls that move bodies.

use std::cell::Cell;

use choque::{Move, MoveOptions, Moves, Rect, SolidsOptions, Walk};
use wasm_bindgen::prelude::*;

use crate::buffer::{Address, List, Output, output, put};
use crate::codes::{bodies, body, decode, encode, encode_in_crowd};
use crate::error::{Result, Thrown};
use crate::respond::Chooser;
use crate::world::RawWorld;

thread_local! {
    static FAILURE: Cell<Option<Thrown>> = const { Cell::new(None) };
}

/// Why [`RawWorld::move_one`] gave no address.
#[wasm_bindgen]
pub fn failure() -> JsValue {
    FAILURE.take().map(JsValue::from).unwrap_or_default()
}

#[wasm_bindgen]
impl RawWorld {
    /// A walk, if it `walks`, and otherwise a plain move, which ignores the options after that.
    ///
    /// A `Result` would reach JavaScript as a new array in every call, so a [`failure`] is the address 0.
    pub fn move_one(
        &self,
        actor: f64,
        dx: f64,
        dy: f64,
        response: usize,
        chooser: Option<Chooser>,
        stop_at: u32,
        push: u32,
        corner_nudge: f64,
        walks: bool,
        step_up: f64,
        snap_down: Option<f64>,
        drop_through: bool,
    ) -> Address {
        let responses = self.responses(response, chooser);
        let moved = body(actor).and_then(|actor| match walks {
            true => {
                let walk = walk(stop_at, push, corner_nudge, step_up, snap_down, drop_through);
                self.write().walk(actor, (dx, dy), walk.response(responses))
            }
            false => self.write().move_with(
                actor,
                (dx, dy),
                options(stop_at, push, corner_nudge).response(responses),
            ),
        });
        match moved {
            Ok(ref moved) => output(moved),
            Err(thrown) => {
                FAILURE.set(Some(thrown));
                std::ptr::null()
            }
        }
    }

    /// The same for many actors.
    pub fn move_many(
        &self,
        actors: &[f64],
        deltas: &[f64],
        response: usize,
        chooser: Option<Chooser>,
        stop_at: u32,
        push: u32,
        corner_nudge: f64,
        walks: bool,
        step_up: f64,
        snap_down: Option<f64>,
        drop_through: bool,
    ) -> Result<Address> {
        let (actors, deltas) = (bodies(actors)?, deltas.as_chunks::<2>().0);
        let responses = self.responses(response, chooser);
        Ok(many(&match walks {
            true => {
                let walk = walk(stop_at, push, corner_nudge, step_up, snap_down, drop_through);
                self.write().walk_actors(&actors, deltas, walk.response(responses))?
            }
            false => {
                let options = options(stop_at, push, corner_nudge);
                self.write().move_actors(&actors, deltas, options.response(responses))?
            }
        }))
    }

    pub fn move_solids(&self, solids: &[f64], deltas: &[f64], push: u32, carry: bool) -> Result<Address> {
        let options = SolidsOptions::new().push(push).carry(carry);
        let shoved = self.write().move_solids_with(&bodies(solids)?, deltas.as_chunks::<2>().0, options)?;
        Ok(output([shoved.carried(), shoved.pushed(), shoved.crushed()]))
    }

    pub fn push_out(&self, actor: f64, within: f64) -> Result<bool> {
        Ok(self.write().push_out(body(actor)?, within)?)
    }

    pub fn separation(&self, actors: &[f64]) -> Result<Address> {
        Ok(output(List(self.read().separation(&bodies(actors)?)?)))
    }
}

fn options(stop_at: u32, push: u32, corner_nudge: f64) -> MoveOptions {
    MoveOptions::new().stop_at(stop_at).push(push).corner_nudge(corner_nudge)
}

fn walk(
    stop_at: u32,
    push: u32,
    corner_nudge: f64,
    step_up: f64,
    snap_down: Option<f64>,
    drop_through: bool,
) -> Walk {
    let walk = Walk::new().stop_at(stop_at).push(push).corner_nudge(corner_nudge);
    snap_down.into_iter().fold(walk, Walk::snap_down).step_up(step_up).drop_through(drop_through)
}

impl Output for &Move {
    /// Most moves meet nothing, and are five numbers.
    #[inline(always)]
    fn write(self, buffer: &mut Vec<f64>) {
        let (Rect { x, y, w, h }, hits, others) = (self.rect(), self.hits(), [self.crossed(), self.pushed()]);
        let has_lists = !(hits.is_empty() & others[0].is_empty() & others[1].is_empty());
        let bit = |is_set: bool, place: u8| u8::from(is_set) << place;
        let flags = bit(self.stuck(), 0)
            | bit(self.on_floor(), 1)
            | bit(self.on_wall(), 2)
            | bit(self.on_ceiling(), 3);
        let flags = flags | bit(has_lists, 4);
        put(buffer, [x, y, w, h, flags.into()]);
        if flags != 0 {
            put(buffer, [hits.len() as f64]);
            hits.iter().for_each(|&hit| hit.write(buffer));
            for bodies in others {
                put(buffer, [bodies.len() as f64]);
                bodies.iter().for_each(|&body| body.write(buffer));
            }
            let count = buffer.len();
            put(buffer, [0.0]);
            self.deflections().for_each(|step| put(buffer, encode(step)));
            buffer[count] = ((buffer.len() - count) / 3) as f64;
        }
    }
}

fn many(moves: &Moves) -> Address {
    let resting = (List(moves.on_floor()), List(moves.on_wall()), List(moves.on_ceiling()));
    let steps = List(moves.deflections().map(|(index, step)| (index, encode_in_crowd(step))));
    output((moves.rects(), moves.hits(), [moves.crossed(), moves.pushed()], (moves.stuck(), resting), steps))
}

/// Each of `steps` is an actor's index and one step.
#[wasm_bindgen]
pub fn deflect_by_steps(steps: &[f64], mut velocities: Vec<f64>) -> Vec<f64> {
    for &[index, step @ ..] in steps.as_chunks::<5>().0 {
        decode(step).apply_in(velocities.as_chunks_mut::<2>().0, index as u32);
    }
    velocities
}

#[wasm_bindgen]
pub fn deflect_by_step(code: f64, normal_x: f64, normal_y: f64, vx: f64, vy: f64) -> Address {
    output(decode([code, normal_x, normal_y, 0.0]).apply((vx, vy)))
}
