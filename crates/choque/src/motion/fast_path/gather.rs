//! Finding the blocks near a move, and the bodies that it may cross.

use fearless_simd::prelude::*;

use super::{Blocks, FastPath, Lists};
use crate::body::Body;
use crate::exact::{Bounds, Cell, Point, Primitive, PrimitiveKind, Quad, Region, quad};
use crate::index::Area;
use crate::motion::crowd::noticed_by;
use crate::motion::nearby::MARGIN;
use crate::motion::travel::MoveKind;
use crate::shape::{Instance, STAIRS_GAP, ShapeKind, Tile};
use crate::side::Side;
use crate::store::{BodyRef, Store};

impl FastPath<'_> {
    /// Replaces the blocks by those near a leg. `None` if anything there needs the general path.
    #[inline(always)]
    pub(super) fn gather<S: Simd>(
        &self,
        simd: S,
        store: &Store,
        actor: BodyRef<'_>,
        (rect, delta): (Quad<S>, Quad<S>),
        lists: &mut Lists,
    ) -> Option<()> {
        let area = rect + quad::sweep(simd, [Quad::splat(simd, 0), delta], MARGIN as i32);
        if quad::outside(simd, area, store.edges()) != 0 {
            return None;
        }
        let area = Area(area.to_array());
        lists.blocks.clear();
        lists.near.clear();
        store.index().list_near(simd, &area, noticed_by(actor, self.crowd), actor.id, &mut lists.near);
        let Lists { near, blocks, passable, .. } = lists;
        for &other in near.iter() {
            self.add(simd, [actor, store.body(other)], &area, blocks, passable);
            if !blocks.are_all_held() {
                return None;
            }
        }
        // A ball is taken only if nothing is near that blocks it.
        (!actor.is_circle | blocks.is_empty()).then_some(())
    }

    #[inline(always)]
    fn add(
        &self,
        simd: impl Simd,
        [actor, other]: [BodyRef<'_>; 2],
        area: &Area,
        blocks: &mut Blocks,
        passable: &mut Vec<(Body, bool)>,
    ) {
        if self.crowd.is_some_and(|crowd| crowd.skips(actor, other)) || !actor.notices(other) {
            return;
        }
        if other.layers & self.special_layers != 0 {
            return blocks.give_up();
        }
        if !other.blocks {
            return passable.push((other.id, true));
        }
        if other.has_mask() && other.overlaps_box(area.bounds().grown(STAIRS_GAP)) {
            return blocks.give_up();
        }
        if other.one_way.is_none() && !other.is_circle {
            let Some(compound) = &other.compound else {
                return blocks.add(other.id, other.edges, Cell::None);
            };
            let is_tiles = compound.near_tiles(
                simd,
                [other.edges[0], other.edges[1]],
                area.quad(simd),
                #[inline(always)]
                |tile| match tile.is_plain() {
                    true => blocks.add(other.id, tile.edges, tile.cell),
                    false if blocks.are_all_held() => self.add_tile(actor, other.id, tile, area, blocks),
                    false => {}
                },
            );
            if is_tiles {
                return;
            }
        }
        if actor.is_circle && other.compound.is_none() {
            return blocks.give_up();
        }
        self.add_children([actor, other], area, blocks);
    }

    #[inline(never)]
    fn add_tile(&self, actor: BodyRef<'_>, body: Body, tile: Tile<'_>, area: &Area, blocks: &mut Blocks) {
        tile.children(|child| self.add_child(actor, body, &child, area.bounds(), blocks));
    }

    #[inline(never)]
    fn add_children(&self, [actor, other]: [BodyRef<'_>; 2], area: &Area, blocks: &mut Blocks) {
        other.children(&mut Region::still(area.bounds()), |region, child| match blocks.are_all_held() {
            true => self.add_child(actor, other.id, &child, area.bounds(), blocks),
            false => region.cancel(),
        });
    }

    fn add_child(
        &self,
        actor: BodyRef<'_>,
        body: Body,
        child: &Instance<'_>,
        area: Bounds,
        blocks: &mut Blocks,
    ) {
        let drops_through = matches!(self.rules.kind, MoveKind::Walk(walk) if walk.drop_through);
        match child.kind {
            _ if !child.bounds.overlaps(area) || (drops_through && child.one_way == Some(Side::Top)) => {}
            ShapeKind::Box => {
                blocks.add(body, child.bounds.packed(), child.cell);
                child.one_way.into_iter().for_each(|face| blocks.make_last_one_way(face));
            }
            // Within the box of a tile's polygon, it is most likely on a slope.
            ShapeKind::Polygon(_) if child.cell != Cell::None && child.bounds.overlaps(actor.bounds()) => {
                blocks.give_up()
            }
            // A polygon's level and upright edges are boxes with no depth.
            ShapeKind::Polygon(_) if child.one_way.is_none() => {
                let mut add = |_: &mut Region, edge: Primitive| match edge.slant() {
                    None if edge.kind != PrimitiveKind::Inside => {
                        blocks.add(body, edge.bounds.packed(), edge.cell)
                    }
                    _ if !edge.overlaps(area.into()) => {}
                    slant => {
                        match slant.and_then(|normal| tip_under(actor.bounds(), area, edge.bounds, normal)) {
                            Some(tip) => blocks.add(body, Bounds::at(tip).packed(), edge.cell),
                            None => blocks.give_up(),
                        }
                    }
                };
                child.still_primitives(&mut Region::still(area).of(actor.collider()), &mut add);
            }
            _ if child.overlaps_box(area) => blocks.give_up(),
            _ => {}
        }
    }
}

/// The top of a slanted edge, if that is all of it that a box can meet or feel while it stays in an area.
///
/// ```text
///    +-----+
///    |     |      At a crest the box rests on the slope's tip, and on any level ground beside that.
///    +--.--+---
///      /
/// ```
#[inline]
pub(super) fn tip_under(mover: Bounds, area: Bounds, edge: Bounds, normal: Point) -> Option<Point> {
    let tip = edge.corner(Point::new(-normal.x, -1));
    // The box covers this much on each side of the tip, wherever it is.
    let cover = mover.size().x - (tip.x - area.min.x).max(area.max.x - tip.x);
    (normal.y < 0 && mover.max.y <= tip.y && cover * normal.x.abs() > MARGIN * normal.longest())
        .then_some(tip)
}
