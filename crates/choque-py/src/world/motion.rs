//! Moving actors and solids.

// Each of Python's keyword arguments is a parameter.
#![allow(clippy::too_many_arguments)]

use choque::{MoveOptions, Side, SolidsOptions, Walk};
use pyo3::prelude::*;

use super::World;
use crate::arrays;
use crate::body::Body;
use crate::outlines::pivot;
use crate::results::{Hit, Move, Moves, Shoved};
use crate::two_numbers;
use crate::values::{self, Arg, Given, Object, layer_bits, number_or};
use crate::words::Word;

impl World {
    #[inline(always)]
    fn tagged(&self, py: Python<'_>, moved: Box<choque::Move>) -> Move {
        let mut result = Move { moved, tags: Default::default() };
        for hit in result.moved.hits() {
            result.tags.push(self.tags().get(py, hit.body()));
        }
        result
    }
}

#[inline(always)]
fn move_options(
    stop_at: Given<'_, '_>,
    push: Given<'_, '_>,
    corner_nudge: Given<'_, '_>,
) -> PyResult<MoveOptions> {
    Ok(MoveOptions::new()
        .stop_at(layer_bits(stop_at, "stop_at")?.unwrap_or(0))
        .push(layer_bits(push, "push")?.unwrap_or(0))
        .corner_nudge(number_or(corner_nudge, "corner_nudge", 0.0)?))
}

#[inline(always)]
fn walk_options(
    options: MoveOptions,
    step_up: Given<'_, '_>,
    snap_down: Given<'_, '_>,
    drop_through: Given<'_, '_>,
) -> PyResult<Walk> {
    let snap_down = snap_down.map(|given| values::number(given, "snap_down")).transpose()?;
    Ok(snap_down
        .into_iter()
        .fold(Walk::from(options), Walk::snap_down)
        .step_up(number_or(step_up, "step_up", 0.0)?)
        .drop_through(values::flag(drop_through)?))
}

fn solids_options(push: Given<'_, '_>, carry: Given<'_, '_>) -> PyResult<SolidsOptions> {
    Ok(SolidsOptions::new()
        .push(layer_bits(push, "push")?.unwrap_or(u32::MAX))
        .carry(values::flag_or(carry, true)?))
}

#[pymethods]
impl World {
    /// Moves an actor as far as it can go. At any speed it ends flush with what blocks it.
    ///
    /// A mask's steps that are one pixel high or wide, two or more in a row, are a slope.
    ///
    /// One vector, such as a `pygame.Vector2`, may stand for dx and dy.
    ///
    /// `response` is "slide", "stop", "bounce", "cross" or "ignore", or a function that picks one from the
    /// other body's `.body`, `.tag` and `.layers`. The function is asked at most once a move about each body
    /// near the path. It may read the world but not change it.
    ///
    /// The move ends with a hit at any body on the layers of `stop_at`, and blocking actors on those of `push`
    /// give way. If a sideways shift of up to `corner_nudge` frees a blocked move, the move is spent on that.
    #[pyo3(
        signature = (actor, dx, dy=None, response=None, *, stop_at=None, push=None, corner_nudge=None),
        text_signature = "($self, actor, dx, dy=None, response='slide', *, stop_at=0, push=0, corner_nudge=0)"
    )]
    fn move_by(
        &self,
        actor: Arg<'_, '_>,
        dx: Arg<'_, '_>,
        dy: Given<'_, '_>,
        response: Given<'_, '_>,
        stop_at: Given<'_, '_>,
        push: Given<'_, '_>,
        corner_nudge: Given<'_, '_>,
    ) -> PyResult<Move> {
        let (dy, response) = two_numbers::then_word(dy, response);
        let (py, actor, delta) = (actor.py(), Body::read(actor, "actor")?, two_numbers::delta(dx, dy)?);
        let options = move_options(stop_at, push, corner_nudge)?;
        let moved = self.moving(py, 1, response, |world, with| {
            world.move_with(actor, delta, options.response(with)).map(Box::new)
        });
        Ok(self.tagged(py, moved?))
    }

    /// The result of `move_by` on each actor in turn, but faster. `deltas` has a row (dx, dy) for each.
    #[pyo3(
        signature = (actors, deltas, response=None, *, stop_at=None, push=None, corner_nudge=None),
        text_signature = "($self, actors, deltas, response='slide', *, stop_at=0, push=0, corner_nudge=0)"
    )]
    fn move_actors(
        &self,
        actors: Arg<'_, '_>,
        deltas: Arg<'_, '_>,
        response: Given<'_, '_>,
        stop_at: Given<'_, '_>,
        push: Given<'_, '_>,
        corner_nudge: Given<'_, '_>,
    ) -> PyResult<Moves> {
        let (py, actors) = (actors.py(), Body::read_all(actors, "actors")?);
        let (deltas, options) =
            (arrays::vectors(deltas, "deltas")?, move_options(stop_at, push, corner_nudge)?);
        self.moving(py, actors.len(), response, |world, with| {
            world.move_actors(&actors, &deltas, options.response(with)).map(Moves::from)
        })
    }

    /// A platformer's move, for a box or a ball, in which floors keep the whole pace.
    ///
    /// One vector may stand for dx and dy, and the options then go by name.
    ///
    /// It stays on slopes, and leaves ledges. From the floor, `step_up` climbs a ledge up to that high, and
    /// `snap_down` goes down one; 0 leaves every crest. `corner_nudge` shifts a jump sideways past a
    /// ceiling's corner. `drop_through` falls through solids that are one-way from the top.
    ///
    /// `response`, `stop_at` and `push` are as for `move_by`, but a walk can't bounce. It pushes only sideways,
    /// and what it pushes is walked and carries its riders.
    #[pyo3(
        signature = (
            actor, dx, dy=None, step_up=None, snap_down=None, corner_nudge=None, drop_through=None,
            *, response=None, stop_at=None, push=None
        ),
        text_signature = "($self, actor, dx, dy=None, step_up=0, snap_down=None, corner_nudge=0, drop_through=False, *, response='slide', stop_at=0, push=0)"
    )]
    fn walk(
        &self,
        actor: Arg<'_, '_>,
        dx: Arg<'_, '_>,
        dy: Given<'_, '_>,
        step_up: Given<'_, '_>,
        snap_down: Given<'_, '_>,
        corner_nudge: Given<'_, '_>,
        drop_through: Given<'_, '_>,
        response: Given<'_, '_>,
        stop_at: Given<'_, '_>,
        push: Given<'_, '_>,
    ) -> PyResult<Move> {
        let (py, actor, delta) = (actor.py(), Body::read(actor, "actor")?, two_numbers::delta(dx, dy)?);
        let walk =
            walk_options(move_options(stop_at, push, corner_nudge)?, step_up, snap_down, drop_through)?;
        let moved = self.moving(py, 1, response, |world, with| {
            world.walk(actor, delta, walk.response(with)).map(Box::new)
        });
        Ok(self.tagged(py, moved?))
    }

    /// The result of `walk` on each actor in turn. `deltas` has a row (dx, dy) for each.
    #[pyo3(
        signature = (
            actors, deltas, *, step_up=None, snap_down=None, corner_nudge=None, drop_through=None,
            response=None, stop_at=None, push=None
        ),
        text_signature = "($self, actors, deltas, *, step_up=0, snap_down=None, corner_nudge=0, drop_through=False, response='slide', stop_at=0, push=0)"
    )]
    fn walk_actors(
        &self,
        actors: Arg<'_, '_>,
        deltas: Arg<'_, '_>,
        step_up: Given<'_, '_>,
        snap_down: Given<'_, '_>,
        corner_nudge: Given<'_, '_>,
        drop_through: Given<'_, '_>,
        response: Given<'_, '_>,
        stop_at: Given<'_, '_>,
        push: Given<'_, '_>,
    ) -> PyResult<Moves> {
        let (py, actors) = (actors.py(), Body::read_all(actors, "actors")?);
        let deltas = arrays::vectors(deltas, "deltas")?;
        let walk =
            walk_options(move_options(stop_at, push, corner_nudge)?, step_up, snap_down, drop_through)?;
        self.moving(py, actors.len(), response, |world, with| {
            world.walk_actors(&actors, &deltas, walk.response(with)).map(Moves::from)
        })
    }

    /// Moves solids, such as lifts, all at once. Each completes its move, carrying and pushing actors.
    ///
    /// Those push the blocking actors on the layers of `push` in turn, which is all by default; the rest are
    /// obstacles. For a game seen from above, turn `carry` off, so that nobody rides.
    #[pyo3(signature = (solids, deltas, *, push=None, carry=None), text_signature = "($self, solids, deltas, *, push=4294967295, carry=True)")]
    fn move_solids(
        &self,
        solids: Arg<'_, '_>,
        deltas: Arg<'_, '_>,
        push: Given<'_, '_>,
        carry: Given<'_, '_>,
    ) -> PyResult<Shoved> {
        let (py, solids, deltas) =
            (solids.py(), Body::read_all(solids, "solids")?, arrays::vectors(deltas, "deltas")?);
        let options = solids_options(push, carry)?;
        self.moving(py, solids.len(), None, |world, _| {
            Ok(Shoved(world.move_solids_with(&solids, &deltas, options)?))
        })
    }

    /// Turns a solid or a sensor clockwise along the true arc, with the sensors that ride on it.
    ///
    /// It turns `about` a point, or else about the centre of its box as it was added, which moves with it. For a riding
    /// sensor that point is given from its host's corner. A solid pushes, carries and crushes as in `move_solids`, and
    /// a sensor gives the events of all that it passed.
    ///
    /// Turns add up no rounding, and `set_shape` starts afresh. Tiles, masks and more than ten whole turns are refused.
    #[pyo3(
        signature = (body, degrees, about=None, *, push=None, carry=None),
        text_signature = "($self, body, degrees, about=None, *, push=4294967295, carry=True)"
    )]
    fn turn(
        &self,
        body: Arg<'_, '_>,
        degrees: Arg<'_, '_>,
        about: Given<'_, '_>,
        push: Given<'_, '_>,
        carry: Given<'_, '_>,
    ) -> PyResult<Shoved> {
        let (py, body, degrees) = (body.py(), Body::read(body, "body")?, values::number(degrees, "degrees")?);
        let (about, options) = (pivot(about)?, solids_options(push, carry)?);
        self.moving(py, 1, None, |world, _| Ok(Shoved(world.turn_with(body, degrees, about, options)?)))
    }

    /// Puts an actor in the nearest free place, if that is at most `within` away. Otherwise it returns False.
    fn push_out(&self, py: Python<'_>, actor: Arg<'_, '_>, within: Arg<'_, '_>) -> PyResult<bool> {
        let (actor, within) = (Body::read(actor, "actor")?, values::number(within, "within")?);
        self.edit(py, |world| world.push_out(actor, within))
    }

    /// For each actor, a move away from the others of them that it overlaps.
    ///
    /// Add this array of shape (n, 2) to their next moves, and a swarm spreads out and settles.
    fn separation<'py>(&self, py: Python<'py>, actors: Arg<'_, 'py>) -> PyResult<Object<'py>> {
        let actors = Body::read_all(actors, "actors")?;
        let ways = self.read(py, |world| world.separation(&actors))?;
        Ok(arrays::table(py, ways.into_iter().map(<[f64; 2]>::from))?.into_any())
    }

    /// What an actor rests against now on its "top", "bottom", "left" or "right", whether it has moved or not.
    fn touching(&self, py: Python<'_>, actor: Arg<'_, '_>, side: Arg<'_, '_>) -> PyResult<Vec<Hit>> {
        let (actor, side) = (Body::read(actor, "actor")?, Side::read(side, "side")?);
        self.hits(py, |world| world.touching(actor, side))
    }

    /// Whether an actor rests on a floor now.
    fn on_floor(&self, py: Python<'_>, actor: Arg<'_, '_>) -> PyResult<bool> {
        let actor = Body::read(actor, "actor")?;
        self.read(py, |world| world.on_floor(actor))
    }

    /// The floor that carries an actor, which is the body under most of it, or None.
    ///
    /// The hit has that body's tag and cell, for belts and ice, and its normal, for tilting a sprite.
    fn floor(&self, py: Python<'_>, actor: Arg<'_, '_>) -> PyResult<Option<Hit>> {
        let actor = Body::read(actor, "actor")?;
        Ok(self.hits(py, |world| world.floor(actor).map(Vec::from_iter))?.pop())
    }
}
