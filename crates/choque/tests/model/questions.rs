//! Calls that only look.

use choque::{Body, EventKind, Filter, Kind};

use crate::bodies::Twin;
use crate::geometry::{Convex, Ratio, ZERO, add, pixels};
use crate::rules::through_face;
use crate::{Model, Pairs};

impl Model {
    pub(crate) fn query(&mut self) {
        let (layers, ignore) = (self.dice.layers(), self.pick(|_| true));
        let kinds = &[Kind::Sensor, Kind::Solid, Kind::Actor][self.dice.rng.usize(..3)..];
        let filter = Filter::new().layers(layers).kinds(kinds).ignore(ignore.as_slice());
        let (rect, point) = (self.dice.rect(), self.dice.place());
        let expected = |area: Convex| {
            let is_seen = |body: Body, twin: &Twin| {
                twin.layers & layers != 0 && kinds.contains(&twin.kind) && Some(body) != ignore
            };
            let found =
                self.twins.iter().filter(|&(&body, twin)| is_seen(body, twin) && twin.overlaps(&area));
            Ok(found.map(|(&body, _)| body).collect())
        };
        assert_eq!(self.world.query(rect.pixels(), filter), expected(rect));
        assert_eq!(self.world.query_point(pixels(point), filter), expected(Convex::rect(point, [1, 1])));
    }

    pub(crate) fn pairs(&mut self) {
        let (first, second) = (self.dice.layers(), self.dice.layers());
        let fits = |a: &Twin, b: &Twin| a.layers & first != 0 && b.layers & second != 0;
        let mut expected = Vec::new();
        for (&a, one) in &self.twins {
            for (&b, other) in &self.twins {
                if fits(one, other)
                    && (a < b || !fits(other, one))
                    && one.pieces.iter().any(|(piece, _)| other.overlaps(piece))
                {
                    expected.push([a, b]);
                }
            }
        }
        assert_eq!(self.world.pairs(first, second), Ok(expected));
    }

    /// A ray or a box. One-way shapes with slanted edges are left to the tests that walk on them.
    pub(crate) fn cast(&mut self) {
        let (is_ray, delta) =
            (self.dice.rng.bool(), self.dice.delta().map(|length| length.clamp(-1 << 29, 1 << 29)));
        let start = if is_ray { Convex::rect(self.dice.place(), [0, 0]) } else { self.dice.rect() };
        let is_left_out = |twin: &Twin| twin.one_way.is_some() && !twin.is_box;
        let ignore: Vec<_> =
            self.twins.iter().filter(|(_, twin)| is_left_out(twin)).map(|(&body, _)| body).collect();
        let first = |twin: &Twin| {
            let passages = twin.faces().filter_map(|(piece, face)| {
                let passage = start.passage(delta, piece, is_ray)?;
                face.is_none_or(|face| through_face(face, &passage, delta).is_some())
                    .then_some(passage.enter.max(ZERO))
            });
            passages.min()
        };
        let seen = self.twins.iter().filter(|(_, twin)| twin.kind != Kind::Sensor && !is_left_out(twin));
        let mut expected: Vec<(Ratio, Body)> =
            seen.filter_map(|(&body, twin)| Some((first(twin)?, body))).collect();
        expected.sort_unstable();
        let (filter, from, to) =
            (Filter::new().ignore(&ignore), pixels(start.min), pixels(add(start.min, delta)));
        let hits = if is_ray {
            self.world.raycast_all(from, to, filter)
        } else {
            self.world.cast(start.pixels(), pixels(delta), filter)
        };
        let hits = hits.unwrap();
        let agree = |(hit, (time, body)): (&choque::Hit, &(Ratio, Body))| {
            hit.body() == Some(*body) && (hit.time() - time.float()).abs() < 1e-12
        };
        assert!(
            hits.len() == expected.len() && hits.iter().zip(&expected).all(agree),
            "{start:?} {delta:?}: {hits:?} {expected:?}"
        );
        if is_ray {
            assert_eq!(self.world.raycast(from, to, filter), Ok(hits.first().copied()));
        }
    }

    pub(crate) fn note_overlaps(&mut self) {
        let of_kind = |kind| self.twins.iter().filter(move |(_, twin)| twin.kind == kind);
        let mut inside = Pairs::new();
        for (&sensor, area) in of_kind(Kind::Sensor) {
            let within = of_kind(Kind::Actor)
                .filter(|(_, twin)| twin.collides_with & area.layers != 0 && area.overlaps(&twin.rect));
            inside.extend(within.map(|(&actor, _)| [sensor, actor]));
        }
        self.changed.extend(inside.symmetric_difference(&self.inside));
        self.inside = inside;
    }

    pub(crate) fn events(&mut self) {
        let events: Vec<_> =
            self.world.events().iter().map(|event| ([event.sensor(), event.actor()], event.kind())).collect();
        assert!(
            events.is_sorted_by_key(|event| event.0)
                && events.chunk_by(|a, b| a.0 == b.0).all(|pair| pair.len() <= 2)
        );
        for &(pair, kind) in &events {
            let alternates = if kind == EventKind::Enter {
                self.reported.insert(pair)
            } else {
                self.reported.remove(&pair)
            };
            assert!(alternates, "{events:?}");
        }
        assert_eq!(self.reported, self.inside);
        let heard: Pairs = events.iter().map(|event| event.0).collect();
        assert!(
            heard == self.changed || (self.unseen_passes && heard.is_superset(&self.changed)),
            "{heard:?} {:?}",
            self.changed
        );
        (self.changed, self.unseen_passes) = (Pairs::new(), false);
    }
}
