// All pairs of boxes in a `Float32Array`, beside flatbush.

import Flatbush from "flatbush";

import { pairs as ours } from "../../crates/choque-js/dist/index.js";
import { countName, race, random } from "./race.js";

/** On a grid of quarter pixels, so that no sum is rounded. */
function uniform(count, seed) {
  const [next, side] = [random(seed), Math.sqrt(800 * count)];
  const length = (_, at) => (at % 4 < 2 ? next() * side : 8 + 24 * next());
  return Float32Array.from({ length: 4 * count }, length).map((value) => Math.round(4 * value) / 4);
}

function theirs(boxes, nodeSize) {
  const [count, found] = [boxes.length / 4, []];
  const index = new Flatbush(count, nodeSize, Float32Array);
  for (let at = 0; at < boxes.length; at += 4) {
    index.add(boxes[at], boxes[at + 1], boxes[at] + boxes[at + 2], boxes[at + 1] + boxes[at + 3]);
  }
  index.finish();
  let i = 0;
  const keep = (j) => {
    if (i < j) found.push(i, j);
    return false;
  };
  for (; i < count; i++) {
    // It counts touching as colliding, so the box is an eighth of a pixel smaller.
    const [x, y] = [boxes[4 * i], boxes[4 * i + 1]];
    index.search(x + 0.125, y + 0.125, x + boxes[4 * i + 2] - 0.125, y + boxes[4 * i + 3] - 0.125, keep);
  }
  return found;
}

const sorted = (list) =>
  Float64Array.from({ length: list.length / 2 }, (_, at) => list[2 * at] * 2 ** 20 + list[2 * at + 1]).sort();

export function pairs() {
  for (const count of [1000, 10_000, 100_000]) {
    // Small scenes take turns, or the branch predictor would learn the one.
    const sets = Array.from({ length: Math.max(20_000 / count, 1) }, (_, seed) => uniform(count, seed + 1));
    if (sorted(ours(sets[0])).join() !== sorted(theirs(sets[0], 16)).join()) throw new Error("flatbush disagrees");
    const each = (search, nodeSize) => () => sets.forEach((boxes) => search(boxes, nodeSize));
    const labels = { row: "js-pairs", scene: countName(count), peer: "flatbush", target: 15, count: sets.length };
    race(labels, each(ours), each(theirs, 8), each(theirs, 16));
  }
}
