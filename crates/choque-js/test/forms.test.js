// The forms in which values go in and come out.

import assert from "node:assert/strict";
import test from "node:test";
import { inspect } from "node:util";

import { hitbox, loadLevel, loadSheet, Mask, overlaps, pairs, Polygon, Tiles, World } from "../dist/index.js";

const B = [0, 0, 8, 8];
const IMAGE = { data: Uint8Array.of(255, 0, 255, 7, 7, 7), width: 2, height: 1 };

test("a filter takes one value, or any iterable", () => {
  const world = new World();
  const [solid, actor, sensor] = [world.addSolid(B), world.addActor(B), world.addSensor(B)];
  for (const [filter, expected] of [
    [{ ignore: actor }, [solid, sensor]],
    [{ ignore: new Set([solid, sensor]) }, [actor]],
    [{ kinds: "sensor" }, [sensor]],
    [{ kinds: new Set(["solid", "actor"]) }, [solid, actor]],
    [{ kinds: null, ignore: null, at: null }, [solid, actor, sensor]],
  ])
    assert.deepEqual(world.query(B, filter), expected);
  assert.deepEqual([...world.rects(new Set([actor]))], B);
  assert.throws(() => world.query(B, { kinds: "wall" }), /a kind must be one of/);
});

test("tiles take booleans, one shape, and null for no face", () => {
  const world = new World({ bounds: null });
  for (const shape of [[0, 4, 8, 4], { x: 0, y: 4, w: 8, h: 4 }, Polygon.fromRect([0, 4, 8, 4])]) {
    const tiles = new Tiles([[false, true]], 8, { shapes: { 1: shape }, oneWay: { 1: null } });
    const body = world.addSolid(tiles, { oneWay: null });
    assert.deepEqual([world.queryPoint(4, 6), world.queryPoint(12, 2), world.queryPoint(12, 6)], [[], [], [body]]);
    assert.equal(world.oneWay(body), null);
    world.remove(body);
  }
});

test("pairs takes a limit, for that call alone", () => {
  assert.throws(() => pairs([B, B, B], { limit: 2 }), /more than 2 pairs/);
  assert.throws(() => pairs([B], [B, B], { limit: 1 }), /more than 1 pairs/);
  assert.deepEqual([pairs([B, B, B], null, { limit: 3 }).length, pairs([B, B, B, B]).length], [6, 12]);
});

test("a mask's offset drops its fractions, as pygame's does", () => {
  const dot = new Mask([[1]]);
  assert.deepEqual(
    [0.9, -0.9, 1.1].map((x) => dot.overlapArea(dot, [x, 0.5])),
    [1, 1, 0],
  );
});

test("a background may be in hex or a grey, and frames any iterable", () => {
  assert.equal(hitbox(new Set([IMAGE]), { background: "#FF00ff" }).x, 1);
  assert.equal(hitbox(IMAGE, { background: 7 }).x, 0);
});

test("worlds and shapes print what they are, and are disposed of", async () => {
  const world = new World();
  const bowTie = world.addSolid(new Polygon([0, 0, 8, 8, 8, 0, 0, 8], { repair: true }));
  for (const [object, words] of [
    [world.shape(bowTie), /group of shapes/],
    [new Mask([[1, 0, 1]]), /^Mask\(3 by 1, 2 solid\)$/],
    [Polygon.fromRect(B), /^Polygon\(4 points/],
    [new Tiles([[1, 0]], 8), /^Tiles\(2 by 1, each 8 by 8 px\)$/],
    [world, /^World\(solids: 1, actors: 0, sensors: 0\)$/],
  ]) {
    for (const printed of [String(object), inspect(object)]) assert.match(printed, words);
    object[Symbol.dispose]();
    assert.match(inspect(object), object === world ? /freed/ : words);
  }
  const sheet = await loadSheet(IMAGE, { background: "none" });
  sheet[Symbol.dispose]();
  assert.throws(() => sheet.hitbox(), /freed/);
});

test("deflect works apart from its result, which can still be cloned", () => {
  const world = new World();
  world.addSolid([20, 0, 8, 8]);
  const [actor, other] = [world.addActor(B), world.addActor(B)];
  const [move, moves] = [world.moveBy(actor, 99, 0), world.moveActors([other], [99, 0])];
  const [{ deflect }, { deflect: deflectAll }] = [move, moves];
  assert.deepEqual([...deflect([3, 4]), ...deflectAll([3, 4])], [0, 4, 0, 4]);
  assert.deepEqual(structuredClone(move), { ...move });
});

test("the shape of a mask or tiles is added again where it was", async () => {
  const { world } = await loadLevel(new URL("../../choque-assets/tests/maps/endless.tmx", import.meta.url));
  for (const body of [world.bodies()[0], world.addSolid(new Mask([[0, 1]]), { at: [30.5, 7] })]) {
    const [twin, area] = [world.addSolid(world.shape(body)), world.rect(body)];
    assert.ok(world.pieces(body, area).length > 0);
    assert.deepEqual(world.pieces(twin, area), world.pieces(body, area));
  }
});

test("the shape of a mask or tiles lies where it did, or from its host's corner, unless `at` names a place", () => {
  const world = new World();
  const host = world.addActor([100, 200, 4, 4]);
  const corner = (body) => [world.rect(body).x, world.rect(body).y];
  for (const given of [new Mask([[1]]), new Tiles([[1]], 1)]) {
    const body = world.addSolid(given, { at: [30.5, 7] });
    const shape = world.shape(body);
    assert.deepEqual([world.query(shape), world.query(shape, { at: [0, 0] })], [[body], []]);
    const riding = world.addSensor(shape, { at: [1, 2], on: host });
    const twins = [
      world.addSolid(shape, { at: [5, 6] }),
      world.addSensor(world.shape(riding), { on: host }),
      world.addSolid(shape.flipped?.({ x: true }).scaled(2, 2).rotated(90) ?? shape),
    ];
    assert.deepEqual(twins.flatMap(corner), [5, 6, 101, 202, 30.5, 7]);
    [body, ...twins].forEach((added) => world.remove(added));
  }
});

test("a crowd's result is ordinary data, as it was at the time of the call", () => {
  const world = new World();
  const floor = world.addSolid([0, 10, 99, 8], { tag: "ice" });
  const actors = [0, 20].map((x) => world.addActor([x, 0, 8, 8]));
  const moves = Object.freeze(world.walkActors(actors, [0, 5, 0, 1]));
  world.setTag(floor, "mud");
  const later = world.walkActors(actors, [0, -5, 0, 5]);
  const hit = { index: 0, body: floor, tag: "ice", point: [4, 10], normal: [0, -1], time: 0.4, cell: null };
  const data = {
    rects: Float64Array.of(0, 2, 8, 8, 20, 1, 8, 8),
    ...{ hits: [hit], crossed: [], pushed: [], stuck: [] },
    ...{ onFloor: [true, false], onWall: [false, false], onCeiling: [false, false] },
  };
  for (const copy of [structuredClone(moves), { ...new Proxy(moves, {}) }]) assert.deepEqual(copy, data);
  assert.equal(moves.hits, moves.hits);
  later.hits = later.hits.map(({ tag }) => tag);
  assert.deepEqual(later.hits, ["mud"]);
});

test("a game object whose x and y are not its corner is refused, and one whose are is taken", () => {
  const box = { x: 4, y: 4, width: 8, height: 8, getBounds() {} };
  const world = new World();
  for (const sprite of [{ w: 0 }, { pixelX: 32 }, { anchor: { x: 0.5, y: 0.5 } }].map((own) => ({ ...box, ...own }))) {
    for (const use of [() => overlaps(sprite, B), () => world.addSensor(sprite), () => pairs([B, sprite])])
      assert.throws(use, /is a game object.*getBounds\(\)/);
  }
  for (const own of [{}, { anchor: { x: 0, y: 0 } }, { w: 2, h: 2 }]) assert.ok(overlaps({ ...box, ...own }, B));
});
