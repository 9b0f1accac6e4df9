//! A call on which the builds disagree, with what a reader or a correction needs to judge it.

use std::collections::{BTreeSet, HashMap};
use std::fmt;

use choque_released::{Filter, Rect, World};

use crate::call::{Body, Call, Id};
use crate::outcome::Outcome;
use crate::released::arguments;

/// How far around a move a body counts as near. The options of a walk reach no further.
const MARGIN: f64 = 8.0;
const MOST_SHOWN: usize = 20;

pub struct Difference {
    pub call: Call,
    pub released: Outcome,
    pub today: Outcome,
    /// The released world before the call, to ask about the scene or to try other calls in a copy.
    pub before: World,
    /// Each body as it was added.
    pub added: HashMap<Id, Body>,
}

impl Difference {
    /// The bodies that the call is about, and those near their straight paths.
    pub fn nearby(&self) -> BTreeSet<Id> {
        let around = |(id, (dx, dy)): (Id, (f64, f64))| {
            let Rect { x, y, w, h } = self.before.rect(arguments::body(&id)).ok()?;
            let (x, y) = (x + dx.min(0.0) - MARGIN, y + dy.min(0.0) - MARGIN);
            let area = Rect::new(x, y, w + dx.abs() + 2.0 * MARGIN, h + dy.abs() + 2.0 * MARGIN);
            self.before.query(area, Filter::new()).ok()
        };
        self.call.subjects().into_iter().filter_map(around).flatten().map(|body| body.to_bits()).collect()
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (old, new) = (&self.released, &self.today);
        writeln!(f, "{:?}\n\nreleased: {:?}\ntoday:    {:?}", self.call, old.answer, new.answer)?;
        write_unshared(f, "places", &old.placed, &new.placed)?;
        write_unshared(f, "bodies", &old.bodies, &new.bodies)?;
        write_unshared(f, "unread events", &old.unread, &new.unread)?;
        for id in self.nearby().iter().take(MOST_SHOWN) {
            let rect = self.before.rect(arguments::body(id)).map_err(|_| fmt::Error)?;
            write!(f, "\n{id} was at {rect}, added as {:?}", self.added[id])?;
        }
        Ok(())
    }
}

/// Two lists that differ, without the start and end that they share.
fn write_unshared<T>(f: &mut fmt::Formatter<'_>, name: &str, mut old: &[T], mut new: &[T]) -> fmt::Result
where
    T: PartialEq + fmt::Debug,
{
    if old == new {
        return Ok(());
    }
    while old.first() == new.first() {
        (old, new) = (&old[1..], &new[1..]);
    }
    while old.last() == new.last() {
        (old, new) = (&old[..old.len() - 1], &new[..new.len() - 1]);
    }
    writeln!(f, "\nThe {name} then differ in:\nreleased: {old:?}\ntoday:    {new:?}")
}
