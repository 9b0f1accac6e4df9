//! Numbers, vectors and boxes, to and from Python. Every error names the argument.

use std::fmt::Display;
use std::ops::RangeInclusive;

use choque::Rect;
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFloat, PyInt, PyIterator, PyList, PyString, PyTuple};

use crate::errors::{Item, bad_value, shown, wrong_type};
use crate::{rect_tuple, sprites};

/// An argument as Python gave it.
pub(crate) type Arg<'a, 'py> = &'a Bound<'py, PyAny>;
/// One that may be left out.
pub(crate) type Given<'a, 'py> = Option<Arg<'a, 'py>>;
/// A value for Python.
pub(crate) type Object<'py> = Bound<'py, PyAny>;

/// What an error may call an argument.
pub(crate) trait Name: Display + Copy {}
impl<N: Display + Copy> Name for N {}

pub(crate) const A_BOX: &str = "a box (x, y, w, h)";
pub(crate) const A_PAIR: &str = "a pair (x, y)";
/// Two integers up to this size have an exact sum in `f64`.
const EXACT_INTEGERS: f64 = (1u64 << 52) as f64;

#[inline(always)]
fn small_int(value: Arg<'_, '_>) -> Option<i32> {
    value.is_exact_instance_of::<PyInt>().then(|| value.extract::<i64>().ok()?.try_into().ok())?
}

#[inline(always)]
pub(crate) fn number(value: Arg<'_, '_>, name: impl Name) -> PyResult<f64> {
    if let Ok(float) = value.cast_exact::<PyFloat>() {
        return Ok(float.value());
    }
    // Read as a float, an integer would first be turned into a new object.
    if let Some(small) = small_int(value) {
        return Ok(small.into());
    }
    other_number(value, &name)
}

#[inline(never)]
fn other_number(value: Arg<'_, '_>, name: &dyn Display) -> PyResult<f64> {
    let py = value.py();
    match value.extract::<f64>() {
        Ok(number) if number.abs() <= EXACT_INTEGERS || !value.hasattr("__index__")? => Ok(number),
        Err(error) if error.is_instance_of::<PyTypeError>(py) => Err(wrong_type(name, "a number", value)),
        Err(error) if !error.is_instance_of::<PyOverflowError>(py) => Err(error),
        _ => Err(bad_value(format_args!("{name} is an integer beyond the limit of 2**52"))),
    }
}

/// An integer, or a float without a fraction such as `x // 16` gives.
#[inline]
pub(crate) fn whole(value: Arg<'_, '_>, name: impl Name, range: RangeInclusive<i64>) -> PyResult<i64> {
    if let Ok(whole) = value.extract::<i64>()
        && range.contains(&whole)
    {
        return Ok(whole);
    }
    whole_float(value, &name, range)
}

#[cold]
fn whole_float(value: Arg<'_, '_>, name: &dyn Display, range: RangeInclusive<i64>) -> PyResult<i64> {
    let number = number(value, name)?;
    if number.fract() == 0.0 && range.contains(&(number as i64)) {
        return Ok(number as i64);
    }
    let (least, most, given) = (range.start(), range.end(), shown(value));
    Err(bad_value(format_args!("{name} must be a whole number from {least} to {most}, not {given}")))
}

#[inline]
pub(crate) fn signed(value: Arg<'_, '_>, name: impl Name) -> PyResult<i32> {
    whole(value, name, i32::MIN.into()..=i32::MAX.into()).map(|whole| whole as i32)
}

/// A place in a mask. As in pygame, a fraction is dropped.
#[inline(always)]
pub(crate) fn pixel(value: Arg<'_, '_>, name: impl Name) -> PyResult<i32> {
    small_int(value).map_or_else(|| truncated(value, &name), Ok)
}

fn truncated(value: Arg<'_, '_>, name: &dyn Display) -> PyResult<i32> {
    let number = number(value, name)?;
    if (f64::from(i32::MIN)..=f64::from(i32::MAX)).contains(&number) {
        return Ok(number as i32);
    }
    Err(bad_value(format_args!("{name} must be from -2**31 to 2**31 - 1, not {}", shown(value))))
}

pub(crate) fn unsigned(value: Arg<'_, '_>, name: impl Name) -> PyResult<u32> {
    whole(value, name, 0..=u32::MAX.into()).map(|whole| whole as u32)
}

pub(crate) fn byte(value: Arg<'_, '_>, name: impl Name) -> PyResult<u8> {
    whole(value, name, 0..=255).map(|whole| whole as u8)
}

/// 32 layers, one for each bit. A negative number is what `~GHOSTS` gives.
#[inline]
pub(crate) fn layer_bits(value: Option<Arg<'_, '_>>, name: &str) -> PyResult<Option<u32>> {
    value.map(|value| whole(value, name, -(1 << 32)..=u32::MAX.into()).map(|bits| bits as u32)).transpose()
}

/// A number that may be left out.
#[inline]
pub(crate) fn number_or(value: Option<Arg<'_, '_>>, name: &str, default: f64) -> PyResult<f64> {
    value.map_or(Ok(default), |value| number(value, name))
}

/// The truth of a value that may be left out, which is then false.
#[inline]
pub(crate) fn flag(value: Option<Arg<'_, '_>>) -> PyResult<bool> {
    flag_or(value, false)
}

#[inline]
pub(crate) fn flag_or(value: Given<'_, '_>, default: bool) -> PyResult<bool> {
    value.map_or(Ok(default), |value| value.is_truthy())
}

/// Any sequence of `N` items, each converted by `read`.
#[inline(always)]
pub(crate) fn fixed<const N: usize, T: Copy + Default, M: Name>(
    value: Arg<'_, '_>,
    name: M,
    wanted: &str,
    read: impl Fn(Arg<'_, '_>, Item<M>) -> PyResult<T>,
) -> PyResult<[T; N]> {
    let mut items = [T::default(); N];
    if let Some(tuple) = plain_tuple(value)
        && tuple.len() == N
    {
        for (index, item) in items.iter_mut().enumerate() {
            *item = read(&*tuple.get_borrowed_item(index)?, Item(name, index))?;
        }
        return Ok(items);
    }
    sequence(value, name, wanted, read)
}

#[inline(never)]
fn sequence<const N: usize, T: Copy + Default, M: Name>(
    value: Arg<'_, '_>,
    name: M,
    wanted: &str,
    read: impl Fn(Arg<'_, '_>, Item<M>) -> PyResult<T>,
) -> PyResult<[T; N]> {
    let mut items = [T::default(); N];
    let list = value.cast_exact::<PyList>().ok();
    let count = value.len().ok().filter(|_| !is_text_or_dict(value));
    let count = count.ok_or_else(|| wrong_type(name, wanted, value))?;
    if count != N {
        return Err(bad_value(format_args!("{name} must be {wanted}, but its length is {count}")));
    }
    for (index, item) in items.iter_mut().enumerate() {
        let given = list.map_or_else(|| value.get_item(index), |list| list.get_item(index));
        *item = read(&given.map_err(|_| wrong_type(name, wanted, value))?, Item(name, index))?;
    }
    Ok(items)
}

#[inline(always)]
fn plain_tuple<'a, 'py>(value: Arg<'a, 'py>) -> Option<&'a Bound<'py, PyTuple>> {
    value.cast_exact().ok().or_else(|| rect_tuple::is_rect(value).then(|| value.cast().ok()).flatten())
}

fn is_text_or_dict(value: Arg<'_, '_>) -> bool {
    !value.is_exact_instance_of::<PyList>()
        && (value.is_instance_of::<PyString>()
            || value.is_instance_of::<PyBytes>()
            || value.is_instance_of::<PyDict>())
}

#[inline]
pub(crate) fn rect(value: Arg<'_, '_>, name: impl Name) -> PyResult<Rect> {
    sprites::rect(value).map_or_else(|| four_numbers(value, name, A_BOX), Ok)
}

/// A box as any sequence. An error says that it should have been `wanted`.
pub(crate) fn four_numbers(value: Arg<'_, '_>, name: impl Name, wanted: &str) -> PyResult<Rect> {
    if plain_tuple(value).is_none() && !value.is_exact_instance_of::<PyList>() {
        sprites::notice(value)?;
    }
    fixed::<4, _, _>(value, name, wanted, number).map(Rect::from)
}

#[inline(always)]
pub(crate) fn vector(value: Arg<'_, '_>, name: impl Name) -> PyResult<[f64; 2]> {
    fixed(value, name, A_PAIR, number)
}

/// A square's side, or (w, h).
pub(crate) fn size(value: Arg<'_, '_>, name: &str) -> PyResult<[f64; 2]> {
    if value.len().is_ok() { vector(value, name) } else { number(value, name).map(|side| [side; 2]) }
}

/// Any iterable, with each item converted by `read`.
pub(crate) fn list<'py, T, M: Name>(
    value: Arg<'_, 'py>,
    name: M,
    read: impl Fn(Arg<'_, 'py>, Item<M>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    if let Ok(list) = value.cast_exact::<PyList>() {
        let mut all = Vec::with_capacity(list.len());
        for (index, item) in list.iter().enumerate() {
            all.push(read(&item, Item(name, index))?);
        }
        return Ok(all);
    }
    let items: Option<Bound<'py, PyIterator>> = value.try_iter().ok().filter(|_| !is_text_or_dict(value));
    let items = items.ok_or_else(|| wrong_type(name, "a list or an array", value))?;
    items.enumerate().map(|(index, item)| read(&item?, Item(name, index))).collect()
}
