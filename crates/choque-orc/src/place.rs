//! Finding a place for a box on the map.

use choque::Rect;
use choque_assets::Level;

use crate::{Error, Result};

/// The nearest place to `wanted` that overlaps no solid.
pub(crate) fn free_near(wanted: Rect, level: &mut Level) -> Result<Rect> {
    let spawn = level.spawn.replace(wanted);
    let place = level.start((wanted.w, wanted.h));
    level.spawn = spawn;
    place.ok_or(Error::NoRoom)
}

/// The nearest place to `wanted` that is on the map, solids or not.
pub(crate) fn on_map_near(wanted: Rect, level: &Level) -> Result<Rect> {
    let fits = wanted.w <= level.size.0 && wanted.h <= level.size.1;
    fits.then(|| centred(wanted.center(), (wanted.w, wanted.h), level)).ok_or(Error::NoRoom)
}

/// A box of `size` around `centre`, shifted and cut as needed to lie within the map.
pub(crate) fn centred(centre: (f64, f64), size: (f64, f64), level: &Level) -> Rect {
    let span = |centre: f64, length: f64, first: f64, room: f64| {
        let length = length.min(room);
        ((centre - length / 2.0).min(first + room - length).max(first), length)
    };
    let (x, w) = span(centre.0, size.0, level.origin.0, level.size.0);
    let (y, h) = span(centre.1, size.1, level.origin.1, level.size.1);
    Rect::new(x, y, w, h)
}
