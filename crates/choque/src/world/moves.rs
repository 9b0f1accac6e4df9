//! The calls that move one actor, and that ask what it rests against.

use std::cell::RefCell;

use fearless_simd::{Level, dispatch};

use super::{IntoMoveOptions, Move, MoveOptions, Other, Responder, Responses, Walk, World};
use crate::body::{Body, Kind};
use crate::error::{Error, Result};
use crate::exact::units;
use crate::motion::{self, Answers, Arrival, Buffers, Crowd, FastPath, Lists, MoveKind, Policy, Response};
use crate::paged::unshared;
use crate::query::Hit;
use crate::side::Side;
use crate::vector::Vector;

impl World {
    /// Moves an actor as far as it can go, sliding along what it meets.
    ///
    /// At any speed it ends flush with what blocks it. Unless the move is [stuck](Move::stuck), the actor
    /// then overlaps no solid that blocks it, one-way solids aside, and has passed through none. The same
    /// holds for blocking actors, unless it started inside something and found no free place.
    ///
    /// A mask's steps that are one pixel high or wide, two or more in a row, are a slope.
    pub fn move_by<T>(&mut self, actor: Body, delta: impl Vector<T>) -> Result<Move> {
        self.move_with(actor, delta, Response::Slide)
    }

    /// As [`move_by`](Self::move_by), with a [`Response`], a closure that chooses one for each body, or
    /// [`MoveOptions`].
    ///
    /// ```
    /// use choque::{Actor, MoveOptions, Other, Rect, Response, Solid, World};
    ///
    /// const GLASS: u64 = 1;
    /// let mut world = World::new();
    /// let pane = world.add_solid(Solid::new(Rect::new(10.0, 0.0, 1.0, 8.0)).tag(GLASS))?;
    /// world.add_solid(Rect::new(30.0, 0.0, 8.0, 8.0))?;
    /// let bullet = world.add_actor(Rect::new(0.0, 3.0, 2.0, 2.0))?;
    /// let respond = |other: Other| if other.tag() == GLASS { Response::Cross } else { Response::Stop };
    /// let shot = world.move_with(bullet, (500.0, 0.0), respond)?;
    /// assert_eq!((shot.rect().x, shot.crossed()), (28.0, &[pane][..]));
    ///
    /// let hero = world.add_actor(Rect::new(0.0, 50.0, 8.0, 8.0))?;
    /// let barrel = world.add_actor(Actor::new(Rect::new(10.0, 50.0, 8.0, 8.0)).blocks(true))?;
    /// let moved = world.move_with(hero, (5.0, 0.0), MoveOptions::new().push(1))?;
    /// assert_eq!((moved.pushed(), world.rect(barrel)?.x), (&[barrel][..], 13.0));
    /// # Ok::<(), choque::Error>(())
    /// ```
    pub fn move_with<R: Responder, T>(
        &mut self,
        actor: Body,
        delta: impl Vector<T>,
        options: impl IntoMoveOptions<R>,
    ) -> Result<Move, R::Error> {
        let options = options.into_move_options();
        self.move_one(actor, delta.xy(), options.kind()?, options)
    }

    /// A platformer's move, for a box or a ball. Down is +y, unless the actor has another [`down`](Self::down).
    ///
    /// A floor is a surface no steeper than the actor's `max_slope`. On one, the actor makes the whole horizontal
    /// part of its move, and gravity never slides it downhill. A steeper surface is a wall, which it slides down.
    pub fn walk<R: Responder, T>(
        &mut self,
        actor: Body,
        delta: impl Vector<T>,
        walk: Walk<R>,
    ) -> Result<Move, R::Error> {
        self.move_one(actor, delta.xy(), walk.kind()?, walk.options)
    }

    #[inline(always)]
    fn move_one<R: Responder>(
        &mut self,
        actor: Body,
        delta: (f64, f64),
        kind: MoveKind,
        mut options: MoveOptions<R>,
    ) -> Result<Move, R::Error> {
        let is_walk = matches!(kind, MoveKind::Walk(_));
        self.store.record_of_kind(actor, Kind::Actor)?;
        units::checked_move("the move", delta)?;
        check_response(kind, options.responses.always())?;
        if let Some(fast) = options.fast_path(kind, None)
            && let Some((arrival, lists)) = self.move_fast(&fast, actor, delta)
        {
            return Ok(Move::new(&arrival, is_walk, &lists.log, Vec::new()));
        }
        self.move_generally(actor, delta, kind, &mut options)
    }

    /// Plans and commits a move by the fast path. If that gives up, nothing is changed.
    fn move_fast(
        &mut self,
        fast: &FastPath<'_>,
        actor: Body,
        (dx, dy): (f64, f64),
    ) -> Option<(Arrival, &Lists)> {
        let (store, lists) = (unshared(&mut self.store), &mut **self.fast_lists.get_or_insert_default());
        let arrival = dispatch!(Level::new(), simd => {
            let arrival = fast.plan(simd, store, store.body(actor), (dx, dy), lists)?;
            if store.may_move_sensors(&[actor], false) {
                self.ways.begin(true);
                store.pass(lists.log.passage(actor, arrival), &mut self.ways, None);
                store.sweep(&mut self.ways, None);
            } else {
                store.move_actor(actor, arrival.edges, arrival.remainder, &lists.log.sensors);
            }
            Some(arrival)
        })?;
        Some((arrival, lists))
    }

    #[inline(never)]
    fn move_generally<R: Responder>(
        &mut self,
        actor: Body,
        delta: (f64, f64),
        kind: MoveKind,
        options: &mut MoveOptions<R>,
    ) -> Result<Move, R::Error> {
        let mut buffers = self.buffers.take().unwrap_or_default();
        let planned = self.plan(actor, delta, kind, options, None, &mut buffers);
        if let Ok(arrival) = planned {
            let store = unshared(&mut self.store);
            self.ways.begin(store.may_move_sensors(&[actor], buffers.draft.moved().next().is_some()));
            buffers.passages(actor, arrival).for_each(|passage| store.pass(passage, &mut self.ways, None));
            store.sweep(&mut self.ways, None);
        }
        let buffers = self.buffers.insert(buffers);
        Ok(Move::new(&planned?, matches!(kind, MoveKind::Walk(_)), &buffers.log, buffers.pushed()))
    }

    /// Plans a move, or gives the responder's first error.
    #[inline]
    pub(super) fn plan<R: Responder>(
        &self,
        actor: Body,
        delta: (f64, f64),
        kind: MoveKind,
        options: &mut MoveOptions<R>,
        crowd: Option<&Crowd<'_>>,
        buffers: &mut Buffers,
    ) -> Result<Arrival, R::Error> {
        let MoveOptions { ref mut responses, stop_at, push, .. } = *options;
        let mut plan = |answers: Answers<'_>| {
            motion::plan(&self.store, actor, delta, kind, Policy::new(answers, stop_at, push, crowd), buffers)
        };
        let asking = match responses {
            Responses::Always(response) => return Ok(plan(Answers::Always(*response))),
            Responses::Ask(responder) => RefCell::new((responder, None)),
        };
        let planned = plan(Answers::Ask(&|body| {
            let (responder, failure @ None) = &mut *asking.borrow_mut() else { return Response::Ignore };
            let answer = responder.respond(self, Other::new(&self.store, body));
            let answer = answer.and_then(|answer| Ok(check_response(kind, Some(answer)).map(|()| answer)?));
            answer.unwrap_or_else(|error| {
                *failure = Some(error);
                Response::Ignore
            })
        }));
        asking.into_inner().1.map_or(Ok(planned), Err)
    }

    /// Puts an actor in the nearest free place, whatever lies between, if that is at most `within` pixels away.
    ///
    /// Ties go up, then left. It gives false, and changes nothing, if there is none. A free actor stays.
    pub fn push_out(&mut self, actor: Body, within: f64) -> Result<bool> {
        let start = self.store.record_of_kind(actor, Kind::Actor)?.bounds();
        let place =
            motion::free_place(&self.store, actor, units::distance("within", within)?).map_err(|_| {
                Error::invalid(
                    "within",
                    "a million places were tried, and none was free; give a shorter distance",
                )
            })?;
        place
            .filter(|&place| place != start)
            .map(|place| self.move_to(actor, place.min.to_pixels()))
            .transpose()?;
        Ok(place.is_some())
    }

    /// What an actor rests against now on one side, whether it has moved or not, in order of id.
    ///
    /// The side that is [`down`](Self::down) gives floors, which are no steeper than its `max_slope`, and the opposite one
    /// ceilings. Steeper surfaces are on the other two, but two that form a V count as a floor or a ceiling too.
    /// Each hit has time 0. A stuck actor touches nothing.
    pub fn touching(&self, actor: Body, side: Side) -> Result<Vec<Hit>> {
        self.store.record_of_kind(actor, Kind::Actor)?;
        Ok(motion::touching(&self.store, actor, side))
    }

    /// Whether an actor rests on a floor now.
    pub fn on_floor(&self, actor: Body) -> Result<bool> {
        Ok(!self.touching(actor, self.down(actor)?)?.is_empty())
    }

    /// The floor that carries an actor: of those that it rests on, the body under most of it. The hit has that body's tag
    /// and cell, for belts and ice, and its normal, for tilting a sprite.
    pub fn floor(&self, actor: Body) -> Result<Option<Hit>> {
        self.store.record_of_kind(actor, Kind::Actor).map(|_| motion::floor(&self.store, actor))
    }
}

#[inline]
pub(super) fn check_response(kind: MoveKind, response: Option<Response>) -> Result<()> {
    if matches!((kind, response), (MoveKind::Walk(_), Some(Response::Bounce))) {
        return Err(Error::invalid("the response", "a walk can't bounce; use a plain move for that"));
    }
    Ok(())
}
