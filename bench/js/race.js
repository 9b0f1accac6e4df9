// Timing contestants turn and turn about, and the random numbers of the scenes.

const [LEAST_ROUNDS, BUDGET_MS] = process.argv.includes("--quick") ? [5, 300] : [9, 1000];

/** Prints the median time of our work and of the fastest peer's, each divided by `count`. */
export function race({ row, scene, peer, target, count }, ours, ...theirs) {
  const contestants = [ours, ...theirs];
  const times = contestants.map(() => []);
  const start = performance.now();
  while (times[0].length < LEAST_ROUNDS || performance.now() - start < BUDGET_MS) {
    contestants.forEach((run, at) => {
      const before = performance.now();
      run();
      times[at].push(performance.now() - before);
    });
  }
  const [ours_ns, ...peers] = times.map((list) => (list.sort((a, b) => a - b)[list.length >> 1] * 1e6) / count);
  console.log(JSON.stringify({ row, scene, peer, target, ours_ns, peer_ns: Math.min(...peers) }));
}

/** Park and Miller's generator, for numbers from 0 to 1. */
export function random(seed) {
  let state = 1 + seed * 7919;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

export const countName = (count) => (count < 1000 ? `${count}` : `${count / 1000}k`);
