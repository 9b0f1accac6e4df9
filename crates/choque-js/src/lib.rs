//! The WebAssembly half of the npm package. It is private: the package's API is the TypeScript in `ts/`.
//!
//! TypeScript checks the types of arguments and passes plain numbers. Results that hold more than one
//! number go back in a [`buffer`], from which TypeScript makes plain objects.

// JavaScript calls are cheapest with each number as an argument of its own.
#![allow(clippy::too_many_arguments)]
// wasm-bindgen exports what is `pub`, though no Rust crate can reach it.
#![allow(unreachable_pub)]

mod allocator;
mod boxes;
mod buffer;
mod cells;
mod codes;
mod error;
mod frames;
mod mask;
mod motion;
mod query;
mod respond;
mod saving;
mod shape;
mod sight;
mod world;
