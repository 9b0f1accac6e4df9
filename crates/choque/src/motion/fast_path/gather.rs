//! Finding the blocks and slopes near a move, and the bodies that it may cross.

use fearless_simd::prelude::*;

use super::slopes::{Slope, TAKES_SLOPES};
use super::{Blocks, FastPath};
use crate::body::Body;
use crate::exact::{Bounds, Cell, Quad, Region, Units, quad};
use crate::index::{Area, CategoryFilter};
use crate::motion::mover::Lists;
use crate::motion::plan::MoveKind;
use crate::motion::surroundings::MARGIN;
use crate::shape::{Instance, ShapeKind, Tile};
use crate::side::Side;
use crate::store::{BodyRef, Store};

impl FastPath {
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
        let mut area = rect + quad::sweep(simd, [Quad::splat(simd, 0), delta], MARGIN as i32);
        if TAKES_SLOPES && let MoveKind::Walk(_) = self.kind {
            // On a slope of 45° it rises or falls as far as it goes along.
            let rise = delta.to_array()[0].abs() + MARGIN as i32;
            area += Quad::load_array(simd, [0, -rise, 0, rise]);
        }
        if !quad::is_within(simd, area, store.edges()) {
            return None;
        }
        let area = Area(area.to_array());
        lists.blocks.clear();
        lists.near.clear();
        store.index().list_near(
            simd,
            &area,
            CategoryFilter::any_of(actor.collides_with),
            actor.id,
            &mut lists.near,
        );
        let Lists { near, blocks, found, .. } = lists;
        for &other in near.iter() {
            self.add(simd, [actor, store.body(other)], &area, blocks, &mut found.passable);
        }
        lists.blocks.are_all_held().then_some(())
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
        if !actor.notices(other) {
            return;
        }
        if other.layers & self.special_layers != 0 {
            return blocks.give_up();
        }
        if !other.blocks {
            return passable.push((other.id, true));
        }
        if other.one_way.is_none() {
            let Some(compound) = &other.compound else {
                return blocks.add(other.id, other.edges, Cell::None, other.is_circle);
            };
            let is_tiles = compound.near_tiles(
                simd,
                [other.edges[0], other.edges[1]],
                area.quad(simd),
                #[inline(always)]
                |tile| match tile.is_plain() {
                    true => blocks.add(other.id, tile.edges, tile.cell, false),
                    false => self.add_tile(actor, other.id, tile, area, blocks),
                },
            );
            if is_tiles {
                return;
            }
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
        let walk = if let MoveKind::Walk(walk) = self.kind { Some(walk) } else { None };
        match child.kind {
            _ if !child.bounds.overlaps(area) => {}
            _ if child.one_way == Some(Side::Top) && walk.is_some_and(|walk| walk.drop_through) => {}
            ShapeKind::Box => {
                blocks.add(body, child.bounds.packed(), child.cell, false);
                child.one_way.into_iter().for_each(|face| blocks.make_last_one_way(face));
            }
            ShapeKind::Polygon(polygon) if TAKES_SLOPES && child.one_way.is_none() && !actor.is_circle => {
                polygon.edges_in(child.bounds.min, area, |bounds, normal| match normal.is_slanted() {
                    true => {
                        let slope =
                            Slope { bounds, normal: normal * -normal.y.signum(), body, cell: child.cell };
                        add_slope(slope, walk.map(|_| actor.bounds().size().x), area, blocks);
                    }
                    false => blocks.add(body, bounds.packed(), child.cell, false),
                });
                // After a bounce the actor is elsewhere, but it can't have got inside.
                if blocks.are_all_held() && polygon.encloses_centre(child.bounds.min, actor.bounds()) {
                    blocks.give_up();
                }
            }
            // A walker is nearly always on what it is near, so it is spared the test.
            _ if walk.is_some() || child.overlaps_box(area) => blocks.give_up(),
            _ => {}
        }
    }
}

#[inline(always)]
fn add_slope(slope: Slope, walker_width: Option<Units>, area: Bounds, blocks: &mut Blocks) {
    if !slope.overlaps(area) {
        return;
    }
    if walker_width.is_none_or(|width| slope.ends_underfoot(width, area)) {
        return blocks.give_up();
    }
    if area.overlaps(Bounds::at(slope.tip())) {
        blocks.add(slope.body, Bounds::at(slope.tip()).packed(), slope.cell, false);
    }
    blocks.slopes.push(slope);
    blocks.area = area;
}
