// Where a load finds its files.

import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test, { after, before } from "node:test";
import { pathToFileURL } from "node:url";

import { loadLevel, loadSheet } from "../dist/index.js";

const mapOf = (source) =>
  JSON.stringify({
    width: 1,
    height: 1,
    tilewidth: 8,
    tileheight: 8,
    tilesets: [{ firstgid: 1, source }],
    layers: [{ type: "tilelayer", name: "Solid", width: 1, height: 1, data: [1] }],
  });
const TILES = JSON.stringify({ tilewidth: 8, tileheight: 8, tilecount: 1, tiles: [{ id: 0, type: "rock" }] });
const ATLAS = JSON.stringify({ frames: { a: { frame: { x: 0, y: 0, w: 4, h: 4 } } }, meta: { image: "page #1.png" } });

const folder = mkdtempSync(join(tmpdir(), "choque C# 100% "));
const asked = [];
const server = createServer((request, response) => {
  asked.push(request.url);
  const name = decodeURIComponent(new URL(request.url, "http://host").pathname.replace("/my%20maps/", ""));
  readFile(join(folder, name)).then(
    (bytes) => response.end(bytes),
    () => response.writeHead(404).end(),
  );
});
let home;

before(async () => {
  const files = { "b.json": mapOf("tiles #1.json"), "b #2.json": mapOf("100%.json"), "a.json": ATLAS };
  for (const [name, text] of Object.entries({ ...files, "tiles #1.json": TILES, "100%.json": TILES }))
    writeFileSync(join(folder, name), text);
  cpSync(new URL("../../choque-assets/tests/pictures/rgba.png", import.meta.url), join(folder, "page #1.png"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  home = `http://127.0.0.1:${server.address().port}/my%20maps/`;
});

after(() => {
  server.close();
  rmSync(folder, { recursive: true });
});

const rock = async (...args) => (await loadLevel(...args)).tile(1).class;

test("with no reader, Node reads a path or a file URL from the disk", async () => {
  for (const name of ["b.json", "b #2.json"]) {
    const url = pathToFileURL(join(folder, name));
    for (const path of [join(folder, name), url, url.href]) assert.equal(await rock(path), "rock");
    assert.equal(await rock(url, readFile), "rock");
  }
  const { world } = await loadLevel(join(folder, "b.json"), { solid: false });
  assert.deepEqual(world.bodies(), []);
  await assert.rejects(loadLevel(folder), /not a file/);
});

test("a fetched file's name is escaped, and a query stays with the first file", async () => {
  const address = `${home}b.json?sig=ab/cd#top`;
  for (const args of [[address], [new URL(address)], [address, fetch], [new URL(address), (url) => fetch(url.href)]]) {
    asked.length = 0;
    assert.equal(await rock(...args), "rock");
    assert.deepEqual(asked, ["/my%20maps/b.json?sig=ab/cd", "/my%20maps/tiles%20%231.json"]);
  }
  for (const name of ["b #2.json", "b%20%232.json"]) assert.equal(await rock(home + name), "rock");
});

test("a reader gets paths in the folder of the first, however that is written", async () => {
  for (const [path, source, expected] of [
    ["C:\\game\\maps\\b.json", "..\\art\\tiles.json", "C:/game/art/tiles.json"],
    ["maps\\b.json", "D:/art/tiles.json", "D:/art/tiles.json"],
    ["\\\\server\\share\\b.json", "tiles.json", "//server/share/tiles.json"],
    ["C#/b.json", "tiles #1.json", "C#/tiles #1.json"],
    ["maps/b.json?sig=ab/cd", "tiles.json", "maps/tiles.json"],
  ]) {
    const paths = [];
    await loadLevel(path, (wanted) => (paths.push(wanted) === 1 ? mapOf(source) : TILES));
    assert.deepEqual(paths, [path, expected]);
  }
});

test("a map at a URL can name no other host", async () => {
  for (const source of ["../../../elsewhere/tiles.json", "//elsewhere/tiles.json", "file:///tiles.json"]) {
    const origins = [];
    await loadLevel(new URL("https://game.example/b.json"), (url) =>
      origins.push(url.origin) === 1 ? mapOf(source) : TILES,
    );
    assert.deepEqual(origins, ["https://game.example", "https://game.example"]);
  }
});

test("the error of the file at fault is the cause", async () => {
  const lost = new Error("offline\nfor now");
  const read = (path) => (path === "b.json" ? mapOf("tiles.json") : Promise.reject(lost));
  await assert.rejects(
    loadLevel("b.json", read, { solid: "rock" }),
    (error) => error.cause === lost && /tiles\.json.*offline/.test(error.message),
  );
  await assert.rejects(loadSheet(join(folder, "lost.png")), (error) => error.cause.code === "ENOENT");
  await assert.rejects(loadLevel(`${home}lost.tmx`), (error) => error.cause.message === "the server answered 404");
  await assert.rejects(
    loadLevel("b.json", () => "{"),
    (error) => !("cause" in error),
  );
  const inlined = new URL(`data:application/json,${encodeURIComponent(mapOf("tiles.json"))}`);
  await assert.rejects(loadLevel(inlined, { solid: "rock" }), /a data: URL has no folder/);
});

test("a sheet finds its files as a level does", async () => {
  for (const path of [join(folder, "a.json"), pathToFileURL(join(folder, "a.json")), `${home}a.json?v=1/2`])
    assert.deepEqual((await loadSheet(path)).frame("a").size, [4, 4]);
  const picture = pathToFileURL(join(folder, "page #1.png"));
  assert.equal((await loadSheet(`${home}a.json`, { picture })).frames.length, 1);
  const inlined = `data:image/png;base64,${readFileSync(picture, "base64")}`;
  assert.deepEqual((await loadSheet(inlined)).hitbox(), (await loadSheet(picture)).hitbox());
});
