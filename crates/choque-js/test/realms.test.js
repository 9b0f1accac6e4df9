// Values from another realm, as an iframe, `node:vm` or Jest makes them. Its classes are not this one's.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { runInNewContext as foreign } from "node:vm";

import { hitbox, loadLevel, pairs, World } from "../dist/index.js";

const bufferOf = (bytes) => foreign("Uint8Array.from(bytes).buffer", { bytes });

test("typed arrays and buffers are taken", () => {
  const world = new World();
  const hero = world.addActor(foreign("[0, 0, 8, 8]"), foreign("({ tag: { lives: [3] } })"));
  const [actors, deltas] = foreign("[Float64Array.of(hero), Float64Array.of(5, 0)]", { hero });
  assert.deepEqual([...world.moveActors(actors, deltas).rects], [5, 0, 8, 8]);
  assert.deepEqual(world.query([0, 0, 9, 9], { ignore: actors }), []);
  assert.deepEqual(World.fromBytes(bufferOf(world.toBytes())).tag(hero), { lives: [3] });
  for (const type of ["Uint8Array", "Uint8ClampedArray"])
    assert.equal(hitbox({ data: foreign(`${type}.of(0, 9, 0)`), width: 3, height: 1 }).x, 1);
});

test("boxes are compared in their array's own arithmetic", () => {
  // 2^24 + 1 is no Float32, so the first box ends where the second starts.
  const numbers = [2 ** 24 - 2, 0, 3, 1, 2 ** 24, 0, 2, 1];
  assert.deepEqual([pairs(foreign("Float32Array.from(numbers)", { numbers })).length, pairs(numbers).length], [0, 2]);
});

test("a file may be a buffer, and an error gives its message", async () => {
  const inMaps = (name) => new URL(`../../choque-assets/tests/maps/${name}`, import.meta.url);
  assert.deepEqual((await loadLevel("cave.tmx", (name) => bufferOf(readFileSync(inMaps(name))))).size, [320, 160]);
  await assert.rejects(
    loadLevel("cave.tmx", () => foreign('throw new Error("no disk")')),
    /: no disk/,
  );
});

test("an instance of a class is still no JSON tag", () => {
  for (const tag of foreign("[new (class Orc {})(), new Date(), Object.create(Object.create(null))]")) {
    const world = new World();
    world.addActor([0, 0, 8, 8], { tag });
    assert.throws(() => world.toBytes(), /not a JSON value/);
  }
});
