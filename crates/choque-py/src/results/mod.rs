//! What a world's calls give back. None of it changes, so each holds its tags as a tuple holds its items.

mod crowd;
mod meetings;
mod nearest;
mod piece;
mod records;
mod single;

use choque::DeflectOptions;
use pyo3::prelude::*;

use crate::values::{Given, number, number_or};

pub(crate) use self::crowd::{Moves, Shoved};
pub(crate) use self::meetings::{Event, Other};
pub(crate) use self::nearest::Nearest;
pub(crate) use self::piece::Piece;
pub(crate) use self::records::{indexed_bodies, indexed_hits};
pub(crate) use self::single::{Hit, Move};
use crate::values::Arg;

/// A `repr` such as `Impact(time=0.5, normal=(0.0, -1.0))`.
pub(crate) fn describe(result: Arg<'_, '_>, fields: &[&str]) -> PyResult<String> {
    let fields = fields.iter().map(|&field| Ok(format!("{field}={}", result.getattr(field)?.repr()?)));
    Ok(format!("{}({})", result.get_type().name()?, fields.collect::<PyResult<Vec<_>>>()?.join(", ")))
}

/// A tag's part in a `copy.deepcopy`.
pub(crate) fn deep_copy(tag: &Py<PyAny>, memo: Arg<'_, '_>) -> PyResult<Py<PyAny>> {
    Ok(memo.py().import("copy")?.call_method1("deepcopy", (tag, memo))?.unbind())
}

#[inline]
fn deflect_options(bounce: Given<'_, '_>, friction: Given<'_, '_>) -> PyResult<DeflectOptions> {
    let options = DeflectOptions::new().friction(number_or(friction, "friction", 0.0)?);
    bounce.map_or(Ok(options), |bounce| Ok(options.bounce(number(bounce, "bounce")?)))
}
