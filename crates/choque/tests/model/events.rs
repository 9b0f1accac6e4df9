//! Which actors are in which sensors, and the events that must follow.

use std::collections::BTreeSet;

use choque::{Body, EventKind, Kind};

use crate::Model;

type Pairs = BTreeSet<[Body; 2]>;

/// Pairs of a sensor and an actor.
#[derive(Default)]
pub(crate) struct Overlaps {
    inside: Pairs,
    /// Those whose last event was `Enter`.
    reported: Pairs,
    /// Those that must have an event.
    changed: Pairs,
    /// Whether a call may have passed through sensors without saying so.
    pub(crate) unseen_passes: bool,
}

impl Overlaps {
    pub(crate) fn has_unread(&self, body: Body) -> bool {
        self.changed.iter().any(|pair| pair.contains(&body))
    }

    /// Notes that an actor was in a sensor at some time during a move.
    pub(crate) fn cross(&mut self, pair: [Body; 2]) {
        if !self.inside.contains(&pair) {
            self.changed.insert(pair);
        }
    }
}

impl Model {
    /// To be called for each body that is added or changed.
    pub(crate) fn note_overlaps(&mut self, body: Body) {
        let (twin, Overlaps { inside, changed, .. }) = (&self.twins[&body], &mut self.overlaps);
        for (&partner, other) in &self.twins {
            let (pair, sensor, actor) = match (twin.kind, other.kind) {
                (Kind::Sensor, Kind::Actor) => ([body, partner], twin, other),
                (Kind::Actor, Kind::Sensor) => ([partner, body], other, twin),
                _ => continue,
            };
            let is_inside = sensor.senses(actor) && sensor.overlaps(&actor.rect);
            if if is_inside { inside.insert(pair) } else { inside.remove(&pair) } {
                changed.insert(pair);
            }
        }
    }

    /// A removed body leaves all that it is in, and keeps its unread events.
    pub(crate) fn forget_overlaps(&mut self, body: Body) {
        let Overlaps { inside, changed, .. } = &mut self.overlaps;
        changed.extend(inside.iter().filter(|pair| pair.contains(&body)));
        inside.retain(|pair| !pair.contains(&body));
    }

    pub(crate) fn events(&mut self) {
        let events = self.world.events();
        let tag = |body| self.twins.get(&body).map_or_else(|| self.removed[&body], |twin| twin.tag);
        let Overlaps { inside, reported, changed, unseen_passes } = &mut self.overlaps;
        let mut heard = Vec::new();
        for event in &events {
            let pair = [event.sensor(), event.actor()];
            let alternates =
                if event.kind() == EventKind::Enter { reported.insert(pair) } else { reported.remove(&pair) };
            assert!(alternates, "{events:?}");
            assert_eq!([event.sensor_tag(), event.actor_tag()], pair.map(tag));
            heard.push(pair);
        }
        assert!(heard.is_sorted() && heard.chunk_by(|a, b| a == b).all(|same| same.len() <= 2));
        assert_eq!(reported, inside);
        let heard: Pairs = heard.into_iter().collect();
        assert!(heard == *changed || (*unseen_passes && heard.is_superset(changed)), "{heard:?} {changed:?}");
        (*changed, *unseen_passes) = (Pairs::new(), false);
    }
}
