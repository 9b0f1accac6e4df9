//! Moves with every response and option.

use choque::{Body, Kind, Move, MoveOptions, Other, Response, Walk, World};

use super::Model;
use super::convex::{Convex, END, PX, Xy, add, direction, floats, length, pixels, sub};
use super::dice::LIMIT;
use super::sweep::{Obstacle, Sweep, steps};

pub(super) const RESPONSES: [Response; 5] =
    [Response::Slide, Response::Stop, Response::Bounce, Response::Cross, Response::Ignore];

/// One call.
#[derive(Clone, Copy, Debug)]
pub(super) struct Order {
    actor: Body,
    pub(super) delta: Xy,
    /// `None` gives each body a response of its own.
    pub(super) response: Option<Response>,
    pub(super) stop_at: u32,
    push: u32,
    corner_nudge: i64,
    walk: Option<Walk>,
    /// Whether the actor has no carry, so that `delta` is just what it tries.
    is_exact: bool,
    is_in_funnel: bool,
}

impl Order {
    fn response_to(&self, body: Body) -> Response {
        self.response.unwrap_or(RESPONSES[(body.to_bits() ^ self.delta[0] as u64) as usize % 5])
    }

    /// Whether it goes straight to its first hit.
    fn is_plain(&self) -> bool {
        self.push == 0 && self.corner_nudge == 0 && self.walk.is_none()
    }

    fn carry_out(&self, world: &mut World) -> Move {
        let options = MoveOptions::new().stop_at(self.stop_at).push(self.push);
        let (nudge, delta) = (self.corner_nudge as f64 / PX as f64, pixels(self.delta));
        let options = options.corner_nudge(nudge);
        let ask = |other: Other| other.body().map_or(Response::Slide, |body| self.response_to(body));
        let moved = match (self.walk, self.response) {
            (Some(walk), _) => {
                world.walk(self.actor, delta, walk.stop_at(self.stop_at).push(self.push).corner_nudge(nudge))
            }
            (None, Some(response)) => world.move_with(self.actor, delta, options.response(response)),
            (None, None) => world.move_with(self.actor, delta, options.response(ask)),
        };
        moved.unwrap()
    }
}

impl Model {
    /// A move in the same direction as the last, at a vertex, just past one, or anywhere.
    pub(super) fn aim(&mut self, mover: &Convex, last: Xy) -> Xy {
        let target = self.pick(None).and_then(|body| self.dice.rng.choice(&self.twins[&body].pieces));
        match (self.dice.rng.u8(..8), target) {
            (0..3, _) => last,
            (choice @ 3..5, Some(target)) => {
                let vertex = self.dice.rng.choice(target.convex.vertices().collect::<Vec<_>>()).unwrap();
                let way = sub(vertex, mover.vertices().next().unwrap());
                let ([x, y], radii) = (direction(floats(way)), (mover.radius + target.convex.radius) as f64);
                let aside = if choice == 3 { [0; 2] } else { [y, -x].map(|part| (part * radii) as i64) };
                add(way, aside).map(|part| (2 * part).clamp(-2 * LIMIT, 2 * LIMIT))
            }
            _ => self.dice.delta(),
        }
    }

    fn order(&mut self) -> Option<Order> {
        let actor = self.pick(Some(Kind::Actor))?;
        let twin = self.twins[&actor].clone();
        let (delta, dice) = (self.aim(twin.convex(), twin.heading), &mut self.dice);
        let mut aid = || if dice.rng.bool() { dice.extent() as f64 / PX as f64 } else { 0.0 };
        let walk = Walk::new().step_up(aid()).snap_down(aid());
        let walk = (twin.convex().radius == 0 && dice.one_in(3)).then_some(walk);
        let response = [0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 4, 5, 5][dice.rng.usize(..15)];
        Some(Order {
            actor,
            delta,
            response: RESPONSES.get(if walk.is_some() { 0 } else { response }).copied(),
            stop_at: if dice.one_in(10) { 2 } else { 0 },
            push: if dice.one_in(6) { dice.layers() } else { 0 },
            corner_nudge: if dice.one_in(10) { dice.extent() } else { 0 },
            walk,
            is_exact: !dice.one_in(4),
            is_in_funnel: false,
        })
    }

    fn is_firm(&self, order: &Order, body: Body) -> bool {
        let is_pushed = self.twins[&body].kind == Kind::Actor && self.twins[&body].layers & order.push != 0;
        let response = order.response_to(body);
        self.is_blocked_by(order.actor, body)
            && response != Response::Ignore
            && (response != Response::Cross || is_pushed)
    }

    fn is_target(&self, order: &Order, body: Body) -> bool {
        self.twins[&body].layers & order.stop_at != 0
            && self.notices(order.actor, body)
            && order.response_to(body) != Response::Ignore
    }

    /// The pieces near a place of the bodies that are `wanted`, and of the bounds.
    pub(super) fn obstacles(
        &self,
        place: &Convex,
        reach: i64,
        wanted: impl Fn(Body) -> bool,
    ) -> Vec<Obstacle<'_>> {
        let pieces = self
            .twins
            .iter()
            .flat_map(|(&body, twin)| twin.pieces.iter().map(move |piece| (Some(body), piece)));
        let all = pieces.chain(self.walls.iter().map(|wall| (None, wall)));
        all.filter(|(body, piece)| piece.convex.is_around(place, reach) && body.is_none_or(&wanted)).collect()
    }

    pub(super) fn move_actor(&mut self) -> Option<()> {
        let mut order = self.order()?;
        let funnel = self.dice.one_in(30).then(|| self.add_funnel(order.actor, order.delta)).flatten();
        order.is_in_funnel = funnel.is_some();
        if order.is_in_funnel && self.dice.rng.bool() {
            order.response = Some(Response::Stop);
        }
        if order.is_exact {
            self.world.move_to(order.actor, pixels(self.twins[&order.actor].convex().min)).unwrap();
        }
        let hears = self.dice.one_in(8);
        if hears {
            self.events();
        }
        let moved = order.carry_out(&mut self.world);
        // The riders of what a walker pushes are carried, and not listed.
        let mut others = moved.pushed().to_vec();
        if order.walk.is_some() && !others.is_empty() {
            let actors =
                self.twins.iter().filter(|(body, twin)| twin.kind == Kind::Actor && **body != order.actor);
            others.extend(
                actors.filter(|(body, twin)| self.now(**body) != *twin.convex()).map(|(&body, _)| body),
            );
        }
        self.check_move(&order, &moved, &others);
        self.check_others(&others, |actor, other| other != order.actor || self.is_firm(&order, actor));
        self.follow(&[others, vec![order.actor]].concat());
        self.twins.get_mut(&order.actor)?.heading = order.delta;
        if hears {
            let (before, heard) = (self.entered.clone(), self.events());
            let sensors = moved.crossed().iter().filter(|body| self.twins[body].kind == Kind::Sensor);
            let mut pairs = sensors.map(|&sensor| [sensor, order.actor]);
            assert!(pairs.all(|pair| before.contains(&pair) || heard.contains(&pair)), "{order:?} {moved:?}");
        }
        if moved.stuck() || !self.twins[&order.actor].convex().is_around(&self.dice.arena, 0) {
            self.place(order.actor);
        }
        if let Some(funnel) = funnel {
            self.remove(funnel);
        }
        self.moves += 1;
        Some(())
    }

    fn check_move(&self, order: &Order, moved: &Move, others: &[Body]) {
        let (start, end) = (self.twins[&order.actor].convex(), &self.now(order.actor));
        let reach = 2 * length(floats(order.delta)) as i64 + start.size()[0] + start.size()[1] + 64;
        let obstacles =
            self.obstacles(start, reach, |body| self.is_firm(order, body) || self.is_target(order, body));
        let is_inside = |place: &Convex| {
            obstacles.iter().any(|(_, piece)| piece.one_way.is_none() && piece.convex.overlaps(place))
        };
        assert_eq!(moved.rect(), end.pixels());
        assert!(!moved.stuck() || !self.is_free_of_solids(order.actor, start), "{order:?} {moved:?}");
        if moved.stuck() || moved.hits().iter().any(|hit| hit.normal() == (0.0, 0.0)) {
            assert!(
                is_inside(start) && is_inside(end),
                "{order:?} {moved:?} from {start:?} in {obstacles:?}"
            );
            return self.reached(if moved.stuck() { "a stuck actor" } else { "a start in a target" });
        }
        for (body, piece) in obstacles.iter().filter(|(_, piece)| piece.one_way.is_none()) {
            let pushed = body.filter(|body| others.contains(body)).map(|body| self.now(body));
            // One that doesn't notice the mover may be carried into it.
            let is_exempt = pushed.is_some() && !self.is_blocked_by(body.unwrap(), order.actor);
            let there = pushed.as_ref().unwrap_or(&piece.convex);
            assert!(
                is_exempt || !there.overlaps(end) || self.may_stay_in(order.actor, *body, start, end),
                "{order:?} {moved:?} from {start:?} ends in {there:?}"
            );
        }
        if self.fence.as_ref().is_some_and(|fence| self.is_firm(order, fence.0)) {
            self.check_fence(start, end);
        }
        if !moved.pushed().is_empty() {
            self.reached("a push");
        }
        if is_inside(start) || !order.is_plain() {
            return;
        }
        if order.is_exact {
            self.check_first_leg(
                order,
                moved,
                &Sweep::new(start, order.delta, obstacles.iter().copied()),
                end,
            );
        }
        if order.response == Some(Response::Slide) && order.stop_at == 0 && start == end {
            self.check_is_held(order, moved, start, &obstacles);
        }
        // In a funnel it may land far back, where its hits don't show.
        if start.radius > 0 && !order.is_in_funnel {
            self.check_path(order, moved, [start, end], &obstacles);
        }
    }

    fn check_first_leg(&self, order: &Order, moved: &Move, sweep: &Sweep<'_>, end: &Convex) {
        let first = moved.hits().first();
        sweep.check_time(self, first);
        let stops = |body: Option<Body>| body.is_some_and(|body| self.is_target(order, body));
        match first {
            None => assert_eq!(*end, sweep.start.shifted(order.delta), "{order:?}"),
            Some(hit) if order.response == Some(Response::Stop) || stops(hit.body()) => {
                moved.hits().iter().for_each(|hit| sweep.check_normal(self, hit, Some(end)));
                sweep.check_landing(self, hit, end);
            }
            Some(_) => return,
        }
        let time = first.map_or(END, steps);
        let [surely, perhaps] =
            [(time - 1).max(0), (time + 2).min(END)].map(|time| sweep.start.swept(order.delta, time));
        for (&body, twin) in &self.twins {
            let is_listed = moved.crossed().contains(&body);
            if is_listed || twin.overlaps(&surely) || twin.overlaps(end) {
                let is_crossed = self.notices(order.actor, body)
                    && order.response_to(body) != Response::Ignore
                    && !self.is_firm(order, body)
                    && !self.is_target(order, body);
                let is_met = twin.overlaps(&perhaps) || twin.overlaps(end);
                assert_eq!(is_listed, is_crossed && is_met, "{order:?} {moved:?} {twin:?} {sweep:?}");
                self.reached(if is_listed { "a crossing" } else { "an overlap that is no crossing" });
            }
        }
    }
}
