import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { Body, Mask, Polygon, Tiles, World } from "../dist/index.js";

const BOX = { x: 0, y: 0, w: 4, h: 4 };
const RAMP = new Polygon([0, 16, 16, 0, 16, 16]);

test("a world is the same bytes in every language, and plays on alike", () => {
  const world = new World({ bounds: [0, 0, 320, 320] });
  const grid = [
    [0, 0, 2],
    [1, 1, 1],
  ];
  world.addSolid(new Tiles(grid, 16, { shapes: { 2: [RAMP] } }), { at: [0, 16], tag: "ground" });
  const hill = world.addSolid(new Mask(Array(3).fill(Array(70).fill(1))), { at: [48, 16], tag: 2n ** 64n - 1n });
  const coin = world.addSensor(BOX, { tag: { worth: [1.5, true, null] } });
  const hero = world.addActor([0, 0, 8, 8], { tag: 7 });
  world.events();
  world.remove(coin);
  world.setTile(hill, 66, 0, 0);
  world.moveBy(hero, 0.003, 0);
  const saved = readFileSync(new URL("../../choque/tests/saved/v1-three-languages.choque", import.meta.url));
  assert.deepEqual(Buffer.from(world.toBytes()), saved);

  const loaded = World.fromBytes(saved);
  assert.deepEqual(loaded.bodies().map(loaded.tag, loaded), ["ground", 2n ** 64n - 1n, 7]);
  assert.deepEqual(loaded.events(), world.events());
  assert.deepEqual([Body.fromInt((4n << 32n) | 1n), Body.toInt(hero)], [hero, (4n << 32n) | 1n]);
  for (let frame = 0; frame < 100; frame++) loaded.walk(hero, 0.7, 2);
  assert.deepEqual(loaded.rect(hero), { x: 70.00390625, y: 8, w: 8, h: 8 });
  assert.equal(loaded.addActor(BOX), world.addActor(BOX));
});

test("a tag that JSON would change names its body", () => {
  const ring = {};
  ring.next = ring;
  for (const tag of [new Map(), new Date(), () => 1, NaN, [undefined], { big: 1n }, new (class Orc {})(), ring]) {
    const world = new World();
    const body = world.addActor(BOX, { tag });
    assert.throws(() => world.toBytes(), { name: "TypeError", message: new RegExp(`body ${body} .*tags: false`) });
    assert.equal(World.fromBytes(world.toBytes({ tags: false })).tag(body), undefined);
  }
});

test("a JSON tag comes back as it was", () => {
  for (const tag of [0, false, null, "", [], -3, 1e18, "ñ\ud800", { a: { b: [] } }]) {
    const world = new World();
    const body = world.addActor(BOX, { tag: "old" });
    world.setTag(body, tag);
    assert.deepEqual(World.fromBytes(world.toBytes().buffer).tag(body), tag);
  }
});

test("bad bytes are refused", () => {
  assert.throws(() => World.fromBytes(new World().toBytes().subarray(0, -1)), /cut short or damaged/);
  assert.throws(() => World.fromBytes("save.bin"), /must be a Uint8Array/);
});

test("what was given is read back", () => {
  const world = new World({ bounds: [0, 0, 99, 99] });
  const ledge = world.addSolid(RAMP, { at: [5, 0], oneWay: "top" });
  const hill = world.addSolid(new Mask([[1, 1]]), { at: [3, 3] });
  const ground = world.addSolid(new Tiles([[0, 5]], 8));
  const actor = world.addActor(BOX, { blocks: true, collidesWith: 6, maxSlope: 0.5 });
  world.setTile(hill, 0, 0, 0);
  assert.deepEqual([world.bounds, new World().bounds], [{ x: 0, y: 0, w: 99, h: 99 }, null]);
  assert.deepEqual([world.oneWay(ledge), world.oneWay(actor)], ["top", null]);
  assert.deepEqual([world.blocks(actor), world.collidesWith(actor), world.maxSlope(actor)], [true, 6, 0.5]);
  assert.deepEqual(world.shape(ledge).points.flat(), [5, 16, 21, 0, 21, 16]);
  assert.deepEqual([world.shape(hill).count(), world.shape(actor)], [1, BOX]);
  assert.equal(world.tile(world.addSolid(world.shape(ground)), 1, 0), 5);
  assert.deepEqual([...world.rects([actor, hill])], [0, 0, 4, 4, 3, 3, 2, 1]);
  assert.equal(world.has(Body.fromInt(2)), false);
});
