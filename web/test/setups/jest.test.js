// The packed package in Jest: with no configuration, under jsdom, and as a module.

import { execFileSync } from "node:child_process";
import test, { after, before } from "node:test";

import { GameFolder } from "../game-folder.js";

const TESTS = `
  test("a rollback can be checked", () => {
    const world = new World();
    const hero = world.addActor([0, 0, 8, 8], { tag: { name: "héroe" } });
    const snapshot = world.copy();
    expect(world.moveBy(hero, 5, 0).rect).toEqual({ x: 5, y: 0, w: 8, h: 8 });
    expect(() => expect(world).toEqual(snapshot)).toThrow(/"x": 5/);
    world.restore(snapshot);
    expect(world).toStrictEqual(snapshot);
    expect(World.fromBytes(world.toBytes())).toEqual(snapshot);
    world.setTag(hero, "ghost");
    expect(world).not.toEqual(snapshot);
  });

  test("masks differ by their pixels", () => {
    expect(new Mask([[1, 0]])).toEqual(new Mask([[1, 0]]));
    expect(() => expect(new Mask([[1, 0]])).toEqual(new Mask([[0, 1]]))).toThrow(/Expected/);
  });

  test("errors are errors", () => {
    expect(() => new World().rect(1)).toThrow(/not in this world/);
    expect(() => new World().rect("hero")).toThrow(TypeError);
  });

  test("files are read, and Node's own buffers are taken", async () => {
    writeFileSync("maps/cave #1.tmx", readFileSync("maps/cave.tmx"));
    const { world, size } = await loadLevel("maps/cave #1.tmx");
    expect(size).toEqual([320, 160]);
    expect((await loadLevel("maps/cave.tmx", (path) => readFileSync(path, "utf8"))).size).toEqual(size);
    expect((await loadSheet(pathToFileURL("maps/cave.png"), { frame: 16 })).frames[0].mask.size).toEqual([16, 16]);
    const bytes = world.toBytes();
    const { buffer } = Buffer.alloc(bytes.length, bytes);
    expect(World.fromBytes(buffer)).toEqual(world);
  });`;

const IMPORTS = {
  choque: "loadLevel, loadSheet, Mask, World",
  "node:fs": "readFileSync, writeFileSync",
  "node:url": "pathToFileURL",
};
const withImports = (line) => Object.entries(IMPORTS).map(line).join("\n") + TESTS;

const folder = new GameFolder();
before(() => {
  folder.install({ packages: ["jest@30", "jest-environment-jsdom@30"] });
  folder.save("package.json", "{}");
  folder.save(
    "game.test.js",
    withImports(([from, names]) => `const { ${names} } = require("${from}");`),
  );
  folder.save(
    "module.test.mjs",
    withImports(([from, names]) => `import { ${names} } from "${from}";`),
  );
});
after(() => folder.remove());

const jest = (flags, ...args) =>
  void execFileSync(process.execPath, [...flags, "node_modules/jest/bin/jest.js", ...args], {
    cwd: folder.path,
    stdio: "pipe",
  });

test("with its defaults", () => jest([], "game.test"));
test("under jsdom", () => jest([], "game.test", "--env=jsdom"));
test("as a module, under jsdom", () => jest(["--experimental-vm-modules"], "module.test", "--env=jsdom"));
