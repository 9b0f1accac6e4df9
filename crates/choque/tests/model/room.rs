//! Calls that find room for actors: `push_out` and `separation`.

use choque::{Body, Kind};

use crate::Model;
use crate::geometry::{Convex, PX, Xy, add, dot, pixels, sub};
use crate::options::SLIDE;
use crate::rules::{is_free, nearest_free};

impl Model {
    /// Among slanted edges the twin can't list the candidates, so it tries random places that would be better.
    pub(crate) fn push_out(&mut self) -> Option<()> {
        let (actor, within) = (self.actor()?, self.dice.length(0, 12 * PX));
        let start = self.twins[&actor].rect;
        let blockers = self.blockers(actor, SLIDE, start.grown([within; 2]));
        let Ok(is_freed) = self.world.push_out(actor, within as f64 / 256.0) else {
            // The inside of a polygon is searched in steps of the actor's size, so for a speck it may give up.
            assert!(self.dice.slants && start.size().iter().product::<i64>() < PX, "{start:?}");
            self.read_back(actor);
            return None;
        };
        let offset = sub(Convex::of(self.world.rect(actor).unwrap()).min, start.min);
        let is_within = |offset: &Xy| dot(*offset, *offset) <= i128::from(within).pow(2);
        let fits = |offset: &Xy| is_within(offset) && is_free(&blockers, &start.shifted(*offset));
        assert!(if is_freed { fits(&offset) } else { offset == [0, 0] });
        if self.dice.slants {
            let rank = |offset: Xy| (dot(offset, offset), offset[1], offset[0]);
            for most in [1, 3, 16, within].repeat(8) {
                let other = add(offset, [(); 2].map(|()| self.dice.rng.i64(-most..=most)));
                assert!(!fits(&other) || (is_freed && rank(offset) <= rank(other)), "{offset:?} {other:?}");
            }
        } else {
            let expected = nearest_free(&blockers, &start, [within; 2]).filter(is_within);
            assert_eq!(is_freed.then_some(offset), expected);
        }
        if offset != [0, 0] {
            let twin = self.twins.get_mut(&actor)?;
            twin.shift(offset);
            twin.carry = Some([0; 2]);
            self.note_overlaps(actor);
        }
        self.tally.note("pushed out", offset != [0, 0]);
        Some(())
    }

    /// Four rounds over every pair. No heap here is so large that any pair is left out.
    pub(crate) fn separation(&mut self) {
        let mut actors = self.bodies_of(Kind::Actor);
        self.dice.rng.shuffle(&mut actors);
        actors.truncate(32);
        let mut halves = vec![[0i64; 2]; actors.len()];
        for round in 0..4 {
            let place =
                |at: usize| self.twins[&actors[at]].rect.shifted(halves[at].map(|it| it.div_euclid(2)));
            let swarm: Vec<_> = (0..actors.len()).map(|at| (actors[at], place(at))).collect();
            for (&own, half) in swarm.iter().zip(&mut halves) {
                let others = swarm.iter().filter(|other| other.0 != own.0 && other.1.overlaps(&own.1));
                let ways: Vec<_> = others.map(|&other| way_out(own, other)).collect();
                let (sum, count) = (ways.iter().copied().fold([0, 0], add), ways.len().max(1) as i64);
                *half = add(*half, sum.map(|sum| (sum + sum.signum() * (count - 1)) / count));
                self.tally.note("separated", round == 3 && sum != [0, 0]);
            }
        }
        let expected = halves.into_iter().map(pixels).map(|(x, y)| (x / 2.0, y / 2.0));
        assert_eq!(self.world.separation(&actors), Ok(expected.collect()));
    }
}

/// In a tie the lower id goes up, down, left or right, in that order. Of two in one place, those whose slots have an odd
/// sum part sideways.
fn way_out(own: (Body, Convex), other: (Body, Convex)) -> Xy {
    if own.0 > other.0 {
        return sub([0, 0], way_out(other, own));
    }
    let (back, on) = (sub(other.1.min, own.1.max), sub(other.1.max, own.1.min));
    let mut outs = [[0, back[1]], [0, on[1]], [back[0], 0], [on[0], 0]];
    if own.1 == other.1 && (own.0.to_bits() ^ other.0.to_bits()) >> 32 & 1 == 1 {
        outs.rotate_left(2);
    }
    outs.into_iter().min_by_key(|&out| dot(out, out)).unwrap()
}
