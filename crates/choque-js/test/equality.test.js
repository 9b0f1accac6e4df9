// What a test's deep comparison makes of worlds and shapes.

import assert from "node:assert/strict";
import test from "node:test";
import { isDeepStrictEqual } from "node:util";

import { Mask, Polygon, Tiles, World } from "../dist/index.js";

const B = [0, 0, 8, 8];

/** Each function's values equal each other, and no other function's. */
function assertDistinct(makers) {
  makers.forEach((a, i) => makers.forEach((b, j) => assert.equal(isDeepStrictEqual(a(), b()), i === j, `${a}, ${b}`)));
}

function edited(edit) {
  const world = new World();
  const hero = world.addActor(B, { tag: { lives: 3, world } });
  edit(world, hero, world.addSolid(new Mask([[1, 1]]), { at: [0, 50] }));
  return world;
}

function shapeAt(shape, at) {
  const world = new World();
  return world.shape(world.addSolid(shape, { at }));
}

test("worlds are equal if their bodies, tags and unread events are", () => {
  assertDistinct([
    () => new World(),
    () => new World({ bounds: B }),
    () => edited(() => {}),
    () => edited((world, hero) => world.moveBy(hero, 1, 0)),
    () => edited((world, hero) => world.moveBy(hero, 1e-4, 0)),
    () => edited((world, hero) => world.tag(hero).lives--),
    () => edited((world, hero) => world.setLayers(hero, { layers: 2 })),
    () => edited((world, _, ground) => world.setTile(ground, 0, 0, 0)),
    () => edited((world) => world.addSensor(B)),
    () => edited((world) => world.addSensor(B) && world.events()),
    () => edited((world) => world.free()),
  ]);
  const world = edited((world) => world.addSensor(B));
  assert.deepEqual(world.copy(), world);
  assert.equal(world.events().length, 1);
});

test("shapes are equal if they cover the same", () => {
  const bowTie = (side) => new Polygon([0, 0, side, side, side, 0, 0, side], { repair: true });
  assertDistinct([
    () => new Mask([[1, 0]]),
    () => new Mask([[0, 1]]),
    () => new Mask([[1], [0]]),
    () => shapeAt(new Mask([[1, 0]]), [1, 0]),
    () => Polygon.fromRect(B),
    () => Polygon.fromRect(B).rotated(1),
    () => new Tiles([[1, 0]], 8),
    () => new Tiles([[2, 0]], 8),
    () => new Tiles([[1, 0]], 9),
    () => new Tiles([[1, 0]], 8, { oneWay: { 1: "top" } }),
    () => new Tiles([[1, 0]], 8, { shapes: { 1: [0, 0, 8, 4] } }),
    () => shapeAt(new Tiles([[1, 0]], 8), [1, 0]),
    () => shapeAt(bowTie(8)),
    () => shapeAt(bowTie(6)),
  ]);
  assert.deepEqual(new Mask([[1, 0]]).flipped({ x: true }), new Mask([[0, 1]]));
  for (const shape of [new Mask([[1, 0]]), Polygon.fromRect(B), new Tiles([[1, 0]], 8)])
    assert.deepEqual(shapeAt(shape), shape);
});

test("a game's object that is a tag, and holds its world, can still be stringified and cloned", () => {
  const world = new World();
  const orc = { world, lives: 3 };
  world.addActor(B, { tag: orc });
  assert.deepEqual(JSON.parse(JSON.stringify(orc)), structuredClone(orc));
});
