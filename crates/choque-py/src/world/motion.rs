//! Moving actors and solids.

use choque::{Side, Walk};
use pyo3::prelude::*;

use super::World;
use crate::arrays;
use crate::body::Body;
use crate::results::{Hit, Move, Moves, Shoved};
use crate::values::{self, Arg, number_or};
use crate::words::Word;

impl World {
    pub(super) fn tagged(&self, py: Python<'_>, moved: choque::Move) -> Move {
        Move { tags: moved.hits().iter().map(|hit| self.tags().get(py, hit.body())).collect(), moved }
    }
}

#[pymethods]
impl World {
    /// Moves an actor as far as it can go. At any speed it ends flush with what blocks it.
    ///
    /// `response` is "slide", "stop", "bounce", "cross" or "ignore", or a function that picks one from the
    /// other body's `.body`, `.tag` and `.layers`. The function is asked at most once a move about each body
    /// near the path. It may read the world but not change it.
    #[pyo3(
        signature = (actor, dx, dy, response=None),
        text_signature = "($self, actor, dx, dy, response='slide')"
    )]
    fn move_by(
        &self,
        actor: Arg<'_, '_>,
        dx: Arg<'_, '_>,
        dy: Arg<'_, '_>,
        response: Option<Arg<'_, '_>>,
    ) -> PyResult<Move> {
        let (py, actor, delta) = (actor.py(), Body::read(actor, "actor")?, values::delta(dx, dy)?);
        Ok(self.tagged(
            py,
            self.moving(py, 1, response, |world, responses| world.move_with(actor, delta, responses))?,
        ))
    }

    /// The result of `move_by` on each actor in turn, but faster. `deltas` has a row (dx, dy) for each.
    #[pyo3(
        signature = (actors, deltas, response=None),
        text_signature = "($self, actors, deltas, response='slide')"
    )]
    fn move_actors(
        &self,
        actors: Arg<'_, '_>,
        deltas: Arg<'_, '_>,
        response: Option<Arg<'_, '_>>,
    ) -> PyResult<Moves> {
        let (py, actors) = (actors.py(), values::list(actors, "actors", Body::read)?);
        let deltas = arrays::vectors(deltas, "deltas")?;
        self.moving(py, actors.len(), response, |world, responses| {
            world.move_actors(&actors, &deltas, responses)
        })
        .map(Moves::from)
    }

    /// A platformer's move, in which down is +y and floors keep the whole horizontal part.
    ///
    /// From the floor, `step_up` climbs a ledge up to that high, and `snap_down` stays on ground that falls
    /// away by up to that much. `corner_nudge` shifts a jump sideways past a ceiling's corner. `drop_through`
    /// falls through solids that are one-way from the top.
    #[pyo3(
        signature = (actor, dx, dy, step_up=None, snap_down=None, corner_nudge=None, drop_through=None),
        text_signature = "($self, actor, dx, dy, step_up=0, snap_down=0, corner_nudge=0, drop_through=False)"
    )]
    #[allow(clippy::too_many_arguments)]
    fn walk(
        &self,
        actor: Arg<'_, '_>,
        dx: Arg<'_, '_>,
        dy: Arg<'_, '_>,
        step_up: Option<Arg<'_, '_>>,
        snap_down: Option<Arg<'_, '_>>,
        corner_nudge: Option<Arg<'_, '_>>,
        drop_through: Option<Arg<'_, '_>>,
    ) -> PyResult<Move> {
        let (py, actor, delta) = (actor.py(), Body::read(actor, "actor")?, values::delta(dx, dy)?);
        let options = Walk::new()
            .step_up(number_or(step_up, "step_up", 0.0)?)
            .snap_down(number_or(snap_down, "snap_down", 0.0)?)
            .corner_nudge(number_or(corner_nudge, "corner_nudge", 0.0)?)
            .drop_through(values::flag(drop_through)?);
        self.edit(py, |world| Ok(self.tagged(py, world.walk(actor, delta, options)?)))
    }

    /// Moves solids, such as lifts, all at once. Each completes its move, carrying and pushing actors.
    fn move_solids(&self, py: Python<'_>, solids: Arg<'_, '_>, deltas: Arg<'_, '_>) -> PyResult<Shoved> {
        let (solids, deltas) =
            (values::list(solids, "solids", Body::read)?, arrays::vectors(deltas, "deltas")?);
        self.moving(py, solids.len(), None, |world, _| Ok(world.move_solids(&solids, &deltas)?)).map(Shoved)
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
}
