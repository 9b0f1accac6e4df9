// The packed package in webpack 5, with its defaults.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import test, { after, before } from "node:test";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";

import { host } from "../../tools/host.js";
import { launch, visit } from "../browser.js";
import { firstGame, GameFolder, inPage, MOST_DOWNLOAD, playFirstGame, PROGRAMS, resultOf } from "../game-folder.js";

const folder = new GameFolder();
const dist = join(folder.path, "dist");
let site, browser;

before(async () => {
  folder.install({ packages: ["webpack@5"] });
  folder.save("index.html", '<!doctype html><canvas></canvas><script src="dist/main.js"></script>');
  site = await host(folder.path);
  browser = await launch();
});

after(async () => {
  site?.close();
  await browser?.close();
  folder.remove();
});

/** Gives the names of the files that were written. */
async function bundle(code) {
  folder.save("game.js", code);
  rmSync(dist, { recursive: true, force: true });
  const webpack = promisify(createRequire(join(folder.path, "game.js"))("webpack"));
  // Its advice on performance is against any script of over 244 KB.
  const config = { mode: "production", context: folder.path, entry: "./game.js", performance: false };
  const { errors, warnings } = (await webpack({ ...config, output: { path: dist } })).compilation;
  assert.deepEqual([...errors, ...warnings], []);
  return readdirSync(dist);
}

test("the first game plays, is within the limit, and has no readers", async (t) => {
  assert.deepEqual(await bundle(firstGame()), ["main.js"]);
  await visit(browser, site.url, {}, async (page) => assert.equal(await playFirstGame(page), 128));
  const { length } = gzipSync(readFileSync(join(dist, "main.js")), { level: 9 });
  t.diagnostic(`${length} bytes`);
  assert.ok(length <= MOST_DOWNLOAD, `${length} bytes`);
});

test("a game that loads files gets the readers apart", async () => {
  assert.equal((await bundle(inPage(PROGRAMS.loads.code))).length, 2);
  await visit(browser, site.url, {}, async (page) => assert.deepEqual(await resultOf(page), PROGRAMS.loads.result));
});
