//! Calls that move things.

use choque::{Body, Kind, Move, Other, Response, Side, Walk};

use crate::bodies::PX;
use crate::geometry::{Convex, Ratio, Xy, ZERO, pixels, sub};
use crate::rules::{self, Blocker, Outcome, is_free};
use crate::{LIMIT, Model};

const RESPONSES: [Response; 8] = {
    use Response::*;
    [Slide, Slide, Slide, Bounce, Bounce, Stop, Cross, Ignore]
};

type Respond<'a> = &'a dyn Fn(Body) -> Response;

fn blocks(response: Response) -> bool {
    !matches!(response, Response::Cross | Response::Ignore)
}

/// Whole units, and what is carried on.
fn with_carry(carry: Xy, delta: (f64, f64)) -> (Xy, Xy) {
    let fine = [0, 1].map(|axis| ([delta.0, delta.1][axis] * 2f64.powi(32)) as i64 + carry[axis]);
    let units = fine.map(|fine| (fine + (1 << 23)).div_euclid(1 << 24));
    (units, sub(fine, units.map(|units| units << 24)))
}

impl Model {
    pub(crate) fn blockers(&self, actor: Body, respond: Respond<'_>, of_bounds: Response) -> Vec<Blocker> {
        let (Convex { min, max, .. }, far) = (self.bounds, 8 * LIMIT);
        let walls = [[min[0] - 2 * far, -far], [max[0], -far], [-far, min[1] - 2 * far], [-far, max[1]]];
        let mut all = Vec::with_capacity(64);
        all.extend(walls.map(|at| Blocker {
            piece: Convex::rect(at, [2 * far; 2]),
            one_way: None,
            body: None,
            response: of_bounds,
        }));
        let notices = self.twins[&actor].collides_with;
        for (&body, twin) in &self.twins {
            if body != actor && twin.blocks && twin.layers & notices != 0 && blocks(respond(body)) {
                let (response, body) = (respond(body), Some(body));
                all.extend(twin.faces().map(|(&piece, one_way)| Blocker { piece, one_way, body, response }));
            }
        }
        all
    }

    /// Some moves have a part below one unit.
    fn delta(&mut self) -> (f64, f64) {
        let (dx, dy) = pixels(self.dice.delta());
        let crumb = if self.dice.grain == 1 && dx.abs() < 1e6 {
            f64::from(self.dice.rng.u8(..8)) / 2048.0
        } else {
            0.0
        };
        (dx + crumb, dy)
    }

    pub(crate) fn move_with(&mut self) -> Option<()> {
        let (actor, delta, choice) = (self.actor()?, self.delta(), self.dice.rng.usize(..10));
        let salt = self.dice.rng.usize(..8);
        let respond = |body: Body| {
            RESPONSES[if choice < 8 { choice } else { ((body.to_bits() >> 32) as usize + salt) % 8 }]
        };
        let of_bounds =
            RESPONSES.get(choice).copied().filter(|&response| blocks(response)).unwrap_or_default();
        let moved = match RESPONSES.get(choice) {
            Some(&response) => self.world.move_with(actor, delta, response),
            None => self.world.move_with(actor, delta, |other: Other| respond(other.body())),
        };
        let (moved, blockers, start) =
            (moved.unwrap(), self.blockers(actor, &respond, of_bounds), self.twins[&actor].rect);
        let (units, carry) = with_carry(self.twins[&actor].carry, delta);
        let expected = if self.dice.slants { None } else { rules::move_by(&blockers, start, units) };
        if let Some(expected) = &expected {
            self.compare(actor, &moved, expected, &respond);
        } else if of_bounds == Response::Stop && is_free(&blockers, &start) {
            check_first_impact(&blockers, start, units, &moved);
        }
        self.unseen_passes |= choice >= 7;
        self.accept(actor, &moved, &blockers);
        match expected {
            Some(expected) => {
                self.twins.get_mut(&actor)?.carry =
                    [0, 1].map(|axis| carry[axis] * i64::from(!expected.drops_carry[axis]))
            }
            None => self.drop_carry(actor),
        }
        Some(())
    }

    fn drop_carry(&mut self, body: Body) {
        let twin = self.twins.get_mut(&body).unwrap();
        twin.carry = [0; 2];
        self.world.move_to(body, pixels(twin.rect.min)).unwrap();
    }

    fn compare(&self, actor: Body, moved: &Move, expected: &Outcome, respond: Respond<'_>) {
        let hits: Vec<_> = moved
            .hits()
            .iter()
            .map(|hit| (hit.body(), [hit.normal().0 as i64, hit.normal().1 as i64]))
            .collect();
        assert_eq!(
            (Convex::of(moved.rect()).min, moved.stuck(), &hits),
            (expected.corner, expected.stuck, &expected.hits)
        );
        let passable = self.twins.iter().filter(|&(&body, twin)| {
            let is_listed = if twin.blocks {
                respond(body) == Response::Cross
            } else {
                respond(body) != Response::Ignore
            };
            body != actor && twin.layers & self.twins[&actor].collides_with != 0 && is_listed
        });
        let meetings = passable.filter_map(|(&body, twin)| {
            expected.legs.iter().enumerate().find_map(|(leg, (start, delta, until))| {
                let entries = twin.pieces.iter().filter_map(|(piece, _)| start.passage(*delta, piece, false));
                let first = entries.map(|passage| passage.enter).filter(|enter| enter < until).min()?;
                Some((leg, first.max(ZERO), body))
            })
        });
        let mut meetings: Vec<_> = meetings.collect();
        meetings.sort_unstable();
        assert_eq!(moved.crossed(), meetings.iter().map(|meeting| meeting.2).collect::<Vec<_>>());
    }

    /// Checks the promise, and takes the library's word for where the actor is.
    fn accept(&mut self, actor: Body, moved: &Move, blockers: &[Blocker]) {
        let (start, end) = (self.twins[&actor].rect, Convex::of(moved.rect()));
        assert_eq!(self.world.rect(actor), Ok(moved.rect()));
        assert!(
            if moved.stuck() { end == start && !is_free(blockers, &start) } else { is_free(blockers, &end) },
            "{moved:?}"
        );
        let mut times = moved.hits().iter().map(|hit| hit.time());
        assert!(times.clone().is_sorted() && times.all(|time| (0.0..=1.0).contains(&time)), "{moved:?}");
        if blockers
            .iter()
            .any(|blocker| blocker.body.is_some() && blocker.body == self.fence.as_ref().map(|fence| fence.0))
        {
            self.check_fence(&start, &end);
        }
        let sensors = moved.crossed().iter().filter(|body| self.twins[body].kind == Kind::Sensor);
        self.changed
            .extend(sensors.map(|&sensor| [sensor, actor]).filter(|pair| !self.inside.contains(pair)));
        self.twins.get_mut(&actor).unwrap().shift(sub(end.min, start.min));
        self.moves += 1;
    }

    fn check_fence(&self, start: &Convex, end: &Convex) {
        let Some((_, points)) = self.fence.as_ref().filter(|fence| !self.twins[&fence.0].overlaps(start))
        else {
            return;
        };
        let is_within = |rect: &Convex| {
            let [x, y] = [0, 1].map(|axis| i128::from(rect.min[axis] + rect.max[axis]));
            let doubled = |index: usize| points[index % points.len()].map(|at| i128::from(2 * at));
            let crossings =
                (0..points.len()).map(|index| (doubled(index), doubled(index + 1))).filter(|(a, b)| {
                    (a[1] > y) != (b[1] > y)
                        && ((x - a[0]) * (b[1] - a[1]) < (b[0] - a[0]) * (y - a[1])) == (b[1] > a[1])
                });
            crossings.count() % 2
        };
        assert_eq!(is_within(start), is_within(end), "through the fence, from {start:?} to {end:?}");
    }

    pub(crate) fn walk(&mut self) -> Option<()> {
        let (actor, delta) = (self.actor()?, self.delta());
        let [step, snap, nudge] = [(); 3].map(|()| self.dice.length(-4 * PX, 8 * PX).max(0) as f64 / 256.0);
        let drops = self.dice.rng.u8(..8) == 0;
        let options = Walk::new().step_up(step).snap_down(snap).corner_nudge(nudge).drop_through(drops);
        let moved = self.world.walk(actor, delta, options).unwrap();
        if !drops && self.dice.rng.u8(..4) == 0 {
            let touches = |side| !self.world.touching(actor, side).unwrap().is_empty();
            let touched =
                (touches(Side::Bottom), touches(Side::Top), touches(Side::Left) || touches(Side::Right));
            assert_eq!((moved.on_floor(), moved.on_ceiling(), moved.on_wall()), touched);
            assert_eq!(self.world.on_floor(actor), Ok(moved.on_floor()));
        }
        let blockers = self.blockers(actor, &|_| Response::Slide, Response::Slide);
        let start = self.twins[&actor].rect;
        if !self.dice.slants && is_free(&blockers, &start) && options == Walk::new() {
            let units = with_carry(self.twins[&actor].carry, delta).0;
            self.compare(actor, &moved, &rules::move_by(&blockers, start, units)?, &|_| Response::Slide);
        }
        self.accept(actor, &moved, &blockers);
        self.drop_carry(actor);
        Some(())
    }

    pub(crate) fn move_actors(&mut self) -> Option<()> {
        let actors = [self.actor()?, self.actor()?, self.actor()?];
        let (deltas, response) = (actors.map(|_| self.delta()), RESPONSES[self.dice.rng.usize(..7)]);
        let mut bulk = self.world.copy();
        let moves = bulk.move_actors(&actors, &deltas, response).unwrap();
        for (index, (&actor, delta)) in (0..).zip(actors.iter().zip(deltas)) {
            let moved = self.world.move_with(actor, delta, response).unwrap();
            assert_eq!(
                (moves.rects()[index as usize], moves.stuck().contains(&index)),
                (moved.rect(), moved.stuck())
            );
            assert!(moves.hits().iter().filter(|hit| hit.0 == index).map(|hit| &hit.1).eq(moved.hits()));
            assert!(
                moves.crossed().iter().filter(|body| body.0 == index).map(|body| &body.1).eq(moved.crossed())
            );
            self.accept(actor, &moved, &self.blockers(actor, &|_| response, Response::Slide));
            self.note_overlaps();
        }
        assert!(bulk.checksum() == self.world.checksum() && bulk.peek_events().eq(self.world.peek_events()));
        actors.into_iter().for_each(|actor| self.drop_carry(actor));
        Some(())
    }

    pub(crate) fn move_solids(&mut self) -> Option<()> {
        let mut solids =
            vec![self.pick(|twin| twin.kind == Kind::Solid)?, self.pick(|twin| twin.kind == Kind::Solid)?];
        solids.dedup();
        let deltas: Vec<_> = solids.iter().map(|_| self.dice.delta()).collect();
        let sliding = |model: &Self, actor| model.blockers(actor, &|_| Response::Slide, Response::Slide);
        let actors = self.twins.iter().filter(|(_, twin)| twin.kind == Kind::Actor);
        let actors: Vec<_> = actors
            .map(|(&actor, twin)| (actor, twin.rect, is_free(&sliding(self, actor), &twin.rect)))
            .collect();
        let shoved =
            self.world.move_solids(&solids, &deltas.iter().copied().map(pixels).collect::<Vec<_>>()).ok()?;
        for (solid, delta) in solids.iter().zip(deltas) {
            self.twins.get_mut(solid)?.shift(delta);
            assert_eq!(self.world.rect(*solid), Ok(self.twins[solid].rect.pixels()));
        }
        for &(actor, start, _) in &actors {
            self.twins
                .get_mut(&actor)?
                .shift(sub(Convex::of(self.world.rect(actor).unwrap()).min, start.min));
        }
        for (actor, start, was_free) in actors {
            let (end, crushed) = (self.twins[&actor].rect, shoved.crushed().contains(&actor));
            assert!(
                end == start
                    || crushed
                    || shoved.carried().contains(&actor)
                    || shoved.pushed().contains(&actor)
            );
            let mut blockers = sliding(self, actor);
            // A blocking actor that doesn't notice this one may be pushed into it.
            blockers.retain(|blocker| {
                blocker.body.is_none_or(|body| {
                    self.twins[&body].kind == Kind::Solid && !(crushed && solids.contains(&body))
                })
            });
            assert!(!was_free || is_free(&blockers, &end), "{shoved:?}: {actor} from {start:?} to {end:?}");
            self.check_fence(&start, &end);
            self.drop_carry(actor);
        }
        self.unseen_passes = true;
        Some(())
    }
}

/// A stop comes at the exact first impact, and ends on a grid point of the way there.
fn check_first_impact(blockers: &[Blocker], start: Convex, delta: Xy, moved: &Move) {
    let firm = blockers.iter().filter(|blocker| blocker.one_way.is_none());
    let first = firm
        .filter_map(|blocker| start.passage(delta, &blocker.piece, false))
        .map(|passage| passage.enter)
        .min();
    let (first, time) = (first.map_or(1.0, Ratio::float), moved.hits().first().map_or(1.0, |hit| hit.time()));
    let one_way = |hit: &choque::Hit| {
        blockers.iter().any(|blocker| blocker.body == hit.body() && blocker.one_way.is_some())
    };
    assert!(
        (time - first).abs() < 1e-12 || (time < first && moved.hits().iter().all(one_way)),
        "{first} {moved:?}"
    );
    let gone = sub(Convex::of(moved.rect()).min, start.min);
    let off_line = (gone[0] * delta[1] - gone[1] * delta[0]).abs();
    assert!(off_line <= delta[0].abs() + delta[1].abs(), "{moved:?}");
    assert!(
        (0..2).all(|axis| (gone[axis].abs() as f64) < delta[axis].abs() as f64 * time + 1.0),
        "{moved:?}"
    );
}
