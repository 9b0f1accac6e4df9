//! The plans of one actor: its move, and what can be asked about where it is.

use super::escape::{self, TooManyTries};
use super::log::Log;
use super::nearby::Nearby;
use super::push::{Attempt, Buffers, Chain, Strain};
use super::response::Policy;
use super::resting::{Resting, on_side};
use super::riders::{Rider, main_floor, riders};
use super::scene::Scene;
use super::step::Mover;
use super::travel::{MoveKind, travel};
use crate::body::Body;
use crate::boxes::Rect;
use crate::exact::units::{self, Remainder};
use crate::exact::{Axis, Bounds, Collider, Point, Units};
use crate::query::Hit;
use crate::side::Side;
use crate::store::{Passage, Store};

/// Where a move ended.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Arrival {
    pub(crate) edges: [i32; 4],
    pub(crate) remainder: Remainder,
    pub(crate) stuck: bool,
    pub(crate) resting: Resting,
}

impl Arrival {
    #[inline(always)]
    pub(crate) fn rect(&self) -> Rect {
        units::rect_of(self.edges)
    }

    pub(super) fn of(mover: &Mover<'_, '_>, resting: Resting) -> Self {
        Self {
            edges: mover.place().bounds.packed(),
            remainder: mover.nearby.frame.screen(mover.remainder),
            stuck: mover.is_stuck,
            resting,
        }
    }
}

/// Where a move ends. Its hits, its crossings and the actors that it pushed are left in the buffers.
pub(crate) fn plan(
    store: &Store,
    actor: Body,
    delta: (f64, f64),
    kind: MoveKind,
    policy: Policy<'_>,
    buffers: &mut Buffers,
) -> Arrival {
    let (start, mut arrival) = (store[actor].collider(), Arrival::default());
    let walk = if let MoveKind::Walk(options) = kind { Some(options.for_pushed()) } else { None };
    buffers.found.answers.clear();
    let mut chain =
        Chain { store, solids: None, buffers, pusher: actor, layers: policy.push, strain: Strain::default() };
    chain.run(|Chain { buffers, strain, .. }| {
        let policy = Policy { yields: &|other, way| strain.yields(other, way), ..policy };
        let mut nearby = Nearby::new(Scene::new(store, &buffers.draft), actor, policy, &mut buffers.found);
        let mut mover = Mover::new(&mut nearby, &mut buffers.log);
        mover.collider = mover.nearby.frame.local(start);
        let delta = mover.remainder.advance(mover.nearby.frame.local(delta));
        let thrusts = travel(&mut mover, kind, delta);
        if thrusts.is_empty() {
            let resting = Resting::of(&mut mover);
            arrival = Arrival::of(&mover, resting);
        }
        Attempt { start: start.shifted(mover.log.legs[0].0 - start.corner()), thrusts, walk }
    });
    arrival
}

/// What an actor rests against on one side, in order of id.
pub(crate) fn touching(store: &Store, actor: Body, side: Side) -> Vec<Hit> {
    standing(store, actor, |mover| {
        let (side, is_free) = (mover.nearby.frame.local(side), is_free(mover));
        let touched = on_side(mover, side).into_iter().filter(|_| is_free);
        touched.map(|contact| mover.nearby.hit(&contact, mover.collider, 0.0)).collect()
    })
}

/// The floor that carries an actor.
pub(crate) fn floor(store: &Store, actor: Body) -> Option<Hit> {
    standing(store, actor, |mover| {
        let (_, floor) = is_free(mover).then(|| main_floor(mover, |body| (false, body)))??;
        Some(mover.nearby.hit(&floor, mover.collider, 0.0))
    })
}

/// Whether an actor is not stuck.
fn is_free(mover: &mut Mover<'_, '_>) -> bool {
    let is_free = mover.trial(mover.collider, |mover| mover.set_out(Point::ZERO));
    mover.nearby.end_excuse();
    is_free
}

/// The actors that ride on a solid that turns, the lowest first. `way_of` gives the move of a point of it.
pub(crate) fn riders_round(
    store: &Store,
    solid: Body,
    way_of: impl Fn((f64, f64)) -> Point,
    Buffers { found, log, draft }: &mut Buffers,
) -> Vec<Rider> {
    draft.clear();
    // Any move will do to tell the solid from those that stay.
    let any = Point::splat(1);
    let move_of = &|body| (body == solid).then_some(any);
    let mut riders = riders(Scene::new(store, draft), vec![(solid, any)], move_of, (found, log));
    tiny_sort::unstable::sort_by_key(&mut riders, |&Rider { body, .. }| {
        (-store.frame(body).local(store[body].bounds()).max.y, body)
    });
    riders.iter_mut().for_each(|rider| rider.ride = way_of(rider.foot));
    riders
}

/// Where an actor comes down, if that is within `reach`.
pub(crate) fn settle(store: &Store, actor: Body, reach: Units, buffers: &mut Buffers) -> Option<Arrival> {
    let (Buffers { found, log, draft }, down) = (buffers, Axis::Y.by(reach));
    draft.clear();
    let mut nearby = Nearby::new(Scene::new(store, draft), actor, Policy::SLIDE, found);
    let mut mover = Mover::new(&mut nearby, log);
    let mut impact = mover.cast(down)?;
    mover.go_until(down, impact.time, &mut impact.contacts);
    mover.arrive();
    Some(Arrival::of(&mover, Resting::default()))
}

/// Whether an actor could have this box: it would be free, and not through a one-way face that it rests on.
pub(crate) fn has_room(store: &Store, actor: Body, rect: Bounds) -> bool {
    standing(store, actor, |mover| {
        let (touched, grown) =
            (mover.nearby.touches(mover.collider), Collider::from(mover.nearby.frame.local(rect)));
        let near = mover.nearby.look_around(grown, grown.bounds).iter().map(|obstacle| &obstacle.primitive);
        near.filter(|primitive| primitive.overlaps(grown)).all(|primitive| {
            // The face may go on in another primitive.
            let mut rested_on = touched.iter().filter(|it| it.obstacle.primitive.one_way.is_some());
            primitive.one_way.is_some()
                && !rested_on.any(|under| {
                    (primitive.is_round_with(grown) || primitive.faces().any(|face| face == under.normal()))
                        && primitive.blocks_through(grown, under.normal())
                        && primitive.gap(grown, under.normal()) == under.gap(grown)
                })
        })
    })
}

/// The nearest free place for an actor, at most `within` away.
pub(crate) fn free_place(store: &Store, actor: Body, within: Units) -> Result<Option<Bounds>, TooManyTries> {
    standing(store, actor, |mover| Ok(escape::anywhere(mover.nearby, within)?.map(|place| place.bounds)))
}

/// Asks something of an actor that stays where it is.
fn standing<T>(store: &Store, actor: Body, ask: impl FnOnce(&mut Mover<'_, '_>) -> T) -> T {
    let Buffers { found, log, draft } = &mut Buffers::default();
    ask(&mut Mover::new(&mut Nearby::new(Scene::new(store, draft), actor, Policy::SLIDE, found), log))
}

impl Log {
    /// The move that this is the log of.
    #[inline]
    pub(crate) fn passage(&self, body: Body, Arrival { edges, remainder, .. }: Arrival) -> Passage<'_> {
        let (end, legs, sensors) = (Bounds::unpack(edges), &self.legs, &self.sensors);
        Passage { body, end, remainder, legs, sensors, is_in_push: false }
    }
}

impl Buffers {
    /// The actors that gave way, in order of id.
    #[inline]
    pub(crate) fn pushed(&self) -> Vec<Body> {
        let mut pushed: Vec<_> = self.draft.moved().filter(|it| it.push.is_some()).map(|it| it.id).collect();
        pushed.sort_unstable();
        pushed
    }

    /// The move of each actor that a plan has moved.
    #[inline]
    pub(crate) fn passages(&self, actor: Body, arrival: Arrival) -> impl Iterator<Item = Passage<'_>> {
        let others = self.draft.moved().map(|it| Passage {
            body: it.id,
            end: it.record.bounds(),
            remainder: it.record.remainder,
            legs: &it.legs,
            sensors: &it.sensors,
            is_in_push: true,
        });
        let is_in_push = self.draft.moved().next().is_some();
        others.chain([Passage { is_in_push, ..self.log.passage(actor, arrival) }])
    }
}
