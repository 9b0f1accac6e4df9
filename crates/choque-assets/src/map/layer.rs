//! Layers, flattened: each carries what it inherits from the groups around it.

use std::collections::BTreeMap;
use std::rc::Rc;

use choque::Rect;

use super::grid::Grid;
use super::label::{Label, Owner};
use super::object::Object;
use super::pictures::Image;
use super::tile::{Catalogue, Tile};
use crate::affine::{Affine, Point};
use crate::error::{Fault, quoted};

/// A tile, in one of its flips, and how many cells of a layer hold it.
pub(crate) struct Usage {
    pub(crate) tile: Tile,
    pub(crate) cells: u64,
}

/// A picture, or a part of one, that is drawn and nothing more.
#[cfg_attr(not(feature = "draw"), expect(dead_code))]
pub(crate) struct Stamp {
    pub(crate) image: Rc<Image>,
    pub(crate) part: Option<Rect<i32>>,
    /// From the part's pixels to the layer's.
    pub(crate) place: Affine,
    pub(crate) opacity: f64,
    /// Whether it goes on for ever across, and down.
    pub(crate) repeat: [bool; 2],
}

#[derive(Default)]
#[cfg_attr(not(feature = "draw"), expect(dead_code))]
pub(crate) struct Layer {
    /// The labels of its groups, outermost first, and then its own.
    pub(crate) lineage: Vec<Rc<Label>>,
    pub(crate) offset: Point,
    pub(crate) catalogue: Rc<Catalogue>,
    pub(crate) grid: Option<Grid>,
    /// The cells that collide, where those are not just `grid`'s.
    pub(crate) colliding_grid: Option<Grid>,
    /// The tiles that lie off the grid, each as its id and the corner of the cell that it would fill.
    pub(crate) loose: Vec<(u32, Point)>,
    /// The tiles that it has, on the grid or off it, by id.
    pub(crate) used: Vec<Usage>,
    /// The ids in `grid` that stand for no tile.
    pub(crate) unknown: Vec<u32>,
    pub(crate) objects: Vec<Object>,
    /// What the project's definitions allow in it, whether or not this level has any. Of several levels, only the
    /// first with this layer lists them.
    pub(crate) defined_tiles: Vec<Tile>,
    pub(crate) defined_objects: Rc<[Object]>,
    /// Whether these are the tiles that rules put over the IntGrid before it, whose name it shares.
    pub(crate) is_overlay: bool,
    /// The first thing that it needs and that is not there.
    pub(crate) missing: Option<Fault>,
    /// The first of its cells' tilesets that is lost. Those cells are still in `used`.
    pub(crate) lost: Option<Fault>,
    pub(crate) visible: bool,
    /// What red, green, blue and alpha are multiplied by.
    pub(crate) tint: [f64; 4],
    /// Whether objects are drawn by their height, and not in their order.
    pub(crate) top_down: bool,
    /// Its art, in place of `grid` and `objects`.
    pub(crate) stamps: Option<Vec<Stamp>>,
}

impl Layer {
    pub(crate) fn name(&self) -> &str {
        self.lineage.last().map_or("", |label| &label.name)
    }

    pub(crate) fn is(&self, owner: Owner) -> bool {
        self.lineage.last().is_some_and(|label| label.owner == owner)
    }

    pub(crate) fn place(&self) -> String {
        format!("layer {}", quoted(self.name()))
    }

    /// Whether it is of a kind that holds tiles or objects.
    pub(crate) fn can_collide(&self) -> bool {
        self.stamps.is_none() || self.grid.is_some() || self.is(Owner::EntityLayer)
    }

    pub(crate) fn colliding_grid(&self) -> Option<&Grid> {
        self.colliding_grid.as_ref().or(self.grid.as_ref())
    }

    pub(crate) fn note_missing(&mut self, fault: impl FnOnce() -> Fault) {
        if self.missing.is_none() {
            self.missing = Some(fault().at(self.place()));
        }
    }

    /// Looks up in its catalogue the ids that it has, each with the number of its cells.
    pub(crate) fn set_used(&mut self, counts: BTreeMap<u32, u64>) {
        for (gid, cells) in counts {
            match self.catalogue.tile(gid) {
                Ok(tile) => self.used.push(Usage { tile, cells }),
                Err(fault) => self.note_unknown(gid, fault),
            }
        }
    }

    /// Sets aside the tiles that do not exist, once their tilesets' pictures have had their say.
    pub(crate) fn drop_missing_tiles(&mut self) {
        for usage in std::mem::take(&mut self.used) {
            match usage.tile.check() {
                Ok(()) => self.used.push(usage),
                Err(fault) if usage.tile.set.missing.is_some() => {
                    self.lost = self.lost.take().or_else(|| Some(fault.at(self.place())));
                    self.used.push(usage);
                }
                Err(fault) => self.note_unknown(usage.tile.gid, fault),
            }
        }
        for index in 0..self.objects.len() {
            let object = &mut self.objects[index];
            if let Some(Err(fault)) = object.tile.as_ref().map(Tile::check) {
                let fault = fault.at(object.place());
                object.lose_tile();
                self.note_missing(|| fault);
            }
        }
    }

    fn note_unknown(&mut self, gid: u32, fault: Fault) {
        self.unknown.push(gid);
        if self.missing.is_none() {
            let first = self.grid.iter().flat_map(Grid::cells).find(|&(_, id)| id == gid);
            let [col, row] = first.map_or([0; 2], |(at, _)| at);
            self.note_missing(|| fault.at(format_args!("column {col}, row {row}")));
        }
    }
}
