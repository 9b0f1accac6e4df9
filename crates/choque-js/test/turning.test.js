// Gravity on any side, turns and lossy bounces reach the library with their options.

import assert from "node:assert/strict";
import test from "node:test";

import { Capsule, Circle, World } from "../dist/index.js";

test("down, floor and the default anchor", () => {
  const world = new World();
  world.addSolid([0, 0, 40, 8], { tag: "roof" });
  const hero = world.addActor([10, 30, 12, 16], { down: "top" });
  assert.equal(world.floor(hero), null);
  assert.deepEqual(world.walk(hero, 0, -50).deflect([1, -50]), [1, 0]);
  assert.equal(world.floor(hero).tag, "roof");
  world.resize(hero, 12, 8);
  assert.deepEqual(world.rect(hero), { x: 10, y: 8, w: 12, h: 8 });
  world.setDown(hero, "left");
  assert.equal(World.fromBytes(world.toBytes()).down(hero), "left");
  assert.throws(() => world.setDown(hero, "up"), /must be one of "top"/);
});

test("a turn takes the options of moveSolids, and its result is plain data", () => {
  const world = new World();
  const [seesaw, hero] = [world.addSolid([-100, 0, 200, 8]), world.addActor([80, -12, 8, 12])];
  assert.deepEqual(structuredClone(world.copy().turn(seesaw, -6)), { carried: [hero], pushed: [], crushed: [] });
  assert.deepEqual(world.turn(seesaw, -6, { about: [0, 0], carry: false }).pushed, [hero]);
  assert.throws(() => world.turn(seesaw, NaN), /not a finite number/);
  assert.deepEqual(new Capsule([0, 0], [10, 0], 2).rotated(90, { about: [0, 0] }), new Capsule([0, 0], [0, 10], 2));
});

test("each deflect takes bounce and friction", () => {
  const [world, rubber] = [new World(), { bounce: 0.5, friction: 0.25 }];
  const [floor, ball] = [world.addSolid([-50, 0, 100, 8]), world.addActor(new Circle(0, -6, 4))];
  assert.throws(() => world.moveBy(ball, 0, 0).deflect([0, 0], { friction: 2 }), /from 0 to 1/);
  assert.deepEqual([...world.copy().moveActors([ball], [4, 10]).deflect([4, 10], rubber)], [3, -5]);
  assert.deepEqual(world.moveBy(ball, 4, 10).deflect([4, 10], rubber), [3, -5]);
  const { deflect } = world.moveSolids([floor], [0, -1]);
  assert.deepEqual(deflect(ball, [4, 0]), [4, -1]);
  assert.deepEqual(deflect(ball, [4, 0], { bounce: 1, friction: 0.5, dt: 0.5 }), [3, -4]);
  assert.deepEqual(deflect(floor, [4, 0]), [4, 0]);
});
