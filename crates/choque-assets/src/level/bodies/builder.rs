//! A world that is being filled, and what each layer has put in it.

use std::collections::{BTreeMap, BTreeSet};

use choque::{Body, Rect, Sensor, Shape, Side, Solid, World};

use super::shares::Target;
use crate::error::Outcome;
use crate::level::decide::Decision;

pub(crate) struct Bodies<'a> {
    pub(crate) world: World,
    /// Bodies with one name share a tag. None is 0, the tag of a body that was given none.
    tags: BTreeMap<String, u64>,
    pub(crate) names: BTreeMap<u64, String>,
    /// One for each of the plan's layers.
    pub(crate) layers: Vec<Made<'a>>,
}

/// What was made of one layer.
#[derive(Default)]
pub(crate) struct Made<'a> {
    /// The first solid of its tiles.
    pub(crate) solid: Option<Body>,
    pub(crate) sensors: Vec<Body>,
    /// The tag of each of its bodies.
    pub(crate) tags: Vec<u64>,
    /// The box and the body of each of its objects.
    pub(crate) objects: Vec<(Rect, Option<Body>)>,
    /// Each decision that made anything, with the number of its tiles and of its objects.
    pub(crate) counts: Vec<(Decision<'a>, u64, u64)>,
    /// The ids of slope values that fill a cell somewhere.
    pub(crate) whole_slopes: BTreeSet<u32>,
    pub(crate) warnings: Vec<String>,
}

impl Bodies<'_> {
    pub(super) fn new(world: World) -> Self {
        Bodies { world, tags: BTreeMap::new(), names: BTreeMap::new(), layers: Vec::new() }
    }

    pub(super) fn tag(&mut self, name: &str) -> u64 {
        let next = self.tags.len() as u64 + 1;
        let tag = *self.tags.entry(name.to_owned()).or_insert(next);
        self.names.entry(tag).or_insert_with(|| name.to_owned());
        tag
    }

    pub(super) fn add(
        &mut self,
        shape: Shape,
        name: &str,
        target: &Target,
        one_way: bool,
        made: &mut Made<'_>,
    ) -> Outcome<Body> {
        let tag = self.tag(name);
        made.tags.push(tag);
        Ok(match *target {
            Target::Sensor { layers, .. } => {
                let sensor = layers.into_iter().fold(Sensor::new(shape).tag(tag), Sensor::layers);
                let body = self.world.add_sensor(sensor)?;
                made.sensors.push(body);
                body
            }
            _ if one_way => self.world.add_solid(Solid::new(shape).tag(tag).one_way(Side::Top))?,
            _ => self.world.add_solid(Solid::new(shape).tag(tag))?,
        })
    }
}
