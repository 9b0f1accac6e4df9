//! A tile layer's ids, decoded a band of rows at a time, so that bad data is refused in little memory.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::PAD_INDIFFERENT;
use choque::Rect;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::csv::Csv;
use super::tile::ID_BITS;
use crate::document::Node;
use crate::error::{Fault, Outcome, quoted, refuse};

/// Small enough to stay in the processor's cache. Bands are a multiple of `BAND_ROWS` high where they can be.
const BAND_CELLS: usize = 1 << 16;
const BAND_ROWS: usize = 32;
/// zstd keeps this much of its output at hand. Only its "ultra" levels ask for more.
const ZSTD_WINDOW: u64 = 32 << 20;

#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Csv,
    Base64,
    Zlib,
    Gzip,
    Zstd,
}

impl Encoding {
    pub(super) fn of(data: &Node<'_>) -> Outcome<Encoding> {
        Ok(match (data.filled("encoding"), data.filled("compression")) {
            (None | Some("csv"), _) => Encoding::Csv,
            (Some("base64"), None) => Encoding::Base64,
            (Some("base64"), Some("zlib")) => Encoding::Zlib,
            (Some("base64"), Some("gzip")) => Encoding::Gzip,
            (Some("base64"), Some("zstd")) => Encoding::Zstd,
            (Some("base64"), Some(other)) => {
                refuse!("the compression is {}, but must be gzip, zlib or zstd", quoted(other))
            }
            (Some(other), _) => refuse!("the encoding is {}, but must be csv or base64", quoted(other)),
        })
    }
}

/// A chunk, or the whole of a layer that has none.
pub(crate) struct Block<'a> {
    /// In cells. It is never empty.
    pub(crate) area: Rect<i32>,
    pub(super) encoding: Encoding,
    pub(super) text: &'a str,
}

/// Takes the first row of a band, and the band's ids.
type Visit<'a> = &'a mut dyn FnMut(i32, &[u32]) -> Outcome<()>;

impl Block<'_> {
    pub(crate) fn width(&self) -> usize {
        self.area.w as usize
    }

    pub(crate) fn cell_count(&self) -> u64 {
        self.area.w as u64 * self.area.h as u64
    }

    /// Its area, in the numbers that pixels are computed from.
    pub(crate) fn cells(&self) -> Rect {
        self.area.into()
    }

    pub(crate) fn for_each_band(&self, visit: Visit<'_>) -> Outcome<()> {
        let bytes = match self.encoding {
            Encoding::Csv => return self.stream(&mut Csv::new(self.text), visit),
            _ => unbase64(self.text)?,
        };
        let bytes = bytes.as_slice();
        let reader: Box<dyn Read> = match self.encoding {
            Encoding::Csv | Encoding::Base64 => Box::new(bytes),
            // Tiled tells these two apart by their headers, whichever the file names.
            Encoding::Zlib | Encoding::Gzip if bytes.starts_with(&[0x1f, 0x8b]) => {
                Box::new(GzDecoder::new(bytes))
            }
            Encoding::Zlib | Encoding::Gzip => Box::new(ZlibDecoder::new(bytes)),
            Encoding::Zstd => {
                Box::new(StreamingDecoder::new_with_max_window_size(bytes, ZSTD_WINDOW).map_err(damaged)?)
            }
        };
        self.stream(&mut Binary { reader, bytes: Vec::new() }, visit)
    }

    fn stream(&self, ids: &mut dyn Ids, visit: Visit<'_>) -> Outcome<()> {
        let Rect { y, w, h, .. } = self.area;
        let (width, expected) = (self.width(), self.cell_count() as usize);
        let rows = (BAND_CELLS / width).max(1);
        let rows = if rows > BAND_ROWS { rows - rows % BAND_ROWS } else { rows };
        let mut band = vec![0; expected.min(rows * width)];
        let mut done = 0;
        while done < expected {
            let band = &mut band[..(expected - done).min(rows * width)];
            let found = ids.read(band)?;
            if found < band.len() {
                refuse!("the data has {} tiles, but {w} x {h} needs {expected}", done + found);
            }
            // An empty cell may still carry flips.
            band.iter_mut().for_each(|id| *id = if *id & ID_BITS == 0 { 0 } else { *id });
            visit(y + (done / width) as i32, band)?;
            done += found;
        }
        if !ids.is_spent()? {
            refuse!("the data has more than the {expected} tiles of {w} x {h}");
        }
        Ok(())
    }
}

fn damaged(error: impl std::fmt::Display) -> Fault {
    Fault::new(format!("the compressed data cannot be unpacked: {error}"))
}

fn unbase64(text: &str) -> Outcome<Vec<u8>> {
    #[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
    let engine = base64::engine::Simd::standard(PAD_INDIFFERENT);
    #[cfg(not(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon"))))]
    let engine = base64::engine::GeneralPurpose::new(&base64::alphabet::STANDARD, PAD_INDIFFERENT);
    let decode = |text: &[u8]| engine.decode(text);
    let unwrapped = || text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect::<Vec<u8>>();
    decode(text.trim_ascii().as_bytes())
        .or_else(|_| decode(&unwrapped()))
        .map_err(|error| Fault::new(format!("the data is not base64: {error}")))
}

pub(super) trait Ids {
    /// Fills as much of `ids` as there is data for, and says how much that was.
    fn read(&mut self, ids: &mut [u32]) -> Outcome<usize>;

    fn is_spent(&mut self) -> Outcome<bool> {
        Ok(self.read(&mut [0])? == 0)
    }
}

struct Binary<'a> {
    reader: Box<dyn Read + 'a>,
    bytes: Vec<u8>,
}

impl Binary<'_> {
    fn take(&mut self, wanted: usize) -> Outcome<&[u8]> {
        self.bytes.resize(wanted, 0);
        let mut filled = 0;
        while filled < wanted {
            match self.reader.read(&mut self.bytes[filled..]) {
                Ok(0) => break,
                Ok(more) => filled += more,
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                    refuse!("the data is cut short")
                }
                Err(error) => return Err(damaged(error)),
            }
        }
        Ok(&self.bytes[..filled])
    }
}

impl Ids for Binary<'_> {
    fn read(&mut self, ids: &mut [u32]) -> Outcome<usize> {
        let words = self.take(4 * ids.len())?.as_chunks().0;
        ids.iter_mut().zip(words).for_each(|(id, &word)| *id = u32::from_le_bytes(word));
        Ok(words.len())
    }

    fn is_spent(&mut self) -> Outcome<bool> {
        Ok(self.take(1)?.is_empty())
    }
}
