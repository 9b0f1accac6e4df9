//! Asking something of a tile or an object, then of its layer, then of that layer's groups.

use std::rc::Rc;

use crate::map::{Label, Layer, Object, Owner, Tile};

/// Something in a layer.
#[derive(Clone, Copy)]
pub(super) enum Thing<'a> {
    Tile(&'a Tile),
    Object(&'a Object),
}

impl<'a> Thing<'a> {
    pub(super) fn tile(self) -> Option<&'a Tile> {
        match self {
            Thing::Tile(tile) => Some(tile),
            Thing::Object(object) => object.tile.as_ref(),
        }
    }

    pub(super) fn object(self) -> Option<&'a Object> {
        if let Thing::Object(object) = self { Some(object) } else { None }
    }

    pub(super) fn subject(self, layer: &'a Layer) -> Subject<'a> {
        let labels = [self.object().map(|object| &*object.label), self.tile().and_then(Tile::label)];
        let owner = match self {
            Thing::Object(object) => object.label.owner,
            Thing::Tile(_) if layer.is(Owner::IntGrid) => Owner::Value,
            Thing::Tile(_) => Owner::Tile,
        };
        Subject { owner, labels, tile: self.tile(), layer }
    }
}

/// What a question is put to: a thing, a layer or a group.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub(super) owner: Owner,
    /// An object's label and its tile's, or else just one.
    labels: [Option<&'a Label>; 2],
    pub(super) tile: Option<&'a Tile>,
    pub(super) layer: &'a Layer,
}

impl<'a> Subject<'a> {
    /// A layer, and then its groups from the inside out. An overlay has no name of its own.
    pub(super) fn lineage(layer: &'a Layer) -> impl Iterator<Item = Subject<'a>> {
        let labels = layer.lineage.iter().rev().filter(|_| !layer.is_overlay);
        labels.map(move |label| Subject {
            owner: label.owner,
            labels: [Some(label), None],
            tile: None,
            layer,
        })
    }

    pub(super) fn labels(self) -> impl Iterator<Item = &'a Label> {
        self.labels.into_iter().flatten()
    }

    pub(super) fn name(self) -> &'a str {
        self.labels().next().map_or("", |label| &label.name)
    }

    /// An object without a class has its tile's.
    pub(super) fn class(self) -> &'a str {
        self.labels().map(|label| label.class.as_str()).find(|class| !class.is_empty()).unwrap_or_default()
    }

    pub(super) fn tags(self) -> impl Iterator<Item = &'a str> {
        self.labels().flat_map(|label| &label.tags).map(String::as_str)
    }

    /// The mark that is `what` on this subject, and that an option would call `name`.
    pub(super) fn mark(self, what: String, name: &str) -> Mark {
        let reason = format!("{} {what}", self.owner.noun());
        Mark { reason, name: name.to_owned(), on: self.owner, is_own: true, layers: None }
    }

    /// A value's tag is its group, which it shares with other values.
    pub(super) fn tag_mark(self, tag: &str) -> Mark {
        let is_group = self.owner == Owner::Value;
        let what = format!("{} {}", if is_group { "group" } else { "tag" }, crate::error::quoted(tag));
        Mark { is_own: !is_group, ..self.mark(what, tag) }
    }
}

/// What an answer of yes rests on.
pub(super) struct Mark {
    /// In words, for the report.
    pub(super) reason: String,
    /// As an option would name it. Empty for collision shapes, which have no name.
    pub(super) name: String,
    /// The kind of label that it was found on.
    pub(super) on: Owner,
    /// False for the group of a value.
    pub(super) is_own: bool,
    /// The layer bits that the caller gave with a sensor's name.
    pub(super) layers: Option<u32>,
}

#[derive(Clone)]
pub(super) enum Answer {
    Yes(Rc<Mark>),
    No,
}

impl From<Mark> for Answer {
    fn from(mark: Mark) -> Answer {
        Answer::Yes(Rc::new(mark))
    }
}

impl Answer {
    pub(super) fn mark(self) -> Option<Rc<Mark>> {
        if let Answer::Yes(mark) = self { Some(mark) } else { None }
    }
}

/// Among a label's properties with a fitting name, a true one outranks a false one.
pub(super) fn by_property(
    subject: Subject<'_>,
    label: &Label,
    fits: &dyn Fn(&str) -> bool,
) -> Option<Answer> {
    let (truth, name) =
        label.truths().filter(|(name, _)| fits(name)).map(|(name, truth)| (truth, name)).max()?;
    let mark =
        || Mark { on: label.owner, ..subject.mark(format!("property {}", crate::error::quoted(name)), name) };
    Some(if truth { mark().into() } else { Answer::No })
}

pub(super) trait Question {
    /// `None` if the subject has nothing to say.
    fn ask(&self, subject: Subject<'_>) -> Option<Answer>;

    /// The answer for a thing, when neither it nor its layer has any.
    fn otherwise(&self, _subject: Subject<'_>) -> Option<Answer> {
        None
    }
}

/// A question, with the answer that one layer hands down to its things.
pub(super) struct Inquiry<'a> {
    question: &'a dyn Question,
    pub(super) inherited: Option<Answer>,
}

impl<'a> Inquiry<'a> {
    pub(super) fn new(question: &'a dyn Question, layer: &Layer) -> Inquiry<'a> {
        Inquiry { question, inherited: Subject::lineage(layer).find_map(|subject| question.ask(subject)) }
    }

    pub(super) fn own(&self, thing: Subject<'_>) -> Option<Answer> {
        self.question.ask(thing)
    }

    /// The nearest answer wins.
    pub(super) fn answer(&self, thing: Subject<'_>) -> Option<Answer> {
        self.own(thing).or_else(|| self.handed_down(thing))
    }

    pub(super) fn handed_down(&self, thing: Subject<'_>) -> Option<Answer> {
        self.inherited.clone().or_else(|| self.question.otherwise(thing))
    }

    pub(super) fn mark(&self, thing: Subject<'_>) -> Option<Rc<Mark>> {
        self.answer(thing)?.mark()
    }
}
