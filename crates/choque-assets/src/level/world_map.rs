//! Several levels in one world.

use std::collections::BTreeMap;
use std::path::PathBuf;

use choque::{Coord, Rect, Vector, World};

use super::loaded::Level;
use super::report::Report;

/// The levels of an LDtk world or a Tiled `.world`, each in its place. All lengths are in the world's pixels.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WorldMap {
    /// The bodies of all the levels.
    pub world: World,
    /// The levels, by name. Each has only its own warnings.
    pub levels: BTreeMap<String, Level<()>>,
    /// The box around them all.
    pub rect: Rect,
    /// The best of their spawns.
    pub spawn: Option<Rect>,
    /// The name for each body's tag, as in [`Level::names`].
    pub names: BTreeMap<u64, String>,
    /// The files that were read, the world's own first.
    pub files: Vec<PathBuf>,
    /// The findings of all the levels, added up, with their warnings and the doubts of the whole.
    pub report: Report,
    /// The levels' names, in the file's order.
    pub(super) order: Vec<String>,
    /// The name of the level that has `spawn`, or else of the first.
    pub(super) first: String,
}

impl WorldMap {
    /// The levels, in the file's order.
    pub fn iter(&self) -> impl Iterator<Item = &Level<()>> {
        self.order.iter().filter_map(|name| self.levels.get(name))
    }

    /// The first level whose box holds a point. A box holds its top and left edges.
    pub fn at<T: Coord>(&self, point: impl Vector<T>) -> Option<&Level<()>> {
        let [x, y]: [f64; 2] = point.into().map(Into::into);
        let holds = |rect: Rect| (rect.x..rect.right()).contains(&x) && (rect.y..rect.bottom()).contains(&y);
        self.iter().find(|level| holds(level.rect()))
    }

    /// The level that has the [`spawn`](Self::spawn), or else the first.
    pub fn start_level(&self) -> Option<&Level<()>> {
        self.levels.get(&self.first)
    }

    /// As [`Level::start`], in the [`start_level`](Self::start_level).
    pub fn start<T: Coord>(&self, size: impl Vector<T>) -> Option<Rect> {
        self.start_level()?.start_in(&self.world, size)
    }

    /// The name for a body's tag, as in [`names`](Self::names).
    pub fn name(&self, tag: u64) -> Option<&str> {
        self.names.get(&tag).map(String::as_str)
    }

    /// All of it as one large level, for code that takes a level. It has the objects and the scenery of them all, and
    /// the first layer of each name. Its name, cells and tiles are the first level's.
    ///
    /// # Panics
    ///
    /// If all the levels have been taken out.
    pub fn into_level(mut self) -> Level {
        #[cfg(feature = "draw")]
        let scenery = {
            let all = Vec::from_iter(self.iter().filter_map(|level| level.scenery.as_ref()));
            (!all.is_empty()).then(|| crate::scenery::Scenery::joined(all.into_iter()))
        };
        let mut levels = self.order.iter().filter_map(|name| self.levels.remove(name));
        let mut whole = levels.next().expect("a world has a level").with_world(self.world);
        for level in levels {
            whole.objects.extend(level.objects);
            level.layers.into_iter().for_each(|(name, layer)| _ = whole.layers.entry(name).or_insert(layer));
        }
        Level {
            origin: (self.rect.x, self.rect.y),
            size: (self.rect.w, self.rect.h),
            spawn: self.spawn,
            names: self.names,
            files: self.files,
            report: self.report,
            #[cfg(feature = "draw")]
            scenery,
            ..whole
        }
    }
}
