import assert from "node:assert/strict";
import test from "node:test";

import { hitbox, Mask } from "../dist/index.js";
import { seeded } from "./random.js";

const gridOf = (mask) =>
  Array.from({ length: mask.size[1] }, (_, y) => Array.from({ length: mask.size[0] }, (_, x) => +mask.get(x, y)));
const picture = (width, ...pixels) => ({
  data: Uint8ClampedArray.from(pixels.flat()),
  width,
  height: pixels.length / width,
});
const [CLEAR, FAINT, RED, PINK] = [
  [0, 0, 0, 0],
  [9, 9, 9, 100],
  [255, 0, 0, 255],
  [255, 0, 250, 255],
];

test("masks overlap as their pixels do", () => {
  const below = seeded(3);
  const [a, b] = [
    [70, 9],
    [20, 6],
  ].map(([w, h]) => Array.from({ length: h }, () => Array.from({ length: w }, () => below(5) === 0)));
  const [first, second] = [new Mask(a), new Mask(b)];
  for (let round = 0; round < 300; round++) {
    const [dx, dy] = [below(100) - 25, below(20) - 8];
    const area = b.flatMap((row, y) => row.filter((solid, x) => solid && a[y + dy]?.[x + dx])).length;
    assert.deepEqual([first.overlapArea(second, [dx, dy]), first.overlaps(second, { x: dx, y: dy })], [area, area > 0]);
  }
});

test("a mask is measured, flipped and scaled", () => {
  const mask = new Mask([
    [0, 0.5, 256],
    [0, 0, -1],
  ]);
  assert.deepEqual([mask.size, mask.count(), mask.bounds()], [[3, 2], 3, { x: 1, y: 0, w: 2, h: 2 }]);
  assert.deepEqual(gridOf(mask.flipped({ x: true })), [
    [1, 1, 0],
    [1, 0, 0],
  ]);
  assert.deepEqual(gridOf(mask.flipped({ y: true })), [
    [0, 0, 1],
    [0, 1, 1],
  ]);
  assert.deepEqual(gridOf(mask.scaled(6, 2)), [
    [0, 0, 1, 1, 1, 1],
    [0, 0, 0, 0, 1, 1],
  ]);
  assert.equal(new Mask([[0]]).bounds(), null);
});

test("a picture is solid by its alpha and its background", () => {
  const image = picture(4, CLEAR, FAINT, RED, PINK);
  assert.deepEqual(gridOf(Mask.fromImage(image)), [[0, 0, 1, 1]]);
  assert.deepEqual(gridOf(Mask.fromImage(image, { threshold: 100 })), [[0, 1, 1, 1]]);
  assert.deepEqual(gridOf(Mask.fromImage(image, { background: [255, 0, 255], tolerance: 5 })), [[0, 0, 1, 0]]);
  assert.deepEqual(gridOf(Mask.fromImage(picture(3, 7, 0, 7))), [[0, 1, 0]]);
  assert.deepEqual(gridOf(Mask.fromImage(picture(3, 7, 0, 7), { background: "none" })), [[1, 1, 1]]);
});

test("a hitbox goes around all frames", () => {
  const frames = [picture(4, CLEAR, RED, CLEAR, CLEAR), picture(4, CLEAR, CLEAR, RED, CLEAR)];
  assert.deepEqual(hitbox(frames[0]), { x: 1, y: 0, w: 1, h: 1 });
  assert.deepEqual(hitbox(frames), { x: 1, y: 0, w: 2, h: 1 });
  assert.deepEqual([hitbox(picture(1, CLEAR)), hitbox([])], [null, null]);
});
