//! Putting what a search finds in order of id, without the branches that a sort would mispredict.

use fearless_simd::i32x8;
use fearless_simd::prelude::*;

use crate::body::Body;
use crate::index::Matches;

const FEW: usize = 8;

/// Collects distinct living bodies, and leaves them in a list in order of id.
pub(crate) struct Sorter<'a> {
    /// The first `FEW` bodies, padded with `NOBODY`. The second half is only room for [`add_all`](Self::add_all) to
    /// overshoot.
    few: [Body; 2 * FEW],
    len: usize,
    list: &'a mut Vec<Body>,
}

impl<'a> Sorter<'a> {
    #[inline(always)]
    pub(crate) fn new(list: &'a mut Vec<Body>) -> Self {
        list.clear();
        Self { few: [Body::NOBODY; _], len: 0, list }
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, body: Body) {
        if self.len < FEW {
            self.few[self.len] = body;
        } else {
            self.list.push(body);
        }
        self.len += 1;
    }

    /// Adds all the matches. Returns false, and adds none, if that would make more than `FEW`.
    #[inline(always)]
    pub(crate) fn add_all(&mut self, mut matches: Matches<'_>) -> bool {
        let count = matches.len();
        if count != 0 {
            if self.len + count > FEW {
                return false;
            }
            self.few[self.len % FEW..][..FEW].iter_mut().for_each(|body| *body = matches.pop_body());
            self.len += count;
        }
        true
    }

    /// Writes the sorted list. Up to `FEW` bodies each go straight to their place, which is the number of lower ids.
    #[inline(always)]
    pub(crate) fn finish(&mut self, simd: impl Simd) {
        if self.len == 0 {
            return;
        }
        self.list.extend_from_slice(&[Body::NOBODY; FEW]);
        let Ok(places) = <&mut [Body; FEW]>::try_from(&mut self.list[..]) else { return self.sort_many() };
        // Slots are in the order of their ids. Flipping the top bit keeps that order among signed numbers.
        let slots: [i32; FEW] = std::array::from_fn(|at| self.few[at].slot() as i32 ^ i32::MIN);
        let (all, mut ranks) = (i32x8::load_array(simd, slots), i32x8::splat(simd, 0));
        for slot in slots {
            ranks -= all.simd_gt(slot).to_vector();
        }
        for (&body, rank) in self.few.iter().zip(ranks.to_array()) {
            places[rank as usize % FEW] = body;
        }
        self.list.truncate(self.len);
    }

    #[inline(never)]
    fn sort_many(&mut self) {
        self.list[self.len - FEW..].copy_from_slice(&self.few[..FEW]);
        self.list.sort_unstable();
    }
}
