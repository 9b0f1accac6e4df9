// `visible`, `path` and `steer`. The library's own tests hold them to brute force.

import assert from "node:assert/strict";
import test from "node:test";

import { Capsule, Circle, overlaps, Polygon, World } from "../dist/index.js";

function scene() {
  const world = new World();
  return { world, wall: world.addSolid([40, -20, 8, 100], { layers: 2 }), guard: world.addActor([-4, -4, 8, 8]) };
}

test("visible takes a cone and filters", () => {
  const { world, wall } = scene();
  const sees = (options) =>
    [
      [80, 0, 1, 1],
      [0, 50, 1, 1],
    ].map((box) => overlaps(world.visible([0, 0], 100, options), box));
  assert.deepEqual(sees(), [false, true]);
  assert.deepEqual(sees({ facing: { x: 1, y: 0 }, angle: 60, ignore: wall }), [true, false]);
  assert.deepEqual(sees({ layers: 1, facing: null }), [true, true]);
  assert.equal(world.visible([0, 0], 100, { kinds: "actor" }), null);
});

test("path and steer take a cell and filters", () => {
  const { world, wall, guard } = scene();
  assert.deepEqual(world.path(guard, [88, 0], { cell: 5 }).flat(), [35, -25, 55, -25, 88, 0]);
  assert.deepEqual(world.path(guard, [88, 0], { ignore: wall }), [[88, 0]]);
  assert.deepEqual(world.steer(new Set([guard]), [88, 0], 3, { layers: 1 }), Float64Array.of(3, 0));
  assert.deepEqual(world.steer([guard], [88, 0], 100, { cell: 5 }), Float64Array.of(35, -25));
  world.addSolid([60, -40, 80, 80]);
  assert.equal(world.path(guard, [100, 0]), null);
});

test("a bad number or option is named", () => {
  const { world, guard } = scene();
  for (const bad of [-1, NaN, Infinity, "1"]) {
    assert.throws(() => world.visible([0, 0], bad), /radius/);
    assert.throws(() => world.visible([0, 0], 9, { facing: [1, 0], angle: bad }), /angle/);
    assert.throws(() => world.steer([guard], [9, 9], bad), /speed/);
    assert.throws(() => world.path(guard, [9, 9], { cell: bad }), /cell/);
  }
  assert.throws(() => world.path(guard, [9, 9], { angle: 1 }), /there is no option "angle"/);
});

test("every platform gives the same bits", () => {
  const world = new World();
  world.addSolid(new Circle(40, 3, 11));
  world.addSolid(new Capsule([70, -30], [85, 20], 4));
  world.addSolid(Polygon.fromRect([20, 25, 30, 9]).rotated(25));
  const ball = world.addActor(new Circle(0, 0, 5));
  let hash = 0;
  const add = (numbers) => numbers.forEach((value) => (hash = (Math.imul(hash, 31) + value * 256) | 0));
  for (let frame = 0; frame < 60; frame++) {
    const { x, y } = world.rect(ball);
    add(world.visible([x, y], 120, { facing: [3, 1], angle: 200 }).points.flat());
    add(world.path(ball, [110, 7]).flat());
    world.moveActors([ball], world.steer([ball], [110, 7], 1.7));
  }
  assert.equal(hash, -1_827_941_359);
});
