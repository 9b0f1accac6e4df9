//! A hash that is the same on every platform, which `std::hash` does not promise.

#[cfg(not(target_family = "wasm"))]
pub(crate) use crc32fast::hash as crc32;

/// The sum that `crc32fast` gives, whose tables would add 15 KB to the download. These are made at the first use.
#[cfg(target_family = "wasm")]
pub(crate) fn crc32(bytes: &[u8]) -> u32 {
    type Crc = crc::Crc<u32, crc::Table<16>>;
    static CRC: std::sync::OnceLock<Box<Crc>> = std::sync::OnceLock::new();
    CRC.get_or_init(|| Box::new(Crc::new(&crc::CRC_32_ISO_HDLC))).checksum(bytes)
}

#[derive(Clone, Copy, Default)]
#[must_use]
pub(crate) struct Digest(u64);

impl Digest {
    /// Mixes in a word. Each step is a bijection, so a change to any one word always changes the result.
    #[inline]
    pub(crate) fn word(self, word: u64) -> Self {
        let mixed = (self.0 ^ word).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        Self(mixed ^ mixed >> 29)
    }

    #[inline]
    pub(crate) fn words(self, words: impl IntoIterator<Item = u64>) -> Self {
        words.into_iter().fold(self, Self::word)
    }

    /// The hash. One more round mixes the last word as well as the others, so that digests can be added up.
    #[inline]
    pub(crate) fn finish(self) -> u64 {
        self.word(0).0
    }
}

/// One digest for a set. It ignores order, and an edit can take out the old member and put in the new.
pub(crate) fn sum(digests: impl IntoIterator<Item = u64>) -> u64 {
    digests.into_iter().fold(0, u64::wrapping_add)
}
