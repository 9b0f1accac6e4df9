//! The pairs of numbers that calls accept.

/// A point, size or displacement: `(x, y)` or `[x, y]`, of `f64` or `f32`.
pub trait Vector: Copy + sealed::Components {}

pub(crate) mod sealed {
    pub trait Components {
        fn xy(self) -> (f64, f64);
    }
}

macro_rules! vectors {
    ($($form:ty),*) => {$(
        impl Vector for $form {}

        impl sealed::Components for $form {
            #[inline]
            fn xy(self) -> (f64, f64) {
                let [x, y] = self.into();
                (f64::from(x), f64::from(y))
            }
        }
    )*};
}

vectors!((f64, f64), (f32, f32), [f64; 2], [f32; 2]);
