//! The tilesets and templates that maps keep in other files. Each is read and parsed once.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::schema::{Document, Layer, Map, Object, Tileset};
use super::syntax::parse;
use crate::budget::Budget;
use crate::error::Outcome;
use crate::source::Files;
use crate::{files, limits, text};

#[derive(Default)]
pub(super) struct Library(BTreeMap<PathBuf, Outcome<Document<'static>>>);

impl Library {
    /// Fetches all that `map` refers to, round by round. A failure waits until its file is used, so that
    /// the error can say where, and so that a source learns of every file that is wanted.
    pub(super) async fn gather(&mut self, map: &Map<'_>, file: &Path, files: &mut Files<'_>) -> Outcome<()> {
        let documents = &mut self.0;
        let mut references = References::default();
        references.in_tilesets(&map.tilesets);
        references.in_layers(&map.layers);
        let mut wanted = references.resolve(file, files.budget)?;
        for _ in 0..limits::REFERENCE_DEPTH {
            let mut round = std::mem::take(&mut wanted);
            round.retain(|path| path != file && !documents.contains_key(path));
            files.prefetch(&round).await;
            for path in round {
                let document = files
                    .read(&path)
                    .and_then(|bytes| Ok(parse(&text::decode(&bytes)?, files.budget)?.detached()));
                if let Ok(document) = &document {
                    wanted.extend(References::of(document).resolve(&path, files.budget)?);
                }
                documents.insert(path, document);
            }
        }
        Ok(())
    }

    pub(super) fn get(&self, path: &Path) -> Option<&Outcome<Document<'static>>> {
        self.0.get(path)
    }
}

/// Whether a tileset is one of Tiled's own, such as the one for automapping, which is in no file.
pub(super) fn is_built_in(source: &str) -> bool {
    source.starts_with(":/") || source.starts_with("qrc:")
}

#[derive(Default)]
struct References<'a>(BTreeSet<&'a str>);

impl<'a> References<'a> {
    fn of(document: &'a Document<'_>) -> References<'a> {
        let mut references = References::default();
        match document {
            Document::Tileset(tileset) => references.in_tilesets(std::slice::from_ref(tileset)),
            Document::Template(template) => {
                references.in_tilesets(&template.tilesets);
                references.in_objects(template.object.as_slice());
            }
            Document::Map(_) | Document::World(_) | Document::Other => {}
        }
        references
    }

    fn in_tilesets(&mut self, tilesets: &'a [Tileset]) {
        for tileset in tilesets {
            self.0.extend(tileset.source.as_deref().filter(|source| !is_built_in(source)));
            tileset.tiles.iter().for_each(|tile| self.in_objects(&tile.objectgroup.objects));
        }
    }

    fn in_layers(&mut self, layers: &'a [Layer<'_>]) {
        for layer in layers {
            self.in_objects(&layer.objects);
            self.in_layers(&layer.layers);
        }
    }

    fn in_objects(&mut self, objects: &'a [Object]) {
        self.0.extend(objects.iter().filter_map(|object| object.template.as_deref()));
    }

    fn resolve(self, from: &Path, budget: &Budget) -> Outcome<BTreeSet<PathBuf>> {
        budget.charge_each(self.0.len(), from.as_os_str().len())?;
        Ok(self.0.into_iter().map(|reference| files::resolve(from, reference)).collect())
    }
}
