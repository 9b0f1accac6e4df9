//! An allocator that throws an error when memory runs out, where Rust would trap with `unreachable`.
//! The readers' module is built with this file too.

// An allocator can't be written without it.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../memory.js")]
extern "C" {
    /// Throws past every Rust frame, and nothing in them is dropped.
    fn interrupt();
}

struct Throwing;

#[global_allocator]
static ALLOCATOR: Throwing = Throwing;

fn or_throw(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        interrupt();
    }
    block
}

// SAFETY: each call goes to `System` unchanged, which has returned before anything is thrown.
unsafe impl GlobalAlloc for Throwing {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        or_throw(unsafe { System.alloc(layout) })
    }

    #[inline(never)]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        or_throw(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        or_throw(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

/// Whether a block of this many bytes could be had.
#[wasm_bindgen]
pub fn has_room(bytes: usize) -> bool {
    let Ok(layout) = Layout::array::<u8>(bytes.max(1)) else { return false };
    // SAFETY: the layout is not empty, and the block is given back with the same one.
    unsafe {
        let block = std::hint::black_box(System.alloc(layout));
        if !block.is_null() {
            System.dealloc(block, layout);
        }
        !block.is_null()
    }
}
