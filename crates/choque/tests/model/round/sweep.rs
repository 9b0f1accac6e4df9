//! What must hold of the first impact of a straight move: its time, its normal, and where the mover lands.

use choque::{Body, Hit};

use super::Model;
use super::convex::{BLUR, Convex, END, PX, Xy, add, direction, distance, dot, floats, length, sub};
use super::shapes::Piece;

/// A mover lands within this many units of the exact contact, and touches all that is as near.
pub(super) const REACH: f64 = 2.0;

/// A piece that may block, with its body. The bounds have none.
pub(super) type Obstacle<'m> = (Option<Body>, &'m Piece);

#[derive(Debug)]
pub(super) struct Sweep<'m> {
    pub(super) start: &'m Convex,
    pub(super) delta: Xy,
    /// Those near its way that it doesn't start in.
    obstacles: Vec<Obstacle<'m>>,
}

/// A hit's time in steps. That of a round pair is whole.
pub(super) fn steps(hit: &Hit) -> i128 {
    (hit.time() * END as f64) as i128
}

impl<'m> Sweep<'m> {
    pub(super) fn new(
        start: &'m Convex,
        delta: Xy,
        obstacles: impl IntoIterator<Item = Obstacle<'m>>,
    ) -> Self {
        let way = start.swept(delta, END);
        let is_ahead = |(_, piece): &Obstacle<'_>| {
            way.is_around(&piece.convex, 4) && !(piece.is_known && piece.convex.overlaps(start))
        };
        Self { start, delta, obstacles: obstacles.into_iter().filter(is_ahead).collect() }
    }

    fn is_round(&self, piece: &Piece) -> bool {
        self.start.radius + piece.convex.radius > 0
    }

    fn pieces(&self) -> impl Iterator<Item = &'m Piece> {
        self.obstacles.iter().map(|obstacle| obstacle.1)
    }

    /// Nothing blocks before the hit, and its body does within one step after it.
    pub(super) fn check_time(&self, model: &Model, hit: Option<&Hit>) {
        let time = hit.map_or(END, steps);
        let [before, just_before] = [time, (time - 1).max(0)].map(|time| self.start.swept(self.delta, time));
        for piece in self.pieces().filter(|piece| piece.is_known && piece.convex.overlaps(&before)) {
            let is_passed = match piece.one_way {
                Some(side) => !self.is_round(piece) || self.may_pass(model, piece, side),
                // The time of a sharp pair is exact, and its float may be above it.
                None => hit.is_some() && !self.is_round(piece) && !piece.convex.overlaps(&just_before),
            };
            assert!(is_passed, "through {piece:?} before {hit:?} of {self:?}");
        }
        let Some(hit) = hit else { return };
        let (after, there) = (self.start.swept(self.delta, time + 2), self.start.at(self.delta, time));
        let is_entered = |piece: &Piece| match self.is_round(piece) {
            _ if !piece.is_known => piece.convex.is_within(&there, REACH),
            true => piece.convex.overlaps(&self.start.swept(self.delta, time + 1)),
            false => piece.convex.compare(&after).is_le(),
        };
        // A ray hits what it only touches.
        let is_touched = |piece: &Piece| self.start.size() == [0; 2] && piece.convex.compare(&after).is_le();
        assert!(
            self.pieces().any(|piece| is_entered(piece) || is_touched(piece)),
            "early {hit:?} of {self:?}"
        );
    }

    /// Whether it meets a one-way piece from behind, or at a corner that another piece may continue.
    fn may_pass(&self, model: &Model, piece: &Piece, side: [f64; 2]) -> bool {
        let (mut free, mut inside) = (0, END);
        while inside - free > 1 {
            let middle = i128::midpoint(free, inside);
            *(if piece.convex.overlaps(&self.start.swept(self.delta, middle)) {
                &mut inside
            } else {
                &mut free
            }) = middle;
        }
        let there = self.start.at(self.delta, free);
        let away = there.away_from(&piece.convex);
        let others =
            model.twins.values().flat_map(|twin| &twin.pieces).filter(|other| !std::ptr::eq(*other, piece));
        let is_seam = |vertex: Convex| {
            length(there.away_from(&vertex)) <= length(away) + BLUR
                && others.clone().any(|other| length(vertex.away_from(&other.convex)) < BLUR)
        };
        model.reached("a pass through a one-way piece");
        dot(away, side) < BLUR || piece.convex.vertices().any(|vertex| is_seam(Convex::new(&[vertex], 0)))
    }

    /// The pieces of a hit's body that the mover touches at its time.
    fn touched(&self, hit: &Hit) -> Vec<&'m Piece> {
        let there = self.start.at(self.delta, steps(hit));
        let of_body =
            self.obstacles.iter().filter(|obstacle| obstacle.0 == hit.body()).map(|obstacle| obstacle.1);
        let touched: Vec<_> = of_body
            .filter(|piece| piece.convex.is_within(&there, if piece.is_known { BLUR } else { REACH }))
            .collect();
        assert!(!touched.is_empty(), "{hit:?} is not touched by {self:?}");
        touched
    }

    /// A face's normal is exact, and a curve's points from its centre to `end`, or else to the exact contact.
    pub(super) fn check_normal(&self, model: &Model, hit: &Hit, end: Option<&Convex>) {
        let (there, normal) = (self.start.at(self.delta, steps(hit)), hit.normal().into());
        let touched = self.touched(hit);
        if !touched.iter().all(|piece| piece.is_known && self.is_round(piece)) {
            return;
        }
        let is_right = |piece: &&Piece| {
            let away = there.away_from(&piece.convex);
            let is_true = distance(away, normal_times(normal, length(away))) <= BLUR + 1e-8 * length(away);
            let mut faces = piece.convex.normals().chain(there.normals());
            let is_face = is_true && faces.any(|face| distance(face, normal) < 1e-15);
            let points_to = |end: &Convex| distance(direction(end.away_from(&piece.convex)), normal) < 1e-8;
            model.reached(if is_face { "a hit on a face" } else { "a hit on a curve" });
            is_face || end.map_or(is_true, points_to)
        };
        assert!(touched.iter().any(is_right), "the normal of {hit:?}, ending at {end:?}, of {self:?}");
        if touched.iter().all(|piece| piece.one_way.is_some()) {
            model.reached("a hit on a one-way piece");
            let faces = |piece: &&Piece| dot(there.away_from(&piece.convex), piece.one_way.unwrap()) > -BLUR;
            assert!(touched.iter().any(faces), "{hit:?} is from behind, in {self:?}");
        }
        let point = Convex::new(&[super::convex::units(hit.point())], 0);
        assert!(
            touched.iter().any(|piece| piece.convex.is_within(&point, 6.0 + self.lag(hit, end))),
            "{hit:?} of {self:?}"
        );
    }

    /// How far a mover has ended from the exact contact.
    fn lag(&self, hit: &Hit, end: Option<&Convex>) -> f64 {
        end.map_or(0.0, |end| distance(floats(sub(end.min, self.start.min)), self.gone(hit)))
    }

    fn gone(&self, hit: &Hit) -> [f64; 2] {
        floats(self.delta).map(|part| part * hit.time())
    }

    /// It ends within reach of the contact, and flush with a level or upright face, if a straight line gets there.
    pub(super) fn check_landing(&self, model: &Model, hit: &Hit, end: &Convex) {
        let touched = self.touched(hit);
        if !touched.iter().all(|piece| piece.is_known) {
            return;
        }
        let is_round = touched.iter().all(|piece| self.is_round(piece));
        let (gone, landed, there) =
            (self.gone(hit), sub(end.min, self.start.min), self.start.at(self.delta, steps(hit)));
        let way = self.start.swept(landed, END);
        let is_crossed = |piece: &Piece| piece.one_way.is_none() && piece.convex.overlaps(&way);
        assert!(!is_round || !self.pieces().any(is_crossed), "no straight line to {end:?} in {self:?}");

        let is_flat = |axis: usize| {
            <[f64; 2]>::from(hit.normal())[1 - axis] == 0.0
                && touched.iter().any(|piece| there.away_from(&piece.convex)[1 - axis] == 0.0)
        };
        let is_near = |place: Xy, slack: f64| distance(floats(place), gone) <= REACH + slack;
        let is_flush =
            |place: Xy| (0..2).all(|axis| !is_flat(axis) || (place[axis] as f64 - gone[axis]).abs() < BLUR);
        if is_near(landed, BLUR) && (is_flush(landed) || !is_round) {
            return model.reached("a landing within reach");
        }
        // A one-way piece that it is well inside is no reason to stay back.
        let is_in_the_way = |piece: &&Piece| {
            !piece.is_known || piece.one_way.is_none() || piece.convex.gap(&there) > -2.0 * REACH
        };
        let around = (0..49).map(|at| add(gone.map(|part| part as i64), [at % 7 - 3, at / 7 - 3]));
        let mut better =
            around.filter(|&place| is_near(place, -BLUR) && (is_flush(place) || !is_near(landed, BLUR)));
        let is_reached = |&place: &Xy| {
            is_round
                && !self
                    .pieces()
                    .filter(is_in_the_way)
                    .any(|piece| piece.convex.overlaps(&self.start.swept(place, END)))
        };
        assert_eq!(better.find(is_reached), None, "{hit:?} ended at {end:?} in {self:?}");
        let way = self.start.swept(self.delta, steps(hit));
        let beside =
            self.pieces().filter(is_in_the_way).filter(|piece| piece.convex.is_within(&way, 2.0 * REACH));
        assert!(beside.count() > 1, "with no wedge or graze, {hit:?} ended at {end:?} in {self:?}");
        model.reached("a landing in a wedge");
    }
}

fn normal_times(normal: [f64; 2], length: f64) -> [f64; 2] {
    normal.map(|part| part * length)
}

/// Where a ball's centre was at a hit, to within a few units unless it stayed back in a wedge.
pub(super) fn centre_at(hit: &Hit, radius: i64) -> [f64; 2] {
    let (point, out): ([f64; 2], _) = (hit.point().into(), normal_times(hit.normal().into(), radius as f64));
    [0, 1].map(|axis| point[axis] * PX as f64 + out[axis])
}
