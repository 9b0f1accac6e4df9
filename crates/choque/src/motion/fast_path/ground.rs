//! What the members of a batched call move on, and what else they may meet.

use fearless_simd::prelude::*;

use super::blocks::{Impact, lanes};
use super::gather::tip_under;
use super::legs::{FaceContact, Progress};
use super::{FastPath, Rules, Trace};
use crate::body::{Body, Kind};
use crate::exact::units::{REACH, Remainder};
use crate::exact::{Bounds, Point, quad};
use crate::index::{Area, CategoryFilter};
use crate::motion::crowd::{Traits, noticed_by};
use crate::query::Hit;
use crate::shape::{TileKinds, TileLayer};
use crate::store::{Store, of_kind};

/// The layer of tiles that a call's members move on.
#[derive(Clone, Copy)]
pub(crate) struct Ground {
    pub(super) rules: Rules,
    /// `Body::NOBODY` if there is none.
    body: Body,
    tag: u64,
    pub(super) corner: [i32; 2],
    pub(super) tile_size: [i32; 2],
    first_cell: [i32; 2],
    pub(super) has_special_tiles: bool,
}

/// What may undo a move that was planned for an upright box on the ground alone.
pub(crate) struct Doubts {
    /// Whether a member may be a ball, have another down, or be owned by the ground.
    has_odd_members: bool,
    /// Whether the ground has tiles that reach far beyond their cells.
    has_oversized: bool,
    /// What else the members may notice, if the world has any such body.
    others: Option<CategoryFilter>,
    /// The lefts, tops, rights and bottoms of eight boxes that hold all those bodies.
    around_others: [[i32; 8]; 4],
}

impl FastPath<'_> {
    /// The ground that one member is on. All must notice the same layers.
    pub(crate) fn ground(&self, store: &Store, member: Body) -> Ground {
        let (actor, mut found) = (store.body(member), None::<(Body, &TileLayer)>);
        store.index().scan_area(actor.bounds(), of_kind(Kind::Solid), |seen| {
            let solid = &store[seen.body];
            if solid.layers & actor.collides_with != 0 && solid.layers & self.special_layers == 0 {
                let tiles = solid.compound.as_ref().and_then(|it| it.tile_layer());
                let tiles = tiles.filter(|_| solid.one_way.is_none()).map(|tiles| (seen.body, tiles));
                found = found.into_iter().chain(tiles).min_by_key(|it| it.0);
            }
        });
        let (body, tag, corner) = found.map_or((Body::NOBODY, 0, Point::ZERO), |(body, _)| {
            (body, store.tag(body), store[body].bounds().min)
        });
        let narrow = |point: Point| [point.x as i32, point.y as i32];
        let [tile_size, first_cell] = found.map_or([Point::ZERO; 2], |it| it.1.measures()).map(narrow);
        let has_special_tiles = found.is_some_and(|it| it.1.has_special_tiles());
        Ground {
            rules: self.rules,
            body,
            tag,
            corner: narrow(corner),
            tile_size,
            first_cell,
            has_special_tiles,
        }
    }

    /// `None` if every plan will stand.
    pub(crate) fn doubts(
        &self,
        store: &Store,
        member: Body,
        ground: &Ground,
        traits: Traits,
    ) -> Option<Doubts> {
        let filter = noticed_by(store.body(member), self.crowd);
        let count = store.index().count(filter).saturating_sub(usize::from(ground.body != Body::NOBODY));
        let (mut around_others, mut lane) = ([[0; 8]; 4], 0);
        let mut add = |bounds: Bounds| {
            around_others
                .iter_mut()
                .zip(bounds.packed())
                .for_each(|(column, edge)| column[lane..].fill(edge));
            lane += 1;
        };
        match count {
            0 => {}
            1..=8 if !traits.block_each_other() => store.index().scan_area(REACH, filter, |seen| {
                if seen.body != ground.body {
                    add(seen.bounds);
                }
            }),
            _ => add(REACH),
        }
        let has_odd_members = traits.any_is_round_or_owned || store.may_have_frames();
        let has_oversized = ground.tiles(store).is_some_and(TileLayer::has_oversized);
        (has_odd_members || has_oversized || count > 0).then_some(Doubts {
            has_odd_members,
            has_oversized,
            others: (count > 0).then_some(filter),
            around_others,
        })
    }
}

impl Doubts {
    /// Whether the plan of a member stands, as the world is now. `near` is room to work in.
    #[inline(always)]
    pub(super) fn allow(
        &self,
        simd: impl Simd,
        (store, ground): (&Store, &Ground),
        id: Body,
        (area, has_tiles): (&Area, bool),
        near: &mut Vec<Body>,
    ) -> bool {
        if self.has_odd_members {
            let actor = &store[id];
            if (actor.is_circle & has_tiles)
                | (actor.link == Some(ground.body))
                | !store.frame(id).is_upright()
            {
                return false;
            }
        }
        if self.has_oversized
            && ground.tiles(store).is_some_and(|it| !it.is_clear_of_oversized(ground.corner, area.0))
        {
            return false;
        }
        let Some(filter) = self.others else { return true };
        if quad::overlapping(simd, area.0, &self.around_others) == 0 {
            return true;
        }
        near.clear();
        store.index().list_near(simd, area, filter, id, near);
        for &other in near.iter() {
            if other != ground.body && is_near(store, [id, other], area) {
                return false;
            }
        }
        true
    }
}

/// Another layer of tiles may be anywhere, but seldom has one here.
#[inline(never)]
fn is_near(store: &Store, [actor, other]: [Body; 2], area: &Area) -> bool {
    let other = store.body(other);
    store.body(actor).notices(other)
        && (other.compound.is_none() || other.has_mask() || other.any_child(area.bounds(), |_| true))
}

impl Ground {
    pub(crate) fn tiles<'s>(&self, store: &'s Store) -> Option<&'s TileLayer> {
        store.record(self.body).ok()?.compound.as_ref()?.tile_layer()
    }

    /// The box and the cell of each of some tiles of a window.
    #[inline(always)]
    pub(super) fn cells(
        &self,
        [left, top]: [i32; 2],
        mut tiles: u32,
    ) -> impl Iterator<Item = (Bounds, (i32, i32))> {
        let ([x, y], [width, height], [first_col, first_row]) =
            (self.corner, self.tile_size, self.first_cell);
        std::iter::from_fn(move || {
            let bit = (tiles != 0).then(|| tiles.trailing_zeros() as i32)?;
            let (col, row) = (left + bit % 8, top + bit / 8);
            let (x, y) = (x + col * width, y + row * height);
            tiles &= tiles - 1;
            Some((Bounds::unpack([x, y, x + width, y + height]), (col + first_col, row + first_row)))
        })
    }

    /// Whether the shaped tiles of a window can be left out of a move: each is a ramp with only its tip under the box,
    /// beside a plain block that outranks the tip.
    #[inline(always)]
    pub(super) fn is_at_crest(
        &self,
        window: [i32; 2],
        (filled, kinds): (u32, &TileKinds),
        [start, area]: [Bounds; 2],
    ) -> bool {
        let plain = filled & !kinds.open.iter().fold(kinds.shaped, |all, open| all | open);
        let [left, right] = [kinds.ramps[0] & plain << 1, kinds.ramps[1] & plain >> 1];
        let [width, height] = self.tile_size.map(i64::from);
        let are_under = |ramps: u32, normal: Point| {
            self.cells(window, ramps).all(|(tile, _)| tip_under(start, area, tile, normal).is_some())
        };
        left | right == kinds.shaped
            && are_under(left, Point::new(height, -width))
            && are_under(right, Point::new(-height, -width))
    }

    /// Appends the hits of each move in turn, with its index. `others` appends those of the untraced moves before an
    /// index, and gives the index of the next one.
    pub(crate) fn hits(
        &self,
        traces: &[Trace],
        hits: &mut Vec<(u32, Hit)>,
        mut others: impl FnMut(u32, &mut Vec<(u32, Hit)>) -> u32,
    ) {
        let mut next_other = 0;
        for (trace, lane) in traces.iter().flat_map(|trace| lanes(trace.hit).map(move |lane| (trace, lane))) {
            let ([dx, dy, col, row], impacts) =
                (trace.ways[lane], [trace.impacts[0][lane], trace.impacts[1][lane]]);
            let (start, delta) = (Bounds::unpack(trace.starts[lane]), Point::new(dx.into(), dy.into()));
            let mut mover = Progress::new(start, delta, Remainder::default());
            let index = trace.indices[lane];
            if next_other < index {
                next_other = others(index, hits);
            }
            for number in 1..impacts[0].max(impacts[1]) + 1 {
                let mut impact = Impact { time: 0, speed: mover.speed(), faces: [0; 2] };
                for axis in (0..2).filter(|&axis| impacts[axis] == number) {
                    (impact.time, impact.faces[axis]) =
                        (trace.times[axis][lane].into(), trace.faces[axis][lane] as u32);
                }
                self.rules.react(
                    &mut mover,
                    &impact,
                    #[inline(always)]
                    |rect, tiles| self.main_face([col, row], rect, std::mem::take(tiles)),
                    #[inline(always)]
                    |hit| hits.push((index, hit)),
                );
            }
        }
    }

    /// The first with most contact, among some tiles of a window that lie in a line.
    #[inline(always)]
    fn main_face(&self, window: [i32; 2], rect: Bounds, tiles: u32) -> FaceContact {
        let (mut longest, mut main) =
            (-1, FaceContact { body: self.body, tag: self.tag, contact: rect, cell: None });
        for (tile, cell) in self.cells(window, tiles) {
            let (contact, size) = (tile.shared(rect), tile.shared(rect).size());
            if size.x + size.y > longest {
                (longest, main.contact, main.cell) = (size.x + size.y, contact, Some(cell));
            }
        }
        main
    }
}
