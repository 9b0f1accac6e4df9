import assert from "node:assert/strict";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";

import { loadLevel, loadWorld } from "../dist/index.js";

const MAPS = new URL("../../choque-assets/tests/maps/", import.meta.url);
const fromMaps = (path) => readFile(new URL(path, MAPS));

const YARD = `<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="8">
  <objectgroup name="Things">
    <object id="7" name="Crate" class="wall" x="16" y="0" width="8" height="4">
      <properties>
        <property name="weight" type="float" value="2.5"/>
        <property name="__proto__" value="just a name"/>
        <property name="loot" type="class"><properties><property name="coins" type="int" value="3"/><property name="rare" type="bool" value="true"/></properties></property>
      </properties>
    </object>
  </objectgroup>
</map>`;

test("a level has its world, objects and report", async () => {
  const { world, objects, report, layers, tile, start, cellAt, cellCenter, ...rest } = await loadLevel(
    "yard.tmx",
    () => YARD,
    { bounds: true },
  );
  const [crate] = world.bodies();
  const properties = { weight: 2.5, ["__proto__"]: "just a name", loot: { coins: 3, rare: true } };
  assert.deepEqual(objects, [
    {
      id: 7,
      iid: null,
      name: "Crate",
      class: "wall",
      layer: "Things",
      rect: { x: 16, y: 0, w: 8, h: 4 },
      points: [],
      rotation: 0,
      tile: null,
      properties,
      body: crate,
    },
  ]);
  assert.deepEqual(rest, {
    name: "yard",
    size: [64, 16],
    rect: { x: 0, y: 0, w: 64, h: 16 },
    depth: 0,
    neighbors: [],
    origin: [0, 0],
    tileSize: [16, 8],
    spawn: null,
    levels: [],
    position: null,
  });
  assert.deepEqual([start(4), cellAt([20, 9]), cellCenter(1, 1)], [{ x: 30, y: 6, w: 4, h: 4 }, [1, 1], [24, 12]]);
  assert.deepEqual([Object.keys(layers), tile(1)], [["Things"], { class: "", properties: {} }]);
  assert.deepEqual(
    report.findings.map(({ layer, oneWay, tiles, objects }) => [layer, oneWay, tiles, objects]),
    [["Things", false, 0, 1]],
  );
  assert.match(String(report), /layer "Things": 1 solid object/);
  assert.deepEqual(
    world.moveBy(world.addActor([0, 0, 4, 4]), 20, -5).hits.map((hit) => hit.tag),
    [undefined, "Crate"],
  );
});

test("each file is read once, in whatever form it comes", async () => {
  const expected = (await loadLevel("cave.tmx", fromMaps, { hitbox: "pixel" })).world.checksum();
  for (const wrap of [
    (bytes) => new Response(bytes),
    (bytes) => new Blob([bytes]),
    (bytes) => Uint8Array.from(bytes).buffer,
  ]) {
    const asked = [];
    const read = async (path) => {
      asked.push(path);
      return wrap(await fromMaps(path.replace("https://game.example/maps/", "")));
    };
    const { world } = await loadLevel("https://game.example/maps/cave.tmx", read, { hitbox: "pixel" });
    assert.equal(world.checksum(), expected);
    assert.deepEqual(
      asked.sort(),
      ["cave.png", "cave.tmx", "cave.tsx", "coin.tx"].map((name) => `https://game.example/maps/${name}`),
    );
  }
});

test("solid picks the layers", async () => {
  for (const solid of ["Ground", ["Ground"]]) {
    const { report } = await loadLevel("cave.tmx", fromMaps, { solid });
    assert.match(report.findings[0].rule, /Ground/);
  }
});

test("a failure names the file and the cause", async () => {
  const without = (name, instead) => (path) => (path === name ? instead() : fromMaps(path));
  await assert.rejects(loadLevel("lost.tmx", fromMaps), /lost\.tmx: .*ENOENT/);
  await assert.rejects(
    loadLevel(
      "cave.tmx",
      without("cave.tsx", () => new Response("", { status: 404 })),
      { solid: "oneWay" },
    ),
    /cave\.tsx.*the server answered 404/,
  );
  await assert.rejects(
    loadLevel("cave.tmx", () => undefined),
    /cave\.tmx: .*what read gives must be bytes, text or a Response/,
  );
  await assert.rejects(
    loadLevel("cut.tmx", () => YARD.slice(0, 120)),
    /cut\.tmx: /,
  );
  await assert.rejects(loadLevel("cave.tmx", fromMaps, { hitbox: "round" }), /round/);
  await assert.rejects(loadLevel("cave.tmx", "Ground"), /read must be a function/);
});

test("sensors, oneWay, exclude and no solids", async () => {
  const options = { sensors: { tree: 4 }, oneWay: "Exit", exclude: ["Lift", "crate?"] };
  const { world, layers, objects, tile } = await loadLevel("cave.tmx", fromMaps, options);
  assert.deepEqual(world.queryPoint(40, 136, { layers: 4, kinds: ["sensor"] }), layers.Trees.sensors);
  assert.equal(tile(layers.Trees.ids[8][2] | (1 << 31)).class, "tree");
  assert.deepEqual([objects[1].body, world.oneWay(objects[3].body), layers.Things.ids], [null, "top", null]);
  const bare = await loadLevel("cave.tmx", fromMaps, { solid: false, sensors: "Ground" });
  assert.deepEqual(bare.world.query([0, 0, 320, 160], { kinds: ["solid"] }), []);
  await assert.rejects(loadLevel("cave.tmx", fromMaps, { sensors: { tree: "4" } }), /each value in sensors/);
});

test("an LDtk level", async () => {
  const { levels, position, layers, objects, report, tile } = await loadLevel("keep.ldtk", fromMaps);
  assert.deepEqual([levels, position, report.leftOut.at(-1)], [["Hall", "Cellar"], [0, 0], "plank"]);
  assert.deepEqual([layers.Terrain.ids.length, tile(layers.Terrain.ids[3][6], "Terrain").class], [8, "ladder"]);
  assert.deepEqual(tile(4, "Trees").properties, { Leafy: true, data: "fir" });
  assert.deepEqual([objects[1].iid, objects[1].properties.note], ["crate-1", null]);
  assert.throws(() => tile(1, "Lava"), /one of the level's layers/);
  assert.deepEqual((await loadLevel("keep.ldtk", fromMaps, { level: "Cellar" })).position, [320, 0]);
});

test("a project gives classes their defaults, and a doubt reaches the console", async (context) => {
  const warn = context.mock.method(console, "warn", () => {});
  const members = [{ name: "solid", type: "bool", value: true }];
  const files = {
    classes: JSON.stringify({ propertyTypes: [{ name: "Rock", type: "class", members }] }),
    map: `<map width="1" height="1" tilewidth="8" tileheight="8">
      <objectgroup><object type="Rock" x="5" rotation="90"><polyline points="0,0 4,0"/></object></objectgroup>
      <objectgroup name="Border"><object width="8" height="1"/></objectgroup></map>`,
  };
  const { objects, report } = await loadLevel("map", (path) => files[path], { project: "classes" });
  assert.deepEqual([objects[0].points.flat(), objects[0].rotation], [[5, 0, 5, 4], 90]);
  assert.match(report.warnings[0], /"Border"/);
  assert.deepEqual(
    warn.mock.calls.map((call) => call.arguments.at(-1)),
    report.warnings,
  );
});

test("advice names JavaScript's options", async (context) => {
  context.mock.method(console, "warn", () => {});
  const layer = (name) => `<objectgroup name="${name}"><object width="8" height="1"/></objectgroup>`;
  const load = (...names) =>
    loadLevel("map", () => `<map width="1" height="1" tilewidth="8" tileheight="8">${names.map(layer).join("")}</map>`);
  await assert.rejects(load("Clouds"), /"Clouds"; name what is solid with the option solid$/);
  await assert.rejects(load("Border"), /try \{ solid: \["Border"\] \}/);
  await assert.rejects(loadLevel("caves.world", fromMaps), /with loadWorld$/);
  await assert.rejects(load(""), /\{ solid: false \}/);
  const { report } = await load("Solid", "Border");
  for (const words of [report.warnings[0], String(report)]) assert.match(words, /\{ solid: \[.*"Border"\] \}/);
  await assert.rejects(loadLevel("keep/Cellar.ldtkl", fromMaps), /with the option level$/);
});

test("a level's start heeds its world as it is now, and its cells their orientation", async () => {
  const level = await loadLevel("court.tmx", fromMaps);
  assert.deepEqual(
    [level.cellAt({ x: 128, y: 24 }), level.cellCenter(1, 0), level.start(400)],
    [[1, 1], [144, 16], null],
  );
  level.world.addSolid(level.start([8, 8]));
  assert.deepEqual(level.world.query(level.start([8, 8]), { kinds: "solid" }), []);
  assert.throws(() => level.start(-1), /must be finite and not negative/);
  assert.throws(() => level.cellAt([NaN, 0]), /finite/);
});

test("a world has its levels in their places", async (context) => {
  context.mock.method(console, "warn", () => {});
  const land = await loadWorld(new URL("caves.world", MAPS), { sensors: "tree" });
  const there = land.at([330, 8]);
  assert.ok(there === land.levels["cave.json"] && there.world === land.world && land.at([640, 8]) === null);
  assert.deepEqual([there.rect.x, there.objects[1].rect.x, there.neighbors], [320, 352, ["cave.tmx"]]);
  assert.deepEqual([land.rect.w, land.spawn.x, land.start(12).x, there.start(12).x], [640, 72, 66, 386]);
  assert.equal(land.world.raycast([392, 120], [392, 500]).body, there.layers.Ground.body);
  assert.deepEqual([there.tile(4).class, there.layers.Ground.ids.length], ["tree", 10]);
  assert.deepEqual(Object.keys((await loadWorld("keep.ldtk", fromMaps, { levels: "Cellar" })).levels), ["Cellar"]);
  await assert.rejects(loadWorld("keep.ldtk", fromMaps, { depth: 1 }), /no level is at depth 1/);
  await assert.rejects(loadWorld("keep.ldtk", fromMaps, { level: "Hall" }), TypeError);
});

test("a world's patterns find the files on the disk, or else those in levels", async (context) => {
  const folder = await mkdtemp(join(tmpdir(), "choque-"));
  context.after(() => rm(folder, { recursive: true }));
  const all = JSON.stringify({ patterns: [{ regexp: "p(\\d)_(\\d)", multiplierX: 64, multiplierY: 16 }] });
  const files = { "all.world": all, "p0_0.tmx": YARD, "p1_2.tmx": YARD };
  for (const [name, text] of Object.entries(files)) await writeFile(join(folder, name), text);
  for (const path of [join(folder, "all.world"), pathToFileURL(join(folder, "all.world"))]) {
    assert.deepEqual((await loadWorld(path)).rect, { x: 0, y: 0, w: 128, h: 48 });
  }
  const read = (path) => files[path];
  await assert.rejects(loadWorld("all.world", read), /Give them as levels/);
  assert.equal((await loadWorld("all.world", read, { levels: ["p1_2.tmx"] })).rect.y, 32);
});
