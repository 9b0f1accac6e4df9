/** The island's size and its hills. */

import { Mask } from "choque";

export const [WIDTH, HEIGHT, SEA_LEVEL] = [480, 270, 250];

/** Numbers from 0 to 1. The same seed gives the same game. */
export function seeded(seed: number): () => number {
  let state = Math.imul(seed, 0x9e3779b9);
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** Rolling ground, with a peak between the tanks and a shore at each end. */
export function hills(random: () => number): Mask {
  const [long, short, peak] = [random() * 7, random() * 7, 45 + random() * 40];
  const tops = Array.from({ length: WIDTH }, (_, x) => {
    const rolling = 16 * Math.sin(x / 37 + long) + 5 * Math.sin(x / 16 + short);
    const middle = (2 * x) / WIDTH - 1;
    return 195 - rolling - peak * Math.exp(-24 * middle ** 2) + 90 * middle ** 16;
  });
  return new Mask(Array.from({ length: HEIGHT }, (_, y) => tops.map((top) => y >= top)));
}
