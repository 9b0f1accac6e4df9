//! What a level and a refusal cost in memory. It is one test, as it counts all that the process allocates.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use base64::prelude::{BASE64_STANDARD, Engine};
use choque_assets::{LevelOptions, load_level_with};
use flate2::{Compression, write::ZlibEncoder};

static LIVE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: every call goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(LIVE.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The bytes that the level keeps, if it loads, and the most that were taken at once.
fn cost(layers: &str) -> (Option<usize>, usize) {
    let map = format!(
        r#"<map width="1" height="1" tilewidth="16" tileheight="16"><tileset tilecount="9"/>{layers}</map>"#
    );
    let before = LIVE.load(Relaxed);
    PEAK.store(before, Relaxed);
    let level = load_level_with("map.tmx", &LevelOptions::new(), |_| Ok(map.as_bytes().to_vec()));
    (level.is_ok().then(|| LIVE.load(Relaxed) - before), PEAK.load(Relaxed) - before)
}

#[test]
fn memory_follows_the_cells_that_are_really_there() {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(&[1, 0, 0, 0].repeat(1_000_000)).unwrap();
    let million = BASE64_STANDARD.encode(encoder.finish().unwrap());
    let square = |side: u32| {
        let data = format!(r#"<data encoding="base64" compression="zlib">{million}</data>"#);
        format!(r#"<layer name="Solid" width="{side}" height="{side}">{data}</layer>"#)
    };
    let kept = cost(&square(1000)).0.unwrap();
    assert!(kept < 4_500_000, "{kept}");

    let chunk = |at: i32| format!(r#"<chunk x="{at}" y="{at}" width="1" height="1">1</chunk>"#);
    let (kept, peak) =
        cost(&format!(r#"<layer name="Solid"><data>{}{}</data></layer>"#, chunk(-99_999), chunk(99_999)));
    assert!(kept.is_some() && peak < 100_000, "{peak}");

    // Too much data, too little, too little after a sound layer, and too many cells.
    for layers in [square(10), square(11_000), square(1000) + &square(11_000), square(12_000)] {
        let (kept, peak) = cost(&layers);
        assert!(kept.is_none() && peak < 1_000_000, "{peak}");
    }
}
