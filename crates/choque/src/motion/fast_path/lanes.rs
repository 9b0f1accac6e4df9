//! Eight movers among the tiles near each, one in each lane. It has no branch that depends on one lane.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, mask32x8};

use super::Rules;
use super::sweep::{Gaps, Sweep, flush, gaps};
use crate::motion::response::Response;
use crate::motion::travel::MoveKind;
use crate::side::Side;

type Pair<S> = [i32x8<S>; 2];

/// The movers. Each is placed from the corner of its own window of tiles, whose cells are bits: a byte for each row.
pub(super) struct Lanes<S: Simd> {
    pub(super) rect: [i32x8<S>; 4],
    pub(super) delta: Pair<S>,
    pub(super) filled: i32x8<S>,
    /// For each of the mover's sides, the one-way tiles that let it through there.
    pub(super) open: [i32x8<S>; 4],
    pub(super) tile_size: [i32; 2],
}

/// How their moves ended.
pub(super) struct Ends<S: Simd> {
    pub(super) gone: Pair<S>,
    /// On each axis, the tiles that blocked, the number of that impact from 1, and its time in its leg.
    pub(super) faces: Pair<S>,
    pub(super) impacts: Pair<S>,
    pub(super) times: Pair<S>,
    /// A bit for each side on which it rests.
    pub(super) resting: i32x8<S>,
    /// The lanes that need the general mover.
    pub(super) failed: mask32x8<S>,
}

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    pub(super) fn follow(mut self, simd: S, rules: Rules) -> Ends<S> {
        let (zero, start, delta) = (i32x8::splat(simd, 0), self.rect, self.delta);
        let (failed, none) = (mask32x8::splat(simd, false), [zero; 2]);
        let mut ends = Ends { gone: none, faces: none, impacts: none, times: none, resting: zero, failed };
        for impact in 1.. {
            self.take_leg(simd, rules, impact, &mut ends);
            if (ends.failed | (self.delta[0] | self.delta[1]).simd_eq(0)).all_true() {
                break;
            }
        }
        ends.gone = [self.rect[0] - start[0], self.rect[1] - start[1]];
        ends.resting = self.resting(simd);
        if matches!(rules.kind, MoveKind::Walk(walk) if walk.snap_down > 0) {
            const FLOOR: i32 = 1 << Side::Bottom as i32;
            self.rect = start;
            let had_floor = (ends.impacts[1] | self.resting(simd) & FLOOR).simd_gt(0);
            ends.failed |= had_floor & delta[1].simd_ge(0) & (ends.resting & FLOOR).simd_eq(0);
        }
        ends
    }

    /// Goes to the first impact or to the end, and turns the rest.
    #[inline(always)]
    fn take_leg(&mut self, simd: S, rules: Rules, impact: i32, ends: &mut Ends<S>) {
        let (sweep, zero) = (Sweep::new(simd, self.delta), i32x8::splat(simd, 0));
        let (time, faces, is_inside) = self.impact(simd, &sweep);
        let is_hit = time.simd_lt(sweep.whole);
        ends.failed |= is_inside | is_hit & (faces[0] | faces[1]).simd_eq(0);
        for (axis, faces) in faces.into_iter().enumerate() {
            let (length, is_backward) = (quotient(time, sweep.speed[1 - axis]), sweep.is_backward[axis]);
            let gone = is_hit.select(is_backward.select(-length, length), self.delta[axis]);
            let (rest, is_blocked) = (self.delta[axis] - gone, !faces.simd_eq(0));
            self.rect[axis] += gone;
            self.rect[axis + 2] += gone;
            self.delta[axis] = match rules.response {
                Response::Stop => zero,
                Response::Bounce => is_blocked.select(-rest, rest),
                _ => is_blocked.select(zero, rest),
            };
            let [back, forth] = [Side::ALL[2 - 2 * axis], Side::ALL[3 - 2 * axis]];
            let may_detour = is_backward & mask32x8::splat(simd, rules.reaction(back, 0).is_none())
                | !is_backward & mask32x8::splat(simd, rules.reaction(forth, 0).is_none());
            // To be blocked twice on one axis is to bounce in a narrow gap.
            ends.failed |= is_blocked & (may_detour | ends.impacts[axis].simd_gt(0));
            ends.faces[axis] |= faces;
            ends.impacts[axis] = is_blocked.select(i32x8::splat(simd, impact), ends.impacts[axis]);
            ends.times[axis] = is_blocked.select(time, ends.times[axis]);
        }
    }

    /// The time of the first impact, the tiles whose faces it is with on each axis, and whether the start is inside one.
    #[inline(always)]
    fn impact(&self, simd: S, sweep: &Sweep<S>) -> (i32x8<S>, Pair<S>, mask32x8<S>) {
        let ([top, bottom, left, right], zero) = (self.open, i32x8::splat(simd, 0));
        let open = [sweep.is_backward[0].select(left, right), sweep.is_backward[1].select(top, bottom)];
        let (mut time, mut faces, mut inside, mut tiles) = (sweep.whole, [zero; 2], zero, self.filled);
        while let Some((tile, gaps)) = self.next_tile(&mut tiles) {
            let meeting = sweep.meet(gaps);
            let (met, is_inside) = (meeting.is_met.select(tile, zero), meeting.time.simd_lt(0));
            inside |= is_inside.select(met, zero);
            let passed = meeting.is_through[0].select(open[0], meeting.is_through[1].select(open[1], zero));
            let hit = is_inside.select(zero, met & !passed);
            let own = hit.simd_eq(0).select(sweep.whole, meeting.time);
            for (faces, is_through) in faces.iter_mut().zip(meeting.is_through) {
                *faces = own.simd_lt(time).select(zero, *faces)
                    | (own.simd_le(time) & is_through).select(hit, zero);
            }
            time = time.min(own);
        }
        (time, faces, !(inside & !(top | bottom)).simd_eq(0))
    }

    #[inline(always)]
    fn resting(&self, simd: S) -> i32x8<S> {
        let (zero, mut tiles) = (i32x8::splat(simd, 0), self.filled);
        let (mut touched, mut resting) = ([zero; 4], zero);
        while let Some((tile, gaps)) = self.next_tile(&mut tiles) {
            for (touched, is_flush) in touched.iter_mut().zip(flush(gaps)) {
                *touched |= is_flush.select(tile, zero);
            }
        }
        for (side, touched) in touched.into_iter().enumerate() {
            resting |= (touched & !self.open[side]).simd_eq(0).select(zero, i32x8::splat(simd, 1 << side));
        }
        resting
    }

    /// Takes the lowest bit of each lane, and gives it with the gaps to its tile. It is 0 in a lane that has none left.
    #[inline(always)]
    fn next_tile(&self, tiles: &mut i32x8<S>) -> Option<(i32x8<S>, Gaps<S>)> {
        if tiles.simd_eq(0).all_true() {
            return None;
        }
        let (tile, [width, height]) = (*tiles & -*tiles, self.tile_size);
        *tiles ^= tile;
        // A power of two's exponent, as a float, is the number of its bit.
        let number = (tile.to_float::<f32x8<S>>().bitcast::<i32x8<S>>() >> 23) - 127;
        let (left, top) = ((number & 7) * width, (number >> 3) * height);
        Some((tile, gaps(self.rect, [left, top, left + width, top + height])))
    }
}

/// The whole part of a quotient of at most `LONGEST`, which a float gets right to within 1.
#[inline(always)]
fn quotient<S: Simd>(dividend: i32x8<S>, divisor: i32x8<S>) -> i32x8<S> {
    let guess: i32x8<S> = (dividend.to_float::<f32x8<S>>() / divisor.to_float::<f32x8<S>>()).to_int();
    let rest = dividend - guess * divisor;
    rest.simd_lt(0).select(guess - 1, rest.simd_lt(divisor).select(guess, guess + 1))
}
