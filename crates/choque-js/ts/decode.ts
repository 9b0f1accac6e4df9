/**
 * From an inlined module to its bytes. With no file to fetch, a bundler needs no set-up and an import no `await`.
 *
 * The text is printable ASCII, so neither a minifier nor a page's character set can change it. A byte is always written
 * the same way, so gzip still finds the module's repeats, which base64 would hide.
 *
 * The text starts with the 256 bytes in hex, the most frequent first, and a byte's rank is its place in that table. The
 * first 93 ranks are one character each, from "|" down to " ". A "}" before the character adds 93, and a "~" 186.
 * `web/tools/encode.js` writes it.
 */

const TABLE_LENGTH = 512;
const RANK_ZERO = "|".charCodeAt(0);
const SHORT_RANKS = 93;

export function decode(text: string): Uint8Array<ArrayBuffer> {
  const table = Uint8Array.from({ length: 256 }, (_, rank) => parseInt(text.slice(2 * rank, 2 * rank + 2), 16));
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let at = TABLE_LENGTH; at < text.length; at++) {
    let rank = RANK_ZERO - text.charCodeAt(at);
    if (rank < 0) rank = -rank * SHORT_RANKS + RANK_ZERO - text.charCodeAt(++at);
    bytes[length++] = table[rank];
  }
  return bytes.subarray(0, length);
}
