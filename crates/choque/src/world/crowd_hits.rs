//! A crowd's hits, of which those on tiles are built when they are first read.

use std::fmt;

use crate::lazy::Lazy;
use crate::motion::{Ground, Trace};
use crate::query::Hit;

#[derive(Default)]
pub(super) struct LazyHits(Lazy<Contents>);

#[derive(Default)]
struct Contents {
    /// The hits of the members that were moved alone. With no traces, they are all.
    listed: Hits,
    ground: Option<Ground>,
    traces: Vec<Trace>,
    /// The listed hits and the traced ones together.
    merged: Hits,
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
        let contents = self.0.get(Contents::merge);
        if contents.traces.is_empty() { &contents.listed } else { &contents.merged }
    }

    /// The hits that are listed at once, while the call lasts.
    #[inline(always)]
    pub(super) fn listed(&mut self) -> &mut Hits {
        &mut self.0.resume().listed
    }

    pub(super) fn add_traces(&mut self, traces: &[Trace]) {
        self.0.resume().traces.extend_from_slice(traces);
    }

    pub(super) fn begin(&mut self, ground: Option<Ground>) {
        let contents = self.0.resume();
        contents.listed.clear();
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
    fn merge(&mut self) {
        let Self { listed, ground: Some(ground), traces, merged } = self else { return };
        merged.clear();
        let (Hits { all, members }, mut next) = (merged, 0);
        let mut add_listed = |before: u32, all: &mut Vec<(u32, Hit)>| {
            while let Some(hit) = listed.all.get(next).filter(|hit| hit.0 < before) {
                if listed.members[next].is_some() {
                    members.resize(all.len(), None);
                    members.push(listed.members[next]);
                }
                all.extend_from_slice(std::slice::from_ref(hit));
                next += 1;
            }
            listed.all.get(next).map_or(u32::MAX, |hit| hit.0)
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
        Hits::deserialize(deserializer).map(|listed| Self(Contents { listed, ..Contents::default() }.into()))
    }
}
