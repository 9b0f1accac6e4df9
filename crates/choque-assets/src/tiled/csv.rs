//! Tile ids as text. Most are a few digits and a comma, and those are found 64 bytes at a time.

use super::fields::signed_id;
use crate::error::{Outcome, quoted, refuse};
use crate::map::tidy_id;
use crate::text::whole;

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
const WINDOW: usize = 64;

pub(super) struct Csv<'a> {
    rest: &'a str,
    /// Whether negative ids are allowed.
    signed: bool,
}

impl<'a> Csv<'a> {
    pub(super) fn new(text: &'a str, signed: bool) -> Csv<'a> {
        Csv { rest: text, signed }
    }

    /// Fills as much of `ids` as there is text for, and says how much that was.
    pub(super) fn fill(&mut self, ids: &mut [u32]) -> Outcome<usize> {
        let mut count = 0;
        while count < ids.len() {
            count += match self.plain_ids(&mut ids[count..]) {
                0 => {
                    let Some(id) = self.any_id()? else { break };
                    ids[count] = tidy_id(id);
                    1
                }
                found => found,
            };
        }
        Ok(count)
    }

    /// Reads ids of up to four digits that have a comma straight after, and at most a space before.
    fn plain_ids(&mut self, ids: &mut [u32]) -> usize {
        let Some(window) = self.rest.as_bytes().first_chunk::<{ WINDOW + 4 }>() else { return 0 };
        let mut ends = non_digits(window);
        let (mut start, mut count) = (0, 0);
        while ends != 0 && count < ids.len() {
            let end = ends.trailing_zeros() as usize;
            ends &= ends - 1;
            if window[end] == b',' && (1..=4).contains(&(end - start)) {
                let digits = window[start % WINDOW..].first_chunk().copied().unwrap_or_default();
                ids[count] = number(digits, end - start);
                count += 1;
            } else if end > start || window[end] != b' ' {
                break;
            }
            start = end + 1;
        }
        self.rest = &self.rest[start..];
        count
    }

    fn any_id(&mut self) -> Outcome<Option<u32>> {
        let rest = self.rest.trim_ascii_start();
        if rest.is_empty() {
            return Ok(None);
        }
        let end = rest.bytes().position(|byte| byte == b',' || byte.is_ascii_whitespace());
        let (token, rest) = rest.split_at(end.unwrap_or(rest.len()));
        let rest = rest.trim_ascii_start();
        self.rest = rest.strip_prefix(',').unwrap_or(rest);
        match token.parse().ok().or_else(|| if self.signed { signed_id(token) } else { whole(token) }) {
            None => refuse!("the data holds {}, which is not a tile id", quoted(token)),
            id => Ok(id),
        }
    }
}

/// A bit for each of the window's bytes that is not a digit.
fn non_digits(window: &[u8; WINDOW + 4]) -> u64 {
    window.as_chunks().0.iter().rev().fold(0, |bits, &bytes| {
        let values = u64::from_le_bytes(bytes) ^ (EACH_BYTE * u64::from(b'0'));
        let above_nine =
            (((values & (EACH_BYTE * 0x7f)) + EACH_BYTE * (0x80 - 10)) | values) & (EACH_BYTE * 0x80);
        // The product gathers each byte's top bit into the last byte.
        bits << 8 | above_nine.wrapping_mul(0x0002_0408_1020_4081) >> 56
    })
}

/// Pads the first `length` digits to four with leading zeros, joins them in pairs, and then the pairs.
fn number(digits: [u8; 4], length: usize) -> u32 {
    let digits = (u32::from_le_bytes(digits) & 0x0f0f_0f0f) << (32 - 8 * length);
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff;
    (pairs & 0xff) * 100 + (pairs >> 16)
}
