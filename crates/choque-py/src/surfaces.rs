//! The quick way to the pixels of a game's usual `pygame.Surface`. Its twin is `choque._pictures`, which reads any.

use choque::{ImageOptions, Mask, Pixels};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyType};

use crate::errors::OrRaise;
use crate::threads;
use crate::values::Arg;

/// The bits of a pixel's last byte.
const LAST_BYTE: u32 = u32::from_ne_bytes([0, 0, 0, 255]);

/// The mask of a surface of 32 bits with either alpha or a colour key, as `convert_alpha` and `convert` give.
/// `None` for any other picture. The colours are not put in order, so `options` must name no background.
pub(crate) fn mask(image: Arg<'_, '_>, options: &ImageOptions) -> PyResult<Option<Mask>> {
    let py = image.py();
    if !is_surface(image)? {
        return Ok(None);
    }
    let (width, height): (u32, u32) = image.call_method0(intern!(py, "get_size"))?.extract()?;
    if width.min(height) == 0 || width.max(height) > Mask::MAX_SIDE {
        return Ok(None);
    }
    let alpha = image.call_method0(intern!(py, "get_masks"))?.get_item(3)?.extract::<i64>()? as u32;
    let key = image.call_method0(intern!(py, "get_colorkey"))?;
    let key = match (alpha, key.is_none()) {
        (LAST_BYTE, true) => None,
        (0, false) if image.call_method0(intern!(py, "get_bytesize"))?.eq(4)? => {
            Some(image.call_method1(intern!(py, "map_rgb"), (key,))?.extract::<i64>()? as u32)
        }
        _ => return Ok(None),
    };
    // A subsurface has its parent's rows.
    let has_gaps = image.call_method0(intern!(py, "get_pitch"))?.extract::<i64>()? != 4 * i64::from(width);
    let surface = if has_gaps { image.call_method0(intern!(py, "copy"))? } else { image.clone() };
    let raw = surface
        .call_method0(intern!(py, "get_buffer"))?
        .getattr(intern!(py, "raw"))?
        .cast_into::<PyBytes>()?;
    let samples = raw.as_bytes();
    let mask = || {
        let keyed = key.map(|key| key_as_alpha(samples, key));
        let samples = keyed.as_deref().map_or(samples, <[_]>::as_flattened);
        Mask::from_image(Pixels::new(samples, width, height, 4)?, options)
    };
    if threads::is_bulk(samples.len() / 256) { py.detach(mask) } else { mask() }.or_raise().map(Some)
}

/// Whether its class is exactly `pygame.Surface`, which is known by name so that pygame need not be imported.
fn is_surface(image: Arg<'_, '_>) -> PyResult<bool> {
    static SURFACE: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let (py, class) = (image.py(), image.get_type());
    if SURFACE.get(py).is_none() && class.fully_qualified_name()? == "pygame.surface.Surface" {
        let _ = SURFACE.set(py, class.clone().unbind());
    }
    Ok(SURFACE.get(py).is_some_and(|surface| class.is(surface)))
}

fn key_as_alpha(samples: &[u8], key: u32) -> Vec<[u8; 4]> {
    let is_solid = |&pixel: &[u8; 4]| u32::from_ne_bytes(pixel) != key;
    samples
        .as_chunks()
        .0
        .iter()
        .map(|pixel| if is_solid(pixel) { u32::MAX } else { 0 }.to_ne_bytes())
        .collect()
}
