/** Ids. */

import * as check from "./check.js";

/**
 * The id of a body in a world, and in the copies made of it since. An unrelated world refuses it, bar a chance below one
 * in a million. It is never 0, and needs all 64 bits of a number.
 */
export type Body = number;

/** Ids as Rust's `to_bits()` and Python's `int(body)` give them, for a saved world that changes language. */
export const Body = {
  /** The number that the other languages know a body by. */
  toInt(body: Body): bigint {
    if (!Number.isSafeInteger(check.body(body))) check.refuse("the body", "an id that the world gave", body);
    return (BigInt(body) << 1n) | 1n;
  },

  /** The id that gave this number. Any other number gives an id that is in no world. */
  fromInt(n: bigint | number): Body {
    if (typeof n !== "bigint" && !Number.isSafeInteger(n)) check.refuse("n", "a bigint or an exact whole number", n);
    const bits = BigInt(n);
    return bits > 0n && bits % 2n === 1n ? Number(bits >> 1n) : NaN;
  },
};
