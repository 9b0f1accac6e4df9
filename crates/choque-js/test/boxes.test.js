import assert from "node:assert/strict";
import test from "node:test";

import { explain, hayColision, overlaps, pairs, sweep } from "../dist/index.js";
import { kernel } from "../dist/wasm.js";
import { seeded } from "./random.js";

const collide = ([xa, ya, wa, ha], [xb, yb, wb, hb]) => xa < xb + wb && xb < xa + wa && ya < yb + hb && yb < ya + ha;
const boxes = (count, below) =>
  Array.from({ length: count }, () => [below(300) - 100, below(300), below(24), below(24)]);
const sorted = (flat) =>
  Array.from({ length: flat.length / 2 }, (_, k) => [flat[2 * k], flat[2 * k + 1]]).sort(
    (p, q) => p[0] - q[0] || p[1] - q[1],
  );
const bruteForce = (a, b) =>
  a.flatMap((p, i) => (b ?? a).flatMap((q, j) => ((b || i < j) && collide(p, q) ? [[i, j]] : [])));

test("every test of two boxes agrees with the formula", () => {
  const below = seeded(1);
  for (let round = 0; round < 2000; round++) {
    const [a, b] = [0, 1].map(() => [below(6), below(6), below(5), below(5)]);
    assert.deepEqual([overlaps(a, b), hayColision(...a, ...b), explain(a, b).collide], Array(3).fill(collide(a, b)));
  }
});

test("a box comes in any of its forms", () => {
  for (const a of [
    [0, 1, 2, 3],
    Int16Array.of(0, 1, 2, 3),
    { x: 0, y: 1, w: 2, h: 3 },
    { x: 0, y: 1, width: 2, height: 3 },
  ]) {
    assert.deepEqual(explain(a, [-9, -9, 99, 99]).overlap, [2, 3]);
  }
});

test("explain gives the working", () => {
  const why = explain([0, 0, 10, 10], [6, 13, 10, 10]);
  assert.deepEqual(why, {
    x: true,
    y: false,
    collide: false,
    overlap: [4, 0],
    gap: [0, 3],
    inequalities: [true, true, true, false],
  });
  assert.match(String(why), /yB < yA \+ hA: +13 < 0 \+ 10 +is false/);
});

test("a sweep finds a thin wall at any speed", () => {
  assert.deepEqual(sweep([0, 0, 4, 4], 200, 0, [54, -20, 2, 40]), { time: 0.25, normal: [-1, 0] });
  assert.equal(sweep([0, 0, 4, 4], 50, 0, [54, -20, 2, 40]), null);
});

test("pairs uses vector instructions", () => assert.equal(kernel(), "simd128"));

test("pairs agrees with brute force for every kind of list", () => {
  const below = seeded(2);
  const typed = [Float64Array, Float32Array, Int32Array, Int16Array].map((Type) => (list) => Type.from(list.flat()));
  const forms = [
    (list) => list,
    (list) => list.flat(),
    (list) => list.map(([x, y, w, h]) => ({ x, y, w, h })),
    ...typed,
  ];
  for (const count of [0, 1, 9, 700]) {
    const [a, b] = [boxes(count, below), boxes(200, below)];
    const [within, between] = [bruteForce(a), bruteForce(a, b)];
    for (const form of forms) {
      assert.deepEqual(sorted(pairs(form(a))), within);
      for (const other of [form, forms[0]]) assert.deepEqual(sorted(pairs(form(a), other(b))), between);
    }
  }
});

test("pairs are kept through later calls, which may grow the memory", () => {
  const first = pairs([
    [0, 0, 2, 2],
    [1, 1, 2, 2],
  ]);
  assert.equal(pairs(new Float64Array(4 * 2000).fill(1)).length, 2000 * 1999);
  assert.deepEqual([...first], [0, 1]);
});

test("too many pairs is an error, after which pairs still works", () => {
  assert.throws(() => pairs(new Float32Array(4 * 9000).fill(1)), /more than 33554432 pairs collide/);
  assert.deepEqual([...pairs([0, 0, 2, 2, 1, 1, 2, 2])], [0, 1]);
});

test("whole numbers are compared exactly, however large", () => {
  for (const x of [2 ** 23 - 3, 2 ** 24 + 1, 2 ** 31 - 3]) {
    const boxes = Int32Array.of(x, 0, 1, 1, x + 1, 0, 9, 1, x + 2, 0, 1, 1);
    assert.deepEqual([...pairs(boxes)], [1, 2]);
    assert.deepEqual([...pairs(Int32Array.of(0, 0, x + 1, 1), boxes)], [0, 0]);
  }
});
