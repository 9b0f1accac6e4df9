import assert from "node:assert/strict";
import test from "node:test";

import { reactive, ref } from "vue";

import {
  Circle,
  explain,
  loadLevel,
  loadSheet,
  Mask,
  Polygon,
  Tiles,
  World,
} from "../../crates/choque-js/dist/index.js";

const inAssets = (path) => new URL(`../../crates/choque-assets/tests/${path}`, import.meta.url);

test("a world, its shapes and its results work inside Vue's ref", () => {
  const world = ref(new World());
  const shapes = [new Mask([[1]]), Polygon.fromRect([0, 0, 1, 1]), new Tiles([[1]], 1), new Circle(1, 1, 1)];
  for (const shape of ref(shapes).value) world.value.addSolid(shape, { at: [20, 0] });
  const actors = ref([0, 1].map(() => world.value.addActor([0, 0, 4, 1])));
  const move = ref(world.value.moveBy(actors.value[0], 99, 0));
  const moves = ref(world.value.moveActors(actors.value, [0, 0, 99, 0]));
  assert.deepEqual(
    [move.value.deflect([3, 0]), moves.value.deflect([3, 0, 3, 0])],
    [[0, 0], Float64Array.of(3, 0, 0, 0)],
  );
  assert.match(String(ref(explain([0, 0, 1, 1], [0, 0, 1, 1])).value), /0 < 0 \+ 1/);
});

test("a level and a sheet work inside reactive", async () => {
  const state = reactive({
    level: await loadLevel(inAssets("maps/cave.tmx")),
    sheet: await loadSheet(inAssets("pictures/walk.gif")),
  });
  assert.equal(state.level.world.tag(state.level.layers.Ground.body), "Ground");
  assert.deepEqual(state.sheet.frames[0].mask.bounds(), { ...state.sheet.frames[0].hitbox });
});
