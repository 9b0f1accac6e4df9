/** Whole numbers below a limit, the same ones for the same seed. */
export function seeded(seed) {
  return (limit) => (seed = (seed * 48271) % 2147483647) % limit;
}
