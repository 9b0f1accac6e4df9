// Writes a WebAssembly module as text. crates/choque-js/ts/decode.ts reads it, and describes the format.

const RANK_ZERO = "|".charCodeAt(0);
const SHORT_RANKS = 93;
const PREFIXES = ["", "}", "~"];

const textOfRank = (rank) =>
  PREFIXES[Math.floor(rank / SHORT_RANKS)] + String.fromCharCode(RANK_ZERO - (rank % SHORT_RANKS));

/** @type {(bytes: Uint8Array) => string} */
export function encode(bytes) {
  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte]++;
  const table = Buffer.from([...counts.keys()].sort((a, b) => counts[b] - counts[a]));
  const textOfByte = Array.from(counts, (_, byte) => textOfRank(table.indexOf(byte)));
  return table.toString("hex") + Array.from(bytes, (byte) => textOfByte[byte]).join("");
}
