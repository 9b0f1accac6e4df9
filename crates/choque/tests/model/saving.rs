//! Saving and loading in the middle of play.

use choque::{Rect, World};

use crate::Model;
use crate::geometry::EVERYWHERE;

impl Model {
    /// Play goes on in the loaded world, so every later check is a check of it too.
    pub(crate) fn save_and_load(&mut self) {
        let bytes = self.world.to_bytes();
        let loaded = World::from_bytes(&bytes).unwrap();
        loaded.validate();
        assert_eq!(loaded.checksum(), self.world.checksum());
        assert!(loaded.to_bytes() == bytes, "saving again gave other bytes");
        assert!(loaded.peek_events().eq(self.world.peek_events()));
        assert_eq!(loaded.bounds(), (self.bounds != EVERYWHERE).then(|| self.bounds.pixels()));

        let next_ids =
            |mut world: World| [(); 8].map(|()| world.add_solid(Rect::new(0.0, 0.0, 1.0, 1.0)).unwrap());
        let saved = std::mem::replace(&mut self.world, loaded);
        assert_eq!(next_ids(self.world.copy()), next_ids(saved));

        let bodies: Vec<_> = self.twins.keys().copied().collect();
        assert!(self.world.bodies().eq(bodies.iter().copied()));
        assert_eq!(
            self.world.rects(&bodies),
            Ok(self.twins.values().map(|twin| twin.rect.pixels()).collect())
        );
        bodies.into_iter().for_each(|body| self.read_back(body));
    }
}
