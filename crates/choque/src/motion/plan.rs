//! The plans of one actor: its move, and what can be asked about where it is.

use super::escape::{Limit, Obstruction, TooManyTries, nearest_free};
use super::mover::{Arrival, Buffers, Mover};
use super::resting::Resting;
use super::scene::Scene;
use super::surroundings::Rules;
use super::walk::WalkOptions;
use crate::body::Body;
use crate::exact::units::Remainder;
use crate::exact::{Bounds, Point, Units};
use crate::query::Hit;
use crate::side::Side;
use crate::store::Store;

#[derive(Clone, Copy)]
pub(crate) enum MoveKind {
    Plain { corner_nudge: Units },
    Walk(WalkOptions),
}

/// Where a move ends, and the sides that the actor then rests on. The rest is left in the buffers.
pub(crate) fn plan(
    store: &Store,
    actor: Body,
    delta: (f64, f64),
    kind: MoveKind,
    rules: Rules<'_>,
    buffers: &mut Buffers,
) -> (Arrival, Resting) {
    let mut mover = buffers.mover(store, actor, rules);
    mover.near.drops_through = matches!(kind, MoveKind::Walk(options) if options.drop_through);
    let delta = mover.remainder.advance(delta);
    if let MoveKind::Walk(options) = kind {
        mover.near.look_for_walk(mover.rect, delta, options.snap_down);
    }
    match kind {
        _ if !mover.set_out(delta) => {}
        MoveKind::Plain { corner_nudge } => mover.slide(delta, corner_nudge),
        MoveKind::Walk(options) => mover.walk(delta, options),
    }
    let resting = mover.resting();
    (mover.arrive(), resting)
}

/// What an actor rests against on one side, in order of id.
pub(crate) fn touching(store: &Store, actor: Body, side: Side) -> Vec<Hit> {
    let (mut hits, mut buffers) = (Vec::<Hit>::new(), Buffers::default());
    let mut mover = buffers.mover(store, actor, Rules::SLIDE);
    // It is found to be stuck or not, and left where it is.
    mover.set_out(Point::ZERO);
    mover.rect = store[actor].bounds();
    mover.feel();
    for touch in mover.log.touches.iter().filter(|touch| touch.side == side) {
        let hit = mover.hit(&touch.contact);
        if !hits.iter().any(|seen| (seen.body(), seen.normal()) == (hit.body(), hit.normal())) {
            hits.push(hit);
        }
    }
    hits.sort_by_key(Hit::body);
    hits
}

/// Whether an actor could have this box: it would be free, and not through a one-way face that it rests on.
pub(crate) fn has_room(store: &Store, actor: Body, rect: Bounds) -> bool {
    let mut buffers = Buffers::default();
    let mut mover = buffers.mover(store, actor, Rules::SLIDE);
    mover.feel();
    mover.near.look_around(rect, rect);
    let mut overlapped =
        mover.near.found.obstacles.iter().map(|obstacle| obstacle.primitive).filter(|it| it.overlaps(rect));
    overlapped.all(|primitive| {
        // The face may go on in another primitive.
        let is_rested_on = |normal: Point| {
            (primitive.is_round() || primitive.faces().any(|face| face == normal))
                && primitive.blocks_through(normal)
        };
        primitive.one_way.is_some()
            && !mover.log.touches.iter().any(|touch| {
                let (under, normal) = (touch.contact.obstacle.primitive, touch.contact.normal());
                is_rested_on(normal)
                    && under.gap(rect, normal) == primitive.gap(rect, normal)
                    && under.one_way.is_some()
            })
    })
}

/// The nearest free place for an actor, at most `within` away.
pub(crate) fn free_place(store: &Store, actor: Body, within: Units) -> Result<Option<Bounds>, TooManyTries> {
    let mut buffers = Buffers::default();
    let (mut mover, start) = (buffers.mover(store, actor, Rules::SLIDE), store[actor].bounds());
    let offset = nearest_free(start, Limit::Distance(within), |offset| {
        let rect = start.shifted(offset);
        mover.near.look_around(rect, rect);
        mover.deepest_blocker(rect).map(Obstruction::Overlap)
    })?;
    Ok(offset.map(|offset| start.shifted(offset)))
}

impl Buffers {
    /// Each actor that a plan has moved, with its box, its remainder and the sensors on its way.
    #[inline]
    pub(crate) fn moved(
        &self,
        actor: Body,
        arrival: Arrival,
    ) -> impl Iterator<Item = (Body, Bounds, Remainder, &[Body])> {
        let others =
            self.draft.moved().map(|it| (it.id, it.record.bounds(), it.record.remainder, &it.sensors[..]));
        others.chain([(actor, arrival.rect, arrival.remainder, &self.lists.log.sensors[..])])
    }

    /// The first mover of a plan.
    #[inline]
    fn mover<'a, 'p>(&'a mut self, store: &'a Store, actor: Body, rules: Rules<'p>) -> Mover<'a, 'p> {
        self.draft.clear();
        Mover::new(Scene::of(store), &mut self.draft, actor, rules, &mut self.lists)
    }
}
