// Whether a rollback's `copy` costs what a frame changes, however many bodies have tags.

import { World } from "../../crates/choque-js/dist/index.js";
import { race } from "./race.js";

const [FRAMES, ALLOWED] = [20, 10];

function frames(count) {
  const world = new World();
  for (let tag = 0; tag < count; tag++) world.addActor([(tag % 100) * 20, Math.floor(tag / 100) * 20, 12, 12], { tag });
  return () => {
    for (let frame = 0; frame < FRAMES; frame++) {
      const copy = world.copy();
      world.remove(world.addActor([0, -20, 2, 2], { tag: "bullet" }));
      copy.free();
    }
  };
}

export function copies() {
  const [few, many] = [frames(1000), frames(10_000)];
  const scene = "cliff: copy and a bullet, among 10k tagged actors in JavaScript";
  race({ row: "growth", scene, peer: `${ALLOWED} × 1k`, target: 1, count: FRAMES }, many, () => {
    for (let turn = 0; turn < ALLOWED; turn++) few();
  });
}
