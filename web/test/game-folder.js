// A new game's folder outside the checkout, with the packed package installed, and the manual's examples.

import { execSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
/** The most that a game which reads no files may download, in bytes after gzip. */
export const MOST_DOWNLOAD = 500_000;

/** The fenced blocks of a page of the manual. */
export function blocks(page, language) {
  const fence = new RegExp(`^\`\`\`(?:${language})\\r?\\n(.*?)^\`\`\``, "gms");
  return [...readFileSync(join(ROOT, page), "utf8").matchAll(fence)].map((match) => match[1]);
}

export class GameFolder {
  path = mkdtempSync(join(tmpdir(), "choque-game-"));

  /** `assets` is the folder that is served as it is. With no other `packages`, no registry is needed. */
  install({ assets = ".", packages = [] } = {}) {
    const npm = (line, cwd) => execSync(`npm ${line} --loglevel=error`, { cwd, encoding: "utf8" }).trim();
    const packed = npm(`pack --pack-destination "${this.path}"`, join(ROOT, "crates/choque-js"));
    this.save("package.json", '{ "type": "module" }');
    npm(`install --no-audit --no-fund ./${packed} ${packages.join(" ") || "--offline"}`, this.path);
    cpSync(join(ROOT, "crates/choque-assets/tests/maps"), join(this.path, assets, "maps"), { recursive: true });
    this.save(`${assets}/favicon.ico`, "");
  }

  save(name, text) {
    writeFileSync(join(this.path, name), text);
  }

  remove() {
    rmSync(this.path, { recursive: true });
  }
}

/** The page of the manual's first game, with the manual's import map. */
export function pageWithImportMap() {
  const [page, importMap] = blocks("docs/javascript.md", "html");
  return page.replace("<script", () => `${importMap}<script`);
}

/** The manual's first game, which a test can watch. */
export function firstGame() {
  return `${blocks("docs/javascript.md", "js")[0]}\nObject.assign(window, { world, hero });`;
}

/** The hero lands, runs right and takes a coin. Gives the hero's y. */
export async function playFirstGame(page) {
  await page.waitForFunction(() => window.world?.onFloor(window.hero));
  await page.keyboard.down("ArrowRight");
  await page.waitForFunction(() => window.world.bodies().length === 4);
  return page.evaluate(() => window.world.rect(window.hero).y);
}

/** Programs for a page or a worker. Each gives its `result` to a function `done`, and needs no top-level await. */
export const PROGRAMS = {
  moves: {
    code: `import { World } from "choque";
      const world = new World();
      world.addSolid([20, 0, 8, 8]);
      done(world.moveBy(world.addActor([0, 0, 8, 8]), 99, 0).rect.x);`,
    result: 12,
  },
  loads: {
    code: `import { loadLevel, loadSheet } from "choque";
      Promise.all([loadLevel("/maps/cave.tmx"), loadSheet("/maps/cave.png", { frame: 16 })]).then(
        ([level, sheet]) => done([level.size, sheet.frames[0].size]),
        (error) => done(String(error)),
      );`,
    result: [
      [320, 160],
      [16, 16],
    ],
  },
};

export const inPage = (code) => `const done = (result) => (window.result = result);\n${code}`;
export const inWorker = (code) => `const done = (result) => postMessage(result);\n${code}`;
export const resultOf = async (page) => (await page.waitForFunction(() => window.result)).jsonValue();
