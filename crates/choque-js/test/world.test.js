import assert from "node:assert/strict";
import test from "node:test";

import { Polygon, Tiles, World } from "../dist/index.js";

const box = (x, y, w, h) => ({ x, y, w, h });

function room() {
  const world = new World({ bounds: [0, 0, 200, 200] });
  const floor = world.addSolid([0, 100, 200, 10], { tag: "floor" });
  const wall = world.addSolid([0, 0, 10, 100], { at: [100, 0], tag: "wall", layers: 2 });
  const coin = world.addSensor([50, 80, 4, 20], { tag: "coin" });
  const hero = world.addActor([20, 90, 10, 10], { tag: "hero" });
  return { world, floor, wall, coin, hero };
}

test("a move reports all that it met", () => {
  const { world, wall, coin, hero } = room();
  const move = world.moveBy(hero, 140, 0);
  assert.deepEqual(structuredClone(move), {
    rect: box(90, 90, 10, 10),
    hits: [{ body: wall, tag: "wall", point: [100, 95], normal: [-1, 0], time: 0.5, cell: null }],
    crossed: [coin],
    pushed: [],
    stuck: false,
    onFloor: true,
    onWall: true,
    onCeiling: false,
  });
  const {
    hits: [edge],
    onCeiling,
  } = world.moveBy(hero, 0, -500);
  assert.deepEqual([edge.body, edge.tag, onCeiling], [null, undefined, true]);
  world.free();
  assert.deepEqual(move.deflect([3, 4]), [0, 4]);
});

test("each response moves and deflects in its own way", () => {
  const outcomes = {
    slide: [90, [0, 2]],
    stop: [90, [0, 0]],
    bounce: [60, [-3, 2]],
    cross: [120, [3, 2]],
    ignore: [120, [3, 2]],
  };
  for (const [response, outcome] of Object.entries(outcomes)) {
    const { world, wall, hero } = room();
    const move = world.moveBy(hero, 100, 0, { response });
    assert.deepEqual([move.rect.x, move.deflect({ x: 3, y: 2 })], outcome);
    assert.equal(move.crossed.includes(wall), response === "cross");
  }
});

test("bodies are read and edited", () => {
  const { world, floor, wall, coin, hero } = room();
  assert.deepEqual(world.bodies(), [floor, wall, coin, hero]);
  assert.deepEqual(
    [wall, coin, hero].map((body) => world.kind(body)),
    ["solid", "sensor", "actor"],
  );
  world.setLayers(hero, { collidesWith: ~2 });
  world.setLayers(wall, { layers: 2 | (1 << 31) });
  assert.deepEqual([world.layers(hero), world.layers(wall)], [1, 2 ** 31 + 2]);
  world.setLayers(wall, { layers: 2 });
  assert.equal(world.moveBy(hero, 100, 0).rect.x, 120);
  world.remove(coin);
  const successor = world.addSensor([0, 0, 1, 1]);
  assert.deepEqual([world.has(coin), world.has(successor), world.tag(successor)], [false, true, undefined]);
  assert.throws(() => world.tag(coin), new RegExp(`body ${coin} is not in this world`));
});

test("resize keeps each anchor in place", () => {
  const anchors = ["topLeft", "top", "topRight", "left", "center", "right", "bottomLeft", "bottom", "bottomRight"];
  const { world, hero } = room();
  assert.equal(world.resize(hero, 10, 20, { anchor: "top" }), false);
  assert.deepEqual([world.resize(hero, 10, 4), world.rect(hero)], [true, box(20, 96, 10, 4)]);
  anchors.forEach((anchor, index) => {
    const actor = world.addActor([0, 0, 6, 6]);
    world.resize(actor, 2, 2, { anchor });
    assert.deepEqual(world.rect(actor), box(2 * (index % 3), 2 * Math.floor(index / 3), 2, 2));
  });
});

test("each side is itself, one-way and touching", () => {
  for (const [face, side, x, y] of [
    ["top", "bottom", 0, -1],
    ["bottom", "top", 0, 1],
    ["left", "right", -1, 0],
    ["right", "left", 1, 0],
  ]) {
    const world = new World();
    const gate = world.addSolid([0, 0, 10, 10], { oneWay: face });
    const actor = world.addActor([-20 * x, -20 * y, 10, 10]);
    assert.deepEqual(world.moveBy(actor, 40 * x, 40 * y).hits, []);
    world.moveBy(actor, -40 * x, -40 * y);
    assert.deepEqual(
      world.touching(actor, side).map((hit) => hit.body),
      [gate],
    );
    assert.deepEqual(world.pieces(gate, [0, 0, 5, 5]), [
      {
        points: [
          [0, 0],
          [10, 0],
          [10, 10],
          [0, 10],
        ],
        oneWay: face,
      },
    ]);
  }
});

test("tiles have shapes, faces and cells", () => {
  const ramp = new Polygon([
    [0, 8],
    [16, 0],
    [16, 8],
  ]);
  const world = new World();
  const map = world.addSolid(
    new Tiles([[0, 2, 3, 4]], [16, 8], { shapes: { 2: [ramp], 4: [] }, oneWay: { 3: "bottom" } }),
  );
  const down = (x) => world.raycast([x, -10], [x, 20]);
  assert.deepEqual([down(8), down(24).point, down(24).cell, down(40), down(56)], [null, [24, 4], [1, 0], null, null]);
  world.setTile(map, 0, 0, 2 ** 32 - 1);
  assert.deepEqual([world.tile(map, 0, 0), down(8).point], [2 ** 32 - 1, [8, 0]]);
});

test("walk takes each of its options", () => {
  const end = (solids, start, dx, dy, options) => {
    const world = new World();
    for (const solid of solids) world.addSolid(...solid);
    const { x, y } = world.walk(world.addActor([...start, 10, 10]), dx, dy, options).rect;
    return [x, y];
  };
  const step = [[[0, 10, 100, 10]], [[20, 7, 20, 3]]];
  assert.deepEqual(
    [end(step, [0, 0], 15, 1), end(step, [0, 0], 15, 1, { stepUp: 3 })],
    [
      [10, 0],
      [15, -3],
    ],
  );
  assert.deepEqual(
    [end(step, [35, -3], 10, 0), end(step, [35, -3], 10, 0, { snapDown: 3 })],
    [
      [45, -3],
      [45, 0],
    ],
  );
  assert.deepEqual(end([[[8, -10, 20, 10]]], [0, 0], 0, -5, { cornerNudge: 2 }), [-2, -5]);
  assert.deepEqual(end([[[0, 10, 20, 2], { oneWay: "top" }]], [0, 0], 0, 5, { dropThrough: true }), [0, 5]);
});

test("an actor's maxSlope and blocks are heeded", () => {
  const world = new World();
  world.addSolid(new Polygon([0, 50, 50, 0, 50, 50]));
  const [sure, unsure] = [1, 0.5].map((maxSlope) => world.addActor([10, 20, 10, 10], { maxSlope }));
  assert.deepEqual([world.onFloor(sure), world.onFloor(unsure)], [true, false]);
  world.addActor([-30, 20, 10, 10], { blocks: true });
  assert.equal(world.moveBy(sure, -100, 0).rect.x, -20);
});

test("moving solids carry, push and crush", () => {
  const { world, hero } = room();
  const [piston, lift] = [world.addSolid([0, 90, 10, 10]), world.addSolid([0, 40, 20, 4])];
  const rider = world.addActor([0, 30, 10, 10]);
  assert.deepEqual(
    world.moveSolids(
      [piston, lift],
      [
        [15, 0],
        [5, 0],
      ],
    ),
    { carried: [rider], pushed: [hero], crushed: [] },
  );
  assert.deepEqual(world.moveSolids([piston], Float64Array.of(70, 0)).crushed, [hero]);
});

test("moveActors is moveBy on each in turn", () => {
  const { world, hero } = room();
  const actors = [hero, world.addActor([0, 0, 5, 5]), world.addActor([104, 40, 2, 2])];
  const deltas = [
    [140, 3],
    [-4, 9],
    [1, 1],
  ];
  const twin = world.copy();
  const singly = actors.map((actor, index) => twin.moveBy(actor, ...deltas[index]));
  const moves = world.moveActors(Float64Array.from(actors), Float32Array.from(deltas.flat()));
  assert.deepEqual(
    { ...moves },
    {
      rects: Float64Array.from(singly.flatMap((move) => Object.values(move.rect))),
      hits: singly.flatMap((move, index) => move.hits.map((hit) => ({ index, ...hit }))),
      crossed: singly.flatMap((move, index) => move.crossed.map((body) => ({ index, body }))),
      pushed: [],
      stuck: [2],
      onFloor: singly.map((move) => move.onFloor),
      onWall: singly.map((move) => move.onWall),
      onCeiling: singly.map((move) => move.onCeiling),
    },
  );
  assert.equal(world.checksum(), twin.checksum());
});

test("queries and casts take filters", () => {
  const { world, floor, wall, coin, hero } = room();
  const all = [0, 0, 200, 200];
  const tags = (hits) => hits.map((hit) => hit.tag);
  assert.deepEqual(world.query(all), [floor, wall, coin, hero]);
  assert.deepEqual(
    [world.query(all, { layers: 2 }), world.query(all, { layers: 0 }), world.query(all, { kinds: [] })],
    [[wall], [], []],
  );
  assert.deepEqual(world.query(all, { kinds: ["sensor", "solid"], ignore: [wall] }), [floor, coin]);
  assert.deepEqual([world.queryPoint(20, 90), world.queryPoint(20, 90, { ignore: [hero] })], [[hero], []]);
  assert.deepEqual(tags(world.raycastAll([0, 95], [200, 95])), ["hero", "wall"]);
  assert.equal(world.raycast([0, 95], [200, 95], { kinds: ["sensor"] }).body, coin);
  assert.deepEqual(tags(world.cast([0, 92, 2, 2], 200, 0, { ignore: [hero] })), ["wall"]);
  world.moveTo(hero, 95, 95);
  assert.deepEqual(
    [world.pairs(), world.pairs({ layersA: 1, layersB: 2 })],
    [
      [
        [floor, hero],
        [wall, hero],
      ],
      [[hero, wall]],
    ],
  );
});

test("a hero pushes, and a crowd walks", () => {
  const world = new World({ bounds: [0, 0, 99, 32] });
  const [hero, barrel] = [world.addActor([0, 24, 8, 8]), world.addActor([8, 24, 8, 8], { blocks: true, layers: 2 })];
  assert.deepEqual(world.walk(hero, 3, 0.5, { push: 2 }).pushed, [barrel]);
  const moves = world.walkActors([hero, barrel], [1, 1, 0, -99], { push: 2, stepUp: 2 });
  assert.deepEqual(moves.pushed, [{ index: 0, body: barrel }]);
  assert.deepEqual([moves.onFloor, moves.onWall, moves.onCeiling].flat(), [true, false, true, false, false, true]);
  assert.deepEqual([...moves.deflect([1, 1, 0, -99])], [1, 0, 0, 0]);
  assert.throws(() => world.walk(hero, 1, 0, { response: "bounce" }), /can't bounce/);
});

test("bullets, doors and swarms", () => {
  const world = new World();
  const [shooter, enemy] = [0, 10].map((x) => world.addActor([x, 0, 16, 16], { layers: 2 }));
  const bullet = world.addActor([0, 6, 4, 4], { owner: shooter });
  assert.deepEqual([world.owner(bullet), world.owner(enemy)], [shooter, null]);
  assert.equal(world.moveBy(bullet, 99, 0, { stopAt: 2 }).hits[0].body, enemy);
  assert.deepEqual([...world.separation([shooter, enemy])], [-3, 0, 3, 0]);
  assert.deepEqual(world.moveSolids([world.addSolid([-60, 16, 60, 16])], [2, 0], { carry: false }).carried, []);
  assert.deepEqual(world.moveBy(shooter, 0, 5, { cornerNudge: 4 }).rect, { x: 2, y: 3, w: 16, h: 16 });
  world.moveTo(shooter, -30, 16);
  assert.deepEqual([world.pushOut(shooter, 15), world.pushOut(shooter, 16)], [false, true]);
});

test("a blade senses only a hurtbox, which is removed once", () => {
  const world = new World();
  const [hero, foe] = [0, 40].map((x) => world.addActor([x, 0, 8, 8]));
  const blade = world.addSensor([8, 0, 12, 8], { on: hero, collidesWith: 8 });
  const hurtbox = world.addSensor([0, -20, 8, 21], { on: foe, layers: 8, tag: "soft" });
  assert.deepEqual([world.collidesWith(blade), world.collidesWith(hurtbox)], [8, null]);
  world.moveBy(hero, 24, 0);
  assert.deepEqual([world.remove(foe), world.remove(foe), world.remove(hurtbox)], [true, false, false]);
  const event = { sensor: blade, actor: hurtbox, sensorTag: undefined, actorTag: "soft" };
  assert.deepEqual(world.events(), [
    { kind: "enter", ...event },
    { kind: "exit", ...event },
  ]);
  world.setLayers(blade, { collidesWith: 3 });
  assert.equal(world.collidesWith(blade), 3);
});

test("grid blocks what the bounds shut off", () => {
  assert.deepEqual(new World({ bounds: [0, 0, 32, 16] }).grid([0, 0, 48, 16], 16), [[false, false, true]]);
});

test("a riding sensor is swept by relative motion", () => {
  const world = new World();
  const [hero, bat] = [world.addActor([0, 0, 8, 8]), world.addActor([30, -8, 4, 4])];
  const kinds = () => world.events().map(({ kind }) => kind);
  world.addSensor([0, -10, 8, 10], { on: hero });
  world.moveActors([hero, bat], [60, 0, 60, 0]);
  assert.deepEqual(kinds(), []);
  world.moveBy(hero, 60, 0);
  assert.deepEqual(kinds(), ["enter", "exit"]);
});

test("a swarm crosses only those outside it", () => {
  const world = new World();
  const [hero, ...sparks] = Array.from({ length: 301 }, () => world.addActor([0, 0, 2, 2]));
  const { crossed } = world.moveActors(sparks, new Float64Array(600).fill(1));
  assert.deepEqual(
    crossed,
    sparks.map((_, index) => ({ index, body: hero })),
  );
});

test("a hit on a member is judged by both velocities", () => {
  for (const [response, after] of Object.entries({ slide: [1, 0, 1, 0], bounce: [1, 0, 4, 0] })) {
    const [world, velocities] = [new World(), [4, 0, 1, 0]];
    const two = [0, 9].map((x) => world.addActor([x, 0, 8, 8], { blocks: true }));
    assert.deepEqual([...world.moveActors(two, velocities, { response }).deflect(velocities)], after);
  }
});
