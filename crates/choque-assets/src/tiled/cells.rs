//! A tile layer's ids, decoded a band of rows at a time, so that bad data is refused in little memory.

use std::io::{self, BufReader, Read};

use choque::Rect;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::csv::Csv;
use super::schema::{Data, Layer};
use crate::error::{Fault, Outcome, quoted, refuse};
use crate::map::tidy_id;
use crate::text;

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
    pub(super) fn of(layer: &Layer<'_>) -> Outcome<Encoding> {
        Ok(match (layer.encoding.as_deref(), layer.compression.as_deref()) {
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
pub(super) struct Block<'a> {
    /// In cells. It is never empty.
    pub(super) area: Rect<i32>,
    pub(super) encoding: Encoding,
    pub(super) data: &'a Data<'a>,
    pub(super) is_chunk: bool,
}

/// Takes the first row of a band, and the band's ids.
type Visit<'a> = &'a mut dyn FnMut(i32, &[u32]) -> Outcome<()>;

impl Block<'_> {
    pub(super) fn width(&self) -> usize {
        self.area.w as usize
    }

    fn cell_count(&self) -> u64 {
        self.area.w as u64 * self.area.h as u64
    }

    /// Whether its data is too short to hold its cells, however well they are packed.
    pub(super) fn is_surely_short(&self) -> bool {
        let cells_a_letter = match self.encoding {
            Encoding::Csv | Encoding::Base64 => 1,
            // Deflate shrinks by at most 1,032 to 1, and a letter of base64 is 3/16 of an id.
            Encoding::Zlib | Encoding::Gzip => 194,
            Encoding::Zstd => return false,
        };
        self.data.text.len() as u64 * cells_a_letter < self.cell_count()
    }

    pub(super) fn for_each_band(&self, visit: Visit<'_>) -> Outcome<()> {
        let bytes = match self.encoding {
            Encoding::Csv => return self.stream(&mut Csv::new(&self.data.text, self.data.is_array), visit),
            _ => text::base64(self.data.text.trim_ascii())?,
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
        // Inflating is quickest in large pieces.
        let reader = BufReader::with_capacity(4 * BAND_CELLS.min(self.cell_count() as usize), reader);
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

trait Ids {
    /// Fills as much of `ids` as there is data for, and says how much that was.
    fn read(&mut self, ids: &mut [u32]) -> Outcome<usize>;

    fn is_spent(&mut self) -> Outcome<bool> {
        Ok(self.read(&mut [0])? == 0)
    }
}

impl Ids for Csv<'_> {
    fn read(&mut self, ids: &mut [u32]) -> Outcome<usize> {
        self.fill(ids)
    }
}

struct Binary<'a> {
    reader: BufReader<Box<dyn Read + 'a>>,
    bytes: Vec<u8>,
}

impl Binary<'_> {
    fn take(&mut self, wanted: usize) -> Outcome<&[u8]> {
        self.bytes.clear();
        self.bytes.reserve(wanted);
        match self.reader.by_ref().take(wanted as u64).read_to_end(&mut self.bytes) {
            Ok(_) => Ok(&self.bytes),
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => refuse!("the data is cut short"),
            Err(error) => Err(damaged(error)),
        }
    }
}

impl Ids for Binary<'_> {
    fn read(&mut self, ids: &mut [u32]) -> Outcome<usize> {
        let words = self.take(4 * ids.len())?.as_chunks().0;
        ids.iter_mut().zip(words).for_each(|(id, &word)| *id = tidy_id(u32::from_le_bytes(word)));
        Ok(words.len())
    }

    fn is_spent(&mut self) -> Outcome<bool> {
        Ok(self.take(1)?.is_empty())
    }
}
