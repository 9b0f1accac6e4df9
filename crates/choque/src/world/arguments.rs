//! The shapes that a query or a cast accepts.

use crate::boxes::{AsRect, Rect};
use crate::coord::Coord;
use crate::picture::Mask;
use crate::shape::{Capsule, Circle, Polygon, Shape, Tiles};

/// A box of any kind, a [`Shape`], or any of the shapes that one holds.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a box or a shape",
    label = "expected a `Rect`, `Circle`, `Capsule`, `Polygon`, `Mask`, `Tiles` or `Shape`, by value",
    note = "a constructor such as `Circle::new` gives a `Result`, which needs a `?`"
)]
pub trait AnyShape: Into<Shape> + sealed::MaybeBox {}

/// A shape that can be [cast](crate::World::cast): a box of any kind, or a [`Circle`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a box or a circle",
    label = "only a `Rect` or a `Circle` can be cast",
    note = "`Circle::new` gives a `Result`, which needs a `?`"
)]
pub trait BoxOrCircle: sealed::Castable {}

pub(super) mod sealed {
    use super::{Circle, Coord, Rect};

    pub trait MaybeBox {
        type Coord: Coord;

        /// The box, if the shape is one. For most types the compiler knows which, so a box costs no `Shape`.
        fn as_box(&self) -> Option<Rect<Self::Coord>>;
    }

    pub trait Castable {
        fn cast_shape(self) -> CastShape;
    }

    pub enum CastShape {
        Box(Rect),
        Circle(Circle),
    }
}

#[diagnostic::do_not_recommend]
impl<B: AsRect> AnyShape for B {}

impl<B: AsRect> sealed::MaybeBox for B {
    type Coord = B::Coord;

    #[inline]
    fn as_box(&self) -> Option<Rect<B::Coord>> {
        Some(self.as_rect())
    }
}

impl AnyShape for Shape {}

impl sealed::MaybeBox for Shape {
    type Coord = f64;

    fn as_box(&self) -> Option<Rect> {
        self.to_rect()
    }
}

macro_rules! never_a_box {
    ($($shape:ty),*) => {$(
        impl AnyShape for $shape {}

        impl sealed::MaybeBox for $shape {
            type Coord = f64;

            fn as_box(&self) -> Option<Rect> {
                None
            }
        }
    )*};
}

never_a_box!(Circle, Capsule, Polygon, Mask, Tiles);

#[diagnostic::do_not_recommend]
impl<B: AsRect> BoxOrCircle for B {}

impl<B: AsRect> sealed::Castable for B {
    fn cast_shape(self) -> sealed::CastShape {
        sealed::CastShape::Box(self.as_rect().to_f64())
    }
}

impl BoxOrCircle for Circle {}

impl sealed::Castable for Circle {
    fn cast_shape(self) -> sealed::CastShape {
        sealed::CastShape::Circle(self)
    }
}
