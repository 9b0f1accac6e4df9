//! The calls that move bodies.

use std::cell::Cell;

use choque::{DeflectOptions, Move, MoveOptions, Moves, Rect, Shoved, SolidsOptions, Surface, Walk};
use wasm_bindgen::prelude::*;

use crate::buffer::{Address, List, Output, output, put};
use crate::codes::{bodies, body, decode, encode};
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
        Ok(shoved(&self.write().move_solids_with(&bodies(solids)?, deltas.as_chunks::<2>().0, options)?))
    }

    pub fn turn(
        &self,
        id: f64,
        degrees: f64,
        x: Option<f64>,
        y: Option<f64>,
        push: u32,
        carry: bool,
    ) -> Result<Address> {
        let options = SolidsOptions::new().push(push).carry(carry);
        Ok(shoved(&self.write().turn_with(body(id)?, degrees, x.zip(y), options)?))
    }

    pub fn floor(&self, actor: f64) -> Result<Address> {
        Ok(output(self.read().floor(body(actor)?)?))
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
            self.surfaces().for_each(|step| put(buffer, encode(step)));
            buffer[count] = ((buffer.len() - count) / 3) as f64;
        }
    }
}

fn many(moves: &Moves) -> Address {
    let resting = (List(moves.on_floor()), List(moves.on_wall()), List(moves.on_ceiling()));
    let steps =
        List(moves.surfaces().map(|(index, it)| (index, encode(it), it.member.map_or(-1.0, f64::from))));
    output((moves.rects(), moves.hits(), [moves.crossed(), moves.pushed()], (moves.stuck(), resting), steps))
}

fn shoved(shoved: &Shoved) -> Address {
    let steps = List(shoved.surfaces().map(|(actor, it)| (actor, encode(it), -1.0, it.delta)));
    output(([shoved.carried(), shoved.pushed(), shoved.crushed()], steps))
}

/// Each row of `steps` is an actor's index, an encoded surface, and its member's index or -1. A `width` of 7 adds the
/// surface's move.
#[wasm_bindgen]
pub fn deflect_by_steps(
    steps: &[f64],
    width: usize,
    mut velocities: Vec<f64>,
    bounce: Option<f64>,
    friction: f64,
    dt: f64,
) -> Result<Vec<f64>> {
    let surfaces = steps.chunks_exact(width).map(|row| {
        let (member, delta) = ((row[4] >= 0.0).then_some(row[4] as u32), row[5..].first_chunk().copied());
        (
            row[0] as u32,
            Surface { member, delta: delta.unwrap_or([0.0; 2]).into(), ..decode([row[1], row[2], row[3]]) },
        )
    });
    let options =
        bounce.into_iter().fold(DeflectOptions::new(), DeflectOptions::bounce).friction(friction).dt(dt);
    options.apply(surfaces, velocities.as_chunks_mut::<2>().0)?;
    Ok(velocities)
}

/// One step with no options, which is what most games ask for in each frame.
#[wasm_bindgen]
pub fn deflect_by_step(code: f64, normal_x: f64, normal_y: f64, vx: f64, vy: f64) -> Address {
    output(decode([code, normal_x, normal_y]).deflection.apply((vx, vy)))
}
