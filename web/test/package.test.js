// Installs the packed package outside the checkout, and runs the manual's examples on it.
//
// An example is a `js` block that starts with an import, and any blocks without one that follow it. A line that ends
// in `// => text` must print that text. An example that uses `document` runs in a browser, and the others all in this
// process, so that the WebAssembly starts only once.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test, { after, before } from "node:test";
import { pathToFileURL } from "node:url";
import { format } from "node:util";

import { host } from "../tools/host.js";
import { launch, visit } from "./browser.js";
import { blocks, GameFolder, pageWithImportMap, ROOT } from "./game-folder.js";

/** phaser.test.js plays the page on Phaser. */
const MANUAL = readdirSync(join(ROOT, "docs"))
  .filter((name) => name.endsWith(".md") && name !== "phaser.md")
  .map((name) => `docs/${name}`);
const PAGES = ["README.md", "crates/choque-js/README.md", ...MANUAL].filter((page) => existsSync(join(ROOT, page)));

const folder = new GameFolder();
const save = (name, text) => folder.save(name, text);
const node = (...args) => execFileSync(process.execPath, args, { cwd: folder.path, encoding: "utf8" });
let site, browser;

function examples(page) {
  const found = [];
  for (const block of blocks(page, "js|javascript"))
    found.push((/^import /m.test(block) ? "" : (found.pop() ?? "")) + block);
  return found;
}

function inBrowser(code, use) {
  save("game.js", `${code}\ndocument.body.dataset.ready = "";`);
  return visit(browser, site.url, {}, async (page) => {
    await page.waitForSelector("body[data-ready]");
    await use?.(page);
  });
}

before(async () => {
  folder.install();
  cpSync(join(ROOT, "crates/choque-orc/art"), join(folder.path, "art"), { recursive: true });
  process.chdir(folder.path);
  save("index.html", pageWithImportMap());
  site = await host(folder.path);
  browser = await launch();
});

after(async () => {
  site?.close();
  await browser?.close();
  process.chdir(ROOT);
  folder.remove();
});

for (const page of PAGES) {
  examples(page).forEach((code, index) => {
    test(`example ${index + 1} of ${page} runs`, async ({ mock }) => {
      if (/\bdocument\b/.test(code)) return inBrowser(code);
      const file = `${page.replaceAll("/", "-")}-${index + 1}.js`;
      save(file, code);
      const log = mock.method(console, "log", () => {});
      await import(pathToFileURL(file));
      const printed = log.mock.calls.map((call) => format(...call.arguments));
      const promised = [...code.matchAll(/\/\/ => (.*)/g)].map((match) => match[1]);
      assert.equal(printed.join("\n"), promised.join("\n"));
    });
  });
}

test("in a browser, a level loads through fetch and a mask is made of an ImageData", () =>
  inBrowser('import * as choque from "choque"; window.choque = choque;', async (page) => {
    const found = await page.evaluate(async () => {
      const { size } = await window.choque.loadLevel("maps/cave.tmx", fetch, { hitbox: "pixel" });
      const pen = new OffscreenCanvas(8, 8).getContext("2d");
      pen.fillRect(1, 2, 3, 4);
      return [
        size,
        window.choque.Mask.fromImage(pen.getImageData(0, 0, 8, 8)).bounds(),
        window.choque.overlaps(new DOMRect(0, 0, 2, 2), [1, 1, 2, 2]),
      ];
    });
    assert.deepEqual(found, [[320, 160], { x: 1, y: 2, w: 3, h: 4 }, true]);
  }));

test("in a browser, files are fetched by default, and a canvas or an image has a hitbox", () =>
  inBrowser('import * as choque from "choque"; window.choque = choque;', async (page) => {
    save("maps/tiles #1.tsx", readFileSync(join(folder.path, "maps/cave.tsx")));
    save("maps/b.tmx", readFileSync(join(folder.path, "maps/cave.tmx"), "utf8").replace("cave.tsx", "tiles #1.tsx"));
    await page.route("**/tiles%20%231.tsx", (route) => route.fulfill({ path: join(folder.path, "maps/tiles #1.tsx") }));
    const found = await page.evaluate(async () => {
      const { hitbox, loadLevel } = window.choque;
      const canvas = Object.assign(document.createElement("canvas"), { width: 8, height: 8 });
      canvas.getContext("2d").fillRect(1, 2, 3, 4);
      const image = Object.assign(new Image(99, 99), {
        src: URL.createObjectURL(await new Promise((done) => canvas.toBlob(done))),
      });
      const early = await (async () => hitbox(image))().catch((error) => error.message);
      await image.decode();
      const boxes = [canvas, image, await createImageBitmap(canvas), [canvas, image]].map((it) => hitbox(it));
      return { early, boxes, size: (await loadLevel("maps/b.tmx?sig=ab/cd")).size };
    });
    assert.deepEqual(found, {
      early: "the image has not loaded; await image.decode() first",
      boxes: Array(4).fill({ x: 1, y: 2, w: 3, h: 4 }),
      size: [320, 160],
    });
  }));

function assertTypesHold(libraries, code) {
  save("typed.ts", code);
  const tsc = join(ROOT, "web/node_modules/typescript/bin/tsc");
  assert.equal(node(tsc, "--strict", "--noEmit", "--module", "nodenext", "--lib", libraries, "typed.ts"), "");
}

test("the types are complete, and need neither Node's nor the browser's", () =>
  assertTypesHold(
    "es2022",
    `import { loadLevel, World } from "choque";
    using world = new World<{ lives: number }>();
    export const lives: number | undefined = world.moveBy(world.addActor([0, 0, 1, 1]), 1, 0).hits[0].tag?.lives;
    // @ts-expect-error
    world.addSolid([0, 0, 1, 1], { oneWay: "up" });
    const level = await loadLevel<{ lives: number }>("cave.tmx", (path) => path.trim());
    export const tag: { lives: number } | string | undefined = level.world.tag(1);
    // @ts-expect-error
    level.world.addActor([0, 0, 1, 1], { tag: { coins: 1 } });`,
  ));

test("with the browser's types, URLs, canvases and images are taken", () =>
  assertTypesHold(
    "es2022,dom",
    `import { hitbox, loadLevel, loadSheet, Tiles } from "choque";
    await loadLevel(new URL(location.href), { solid: "Ground" });
    await loadLevel(new URL(location.href), (url) => fetch(url.href));
    await loadLevel("cave.tmx", fetch);
    await loadSheet(new Image(), { frame: 8 });
    hitbox([document.createElement("canvas"), new ImageData(1, 1)], { background: "#ff00ff" });
    new Tiles([[true]], 8, { shapes: { 1: [0, 0, 8, 4] } });
    // @ts-expect-error
    hitbox(document.body);`,
  ));

test("the package has the crates' version", () => {
  const { version } = JSON.parse(readFileSync(join(folder.path, "node_modules/choque/package.json"), "utf8"));
  assert.equal(version, readFileSync(join(ROOT, "Cargo.toml"), "utf8").match(/^version = "(.*)"/m)[1]);
});
