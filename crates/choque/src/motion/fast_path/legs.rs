//! Following a move from impact to impact among the blocks.

use fearless_simd::prelude::*;

use super::blocks::{Impact, Set, ahead, lanes};
use super::{Blocks, FastPath, Lists, Rules};
use crate::body::Body;
use crate::exact::units::Remainder;
use crate::exact::{Axis, Bounds, Point, Quad, Time};
use crate::motion::plan::Arrival;
use crate::motion::response::Response;
use crate::motion::travel::MoveKind;
use crate::query::{Hit, Reaction};
use crate::side::Side;
use crate::store::{BodyRef, Store};

/// A mover on its way.
pub(super) struct Progress {
    rect: Bounds,
    rest: Point,
    remainder: Remainder,
    /// The fraction of the whole move that is behind it.
    elapsed: f64,
    impacts: u16,
    /// Whether it has been blocked on each axis.
    is_blocked: [bool; 2],
}

/// Where a mover has hit a body.
pub(super) struct FaceContact {
    pub(super) body: Body,
    pub(super) tag: u64,
    pub(super) contact: Bounds,
    pub(super) cell: Option<(i32, i32)>,
}

impl FastPath<'_> {
    /// Changes an arrival at the start to that at the end. False if the general path is needed.
    #[inline(never)]
    pub(super) fn plan_legs(
        &self,
        simd: impl Simd,
        (store, actor): (&Store, BodyRef<'_>),
        delta: &[i32; 4],
        arrival: &mut Arrival,
        lists: &mut Lists,
    ) -> bool {
        simd.vectorize(
            #[inline(always)]
            || {
                let (rect, rest, remainder) = (actor.bounds(), Bounds::unpack(*delta).min, arrival.remainder);
                let progress = Progress::new(rect, rest, remainder);
                let Some(end) = self.follow(simd, store, actor, progress, lists) else { return false };
                if !lists.passable.is_empty() {
                    let mover = actor.collider().shifted(Bounds::unpack(end.edges).min - rect.min);
                    lists.log.finish(|body| store.body(body), mover, &mut lists.passable);
                }
                *arrival = end;
                true
            },
        )
    }

    #[inline(always)]
    fn follow(
        &self,
        simd: impl Simd,
        store: &Store,
        actor: BodyRef<'_>,
        mut mover: Progress,
        lists: &mut Lists,
    ) -> Option<Arrival> {
        let (start, delta) = (mover.rect, mover.rest);
        loop {
            let impact = lists.blocks.impact(simd, mover.rect, mover.rest)?;
            if !lists.passable.is_empty() | store.has_riding_sensors() {
                lists.log.legs.push((
                    mover.rect.min,
                    mover.rest,
                    impact.as_ref().map_or(Time::END, Impact::fraction),
                ));
            }
            let Some(impact) = impact else { break };
            let (first, hits) = (lists.log.hits.len(), &mut lists.log.hits);
            self.rules.react(
                &mut mover,
                &impact,
                #[inline(always)]
                |rect, set| FaceContact::main_of(store, &lists.blocks, rect, set),
                #[inline(always)]
                |hit| hits.push(hit),
            )?;
            if !hits[first..].is_sorted_by_key(Hit::body) {
                tiny_sort::unstable::sort_by_key(&mut hits[first..], |hit| {
                    (hit.body(), hit.normal().0 as i8)
                });
            }
            if mover.rest == Point::ZERO {
                break;
            }
            if self.rules.response == Response::Bounce {
                let [rect, rest] =
                    [mover.rect, Bounds::at(mover.rest)].map(|it| Quad::load_array(simd, it.packed()));
                self.gather(simd, store, actor, (rect, rest), lists)?;
            }
        }
        let (end, blocks) = (mover.rect.shifted(mover.rest), &lists.blocks);
        let resting = blocks.resting(simd, end);
        if let MoveKind::Walk(walk) = self.rules.kind
            && walk.snap_down > 0
            && delta.y >= 0
            && !resting.on(Side::Bottom)
            && (mover.is_blocked[1] || blocks.resting(simd, start).on(Side::Bottom))
        {
            return None;
        }
        Some(Arrival { edges: end.packed(), remainder: mover.remainder, stuck: false, resting })
    }
}

impl Rules {
    /// Makes a leg as far as an impact, lists the hits in order of normal, and turns the rest. `take_face` takes one body's
    /// faces out of a set, and gives the one with which a box has most contact.
    #[inline(always)]
    pub(super) fn react(
        self,
        mover: &mut Progress,
        impact: &Impact,
        take_face: impl Fn(Bounds, &mut Set) -> FaceContact,
        mut list: impl FnMut(Hit),
    ) -> Option<()> {
        let (heading, time) = (mover.rest, impact.fraction());
        let gone = impact.gone(heading);
        mover.elapsed += (1.0 - mover.elapsed) * time.to_f64();
        (mover.rect, mover.rest) = (mover.rect.shifted(gone), heading - gone);
        for axis in if heading.x > 0 { Axis::BOTH } else { [Axis::Y, Axis::X] } {
            let mut faces = impact.faces[axis as usize];
            if faces == 0 {
                continue;
            }
            let (reaction, step) = self.reaction(ahead(axis, heading), mover.impacts)?;
            // To be blocked twice on one axis is to bounce in a narrow gap.
            if std::mem::replace(&mut mover.is_blocked[axis as usize], true) {
                return None;
            }
            mover.rest[axis] *= -i64::from(reaction == Reaction::Bounce);
            mover.remainder.0[axis as usize] = 0;
            while faces != 0 {
                let (FaceContact { body, tag, contact, cell }, normal) =
                    (take_face(mover.rect, &mut faces), axis.by(-heading[axis].signum()));
                let hit = Hit::on_flat(body, tag, contact.centre_in_pixels(), normal, mover.elapsed, cell);
                list(hit.with_reaction(reaction, step));
            }
        }
        if self.response == Response::Stop {
            (mover.rest, mover.remainder) = (Point::ZERO, Remainder::default());
        }
        mover.impacts += 1;
        Some(())
    }

    /// What a hit on one of the mover's sides does, and its step in `deflect`. `None` if it may lead to a detour.
    #[inline(always)]
    pub(super) fn reaction(self, side: Side, impacts: u16) -> Option<(Reaction, u16)> {
        match (self.response, self.kind) {
            (Response::Stop, _) => Some((Reaction::Stop, u16::MAX)),
            (Response::Bounce, _) => Some((Reaction::Bounce, 2 * impacts)),
            (_, MoveKind::Plain { corner_nudge }) => {
                (corner_nudge == 0).then_some((Reaction::Slide, 2 * impacts))
            }
            (_, MoveKind::Walk(walk)) => (walk.detour_on(side) == 0).then_some((Reaction::Walk(side), 0)),
        }
    }
}

impl Impact {
    #[inline(always)]
    fn fraction(&self) -> Time {
        Time::new(self.time, self.speed.x * self.speed.y)
    }

    /// How far a leg has come, truncated toward its start.
    #[inline(always)]
    fn gone(&self, delta: Point) -> Point {
        let on =
            |axis: Axis| i64::from(self.time as u32 / self.speed[axis.other()] as u32) * delta[axis].signum();
        Point::new(on(Axis::X), on(Axis::Y))
    }
}

impl Progress {
    #[inline(always)]
    pub(super) fn new(rect: Bounds, rest: Point, remainder: Remainder) -> Self {
        Self { rect, rest, remainder, elapsed: 0.0, impacts: 0, is_blocked: [false; 2] }
    }

    /// The length of its next leg on each axis, or 1 for none.
    #[inline(always)]
    pub(super) fn speed(&self) -> Point {
        self.rest.map(|length| length.abs().max(1))
    }
}

impl FaceContact {
    /// Takes one body's blocks out of a set, and gives the one with most contact.
    #[inline(always)]
    fn main_of(store: &Store, blocks: &Blocks, rect: Bounds, faces: &mut Set) -> Self {
        let contact = |lane: usize| blocks.bounds(lane).shared(rect);
        let rank = |(lane, contact): (usize, Bounds)| {
            (-contact.size().x - contact.size().y, contact, blocks.cells[lane].tile())
        };
        let first = faces.trailing_zeros() as usize % 8;
        let mut main = (first, contact(first));
        *faces &= *faces - 1;
        for lane in lanes(*faces).filter(|&lane| blocks.bodies[lane] == blocks.bodies[first]) {
            *faces ^= 1 << lane;
            main = std::cmp::min_by_key(main, (lane, contact(lane)), |&it| rank(it));
        }
        let body = blocks.bodies[first];
        Self { body, tag: store.tag(body), contact: main.1, cell: blocks.cells[main.0].tile() }
    }
}
