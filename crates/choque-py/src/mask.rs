//! A picture with one bit a pixel.

use std::hash::BuildHasher;

use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use rustc_hash::FxBuildHasher;

use crate::errors::{OrRaise, bad_value, wrong_type};
use crate::hints::with_hint;
use crate::pictures::Options;
use crate::rect_tuple::rect_object;
use crate::shapes::{Place, pickle};
use crate::values::{self, A_PAIR, Arg, Given, Object};
use crate::{arrays, two_numbers};

/// Which pixels of a picture are solid. It never changes.
///
/// `grid[row][col]` is nonzero where it is solid; a `pygame.Mask` works too. `numpy.asarray(mask)` gives the
/// grid back.
#[pyclass(module = "choque", frozen)]
pub(crate) struct Mask {
    pub(crate) mask: choque::Mask,
    pub(crate) place: Place,
}

impl From<choque::Mask> for Mask {
    fn from(mask: choque::Mask) -> Self {
        Self { mask, place: Place::default() }
    }
}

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
        choque::Mask::from_fn(side(width), side(height), solid).or_raise().map(Self::from)
    }

    /// The solid pixels of a picture: a path, a file's bytes, an open file, a Pillow image, a `pygame.Surface`,
    /// or an array as OpenCV gives it.
    ///
    /// With transparency, a pixel is solid if its alpha, on a scale of 255, is at least `threshold`. Without,
    /// the background is the colour that the four corners share. `background` names that colour, as three
    /// numbers or as "#ff00ff", in the picture's own channel order, or is "none" for a picture that is all wall.
    /// `tolerance` is the largest difference from it in any channel: by default 0 for clean art, and up to 40 for
    /// noise such as a JPEG's. In an array of bool, True is solid.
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
        Options::read(threshold, background, tolerance)?.mask(image).map(Self::from)
    }

    /// The width and height.
    #[getter]
    fn size(&self) -> (u32, u32) {
        self.mask.size()
    }

    /// Whether a pixel is solid in both masks. `offset` is the other's corner minus this one's.
    ///
    /// As in pygame, the offset's fractions are dropped.
    fn overlaps(&self, other: Arg<'_, '_>, offset: Arg<'_, '_>) -> PyResult<bool> {
        Ok(self.mask.overlaps(read_other(other)?, read_offset(offset)?))
    }

    /// The number of pixels that are solid in both masks. `offset` is the other's corner minus this one's.
    ///
    /// As in pygame, the offset's fractions are dropped.
    fn overlap_area(&self, other: Arg<'_, '_>, offset: Arg<'_, '_>) -> PyResult<u64> {
        Ok(self.mask.overlap_area(read_other(other)?, read_offset(offset)?))
    }

    /// Whether the pixel at (x, y), given as two numbers or one vector, is solid. None outside the mask is.
    #[pyo3(signature = (x, y=None))]
    fn get(&self, x: Arg<'_, '_>, y: Given<'_, '_>) -> PyResult<bool> {
        let [x, y] = two_numbers::read(x, y, ["x", "y"], |value, name| values::pixel(value, name))?;
        Ok(self.mask.get(x, y))
    }

    /// The number of solid pixels.
    fn count(&self) -> u64 {
        self.mask.count()
    }

    /// The smallest box around the solid pixels, or None if there are none.
    fn bounds<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        self.mask.bounds().map(|rect| rect_object(py, rect)).transpose()
    }

    /// The mask mirrored left to right if `x`, and top to bottom if `y`.
    #[pyo3(signature = (x=None, y=None), text_signature = "($self, x=False, y=False)")]
    fn flipped(&self, x: Option<Arg<'_, '_>>, y: Option<Arg<'_, '_>>) -> PyResult<Self> {
        Ok(self.in_its_place(self.mask.flipped(values::flag(x)?, values::flag(y)?)))
    }

    /// The mask stretched to a new size, given as two numbers or one vector. Each new pixel takes the old one
    /// under its centre.
    #[pyo3(signature = (w, h=None))]
    fn scaled(&self, w: Arg<'_, '_>, h: Given<'_, '_>) -> PyResult<Self> {
        let [w, h] = two_numbers::read(w, h, ["w", "h"], |value, name| values::unsigned(value, name))?;
        self.mask.scaled(w, h).or_raise().map(|mask| self.in_its_place(mask))
    }

    /// The mask turned clockwise on the screen about its centre, and made large enough to hold that.
    fn rotated(&self, degrees: Arg<'_, '_>) -> PyResult<Self> {
        self.mask.rotated(values::number(degrees, "degrees")?).or_raise().map(|mask| self.in_its_place(mask))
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

    fn __eq__(&self, other: &Self) -> bool {
        self.mask == other.mask
    }

    fn __hash__(&self) -> u64 {
        FxBuildHasher.hash_one(&self.mask)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        if self.place != Place::default() {
            return pickle(py, choque::Shape::from(self.mask.clone()).at(self.place))?.into_bound_py_any(py);
        }
        (py.get_type::<Self>(), (self.grid(py),)).into_bound_py_any(py)
    }

    fn __repr__(&self) -> String {
        format!("{:?}", self.mask)
    }
}

impl Mask {
    fn in_its_place(&self, mask: choque::Mask) -> Self {
        Self { mask, place: self.place }
    }

    fn grid<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<bool>> {
        let (width, height) = self.mask.size();
        let solid = |(y, x): (usize, usize)| self.mask.get(x as i32, y as i32);
        Array2::from_shape_fn((height as usize, width as usize), solid).into_pyarray(py)
    }
}

#[inline]
fn read_other<'a>(other: Arg<'a, '_>) -> PyResult<&'a choque::Mask> {
    let refuse = |_| with_hint(wrong_type("other", "a choque.Mask", other), other);
    Ok(&other.cast_exact::<Mask>().map_err(refuse)?.get().mask)
}

#[inline]
fn read_offset(offset: Arg<'_, '_>) -> PyResult<(i32, i32)> {
    values::fixed::<2, _, _>(offset, "offset", A_PAIR, values::pixel).map(Into::into)
}
