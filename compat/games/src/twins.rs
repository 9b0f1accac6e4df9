//! A world of each build, kept in step.

use std::collections::HashMap;

use crate::call::{Body, Call, Id, Responder, Response};
use crate::difference::Difference;
use crate::outcome::Answer;
use crate::{released, today};

/// Copies share their memory, so one before every call would leave edits in place untried.
const CALLS_BETWEEN_COPIES: usize = 32;

#[derive(Clone, Default)]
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
            return Err(Box::new(Difference {
                call: call.clone(),
                released,
                today,
                before,
                added,
                actor: None,
            }));
        }
        if let (Call::Add { body, .. }, Answer::Bodies(ids)) = (call, &today.answer) {
            self.added.insert(ids[0], body.clone());
        }
        self.since_copy.push(call.clone());
        if self.since_copy.len() == CALLS_BETWEEN_COPIES {
            self.keep_copy();
        }
        Ok(today.answer)
    }

    /// The difference of a call that has just been undone, as one for each actor that it is about, so that no
    /// correction for one actor hides a fault in another.
    pub fn split(&self, whole: Difference) -> Vec<Difference> {
        let parts = match &whole.call {
            Call::MoveActors { responder, .. } => self.play_singly(&whole.call, responder),
            Call::FailToMove { .. } => self.play_singly(&whole.call, &Responder::Always(Response::Slide)),
            Call::MoveSolids { .. } => {
                whole.changed_actors().map(|id| Difference { actor: Some(id), ..whole.clone() }).collect()
            }
            _ => Vec::new(),
        };
        if parts.is_empty() { vec![whole] } else { parts }
    }

    fn play_singly(&self, crowd: &Call, responder: &Responder) -> Vec<Difference> {
        let mut twins = Self { copy: self.players.clone(), since_copy: Vec::new(), ..self.clone() };
        let singles =
            crowd.moves().into_iter().map(|(id, delta)| Call::MoveWith(id, delta, responder.clone()));
        singles.filter_map(|call| Some(*twins.play(&call).err()?)).collect()
    }

    fn undo(&mut self) {
        self.players = self.copy.clone();
        for call in &self.since_copy {
            self.players.0.play(call);
            self.players.1.play(call);
        }
        self.keep_copy();
    }

    fn keep_copy(&mut self) {
        self.copy = self.players.clone();
        self.since_copy.clear();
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

    #[test]
    fn a_crowd_s_difference_is_split_by_actor_and_no_correction_excuses_a_plain_fault() {
        let mut twins = Twins::default();
        twins.players.1.play(&Call::New { bounds: Some([0.0, 0.0, 100.0, 100.0]) });
        twins.copy = twins.players.clone();
        let actors = [10.0, 30.0, 50.0].map(|y| {
            let body =
                Body::Actor { rect: [0.0, y, 8.0, 8.0], blocks: false, collides_with: 1, max_slope: 1.0 };
            let Ok(Answer::Bodies(ids)) = twins.play(&Call::Add { body, layers: 1, tag: 0 }) else {
                panic!()
            };
            ids[0]
        });
        let (deltas, responder) =
            (vec![(500.0, 0.0), (5.0, 0.0), (200.0, 0.0)], Responder::Always(Response::Slide));
        let call = Call::MoveActors { actors: actors.into(), deltas, responder, reuses_result: false };
        let whole = twins.play(&call).err().unwrap();
        let parts = twins.split(*whole);

        assert_eq!(parts.iter().flat_map(Difference::subject).collect::<Vec<_>>(), [actors[0], actors[2]]);
        assert!(parts.iter().all(|part| crate::corrections::explain(part).is_none()));
    }
}
