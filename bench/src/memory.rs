//! Peak memory, counted at the allocator.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize};

use anyhow::Result;
use choque::{PairFinder, Rect, World};

use crate::Settings;
use crate::report::Measurement;
use crate::scenes::{self, AWKWARD, UNIFORM, USUAL};

/// Counting is off in the timed rows, where it would slow whoever allocates most.
static COUNTING: AtomicBool = AtomicBool::new(false);
static LIVE: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

struct Counter;

#[global_allocator]
static ALLOCATOR: Counter = Counter;

fn note(change: isize) {
    if COUNTING.load(Relaxed) {
        PEAK.fetch_max(LIVE.fetch_add(change, Relaxed) + change, Relaxed);
    }
}

// SAFETY: every call is passed on unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counter {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        note(layout.size() as isize);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        note(-(layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        note(size as isize - layout.size() as isize);
        unsafe { System.realloc(pointer, layout, size) }
    }
}

fn peak_of<T>(work: impl FnOnce() -> choque::Result<T>) -> Result<f64> {
    LIVE.store(0, Relaxed);
    PEAK.store(0, Relaxed);
    COUNTING.store(true, Relaxed);
    let outcome = work();
    COUNTING.store(false, Relaxed);
    outcome?;
    Ok(PEAK.load(Relaxed) as f64)
}

pub fn peaks(settings: &Settings) -> Result<Vec<Measurement>> {
    const COUNT: usize = 100_000;
    let mut all = Vec::new();
    let counts: &[_] = if settings.quick { &[COUNT] } else { &[COUNT, 1_000_000] };
    for (name, scenes) in [("usual", USUAL), ("awkward", AWKWARD)] {
        let mut worst: f64 = 0.0;
        for boxes in
            counts.iter().flat_map(|&count| scenes.iter().map(move |scene| scenes::make(scene, count, 0)))
        {
            worst =
                worst.max(peak_of(|| PairFinder::new().for_each(&boxes, |_, _| {}))? / boxes.len() as f64);
        }
        let scene = format!("a box in `pairs`, worst {name} scene");
        all.push(Measurement::new("memory", scene, "the budget", [worst, 64.0], 1.0));
    }
    // Just past a power of two, every table has only just doubled.
    for count in [COUNT, 66_000] {
        let (boxes, mut world) = (scenes::make(&UNIFORM, count, 0), World::new());
        let peak = peak_of(|| {
            boxes.iter().try_for_each(|rect| world.add_solid(Rect::from(rect.map(f64::from))).map(drop))
        })?;
        let scene = format!("a body in a world of {}", scenes::count_name(count));
        all.push(Measurement::new("memory", scene, "the budget", [peak / count as f64, 256.0], 1.0));
    }
    Ok(all.into_iter().map(Measurement::in_bytes).collect())
}
