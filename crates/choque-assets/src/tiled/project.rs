//! The classes of a `.tiled-project`, which hold the defaults that a map leaves out.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value;

use super::properties::{self, CustomType, Typed, Types};
use super::xml;
use crate::budget::Budget;
use crate::error::{Fault, Outcome, refuse};
use crate::property::{self, Properties, Property};
use crate::source::{Files, at_once};
use crate::text::as_whole;
use crate::{files, json, limits, text};

struct Class {
    members: Typed,
    /// The kinds of thing that may have it. `None` in a project too old to say.
    used_as: Option<Vec<String>>,
}

#[derive(Default)]
pub(super) struct Project {
    classes: BTreeMap<String, Class>,
    /// Why its file of object types could not be read. Tiled goes on without one.
    pub(super) missing: Option<Fault>,
}

impl Project {
    pub(super) async fn open(path: &Path, files: &mut Files<'_>) -> Outcome<Project> {
        let locate = |fault: Fault| fault.at(format_args!("project {}", path.display()));
        let read = async { json::value(&text::decode(&files.fetch(path).await?)?, files.budget) };
        let root = read.await.map_err(locate)?;
        let mut project = Project { classes: classes(&root).map_err(locate)?, missing: None };
        if let Some(reference) = root["objectTypesFile"].as_str().filter(|reference| !reference.is_empty()) {
            let path = files::resolve(path, reference);
            let read = async { object_types(&text::decode(&files.fetch(&path).await?)?, files.budget) };
            match read
                .await
                .map_err(|fault| locate(fault.at(format_args!("object types {}", path.display()))))
            {
                Ok(types) => project.add_object_types(types),
                Err(fault) if fault.is_unreadable() => project.missing = Some(fault),
                Err(fault) => return Err(fault),
            }
        }
        Ok(project)
    }

    /// The project in a map's folder or above it. With none, there are no classes.
    pub(super) fn nearest(map: &Path, files: &mut Files<'_>) -> Outcome<Project> {
        // A source that can search never waits.
        let path = files.source.nearest(map, ".tiled-project");
        path.map_or(Ok(Project::default()), |path| at_once(Project::open(&path, files)))
    }

    /// Before Tiled 1.9, these were the classes of objects and tiles.
    fn add_object_types(&mut self, types: Vec<(String, Typed)>) {
        for (name, members) in types {
            let used_as = Some(vec!["object".to_owned(), "tile".to_owned()]);
            self.classes.entry(name).or_insert(Class { members, used_as });
        }
    }

    /// The members of a class, if a `kind` of thing may have it.
    pub(super) fn members(&self, class: &str, kind: &str) -> Option<&Typed> {
        let class = self.classes.get(class)?;
        class
            .used_as
            .as_ref()
            .is_none_or(|kinds| kinds.iter().any(|allowed| allowed == kind))
            .then_some(&class.members)
    }

    /// A class's members, with all that they in turn leave out.
    pub(super) fn defaults(&self, members: &Typed, depth: usize, budget: &Budget) -> Outcome<Properties> {
        if depth == limits::REFERENCE_DEPTH {
            refuse!("the project's classes hold one another more than {depth} deep, which is the limit");
        }
        budget.charge(property::cost(&members.values))?;
        let mut defaults = members.values.clone();
        self.complete(&mut defaults, &members.types, depth + 1, budget)?;
        Ok(defaults)
    }

    /// Gives every value of a class type the members that it leaves out, in lists too.
    pub(super) fn complete(
        &self,
        values: &mut Properties,
        types: &Types,
        depth: usize,
        budget: &Budget,
    ) -> Outcome<()> {
        for (name, custom) in types {
            values.get_mut(name).map_or(Ok(()), |value| self.complete_one(value, custom, depth, budget))?;
        }
        Ok(())
    }

    fn complete_one(
        &self,
        value: &mut Property,
        custom: &CustomType,
        depth: usize,
        budget: &Budget,
    ) -> Outcome<()> {
        match value {
            Property::Class(given) => {
                self.complete(given, &custom.inner, depth, budget)?;
                if let Some(class) = self.classes.get(&custom.name) {
                    underlay_members(given, &self.defaults(&class.members, depth, budget)?);
                }
            }
            Property::List(items) => {
                for (index, custom) in &custom.inner {
                    let item = index.parse().ok().and_then(|index: usize| items.get_mut(index));
                    item.map_or(Ok(()), |item| self.complete_one(item, custom, depth, budget))?;
                }
            }
            _ => {}
        }
        Ok(())
    }
}

fn classes(root: &Value) -> Outcome<BTreeMap<String, Class>> {
    if ["propertyTypes", "folders", "objectTypesFile"].iter().all(|key| root.get(key).is_none()) {
        refuse!("this is not a Tiled project");
    }
    let mut classes = BTreeMap::new();
    for class in root["propertyTypes"].as_array().into_iter().flatten() {
        let (Some(name), Some("class")) = (class["name"].as_str(), class["type"].as_str()) else { continue };
        let used_as = serde::Deserialize::deserialize(&class["useAs"])?;
        classes
            .insert(name.to_owned(), Class { members: properties::from_json(&class["members"])?, used_as });
    }
    Ok(classes)
}

/// Each type's name and members, from XML or JSON.
fn object_types(text: &str, budget: &Budget) -> Outcome<Vec<(String, Typed)>> {
    if text.trim_start().starts_with('<') {
        let root = xml::parse(text, budget)?;
        if root.tag != "objecttypes" {
            refuse!("this is not a file of Tiled's object types");
        }
        let name = |node: &xml::Node<'_>| node.get("name").unwrap_or_default().to_owned();
        return Ok(root
            .all("objecttype")
            .map(|node| (name(node), properties::from_xml([node].into_iter())))
            .collect());
    }
    let Value::Array(types) = json::value(text, budget)? else {
        refuse!("this is not a file of Tiled's object types")
    };
    let name = |entry: &Value| entry["name"].as_str().unwrap_or_default().to_owned();
    types.iter().map(|entry| Ok((name(entry), properties::from_json(&entry["properties"])?))).collect()
}

/// Puts `defaults` under `values`, member by member.
pub(super) fn underlay(values: &mut Properties, defaults: &Properties) {
    for (name, default) in defaults {
        match (values.get_mut(name), default) {
            (Some(Property::Class(given)), Property::Class(defaults)) => underlay_members(given, defaults),
            (Some(_), _) => {}
            (None, _) => drop(values.insert(name.clone(), default.clone())),
        }
    }
}

/// JSON gives a class's members no types, so a number takes the type of its default.
fn underlay_members(members: &mut Properties, defaults: &Properties) {
    for (name, value) in members.iter_mut() {
        let typed = match (&*value, defaults.get(name)) {
            (Property::Int(whole), Some(Property::Float(_))) => Some(Property::Float(*whole as f64)),
            (Property::Int(id), Some(Property::Object(_))) => u32::try_from(*id).ok().map(Property::Object),
            (Property::Float(number), Some(Property::Int(_))) => as_whole(*number).map(Property::Int),
            _ => None,
        };
        if let Some(typed) = typed {
            *value = typed;
        }
    }
    underlay(members, defaults);
}
