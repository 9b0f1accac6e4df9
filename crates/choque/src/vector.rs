//! The pairs of numbers that calls accept.

use crate::coord::Coord;

/// A point, size or displacement: anything that converts to and from `[T; 2]`, of `f32`, `f64` or `i32`.
///
/// That takes in `(x, y)`, `[x, y]`, and the vectors of glam, macroquad, Bevy and nalgebra.
///
/// ```
/// use choque::{Rect, World};
/// use glam::vec2;
///
/// let mut world = World::new();
/// let hero = world.add_actor(Rect::new(0, 0, 8, 8))?;
/// world.move_by(hero, vec2(1.5, 0.0))?;
/// world.move_by(hero, (0.25, 0.0))?;
/// assert_eq!(world.move_by(hero, [1, 0])?.rect().x, 2.75);
/// # Ok::<(), choque::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a vector of two `f32`, `f64` or `i32`",
    label = "expected `(x, y)`, `[x, y]`, or a type such as glam's `Vec2`",
    note = "both numbers must be of one type; a type of your own needs `Copy`, and `From` to and from an array"
)]
pub trait Vector<T>: Copy + Into<[T; 2]> + From<[T; 2]> + sealed::Components<T> {}

#[diagnostic::do_not_recommend]
impl<T: Coord, V: Copy + Into<[T; 2]> + From<[T; 2]>> Vector<T> for V {}

pub(crate) mod sealed {
    use crate::coord::Coord;

    pub trait Components<T> {
        fn xy(self) -> (f64, f64);
        fn from_xy(xy: (f64, f64)) -> Self;
    }

    impl<T: Coord, V: Into<[T; 2]> + From<[T; 2]>> Components<T> for V {
        #[inline]
        fn xy(self) -> (f64, f64) {
            let [x, y] = self.into();
            (x.into(), y.into())
        }

        #[inline]
        fn from_xy((x, y): (f64, f64)) -> Self {
            [T::from_f64(x), T::from_f64(y)].into()
        }
    }
}
