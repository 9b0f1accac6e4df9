//! Which of the options and habits wins, for one tile or object.

use std::rc::Rc;

use super::habits::{ART, Habits};
use super::marks::collision_shapes;
use super::names::Names;
use super::question::{Answer, Inquiry, Mark, Question, Subject, Thing};
use super::words::has_word;
use crate::map::{Layer, Owner, ShapeKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Solid,
    OneWay,
    /// Only its one-way collision shapes are solid.
    OneWayShapes,
    /// With its layer bits, if the caller gave any.
    Sensor(Option<u32>),
    Excluded,
}

/// What a thing is to be, and why.
#[derive(Clone)]
pub(super) struct Decision {
    pub(super) role: Role,
    pub(super) mark: Rc<Mark>,
}

impl Decision {
    pub(super) fn is_one_way(&self) -> bool {
        matches!(self.role, Role::OneWay | Role::OneWayShapes)
    }

    pub(super) fn blocks(&self) -> bool {
        self.role == Role::Solid || self.is_one_way()
    }
}

/// All the questions of one load.
pub(super) struct Rules {
    pub(super) exclude: Names,
    pub(super) sensors: Names,
    pub(super) one_way: Names,
    /// The caller's names, or the row of the table that decided.
    pub(super) solid: Box<dyn Question>,
    /// Whether `solid` is the caller's.
    pub(super) is_chosen: bool,
    pub(super) usual_sensors: Habits,
    pub(super) usual_one_way: Habits,
    pub(super) platforms: Habits,
    pub(super) platforms_stand_alone: bool,
    /// False in a level with no solids.
    pub(super) heeds_shapes: bool,
}

/// The rules, with what they make of one layer.
pub(super) struct Classifier<'a> {
    rules: &'a Rules,
    layer: &'a Layer,
    exclude: Inquiry<'a>,
    sensors: Inquiry<'a>,
    one_way: Inquiry<'a>,
    solid: Inquiry<'a>,
    usual_sensors: Inquiry<'a>,
    usual_one_way: Inquiry<'a>,
    platforms: Inquiry<'a>,
}

fn given(role: Role, mark: Option<Rc<Mark>>) -> Option<Decision> {
    mark.map(|mark| Decision { role, mark })
}

impl<'a> Classifier<'a> {
    pub(super) fn new(rules: &'a Rules, layer: &'a Layer) -> Classifier<'a> {
        let inquiry = |question| Inquiry::new(question, layer);
        Classifier {
            rules,
            layer,
            exclude: inquiry(&rules.exclude),
            sensors: inquiry(&rules.sensors),
            one_way: inquiry(&rules.one_way),
            solid: inquiry(&*rules.solid),
            usual_sensors: inquiry(&rules.usual_sensors),
            usual_one_way: inquiry(&rules.usual_one_way),
            platforms: inquiry(&rules.platforms),
        }
    }

    /// Whether the layer as a whole is given a body, whatever is in it.
    pub(super) fn claims_layer(&self) -> bool {
        let says_yes = |inquiry: &Inquiry<'_>| matches!(inquiry.inherited, Some(Answer::Yes(_)));
        !says_yes(&self.exclude)
            && [&self.sensors, &self.one_way, &self.solid, &self.usual_one_way].into_iter().any(says_yes)
    }

    /// `None` for a thing that nothing marks.
    pub(super) fn decision(&self, thing: Thing<'_>) -> Option<Decision> {
        let subject = thing.subject(self.layer);
        if let Some(mark) = self.exclude.mark(subject) {
            return given(Role::Excluded, Some(mark));
        }
        if let Some(mark) = self.sensors.mark(subject) {
            return given(Role::Sensor(mark.layers), Some(mark));
        }
        self.unless_taken(thing)
    }

    /// The decision if `exclude` and `sensors` were empty.
    pub(super) fn unless_taken(&self, thing: Thing<'_>) -> Option<Decision> {
        if is_text(thing) {
            return None;
        }
        let subject = thing.subject(self.layer);
        if let Some(mark) = self.one_way.mark(subject) {
            return given(Role::OneWay, Some(mark));
        }
        let own = self.solid.own(subject);
        let is_exempt = matches!(own, Some(Answer::No));
        let is_named = matches!(&own, Some(Answer::Yes(mark)) if mark.is_own);
        let solid = own.or_else(|| self.solid.handed_down(subject)).and_then(Answer::mark);
        if let Some(mark) = self.usual_sensors.mark(subject).filter(|_| !is_named) {
            return given(Role::Sensor(None), Some(mark));
        }
        if !is_named && is_art_value(subject) {
            return None;
        }
        let inherited = || self.usual_one_way.inherited.clone().filter(|_| !is_exempt);
        match self.usual_one_way.own(subject).or_else(inherited) {
            Some(Answer::Yes(mark)) => given(Role::OneWay, Some(mark)),
            Some(Answer::No) => given(Role::Solid, solid),
            None if is_exempt => None,
            None => self.platform(subject, solid.clone()).or_else(|| self.by_shapes(subject, solid)),
        }
    }

    fn platform(&self, subject: Subject<'_>, solid: Option<Rc<Mark>>) -> Option<Decision> {
        let platform = self.platforms.mark(subject)?;
        if !self.rules.platforms_stand_alone {
            return given(Role::OneWay, solid);
        }
        // A caller who calls the platform itself solid means it.
        let is_meant = |solid: &Mark| solid.is_own && (solid.on == Owner::Value || solid.on == platform.on);
        let is_meant = self.rules.is_chosen && solid.is_some_and(|solid| is_meant(&solid));
        given(Role::OneWay, Some(platform).filter(|_| !is_meant))
    }

    fn by_shapes(&self, subject: Subject<'_>, solid: Option<Rc<Mark>>) -> Option<Decision> {
        let shapes = subject.tile.filter(|_| self.rules.heeds_shapes).into_iter().flat_map(collision_shapes);
        let (any, all) =
            shapes.fold((false, true), |(any, all), (_, one_way)| (any | one_way, all & one_way));
        if !any || solid.is_some() && !all {
            return given(Role::Solid, solid);
        }
        let reason = "one-way collision shapes".to_owned();
        let name = solid.map(|solid| solid.name.clone()).unwrap_or_default();
        given(Role::OneWayShapes, Some(Rc::new(Mark { reason, ..subject.mark(String::new(), &name) })))
    }
}

/// Such a value, as `sky`, is not solid even in a layer that the caller calls solid.
fn is_art_value(subject: Subject<'_>) -> bool {
    subject.owner == Owner::Value && has_word(subject.name(), ART) && !has_word(subject.layer.name(), ART)
}

pub(super) fn is_text(thing: Thing<'_>) -> bool {
    thing.object().is_some_and(|object| matches!(object.shape_kind, ShapeKind::Text))
}
