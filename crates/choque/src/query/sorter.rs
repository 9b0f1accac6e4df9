//! Putting what a search finds in order of id.

use fearless_simd::i32x8;
use fearless_simd::prelude::*;

use crate::body::Body;

const FEW: usize = 8;

/// Takes living bodies, each once, and replaces a list by them.
pub(crate) struct Sorter<'a> {
    /// The first few, and their slots, which are in the order of their ids.
    few: [Body; FEW],
    slots: [i32; FEW],
    len: usize,
    list: &'a mut Vec<Body>,
}

impl<'a> Sorter<'a> {
    #[inline(always)]
    pub(crate) fn new(list: &'a mut Vec<Body>) -> Self {
        list.clear();
        Self { few: [Body::NOBODY; _], slots: [i32::MAX; _], len: 0, list }
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, body: Body) {
        if self.len < FEW {
            (self.few[self.len], self.slots[self.len]) = (body, body.slot() as i32);
        } else {
            self.list.push(body);
        }
        self.len += 1;
    }

    /// Each of a few bodies goes straight to its place, which is the number of lower ones.
    #[inline(always)]
    pub(crate) fn finish(&mut self, simd: impl Simd) {
        if self.len == 0 {
            return;
        }
        self.list.extend_from_slice(&[Body::NOBODY; FEW]);
        let Ok(places) = <&mut [Body; FEW]>::try_from(&mut self.list[..]) else { return self.sort_many() };
        let slots = i32x8::load_array_ref(simd, &self.slots);
        for (&body, &slot) in self.few.iter().zip(&self.slots) {
            places[slots.simd_lt(slot).to_bitmask().count_ones() as usize % FEW] = body;
        }
        self.list.truncate(self.len);
    }

    #[inline(never)]
    fn sort_many(&mut self) {
        self.list[self.len - FEW..].copy_from_slice(&self.few);
        self.list.sort_unstable();
    }
}
