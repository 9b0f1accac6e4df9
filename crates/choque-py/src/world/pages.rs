//! A map from ids to Python objects, whose copies share the pages that neither has changed.
//!
//! The collector must see each reference exactly once. Two worlds that shared a page through an `Arc` would both
//! report its references, so whatever is shared is a Python object itself.

use std::sync::OnceLock;

use choque::Body;
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};
use rustc_hash::FxHashMap;

/// An id's high half is its slot, and a page has the ids of 256 slots.
fn page_of(body: Body) -> u64 {
    body.to_bits() >> 40
}

/// The whole map, or one page of it.
pub(super) enum Pages {
    Own(Node),
    Shared(Py<Frozen>),
}

/// The root has only pages, and a page only objects.
#[derive(Default)]
pub(super) struct Node {
    pages: FxHashMap<u64, Pages>,
    objects: FxHashMap<Body, Py<PyAny>>,
}

/// A node that no longer changes. Every cycle through it also passes through a world, which breaks it.
#[pyclass(module = "choque", frozen)]
#[derive(Default)]
pub(super) struct Frozen(OnceLock<Node>);

#[pymethods]
impl Frozen {
    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.0.get().map_or(Ok(()), |node| node.traverse(&visit))
    }
}

impl Default for Pages {
    fn default() -> Self {
        Self::Own(Node::default())
    }
}

impl Pages {
    #[inline]
    pub(super) fn get(&self, body: Body) -> Option<&Py<PyAny>> {
        self.node().pages.get(&page_of(body))?.node().objects.get(&body)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Body, &Py<PyAny>)> {
        let objects = self.node().pages.values().flat_map(|page| &page.node().objects);
        objects.map(|(&body, object)| (body, object))
    }

    pub(super) fn insert(&mut self, body: Body, object: Py<PyAny>) -> Option<Py<PyAny>> {
        self.page_mut(body).objects.insert(body, object)
    }

    pub(super) fn remove(&mut self, body: Body) -> Option<Py<PyAny>> {
        self.get(body)?;
        self.page_mut(body).objects.remove(&body)
    }

    /// The number of blanks that [`freeze`](Self::freeze) needs.
    pub(super) fn unfrozen(&self) -> usize {
        let Self::Own(node) = self else { return 0 };
        1 + node.pages.values().map(Self::unfrozen).sum::<usize>()
    }

    /// Moves each node of its own into a blank, while they last, so that a clone shares it.
    pub(super) fn freeze(&mut self, blanks: &mut Vec<Py<Frozen>>) {
        let Self::Own(node) = self else { return };
        node.pages.values_mut().for_each(|page| page.freeze(blanks));
        if let Some(blank) = blanks.pop() {
            blank.get().0.get_or_init(|| std::mem::take(node));
            *self = Self::Shared(blank);
        }
    }

    pub(super) fn clone_ref(&self, py: Python<'_>) -> Self {
        match self {
            Self::Own(node) => Self::Own(node.clone_ref(py)),
            Self::Shared(frozen) => Self::Shared(frozen.clone_ref(py)),
        }
    }

    pub(super) fn traverse(&self, visit: &PyVisit<'_>) -> Result<(), PyTraverseError> {
        match self {
            Self::Own(node) => node.traverse(visit),
            Self::Shared(frozen) => visit.call(frozen),
        }
    }

    #[inline]
    fn node(&self) -> &Node {
        match self {
            Self::Own(node) => node,
            Self::Shared(frozen) => frozen.get().0.get().expect("it was filled before it was shared"),
        }
    }

    /// The node, to change. Its clone holds every object first, so letting go of a shared one runs no Python code.
    fn node_mut(&mut self) -> &mut Node {
        match self {
            Self::Own(node) => node,
            Self::Shared(_) => {
                *self = Self::Own(Python::attach(|py| self.node().clone_ref(py)));
                self.node_mut()
            }
        }
    }

    fn page_mut(&mut self, body: Body) -> &mut Node {
        self.node_mut().pages.entry(page_of(body)).or_default().node_mut()
    }
}

impl Node {
    fn clone_ref(&self, py: Python<'_>) -> Self {
        Self {
            pages: self.pages.iter().map(|(&number, page)| (number, page.clone_ref(py))).collect(),
            objects: self.objects.iter().map(|(&body, object)| (body, object.clone_ref(py))).collect(),
        }
    }

    fn traverse(&self, visit: &PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.pages.values().try_for_each(|page| page.traverse(visit))?;
        self.objects.values().try_for_each(|object| visit.call(object))
    }
}
