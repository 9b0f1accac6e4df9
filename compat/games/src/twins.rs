//! A world of each build, kept in step.

use std::collections::HashMap;

use crate::call::{Body, Call, Id};
use crate::difference::Difference;
use crate::outcome::Answer;
use crate::{released, today};

/// Copies share their memory, so one before every call would leave edits in place untried.
const CALLS_BETWEEN_COPIES: usize = 32;

#[derive(Default)]
pub struct Twins {
    players: (released::player::Player, today::player::Player),
    copy: (released::player::Player, today::player::Player),
    since_copy: Vec<Call>,
    added: HashMap<Id, Body>,
}

impl Twins {
    pub fn released(&self) -> &choque_released::World {
        &self.players.0.world
    }

    pub fn added(&self) -> &HashMap<Id, Body> {
        &self.added
    }

    /// The answer that both builds give. If they differ, the call is undone in both.
    pub fn play(&mut self, call: &Call) -> Result<Answer, Box<Difference>> {
        let (released, today) = (self.players.0.play(call), self.players.1.play(call));
        if released != today || today.answer == Answer::Panicked {
            self.undo();
            let (before, added) = (self.released().copy(), self.added.clone());
            return Err(Box::new(Difference { call: call.clone(), released, today, before, added }));
        }
        if let (Call::Add { body, .. }, Answer::Bodies(ids)) = (call, &today.answer) {
            self.added.insert(ids[0], body.clone());
        }
        self.since_copy.push(call.clone());
        if self.since_copy.len() == CALLS_BETWEEN_COPIES {
            self.copy = self.players.clone();
            self.since_copy.clear();
        }
        Ok(today.answer)
    }

    fn undo(&mut self) {
        self.players = self.copy.clone();
        for call in &self.since_copy {
            self.players.0.play(call);
            self.players.1.play(call);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_call_that_differs_is_reported_and_undone() {
        // Only today's world has bounds, so a long move ends elsewhere.
        let mut twins = Twins::default();
        twins.players.1.play(&Call::New { bounds: Some([0.0, 0.0, 100.0, 100.0]) });
        twins.copy = twins.players.clone();
        let rect = [0.0, 10.0, 8.0, 8.0];
        let body = Body::Actor { rect, blocks: false, collides_with: 1, max_slope: 1.0 };
        let Ok(Answer::Bodies(ids)) = twins.play(&Call::Add { body, layers: 1, tag: 0 }) else { panic!() };
        let mut step = |dx| twins.play(&Call::MoveBy(ids[0], (dx, 0.0)));

        assert!((0..40).all(|_| step(1.0).is_ok()));
        let report = step(500.0).err().unwrap().to_string();
        assert!(report.contains("[540.0, 10.0, 8.0, 8.0]") && report.contains("[92.0, 10.0, 8.0, 8.0]"));
        assert!(matches!(step(1.0), Ok(Answer::Move(moved)) if moved.rect[0].0 == 41.0));
    }
}
