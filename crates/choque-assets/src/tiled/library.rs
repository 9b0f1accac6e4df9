//! The tilesets and templates that a map keeps in other files. Each is read once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::tile::Catalogue;
use super::tileset::Tileset;
use super::{Image, MapObject};
use crate::document::{self, Node};
use crate::error::{Outcome, quoted, refuse};
use crate::files::{self, Source};
use crate::limits;
use crate::picture::Picture;

pub(super) struct Library<'a> {
    source: Source<'a>,
    documents: BTreeMap<PathBuf, Outcome<Rc<Node<'static>>>>,
    tilesets: BTreeMap<PathBuf, Rc<Tileset>>,
    templates: BTreeMap<PathBuf, MapObject>,
    /// The files being read, from the map inwards.
    trail: Vec<PathBuf>,
}

impl<'a> Library<'a> {
    /// Fetches all that `map` refers to, round by round. A failure waits until its file is used, so that
    /// the error can say where, and so that a source learns of every file that is wanted.
    pub(super) fn gather(map: &Node<'_>, file: &Path, source: Source<'a>) -> Library<'a> {
        let mut documents = BTreeMap::new();
        let mut wanted = Vec::new();
        references(map, file, &mut wanted);
        for _ in 0..limits::REFERENCE_DEPTH {
            for path in std::mem::take(&mut wanted) {
                if path != file && !documents.contains_key(&path) {
                    let document = fetch(&path, source);
                    document.iter().for_each(|node| references(node, &path, &mut wanted));
                    documents.insert(path, document);
                }
            }
        }
        let trail = vec![file.to_owned()];
        Library { source, documents, tilesets: BTreeMap::new(), templates: BTreeMap::new(), trail }
    }

    /// The tilesets of a map or a template.
    pub(super) fn catalogue(&mut self, owner: &Node<'_>, file: &Path) -> Outcome<Catalogue> {
        let mut catalogue = Catalogue::default();
        for node in owner.all("tileset") {
            catalogue.0.push((node.count("firstgid")?.unwrap_or(1), self.tileset(node, file)?));
        }
        catalogue.0.sort_by_key(|(first, _)| *first);
        Ok(catalogue)
    }

    fn tileset(&mut self, node: &Node<'_>, file: &Path) -> Outcome<Rc<Tileset>> {
        let Some(reference) = node.filled("source") else {
            let tileset = Tileset::read(node, file, self).map(Rc::new);
            let name = quoted(node.get("name").unwrap_or_default());
            return tileset.map_err(|fault| fault.at(format_args!("tileset {name}")));
        };
        let path = files::resolve(file, reference);
        if !self.tilesets.contains_key(&path) {
            let tileset = self.within(&path, "tileset", |library, node| library.tileset(node, &path))?;
            self.tilesets.insert(path.clone(), tileset);
        }
        Ok(self.tilesets[&path].clone())
    }

    pub(super) fn template(&mut self, file: &Path, reference: &str) -> Outcome<MapObject> {
        let path = files::resolve(file, reference);
        if !self.templates.contains_key(&path) {
            let object = self.within(&path, "template", |library, node| {
                let Some(object) = node.child("object") else { refuse!("it holds no object") };
                let catalogue = library.catalogue(node, &path)?;
                MapObject::read(object, &path, Some(&catalogue), library)
            })?;
            self.templates.insert(path.clone(), object);
        }
        Ok(self.templates[&path].clone())
    }

    fn within<T>(
        &mut self,
        path: &Path,
        tag: &str,
        read: impl FnOnce(&mut Self, &Node<'_>) -> Outcome<T>,
    ) -> Outcome<T> {
        let result = self.document(path).and_then(|node| {
            node.expect(tag)?;
            self.trail.push(path.to_owned());
            let result = read(self, &node);
            self.trail.pop();
            result
        });
        result.map_err(|fault| fault.at(format_args!("{tag} {}", path.display())))
    }

    fn document(&self, path: &Path) -> Outcome<Rc<Node<'static>>> {
        if self.trail.iter().any(|open| open == path) {
            refuse!("a reference cycle: this file leads back to itself");
        }
        match self.documents.get(path).filter(|_| self.trail.len() <= limits::REFERENCE_DEPTH) {
            Some(document) => document.clone(),
            None => refuse!("a reference cycle, or more than {} files in a row", limits::REFERENCE_DEPTH),
        }
    }

    /// For old tilesets that do not state how large a tile's picture is.
    pub(super) fn picture_size(&mut self, image: &Image) -> Option<[u32; 2]> {
        let picture = Picture::from_bytes(&image.path, &(self.source)(&image.path).ok()?).ok()?;
        Some(picture.size().into())
    }
}

fn fetch(path: &Path, source: Source<'_>) -> Outcome<Rc<Node<'static>>> {
    let text = document::text(source(path)?)?;
    Ok(Rc::new(document::parse(&text)?.detached()))
}

fn references(node: &Node<'_>, file: &Path, found: &mut Vec<PathBuf>) {
    let reference = match node.tag {
        "tileset" => node.filled("source"),
        "object" => node.filled("template"),
        _ => None,
    };
    found.extend(reference.map(|reference| files::resolve(file, reference)));
    node.children.iter().for_each(|child| references(child, file, found));
}
