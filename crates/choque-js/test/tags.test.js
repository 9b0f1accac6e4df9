import assert from "node:assert/strict";
import test from "node:test";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

import { World } from "../dist/index.js";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

test("a tag is any value", () => {
  const world = new World();
  for (const tag of [0, "", null, false, NaN, 5n, Symbol("s"), {}, () => {}]) {
    assert.equal(world.tag(world.addSolid([0, 0, 1, 1], { tag })), tag);
  }
});

test("a world and its copies change their tags apart", () => {
  const first = new World();
  const bodies = Array.from({ length: 700 }, (_, tag) => first.addSolid([tag, 0, 1, 1], { tag }));
  const worlds = [{ world: first, tags: [...bodies.keys()] }];
  for (let step = 0; step < 300; step++) {
    const { world, tags } = worlds[(step * 7) % worlds.length];
    if (step % 30 === 0) worlds.push({ world: world.copy(), tags: [...tags] });
    const at = (step * 131) % bodies.length;
    tags[at] = step % 4 ? `step ${step}` : undefined;
    world.setTag(bodies[at], tags[at]);
  }
  for (const { world, tags } of worlds) {
    for (const each of [world, World.fromBytes(world.toBytes())]) {
      assert.deepEqual(bodies.map(each.tag, each), tags);
    }
  }
});

test("the exit of a removed body has its tag, in a copy too", () => {
  const world = new World();
  const [sensor, actor] = [
    world.addSensor([0, 0, 9, 9], { tag: "coin" }),
    world.addActor([0, 0, 2, 2], { tag: "hero" }),
  ];
  const event = { sensor, actor, sensorTag: "coin", actorTag: "hero" };
  assert.deepEqual(world.events(), [{ kind: "enter", ...event }]);
  const before = world.copy();
  world.remove(sensor);
  world.remove(actor);
  world.addSensor([50, 50, 1, 1], { tag: "successor" });
  before.remove(sensor);
  for (const each of [world.copy(), world, before])
    assert.deepEqual([each.events(), each.events()], [[{ kind: "exit", ...event }], []]);
  assert.equal(before.tag(actor), "hero");
});

for (const readsEvents of [true, false]) {
  test(`removed bodies' tags are let go in a game that ${readsEvents ? "reads" : "never reads"} events`, async () => {
    const world = new World();
    const hero = world.addActor([0, 0, 2, 2]);
    const tags = Array.from({ length: 2100 }, () => {
      const tag = {};
      const coin = world.addSensor([0, 0, 9, 9], { tag });
      if (readsEvents) world.events();
      world.remove(coin);
      return new WeakRef(tag);
    });
    if (readsEvents) world.events();
    await setImmediate();
    collectGarbage();
    assert.deepEqual([tags.filter((tag) => tag.deref()).length, world.bodies()], [readsEvents ? 0 : 2048, [hero]]);
  });
}
