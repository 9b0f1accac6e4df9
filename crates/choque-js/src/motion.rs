//! The calls that move bodies.

use std::cell::Cell;

use choque::{DeflectOptions, Move, MoveOptions, Moves, Rect, Shoved, SolidsOptions, Surface, Walk};
use wasm_bindgen::prelude::*;

use crate::buffer::{Address, Buffer, List, Output, Row, output};
use crate::codes::{bodies, body, decode, encode};
use crate::error::{Result, Thrown};
use crate::respond::Chooser;
use crate::world::RawWorld;

thread_local! {
    static FAILURE: Cell<Option<Thrown>> = const { Cell::new(None) };
    static OPTIONS: Cell<Option<(MoveOptions, Walk)>> = const { Cell::new(None) };
}

#[cold]
fn fail(thrown: Thrown) -> Address {
    FAILURE.set(Some(thrown));
    std::ptr::null()
}

/// Why a call gave no address.
#[wasm_bindgen]
pub fn failure() -> JsValue {
    FAILURE.take().map(JsValue::from).unwrap_or_default()
}

/// Keeps the options of a move or a walk, for the next call that `has_options`.
#[wasm_bindgen]
pub fn set_move_options(
    stop_at: u32,
    push: u32,
    corner_nudge: f64,
    step_up: f64,
    snap_down: Option<f64>,
    drop_through: bool,
) {
    let options = MoveOptions::new().stop_at(stop_at).push(push).corner_nudge(corner_nudge);
    let walk = Walk::from(options).step_up(step_up).drop_through(drop_through);
    OPTIONS.set(Some((options, snap_down.into_iter().fold(walk, Walk::snap_down))));
}

#[inline(always)]
fn options(has_options: bool) -> (MoveOptions, Walk) {
    has_options.then(|| OPTIONS.get()).flatten().unwrap_or_default()
}

#[wasm_bindgen]
impl RawWorld {
    /// A walk, if it `walks`, and otherwise a plain move.
    ///
    /// A `Result` would reach JavaScript as a new array in every call, so a [`failure`] is the address 0.
    pub fn move_one(
        &self,
        actor: f64,
        dx: f64,
        dy: f64,
        walks: bool,
        response: usize,
        chooser: Option<Chooser>,
        has_options: bool,
    ) -> Address {
        let ((options, walk), responses) = (options(has_options), self.responses(response, chooser));
        let moved = body(actor).and_then(|actor| match walks {
            true => self.write().walk(actor, (dx, dy), walk.response(responses)),
            false => self.write().move_with(actor, (dx, dy), options.response(responses)),
        });
        match moved {
            Ok(ref moved) => output(moved),
            Err(thrown) => fail(thrown),
        }
    }

    /// The same for many actors.
    pub fn move_many(
        &self,
        actors: &[f64],
        deltas: &[f64],
        walks: bool,
        response: usize,
        chooser: Option<Chooser>,
        has_options: bool,
    ) -> Result<Address> {
        let (actors, deltas) = (bodies(actors)?, deltas.as_chunks::<2>().0);
        let ((options, walk), responses) = (options(has_options), self.responses(response, chooser));
        Ok(many(&match walks {
            true => self.write().walk_actors(&actors, deltas, walk.response(responses))?,
            false => self.write().move_actors(&actors, deltas, options.response(responses))?,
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

impl Output for &Move {
    /// Most moves meet nothing, and are five numbers.
    #[inline(always)]
    fn write(self, buffer: &mut Buffer) {
        let (Rect { x, y, w, h }, hits, others) = (self.rect(), self.hits(), [self.crossed(), self.pushed()]);
        let has_lists = !(hits.is_empty() & others[0].is_empty() & others[1].is_empty());
        let flags = flags([self.stuck(), self.on_floor(), self.on_wall(), self.on_ceiling()])
            | u32::from(has_lists) << 4;
        buffer.put([x, y, w, h, flags.into()]);
        if flags != 0 {
            buffer.put([hits.len() as f64]);
            hits.iter().for_each(|&hit| hit.write(buffer));
            for bodies in others {
                buffer.put([bodies.len() as f64]);
                bodies.iter().for_each(|&body| body.write(buffer));
            }
            let (head, mut key, mut count) = (buffer.put([0.0; 2]), Some(0), 0.0);
            self.surfaces().map(encode).for_each(|step| {
                buffer.put(step);
                (key, count) = (key.and_then(|key| extended(key, step)), count + 1.0);
            });
            buffer.set(head, [key.map_or(-1.0, f64::from), count]);
        }
    }
}

/// A key with one more step. Up to three steps on level and upright surfaces have a key of their own, by which
/// JavaScript shares them among moves.
#[inline(always)]
fn extended(key: u32, [code, x, y]: [f64; 3]) -> Option<u32> {
    let bits = |part: f64| u32::from(part != 0.0) << 1 | u32::from(part.is_sign_negative());
    let is_square = (x.abs() + y.abs() == 1.0) & ((x == 0.0) | (y == 0.0));
    (is_square & (key < 1 << 14)).then_some(key << 7 | (code as u32 + 1) << 4 | bits(x) << 2 | bits(y))
}

fn many(moves: &Moves) -> Address {
    let resting = moves.on_floor().zip(moves.on_wall()).zip(moves.on_ceiling());
    let flags = resting.map(|((floor, wall), ceiling)| flags([false, floor, wall, ceiling]));
    let steps = List(
        moves
            .surfaces()
            .map(|(index, it)| {
                let [code, x, y] = encode(it);
                [index.into(), code, x, y, it.member.map_or(-1.0, f64::from)]
            })
            .map(Row),
    );
    output((
        moves.rects(),
        moves.hits(),
        [moves.crossed(), moves.pushed()],
        (moves.stuck(), List(flags)),
        steps,
    ))
}

/// A bit each for being stuck, and for resting on a floor, a wall and a ceiling.
#[inline(always)]
fn flags([stuck, floor, wall, ceiling]: [bool; 4]) -> u32 {
    u32::from(stuck) | u32::from(floor) << 1 | u32::from(wall) << 2 | u32::from(ceiling) << 3
}

fn shoved(shoved: &Shoved) -> Address {
    let steps = List(shoved.surfaces().map(|(actor, it)| (actor, encode(it), it.delta)));
    output(([shoved.carried(), shoved.pushed(), shoved.crushed()], steps))
}

fn deflect_options(bounce: Option<f64>, friction: f64) -> DeflectOptions {
    bounce.into_iter().fold(DeflectOptions::new(), DeflectOptions::bounce).friction(friction)
}

/// Each row of `steps` is an actor's index, an encoded surface, and its member's index or -1.
#[wasm_bindgen]
pub fn deflect_crowd(
    steps: &[f64],
    mut velocities: Vec<f64>,
    bounce: Option<f64>,
    friction: f64,
) -> Result<Vec<f64>> {
    let surfaces = steps.as_chunks().0.iter().map(|&[index, code, x, y, member]| {
        (index as u32, Surface { member: (member >= 0.0).then_some(member as u32), ..decode([code, x, y]) })
    });
    deflect_options(bounce, friction).apply(surfaces, velocities.as_chunks_mut::<2>().0)?;
    Ok(velocities)
}

/// One step, by a surface that moved by `(dx, dy)`. A [`failure`] is the address 0.
#[wasm_bindgen]
pub fn deflect_by_surface(
    code: f64,
    normal_x: f64,
    normal_y: f64,
    dx: f64,
    dy: f64,
    vx: f64,
    vy: f64,
    bounce: Option<f64>,
    friction: f64,
    dt: f64,
) -> Address {
    let (surface, mut velocity) =
        (Surface { delta: (dx, dy), ..decode([code, normal_x, normal_y]) }, [[vx, vy]]);
    match deflect_options(bounce, friction).dt(dt).apply([(0, surface)], &mut velocity) {
        Ok(()) => output(velocity),
        Err(error) => fail(error.into()),
    }
}

/// One step with no options, which is what most games ask for in each frame.
#[wasm_bindgen]
pub fn deflect_by_step(code: f64, normal_x: f64, normal_y: f64, vx: f64, vy: f64) -> Address {
    output(decode([code, normal_x, normal_y]).deflection.apply((vx, vy)))
}
