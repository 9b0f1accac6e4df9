//! Little-endian numbers and text, and zlib.

use std::io::Read;

use flate2::bufread::ZlibDecoder;

use crate::error::{Outcome, refuse};

pub(super) struct Cursor<'a>(pub(super) &'a [u8]);

impl<'a> Cursor<'a> {
    pub(super) fn part(&mut self, length: usize) -> Outcome<Cursor<'a>> {
        let Some(part) = self.0.split_off(..length) else {
            refuse!("the Aseprite file is damaged or cut short")
        };
        Ok(Cursor(part))
    }

    /// A part that starts with its own length.
    pub(super) fn sized_part(&mut self) -> Outcome<Cursor<'a>> {
        let length = self.dword()? as usize;
        self.part(length.saturating_sub(4))
    }

    pub(super) fn skip(&mut self, length: usize) -> Outcome<&mut Self> {
        self.part(length).map(|_| self)
    }

    pub(super) fn bytes<const N: usize>(&mut self) -> Outcome<[u8; N]> {
        self.part(N).map(|part| std::array::from_fn(|index| part.0[index]))
    }

    pub(super) fn byte(&mut self) -> Outcome<u8> {
        self.bytes().map(u8::from_le_bytes)
    }

    pub(super) fn word(&mut self) -> Outcome<u16> {
        self.bytes().map(u16::from_le_bytes)
    }

    pub(super) fn dword(&mut self) -> Outcome<u32> {
        self.bytes().map(u32::from_le_bytes)
    }

    pub(super) fn words<const N: usize>(&mut self) -> Outcome<[u16; N]> {
        self.part(2 * N)
            .map(|part| std::array::from_fn(|index| u16::from_le_bytes(part.0.as_chunks().0[index])))
    }

    pub(super) fn dwords<const N: usize>(&mut self) -> Outcome<[u32; N]> {
        self.part(4 * N)
            .map(|part| std::array::from_fn(|index| u32::from_le_bytes(part.0.as_chunks().0[index])))
    }

    pub(super) fn text(&mut self) -> Outcome<String> {
        let length = self.word()?;
        Ok(String::from_utf8_lossy(self.part(length.into())?.0).into_owned())
    }
}

/// Exactly `length` bytes, which the caller has found room for.
pub(super) fn inflate(data: &[u8], length: usize) -> Outcome<Vec<u8>> {
    let mut bytes = Vec::with_capacity(length + 1);
    match ZlibDecoder::new(data).take(length as u64 + 1).read_to_end(&mut bytes) {
        Ok(read) if read == length => Ok(bytes),
        _ => refuse!("the Aseprite file is damaged: its pixels can't be unpacked"),
    }
}
