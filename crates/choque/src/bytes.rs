//! The numbers that a saved world is made of: LEB128, with signed ones zigzagged first.

use std::fmt::Display;

use crate::error::{Error, Result};

/// An integer type, with its mapping to the unsigned numbers that are written.
pub(crate) trait Number: Sized {
    fn to_unsigned(self) -> u64;
    fn from_unsigned(unsigned: u64) -> Option<Self>;
}

macro_rules! numbers {
    ($($type:ty),*: $to:expr, $from:expr) => {$(
        impl Number for $type {
            #[inline]
            fn to_unsigned(self) -> u64 {
                $to(self as _)
            }

            #[inline]
            fn from_unsigned(unsigned: u64) -> Option<Self> {
                $from(unsigned).try_into().ok()
            }
        }
    )*};
}

numbers!(u8, u32, usize: |number: u64| number, |unsigned: u64| unsigned);
numbers!(i32, i64: |number: i64| (number << 1 ^ number >> 63) as u64, |unsigned: u64| (unsigned >> 1) as i64 ^ -(unsigned as i64 & 1));

/// LEB128's continuation bit, in each of eight bytes.
const MORE: u64 = 0x8080_8080_8080_8080;

#[derive(Default)]
pub(crate) struct Writer(pub(crate) Vec<u8>);

impl Writer {
    /// Writes a number of at most 35 bits. Past two bytes the length is hard to predict, so those take no branch.
    #[inline(always)]
    pub(crate) fn number(&mut self, number: impl Number) {
        let number = number.to_unsigned();
        debug_assert!(number < 1 << 35);
        if number < 0x80 {
            return self.0.push(number as u8);
        }
        if number < 0x4000 {
            return self.bytes(&[number as u8 | 0x80, (number >> 7) as u8]);
        }
        let spread = (0..5).fold(0, |bytes, at| bytes | number << at & 0x7F << (8 * at));
        let more = spread.ilog2() / 8;
        let len = self.0.len() + more as usize + 1;
        self.bytes(&(spread | MORE >> (64 - 8 * more)).to_le_bytes());
        self.0.truncate(len);
    }

    #[inline]
    pub(crate) fn bytes(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }
}

pub(crate) struct Reader<'a>(pub(crate) &'a [u8]);

impl<'a> Reader<'a> {
    #[inline(always)]
    pub(crate) fn number<T: Number>(&mut self) -> Result<T> {
        self.unsigned()
            .and_then(T::from_unsigned)
            .ok_or_else(|| impossible("a number is unfinished or too large"))
    }

    #[inline(always)]
    fn unsigned(&mut self) -> Option<u64> {
        let mut number = 0;
        for at in 0..5 {
            let byte = *self.0.get(at)?;
            number |= u64::from(byte & 0x7F) << (7 * at);
            if byte < 0x80 {
                self.0 = &self.0[at + 1..];
                return Some(number);
            }
        }
        None
    }

    /// Reads a list's length. Each item takes at least a byte, so a length beyond the input is an error.
    #[inline]
    pub(crate) fn count(&mut self) -> Result<usize> {
        let count = self.number::<u32>()? as usize;
        ensure(count <= self.0.len(), "a list is longer than the bytes that are left").map(|()| count)
    }

    pub(crate) fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.count()?).map(|_| read(self)).collect()
    }

    /// Reads an index, and gives that item of the table.
    pub(crate) fn item_of<'t, T>(&mut self, table: &'t [T]) -> Result<&'t T> {
        table.get(self.number::<u32>()? as usize).ok_or_else(|| impossible("it names a shape that it lacks"))
    }

    pub(crate) fn bytes(&mut self, len: usize) -> Result<&'a [u8]> {
        self.0.split_off(..len).ok_or_else(|| impossible("it ends too early"))
    }
}

/// The error for bytes that pass the CRC, but that no world could have been saved as.
#[cold]
pub(crate) fn impossible(problem: impl Display) -> Error {
    Error::invalid("the saved world", format_args!("no world can have given it: {problem}"))
}

#[inline]
pub(crate) fn ensure(holds: bool, problem: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(impossible(problem)) }
}

#[test]
fn numbers_are_leb128() {
    let cases: [(i64, &[u8]); 5] = [
        (0, &[0]),
        (-64, &[127]),
        (64, &[128, 1]),
        (-312_243, &[0xE5, 0x8E, 0x26]),
        (1 << 31, &[128, 128, 128, 128, 16]),
    ];
    for (number, bytes) in cases {
        let mut out = Writer::default();
        out.number(number);
        assert_eq!((&out.0[..], Reader(bytes).number()), (bytes, Ok(number)));
        assert!(Reader(&bytes[..bytes.len() - 1]).number::<i64>().is_err());
    }
    assert!(Reader(cases[4].1).number::<i32>().is_err() && Reader(&[128, 2]).number::<u8>().is_err());
    assert!(Reader(&[128, 128, 128, 128, 128, 1, 0, 0, 0]).number::<i64>().is_err());
}
