//! The same moves made in two ways, which must agree.

use choque::{Kind, Solid, World};

use super::Model;
use super::convex::pixels;
use super::moves::RESPONSES;
use super::twin::actor_of;

impl Model {
    /// A bulk call makes the same moves as single ones.
    pub(super) fn move_actors(&mut self) -> Option<()> {
        let mut actors: Vec<_> = (0..4).filter_map(|_| self.pick(Some(Kind::Actor))).collect();
        actors.sort_unstable();
        actors.dedup();
        let deltas: Vec<_> = actors.iter().map(|_| pixels(self.dice.delta())).collect();
        let (response, mut bulk, mut single) =
            (self.dice.one_of(&RESPONSES[..3]), self.world.copy(), self.world.copy());
        let moves = bulk.move_actors(&actors, &deltas, response).unwrap();
        for (at, (&actor, &delta)) in actors.iter().zip(&deltas).enumerate() {
            assert_eq!(single.move_with(actor, delta, response).unwrap().rect(), moves.rects()[at]);
        }
        assert_eq!(bulk.checksum(), single.checksum());
        Some(())
    }

    /// No move depends on the order in which the solids were added.
    pub(super) fn reorder(&mut self) -> Option<()> {
        let actor = self.pick(Some(Kind::Actor))?;
        let (twin, response) = (&self.twins[&actor], self.dice.one_of(&RESPONSES[..3]));
        let solids = self.twins.iter().filter(|(_, twin)| twin.kind == Kind::Solid).take(12);
        let mut solids: Vec<_> = solids.map(|(&body, _)| body).collect();
        let mut play = || {
            let mut world = World::new();
            solids.reverse();
            for &body in &solids {
                let solid = Solid::new(self.world.shape(body).unwrap());
                let one_way = self.world.one_way(body).unwrap();
                world.add_solid(one_way.into_iter().fold(solid, Solid::one_way)).unwrap();
            }
            let actor = world.add_actor(actor_of(twin.convex())).unwrap();
            [(); 3].map(|()| world.move_with(actor, pixels(twin.heading), response).unwrap().rect())
        };
        assert_eq!(play(), play(), "{twin:?} {response:?}");
        Some(())
    }
}
