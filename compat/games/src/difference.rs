//! A call on which the builds disagree, with what a reader or a correction needs to judge it.

use std::collections::{BTreeSet, HashMap};
use std::fmt;

use choque_released::{Piece, Rect, World};

use crate::call::{Body, Call, Id};
use crate::geometry::{at, grown, hull, slanted_ends};
use crate::outcome::{Answer, Fate, Hit, Move, Outcome};
use crate::released::arguments;

/// How far around a move a body a body is shown.
const MARGIN: f64 = 2.0;
const MOST_SHOWN: usize = 20;

#[derive(Clone)]
pub struct Difference {
    pub call: Call,
    pub released: Outcome,
    pub today: Outcome,
    /// The released world before the call, to ask about the scene or to try other calls in a copy.
    pub before: World,
    /// Each body as it was added.
    pub added: HashMap<Id, Body>,
    /// The one actor that is judged, of those that `move_solids` left otherwise.
    pub actor: Option<Id>,
}

impl Difference {
    /// The result of a single move in the release, and today.
    pub fn moves(&self) -> Option<[&Move; 2]> {
        match (&self.released.answer, &self.today.answer) {
            (Answer::Move(old), Answer::Move(new)) => Some([old, new]),
            _ => None,
        }
    }

    /// Whether the builds would agree if the release had given this answer.
    pub fn is_only(&self, answer: Answer) -> bool {
        self.today == Outcome { answer, ..self.released.clone() }
    }

    /// What `move_solids` made of an actor in the release, and today.
    pub fn fates(&self, actor: Id) -> Option<[Fate; 2]> {
        Some([self.released.fate(actor)?, self.today.fate(actor)?])
    }

    /// The bodies whose fates differ.
    pub fn changed_actors(&self) -> impl Iterator<Item = Id> {
        let ids = self.today.bodies.iter().copied();
        ids.filter(|&id| self.fates(id).is_some_and(|[old, new]| old != new))
    }

    /// The box that an actor had before the call.
    pub fn start(&self, actor: Id) -> Option<Rect> {
        self.before.rect(arguments::body(&actor)).ok()
    }

    /// The actor that the call is about.
    pub fn subject(&self) -> Option<Id> {
        match self.call {
            Call::MoveSolids { .. } => self.actor,
            _ => self.call.subjects().first().map(|subject| subject.0),
        }
    }

    /// Where the subject ends in the release, and today.
    pub fn ends(&self) -> Option<[Rect; 2]> {
        let (actor, start) = (self.subject()?, self.start(self.subject()?)?);
        let end = |it: &Outcome| it.place(actor).map_or(start, |end| end.map(|part| part.0).into());
        Some([end(&self.released), end(&self.today)])
    }

    /// The box around the subject's start, its hits and its ends in both builds, grown by a margin.
    pub fn way(&self, margin: f64) -> Option<Rect> {
        let start = self.start(self.subject()?)?;
        let hits = self.hits().map(|hit| grown(at(hit.point), start.w.max(start.h)));
        Some(grown(hits.chain(self.ends()?).fold(start, hull), margin))
    }

    /// Each piece that passes through an area during the call, with its body. The subject is left out.
    pub fn pieces(&self, area: Rect) -> Vec<(Id, Piece)> {
        let moves: HashMap<_, _> = self.call.moves().into_iter().collect();
        self.pieces_in(|id| {
            let (dx, dy) = moves.get(&id).copied().unwrap_or_default();
            hull(area, Rect::new(area.x - dx, area.y - dy, area.w, area.h))
        })
    }

    /// The same, of those that are there before the call.
    pub fn still_pieces(&self, area: Rect) -> Vec<(Id, Piece)> {
        self.pieces_in(|_| area)
    }

    pub fn has_slant(&self, area: Rect) -> bool {
        self.pieces(area).iter().any(|it| slanted_ends(&it.1).next().is_some())
    }

    fn pieces_in(&self, area: impl Fn(Id) -> Rect) -> Vec<(Id, Piece)> {
        let (subject, ids) = (self.subject(), self.before.bodies().map(|body| body.to_bits()));
        let pieces = |id| self.before.pieces(arguments::body(&id), area(id)).unwrap_or_default();
        let others = ids.filter(|&id| Some(id) != subject);
        others.flat_map(|id| pieces(id).into_iter().map(move |piece| (id, piece))).collect()
    }

    fn hits(&self) -> impl Iterator<Item = &Hit> {
        self.released.answer.hits().iter().chain(self.today.answer.hits())
    }

    /// The subject, and the bodies that were hit or are near its way.
    fn nearby(&self) -> BTreeSet<Id> {
        let pieces = self.way(MARGIN).into_iter().flat_map(|way| self.pieces(way));
        let ids = pieces.map(|(id, _)| id).chain(self.hits().filter_map(|hit| hit.body));
        ids.chain(self.subject()).filter(|&id| self.start(id).is_some()).collect()
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (old, new) = (&self.released, &self.today);
        writeln!(f, "{:?}\n\nreleased: {:?}\ntoday:    {:?}", self.call, old.answer, new.answer)?;
        self.actor.iter().try_for_each(|actor| writeln!(f, "\nNothing explains the fate of {actor}."))?;
        write_unshared(f, "places", &old.placed, &new.placed)?;
        write_unshared(f, "carries", &old.carries, &new.carries)?;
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
