//! Cutting a set of boxes into horizontal strips.

use super::input::{Edges, Member};
use super::lane::{Lane, Scale};

/// Taller strips copy fewer boxes, and shorter ones test fewer pairs.
const MEAN_HEIGHTS_A_STRIP: f64 = 5.0;
/// Below this, setting a strip up costs more than searching it.
const LEAST_BOXES_A_STRIP: usize = 48;
/// Only an awkward input has more boxes in one cut, and it needs the memory for other things.
const MOST_SPANS_KEPT: usize = super::bands::LEAST_BOXES;

/// How some boxes lie along one axis: the range of their starts, and their sizes.
#[derive(Clone, Copy)]
pub(super) struct Spread {
    pub(super) low: f64,
    pub(super) high: f64,
    pub(super) mean_size: f64,
    pub(super) greatest_size: f64,
    pub(super) count: usize,
}

impl Spread {
    /// The range, in mean sizes.
    pub(super) fn length(&self) -> f64 {
        if self.high > self.low { (self.high - self.low) / self.mean_size } else { 0.0 }
    }

    /// The number of strips that suits these boxes.
    pub(super) fn strips(&self) -> usize {
        ((self.length() / MEAN_HEIGHTS_A_STRIP) as usize).min(self.count / LEAST_BOXES_A_STRIP) + 1
    }

    pub(super) fn scale<L: Lane>(&self, strips: usize) -> Scale<L> {
        Scale::new(self.low, self.high, strips)
    }
}

/// The members of each strip, in input order.
#[derive(Default)]
pub(super) struct Strips {
    /// Where each strip ends. One spare slot follows it, and the next strip follows that.
    ends: Vec<u32>,
    members: Vec<Member>,
    /// Each box's first and last strip.
    spans: Vec<[u32; 2]>,
}

impl Strips {
    /// `edges` are those of `members`.
    pub(super) fn cut<L: Lane>(
        &mut self,
        members: impl Iterator<Item = Member>,
        edges: impl Iterator<Item = Edges<L>>,
        scale: Scale<L>,
    ) {
        // A loop of its own, which the compiler makes of vector instructions.
        self.spans.clear();
        self.spans.extend(edges.map(|edges| [scale.step(edges.top) as u32, scale.step(edges.bottom) as u32]));
        let spans = self.spans.iter().map(|span| span.map(|strip| strip as usize));
        self.ends.clear();
        self.ends.resize(scale.steps + 1, 0);
        let cursors = &mut self.ends[..];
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
            slots[next_slot] = member.as_guest();
            for strip in first + 2..last + 1 {
                slots[cursors[strip] as usize] = member.as_guest();
                cursors[strip] += 1;
            }
        }
        if self.spans.len() > MOST_SPANS_KEPT {
            self.shrink();
        }
    }

    /// Frees what only the cutting needs.
    pub(super) fn shrink(&mut self) {
        self.spans = Vec::new();
    }

    pub(super) fn members(&self, strip: usize) -> &[Member] {
        let start = strip.checked_sub(1).map_or(0, |previous| self.ends[previous] + 1);
        &self.members[start as usize..self.ends[strip] as usize]
    }
}
