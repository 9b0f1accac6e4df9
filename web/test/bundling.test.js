// The packed package with `require`, with esbuild and with an import map, and what each makes a game download.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test, { after, before } from "node:test";
import { gzipSync } from "node:zlib";

import { build } from "esbuild";

import { host } from "../tools/host.js";
import { launch, visit } from "./browser.js";
import {
  firstGame,
  GameFolder,
  inPage,
  inWorker,
  MOST_DOWNLOAD,
  pageWithImportMap,
  playFirstGame,
  PROGRAMS,
  resultOf,
  ROOT,
} from "./game-folder.js";

const folder = new GameFolder();
const gzipped = (file) => gzipSync(readFileSync(join(folder.path, file)), { level: 9 }).length;
const node = (...args) => execFileSync(process.execPath, args, { cwd: folder.path, encoding: "utf8" }).trim();
let site, browser;

before(async () => {
  folder.install();
  site = await host(folder.path);
  browser = await launch();
});

after(async () => {
  site?.close();
  await browser?.close();
  folder.remove();
});

async function bundle(code, outfile, options) {
  const stdin = { contents: code, resolveDir: folder.path };
  const { warnings } = await build({ stdin, bundle: true, outfile: join(folder.path, outfile), ...options });
  assert.deepEqual(warnings, []);
}

/** With no character set, as the plainest page has. */
function inScriptTag(script, use) {
  folder.save("index.html", `<!doctype html><canvas></canvas><script src="${script}"></script>`);
  return visit(browser, site.url, {}, use);
}

test("require gives the same classes as import, and loads a level", () => {
  folder.save(
    "game.cjs",
    `const { loadLevel, World } = require("choque");
    console.log(String(new World()));
    Promise.all([import("choque"), loadLevel("maps/cave.tmx")]).then(([imported, { world }]) =>
      console.log(world instanceof imported.World));`,
  );
  assert.equal(node("game.cjs"), "World(solids: 0, actors: 0, sensors: 0)\ntrue");
});

test("esbuild bundles it for Node", async () => {
  const code = `const done = (result) => console.log(JSON.stringify(result));\n${PROGRAMS.loads.code}`;
  await bundle(code.replaceAll('"/maps', '"maps'), "node.cjs", { platform: "node" });
  assert.deepEqual(JSON.parse(node("node.cjs")), PROGRAMS.loads.result);
});

for (const [name, { code, result }] of Object.entries(PROGRAMS)) {
  test(`esbuild's defaults bundle a page and a worker that ${name}`, async () => {
    await bundle(inPage(code), "page.js");
    await bundle(inWorker(code), "worker.js");
    folder.save("boss.js", 'new Worker("worker.js").onmessage = ({ data }) => (window.result = data);');
    for (const script of ["page.js", "boss.js"])
      await inScriptTag(script, async (page) => assert.deepEqual(await resultOf(page), result));
  });
}

test("a minifier that escapes nothing, as most do, suits a page with no character set", async () => {
  await bundle(inPage(PROGRAMS.loads.code), "raw.js", { minify: true, charset: "utf8" });
  await inScriptTag("raw.js", async (page) => assert.deepEqual(await resultOf(page), PROGRAMS.loads.result));
});

test("the first game, bundled by esbuild, plays and is within the limit", async (t) => {
  await bundle(firstGame(), "small.js", { minify: true });
  await inScriptTag("small.js", async (page) => assert.equal(await playFirstGame(page), 128));
  t.diagnostic(`${gzipped("small.js")} bytes`);
  assert.ok(gzipped("small.js") <= MOST_DOWNLOAD, `${gzipped("small.js")} bytes`);
});

test("the first game plays with an import map, and all that it downloads is within the limit", (t) => {
  folder.save("game.js", firstGame());
  folder.save("index.html", pageWithImportMap());
  return visit(browser, site.url, {}, async (page) => {
    assert.equal(await playFirstGame(page), 128);
    const fetched = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    const files = fetched.map((url) => new URL(url).pathname).filter((path) => path.includes("node_modules"));
    const total = files.reduce((sum, file) => sum + gzipped(file), 0);
    t.diagnostic(`${total} bytes in ${files.length} files`);
    assert.ok(files.length > 0 && total <= MOST_DOWNLOAD, `${total} bytes in ${files}`);
  });
});

test("the first game plays under the manual's content security policy, with no more of a canvas than Safari 16.4 has", async () => {
  const [, policy] = /`(script-src .*?)`/.exec(readFileSync(join(ROOT, "docs/javascript.md"), "utf8"));
  await bundle(`${firstGame()}\ndelete CanvasRenderingContext2D.prototype.reset;`, "strict.js");
  const head = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${policy}">`;
  folder.save("index.html", `${head}<canvas></canvas><script src="strict.js"></script>`);
  await visit(browser, site.url, {}, async (page) => {
    // Playwright's own waiting needs `eval`.
    const landing = () => new Promise((done) => setInterval(() => window.world.onFloor(window.hero) && done(), 20));
    await page.evaluate(landing);
    assert.equal(await page.evaluate(() => window.world.rect(window.hero).y), 128);
  });
});

test("the build for what can't require a module works too", () => {
  folder.save("old.cjs", 'require("choque").loadLevel("maps/cave.tmx").then(({ size }) => console.log(...size));');
  assert.equal(node("--no-experimental-require-module", "old.cjs"), "320 160");
});
