//! The Python objects that bodies are tagged with.

use choque::{Body, EventKind};
use pyo3::prelude::*;
use rustc_hash::FxHashMap;

use crate::results::{Event, Hit};

/// Tags by body. Dropping a tag can run any Python code, so those that leave are handed to the caller, to be
/// dropped once the world is unlocked.
#[derive(Default)]
pub(crate) struct Tags {
    objects: FxHashMap<Body, Py<PyAny>>,
    /// How many exits each body still owes for the entries that were reported. Its tag lasts until then.
    owed: FxHashMap<Body, usize>,
}

impl Tags {
    pub(super) fn get(&self, py: Python<'_>, body: Option<Body>) -> Py<PyAny> {
        body.and_then(|body| self.objects.get(&body)).map_or_else(|| py.None(), |tag| tag.clone_ref(py))
    }

    pub(super) fn set(&mut self, body: Body, tag: Py<PyAny>) -> Option<Py<PyAny>> {
        self.objects.insert(body, tag)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Body, &Py<PyAny>)> {
        self.objects.iter().map(|(&body, tag)| (body, tag))
    }

    /// Gives up a removed body's tag, unless an event will need it.
    pub(super) fn release(&mut self, body: Body) -> Option<Py<PyAny>> {
        if self.owed.contains_key(&body) { None } else { self.objects.remove(&body) }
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
        for Event { event, .. } in &events {
            for body in [event.sensor(), event.actor()] {
                let owed = self.owed.entry(body).or_default();
                *owed = if event.kind() == EventKind::Enter { *owed + 1 } else { owed.saturating_sub(1) };
                if *owed == 0 {
                    self.owed.remove(&body);
                }
                if !world.contains(body) {
                    self.release(body);
                }
            }
        }
        events
    }

    pub(super) fn copy(&self, py: Python<'_>) -> Self {
        Self { owed: self.owed.clone(), ..self.iter().map(|(body, tag)| (body, tag.clone_ref(py))).collect() }
    }
}

impl FromIterator<(Body, Py<PyAny>)> for Tags {
    fn from_iter<I: IntoIterator<Item = (Body, Py<PyAny>)>>(tags: I) -> Self {
        Self { objects: tags.into_iter().collect(), owed: FxHashMap::default() }
    }
}
