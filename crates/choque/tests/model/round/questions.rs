//! Overlaps, rays, casts, touches and outlines.

use std::cmp::Ordering;

use choque::{Body, Filter, Hit, Kind, Rect, Side};

use super::Model;
use super::convex::{BLUR, Convex, PX, Xy, add, dot, pixels, units};
use super::dice::LIMIT;
use super::shapes::{Piece, circle, outward};
use super::sweep::{Obstacle, REACH, Sweep};

const KINDS: [Kind; 3] = [Kind::Solid, Kind::Sensor, Kind::Actor];

/// Whether two shapes overlap. `None` if sharp pieces only touch, which a segment may do on a seam inside a shape.
fn overlap(ours: &[Piece], theirs: &[Piece]) -> Option<bool> {
    let pairs = ours.iter().flat_map(|a| theirs.iter().map(move |b| (&a.convex, &b.convex)));
    let order = pairs.map(|(a, b)| match a.compare(b) {
        Ordering::Equal if a.radius + b.radius > 0 => Ordering::Greater,
        order => order,
    });
    Some(order.min().unwrap_or(Ordering::Greater)).filter(|order| order.is_ne()).map(Ordering::is_lt)
}

impl Model {
    fn check_found(&self, pieces: &[Piece], is_found: impl Fn(Body) -> bool, own: Option<Body>) {
        for (&body, twin) in self.twins.iter().filter(|(body, _)| Some(**body) != own) {
            let overlaps = overlap(pieces, &twin.pieces);
            assert!(
                overlaps.is_none_or(|overlaps| overlaps == is_found(body)),
                "{overlaps:?}: {pieces:?} {twin:?}"
            );
            self.reached(if is_found(body) { "an overlap" } else { "no overlap" });
        }
    }

    pub(super) fn query(&mut self) {
        let ((shape, pieces), filter) = (self.dice.shape(None, false), Filter::new().kinds(&KINDS));
        let found = self.world.query(shape, filter).unwrap();
        self.check_found(&pieces, |body| found.contains(&body), None);
        let point = self.dice.place();
        let found = self.world.query_point(pixels(point), filter).unwrap();
        self.check_found(&[Piece::firm(Convex::rect(point, [1; 2]))], |body| found.contains(&body), None);
    }

    pub(super) fn pairs(&mut self) -> Option<()> {
        let (body, pairs) = (self.pick(None)?, self.world.pairs(3, 3).unwrap());
        let found = self.world.overlapping(body, Filter::new().kinds(&KINDS)).unwrap();
        let pieces = &self.twins[&body].pieces;
        self.check_found(pieces, |other| found.contains(&other), Some(body));
        self.check_found(pieces, |other| pairs.contains(&[body.min(other), body.max(other)]), Some(body));
        Some(())
    }

    /// A ray, or a cast of a ball or a box.
    pub(super) fn cast(&mut self) {
        let start =
            if self.dice.one_in(3) { Convex::new(&[self.dice.place()], 0) } else { self.dice.mover() };
        let (last, filter) = (self.dice.delta(), Filter::new().kinds(&KINDS));
        let delta = self.aim(&start, last);
        let delta =
            [0, 1].map(|axis| delta[axis].clamp(-2 * LIMIT - start.min[axis], 2 * LIMIT - start.max[axis]));
        let hits = if start.size() == [0; 2] {
            let (from, to) = (pixels(start.min), pixels(add(start.min, delta)));
            let hits = self.world.raycast_all(from, to, filter).unwrap();
            let first = self.world.raycast(from, to, filter).unwrap();
            assert_eq!(first.map(|hit| hit.time()), hits.first().map(Hit::time));
            hits
        } else if start.radius > 0 {
            let circle = circle(add(start.min, [start.radius; 2]), start.radius);
            self.world.cast(circle, pixels(delta), filter).unwrap()
        } else {
            self.world.cast(start.pixels(), pixels(delta), filter).unwrap()
        };
        assert!(hits.is_sorted_by_key(Hit::time));
        for &body in self.twins.keys() {
            self.check_cast(body, &start, delta, &hits);
        }
    }

    fn check_cast(&self, body: Body, start: &Convex, delta: Xy, hits: &[Hit]) {
        let (twin, hit) = (&self.twins[&body], hits.iter().find(|hit| hit.body() == Some(body)));
        let starts_inside = hit.is_some_and(|hit| hit.normal() == (0.0, 0.0));
        if starts_inside || twin.obstructs(start) {
            let is_on_seam =
                twin.pieces.iter().any(|it| start.size() == [0; 2] && it.convex.compare(start).is_eq());
            return assert!(
                starts_inside == twin.obstructs(start) || is_on_seam,
                "{start:?} {hit:?} {twin:?}"
            );
        }
        let sweep = Sweep::new(start, delta, twin.pieces.iter().map(|piece| (Some(body), piece)));
        sweep.check_time(self, hit);
        if let Some(hit) = hit {
            // At a seam between two bodies, both give the normal of the face.
            if hits
                .iter()
                .filter(|other| (other.time(), other.normal()) == (hit.time(), hit.normal()))
                .count()
                == 1
            {
                sweep.check_normal(self, hit, None);
            }
            self.reached(if start.size() == [0; 2] { "a ray's hit" } else { "a cast's hit" });
        }
    }

    /// A ball touches a level or upright face when flush, and anything else within reach.
    pub(super) fn touching(&mut self) -> Option<()> {
        let actor = self.pick(Some(Kind::Actor))?;
        let ball =
            Some(self.twins[&actor].convex()).filter(|ball| ball.radius > 0 && self.is_free(actor, ball))?;
        let near = self.obstacles(ball, 4, |body| self.is_blocked_by(actor, body));
        let sides = [Side::Top, Side::Bottom, Side::Left, Side::Right];
        let hits = sides.map(|side| self.world.touching(actor, side).unwrap());
        for (side, hit) in
            sides.iter().zip(&hits).flat_map(|(side, hits)| hits.iter().map(move |hit| (side, hit)))
        {
            let is_it = |(body, piece): &Obstacle<'_>| {
                *body == hit.body() && piece.convex.is_within(ball, REACH + 1.0)
            };
            assert!(near.iter().any(is_it), "{ball:?} {hit:?} {near:?}");
            // Two walls that close in are also a floor or a ceiling.
            let (normal, is_level) =
                (<[f64; 2]>::from(hit.normal()), matches!(side, Side::Top | Side::Bottom));
            let faces = dot(outward(*side), normal) < 1e-9 - 0.5f64.sqrt();
            assert!(faces || (is_level && !hits[2].is_empty() && !hits[3].is_empty()), "{side:?} {hit:?}");
        }
        // Those further off may be corners that it continues.
        let firm = near.iter().filter(|(_, piece)| piece.one_way.is_none());
        let (_, nearest) = firm.min_by(|a, b| ball.gap(&a.1.convex).total_cmp(&ball.gap(&b.1.convex)))?;
        let is_slanted = !ball.away_from(&nearest.convex).contains(&0.0);
        if nearest.convex.compare(ball).is_eq() || (is_slanted && ball.gap(&nearest.convex) < REACH - BLUR) {
            let is_alone = near.iter().all(|(_, piece)| piece.one_way.is_none());
            assert!(
                !is_alone || hits.iter().any(|hits| !hits.is_empty()),
                "{ball:?} touches nothing of {near:?}"
            );
            self.reached("a touch");
        }
        Some(())
    }

    /// A round shape is drawn as a clockwise polygon that is within a quarter of a pixel of it.
    pub(super) fn pieces(&mut self) -> Option<()> {
        let body = self.pick(None)?;
        let [Piece { convex, .. }] = &self.twins[&body].pieces[..] else { return None };
        if convex.radius == 0 {
            return None;
        }
        let Rect { x, y, w, h } = convex.pixels();
        let drawn = self.world.pieces(body, Rect::new(x, y, w, h)).unwrap();
        let [drawn] = &drawn[..] else { panic!("{convex:?} is {drawn:?}") };
        let (points, mut area) = (drawn.points(), 0.0);
        for (a, b) in points.iter().zip(points.iter().cycle().skip(1)) {
            for point in [*a, (a.0.midpoint(b.0), a.1.midpoint(b.1))] {
                let gap = Convex::new(&[units(point)], 0).gap(convex);
                assert!(gap.abs() <= (PX / 4 + 1) as f64, "{point:?} is {gap} from {convex:?}");
            }
            area += (a.0 - x) * (b.1 - y) - (a.1 - y) * (b.0 - x);
        }
        assert!(area > 0.0, "{drawn:?}");
        self.reached("an outline");
        Some(())
    }
}
