//! A picture with one bit a pixel.

use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::arrays;
use crate::errors::{OrRaise, bad_value, wrong_type};
use crate::pictures::Options;
use crate::values::{self, A_PAIR, Arg, Object};

/// Which pixels of a picture are solid. It never changes.
///
/// `grid[row][col]` is nonzero where it is solid; a `pygame.Mask` works too. `numpy.asarray(mask)` gives the
/// grid back.
#[pyclass(module = "choque", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub(crate) struct Mask(pub(crate) choque::Mask);

immutable!(Mask);

#[pymethods]
impl Mask {
    #[new]
    fn new(grid: Arg<'_, '_>) -> PyResult<Self> {
        let array: PyReadonlyArray2<'_, bool> =
            arrays::helper(grid.py(), "solid_cells", (grid,))?.extract()?;
        let (cells, [height, width]) = (array.as_slice()?, [0, 1].map(|axis| array.shape()[axis]));
        let side = |length: usize| length.try_into().unwrap_or(u32::MAX);
        let solid = |x: u32, y: u32| cells[y as usize * width + x as usize];
        choque::Mask::from_fn(side(width), side(height), solid).or_raise().map(Self)
    }

    /// The solid pixels of a path, a Pillow image, a `pygame.Surface`, or an array as OpenCV gives it.
    ///
    /// With transparency, a pixel is solid if its alpha, on a scale of 255, is at least `threshold`. Without,
    /// the background is the colour that the four corners share. `background` names that colour, in the
    /// picture's own channel order, or is "none" for a picture that is all wall. `tolerance` is the largest
    /// difference from it in any channel: 0 by default, and 40 for a JPEG or a lossy WebP. In an array of bool, True
    /// is solid.
    #[staticmethod]
    #[pyo3(
        signature = (image, threshold=None, background=None, tolerance=None),
        text_signature = "(image, threshold=128, background=None, tolerance=None)"
    )]
    fn from_image(
        image: Arg<'_, '_>,
        threshold: Option<Arg<'_, '_>>,
        background: Option<Arg<'_, '_>>,
        tolerance: Option<Arg<'_, '_>>,
    ) -> PyResult<Self> {
        Options::read(threshold, background, tolerance)?.mask(image).map(Self)
    }

    /// The width and height.
    #[getter]
    fn size(&self) -> (u32, u32) {
        self.0.size()
    }

    /// Whether a pixel is solid in both masks. `offset` is the other's corner minus this one's.
    fn overlaps(&self, other: Arg<'_, '_>, offset: Arg<'_, '_>) -> PyResult<bool> {
        Ok(self.0.overlaps(read_other(other)?, read_offset(offset)?))
    }

    /// The number of pixels that are solid in both masks. `offset` is the other's corner minus this one's.
    fn overlap_area(&self, other: Arg<'_, '_>, offset: Arg<'_, '_>) -> PyResult<u64> {
        Ok(self.0.overlap_area(read_other(other)?, read_offset(offset)?))
    }

    /// Whether a pixel is solid. None outside the mask is.
    fn get(&self, x: Arg<'_, '_>, y: Arg<'_, '_>) -> PyResult<bool> {
        Ok(self.0.get(values::signed(x, "x")?, values::signed(y, "y")?))
    }

    /// The number of solid pixels.
    fn count(&self) -> u64 {
        self.0.count()
    }

    /// The smallest box around the solid pixels, or None if there are none.
    fn bounds<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        self.0.bounds().map(|rect| values::rect_object(py, rect)).transpose()
    }

    /// The mask mirrored left to right if `x`, and top to bottom if `y`.
    #[pyo3(signature = (x=None, y=None), text_signature = "($self, x=False, y=False)")]
    fn flipped(&self, x: Option<Arg<'_, '_>>, y: Option<Arg<'_, '_>>) -> PyResult<Self> {
        Ok(Self(self.0.flipped(values::flag(x)?, values::flag(y)?)))
    }

    /// The mask stretched to a new size. Each new pixel takes the old one under its centre.
    fn scaled(&self, w: Arg<'_, '_>, h: Arg<'_, '_>) -> PyResult<Self> {
        self.0.scaled(values::unsigned(w, "w")?, values::unsigned(h, "h")?).or_raise().map(Self)
    }

    /// The mask turned clockwise on the screen about its centre, and made large enough to hold that.
    fn rotated(&self, degrees: Arg<'_, '_>) -> PyResult<Self> {
        self.0.rotated(values::number(degrees, "degrees")?).or_raise().map(Self)
    }

    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<Arg<'_, 'py>>,
        copy: Option<bool>,
    ) -> PyResult<Object<'py>> {
        if copy == Some(false) {
            return Err(bad_value("a mask holds bits, so its array is always a copy"));
        }
        let grid = self.grid(py).into_any();
        dtype.map_or_else(|| Ok(grid.clone()), |dtype| grid.call_method1("astype", (dtype,)))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Bound<'py, PyArray2<bool>>,)) {
        (py.get_type::<Self>(), (self.grid(py),))
    }

    fn __repr__(&self) -> String {
        format!("{:?}", self.0)
    }
}

impl Mask {
    fn grid<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<bool>> {
        let (width, height) = self.0.size();
        let solid = |(y, x): (usize, usize)| self.0.get(x as i32, y as i32);
        Array2::from_shape_fn((height as usize, width as usize), solid).into_pyarray(py)
    }
}

#[inline]
fn read_other<'a>(other: Arg<'a, '_>) -> PyResult<&'a choque::Mask> {
    Ok(&other.cast_exact::<Mask>().map_err(|_| wrong_type("other", "a choque.Mask", other))?.get().0)
}

#[inline]
fn read_offset(offset: Arg<'_, '_>) -> PyResult<(i32, i32)> {
    values::fixed::<2, _, _>(offset, "offset", A_PAIR, values::signed).map(Into::into)
}
