import assert from "node:assert/strict";
import test from "node:test";

import { World } from "../dist/index.js";

/** A bullet before a row of panes. Past a few hundred, a call changes from trying again to working on a copy. */
function range(panes) {
  const world = new World();
  for (let pane = 1; pane <= panes; pane++) world.addSolid([10 * pane, 0, 1, 8], { tag: pane, layers: 4 });
  return { world, bullet: world.addActor([0, 0, 2, 2]), far: 10 * panes + 50 };
}

for (const panes of [3, 600]) {
  test(`a function is asked once about each of ${panes} bodies, and reads the world as it was`, () => {
    const { world, bullet, far } = range(panes);
    const asked = [];
    const response = ({ body, tag, layers }) => {
      asked.push(body);
      assert.deepEqual(
        [world.rect(body).x, layers, world.rect(bullet).x, world.query([0, 0, 5, 5])],
        [10 * tag, 4, 0, [bullet]],
      );
      return tag < panes ? "cross" : "stop";
    };
    const move = world.moveBy(bullet, far, 0, { response });
    assert.deepEqual([move.crossed.length, move.hits[0].tag, world.rect(bullet).x], [panes - 1, panes, 10 * panes - 2]);
    assert.deepEqual([asked.length, new Set(asked).size], [panes, panes]);
  });

  test(`what a function throws at the last of ${panes} bodies comes through, and nothing has moved`, () => {
    const { world, bullet, far } = range(panes);
    const first = world.addActor([0, 50, 2, 2]);
    const [before, failure] = [world.checksum(), { mine: true }];
    let left = panes;
    const response = () => {
      if (--left === 0) throw failure;
      return "ignore";
    };
    assert.throws(
      () => world.moveActors([first, bullet], [5, 5, far, 0], { response }),
      (thrown) => thrown === failure,
    );
    assert.equal(world.checksum(), before);
    assert.deepEqual(
      [...world.moveActors([first, bullet], [5, 5, far, 0], { response: () => "ignore" }).rects],
      [5, 55, 2, 2, far, 0, 2, 2],
    );
  });
}

test("a function can't change the world, and must return a response", () => {
  const { world, bullet } = range(1);
  const before = world.checksum();
  for (const meddle of [
    ({ body }) => world.remove(body),
    () => world.moveBy(bullet, 1, 0),
    () => world.events(),
    () => world.free(),
  ]) {
    assert.throws(() => world.moveBy(bullet, 50, 0, { response: meddle }), /may read the world but not change it/);
  }
  assert.throws(
    () => world.moveBy(bullet, 50, 0, { response: () => {} }),
    /response function returns must be one of "slide", .* not undefined/,
  );
  assert.equal(world.checksum(), before);
});

test("a function may try moves in a copy", () => {
  const { world, bullet } = range(2);
  const response = () =>
    world.copy().moveBy(bullet, 50, 0, { response: () => "stop" }).rect.x === 8 ? "ignore" : "stop";
  assert.equal(world.moveBy(bullet, 50, 0, { response }).rect.x, 50);
});

test("in moveActors a function is asked for each actor, and sees the moves before it", () => {
  const world = new World();
  const [first, second] = [0, 1].map((y) => world.addActor([0, y, 4, 4]));
  const blocker = world.addActor([20, 0, 4, 8], { blocks: true });
  const seen = [];
  const response = ({ body }) => {
    if (body !== blocker) return "ignore";
    seen.push(world.rect(body).x);
    return seen.length === 1 ? "slide" : "cross";
  };
  const moves = world.moveActors([blocker, first, second], [5, 0, 50, 0, 50, 0], { response });
  assert.deepEqual([seen, moves.rects[4], moves.rects[8]], [[25, 25], 21, 50]);
});

test("a crowd's velocities are deflected by all of each actor's hits", () => {
  const world = new World({ bounds: [0, 0, 100, 100] });
  const actors = [1, 50].map((at) => world.addActor([at, at, 4, 4]));
  const velocities = new Float64Array([-3, -3, 2, 1]);
  const moves = world.moveActors(actors, velocities, { response: "bounce" });
  assert.deepEqual([...moves.deflect(velocities), velocities[0]], [3, 3, 2, 1, -3]);
  assert.throws(() => moves.deflect([[1, 1]]), /1 for 2 actors/);
  assert.equal(world.has(moves.hits[0].body), false);
});

test("a function is asked about the bounds", () => {
  const [world, asked] = [new World({ bounds: [0, 0, 50, 50] }), []];
  const response = (other) => (asked.push(other), "bounce");
  assert.deepEqual(world.moveBy(world.addActor([40, 20, 4, 4]), 10, 1, { response }).deflect([10, 1]), [-10, 1]);
  assert.deepEqual(asked, [{ body: null, tag: null, layers: 0 }]);
});
