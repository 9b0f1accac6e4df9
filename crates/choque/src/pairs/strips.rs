//! Cutting a set of boxes into horizontal strips.

use super::bins::Bins;
use super::float::Float;
use super::input::{Edges, Member};

/// After cutting more boxes than this, `spans` is freed. Such an input didn't divide into groups, and its search needs
/// the memory.
const MAX_SPANS_KEPT: usize = super::groups::MIN_BOXES;

/// The members of each strip, in input order. All are in one array, with a spare slot after each strip:
///
/// ```text
/// members   A  C  _  a  B  D  _  b  _        a and b are replicas of A and B
///                 ^           ^     ^
/// ends            2           6     8
/// ```
#[derive(Default)]
pub(super) struct Strips {
    /// Where each strip ends. One more strip, always empty, follows the last.
    ends: Vec<u32>,
    members: Vec<Member>,
    /// Each box's first and last strip.
    spans: Vec<[u32; 2]>,
}

impl Strips {
    /// Replaces the strips, by a counting sort. `edges` gives the box of each of `members`.
    pub(super) fn cut<F: Float>(
        &mut self,
        members: impl Iterator<Item = Member>,
        edges: impl Iterator<Item = Edges<F>>,
        bins: Bins<F>,
    ) {
        // The spans are found in a loop of their own, so that the compiler can vectorize it.
        self.spans.clear();
        self.spans.extend(edges.map(|edges| [bins.of(edges.top) as u32, bins.of(edges.bottom) as u32]));
        let spans = self.spans.iter().map(|span| span.map(|strip| strip as usize));
        self.ends.clear();
        self.ends.resize(bins.count + 1, 0);
        let cursors = &mut self.ends[..];
        // Each cursor first holds its strip's change in size from the one before. Two running sums turn that into its
        // start.
        for [first, last] in spans.clone() {
            cursors[first] = cursors[first].wrapping_add(1);
            cursors[last + 1] = cursors[last + 1].wrapping_sub(1);
        }
        let (mut size, mut start) = (0u32, 0);
        for cursor in cursors.iter_mut() {
            size = size.wrapping_add(*cursor);
            *cursor = start;
            start += size + 1;
        }
        self.members.resize(start as usize, Member::default());
        let slots = &mut self.members[..];
        for (member, [first, last]) in members.zip(spans) {
            let [own, next] = &mut cursors[first..first + 2] else { continue };
            let (own_slot, next_slot) = (*own as usize, *next as usize);
            *own += 1;
            slots[own_slot] = member;
            // Whether a box reaches a second strip can't be predicted, so it is always written there, and
            // kept only if it does. The spare slot takes the write when that strip is full.
            *next += u32::from(last > first);
            slots[next_slot] = member.as_replica();
            for strip in first + 2..last + 1 {
                slots[cursors[strip] as usize] = member.as_replica();
                cursors[strip] += 1;
            }
        }
        if self.spans.len() > MAX_SPANS_KEPT {
            self.shrink();
        }
    }

    /// Frees the memory that only `cut` needs.
    pub(super) fn shrink(&mut self) {
        self.spans = Vec::new();
    }

    pub(super) fn members(&self, strip: usize) -> &[Member] {
        let start = strip.checked_sub(1).map_or(0, |previous| self.ends[previous] + 1);
        &self.members[start as usize..self.ends[strip] as usize]
    }

    /// Panics unless each strip lists just the boxes that touch it. A member's index is its place in `boxes`.
    #[cfg(test)]
    pub(super) fn validate<F: Float>(&self, boxes: &[Edges<F>], bins: Bins<F>) {
        assert_eq!(self.ends.len(), bins.count + 1);
        assert_eq!(self.members.len(), self.ends[bins.count] as usize + 1);
        for strip in 0..=bins.count {
            let expected = boxes.iter().enumerate().filter_map(|(index, edges)| {
                Member::in_bin(index, [bins.of(edges.top), bins.of(edges.bottom)], strip)
            });
            assert_eq!(self.members(strip), expected.collect::<Vec<_>>(), "strip {strip}");
        }
    }
}
