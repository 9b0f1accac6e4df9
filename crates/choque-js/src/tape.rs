//! Results as a run of numbers, which `ts/tape.ts` reads straight from memory before the next call.

use std::cell::RefCell;

use choque::{Body, Hit, Rect};

use crate::codes;

/// The address of a result's first number.
pub(crate) type Tape = *const f64;

thread_local! {
    static NUMBERS: RefCell<Vec<f64>> = const { RefCell::new(Vec::new()) };
}

pub(crate) fn tape(result: impl Record) -> Tape {
    NUMBERS.with_borrow_mut(|numbers| {
        numbers.clear();
        result.write(numbers);
        numbers.as_ptr()
    })
}

/// What can go on a tape.
pub(crate) trait Record {
    fn write(self, tape: &mut Vec<f64>);
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Record for $number {
            fn write(self, tape: &mut Vec<f64>) {
                tape.push(self.into());
            }
        }
    )*};
}

numbers!(f64, i32, u32, bool);

macro_rules! tuple {
    ($($part:ident $index:tt),*) => {
        impl<$($part: Record),*> Record for ($($part,)*) {
            fn write(self, tape: &mut Vec<f64>) {
                $(self.$index.write(tape);)*
            }
        }
    };
}

tuple!(A 0, B 1);
tuple!(A 0, B 1, C 2);
tuple!(A 0, B 1, C 2, D 3);
tuple!(A 0, B 1, C 2, D 3, E 4);

impl<T: Record, const N: usize> Record for [T; N] {
    fn write(self, tape: &mut Vec<f64>) {
        self.into_iter().for_each(|item| item.write(tape));
    }
}

/// 0, or 1 and the value.
impl<T: Record> Record for Option<T> {
    fn write(self, tape: &mut Vec<f64>) {
        List(self).write(tape);
    }
}

/// The number of items, then each.
pub(crate) struct List<I>(pub(crate) I);

impl<I: IntoIterator<Item: Record>> Record for List<I> {
    fn write(self, tape: &mut Vec<f64>) {
        let count = tape.len();
        tape.push(0.0);
        for item in self.0 {
            item.write(tape);
            tape[count] += 1.0;
        }
    }
}

impl<T: Record + Copy> Record for &[T] {
    fn write(self, tape: &mut Vec<f64>) {
        List(self.iter().copied()).write(tape);
    }
}

impl<T: Record> Record for Rect<T> {
    fn write(self, tape: &mut Vec<f64>) {
        <[T; 4]>::from(self).write(tape);
    }
}

impl Record for Body {
    fn write(self, tape: &mut Vec<f64>) {
        tape.push(codes::id(self));
    }
}

impl Record for Hit {
    fn write(self, tape: &mut Vec<f64>) {
        (self.body(), self.point(), self.normal(), self.time(), self.cell()).write(tape);
    }
}
