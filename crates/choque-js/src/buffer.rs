//! Results as a run of numbers, which `ts/buffer.ts` reads straight from memory before the next call.

use std::cell::Cell;

use choque::{Body, Hit, Rect};

use crate::codes;

/// The address of a result's first number.
pub(crate) type Address = *const f64;

thread_local! {
    /// It is taken and not borrowed, since a call that runs out of memory would never end the borrow.
    static ROOM: Cell<Vec<f64>> = const { Cell::new(Vec::new()) };
}

pub(crate) fn output(result: impl Output) -> Address {
    ROOM.with(|room| {
        let mut buffer = Buffer { room: room.take(), len: 0 };
        result.write(&mut buffer);
        let address = buffer.room.as_ptr();
        // What it replaces is empty.
        std::mem::forget(room.replace(buffer.room));
        address
    })
}

/// A missing number.
const NONE: f64 = f64::NAN;

/// A `Vec` would append a few numbers with `memory.copy`, which is a call out of WebAssembly.
pub(crate) struct Buffer {
    room: Vec<f64>,
    len: usize,
}

impl Buffer {
    /// Appends numbers, and gives the place of the first.
    #[inline(always)]
    pub(crate) fn put<const N: usize>(&mut self, numbers: [f64; N]) -> usize {
        let start = self.len;
        self.len += N;
        if self.len > self.room.len() {
            self.grow();
        }
        self.set(start, numbers);
        start
    }

    #[inline(always)]
    pub(crate) fn set<const N: usize>(&mut self, start: usize, numbers: [f64; N]) {
        *self.room[start..].first_chunk_mut().expect("they have been put") = numbers;
    }

    #[cold]
    fn grow(&mut self) {
        self.room.resize(self.len + 1024, 0.0);
    }
}

/// What can go on a buffer.
pub(crate) trait Output {
    fn write(self, buffer: &mut Buffer);
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Output for $number {
            #[inline]
            fn write(self, buffer: &mut Buffer) {
                buffer.put([self.into()]);
            }
        }
    )*};
}

numbers!(f64, i32, u32, bool);

macro_rules! tuple {
    ($($part:ident $index:tt),*) => {
        impl<$($part: Output),*> Output for ($($part,)*) {
            fn write(self, buffer: &mut Buffer) {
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
    fn write(self, buffer: &mut Buffer) {
        self.into_iter().for_each(|item| item.write(buffer));
    }
}

/// Numbers that are written at once, which is quicker than as an array.
pub(crate) struct Row<const N: usize>(pub(crate) [f64; N]);

impl<const N: usize> Output for Row<N> {
    #[inline]
    fn write(self, buffer: &mut Buffer) {
        buffer.put(self.0);
    }
}

/// 0, or 1 and the value.
impl<T: Output> Output for Option<T> {
    fn write(self, buffer: &mut Buffer) {
        List(self).write(buffer);
    }
}

/// The number of items, then each.
pub(crate) struct List<I>(pub(crate) I);

impl<I: IntoIterator<Item: Output>> Output for List<I> {
    fn write(self, buffer: &mut Buffer) {
        let (head, mut count) = (buffer.put([0.0]), 0_u32);
        self.0.into_iter().for_each(|item| {
            item.write(buffer);
            count += 1;
        });
        buffer.set(head, [count.into()]);
    }
}

impl<T: Output + Copy> Output for &[T] {
    fn write(self, buffer: &mut Buffer) {
        List(self.iter().copied()).write(buffer);
    }
}

impl<T: Into<f64>> Output for Rect<T> {
    #[inline]
    fn write(self, buffer: &mut Buffer) {
        buffer.put([self.x.into(), self.y.into(), self.w.into(), self.h.into()]);
    }
}

impl Output for Body {
    fn write(self, buffer: &mut Buffer) {
        buffer.put([codes::id(self)]);
    }
}

impl Output for Hit {
    fn write(self, buffer: &mut Buffer) {
        let ((x, y), (normal_x, normal_y)) = (self.point(), self.normal());
        let (col, row) = self.cell().map_or((NONE, NONE), |(col, row)| (col.into(), row.into()));
        buffer.put([self.body().map_or(NONE, codes::id), x, y, normal_x, normal_y, self.time(), col, row]);
    }
}
