import assert from "node:assert/strict";
import test from "node:test";

import { Capsule, Circle, Mask, overlaps, Polygon, Tiles, World } from "../dist/index.js";

test("any two shapes overlap, or only touch", () => {
  const ball = new Circle(0, 0, 5);
  assert.equal(overlaps(ball, [3, 4, 8, 8]), false);
  assert.equal(overlaps(ball, [3, 4, 8, 8], { offset: [0, -1 / 256] }), true);
  assert.equal(overlaps(new Capsule([-9, 8], [9, 8], 3), ball), false);
  assert.equal([[1, 1, 2, 2]].some(overlaps.bind(null, [0, 0, 2, 2])), true);
  assert.throws(() => new Circle(0, 0, -1), /radius/);
  assert.throws(() => overlaps(ball, ball, { ofset: [0, 0] }), /no option "ofset"/);
});

test("round shapes come back from a world, and a ball meets a corner as its cast does", () => {
  const world = new World();
  for (const shape of [new Circle(91.5, 0, 3), new Capsule([90, 1], [98, 9], 2)])
    assert.deepEqual(world.shape(world.addSensor(shape)), shape);
  world.addSolid([3, 0, 20, 20]);
  const [cast] = world.cast(new Circle(0, -14, 5), 0, 20);
  const [hit] = world.moveBy(world.addActor(new Circle(0, -14, 5)), 0, 20, { response: "bounce" }).hits;
  for (const { normal } of [cast, hit]) assert.ok(Math.hypot(normal[0] + 0.6, normal[1] + 0.8) < 0.003);
});

test("turned and repaired shapes are questions", () => {
  const world = new World();
  const below = world.addActor([96, 20, 8, 8]);
  const sword = Polygon.fromRect([0, -1, 30, 2]);
  assert.deepEqual(world.query(sword, { at: [100, 0] }), []);
  assert.deepEqual(world.query(sword.rotated(90, { about: [0, 0] }), { at: [100, 0], kinds: ["actor"] }), [below]);
  assert.deepEqual(new Mask([[1, 0, 0]]).rotated(-90).bounds(), { x: 0, y: 2, w: 1, h: 1 });
  const bowTie = new Polygon([0, 0, 8, 8, 8, 0, 0, 8], { repair: true });
  assert.deepEqual([overlaps(bowTie, [1, 3, 1, 1]), overlaps(bowTie, [3.5, 1, 1, 1])], [true, false]);
});

test("cells, craters and grids", () => {
  const world = new World();
  const ground = world.addSolid(
    new Tiles(
      [
        [1, 2, 1],
        [1, 1, 1],
      ],
      16,
    ),
    { at: [0, 16] },
  );
  assert.deepEqual(world.cells(ground, [8, 0, 12, 1], { at: [0, 16] }).join(" "), "0,0,1 1,0,2");
  assert.deepEqual(world.surfaceNormal(ground, [24, 16], 8), [0, -1]);
  assert.equal(world.paint(ground, new Circle(24, 24, 9), 0), 1);
  assert.deepEqual(world.grid([0, 16, 48, 16], 16), [[true, false, true]]);
  assert.deepEqual(world.grid([0, 16, 48, 16], 16, { size: [17, 2] }), [[true, true, true]]);
  assert.deepEqual(world.grid([0, 16, 16, 16], 16, { layers: 2 }), [[false]]);
});

test("the nearest body, and many questions", () => {
  const world = new World();
  const [wall, hero] = [world.addSolid([10, 0, 5, 9], { tag: "wall" }), world.addActor([8, 0, 4, 4])];
  const near = { body: wall, tag: "wall", point: [10, 6], distance: 10 };
  assert.deepEqual(world.nearest([0, 6], 50, { kinds: ["solid"] }), near);
  assert.deepEqual([world.nearest([0, 6], 3), world.overlapping(hero)], [null, [wall]]);
  assert.deepEqual([...world.queryMany([0, 0, 1, 1, 11, 0, 1, 1])], [1, wall, 1, hero]);
  assert.deepEqual(world.raycastMany([0, 20, 0, 6], [20, 20, 20, 6]), [
    { index: 1, ...world.raycast([0, 6], [20, 6]) },
  ]);
});

test("a riding sensor and its tag go with the host", () => {
  const world = new World();
  const [hero, slime] = [world.addActor([0, 0, 16, 16]), world.addActor([40, 0, 8, 8])];
  const blade = world.addSensor([8, 0, 20, 4], { on: hero, tag: () => "no JSON" });
  world.setShape(blade, new Mask([[1, 1]]), { at: [39, 0] });
  assert.deepEqual([world.on(blade), world.sensorsOn(hero), world.overlapping(blade)], [hero, [blade], [slime]]);
  world.remove(hero);
  assert.equal(world.events().length, 2);
  assert.deepEqual(World.fromBytes(world.toBytes()).bodies(), [slime]);
});
