//! The classes of a `.tiled-project`, which hold the defaults that a map leaves out.

use std::collections::BTreeMap;
use std::path::Path;

use super::schema::Typed;
use crate::budget::Budget;
use crate::error::{Fault, Outcome, refuse};
use crate::property::{self, Properties, Property};
use crate::source::Files;
use crate::{json, limits, text};

struct Class {
    members: Typed,
    /// The kinds of thing that may have it. `None` in a project too old to say.
    used_as: Option<Vec<String>>,
}

#[derive(Default)]
pub(super) struct Project(BTreeMap<String, Class>);

impl Project {
    /// The project that the caller names, if any.
    pub(super) async fn open(path: Option<&Path>, files: &mut Files<'_>) -> Outcome<Option<Project>> {
        let Some(path) = path else { return Ok(None) };
        let bytes = files.fetch(path).await;
        Project::parse(path, bytes, files.budget).map(Some)
    }

    /// The project in a map's folder or above it. With none, there are no classes.
    pub(super) fn nearest(map: &Path, files: &mut Files<'_>) -> Outcome<Project> {
        match files.source.nearest(map, ".tiled-project") {
            Some(path) => Project::parse(&path, files.read(&path), files.budget),
            None => Ok(Project::default()),
        }
    }

    fn parse(path: &Path, bytes: Outcome<Vec<u8>>, budget: &Budget) -> Outcome<Project> {
        let parse = || {
            let root = json::value(&text::decode(&bytes?)?, budget)?;
            if ["propertyTypes", "folders"].iter().all(|key| root.get(key).is_none()) {
                refuse!("this is not a Tiled project");
            }
            let mut classes = BTreeMap::new();
            for class in root["propertyTypes"].as_array().into_iter().flatten() {
                let (Some(name), Some("class")) = (class["name"].as_str(), class["type"].as_str()) else {
                    continue;
                };
                let used_as = serde::Deserialize::deserialize(&class["useAs"])?;
                let members = super::json::properties(&class["members"])?;
                classes.insert(name.to_owned(), Class { members, used_as });
            }
            Ok(Project(classes))
        };
        parse().map_err(|fault: Fault| fault.at(format_args!("project {}", path.display())))
    }

    /// The members of a class, if a `kind` of thing may have it.
    pub(super) fn members(&self, class: &str, kind: &str) -> Option<&Typed> {
        let class = self.0.get(class)?;
        class
            .used_as
            .as_ref()
            .is_none_or(|kinds| kinds.iter().any(|allowed| allowed == kind))
            .then_some(&class.members)
    }

    /// Gives every value of a class type the members that it leaves out.
    pub(super) fn complete(
        &self,
        values: &mut Properties,
        types: &BTreeMap<String, String>,
        depth: usize,
        budget: &Budget,
    ) -> Outcome<()> {
        for (name, class) in types {
            let (Some(Property::Class(given)), Some(class)) = (values.get_mut(name), self.0.get(class))
            else {
                continue;
            };
            if depth == limits::REFERENCE_DEPTH {
                refuse!("the project's classes hold one another more than {depth} deep, which is the limit");
            }
            budget.charge(property::cost(&class.members.values))?;
            underlay(given, &class.members.values);
            self.complete(given, &class.members.types, depth + 1, budget)?;
        }
        Ok(())
    }
}

/// Puts `defaults` under `values`, member by member.
pub(super) fn underlay(values: &mut Properties, defaults: &Properties) {
    for (name, default) in defaults {
        match (values.get_mut(name), default) {
            (Some(Property::Class(given)), Property::Class(defaults)) => underlay(given, defaults),
            (Some(_), _) => {}
            (None, _) => drop(values.insert(name.clone(), default.clone())),
        }
    }
}
