// Plays the recorded game that every language must end with one checksum. Its format is in the README beside it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { Circle, Mask, pairs, Polygon, Tiles, World } from "../dist/index.js";

const LINES = readFileSync(new URL("../../choque/tests/replay/game.txt", import.meta.url), "utf8")
  .trim()
  .split(/\r?\n/);

const digits = (rows) => rows.map((row) => [...row].map(Number));

const COMMANDS = {
  bounds: (game, box) => (game.world = new World({ bounds: box })),
  polygon: (game, points) => game.world.addSolid(new Polygon(points)),
  tiles(game, [x, y, size], words) {
    const options = { oneWay: { 2: "top" }, shapes: { 3: [new Polygon([0, size, size, 0, size, size])] } };
    game.world.addSolid(new Tiles(digits(words.slice(3)), size, options), { at: [x, y] });
  },
  mask(game, [x, y], words) {
    game.mask = game.world.addSolid(new Mask(digits(words.slice(2))), { at: [x, y] });
  },
  lift: (game, box) => game.lifts.push(game.world.addSolid(box)),
  sensor: (game, box) => game.world.addSensor(box),
  turned: (game, [x, y, w, h, degrees]) => game.world.addSolid(Polygon.fromRect([x, y, w, h]).rotated(degrees)),
  ball(game, [x, y, r, ...flight]) {
    Object.assign(game, { ball: game.world.addActor(new Circle(x, y, r), { collidesWith: 1 }), flight });
  },
  mill(game, [x, y, w, h, degrees]) {
    const mill = game.world.addSolid([x, y, w, h]);
    const marble = game.world.addActor(new Circle(x + 10, y + 30, 5), { down: "top", collidesWith: 1 });
    Object.assign(game, { mill, degrees, marble, roll: [0, 0] });
  },
  hero: (game, box) => (game.hero = game.world.addActor(box)),
  crowd(game, [x, y, side, step, size]) {
    for (let i = 0; i < side * side; i++) {
      const box = [x + (i % side) * step, y + Math.floor(i / side) * step, size, size];
      game.crowd.push(game.world.addActor(box, { layers: 2, collidesWith: 1 }));
      game.velocities.push([((i % 11) - 5) * 0.7, ((i % 13) - 6) * 0.9]);
    }
  },
  dig: (game, [col, row]) => game.world.setTile(game.mask, col, row, 0),
  jump: (game, [vy]) => (game.vy = vy),
  play(game, [frames, vx, dx, dy]) {
    for (let count = 0; count < frames; count++) frame(game, vx, [dx, dy]);
  },
  mingle({ world, crowd, velocities }) {
    const found = pairs(crowd.map((actor) => world.rect(actor)));
    for (let at = 0; at < found.length; at += 2) {
      const [i, j] = [found[at], found[at + 1]];
      [velocities[i], velocities[j]] = [velocities[j], velocities[i]];
    }
  },
};

function frame(game, vx, lift) {
  const { world, lifts, hero, crowd, velocities } = game;
  world.moveSolids(
    lifts,
    lifts.map(() => lift),
  );
  const velocity = [vx, game.vy + 0.4];
  [, game.vy] = world.walk(hero, ...velocity, { stepUp: 2, snapDown: 4, cornerNudge: 3 }).deflect(velocity);
  for (const {
    index,
    normal: [nx, ny],
  } of world.moveActors(crowd, velocities, { response: "bounce" }).hits) {
    const [a, b] = velocities[index];
    if (a * nx + b * ny < 0) velocities[index] = [-b, a];
  }
  const flight = [game.flight[0], game.flight[1] + 0.4];
  game.flight = world.moveBy(game.ball, ...flight, { response: "bounce" }).deflect(flight);
  const roll = world.turn(game.mill, game.degrees).deflect(game.marble, game.roll, { bounce: 0.5, friction: 0.25 });
  roll[1] -= 0.4;
  game.roll = world.walk(game.marble, ...roll).deflect(roll, { bounce: 0.6, friction: 0.1 });
}

function play(game, lines) {
  for (const [command, ...words] of lines.map((line) => line.split(" "))) {
    if (command !== "#") COMMANDS[command](game, words.map(Number), words);
  }
  return game;
}

test("the recorded game reaches the pinned checksum, and does again after a rollback", () => {
  const pinned = BigInt(LINES.at(-1).replace("checksum ", "0x"));
  const turn = LINES.indexOf("mingle");
  const game = play({ lifts: [], crowd: [], velocities: [], vy: 0 }, LINES.slice(0, turn));
  const saved = { ...game, world: game.world.copy(), velocities: [...game.velocities] };
  assert.notEqual(saved.world.checksum(), pinned);
  for (const each of [game, saved]) assert.equal(play(each, LINES.slice(turn, -1)).world.checksum(), pinned);
});
