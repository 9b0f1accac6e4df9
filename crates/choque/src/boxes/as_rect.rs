//! The forms in which a box may be given.

use super::Rect;
use crate::coord::Coord;

/// Anything that has a box: a [`Rect`], `[x, y, w, h]`, `(x, y, w, h)`, or a type of your own.
///
/// ```
/// use choque::{AsRect, Rect};
///
/// struct Bullet { x: f32, y: f32 }
///
/// impl AsRect for Bullet {
///     type Coord = f32;
///     fn as_rect(&self) -> Rect<f32> { Rect::new(self.x, self.y, 4.0, 4.0) }
/// }
///
/// assert_eq!(choque::pairs(&[Bullet { x: 0.0, y: 0.0 }, Bullet { x: 3.0, y: 3.0 }])?, [[0, 1]]);
/// # Ok::<(), choque::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a box",
    label = "expected a `Rect`, `[x, y, w, h]` or `(x, y, w, h)` of `f32`, `f64` or `i32`",
    note = "a constructor that gives a `Result` needs a `?`; a type of your own can implement `AsRect`"
)]
pub trait AsRect: Sync {
    /// The box's number type.
    type Coord: Coord;

    /// The box. It is asked for several times, and must be the same each time.
    fn as_rect(&self) -> Rect<Self::Coord>;
}

macro_rules! as_rect {
    ($($form:ty),*) => {$(
        impl<T: Coord> AsRect for $form {
            type Coord = T;

            #[inline]
            fn as_rect(&self) -> Rect<T> {
                (*self).into()
            }
        }
    )*};
}

as_rect!(Rect<T>, [T; 4], (T, T, T, T));
