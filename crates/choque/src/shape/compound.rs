//! A body's shape, when that is more than a box or a circle.

use std::sync::{Arc, OnceLock};

use fearless_simd::Simd;

use super::child::Child;
use super::tile_layer::{Tile, TileLayer};
use super::tree::SortedTree;
use super::{Content, Instance, Shape, ShapeKind};
use crate::error::{Error, Result};
use crate::exact::units::{self, RANGE};
use crate::exact::{Bounds, Point, Quad, Region, Units};

/// Up to this many children, a linear search beats an index.
const MAX_UNINDEXED: usize = 16;

/// A body's shape, placed from the corner of the body's box, so that a move leaves it untouched and copies can share
/// it.
#[derive(Clone, Debug)]
pub(crate) struct Compound {
    pub(super) layout: Layout,
    /// The children's boxes, if there are too many to test each.
    index: Option<Box<SortedTree>>,
    digest: OnceLock<u64>,
    has_mask: bool,
    has_one_way_mask: bool,
}

#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "a box would put one more pointer before every move on tiles")]
pub(super) enum Layout {
    Children(Vec<Child>),
    Tiles(TileLayer),
}

impl Compound {
    /// A shape's box in the world, whether the shape is a circle, and its compound unless it is a plain box or circle.
    pub(crate) fn of(shape: Shape) -> Result<(Bounds, bool, Option<Arc<Self>>)> {
        if let Content::Rect(rect) = shape.content {
            return Ok((Child::box_at(rect, shape.offset)?, false, None));
        }
        let (bounds, layout) = if let Content::Tiles(tiles) = shape.content {
            let bounds = tiles.bounds().shifted(units::point("the grid's position", shape.offset)?);
            units::within("the grid", bounds.grown(tiles.overhang()), RANGE)?;
            (bounds, Layout::Tiles(TileLayer::new(*tiles)))
        } else {
            let mut children = Vec::new();
            Child::flatten(shape, &mut children)?;
            let bounds = children.iter().map(|child| child.bounds).reduce(Bounds::hull);
            let bounds =
                bounds.ok_or_else(|| Error::invalid("the shape", "a group needs at least one shape"))?;
            if let [Child { kind: kind @ (ShapeKind::Box | ShapeKind::Circle), .. }] = &children[..] {
                return Ok((bounds, matches!(kind, ShapeKind::Circle), None));
            }
            children.iter_mut().for_each(|child| child.bounds = child.bounds.shifted(-bounds.min));
            (bounds, Layout::Children(children))
        };
        Ok((bounds, false, Some(Arc::new(Self::new(layout)))))
    }

    pub(super) fn new(layout: Layout) -> Self {
        let any_mask =
            |children: &[Child]| children.iter().any(|child| matches!(child.kind, ShapeKind::Mask(_)));
        let (has_mask, has_one_way_mask) = match &layout {
            Layout::Children(children) => (any_mask(children), false),
            Layout::Tiles(TileLayer { tiles, .. }) => {
                let mut masks = tiles
                    .tileset
                    .special
                    .values()
                    .filter(|tile| tile.children.as_deref().is_some_and(any_mask));
                (masks.clone().next().is_some(), masks.any(|tile| tile.one_way.is_some()))
            }
        };
        let index = match &layout {
            Layout::Children(children) if children.len() > MAX_UNINDEXED => {
                SortedTree::new(children.iter().map(|child| child.bounds)).map(Box::new)
            }
            _ => None,
        };
        Self { layout, index, digest: OnceLock::new(), has_mask, has_one_way_mask }
    }

    #[inline(always)]
    pub(crate) fn has_mask(&self) -> bool {
        self.has_mask
    }

    #[inline]
    pub(crate) fn has_one_way_mask(&self, is_all_one_way: bool) -> bool {
        if is_all_one_way { self.has_mask } else { self.has_one_way_mask }
    }

    /// The compound as a caller's shape, when its body's box starts at `corner`.
    pub(crate) fn to_shape(&self, corner: Point) -> Shape {
        match &self.layout {
            Layout::Tiles(TileLayer { tiles, .. }) => {
                Shape::from(tiles.clone()).at((corner - tiles.bounds().min).to_pixels())
            }
            Layout::Children(children) => match &children[..] {
                [only] => only.to_shape(corner),
                _ => Shape::group(children.iter().map(|child| child.to_shape(corner))),
            },
        }
    }

    /// How far the compound may stick out of its body's box.
    #[inline]
    pub(crate) fn overhang(&self) -> Units {
        match &self.layout {
            Layout::Children(_) => 0,
            Layout::Tiles(TileLayer { tiles, .. }) => tiles.overhang(),
        }
    }

    /// Its tiles, if it is such and none is a mask.
    #[inline]
    pub(crate) fn tile_layer(&self) -> Option<&TileLayer> {
        let Layout::Tiles(layer) = &self.layout else { return None };
        (!self.has_mask).then_some(layer)
    }

    /// Visits each tile near a small area. Returns false, and visits none, if the caller must use `children` instead.
    #[inline(always)]
    pub(crate) fn near_tiles<S: Simd>(
        &self,
        simd: S,
        corner: [i32; 2],
        area: Quad<S>,
        visit: impl FnMut(Tile<'_>),
    ) -> bool {
        match &self.layout {
            Layout::Tiles(layer) => layer.near_tiles(simd, corner, area, visit),
            Layout::Children(_) => false,
        }
    }

    /// Visits the children that the region reaches.
    #[inline]
    pub(crate) fn children(
        &self,
        corner: Point,
        region: &mut Region,
        mut visit: impl FnMut(&mut Region, Instance<'_>),
    ) {
        match &self.layout {
            Layout::Tiles(layer) => layer.children(corner, region, visit),
            Layout::Children(children) => {
                let near = self.index.as_ref().map(|index| index.near(corner, region));
                for at in 0..near.as_ref().map_or(children.len(), |near| near.len()) {
                    let instance =
                        children[near.as_ref().map_or(at, |near| near[at] as usize)].instance(corner);
                    if region.reaches(instance.bounds) {
                        visit(region, instance);
                    }
                }
            }
        }
    }

    pub(super) fn forget_digest(&mut self) {
        self.digest.take();
    }

    pub(crate) fn digest(&self) -> u64 {
        *self.digest.get_or_init(|| match &self.layout {
            Layout::Children(children) => Child::digest_of_all(children),
            Layout::Tiles(TileLayer { tiles, .. }) => tiles.digest(),
        })
    }

    #[cfg(feature = "validate")]
    pub(crate) fn validate(&self, size: Point) {
        match &self.layout {
            Layout::Children(children) => {
                let hull = children.iter().map(|child| child.bounds).reduce(Bounds::hull);
                assert_eq!(hull, Some(Bounds::sized(Point::ZERO, size)));
                if let Some(index) = &self.index {
                    index.validate(&Vec::from_iter(children.iter().map(|child| child.bounds)));
                }
            }
            Layout::Tiles(layer) => {
                assert_eq!(layer.tiles.bounds().size(), size);
                layer.validate();
            }
        }
    }
}
