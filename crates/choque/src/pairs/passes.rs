//! The loops that read the caller's boxes.
//!
//! Only these are compiled for each type of box, in the caller's crate. The rest of the search reaches them
//! through `dyn`, once a strip, and so is compiled once.

use super::bands::{Banding, Room, Share};
use super::columns::Workspace;
use super::input::{Input, Member};
use super::lane::{Lane, Scale};
use super::sieve;
use super::strips::{Spread, Strips};

/// A strip's members from each set. The second list is empty when there is one set.
pub(super) type Lists<'a> = [&'a [Member]; 2];

pub(super) trait Passes<L>: Sync {
    fn is_between_sets(&self) -> bool;
    fn sizes(&self) -> [usize; 2];
    fn count_bands(&self, banding: Banding<L>, share: Share) -> Vec<usize>;
    fn copy_bands(&self, banding: Banding<L>, share: Share, room: &mut Room<'_, L>);
    fn sift(&self, spreads: [Spread; 2]) -> Option<(usize, Vec<Member>)>;
    fn cut_all(&self, strips: &mut Strips, set: usize, scale: Scale<L>);
    fn cut_members(&self, strips: &mut Strips, set: usize, members: &[Member], scale: Scale<L>);
    fn load(&self, space: &mut Workspace<L>, lists: &[(usize, &[Member])]);
    /// How the natives lie. A height counts only as far as it lies among their tops.
    fn spread(&self, lists: Lists<'_>) -> Spread;
    /// The members that are kept, by whether each is a guest and by its bottom.
    fn select(&self, set: usize, members: &[Member], keep: &dyn Fn(bool, f64) -> bool) -> Vec<Member>;
}

impl<L: Lane, I: Input<Lane = L>> Passes<L> for I {
    fn is_between_sets(&self) -> bool {
        self.has_two_sets()
    }

    fn sizes(&self) -> [usize; 2] {
        [self.len(0), self.len(1)]
    }

    fn count_bands(&self, banding: Banding<L>, share: Share) -> Vec<usize> {
        banding.count(self, share)
    }

    fn copy_bands(&self, banding: Banding<L>, share: Share, room: &mut Room<'_, L>) {
        banding.copy(self, share, room);
    }

    fn sift(&self, spreads: [Spread; 2]) -> Option<(usize, Vec<Member>)> {
        sieve::sift(self, spreads)
    }

    fn cut_all(&self, strips: &mut Strips, set: usize, scale: Scale<L>) {
        strips.cut((0..).map(Member::native), self.run(set, 0..self.len(set)), scale);
    }

    fn cut_members(&self, strips: &mut Strips, set: usize, members: &[Member], scale: Scale<L>) {
        strips.cut(members.iter().copied(), members.iter().map(|&member| self.edges(set, member)), scale);
    }

    fn load(&self, space: &mut Workspace<L>, lists: &[(usize, &[Member])]) {
        space.load(self, lists);
    }

    fn spread(&self, lists: Lists<'_>) -> Spread {
        let natives = (0..2).flat_map(|set| {
            let natives = lists[set].iter().filter(|member| !member.is_guest());
            natives.map(move |&member| self.edges(set, member))
        });
        let natives = natives.map(|edges| (edges.top.into(), edges.bottom.into()));
        let (low, high, count) =
            natives.clone().fold((f64::INFINITY, f64::NEG_INFINITY, 0), |all, (top, _)| {
                (all.0.lesser(top), all.1.greater(top), all.2 + 1)
            });
        let total: f64 = natives.map(|(top, bottom): (f64, f64)| bottom.lesser(high) - top).sum();
        Spread { low, high, mean_size: total / count as f64, greatest_size: high - low, count }
    }

    fn select(&self, set: usize, members: &[Member], keep: &dyn Fn(bool, f64) -> bool) -> Vec<Member> {
        let is_kept = |member: &Member| keep(member.is_guest(), self.edges(set, *member).bottom.into());
        let mut kept: Vec<_> = members.iter().copied().filter(is_kept).collect();
        kept.shrink_to_fit();
        kept
    }
}
