//! The memory that a load takes, on the bytes that ask the most for their length.
//!
//! They are written by hand from docs/saving.md, since `to_bytes` would store equal shapes only once.

use choque::World;

/// The limit that docs/saving.md states.
const MOST_FOR_EACH_BYTE: u64 = 350;

/// The least, and those just past where a list or a hash table doubles.
const COUNTS: [u64; 7] = [1, 2, 5, 65, 129, 1793, 4097];

/// Numbers in LEB128. A coordinate is zigzagged, so it is written here as twice its value.
fn numbers(numbers: &[u64]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for mut number in numbers.iter().copied() {
        while number >= 128 {
            bytes.push(number as u8 | 128);
            number >>= 7;
        }
        bytes.push(number as u8);
    }
    bytes
}

fn list(count: u64, item: impl FnMut(u64) -> Vec<u8>) -> Vec<u8> {
    numbers(&[count]).into_iter().chain((0..count).flat_map(item)).collect()
}

/// The lists of a saved world. One that is left out is empty.
#[derive(Default)]
struct Parts {
    forms: Option<Vec<u8>>,
    shapes: Option<Vec<u8>>,
    /// With the free slots after them.
    slots: Option<Vec<u8>>,
    overlaps: Option<Vec<u8>>,
    tags: Option<Vec<u8>>,
}

impl Parts {
    fn into_bytes(self) -> Vec<u8> {
        let mut bytes = [b"\x89choque\r\n".to_vec(), numbers(&[1, 0, 0, 2, 2])].concat();
        for part in [self.forms, self.shapes, self.slots, self.overlaps, self.tags] {
            bytes.extend(part.unwrap_or(vec![0]));
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

#[track_caller]
fn assert_within_limit(parts: impl Fn(u64) -> Parts) {
    for count in COUNTS {
        let bytes = parts(count).into_bytes();
        let peak = allocation_counter::measure(|| drop(World::from_bytes(&bytes).unwrap())).bytes_max;
        let len = bytes.len() as u64;
        assert!(peak <= MOST_FOR_EACH_BYTE * len, "{count} of them, in {len} bytes, took {peak}");
    }
}

/// A grid of `side` by `side` cells, with one tile in its corner.
fn grid_of_one_tile(side: u64) -> Vec<u8> {
    let mut filled = vec![0; 128];
    filled[0] = 1;
    [numbers(&[1, 0, 0, 2 * side, 2 * side, 2, 2, 0, 1, 0, 0]), filled, numbers(&[1, 1])].concat()
}

#[test]
fn grids_of_one_tile() {
    // The largest grids that have a place for every chunk, and those on either side.
    for side in [1, 2048, 2880, 4096, 4097, 1 << 30] {
        assert_within_limit(|count| Parts {
            shapes: Some(list(count, |_| grid_of_one_tile(side))),
            ..Parts::default()
        });
    }
}

#[test]
fn empty_grids() {
    for side in [0, 4096] {
        let grid = |_| numbers(&[1, 0, 0, 2 * side, 2 * side, 2, 2, 0, 0]);
        assert_within_limit(|count| Parts { shapes: Some(list(count, grid)), ..Parts::default() });
    }
}

#[test]
fn the_shortest_forms() {
    let (empty_box, segment, empty_mask) = (&[0, 0, 0][..], &[1, 2, 0, 0, 2, 0][..], &[2, 0, 0][..]);
    for form in [empty_box, segment, empty_mask] {
        assert_within_limit(|count| Parts {
            forms: Some(list(count, |_| numbers(form))),
            ..Parts::default()
        });
    }
}

#[test]
fn a_large_mask_that_groups_and_tiles_share() {
    let forms = list(1, |_| [numbers(&[2, 1, 1024]), vec![1; 1024]].concat());
    let children = |count| list(count, |_| numbers(&[0, 0, 0]));
    let with = |shapes| Parts { forms: Some(forms.clone()), shapes: Some(shapes), ..Parts::default() };
    assert_within_limit(|count| with(list(1, |_| [vec![0], children(count)].concat())));
    assert_within_limit(|count| with(list(count, |_| [vec![0], children(1)].concat())));
    assert_within_limit(|count| {
        let tiles = list(count, |id| [numbers(&[id, 8]), children(1)].concat());
        with([numbers(&[1, 1, 0, 0, 2, 2, 2, 2]), tiles, vec![0]].concat())
    });
}

#[test]
fn free_slots() {
    assert_within_limit(|count| {
        let free: Vec<_> = (1..=count).collect();
        Parts { slots: Some([list(count, |_| vec![2]), numbers(&free)].concat()), ..Parts::default() }
    });
}

#[test]
fn bodies_that_share_nothing_of_the_index() {
    let far_apart = |at: u64| numbers(&[1, 32, (at % 64) << 24, (at / 65) << 24, 0, 0]);
    let of_every_size = |at: u64| {
        let (kind, width, height) = ([32, 1, 2][at as usize % 3], at / 3 % 14, at / 42 % 14);
        numbers(&[1, kind, 0, 0, 2 << (2 * width), 2 << (2 * height)])
    };
    for body in [far_apart, of_every_size] {
        assert_within_limit(|count| Parts {
            slots: Some(list(count, body)),
            tags: Some(numbers(&[1, count, 1, 1, b'7'.into()])),
            ..Parts::default()
        });
    }
}

#[test]
fn unread_exits_of_removed_bodies() {
    assert_within_limit(|count| Parts {
        slots: Some(numbers(&[2, 1 << 20, 1 << 20, 1, 2])),
        overlaps: Some(list(count, |at| numbers(&[1, at / 64 * 2 + 1, 2, at % 64 * 2 + 1, 3]))),
        ..Parts::default()
    });
}
