import assert from "node:assert/strict";
import test from "node:test";

import { explain, hayColision, hitbox, Mask, overlaps, pairs, Polygon, sweep, Tiles, World } from "../dist/index.js";

const world = new World();
const tiles = world.addSolid(new Tiles([[1, 0]], 8));
const actor = world.addActor([50, 50, 4, 4]);
const mask = new Mask([[1]]);
const image = { data: new Uint8Array(4), width: 1, height: 1 };
const B = [0, 0, 1, 1];

/** Each works with 1. The first list takes any number, and the second only whole ones. */
const TAKE_NUMBERS = [
  (n) => overlaps([n, 0, 1, 1], B),
  (n) => explain(B, { x: 0, y: 0, w: 1, h: n }),
  (n) => sweep(B, n, 0, B),
  (n) => pairs([[0, 0, n, 1]]),
  (n) => pairs([B], [0, 0, 1, n]),
  (n) =>
    new Polygon([
      [0, 0],
      [n, 5],
    ]),
  (n) => new Tiles([[1]], n),
  (n) => new Mask([[1]]).overlaps(mask, [n, 0]),
  (n) => mask.get(n, 0),
  (n) => mask.overlapArea(mask, [0, n]),
  (n) => new World({ bounds: [0, 0, n, 1] }),
  (n, w) => w.addSolid(B, { at: [n, 0] }),
  (n, w) => w.addSensor([0, n, 1, 1]),
  (n, w) => w.addActor([0, 0, n, 1]),
  (n, w) => w.moveTo(actor, n, 0),
  (n, w) => w.moveBy(actor, 0, n),
  (n, w) => w.walk(actor, n, 0),
  (n, w) => w.resize(actor, n, 1),
  (n, w) => w.moveActors([actor, actor], [1, 1, 1, n]),
  (n, w) => w.moveSolids([tiles], [{ x: n, y: 0 }]),
  (n, w) => w.query([0, 0, n, 1]),
  (n, w) => w.queryPoint(n, 0),
  (n, w) => w.raycast([0, 0], [n, 0]),
  (n, w) => w.cast(B, n, 0),
];
const TAKE_WHOLE_NUMBERS = [
  (n) => mask.scaled(n, 1),
  (n) => hitbox({ ...image, width: n }),
  (n) => hitbox(image, { background: [n, 0, 0] }),
  (n) => new Tiles([[n === true ? "true" : n]], 8),
  (n, w) => w.tile(tiles, n, 0),
  (n, w) => w.setTile(tiles, 0, 0, n),
];
const TAKE_WHOLE_OPTIONS = [
  (n) => hitbox(image, { threshold: n }),
  (n) => pairs([B], { limit: n }),
  (n) => Mask.fromImage(image, { tolerance: n }),
  (n, w) => w.addSolid(B, { layers: n }),
  (n, w) => w.addActor(B, { collidesWith: n }),
  (n, w) => w.setLayers(actor, { layers: 2, collidesWith: n }),
  (n, w) => w.query(B, { layers: n }),
  (n, w) => w.pairs({ layersB: n }),
];
const NO_NUMBERS = [null, "1", true, 1n, [1], {}, NaN, Infinity];
const NOT_WHOLE = [0.5, 2 ** 32, -(2 ** 31) - 1];

test("nothing turns into a number by itself, and a refused call changes nothing", () => {
  const before = world.checksum();
  const suites = [
    [TAKE_NUMBERS, [undefined, ...NO_NUMBERS]],
    [TAKE_WHOLE_NUMBERS, [undefined, ...NO_NUMBERS, ...NOT_WHOLE]],
    [TAKE_WHOLE_OPTIONS, [...NO_NUMBERS, ...NOT_WHOLE]],
  ];
  const isRefusal = (error) => error instanceof Error && !(error instanceof WebAssembly.RuntimeError);
  for (const [calls, values] of suites) {
    for (const call of calls) {
      call(1, world.copy());
      for (const value of values) assert.throws(() => call(value, world), isRefusal, `${call} took ${value}`);
    }
  }
  assert.equal(world.checksum(), before);
});

test("an error says what is wrong", () => {
  const cases = [
    [() => hayColision(0, 0, "3", 1, 0, 0, 1, 1), TypeError, 'anchoA must be a number, not "3"'],
    [() => overlaps([0, 0, 1], B), TypeError, "box a must be [x, y, w, h] or { x, y, w, h }, not Array(3)"],
    [() => overlaps(B, [0, 0, -1, 1]), Error, "box b: (0.0, 0.0, -1.0, 1.0) has a negative size"],
    [() => pairs([B, { x: 0, y: 0, w: 1 }]), TypeError, "h of a[1] must be a number, not undefined"],
    [() => pairs(new Float32Array(5)), RangeError, "a must hold 4 numbers for each, but there are 5"],
    [() => pairs(new BigInt64Array(4)), TypeError, "a[0] must be a number, not 0n"],
    [() => new Mask([[1, 1], [1]]), RangeError, "row 1 of the grid has 1 cells, but row 0 has 2"],
    [() => new Mask(["##"]), TypeError, 'row 0 of the grid must be an array, not "##"'],
    [() => mask.scaled(1e6, 1e6), Error, "16384"],
    [() => mask.overlaps(B, [0, 0]), TypeError, "the other mask must be a Mask"],
    [() => hitbox("orc.png"), TypeError, "the image must be an ImageData"],
    [() => hitbox({ ...image, width: 3 }), RangeError, "the image has 4 bytes"],
    [
      () =>
        new Polygon([
          [0, 0],
          [8, 8],
          [8, 0],
          [0, 8],
        ]),
      Error,
      "crosses itself at (4, 4)",
    ],
    [
      () => new Tiles([[1]], 8, { oneWay: { ledge: "top" } }),
      TypeError,
      'each key of oneWay must be a number, not "ledge"',
    ],
    [
      () => new Tiles([[1]], 8, { shapes: new Map() }),
      TypeError,
      "shapes must be an object whose keys are tile ids, not Map",
    ],
    [() => new World([0, 0, 9, 9]), TypeError, "the options must be an object such as { bounds: … }, not Array(4)"],
    [
      () => world.addSolid(B, { one_way: "top" }),
      TypeError,
      'there is no option "one_way"; there are tag, at, oneWay, layers',
    ],
    [() => world.addSolid("wall"), TypeError, "the shape must be a box, a Polygon, a Mask or Tiles"],
    [() => world.addActor(B, { blocks: 1 }), TypeError, "blocks must be true or false, not 1"],
    [() => world.moveBy(actor, 1, 1, "stop"), TypeError, "such as { response: … }"],
    [() => world.moveBy(tiles, 1, 1), Error, `body ${tiles} is of kind solid, but this call needs kind actor`],
    [() => world.moveBy(undefined, 1, 1), TypeError, "the actor must be an id that the world gave, not undefined"],
    [() => world.rect(actor + 0.5), Error, `body ${actor + 0.5} is not in this world`],
    [
      () => world.moveActors(Uint32Array.of(actor), [1, 1]),
      TypeError,
      "actors must be an array or Float64Array of ids",
    ],
    [() => world.moveActors([actor], [1, 1, 2, 2]), Error, "there are 2 for 1 actors"],
    [() => world.setLayers(tiles, { layers: 2, collidesWith: 2 }), Error, "needs kind actor"],
    [
      () => world.touching(actor, "down"),
      TypeError,
      'the side must be one of "top", "bottom", "left", "right", not "down"',
    ],
  ];
  for (const [call, type, words] of cases) {
    assert.throws(call, (error) => error.constructor === type && error.message.includes(words), `${call}`);
  }
  assert.equal(world.layers(tiles), 1);
});

test("an error has the id that the caller holds, and JavaScript's names", () => {
  const world = new World();
  world.remove(world.addActor(B));
  const [reused, hero] = [world.addSolid(Polygon.fromRect(B)), world.addActor(B)];
  assert.throws(() => world.resize(reused, 2, 2), { message: new RegExp(`^body ${reused}: it is not a box`) });
  world.remove(reused);
  for (const [call, message] of [
    [() => world.moveBy(reused, 1, 1), new RegExp(`^body ${reused} is not in this world`)],
    [() => world.rects([hero, -3]), /^body -3 is not in this world/],
    [() => world.walk(hero, 1, 1, { stepUp: -1 }), /^stepUp: /],
    [() => world.walk(hero, 1, 1, { snapDown: NaN }), /^snapDown: /],
    [() => world.moveBy(hero, 1, 1, { cornerNudge: -1 }), /^cornerNudge: /],
    [() => world.addActor(B, { maxSlope: -1 }), /^maxSlope: /],
    [() => hitbox({ data: Uint8Array.of(1, 2), width: 2, height: 1 }), /the option background a colour or "none"$/],
  ])
    assert.throws(call, { message });
});
