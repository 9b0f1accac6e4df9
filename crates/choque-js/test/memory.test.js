// WebAssembly's memory in loops that never yield, where the collector can free none of it, and when it runs out.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";

import { Mask, overlaps, Polygon, Tiles, World } from "../dist/index.js";
import { memory } from "../dist/wasm.js";

const B = [0, 0, 8, 8];
const MB = 2 ** 20;
const grid = (side, cell) => Array.from({ length: side }, (_, y) => Array.from({ length: side }, (_, x) => cell(x, y)));
const BOW_TIE = [0, 0, 8, 8, 8, 0, 0, 8];

function assertFlat(frames, frame) {
  for (let at = 0; at < frames / 4; at++) frame(at);
  const before = memory.buffer.byteLength;
  for (let at = 0; at < frames; at++) frame(at);
  assert.ok(memory.buffer.byteLength - before < MB, `it grew by ${memory.buffer.byteLength - before} bytes`);
}

test("shapes that are made in each frame leave memory flat", () => {
  const world = new World();
  const [sword, ship] = [Polygon.fromRect([0, -1, 30, 2]), new Mask(grid(32, (x, y) => x > y))];
  const [blade, group] = [world.addSensor(sword), world.addSolid(new Polygon(BOW_TIE, { repair: true }))];
  assertFlat(8000, (frame) => {
    world.setShape(blade, sword.rotated(frame));
    assert.ok(ship.rotated(frame).overlapArea(ship, [0, 0]) >= 0);
    world.query(world.shape(group));
    world.query(world.visible([20, 20], 10));
    world.query(new Tiles([[frame]], 8));
  });
});

test("a shape is the same after its share of memory was taken back, by `free` or for newer shapes", () => {
  const source = new World();
  const tiles = new Tiles([[1, 2, 3]], 8, { shapes: { 2: new Mask([[0, 1]]), 3: [] }, oneWay: { 1: "top" } });
  const made = [
    new Mask(grid(70, (x, y) => (x * y) % 3)).rotated(30),
    new Mask([]),
    new Polygon([0, 0, 9.3, 1, 4, 4, 2, 8]).rotated(17),
    new Polygon([0, 0, 5, 5]),
    new Polygon([3, 3], { repair: true }),
    new Polygon(BOW_TIE, { repair: true }),
    tiles,
    new Tiles([], 8),
  ];
  const shapes = [...made, ...made.map((shape) => source.shape(source.addSolid(shape, { at: [30.5, -7] })))];
  const added = () => {
    const world = new World();
    for (const shape of shapes) world.addSolid(shape);
    return [world.toBytes(), shapes.map(String)];
  };
  const first = added();
  for (let at = 0; at < 5000; at++) Polygon.fromRect(B);
  assert.deepEqual(added(), first);
  for (const shape of shapes) shape.free?.();
  assert.deepEqual(added(), first);
});

test("two large masks are both at hand, whatever was made between them", () => {
  const dot = new Mask([[1]]);
  const masks = [1, 2, 3, 4, 5].map((step) => dot.scaled(2048, 2048 + step));
  for (const a of masks)
    for (const b of masks) assert.ok(a.overlaps(b, [2047, 0]) && !overlaps(a, b, { offset: [2048, 0] }));
});

test("a grid as wide as a world can still be made", () => {
  const world = new World();
  const body = world.addSolid(new Tiles([[1, 0, 0, 1]], 2 ** 20), { at: [-(2 ** 21), 0] });
  assert.deepEqual(world.rect(body), { x: -(2 ** 21), y: 0, w: 2 ** 22, h: 2 ** 20 });
});

test("a ring of snapshots needs no free", () => {
  const [world, ring] = [new World(), []];
  const actors = Array.from({ length: 200 }, (_, at) => world.addActor([at * 10, 0, 8, 8]));
  const deltas = new Float64Array(400).fill(1);
  assertFlat(1000, (frame) => {
    ring[frame % 8] = world.copy({ into: ring[frame % 8] });
    world.moveActors(actors, deltas);
    if (frame % 10 === 9) world.restore(ring[(frame - 3) % 8]);
  });
});

test("restore brings back bodies, tags and unread events, and leaves the snapshot its own", () => {
  const world = new World({ bounds: [0, 0, 99, 99] });
  const [hero, coin] = [world.addActor(B, { tag: "hero" }), world.addSensor(B, { tag: "coin" })];
  const [snapshot, bytes] = [world.copy(), world.toBytes()];
  for (let round = 0; round < 2; round++) {
    world.moveBy(hero, 30, 0);
    world.remove(coin);
    world.setTag(hero, "ghost");
    world.events();
    world.restore(snapshot);
    assert.deepEqual([world.toBytes(), snapshot.toBytes()], [bytes, bytes]);
  }
  world.restore(world);
  const other = new World();
  assert.equal(world.copy({ into: other }), other);
  assert.deepEqual(other.toBytes(), bytes);
  assert.throws(() => world.restore(bytes), /the snapshot must be a World, not Uint8Array/);
  assert.throws(() => world.copy({ into: [] }), /into must be a World/);
  assert.throws(() => world.moveBy(hero, -1, 0, { response: () => world.restore(snapshot) }), /not change it/);
  snapshot.free();
  assert.throws(() => world.restore(snapshot), /this world was freed/);
  assert.deepEqual(world.toBytes(), bytes);
});

/** Runs a function in a process whose WebAssembly may have 32 MB. */
function withLittleMemory(run) {
  const code = `import assert from "node:assert/strict";
    import * as choque from "${new URL("../dist/index.js", import.meta.url)}";
    await (${run})(choque, /out of memory; call free\\(\\)/);`;
  execFileSync(process.execPath, ["--wasm-max-mem-pages=512", "--input-type=module", "--eval", code]);
}

test("copies that are never freed end in an error, which changes nothing", () =>
  withLittleMemory(({ World }, OUT) => {
    const [world, copies] = [new World(), []];
    const actors = Array.from({ length: 500 }, (_, at) => world.addActor([at * 10, 0, 8, 8]));
    const play = () => world.moveActors(actors, new Float64Array(1000).fill(1));
    assert.throws(() => {
      for (; ; play()) copies.push(world.copy());
    }, OUT);
    assert.equal(play().rects[1], copies.length + 1);
    world.restore(copies[3]);
    for (const copy of copies) copy.free();
    assert.equal(world.copy().rect(actors[0]).y, 3);
  }));

test("a world that runs out within a call says so, and can be freed or restored", () =>
  withLittleMemory(({ Mask, pairs, World }, OUT) => {
    const [bystander, mask] = [new World(), new Mask([[1]]).scaled(2048, 2048)];
    const hero = bystander.addActor([0, 0, 8, 8]);
    const dug = [0, 1, 2].map((round) => {
      const world = new World();
      const bodies = Array.from({ length: 99 }, () => world.addSolid(mask));
      let count = 0;
      // Each body gets its own copy of the rows that are dug.
      assert.throws(() => bodies.forEach((body) => (world.paint(body, [0, 0, 1, 2048], 0), count++)), OUT);
      assert.throws(() => world.bodies(), /was in use when memory ran out; free\(\) it/);
      if (round === 1) world.restore(bystander);
      else world.free();
      if (round === 1) assert.deepEqual(world.bodies(), [hero]);
      return count;
    });
    assert.ok(Math.min(...dug) > 40, `the memory did not come back: ${dug}`);
    assert.throws(() => mask.scaled(16384, 16384), OUT);
    assert.throws(() => pairs(new Float32Array(4 * 5000).fill(1)), OUT);
    mask.free();
    assert.deepEqual([mask.count(), pairs([0, 0, 2, 2, 1, 1, 2, 2]).length], [2048 ** 2, 2]);
    assert.equal(bystander.moveBy(hero, 5, 0).rect.x, 5);
  }));

test("the readers say when they run out, and go on", () =>
  withLittleMemory(async ({ loadSheet }, OUT) => {
    const picture = (side) => ({ data: new Uint8Array(4 * side * side).fill(255), width: side, height: side });
    // The first can't be copied in, and the second runs out while it is cut.
    await assert.rejects(loadSheet(picture(3000)), OUT);
    await assert.rejects(loadSheet(picture(2000), { frame: 8, colors: true }), OUT);
    assert.deepEqual((await loadSheet(picture(2))).frames[0].size, [2, 2]);
  }));
