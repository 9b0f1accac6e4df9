import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { Body, Mask, Polygon, Tiles, World } from "../dist/index.js";

const BOX = { x: 0, y: 0, w: 4, h: 4 };
const RAMP = new Polygon([0, 16, 16, 0, 16, 16]);
const file = (path) => readFileSync(new URL(`../../choque/tests/${path}`, import.meta.url));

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
  const saved = file("world/three-languages.choque");
  assert.deepEqual(Buffer.from(world.toBytes()), saved);

  for (const [bytes, number] of [
    [saved, Body.toInt(hero)],
    [file("saved/v1-three-languages.choque"), (4n << 32n) | 1n],
  ]) {
    const [loaded, walker] = [World.fromBytes(bytes), Body.fromInt(number)];
    assert.deepEqual(loaded.bodies().map(loaded.tag, loaded), ["ground", 2n ** 64n - 1n, 7]);
    for (let frame = 0; frame < 100; frame++) loaded.walk(walker, 0.7, 2);
    assert.deepEqual(loaded.rect(walker), { x: 70.00390625, y: 8, w: 8, h: 8 });
  }
  const loaded = World.fromBytes(saved);
  assert.deepEqual([loaded.events(), loaded.addActor(BOX)], [world.events(), world.addActor(BOX)]);
});

test("tags that Python saved keep their bytes until they are set or changed", () => {
  const world = World.fromBytes(file("saved/v1-python-tags.choque"));
  const holds = (text, each = world) => Buffer.from(each.toBytes()).includes(text);
  const [escaped, float] = [String.raw`"\u00f1 \"\\\n\ud83d\ude00"`, "7.0"];
  assert.ok([escaped, float, "18446744073709551616", '{"worth":5}'].every((text) => holds(text)));

  const [before, bodies] = [world.copy(), world.bodies()];
  world.setTag(bodies[8], 7);
  world.tag(bodies[13]).bag[2].a = true;
  assert.deepEqual([holds(float), holds(float, before), holds(escaped)], [false, true, true]);
  assert.ok(holds('{"bag":[1,null,{"a":true}],"name":"hero"}'));
});

test("no whole number is rounded, even in a tag that changes", () => {
  const world = new World();
  const tag = { steam: 76561198000000001n, friends: [-(10n ** 30n) - 1n], note: '"76561198000000001', gold: 1e18 };
  const hero = world.addActor(BOX, { tag });
  const loaded = World.fromBytes(world.toBytes());
  loaded.tag(hero).hearts = 2;
  assert.ok(Buffer.from(loaded.toBytes()).includes('{"steam":76561198000000001,'));
  assert.deepEqual(World.fromBytes(loaded.toBytes()).tag(hero), { ...tag, hearts: 2 });
});

test("an id from another world is refused", () => {
  const [hero, next] = [new World().addActor([0, 0, 8, 8]), new World()];
  const guard = next.addActor([50, 50, 9, 9]);
  assert.throws(() => next.moveBy(hero, 1, 0), /from another world/);
  assert.deepEqual([next.has(hero), next.has(guard), new World().addActor([0, 0, 8, 8])], [false, true, hero]);
});

test("solids and their moves may be the keys and values of a Map", () => {
  const world = new World();
  const lifts = new Map([[world.addSolid([0, 0, 8, 8]), [1, 0]]]);
  world.moveSolids(lifts.keys(), lifts.values());
  assert.deepEqual([...world.rects(lifts.keys())], [1, 0, 8, 8]);
});

test("a tag that JSON would change names its body", () => {
  const ring = {};
  ring.next = ring;
  for (const tag of [new Map(), new Date(), () => 1, NaN, [undefined], new (class Orc {})(), ring]) {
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

test("the sensors of version 2 open and play on", () => {
  const world = World.fromBytes(file("saved/v2-sensors.choque"));
  const [hero, , ...sensors] = world.bodies();
  const events = () => world.events().map(({ kind, actorTag }) => `${kind} ${actorTag}`);
  assert.deepEqual(
    sensors.map((sensor) => world.collidesWith(sensor)),
    [8, null, 2 ** 32 - 1],
  );
  assert.deepEqual(events(), ["enter 4", "enter 6", "exit 6", "enter 7", "exit 7"]);
  world.moveBy(hero, -24, 0);
  assert.deepEqual(events(), ["exit 4"]);
});
