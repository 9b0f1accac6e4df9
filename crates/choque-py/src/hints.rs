//! What to do with a value that was given as a shape, and is none.

use pyo3::prelude::*;

use crate::errors::class_name;
use crate::values::{self, Arg};

/// The error, with a hint if there is one.
#[cold]
pub(crate) fn with_hint(error: PyErr, given: Arg<'_, '_>) -> PyErr {
    let Some(hint) = hint(given) else { return error };
    let py = given.py();
    PyErr::from_type(error.get_type(py), format!("{}; {hint}", error.value(py)))
}

pub(crate) fn hint(given: Arg<'_, '_>) -> Option<&'static str> {
    match class_name(given).as_str() {
        "pygame.Mask" => Some("convert it with choque.Mask(mask)"),
        "pygame.Surface" => Some("use choque.Mask.from_image(surface), or its get_rect()"),
        _ if is_points(given) => Some("for a list of points, use choque.Polygon(points)"),
        _ if given.hasattr("rect").unwrap_or(false) => Some("give its .rect"),
        _ => None,
    }
}

/// OpenCV wraps each point of a contour in a list of its own.
fn is_points(given: Arg<'_, '_>) -> bool {
    let is_point = |item: Arg<'_, '_>| values::vector(item, "").is_ok();
    let is_wrapped = |item: Arg<'_, '_>| {
        item.len().is_ok_and(|len| len == 1) && item.get_item(0).is_ok_and(|only| is_point(&only))
    };
    given.len().is_ok() && given.get_item(0).is_ok_and(|first| is_point(&first) || is_wrapped(&first))
}
