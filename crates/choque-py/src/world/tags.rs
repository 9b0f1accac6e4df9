//! The Python objects that bodies are tagged with.
//!
//! The library keeps all that is saved of a tag. The objects stay here, where the collector can follow them.

use choque::Body;
use pyo3::prelude::*;

use super::World;
use super::pages::{Frozen, Pages};
use crate::results::{Event, Hit};

/// Tags by body. Dropping a tag can run any Python code, so those that leave are handed to the caller, to be
/// dropped once the world is unlocked.
#[derive(Default)]
pub(crate) struct Tags(pub(super) Pages);

impl World {
    /// A copy of the world and of its tags, which shares their pages.
    pub(super) fn snapshot(&self, py: Python<'_>) -> PyResult<(choque::World, Tags)> {
        let count = self.tags().0.unfrozen();
        // Making an object can start the collector, so no lock may be held.
        let mut blanks = (0..count).map(|_| Py::new(py, Frozen::default())).collect::<PyResult<_>>()?;
        self.read(py, |world| {
            let mut tags = self.tags();
            tags.0.freeze(&mut blanks);
            Ok((world.copy(), tags.copy(py)))
        })
    }
}

impl Tags {
    pub(super) fn get(&self, py: Python<'_>, body: Option<Body>) -> Py<PyAny> {
        body.and_then(|body| self.0.get(body)).map_or_else(|| py.None(), |tag| tag.clone_ref(py))
    }

    pub(super) fn set(&mut self, body: Body, tag: Option<Py<PyAny>>) -> Option<Py<PyAny>> {
        match tag {
            Some(tag) => self.0.insert(body, tag),
            None => self.0.remove(body),
        }
    }

    pub(super) fn in_order(&self) -> Vec<(Body, &Py<PyAny>)> {
        let mut tags: Vec<_> = self.iter().collect();
        tags.sort_unstable_by_key(|&(body, _)| body);
        tags
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Body, &Py<PyAny>)> {
        self.0.iter()
    }

    /// Gives up a body's tag if no result will name it again.
    pub(super) fn release(&mut self, world: &choque::World, body: Body) -> Option<Py<PyAny>> {
        if world.remembers(body) { None } else { self.set(body, None) }
    }

    pub(super) fn hit(&self, py: Python<'_>, hit: choque::Hit) -> Hit {
        Hit { hit, tag: self.get(py, hit.body()) }
    }

    /// Reads a world's events. They hold the last references to the tags of removed bodies.
    pub(super) fn events(&mut self, py: Python<'_>, world: &mut choque::World) -> Vec<Event> {
        let tagged = world.events().into_iter().map(|event| {
            let [sensor_tag, actor_tag] =
                [event.sensor(), event.actor()].map(|body| self.get(py, Some(body)));
            Event { event, sensor_tag, actor_tag }
        });
        let events: Vec<_> = tagged.collect();
        for body in events.iter().flat_map(|Event { event, .. }| [event.sensor(), event.actor()]) {
            self.release(world, body);
        }
        events
    }

    pub(super) fn copy(&self, py: Python<'_>) -> Self {
        Self(self.0.clone_ref(py))
    }
}

impl FromIterator<(Body, Py<PyAny>)> for Tags {
    fn from_iter<I: IntoIterator<Item = (Body, Py<PyAny>)>>(tags: I) -> Self {
        let mut pages = Pages::default();
        tags.into_iter().for_each(|(body, tag)| drop(pages.insert(body, tag)));
        Self(pages)
    }
}
