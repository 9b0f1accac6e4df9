//! Walks along a course of low steps, ledges and ceilings, where the options of `walk` have work to do.
//!
//! The twin checks each walk as it does in any world, but random worlds seldom have a step that is low enough.

use choque::{Kind, Side, Solid};

use crate::Model;
use crate::dice::Dice;
use crate::geometry::{Convex, PX, add, pixels};
use crate::options::{Aids, Options, SLIDE};
use crate::runner::{Tally, play_worlds};
use crate::twin::Twin;

impl Model {
    fn add_box(&mut self, rect: Convex, one_way: Option<Side>) {
        let solid = Solid::new(rect.pixels());
        let body = self.world.add_solid(one_way.into_iter().fold(solid, Solid::one_way)).unwrap();
        self.twins.insert(body, Twin { id: Some(body), one_way, ..Twin::of_box(rect) });
    }

    /// Columns of ground side by side, with boxes in the air above them.
    fn add_course(&mut self) {
        let (arena, mut x) = (self.dice.arena, 0);
        while x < 52 * PX {
            let [width, top] = [self.dice.length(4 * PX, 12 * PX), self.dice.length(44 * PX, 52 * PX)];
            self.add_box(Convex::rect(add(arena.min, [x, top]), [width, 8 * PX]), None);
            x += width;
        }
        for _ in 0..self.dice.rng.usize(..12) {
            let corner = add(arena.min, [self.dice.length(0, 48 * PX), self.dice.length(20 * PX, 44 * PX)]);
            let size = [self.dice.length(PX, 12 * PX), self.dice.length(PX, 4 * PX)];
            let side =
                self.dice.one_of(&[Side::Top, Side::Top, Side::Top, Side::Bottom, Side::Left, Side::Right]);
            let one_way = self.dice.rng.bool().then_some(side);
            self.add_box(Convex::rect(corner, size), one_way);
        }
    }
}

fn play(seed: u64) -> Tally {
    let mut model = Model::new(Dice { slants: false, ..Dice::new(seed, false) });
    model.add_course();
    for _ in 0..4 {
        let corner = add(model.dice.arena.min, [model.dice.length(0, 48 * PX), 4 * PX]);
        let rect = Convex::rect(corner, model.dice.size());
        let actor = model.world.add_actor(rect.pixels()).unwrap();
        model
            .twins
            .insert(actor, Twin { id: Some(actor), kind: Kind::Actor, blocks: false, ..Twin::of_box(rect) });
        for _ in 0..40 {
            let aids = Aids { drop_through: model.dice.one_in(4), ..model.dice.walk() };
            let [dx, dy] = model.dice.delta_up_to(8 * PX);
            let dy = model.dice.one_of(&[0, dy.abs(), dy.abs(), 2 * dy]);
            model.checked_move(actor, pixels([dx, dy]), Options { walk: Some(aids), ..SLIDE });
            model.settle_carries();
        }
    }
    model.tally
}

#[test]
fn a_walk_with_options_agrees_with_the_twin() {
    let cases = ["dropped through", "nudged a jump", "snapped down", "stepped up"];
    play_worlds("courses", 20, play).assert_reached(&cases);
}
