import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import test from "node:test";

import { loadLevel } from "../dist/index.js";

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
  const { world, objects, report, ...rest } = await loadLevel("yard.tmx", () => YARD, { bounds: true });
  const [crate] = world.bodies();
  const properties = { weight: 2.5, ["__proto__"]: "just a name", loot: { coins: 3, rare: true } };
  assert.deepEqual(objects, [
    {
      id: 7,
      name: "Crate",
      class: "wall",
      layer: "Things",
      rect: { x: 16, y: 0, w: 8, h: 4 },
      properties,
      body: crate,
    },
  ]);
  assert.deepEqual(rest, { size: [64, 16], origin: [0, 0], tileSize: [16, 8], spawn: null });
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
  await assert.rejects(loadLevel("cave.tmx", { solid: "Ground" }), /read must be a function/);
});
