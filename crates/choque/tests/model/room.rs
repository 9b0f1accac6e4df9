//! Calls that find room for actors: `push_out` and `separation`.

use choque::Kind;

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

    /// Where two ways out tie, either will do, as long as the two actors take opposite ones.
    pub(crate) fn separation(&mut self) {
        let mut actors = self.bodies_of(Kind::Actor);
        self.dice.rng.shuffle(&mut actors);
        actors.truncate(40);
        let ways = self.world.separation(&actors).unwrap();
        assert_eq!(ways.iter().fold((0.0, 0.0), |sum, way| (sum.0 + way.0, sum.1 + way.1)), (0.0, 0.0));
        for (actor, way) in actors.iter().zip(ways) {
            let (own, mut sum, mut tied) = (self.twins[actor].rect, [0, 0], 0);
            let others = actors.iter().filter(|&other| other != actor).map(|other| self.twins[other].rect);
            for other in others.filter(|other| other.overlaps(&own)) {
                let (back, on) = (sub(other.min, own.max), sub(other.max, own.min));
                let mut outs = [[back[0], 0], [on[0], 0], [0, back[1]], [0, on[1]]];
                outs.sort_by_key(|&out| dot(out, out));
                match dot(outs[0], outs[0]) == dot(outs[1], outs[1]) {
                    true => tied += (outs[0][0] + outs[0][1]).abs(),
                    false => sum = add(sum, outs[0]),
                }
            }
            let (x, y) = pixels(sum);
            let rest = ((2.0 * way.0 - x).abs() + (2.0 * way.1 - y).abs()) * 256.0;
            assert!(rest <= tied as f64, "{actor}: {way:?} for {sum:?}");
            self.tally.note("separated", sum != [0, 0] && tied == 0);
        }
    }
}
