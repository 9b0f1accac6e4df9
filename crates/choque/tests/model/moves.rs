//! Calls that move one actor.

use choque::{Body, Hit, Kind, Move, Response, Side};

use crate::Model;
use crate::geometry::{Convex, LIMIT, PX, Xy, ZERO, pixels, sub};
use crate::hits::{faces, is_at_longest};
use crate::options::{Options, Responses, SLIDE, Treatment, blocks};
use crate::promise::{check_deflection, check_first_impact};
use crate::rules::{self, Blocker, Outcome, is_free, solids, targets_at};
use crate::twin::Piece;

/// Whole units, and what is carried on.
fn with_carry(carry: Xy, delta: (f64, f64)) -> (Xy, Xy) {
    let fine = [0, 1].map(|axis| ([delta.0, delta.1][axis] * 2f64.powi(32)) as i64 + carry[axis]);
    let units = fine.map(|fine| (fine + (1 << 23)).div_euclid(1 << 24));
    (units, sub(fine, units.map(|units| units << 24)))
}

/// All that a move among boxes can touch: it may start by leaving a blocker, be nudged, and bounce straight back.
fn reach(start: &Convex, delta: (f64, f64), nudge: i64) -> Convex {
    let lengths = [delta.0, delta.1].map(|length| (length.abs() * 256.0) as i64 + nudge + 4);
    start.grown(start.size()).grown(lengths)
}

impl Model {
    /// `None` unless the actor notices the body.
    fn treatment(&self, actor: Body, body: Body, options: Options) -> Option<Treatment> {
        let twin = &self.twins[&body];
        (body != actor && self.twins[&actor].notices(twin)).then(|| options.treatment(body, twin))
    }

    pub(crate) fn is_blocked_by(&self, actor: Body, body: Body, options: Options) -> bool {
        self.treatment(actor, body, options).is_some_and(|treatment| treatment.is_firm)
    }

    /// The bounds, and the pieces in an area that block an actor or that it stops at.
    pub(crate) fn blockers(&self, actor: Body, options: Options, area: Convex) -> Vec<Blocker> {
        let (Convex { min, max, .. }, far) = (self.bounds, 8 * LIMIT);
        let walls = [[min[0] - 2 * far, -far], [max[0], -far], [-far, min[1] - 2 * far], [-far, max[1]]];
        let mut all = Vec::with_capacity(64);
        all.extend(walls.map(|at| Blocker {
            piece: Piece::plain(Convex::rect(at, [2 * far; 2])),
            body: None,
            treatment: options.of_bounds(),
            is_actor: false,
        }));
        for (&body, twin) in self.twins.iter().filter(|(_, twin)| twin.is_near(&area)) {
            if let Some(treatment) = self.treatment(actor, body, options).filter(|it| blocks(it.response)) {
                all.extend(twin.pieces_near(area).map(|piece| Blocker {
                    piece,
                    body: Some(body),
                    treatment,
                    is_actor: twin.kind == Kind::Actor,
                }));
            }
        }
        all
    }

    pub(crate) fn has_room(&self, actor: Body, rect: &Convex) -> bool {
        is_free(&self.blockers(actor, SLIDE, *rect), rect)
    }

    /// Some moves have a part below one unit.
    pub(crate) fn with_fraction(&mut self, delta: Xy) -> (f64, f64) {
        let (dx, dy) = pixels(delta);
        let has_fraction = self.dice.grain == 1 && dx.abs() < 1e6;
        (dx + if has_fraction { f64::from(self.dice.rng.u8(..8)) / 2048.0 } else { 0.0 }, dy)
    }

    pub(crate) fn move_one(&mut self, walks: bool) -> Option<()> {
        let (actor, delta, options) = (self.actor()?, self.dice.delta(), self.dice.options(walks));
        let delta = self.with_fraction(delta);
        self.checked_move(actor, delta, options);
        self.settle_carries();
        Some(())
    }

    pub(crate) fn checked_move(&mut self, actor: Body, delta: (f64, f64), options: Options) -> Move {
        let mut asked = Vec::new();
        let moved = options.move_one(&mut self.world, actor, delta, |other| {
            let twin = other.body().map(|body| &self.twins[&body]);
            assert_eq!((other.tag(), other.layers()), twin.map_or((0, 0), |twin| (twin.tag, twin.layers)));
            assert!(!asked.contains(&other.body()), "{other:?} is asked about twice");
            asked.push(other.body());
        });
        let (start, velocity) = (self.twins[&actor].rect, self.dice.velocity());
        let aids = options.walk.unwrap_or_default();
        let area = reach(&start, delta, options.nudge).hull(&Convex::of(moved.rect()));
        let area = area.grown([aids.corner_nudge, aids.step_up + aids.snap_down + 2 * PX]);
        let (blockers, mut kept_carry) = (self.blockers(actor, options, area), None);
        let is_hit = |wanted: fn(&Treatment) -> bool| {
            let is_on = |hit: &Hit| blockers.iter().any(|it| it.body == hit.body() && wanted(&it.treatment));
            moved.hits().iter().any(is_on)
        };
        let is_straight = options.responses == Responses::Always(Response::Stop)
            && (options.walk, options.push) == (None, 0)
            && is_free(&blockers, &start)
            && targets_at(&blockers, &start).is_empty();
        if let Some((units, carry)) = self.twins[&actor].carry.map(|carry| with_carry(carry, delta)) {
            let (dropped, kept): (Vec<_>, Vec<_>) =
                blockers.iter().partition(|it| aids.drop_through && it.piece.one_way == Some(Side::Top));
            if let Some(expected) = self.expected(&kept, start, units, options) {
                self.compare(actor, &moved, &expected, options, area);
                check_velocity(&moved, &expected, &kept, options, velocity);
                expected.cases.iter().for_each(|case| self.tally.note(case, true));
                let mut legs = expected.legs.iter().map(|(rect, leg, until)| (rect, until.of(*leg)));
                self.tally
                    .note("dropped through", legs.any(|(rect, leg)| !rules::is_clear(&dropped, rect, leg)));
                kept_carry = Some([0, 1].map(|axis| carry[axis] * i64::from(!expected.drops_carry[axis])));
            } else if is_straight {
                check_first_impact(&blockers, start, units, &moved);
            }
        }
        if is_hit(|it| it.is_target) {
            assert!(moved.deflect(velocity) == (0.0, 0.0) && !moved.stuck(), "{moved:?}");
            self.tally.note("stopped at a target", true);
        } else if let (Responses::Always(_), None) = (options.responses, options.walk) {
            check_deflection(&moved, options.of_bounds().response, velocity);
        }
        self.overlaps.unseen_passes |=
            matches!(options.responses, Responses::Mixed(_) | Responses::Always(Response::Ignore));
        // A sensor that it would stop at is not listed as crossed, even if a one-way tile let it through.
        self.overlaps.unseen_passes |=
            blockers.iter().any(|it| it.treatment.is_target && it.piece.one_way.is_some());
        self.accept(actor, &moved, options, blockers);
        self.twins.get_mut(&actor).unwrap().carry = kept_carry;
        moved
    }

    /// The twin computes a move among boxes that pushes nothing.
    fn expected(&self, blockers: &[Blocker], start: Convex, delta: Xy, options: Options) -> Option<Outcome> {
        let outcome = (!self.dice.slants).then(|| rules::move_by(blockers, start, delta, options))??;
        let crates = blockers.iter().filter(|blocker| blocker.treatment.is_pushed);
        let is_met = |blocker: &Blocker| {
            outcome.legs.iter().any(|(rect, leg, _)| {
                rect.grown([1, 1]).passage(*leg, &blocker.piece.convex, false).is_some()
            })
        };
        (!crates.into_iter().any(is_met)).then_some(outcome)
    }

    /// Drops each carry that the twin doesn't know.
    pub(crate) fn settle_carries(&mut self) {
        let unknown = self.twins.iter().filter(|(_, twin)| twin.carry.is_none()).map(|(&body, _)| body);
        unknown.collect::<Vec<_>>().into_iter().for_each(|actor| self.drop_carry(actor));
    }

    pub(crate) fn drop_carry(&mut self, actor: Body) {
        let twin = self.twins.get_mut(&actor).unwrap();
        twin.carry = Some([0; 2]);
        self.world.move_to(actor, pixels(twin.rect.min)).unwrap();
    }

    fn compare(&self, actor: Body, moved: &Move, expected: &Outcome, options: Options, area: Convex) {
        let hits_agree = moved.hits().iter().zip(&expected.hits).all(|(hit, impact)| {
            hit.body() == impact.body
                && faces(hit, impact.normal)
                && (hit.time() - impact.time).abs() < 1e-12
                && is_at_longest(hit, &impact.contacts)
        });
        assert_eq!(
            (Convex::of(moved.rect()).min, moved.stuck(), moved.hits().len(), hits_agree),
            (expected.corner, expected.stuck, expected.hits.len(), true),
            "{options:?} {moved:?} {expected:?}"
        );
        let passable = self.twins.iter().filter(|&(&body, twin)| {
            twin.is_near(&area)
                && self.treatment(actor, body, options).is_some_and(|it| it.response == Response::Cross)
        });
        let meetings = passable.filter_map(|(&body, twin)| {
            expected.legs.iter().enumerate().find_map(|(leg, (start, delta, until))| {
                let entries =
                    twin.pieces.iter().filter_map(|piece| start.passage(*delta, &piece.convex, false));
                let first = entries.map(|passage| passage.enter).filter(|enter| enter < until).min()?;
                Some((leg, first.max(ZERO), body))
            })
        });
        let mut meetings: Vec<_> = meetings.collect();
        meetings.sort_unstable();
        assert_eq!(moved.crossed(), meetings.iter().map(|meeting| meeting.2).collect::<Vec<_>>());
    }

    /// Checks the promise, and takes the library's word for where the actor is.
    fn accept(&mut self, actor: Body, moved: &Move, options: Options, mut blockers: Vec<Blocker>) {
        let (start, end) = (self.twins[&actor].rect, Convex::of(moved.rect()));
        assert_eq!(self.world.rect(actor), Ok(moved.rect()));
        let (is_in_target, was_free) =
            (!targets_at(&blockers, &start).is_empty(), is_free(&blockers, &start));
        let was_in_solid = !is_free(&solids(&blockers), &start);
        let mut times = moved.hits().iter().map(|hit| hit.time());
        assert!(times.clone().is_sorted() && times.all(|time| (0.0..=1.0).contains(&time)), "{moved:?}");
        // A pushed actor may have moved on since it was hit.
        let is_there = |hit: &&Hit| {
            !faces(hit, [0, 0])
                && hit.body().is_none_or(|it| self.is_in_place(it) && !moved.pushed().contains(&it))
        };
        moved.hits().iter().filter(is_there).for_each(|hit| self.check_surface(hit));
        self.check_fence(actor, options, &start, &end);
        let senses = |twin: &crate::Twin| twin.kind == Kind::Sensor && twin.senses(&self.twins[&actor]);
        for &sensor in moved.crossed().iter().filter(|body| senses(&self.twins[body])) {
            self.overlaps.cross([sensor, actor]);
        }
        self.twins.get_mut(&actor).unwrap().shift(sub(end.min, start.min));
        self.note_overlaps(actor);
        assert!(options.push != 0 || moved.pushed().is_empty());
        if !moved.pushed().is_empty() {
            self.accept_pushed(actor, moved, options);
            blockers = self.blockers(actor, options, end);
        }
        let is_kept = match () {
            () if is_in_target => end == start && !moved.stuck(),
            () if moved.stuck() => end == start && was_in_solid,
            () if was_free => is_free(&blockers, &end),
            () if was_in_solid => is_free(&solids(&blockers), &end),
            () => self.check_parting(actor, &blockers, &start, &end),
        };
        let starts_inside = moved.hits().first().is_some_and(|hit| faces(hit, [0, 0]));
        assert!(is_kept, "{start:?} {options:?} {moved:?}");
        assert!(
            starts_inside != targets_at(&blockers, &end).is_empty() || !moved.pushed().is_empty(),
            "{start:?} {options:?} {moved:?}"
        );
        if (Options { walk: None, ..options }) == SLIDE && options.walk.is_none_or(|it| !it.drop_through) {
            self.check_touching(actor, moved);
        }
        let owner = self.twins[&actor].owner.and_then(|owner| self.twins.get(&owner));
        self.tally.note("beside its owner", owner.is_some_and(|owner| owner.blocks && owner.overlaps(&end)));
        self.tally.note("started in a target", is_in_target);
        self.tally.moves += 1;
    }

    /// An actor that starts inside others ends in no solid and no new actor, and no deeper in one that it blocks in turn.
    fn check_parting(&mut self, actor: Body, blockers: &[Blocker], start: &Convex, end: &Convex) -> bool {
        let depth = |rect: &Convex, other: &Convex| {
            sub(rect.max, other.min).into_iter().chain(sub(other.max, rect.min)).min().unwrap()
        };
        let is_parting = |it: &Blocker| {
            let is_mutual = self.is_blocked_by(it.body.unwrap(), actor, SLIDE);
            it.piece.convex.overlaps(start)
                && (!is_mutual || depth(end, &it.piece.convex) <= depth(start, &it.piece.convex))
        };
        let entered = blockers.iter().filter(|it| it.is_actor && !is_free([*it], end));
        let is_kept = entered.clone().all(is_parting);
        self.tally.note("moved within an actor", entered.count() > 0 && start != end);
        is_kept && is_free(&solids(blockers), end)
    }

    fn is_in_place(&self, body: Body) -> bool {
        self.world.rect(body) == Ok(self.twins[&body].rect.pixels())
    }

    fn check_touching(&mut self, actor: Body, moved: &Move) {
        if self.dice.one_in(4) {
            let touches = |side| !self.world.touching(actor, side).unwrap().is_empty();
            let touched =
                (touches(Side::Bottom), touches(Side::Top), touches(Side::Left) || touches(Side::Right));
            assert_eq!((moved.on_floor(), moved.on_ceiling(), moved.on_wall()), touched, "{moved:?}");
            assert_eq!(self.world.on_floor(actor), Ok(moved.on_floor()));
        }
    }

    /// Only crates are pushed, and only a walk takes their riders along. None ends in a solid, or through the fence.
    fn accept_pushed(&mut self, actor: Body, moved: &Move, options: Options) {
        for &body in moved.pushed() {
            let twin = self.twins.get_mut(&body).unwrap();
            assert!(
                twin.kind == Kind::Actor && twin.blocks && twin.layers & options.push != 0 && body != actor
            );
            twin.carry = None;
        }
        for body in self.bodies_of(Kind::Actor) {
            let (start, end) = (self.twins[&body].rect, Convex::of(self.world.rect(body).unwrap()));
            if start != end {
                assert!(options.walk.is_some() || moved.pushed().contains(&body), "{body} {moved:?}");
                let mut solids = self.blockers(body, SLIDE, end);
                solids.retain(|it| it.body.is_none_or(|body| self.twins[&body].kind == Kind::Solid));
                assert!(is_free(&solids, &end), "{body} from {start:?} to {end:?}: {moved:?}");
                self.check_fence(body, SLIDE, &start, &end);
                let twin = self.twins.get_mut(&body).unwrap();
                twin.shift(sub(end.min, start.min));
                twin.carry = None;
                self.note_overlaps(body);
            }
        }
        self.overlaps.unseen_passes = true;
        self.tally.note("pushed a crate", true);
    }
}

/// On a floor, a walker loses its downward speed even without a hit.
fn check_velocity(
    moved: &Move,
    expected: &Outcome,
    blockers: &[Blocker],
    options: Options,
    velocity: (f64, f64),
) {
    let (end, (vx, mut vy)) = (Convex::of(moved.rect()), expected.deflect(velocity));
    if options.walk.is_some() && is_free(blockers, &end) {
        let on_floor = rules::is_on_floor(blockers, &end);
        assert_eq!(moved.on_floor(), on_floor, "{moved:?}");
        vy = if on_floor { vy.min(0.0) } else { vy };
    }
    assert_eq!(moved.deflect(velocity), (vx, vy), "{velocity:?} {moved:?}");
}
