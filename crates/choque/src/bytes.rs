//! The numbers that a saved world is made of: LEB128, with signed ones zigzagged first.

use std::fmt::Display;

use integer_encoding::VarInt;

use crate::error::{Error, Result};

#[cfg(not(target_family = "wasm"))]
pub(crate) use crc32fast::hash as crc32;

/// The quicker crate has 16 KB of tables, which a browser would download.
#[cfg(target_family = "wasm")]
pub(crate) fn crc32(bytes: &[u8]) -> u32 {
    static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    CRC.checksum(bytes)
}

#[derive(Default)]
pub(crate) struct Writer(pub(crate) Vec<u8>);

impl Writer {
    #[inline]
    pub(crate) fn number(&mut self, number: impl VarInt) {
        let mut buffer = [0; 10];
        let len = self.0.len() + number.encode_var(&mut buffer);
        // A copy of fixed length is much the quicker.
        self.0.extend_from_slice(&buffer);
        self.0.truncate(len);
    }

    pub(crate) fn bytes(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }
}

pub(crate) struct Reader<'a>(pub(crate) &'a [u8]);

impl<'a> Reader<'a> {
    #[inline]
    pub(crate) fn number<T: VarInt>(&mut self) -> Result<T> {
        let Some((number, len)) = T::decode_var(self.0) else {
            return Err(impossible("a number is unfinished or too large"));
        };
        self.0 = &self.0[len..];
        Ok(number)
    }

    /// The length of a list, each of whose items takes at least a byte.
    pub(crate) fn count(&mut self) -> Result<usize> {
        let count = self.number::<u32>()? as usize;
        ensure(count <= self.0.len(), "a list is longer than the bytes that are left").map(|()| count)
    }

    pub(crate) fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.count()?).map(|_| read(self)).collect()
    }

    /// The item of a table that the next number is the index of.
    pub(crate) fn item_of<'t, T>(&mut self, table: &'t [T]) -> Result<&'t T> {
        table.get(self.number::<u32>()? as usize).ok_or_else(|| impossible("it names a shape that it lacks"))
    }

    pub(crate) fn bytes(&mut self, len: usize) -> Result<&'a [u8]> {
        self.0.split_off(..len).ok_or_else(|| impossible("it ends too early"))
    }
}

/// The error for bytes that pass their check, but that no world was saved as.
#[cold]
pub(crate) fn impossible(problem: impl Display) -> Error {
    Error::invalid("the saved world", format_args!("no world can have given it: {problem}"))
}

#[inline]
pub(crate) fn ensure(holds: bool, problem: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(impossible(problem)) }
}
