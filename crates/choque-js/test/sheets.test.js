import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import test from "node:test";
import { fileURLToPath } from "node:url";

import { hitbox, loadSheet, World } from "../dist/index.js";

const at = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const picture = (name) => at(`choque-assets/tests/pictures/${name}`);

test("an Aseprite file has the frames of its pictures, and a hurtbox that is a shape", async () => {
  const art = await loadSheet(at("choque-orc/art/orc.aseprite"), readFile);
  const still = await loadSheet(at("choque-orc/art/orc-left-2.png"), readFile);
  const hurt = await loadSheet(at("choque-orc/art/orc.aseprite"), readFile, { layers: "HURTBOX" });
  assert.deepEqual([art.animations.left, art.frame("3").duration, art.frame(3).slices], [[2, 3], 160, {}]);
  assert.deepEqual([art.frames[3].hitbox, art.frames[3].mask.count()], [still.hitbox(), still.frames[0].mask.count()]);
  assert.ok(hurt.hitbox("left").h < art.hitbox("left").h);
  const world = new World();
  const sensor = world.addSensor(hurt.frames[0].mask);
  assert.deepEqual(world.query(hurt.frames[0].hitbox), [sensor]);
  assert.throws(() => art.hitbox("toString"), /no animation "toString"; it has "down", "left"/);
  art.free();
  assert.throws(() => art.hitbox(), /freed/);
});

test("animated pictures give the same frames in each format", async () => {
  for (const name of ["walk.gif", "walk.png", "walk.webp"]) {
    const sheet = await loadSheet(picture(name), readFile);
    assert.deepEqual([sheet.frames.length, sheet.hitbox()], [3, { x: 5, y: 3, w: 12, h: 14 }]);
  }
});

test("pixels in memory are cut into a grid, or refused with both sizes", async () => {
  const image = { data: Uint8Array.of(0, 0, 0, 255, 0, 255, 0, 0), width: 4, height: 1 };
  const sheet = await loadSheet(image, { frame: [2, 1] });
  assert.deepEqual([sheet.frames[0].hitbox.x, sheet.frames[1].hitbox.x], [1, 0]);
  assert.deepEqual((await loadSheet([image, image])).frames[1].hitbox, hitbox(image));
  await assert.rejects(loadSheet(image, { frame: 3 }), /3 x 3 px don't fit the picture's 4 x 1/);
});

test("an atlas whose picture is missing tries its own name, and warns", async (t) => {
  const slices = [{ name: "__proto__", keys: [{ frame: 0, bounds: { x: 1, y: 2, w: 3, h: 4 } }] }];
  const atlas = { frames: { a: { frame: { x: 0, y: 0, w: 24, h: 20 } } }, meta: { image: "old.png", slices } };
  const files = { "art/a.json": JSON.stringify(atlas), "art/a.png": await readFile(picture("rgba.png")) };
  const warn = t.mock.method(console, "warn", () => {});
  const sheet = await loadSheet("art/a.json", (path) => files[path] ?? new Response("", { status: 404 }));
  assert.deepEqual(Object.entries(sheet.frame("a").slices), [["__proto__", { x: 1, y: 2, w: 3, h: 4 }]]);
  assert.match(warn.mock.calls[0].arguments[2], /"old.png" is missing/);
});

test("a frame has its picture if the colours are kept", async () => {
  const [kept, dropped] = [
    await loadSheet(picture("walk.gif"), { colors: true }),
    await loadSheet(picture("walk.gif")),
  ];
  assert.deepEqual([hitbox(kept.frames[1].picture), dropped.frames[1].picture], [dropped.frames[1].hitbox, null]);
  await assert.rejects(loadSheet(picture("landscape.png")), /the option background a colour or "none"$/);
});

test("a JPEG's pixels have the file's tolerance, and a picture of one colour is solid", async () => {
  const sheet = await loadSheet(at("choque-assets/tests/pictures/white.jpg"), { colors: true });
  const { picture } = sheet.frame(0);
  const rgb = { ...picture, data: picture.data.filter((_, index) => index % 4 < 3) };
  for (const box of [sheet.hitbox(), hitbox(rgb), hitbox(picture, { background: "#ffffff" })])
    assert.deepEqual(box, { x: 5, y: 3, w: 12, h: 14 });
  assert.deepEqual(hitbox({ data: new Uint8Array(18).fill(9), width: 3, height: 2 }), { x: 0, y: 0, w: 3, h: 2 });
});

test("an atlas plays its frames by number, and an export of one tag has that tag", async () => {
  const page = await readFile(at("choque-assets/tests/pictures/rgba.png"));
  const load = (names, meta) => {
    const frames = names.map((filename) => ({ filename, frame: { x: 0, y: 0, w: 1, h: 1 } }));
    return loadSheet("a.json", (path) => (path === "a.json" ? JSON.stringify({ frames, meta }) : page));
  };
  assert.deepEqual((await load(["hop_2", "hop_10", "hop_0"], {})).animations, { hop: [2, 0, 1] });
  const frameTags = [{ name: "walk", from: 2, to: 3 }];
  assert.deepEqual((await load(["a #walk 0.ase", "a #walk 1.ase"], { frameTags })).animations, { walk: [0, 1] });
});
