//! The npm package's second WebAssembly module, which `loadLevel` and `loadSheet` fetch on first use.
//!
//! It has a memory of its own, so a world leaves it as saved bytes, and a mask as its pixels.

// JavaScript calls are cheapest with each number as an argument of its own.
#![allow(clippy::too_many_arguments)]
// wasm-bindgen exports what is `pub`, though no Rust crate can reach it.
#![allow(unreachable_pub)]

// A crate that depended on choque-js would export all of that one's calls too.
#[path = "../../choque-js/src/allocator.rs"]
mod allocator;
#[path = "../../choque-js/src/frames.rs"]
mod frames;
mod level;
mod loader;
mod rows;
mod sheet;

/// Its error is thrown in JavaScript.
type Result<T, E = wasm_bindgen::JsError> = std::result::Result<T, E>;
