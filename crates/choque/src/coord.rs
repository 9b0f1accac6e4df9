//! The number types that a box or a vector can have.

/// The number type of a box or a vector: `i32`, `f32` or `f64`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not `f32`, `f64` or `i32`",
    label = "a box or a vector must be of one of those"
)]
pub trait Coord: sealed::Number {}

impl Coord for i32 {}
impl Coord for f32 {}
impl Coord for f64 {}

/// A [`Coord`] that can hold a fraction: `f32` or `f64`.
#[diagnostic::on_unimplemented(
    message = "a vector of `{Self}` can't hold a deflected velocity",
    label = "expected a vector of `f32` or `f64`",
    note = "`deflect` takes whole numbers too, and gives `(f64, f64)`"
)]
pub trait FloatCoord: Coord {}

impl FloatCoord for f32 {}
impl FloatCoord for f64 {}

pub(crate) mod sealed {
    use std::fmt::{Debug, Display};

    pub trait Number: Copy + PartialOrd + Default + Debug + Display + Into<f64> + Send + Sync {
        /// The type of `start + length`: wider for integers, so that the sum cannot overflow.
        type Sum: Copy + PartialOrd + Display + From<Self>;
        /// Numbers of this type that are smaller than this give the same sums in `f32`.
        const F32_EXACT_BELOW: f64;

        fn plus(self, length: Self) -> Self::Sum;
        fn length_to(self, end: Self::Sum) -> Self;
        fn sum_to_f64(sum: Self::Sum) -> f64;
        fn to_f32(self) -> f32;
        /// As `as` converts: an integer saturates.
        fn from_f64(value: f64) -> Self;
    }

    macro_rules! number {
        ($number:ty, $sum:ty, $exact_below:expr) => {
            impl Number for $number {
                type Sum = $sum;
                const F32_EXACT_BELOW: f64 = $exact_below;

                #[inline]
                fn plus(self, length: Self) -> $sum {
                    <$sum>::from(self) + <$sum>::from(length)
                }

                #[inline]
                fn length_to(self, end: $sum) -> Self {
                    (end - <$sum>::from(self)) as Self
                }

                #[inline]
                fn sum_to_f64(sum: $sum) -> f64 {
                    sum as f64
                }

                #[inline]
                fn to_f32(self) -> f32 {
                    self as f32
                }

                #[inline]
                fn from_f64(value: f64) -> Self {
                    value as Self
                }
            }
        };
    }

    number!(i32, i64, (1 << 23) as f64);
    number!(f32, f32, f64::INFINITY);
    number!(f64, f64, 0.0);
}
