//! Calls that move one actor.

use choque::{Body, Kind, Move, Other, Response, Side, Walk};

use crate::Model;
use crate::geometry::{Convex, LIMIT, PX, Xy, ZERO, pixels, sub};
use crate::hits::{faces, is_at_longest};
use crate::promise::{check_deflection, check_first_impact};
use crate::rules::{self, Blocker, Outcome, is_free};
use crate::twin::Piece;

const RESPONSES: [Response; 8] = {
    use Response::*;
    [Slide, Slide, Slide, Bounce, Bounce, Stop, Cross, Ignore]
};

pub(crate) const SLIDE: Responses = Responses::Always(Response::Slide);

/// How a move responds to each body.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Responses {
    Always(Response),
    /// Chosen by the body's id and this number, in a closure.
    Mixed(usize),
}

impl Responses {
    pub(crate) fn of(self, body: Body) -> Response {
        match self {
            Self::Always(response) => response,
            Self::Mixed(salt) => RESPONSES[((body.to_bits() >> 32) as usize + salt) % RESPONSES.len()],
        }
    }

    fn of_bounds(self) -> Response {
        match self {
            Self::Always(response) if blocks(response) => response,
            _ => Response::Slide,
        }
    }
}

fn blocks(response: Response) -> bool {
    !matches!(response, Response::Cross | Response::Ignore)
}

/// Whole units, and what is carried on.
fn with_carry(carry: Xy, delta: (f64, f64)) -> (Xy, Xy) {
    let fine = [0, 1].map(|axis| ([delta.0, delta.1][axis] * 2f64.powi(32)) as i64 + carry[axis]);
    let units = fine.map(|fine| (fine + (1 << 23)).div_euclid(1 << 24));
    (units, sub(fine, units.map(|units| units << 24)))
}

/// All that a move among boxes can touch: it may start by leaving a blocker, and may bounce straight back.
fn reach(start: &Convex, delta: (f64, f64)) -> Convex {
    start.grown(start.size()).grown([delta.0, delta.1].map(|length| (length.abs() * 256.0) as i64 + 4))
}

impl Model {
    pub(crate) fn is_blocked_by(&self, actor: Body, body: Body, responses: Responses) -> bool {
        let twin = &self.twins[&body];
        body != actor && twin.blocks && self.twins[&actor].notices(twin) && blocks(responses.of(body))
    }

    /// The bounds, and the pieces in an area that block an actor.
    pub(crate) fn blockers(&self, actor: Body, responses: Responses, area: Convex) -> Vec<Blocker> {
        let (Convex { min, max, .. }, far) = (self.bounds, 8 * LIMIT);
        let walls = [[min[0] - 2 * far, -far], [max[0], -far], [-far, min[1] - 2 * far], [-far, max[1]]];
        let mut all = Vec::with_capacity(64);
        all.extend(walls.map(|at| Blocker {
            piece: Piece::plain(Convex::rect(at, [2 * far; 2])),
            body: None,
            response: responses.of_bounds(),
        }));
        for (&body, twin) in &self.twins {
            if twin.is_near(&area) && self.is_blocked_by(actor, body, responses) {
                let (response, body) = (responses.of(body), Some(body));
                all.extend(twin.pieces_near(area).map(|piece| Blocker { piece, body, response }));
            }
        }
        all
    }

    pub(crate) fn has_room(&self, actor: Body, rect: &Convex) -> bool {
        is_free(&self.blockers(actor, SLIDE, *rect), rect)
    }

    pub(crate) fn responses(&mut self) -> Responses {
        match self.dice.one_in(5) {
            true => Responses::Mixed(self.dice.rng.usize(..RESPONSES.len())),
            false => Responses::Always(self.dice.one_of(&RESPONSES)),
        }
    }

    /// Some moves have a part below one unit.
    pub(crate) fn with_fraction(&mut self, delta: Xy) -> (f64, f64) {
        let (dx, dy) = pixels(delta);
        let has_fraction = self.dice.grain == 1 && dx.abs() < 1e6;
        (dx + if has_fraction { f64::from(self.dice.rng.u8(..8)) / 2048.0 } else { 0.0 }, dy)
    }

    pub(crate) fn move_with(&mut self) -> Option<()> {
        let (actor, delta, responses) = (self.actor()?, self.dice.delta(), self.responses());
        let delta = self.with_fraction(delta);
        self.checked_move(actor, delta, responses);
        self.settle_carry(actor);
        Some(())
    }

    pub(crate) fn checked_move(&mut self, actor: Body, delta: (f64, f64), responses: Responses) -> Move {
        let respond = |other: Other| {
            assert_eq!(other.tag(), self.twins[&other.body()].tag);
            responses.of(other.body())
        };
        let moved = match responses {
            Responses::Always(response) => self.world.move_with(actor, delta, response),
            Responses::Mixed(_) => self.world.move_with(actor, delta, respond),
        };
        let (moved, start, velocity) = (moved.unwrap(), self.twins[&actor].rect, self.dice.velocity());
        let area = reach(&start, delta).hull(&Convex::of(moved.rect()));
        let (blockers, mut kept_carry) = (self.blockers(actor, responses, area), None);
        if let Some((units, carry)) = self.twins[&actor].carry.map(|carry| with_carry(carry, delta)) {
            if let Some(expected) =
                (!self.dice.slants).then(|| rules::move_by(&blockers, start, units)).flatten()
            {
                self.compare(actor, &moved, &expected, responses, area);
                assert_eq!(moved.deflect(velocity), expected.deflect(velocity), "{velocity:?} {moved:?}");
                kept_carry = Some([0, 1].map(|axis| carry[axis] * i64::from(!expected.drops_carry[axis])));
            } else if responses.of_bounds() == Response::Stop && is_free(&blockers, &start) {
                check_first_impact(&blockers, start, units, &moved);
            }
        }
        if let Responses::Always(_) = responses {
            check_deflection(&moved, responses.of_bounds(), velocity, &blockers);
        }
        self.overlaps.unseen_passes |=
            matches!(responses, Responses::Mixed(_) | Responses::Always(Response::Ignore));
        self.accept(actor, &moved, responses, &blockers);
        self.twins.get_mut(&actor).unwrap().carry = kept_carry;
        moved
    }

    /// Drops a carry that the twin doesn't know.
    pub(crate) fn settle_carry(&mut self, actor: Body) {
        if self.twins[&actor].carry.is_none() {
            self.drop_carry(actor);
        }
    }

    pub(crate) fn drop_carry(&mut self, actor: Body) {
        let twin = self.twins.get_mut(&actor).unwrap();
        twin.carry = Some([0; 2]);
        self.world.move_to(actor, pixels(twin.rect.min)).unwrap();
    }

    fn compare(&self, actor: Body, moved: &Move, expected: &Outcome, responses: Responses, area: Convex) {
        let is_long =
            area.size()[0] > 62 * PX || expected.legs[0].1.iter().any(|length| length.abs() > 16 * PX);
        let hits_agree = moved.hits().iter().zip(&expected.hits).all(|(hit, impact)| {
            hit.body() == impact.body
                && faces(hit, impact.normal)
                && (hit.time() - impact.time).abs() < 1e-12
                && is_at_longest(hit, &impact.contacts, is_long)
        });
        assert_eq!(
            (Convex::of(moved.rect()).min, moved.stuck(), moved.hits().len(), hits_agree),
            (expected.corner, expected.stuck, expected.hits.len(), true),
            "{moved:?} {expected:?}"
        );
        let passable = self.twins.iter().filter(|(_, twin)| twin.is_near(&area)).filter(|&(&body, twin)| {
            let response = responses.of(body);
            let is_listed =
                if twin.blocks { response == Response::Cross } else { response != Response::Ignore };
            body != actor && self.twins[&actor].notices(twin) && is_listed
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
    fn accept(&mut self, actor: Body, moved: &Move, responses: Responses, blockers: &[Blocker]) {
        let (start, end) = (self.twins[&actor].rect, Convex::of(moved.rect()));
        assert_eq!(self.world.rect(actor), Ok(moved.rect()));
        assert!(
            if moved.stuck() { end == start && !is_free(blockers, &start) } else { is_free(blockers, &end) },
            "{moved:?}"
        );
        let mut times = moved.hits().iter().map(|hit| hit.time());
        assert!(times.clone().is_sorted() && times.all(|time| (0.0..=1.0).contains(&time)), "{moved:?}");
        moved.hits().iter().for_each(|hit| self.check_surface(hit));
        self.check_fence(actor, responses, &start, &end);
        for &sensor in moved.crossed().iter().filter(|body| self.twins[body].kind == Kind::Sensor) {
            self.overlaps.cross([sensor, actor]);
        }
        self.twins.get_mut(&actor).unwrap().shift(sub(end.min, start.min));
        self.note_overlaps(actor);
        self.moves += 1;
    }

    pub(crate) fn walk(&mut self) -> Option<()> {
        let (actor, delta, has_help) = (self.actor()?, self.dice.delta(), !self.dice.one_in(4));
        let (delta, most) = (self.with_fraction(delta), if has_help { 8 * PX } else { 0 });
        let [step, snap, nudge] = [(); 3].map(|()| self.dice.length(-4 * PX, most).max(0) as f64 / 256.0);
        let drops = self.dice.one_in(8);
        let options = Walk::new().step_up(step).snap_down(snap).corner_nudge(nudge).drop_through(drops);
        let moved = self.world.walk(actor, delta, options).unwrap();
        if !drops && self.dice.one_in(4) {
            let touches = |side| !self.world.touching(actor, side).unwrap().is_empty();
            let touched =
                (touches(Side::Bottom), touches(Side::Top), touches(Side::Left) || touches(Side::Right));
            assert_eq!((moved.on_floor(), moved.on_ceiling(), moved.on_wall()), touched);
            assert_eq!(self.world.on_floor(actor), Ok(moved.on_floor()));
        }
        let (start, end) = (self.twins[&actor].rect, Convex::of(moved.rect()));
        let is_plain = !self.dice.slants && options == Walk::new();
        let area = if is_plain { reach(&start, delta) } else { start }.hull(&end);
        let blockers = self.blockers(actor, SLIDE, area);
        if is_plain && is_free(&blockers, &start) {
            let expected = rules::move_by(&blockers, start, with_carry(self.twins[&actor].carry?, delta).0)?;
            self.compare(actor, &moved, &expected, SLIDE, area);
            // On a floor, a walker loses its downward speed even without a hit.
            let (on_floor, velocity) =
                (!rules::move_by(&blockers, end, [0, 1])?.hits.is_empty(), self.dice.velocity());
            let (vx, vy) = expected.deflect(velocity);
            assert_eq!(
                (moved.on_floor(), moved.deflect(velocity)),
                (on_floor, (vx, if on_floor { vy.min(0.0) } else { vy }))
            );
        }
        self.accept(actor, &moved, SLIDE, &blockers);
        self.drop_carry(actor);
        Some(())
    }
}
