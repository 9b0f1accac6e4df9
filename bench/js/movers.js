// A `moveBy` for each actor of the `movers` scene, beside bump-ts.

import bumpTs from "bump-ts";

import { Tiles, World } from "../../crates/choque-js/dist/index.js";
import { countName, race, random } from "./race.js";

const [TILE, SIZE, WARM_UP] = [16, 12, 60];
// Smaller crowds take turns until they have this many actors, or the branch predictor would learn them.
const LEAST_ACTORS = 1000;

function maze(count, seed) {
  const [next, side] = [random(seed), Math.round(5.12 * Math.sqrt(count))];
  const cells = Array.from({ length: side }, (_, at) => at);
  const grid = cells.map((y) => cells.map((x) => +(next() < 0.15 || x % (side - 1) === 0 || y % (side - 1) === 0)));
  const places = (id) => cells.flatMap((y) => cells.filter((x) => grid[y][x] === id).map((x) => [x * TILE, y * TILE]));
  const free = places(0);
  const actors = Array.from({ length: count }, () => {
    const [[x, y]] = free.splice(Math.floor(next() * free.length), 1);
    const [speed, angle] = [2 + next(), next() * 2 * Math.PI];
    return { x: x + 2, y: y + 2, vx: speed * Math.cos(angle), vy: speed * Math.sin(angle) };
  });
  return { grid, walls: places(1), actors };
}

function turn(actor, x, y) {
  if (x !== 0) actor.vx = Math.abs(actor.vx) * x;
  if (y !== 0) actor.vy = Math.abs(actor.vy) * y;
}

function ours(level, turns) {
  const world = new World();
  world.addSolid(new Tiles(level.grid, TILE), { tag: "wall" });
  const actors = level.actors.map(({ x, y, vx, vy }, tag) => {
    return { x, y, vx, vy, id: world.addActor([x, y, SIZE, SIZE], { blocks: true, tag }) };
  });
  function frame() {
    for (const actor of actors) {
      const moved = world.moveBy(actor.id, actor.vx, actor.vy);
      actor.x = moved.rect.x;
      actor.y = moved.rect.y;
      if (turns) for (const hit of moved.hits) turn(actor, hit.normal[0], hit.normal[1]);
    }
  }
  return { actors, frame };
}

function theirs(level, turns, cellSize) {
  const world = bumpTs.default.newWorld(cellSize);
  level.walls.forEach(([x, y], at) => world.add(`wall ${at}`, x, y, TILE, TILE));
  const actors = level.actors.map(({ x, y, vx, vy }, at) => ({
    x,
    y,
    vx,
    vy,
    id: world.add(`${at}`, x, y, SIZE, SIZE),
  }));
  function frame() {
    for (const actor of actors) {
      const moved = world.move(actor.id, actor.x + actor.vx, actor.y + actor.vy);
      actor.x = moved.x;
      actor.y = moved.y;
      if (turns) for (const hit of moved.collisions) turn(actor, hit.normal.x, hit.normal.y);
    }
  }
  return { actors, frame };
}

function distance(levels, crowds) {
  const way = ({ x, y }, from) => Math.hypot(x - from.x, y - from.y);
  const ways = crowds.flatMap((crowd, at) => crowd.actors.map((actor, index) => way(actor, levels[at].actors[index])));
  return ways.reduce((sum, length) => sum + length);
}

export function movers() {
  for (const count of [100, 1000]) {
    const levels = Array.from({ length: LEAST_ACTORS / count }, (_, seed) => maze(count, seed + 1));
    for (const gait of ["turning", "pressing"]) {
      const make = (crowd, cellSize) => levels.map((level) => crowd(level, gait === "turning", cellSize));
      const sides = [make(ours), make(theirs, 16), make(theirs, 32)];
      const frames = sides.map((crowds) => () => crowds.forEach((crowd) => crowd.frame()));
      for (let frame = 0; frame < WARM_UP; frame++) frames.forEach((run) => run());
      // The two round differently, so they can't agree exactly.
      if (Math.abs(distance(levels, sides[0]) / distance(levels, sides[1]) - 1) > 0.15) {
        throw new Error(`the crowds disagree when ${gait}`);
      }
      const scene = `${countName(count)}, ${gait}`;
      race({ row: "js-movers", scene, peer: "bump-ts", target: 20, count: levels.length }, ...frames);
    }
  }
}
