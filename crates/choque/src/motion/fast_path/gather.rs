//! Finding the blocks near a move, and the bodies that it may cross.

use fearless_simd::prelude::*;

use super::{Blocks, FastPath};
use crate::body::Body;
use crate::exact::{Cell, Quad, Region, quad};
use crate::index::{Area, CategoryFilter};
use crate::motion::mover::Lists;
use crate::motion::plan::MoveKind;
use crate::motion::surroundings::MARGIN;
use crate::shape::{Instance, ShapeKind};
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
        let area = rect + quad::sweep(simd, [Quad::splat(simd, 0), delta], MARGIN as i32);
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
            let is_plain = compound.plain_cells(
                simd,
                [other.edges[0], other.edges[1]],
                area.quad(simd),
                #[inline(always)]
                |bounds, cell| blocks.add(other.id, bounds, cell, false),
            );
            if is_plain {
                return;
            }
        }
        self.add_children(other, area, blocks);
    }

    #[inline(never)]
    fn add_children(&self, other: BodyRef<'_>, area: &Area, blocks: &mut Blocks) {
        let (area, walk) =
            (area.bounds(), if let MoveKind::Walk(walk) = self.kind { Some(walk) } else { None });
        other.children(&mut Region::still(area), |region, child: Instance<'_>| match child.kind {
            _ if !blocks.are_all_held() => region.cancel(),
            _ if child.one_way == Some(Side::Top) && walk.is_some_and(|walk| walk.drop_through) => {}
            ShapeKind::Box => {
                blocks.add(other.id, child.bounds.packed(), child.cell, false);
                child.one_way.into_iter().for_each(|face| blocks.make_last_one_way(face));
            }
            // A walker is nearly always on what it is near, so it is spared the test.
            _ if walk.is_some() || child.overlaps_box(area) => blocks.give_up(),
            _ => {}
        });
    }
}
