//! Counts of what happened in some games, which show that they were not idle.

use std::collections::BTreeMap;
use std::fmt;

use crate::call::Call;
use crate::outcome::Answer;

#[derive(Default)]
pub struct Tally(BTreeMap<&'static str, usize>);

impl Tally {
    pub fn add(&mut self, name: &'static str, count: usize) {
        *self.0.entry(name).or_default() += count;
    }

    pub fn note(&mut self, call: &Call, answer: &Answer) {
        self.add("calls", 1);
        match answer {
            Answer::Move(moved) => {
                self.add("hits", moved.hits.len());
                self.add("stuck", moved.stuck.into());
                self.add("on a floor", moved.on_floor.into());
            }
            Answer::Moves(moves) => {
                self.add("hits", moves.hits.len());
                self.add("stuck", moves.stuck.len());
            }
            Answer::Shoved(shoved) => {
                self.add("carried", shoved.carried.len());
                self.add("pushed", shoved.pushed.len());
                self.add("crushed", shoved.crushed.len());
            }
            Answer::Events(events) => self.add("events", events.len()),
            Answer::ResponderFailed => return self.add("failed responders", 1),
            Answer::Refused { .. } => return self.add("refusals", 1),
            _ => {}
        }
        self.add("moves", call.moves().len());
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts: Vec<_> = self.0.iter().map(|(name, count)| format!("{name} {count}")).collect();
        f.write_str(&if counts.is_empty() { "none".into() } else { counts.join(", ") })
    }
}
