// Plays the manual's first game in Chromium, on the package that is installed in the current folder.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";

import { host } from "../tools/host.js";
import { launch, visit } from "./browser.js";
import { firstGame, pageWithImportMap, playFirstGame } from "./game-folder.js";

writeFileSync("index.html", pageWithImportMap());
writeFileSync("game.js", firstGame());
writeFileSync("favicon.ico", "");

const [site, browser] = await Promise.all([host(process.cwd()), launch()]);
try {
  await visit(browser, site.url, {}, async (page) => assert.equal(await playFirstGame(page), 128));
} finally {
  site.close();
  await browser.close();
}
