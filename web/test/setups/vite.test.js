// The packed package in each Vite, in `dev` and `build`, in a page and in a worker; and the example games.

import assert from "node:assert/strict";
import { execFileSync, execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { stripVTControlCharacters } from "node:util";
import { gzipSync } from "node:zlib";

import { host } from "../../tools/host.js";
import { launch, visit } from "../browser.js";
import {
  blocks,
  firstGame,
  GameFolder,
  inPage,
  inWorker,
  MOST_DOWNLOAD,
  playFirstGame,
  PROGRAMS,
  resultOf,
  ROOT,
} from "../game-folder.js";

const VITE = "node_modules/vite/bin/vite.js";
const BOSS = `new Worker(new URL("./worker.js", import.meta.url), { type: "module" }).onmessage =
  ({ data }) => (window.result = data);`;
/** The manual gives this for a worker that reads files. */
const CONFIG = blocks("docs/javascript.md", "mjs")[0];

const { moves, loads } = PROGRAMS;
const GAMES = {
  "the first game": { files: { "game.js": firstGame() }, play: playFirstGame, result: 128, isSmall: true },
  "a page that loads": { files: { "game.js": inPage(loads.code) }, result: loads.result },
  "a worker that moves": {
    files: { "game.js": BOSS, "worker.js": inWorker(moves.code) },
    result: moves.result,
    isSmall: true,
  },
  "a worker that loads": {
    files: { "game.js": BOSS, "worker.js": inWorker(loads.code), "vite.config.js": CONFIG },
    result: loads.result,
  },
};

/** Each starts a project, and gives its address and a way to stop it. */
const MODES = {
  async dev(cwd) {
    const server = spawn(process.execPath, [VITE, "--host", "127.0.0.1", "--port", "0"], { cwd });
    let printed = "";
    for await (const chunk of server.stdout.iterator({ destroyOnReturn: false })) {
      printed += stripVTControlCharacters(String(chunk));
      const [url] = /http:\/\/127\.0\.0\.1:\d+\//.exec(printed) ?? [];
      if (url) return { url, close: () => server.kill() && once(server, "exit") };
    }
    throw new Error(`Vite did not start: ${printed}`);
  },
  build(cwd) {
    execFileSync(process.execPath, [VITE, "build", "--logLevel", "error"], { cwd });
    return host(join(cwd, "dist"));
  },
};

function builtSize(cwd) {
  const assets = join(cwd, "dist/assets");
  return readdirSync(assets).reduce(
    (sum, name) => sum + gzipSync(readFileSync(join(assets, name)), { level: 9 }).length,
    0,
  );
}

for (const version of [6, 7, 8]) {
  describe(`Vite ${version}`, () => {
    const folder = new GameFolder();
    let browser;
    before(async () => {
      folder.install({ assets: "public", packages: [`vite@${version}`] });
      folder.save("index.html", blocks("docs/javascript.md", "html")[0]);
      browser = await launch();
    });
    after(async () => {
      await browser?.close();
      folder.remove();
    });

    for (const [name, { files, play = resultOf, result, isSmall }] of Object.entries(GAMES)) {
      for (const [mode, start] of Object.entries(MODES)) {
        test(`${mode}: ${name}`, async (t) => {
          for (const old of ["vite.config.js", "node_modules/.vite"])
            rmSync(join(folder.path, old), { recursive: true, force: true });
          for (const [file, text] of Object.entries(files)) folder.save(file, text);
          const site = await start(folder.path);
          t.after(site.close);
          await visit(browser, site.url, {}, async (page) => assert.deepEqual(await play(page), result));
          if (mode === "build" && isSmall) {
            t.diagnostic(`${builtSize(folder.path)} bytes`);
            assert.ok(builtSize(folder.path) <= MOST_DOWNLOAD);
          }
        });
      }
    }
  });
}

const EXAMPLES = {
  async artillery(page) {
    await page.getByText("Your turn").waitFor();
    await page.keyboard.press("Space");
    await page.getByText("Take cover!").waitFor();
    await page.getByRole("button", { name: "Rewind" }).click();
    await page.getByText("Your turn").waitFor();
    assert.ok(await page.getByRole("button", { name: "Rewind" }).isDisabled());
  },
  async phaser(page) {
    await page.getByText("Coins left: 3").waitFor();
    await page.keyboard.down("ArrowRight");
    await page.getByText("Coins left: 2").waitFor();
  },
};

for (const [name, play] of Object.entries(EXAMPLES)) {
  describe(`examples/${name}`, () => {
    const folder = new GameFolder();
    const cwd = join(folder.path, "examples", name);
    let browser;
    before(async () => {
      const filter = (path) => !path.endsWith("node_modules");
      for (const part of [`examples/${name}`, "crates/choque-js"])
        cpSync(join(ROOT, part), join(folder.path, part), { recursive: true, filter });
      execSync("npm install --no-audit --no-fund --loglevel=error && npx tsc", { cwd, stdio: "inherit" });
      browser = await launch();
    });
    after(async () => {
      await browser?.close();
      folder.remove();
    });

    for (const [mode, start] of Object.entries(MODES)) {
      test(`${mode}: it plays`, async (t) => {
        const site = await start(cwd);
        t.after(site.close);
        await visit(browser, site.url, {}, play);
      });
    }
  });
}
