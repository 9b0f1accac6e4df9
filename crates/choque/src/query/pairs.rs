//! Finding every pair of bodies that overlap.

use crate::body::Body;
use crate::error::Result;
use crate::pairs::{pairs, pairs_between};
use crate::store::Store;

/// The bodies on some layers, in order of id. Most pairs are decided from these lists alone, without a record.
#[derive(Default)]
struct Members {
    ids: Vec<Body>,
    extents: Vec<[i32; 4]>,
    is_box: Vec<bool>,
    /// Whether each body is also on the other set's layers.
    is_on_both: Vec<bool>,
}

impl Members {
    fn of(store: &Store, layers: u32, other_layers: u32) -> Self {
        let mut members = Self::default();
        for (body, record) in store.records().filter(|(_, record)| record.layers & layers != 0) {
            members.ids.push(body);
            members.extents.push(record.extent().to_units_rect());
            members.is_box.push(record.is_box());
            members.is_on_both.push(record.layers & other_layers != 0);
        }
        members
    }
}

pub(crate) fn overlapping_pairs(store: &Store, layers_a: u32, layers_b: u32) -> Result<Vec<[Body; 2]>> {
    let firsts = Members::of(store, layers_a, layers_b);
    let others = (layers_a != layers_b).then(|| Members::of(store, layers_b, layers_a));
    let (seconds, mut found) = match &others {
        None => (&firsts, pairs(&firsts.extents)?),
        Some(seconds) => (seconds, pairs_between(&firsts.extents, &seconds.extents)?),
    };
    found.retain(|&[i, j]| {
        let (i, j) = (i as usize, j as usize);
        let is_reversed = others.is_some()
            && firsts.is_on_both[i]
            && seconds.is_on_both[j]
            && firsts.ids[i] >= seconds.ids[j];
        !is_reversed
            && (firsts.is_box[i] & seconds.is_box[j] || store[firsts.ids[i]].overlaps(&store[seconds.ids[j]]))
    });
    let found = sorted_by(sorted_by(found, 1, seconds.ids.len()), 0, firsts.ids.len());
    Ok(found.into_iter().map(|[i, j]| [firsts.ids[i as usize], seconds.ids[j as usize]]).collect())
}

/// A counting sort by one of the two indices, which are below `count`. Equals keep their order.
fn sorted_by(pairs: Vec<[u32; 2]>, which: usize, count: usize) -> Vec<[u32; 2]> {
    let (mut places, mut sorted) = (vec![0u32; count], vec![[0; 2]; pairs.len()]);
    pairs.iter().for_each(|pair| places[pair[which] as usize] += 1);
    places.iter_mut().fold(0, |start, place| start + std::mem::replace(place, start));
    for pair in pairs {
        let place = &mut places[pair[which] as usize];
        sorted[*place as usize] = pair;
        *place += 1;
    }
    sorted
}
