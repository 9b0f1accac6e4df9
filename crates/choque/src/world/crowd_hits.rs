//! A crowd's hits, of which those on tiles are built when they are first read.

use std::fmt;

use crate::lazy::Lazy;
use crate::motion::{Ground, Trace};
use crate::query::Hit;

#[derive(Default)]
pub(super) struct LazyHits(Lazy<Contents>);

#[derive(Default)]
struct Contents {
    hits: Hits,
    ground: Option<Ground>,
    traces: Vec<Trace>,
    /// Room for the hits that were listed at once, while the others are put among them.
    listed: Hits,
}

#[derive(Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Hits {
    pub(super) all: Vec<(u32, Hit)>,
    /// For each hit, the index of the member that it is on.
    pub(super) members: Vec<Option<u32>>,
}

impl LazyHits {
    pub(super) fn get(&self) -> &Hits {
        &self.0.get(Contents::build).hits
    }

    /// The hits that are listed at once, while the call lasts.
    #[inline(always)]
    pub(super) fn listed(&mut self) -> &mut Hits {
        &mut self.0.resume().hits
    }

    pub(super) fn add_traces(&mut self, traces: &[Trace]) {
        self.0.resume().traces.extend_from_slice(traces);
    }

    pub(super) fn begin(&mut self, ground: Option<Ground>) {
        let contents = self.0.resume();
        contents.hits.clear();
        contents.traces.clear();
        contents.ground = ground;
    }

    pub(super) fn end(&mut self) {
        if !self.0.resume().traces.is_empty() {
            self.0.spoil();
        }
    }
}

impl Contents {
    fn build(&mut self) {
        let Self { hits, ground: Some(ground), traces, listed } = self else { return };
        listed.all.clone_from(&hits.all);
        listed.members.clone_from(&hits.members);
        hits.clear();
        let (Hits { all, members }, mut rest) = (hits, listed.all.iter().zip(&listed.members).peekable());
        let mut add_listed = |before: u32, all: &mut Vec<(u32, Hit)>| {
            while let Some((&hit, &member)) = rest.next_if(|(hit, _)| hit.0 < before) {
                members.resize(all.len(), None);
                all.push(hit);
                members.push(member);
            }
        };
        ground.hits(traces, all, &mut add_listed);
        add_listed(u32::MAX, all);
        members.resize(all.len(), None);
    }
}

impl Hits {
    fn clear(&mut self) {
        self.all.clear();
        self.members.clear();
    }
}

impl PartialEq for LazyHits {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl fmt::Debug for LazyHits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().all.fmt(f)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for LazyHits {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.get().serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for LazyHits {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Hits::deserialize(deserializer).map(|hits| Self(Contents { hits, ..Contents::default() }.into()))
    }
}
