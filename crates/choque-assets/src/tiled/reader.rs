//! What the parts of a map share while they are read: other files, classes and pictures.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::library::Library;
use super::project::{Project, underlay};
use super::properties::{self, Custom, Typed};
use super::schema::Document;
use crate::budget::Budget;
use crate::error::{Fault, Outcome, refuse};
use crate::map::{Catalogue, Image, Label, Object, Owner, Pictures, Tileset};
use crate::property::Property;
use crate::source::Files;
use crate::{files, json, limits, text};

/// What is made once for all the maps of a load.
#[derive(Default)]
pub(super) struct Cache {
    /// `None` until a map turns out to have classes.
    pub(super) project: Option<Rc<Project>>,
    pub(super) tilesets: BTreeMap<PathBuf, Rc<Tileset>>,
    pub(super) templates: BTreeMap<PathBuf, Object>,
    pub(super) catalogues: BTreeMap<CatalogueKey, Rc<Catalogue>>,
}

/// Whether a map is hexagonal, and its tilesets with their first ids.
type CatalogueKey = (bool, Vec<(u32, *const Tileset)>);

pub(super) struct Reader<'a, 'b, 'c> {
    library: &'a Library,
    pub(super) cache: &'a mut Cache,
    files: &'a mut Files<'b>,
    pictures: &'a mut Pictures<'c>,
    /// The files being read, from the map inwards.
    trail: Vec<PathBuf>,
    pub(super) budget: &'b Budget,
    /// The pictures of tiles whose size is not stated.
    pub(super) unmeasured: Vec<Rc<Image>>,
    /// What is not there, and the map can do without.
    pub(super) missing: Vec<Fault>,
}

impl<'a, 'b, 'c> Reader<'a, 'b, 'c> {
    pub(super) fn new(
        map: &Path,
        library: &'a Library,
        cache: &'a mut Cache,
        files: &'a mut Files<'b>,
        pictures: &'a mut Pictures<'c>,
    ) -> Self {
        Reader {
            library,
            cache,
            budget: files.budget,
            files,
            pictures,
            trail: vec![map.to_owned()],
            unmeasured: Vec::new(),
            missing: Vec::new(),
        }
    }

    /// The pictures to measure, and what was missed.
    pub(super) fn finish(mut self) -> (Vec<Rc<Image>>, Vec<Fault>) {
        self.missing.extend(self.cache.project.iter().filter_map(|project| project.missing.clone()));
        (self.unmeasured, self.missing)
    }

    /// Reads something from another file, which is expected to hold a `kind`.
    pub(super) fn within<T>(
        &mut self,
        path: &Path,
        kind: &str,
        read: impl FnOnce(&mut Self, &'a Document<'static>) -> Outcome<T>,
    ) -> Outcome<T> {
        let result = self.document(path).and_then(|document| {
            self.trail.push(path.to_owned());
            let result = read(self, document);
            self.trail.pop();
            result
        });
        result.map_err(|fault| fault.at(format_args!("{kind} {}", path.display())))
    }

    fn document(&self, path: &Path) -> Outcome<&'a Document<'static>> {
        if self.trail.iter().any(|open| open == path) {
            refuse!("a reference cycle: this file leads back to itself");
        }
        match self.library.get(path).filter(|_| self.trail.len() <= limits::REFERENCE_DEPTH) {
            Some(document) => document.as_ref().map_err(Fault::clone),
            None => refuse!("a reference cycle, or more than {} files in a row", limits::REFERENCE_DEPTH),
        }
    }

    pub(super) fn resolve(&self, file: &Path, reference: &str) -> Outcome<PathBuf> {
        self.budget.charge(2 * file.as_os_str().len())?;
        Ok(files::resolve(file, reference))
    }

    /// The picture of a tileset, a tile or an image layer that stands in `file`.
    pub(super) fn image(
        &mut self,
        source: &Option<String>,
        embedded: &Option<Vec<u8>>,
        transparent: &Option<String>,
        file: &Path,
    ) -> Outcome<Option<Rc<Image>>> {
        let transparent = transparent.as_deref().and_then(text::colour).map(|[r, g, b, _]| [r, g, b]);
        Ok(match (source, embedded) {
            (Some(source), _) => Some(self.pictures.image(self.resolve(file, source)?, transparent)),
            (None, Some(bytes)) => {
                self.budget.charge(2 * bytes.len() + file.as_os_str().len())?;
                Some(Image::embedded(file.to_owned(), bytes.clone(), transparent))
            }
            (None, None) => None,
        })
    }

    fn project(&mut self) -> Rc<Project> {
        let nearest = || {
            let project = Project::nearest(&self.trail[0], self.files);
            Rc::new(project.map_err(|fault| self.missing.push(fault)).unwrap_or_default())
        };
        self.cache.project.get_or_insert_with(nearest).clone()
    }

    /// Writes custom properties over a label's.
    pub(super) fn amend(&mut self, label: &mut Label, custom: &Custom) -> Outcome<()> {
        let mut typed = match custom {
            Custom::None => return Ok(()),
            Custom::Parsed(typed) => Typed::clone(typed),
            Custom::Json(raw) => properties::from_json(&json::value(raw.get(), self.budget)?)?,
        };
        if !typed.types.is_empty() {
            self.project().complete(&mut typed.values, &typed.types, 0, self.budget)?;
        }
        for (name, value) in typed.values {
            if typed.types.contains_key(&name) && is_unset(&value) {
                label.undecided.insert(name.clone());
            } else {
                label.undecided.remove(&name);
            }
            label.properties.insert(name, value);
        }
        Ok(())
    }

    /// Whether the project gives a class members, for this kind of owner.
    pub(super) fn has_defaults(&mut self, class: &str, owner: Owner) -> bool {
        !class.is_empty() && self.project().members(class, kind(owner)).is_some()
    }

    /// Adds the members of a label's class that neither it nor the label `under` it gives. Without a class, it has
    /// that label's.
    pub(super) fn add_defaults(&mut self, label: &mut Label, under: Option<&Label>) -> Outcome<()> {
        let class = under.filter(|_| label.class.is_empty()).map_or(&label.class, |under| &under.class);
        if class.is_empty() {
            return Ok(());
        }
        let project = self.project();
        let Some(members) = project.members(class, kind(label.owner)) else { return Ok(()) };
        let mut defaults = project.defaults(members, 0, self.budget)?;
        defaults.retain(|name, _| under.is_none_or(|under| !under.properties.contains_key(name)));
        for (name, value) in defaults.iter().filter(|(name, _)| !label.properties.contains_key(*name)) {
            if is_unset(value) && (members.types.contains_key(name) || matches!(value, Property::Text(_))) {
                label.undecided.insert(name.clone());
            }
        }
        underlay(&mut label.properties, &defaults);
        Ok(())
    }
}

/// An enum's first value, or no flags. Neither says yes or no, and nor does a default that is blank.
fn is_unset(value: &Property) -> bool {
    matches!(value, Property::Int(0)) || matches!(value, Property::Text(text) if text.is_empty())
}

/// What a project calls the things that may have a class.
fn kind(owner: Owner) -> &'static str {
    if owner == Owner::Group { "layer" } else { owner.noun() }
}
