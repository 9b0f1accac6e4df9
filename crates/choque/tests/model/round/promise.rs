//! What must hold of a whole move, however many legs it has.

use choque::{Body, Hit, Kind, Move, Response};

use super::Model;
use super::convex::{Convex, add, direction, distance, dot, floats, length};
use super::moves::Order;
use super::sweep::{Obstacle, centre_at};

impl Model {
    /// A ball goes through nothing from hit to hit, and a bounce takes it the whole length of its move.
    pub(super) fn check_path(
        &self,
        order: &Order,
        moved: &Move,
        ends: [&Convex; 2],
        obstacles: &[Obstacle<'_>],
    ) {
        const SLACK: i64 = 8;
        let (radius, [start, end]) =
            (ends[0].radius, ends.map(|ball| floats(ball.vertices().next().unwrap())));
        let turns = moved.hits().iter().map(|hit| centre_at(hit, radius));
        let path: Vec<_> = [start].into_iter().chain(turns).chain([end]).collect();
        // A slide that gains nothing is undone.
        for leg in path.windows(2).filter(|_| radius > SLACK && start != end) {
            let way =
                Convex::new(&[leg[0], leg[1]].map(|point| point.map(|at| at.round() as i64)), radius - SLACK);
            let crossed =
                obstacles.iter().find(|(_, piece)| piece.one_way.is_none() && piece.convex.overlaps(&way));
            assert!(crossed.is_none(), "{order:?} {moved:?} from {ends:?} crosses {crossed:?} on {way:?}");
        }
        let fits = |hits: &[Hit]| dot(hits[0].normal().into(), hits[1].normal().into()) == -1.0;
        let count = moved.hits().len();
        if order.response == Some(Response::Bounce)
            && order.stop_at == 0
            && (1..16).contains(&count)
            && !(0..count).any(|a| (0..a).any(|b| fits(&[moved.hits()[a], moved.hits()[b]])))
        {
            let gone: f64 = path.windows(2).map(|leg| distance(leg[0], leg[1])).sum();
            let lost = length(floats(order.delta)) - gone;
            assert!(
                lost.abs() <= (SLACK * (count as i64 + 1)) as f64,
                "lost {lost} in {order:?} {moved:?} {ends:?} {obstacles:?}"
            );
            assert!((length(moved.deflect((3.0, 4.0)).into()) - 5.0).abs() < 1e-9, "{order:?} {moved:?}");
            self.reached("a bounce");
        }
    }

    /// A slide that goes nowhere has no clear way along what is around it.
    pub(super) fn check_is_held(
        &self,
        order: &Order,
        moved: &Move,
        start: &Convex,
        obstacles: &[Obstacle<'_>],
    ) {
        const ROOM: f64 = 40.0;
        let near: Vec<_> =
            obstacles.iter().map(|it| it.1).filter(|it| it.convex.is_within(start, ROOM)).collect();
        if near.iter().any(|it| it.one_way.is_some() || start.radius + it.convex.radius < 2 * ROOM as i64) {
            return;
        }
        let normals: Vec<_> = near.iter().map(|piece| direction(start.away_from(&piece.convex))).collect();
        let delta = floats(order.delta);
        for (at, way) in normals.iter().enumerate().flat_map(|(at, &[x, y])| [(at, [y, -x]), (at, [-y, x])]) {
            let is_clear = normals.iter().all(|&other| other == normals[at] || dot(other, way) > 0.1);
            let gain = dot(way, delta);
            assert!(
                !is_clear || gain < ROOM.max(0.1 * length(delta)),
                "{order:?} sticks at {start:?} by {near:?}: {moved:?}"
            );
        }
        self.reached("a slide that is held");
    }

    /// Each of these actors that was free still is, of those that block it and that it `minds`.
    pub(super) fn check_others(&self, actors: &[Body], minds: impl Fn(Body, Body) -> bool) {
        for &actor in actors.iter().filter(|&&actor| self.is_free(actor, self.twins[&actor].convex())) {
            let end = self.now(actor);
            self.check_fence(self.twins[&actor].convex(), &end);
            assert!(!self.walls.iter().any(|wall| wall.convex.overlaps(&end)), "{end:?} is out of bounds");
            for (&other, twin) in self.twins.iter().filter(|(other, _)| self.is_blocked_by(actor, **other)) {
                let overlaps = match twin.kind {
                    Kind::Actor => self.is_blocked_by(other, actor) && self.now(other).overlaps(&end),
                    _ => twin.obstructs(&end),
                };
                assert!(
                    !(overlaps && minds(actor, other)),
                    "{:?} ends at {end:?}, in {twin:?}",
                    self.twins[&actor]
                );
            }
        }
    }

    /// An actor ends on the side of the fence on which it started.
    pub(super) fn check_fence(&self, start: &Convex, end: &Convex) {
        let Some((_, points)) = self.fence.as_ref().filter(|fence| !self.twins[&fence.0].overlaps(start))
        else {
            return;
        };
        let is_within = |mover: &Convex| {
            let [x, y] = add(mover.min, mover.max).map(i128::from);
            let doubled = |at: usize| points[at % points.len()].map(|at| i128::from(2 * at));
            let crossings = (0..points.len()).map(|at| (doubled(at), doubled(at + 1))).filter(|(a, b)| {
                (a[1] > y) != (b[1] > y)
                    && ((x - a[0]) * (b[1] - a[1]) < (b[0] - a[0]) * (y - a[1])) == (b[1] > a[1])
            });
            crossings.count() % 2
        };
        assert_eq!(
            is_within(start),
            is_within(end),
            "through the fence {points:?}, from {start:?} to {end:?}"
        );
    }
}
