//! The calls on boxes that need no world.

use std::cell::Cell;

use choque::{Coord, PairFinder, Rect};
use wasm_bindgen::prelude::*;

use crate::buffer::{Address, output};
use crate::error::Result;

thread_local! {
    /// It is taken and not borrowed, since a call that runs out of memory would never end the borrow.
    static FINDER: Cell<Option<PairFinder>> = const { Cell::new(None) };
}

#[wasm_bindgen]
pub fn hay_colision(xa: f64, ya: f64, wa: f64, ha: f64, xb: f64, yb: f64, wb: f64, hb: f64) -> bool {
    choque::hay_colision(xa, ya, wa, ha, xb, yb, wb, hb)
}

#[wasm_bindgen]
pub fn overlaps(xa: f64, ya: f64, wa: f64, ha: f64, xb: f64, yb: f64, wb: f64, hb: f64) -> Result<bool> {
    Ok(choque::overlaps(Rect::new(xa, ya, wa, ha), Rect::new(xb, yb, wb, hb))?)
}

#[wasm_bindgen]
pub fn explain(xa: f64, ya: f64, wa: f64, ha: f64, xb: f64, yb: f64, wb: f64, hb: f64) -> Result<Address> {
    let why = choque::explain(Rect::new(xa, ya, wa, ha), Rect::new(xb, yb, wb, hb))?;
    Ok(output(([why.x(), why.y(), why.collide()], why.overlap(), why.gap(), why.inequalities())))
}

#[wasm_bindgen]
pub fn explain_in_words(
    xa: f64,
    ya: f64,
    wa: f64,
    ha: f64,
    xb: f64,
    yb: f64,
    wb: f64,
    hb: f64,
) -> Result<String> {
    Ok(choque::explain(Rect::new(xa, ya, wa, ha), Rect::new(xb, yb, wb, hb))?.to_string())
}

#[wasm_bindgen]
pub fn sweep(
    xa: f64,
    ya: f64,
    wa: f64,
    ha: f64,
    dx: f64,
    dy: f64,
    xb: f64,
    yb: f64,
    wb: f64,
    hb: f64,
) -> Result<Address> {
    let impact = choque::sweep(Rect::new(xa, ya, wa, ha), (dx, dy), Rect::new(xb, yb, wb, hb))?;
    Ok(output(impact.map(|impact| (impact.time(), impact.normal()))))
}

#[wasm_bindgen]
pub fn kernel() -> String {
    PairFinder::default().kernel().into()
}

#[wasm_bindgen]
pub fn pairs_f64(a: &[f64], b: Option<Vec<f64>>, limit: usize) -> Result<Address> {
    pairs(a, b.as_deref(), limit)
}

#[wasm_bindgen]
pub fn pairs_f32(a: &[f32], b: Option<Vec<f32>>, limit: usize) -> Result<Address> {
    pairs(a, b.as_deref(), limit)
}

/// The library searches whole numbers as the narrowest floats that hold their sums. Converting them here gives
/// the same pairs, and spares a third copy of the search.
#[wasm_bindgen]
pub fn pairs_i32(a: &[i32], b: Option<Vec<i32>>, limit: usize) -> Result<Address> {
    fn search<T: Coord>(
        a: &[i32],
        b: Option<&[i32]>,
        limit: usize,
        float: impl Fn(i32) -> T,
    ) -> Result<Address> {
        let floats = |numbers: &[i32]| numbers.iter().map(|&number| float(number)).collect::<Vec<_>>();
        pairs(&floats(a), b.map(floats).as_deref(), limit)
    }
    let bits = |numbers: &[i32]| numbers.iter().fold(0, |bits, number| bits | number.unsigned_abs());
    match (bits(a) | b.as_deref().map_or(0, bits)) < 1 << 23 {
        true => search(a, b.as_deref(), limit, |number| number as f32),
        false => search(a, b.as_deref(), limit, f64::from),
    }
}

/// The address and length of the indices, which stay in the finder until its next call.
#[inline(never)]
fn pairs<T: Coord>(a: &[T], b: Option<&[T]>, limit: usize) -> Result<Address> {
    let mut finder = FINDER.take().unwrap_or_default().limit(limit);
    let found = match b {
        None => finder.pairs(a.as_chunks::<4>().0),
        Some(b) => finder.pairs_between(a.as_chunks::<4>().0, b.as_chunks::<4>().0),
    };
    let place = found.map(|found| [found.as_ptr() as u32, found.as_flattened().len() as u32]);
    FINDER.set(Some(finder));
    Ok(output(place?))
}
