//! Packs a WebAssembly module to two thirds of what gzip makes of it.
//!
//! Its bytes are sorted into streams of opcodes, locals, constants and so on, which LZMA then compresses. A packed
//! module is the length of each stream, and then the LZMA of them all.

mod streams;

#[cfg(not(target_family = "wasm"))]
use std::io::{Read, Write};

use lzma_rust2::LzmaReader;
#[cfg(target_family = "wasm")]
use lzma_rust2::Read;

use crate::streams::STREAMS;

/// The usual allocator would be a third of this module, which runs once or twice and allocates a few buffers.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: lol_alloc::LeakingPageAllocator = lol_alloc::LeakingPageAllocator;

/// LZMA's `lc`, `lp` and `pb`. Nothing in the streams is aligned, so only the byte before tells anything.
const CONTEXT_BITS: [u32; 3] = [2, 0, 0];
const WINDOW: u32 = 1 << 20;

/// The bytes that [`unpack`] takes.
#[cfg(not(target_family = "wasm"))]
pub fn pack(module: &[u8]) -> std::io::Result<Vec<u8>> {
    let streams = streams::split(module);
    let lengths = streams.iter().flat_map(|stream| (stream.len() as u32).to_le_bytes()).collect();
    let mut options = lzma_rust2::LzmaOptions::with_preset(9);
    [options.lc, options.lp, options.pb] = CONTEXT_BITS;
    (options.dict_size, options.nice_len) = (WINDOW, lzma_rust2::LzmaOptions::NICE_LEN_MAX);
    let mut writer = lzma_rust2::LzmaWriter::new_no_header(lengths, &options, false)?;
    writer.write_all(&streams.concat())?;
    writer.finish()
}

/// The module that was packed, or `None` if the bytes were cut short.
#[cfg_attr(target_family = "wasm", wasm_bindgen::prelude::wasm_bindgen)]
pub fn unpack(packed: &[u8]) -> Option<Vec<u8>> {
    let (header, compressed) = packed.split_at_checked(4 * STREAMS)?;
    let lengths = header.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes) as usize);
    let (mut all, [lc, lp, pb]) = (vec![0; lengths.clone().sum()], CONTEXT_BITS);
    let mut reader = LzmaReader::new(compressed, all.len() as u64, lc, lp, pb, WINDOW, None).ok()?;
    reader.read_exact(&mut all).ok()?;
    let (mut streams, mut rest) = ([&[][..]; STREAMS], &all[..]);
    for (stream, length) in streams.iter_mut().zip(lengths) {
        *stream = rest.split_off(..length)?;
    }
    Some(streams::join(streams, all.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_bytes_come_back_whatever_they_make_of_the_code_section() {
        let mut rng = fastrand::Rng::with_seed(1);
        for length in (0..40).chain([3000; 20]) {
            let mut module = b"\0asm\x01\0\0\0\x0a\xff\x7f\x7f\x70\0".to_vec();
            module.extend(std::iter::repeat_with(|| rng.u8(..) >> rng.u8(..3)).take(length));
            module.truncate(length);
            assert_eq!(unpack(&pack(&module).unwrap()), Some(module));
        }
    }

    #[test]
    fn cut_bytes_give_nothing() {
        let packed = pack(&(0..=255).collect::<Vec<_>>()).unwrap();
        assert_eq!([unpack(&packed[..9]), unpack(&packed[..packed.len() / 2])], [None, None]);
    }
}
