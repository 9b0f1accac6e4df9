// What is seen among walls, as a list of points, beside visibility-polygon.

import { computeViewport } from "visibility-polygon";

import { World } from "../../crates/choque-js/dist/index.js";
import { countName, race, random } from "./race.js";

const [PLOT, EYES] = [64, 16];

/** A box of 8 to 40 px in each plot of a square, so that no two cross, as the peer needs. */
function scene(count) {
  const [next, across, world, segments] = [random(count), Math.ceil(Math.sqrt(count)), new World(), []];
  for (let at = 0; at < count; at++) {
    const [w, h] = [8 + Math.floor(32 * next()), 8 + Math.floor(32 * next())];
    const x = PLOT * (at % across) + 1 + Math.floor((PLOT - 2 - w) * next());
    const y = PLOT * Math.floor(at / across) + 1 + Math.floor((PLOT - 2 - h) * next());
    world.addSolid([x, y, w, h], { tag: "wall" });
    const corners = [
      [x, y],
      [x + w, y],
      [x + w, y + h],
      [x, y + h],
    ];
    segments.push(...corners.map((corner, side) => [corner, corners[(side + 1) % 4]]));
  }
  const eyes = [];
  while (eyes.length < EYES) {
    const eye = [0, 1].map(() => Math.floor(across * PLOT * next()) + 0.25 + eyes.length / 64);
    if (world.queryPoint(...eye).length === 0) eyes.push(eye);
  }
  return { world, segments, eyes, side: across * PLOT };
}

function holds(points, [x, y]) {
  const crosses = ([ax, ay], at) => {
    const [bx, by] = points[(at + 1) % points.length];
    return ay > y !== by > y && x < ax + ((y - ay) / (by - ay)) * (bx - ax);
  };
  return points.filter(crosses).length % 2 === 1;
}

export function visible() {
  for (const count of [100, 1000, 5000]) {
    const { world, segments, eyes, side } = scene(count);
    for (const [name, radius] of [
      ["a torch of 300 px", 300],
      ["the whole map", side],
    ]) {
      const ours = (eye) => world.visible(eye, radius).points;
      const theirs = ([x, y]) => computeViewport([x, y], segments, [x - radius, y - radius], [x + radius, y + radius]);
      const next = random(1);
      for (const eye of eyes) {
        const [a, b] = [ours(eye), theirs(eye)];
        const samples = Array.from({ length: 500 }, () => eye.map((at) => at + 400 * (next() - 0.5)));
        // A sample may fall between the two outlines, which are rounded differently.
        if (samples.filter((it) => holds(a, it) !== holds(b, it)).length > 1) {
          throw new Error("visibility-polygon disagrees");
        }
      }
      const labels = { row: "js-visible", peer: "visibility-polygon", target: 10, count: EYES };
      const each = (look) => () => eyes.forEach(look);
      race({ ...labels, scene: `${countName(count)} walls, ${name}` }, each(ours), each(theirs));
    }
  }
}
