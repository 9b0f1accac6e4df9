// Installs the packed package outside the checkout, and runs the manual's examples on it.
//
// An example is a `js` block that starts with an import, and any blocks without one that follow it. A line that ends
// in `// => text` must print that text. An example that uses `document` runs in a browser.

import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test, { after, before } from "node:test";
import { fileURLToPath } from "node:url";

import { host } from "../tools/host.js";
import { launch, visit } from "./browser.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const MANUAL = readdirSync(join(ROOT, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);
const PAGES = ["README.md", "crates/choque-js/README.md", ...MANUAL].filter((page) => existsSync(join(ROOT, page)));

const folder = mkdtempSync(join(tmpdir(), "choque-game-"));
const save = (name, text) => writeFileSync(join(folder, name), text);
const node = (...args) => execFileSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
let site, browser;

function blocks(page, language) {
  const fence = new RegExp(`^\`\`\`(?:${language})\\r?\\n(.*?)^\`\`\``, "gms");
  return [...readFileSync(join(ROOT, page), "utf8").matchAll(fence)].map((match) => match[1]);
}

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
  const npm = (line, cwd) => execSync(`npm ${line} --loglevel=error`, { cwd, encoding: "utf8" }).trim();
  const packed = npm(`pack --pack-destination "${folder}"`, join(ROOT, "crates/choque-js"));
  save("package.json", '{ "type": "module" }');
  npm(`install --offline --no-audit --no-fund ./${packed}`, folder);
  cpSync(join(ROOT, "crates/choque-assets/tests/maps"), join(folder, "maps"), { recursive: true });
  save("index.html", blocks("docs/javascript.md", "html")[0]);
  save("favicon.ico", "");
  site = await host(folder);
  browser = await launch();
});

after(async () => {
  site?.close();
  await browser?.close();
  rmSync(folder, { recursive: true });
});

for (const page of PAGES) {
  examples(page).forEach((code, index) => {
    test(`example ${index + 1} of ${page} runs`, async () => {
      if (/\bdocument\b/.test(code)) return inBrowser(code);
      save("example.js", code);
      const printed = node("example.js").trim();
      const promised = [...code.matchAll(/\/\/ => (.*)/g)].map((match) => match[1]);
      if (promised.length > 0) assert.equal(printed, promised.join("\n"));
    });
  });
}

test("the first game plays: the hero lands, runs right and takes a coin", () =>
  inBrowser(`${examples("docs/javascript.md")[0]}\nObject.assign(window, { world, hero });`, async (page) => {
    await page.waitForFunction(() => window.world.onFloor(window.hero));
    await page.keyboard.down("ArrowRight");
    await page.waitForFunction(() => window.world.bodies().length === 4);
    assert.equal(await page.evaluate(() => window.world.rect(window.hero).y), 128);
  }));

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

test("the types are complete, and need neither Node's nor the browser's", () => {
  save(
    "typed.ts",
    `import { World } from "choque";
    const world = new World<{ lives: number }>();
    export const lives: number | undefined = world.moveBy(world.addActor([0, 0, 1, 1]), 1, 0).hits[0].tag?.lives;
    // @ts-expect-error
    world.addSolid([0, 0, 1, 1], { oneWay: "up" });`,
  );
  const tsc = join(ROOT, "web/node_modules/typescript/bin/tsc");
  assert.equal(node(tsc, "--strict", "--noEmit", "--module", "nodenext", "--lib", "es2022", "typed.ts"), "");
});

test("the package has the crates' version", () => {
  const { version } = JSON.parse(readFileSync(join(folder, "node_modules/choque/package.json"), "utf8"));
  assert.equal(version, readFileSync(join(ROOT, "Cargo.toml"), "utf8").match(/^version = "(.*)"/m)[1]);
});
