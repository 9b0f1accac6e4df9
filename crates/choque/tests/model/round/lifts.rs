//! Moving solids.

use choque::{Body, Kind, SolidsOptions};

use super::Model;
use super::convex::{END, Xy, corner, pixels, sub};

impl Model {
    pub(super) fn move_solids(&mut self) -> Option<()> {
        let mut solids: Vec<_> =
            (0..self.dice.one_of(&[1, 1, 2])).filter_map(|_| self.pick(Some(Kind::Solid))).collect();
        solids.dedup();
        let deltas: Vec<_> = solids.iter().map(|&solid| self.lift_delta(solid)).collect();
        let options = SolidsOptions::new().carry(!self.dice.one_in(4)).push(self.dice.one_of(&[0, 0, 3]));
        let in_pixels: Vec<_> = deltas.iter().copied().map(pixels).collect();
        let before = self.world.checksum();
        let Ok(shoved) = self.world.move_solids_with(&solids, &in_pixels, options) else {
            // It would have left the limits.
            assert_eq!(self.world.checksum(), before);
            return None;
        };
        let listed = [shoved.carried(), shoved.pushed(), shoved.crushed()].concat();
        self.check_others(&listed, |_, other| !solids.contains(&other));
        let actors = self.twins.iter().filter(|(_, twin)| twin.kind == Kind::Actor);
        for (&actor, twin) in actors.filter(|(actor, _)| !shoved.crushed().contains(actor)) {
            for (solid, delta) in
                solids.iter().zip(&deltas).filter(|(solid, _)| self.is_blocked_by(actor, **solid))
            {
                // As the solid sees it, an actor that stays goes the other way.
                let (lift, back) = (&self.twins[solid], sub([0; 2], *delta));
                let way = match listed.contains(&actor) {
                    true => self.now(actor).shifted(back),
                    false => twin.convex().swept(back, END),
                };
                // One that doesn't notice it may be pushed into it first, and leave it stuck.
                let is_run_over = |&other: &Body| {
                    self.is_blocked_by(actor, other)
                        && !self.is_blocked_by(other, actor)
                        && self.now(other).overlaps(twin.convex())
                };
                // A squeeze is followed in floats, so a way may graze by far less than a unit.
                let is_deep = || {
                    [[1, 0], [-1, 0], [0, 1], [0, -1]]
                        .iter()
                        .all(|&aside| lift.obstructs(&way.at(aside, END >> 10)))
                };
                let is_through = lift.obstructs(&way)
                    && (lift.obstructs(&self.now(actor).shifted(back)) || is_deep())
                    && self.is_free(actor, twin.convex())
                    && !listed.iter().any(is_run_over);
                assert!(
                    !is_through,
                    "{solid:?} through {actor:?}, now {:?}, in {solids:?} {deltas:?} {options:?}: {shoved:?} of {:?}",
                    self.now(actor),
                    self.twins
                );
            }
        }
        for (actors, what) in
            [(shoved.carried(), "a ride"), (shoved.pushed(), "a shove"), (shoved.crushed(), "a crush")]
        {
            actors
                .iter()
                .filter(|actor| self.twins[actor].convex().radius > 0)
                .for_each(|_| self.reached(what));
        }
        for (solid, delta) in solids.iter().zip(deltas) {
            self.twins.get_mut(solid)?.shift(delta);
        }
        self.follow(&listed);
        self.moves += 1;
        Some(())
    }

    /// One that has strayed comes back.
    fn lift_delta(&mut self, solid: Body) -> Xy {
        let is_in_play =
            self.twins[&solid].pieces.iter().any(|piece| piece.convex.is_around(&self.dice.arena, 0));
        if is_in_play {
            self.dice.delta()
        } else {
            sub(self.dice.place(), corner(self.world.rect(solid).unwrap()))
        }
    }
}
