//! Results as a run of numbers, which `ts/buffer.ts` reads straight from memory before the next call.

use std::cell::RefCell;

use choque::{Body, Hit, Rect};

use crate::codes;

/// The address of a result's first number.
pub(crate) type Address = *const f64;

thread_local! {
    static NUMBERS: RefCell<Vec<f64>> = const { RefCell::new(Vec::new()) };
}

pub(crate) fn output(result: impl Output) -> Address {
    NUMBERS.with_borrow_mut(|numbers| {
        numbers.clear();
        result.write(numbers);
        numbers.as_ptr()
    })
}

/// A missing number.
const NONE: f64 = f64::NAN;

/// Appends numbers after one test for room, for the results of each frame.
#[inline(always)]
pub(crate) fn put<const N: usize>(buffer: &mut Vec<f64>, numbers: [f64; N]) {
    buffer.extend_from_slice(&numbers);
}

/// What can go on a buffer.
pub(crate) trait Output {
    fn write(self, buffer: &mut Vec<f64>);
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Output for $number {
            fn write(self, buffer: &mut Vec<f64>) {
                buffer.push(self.into());
            }
        }
    )*};
}

numbers!(f64, i32, u32, bool);

macro_rules! tuple {
    ($($part:ident $index:tt),*) => {
        impl<$($part: Output),*> Output for ($($part,)*) {
            fn write(self, buffer: &mut Vec<f64>) {
                $(self.$index.write(buffer);)*
            }
        }
    };
}

tuple!(A 0, B 1);
tuple!(A 0, B 1, C 2);
tuple!(A 0, B 1, C 2, D 3);
tuple!(A 0, B 1, C 2, D 3, E 4);

impl<T: Output, const N: usize> Output for [T; N] {
    fn write(self, buffer: &mut Vec<f64>) {
        self.into_iter().for_each(|item| item.write(buffer));
    }
}

/// 0, or 1 and the value.
impl<T: Output> Output for Option<T> {
    fn write(self, buffer: &mut Vec<f64>) {
        List(self).write(buffer);
    }
}

/// The number of items, then each.
pub(crate) struct List<I>(pub(crate) I);

impl<I: IntoIterator<Item: Output>> Output for List<I> {
    fn write(self, buffer: &mut Vec<f64>) {
        let count = buffer.len();
        buffer.push(0.0);
        for item in self.0 {
            item.write(buffer);
            buffer[count] += 1.0;
        }
    }
}

impl<T: Output + Copy> Output for &[T] {
    fn write(self, buffer: &mut Vec<f64>) {
        List(self.iter().copied()).write(buffer);
    }
}

impl<T: Output> Output for Rect<T> {
    fn write(self, buffer: &mut Vec<f64>) {
        <[T; 4]>::from(self).write(buffer);
    }
}

impl Output for Body {
    fn write(self, buffer: &mut Vec<f64>) {
        buffer.push(codes::id(self));
    }
}

impl Output for Hit {
    fn write(self, buffer: &mut Vec<f64>) {
        let ((x, y), (normal_x, normal_y)) = (self.point(), self.normal());
        let (col, row) = self.cell().map_or((NONE, NONE), |(col, row)| (col.into(), row.into()));
        put(buffer, [self.body().map_or(NONE, codes::id), x, y, normal_x, normal_y, self.time(), col, row]);
    }
}
