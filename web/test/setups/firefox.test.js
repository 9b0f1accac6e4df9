// The packed package and the lesson, once through in Firefox. Playwright drives only its own build of that.

import assert from "node:assert/strict";
import { join } from "node:path";
import test, { after, before } from "node:test";

import { launch } from "puppeteer-core";

import { host } from "../../tools/host.js";
import { onPath } from "../browser.js";
import {
  firstGame,
  GameFolder,
  inPage,
  inWorker,
  pageWithImportMap,
  playFirstGame,
  PROGRAMS,
  resultOf,
  ROOT,
} from "../game-folder.js";

const folder = new GameFolder();
let game, lesson, browser;

before(async () => {
  folder.install();
  folder.save("index.html", pageWithImportMap());
  [game, lesson] = [await host(folder.path), await host(join(ROOT, "web/dist"))];
  browser = await launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? onPath("firefox-esr"),
    defaultViewport: { width: 1280, height: 900 },
    extraPrefsFirefox: { "ui.prefersReducedMotion": 1, "intl.accept_languages": "en" },
  });
});

after(async () => {
  game?.close();
  lesson?.close();
  await browser?.close();
  folder.remove();
});

async function visit(url, use) {
  const context = await browser.createBrowserContext();
  const [page, problems] = [await context.newPage(), []];
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  try {
    await page.goto(url);
    await use(page);
  } finally {
    await context.close();
    assert.deepEqual(problems, []);
  }
}

function run(code, use) {
  folder.save("game.js", code);
  return visit(game.url, use);
}

const ready = (page) => page.waitForSelector("body[data-ready]");
const says = (page, selector, words) =>
  page.waitForFunction(
    (selector, words) => document.querySelector(selector).textContent.includes(words),
    {},
    selector,
    words,
  );

test("the first game plays", () => run(firstGame(), async (page) => assert.equal(await playFirstGame(page), 128)));

test("a page and a worker load a level and a sheet", async () => {
  const { code, result } = PROGRAMS.loads;
  // A worker has no import map.
  folder.save("worker.js", inWorker(code).replace('"choque"', '"./node_modules/choque/dist/index.js"'));
  const boss = 'new Worker("worker.js", { type: "module" }).onmessage = ({ data }) => (window.result = data);';
  for (const main of [inPage(code), boss])
    await run(main, async (page) => assert.deepEqual(await resultOf(page), result));
});

test("every card of the lesson starts, and answers", () =>
  visit(lesson.url, async (page) => {
    await ready(page);
    assert.equal(await page.$("figure:not([data-state=started])"), null);
    await page.click("#demo-xy [value=overlapping]");
    await says(page, "#demo-xy .verdict", "Collision!");
    await page.$eval("#demo-x .handle", (handle) => handle.focus());
    for (let press = 0; press < 5; press++) await page.keyboard.press("ArrowRight");
    await says(page, "#demo-x .verdict", "Touching, not colliding");
    await page.click("#orc-game [value=right]");
    await says(page, "#orc-game .verdict", "Stopped by the edge");
    await page.evaluate(() => scrollTo(0, 0));
    await page.keyboard.press("ArrowDown");
    await page.waitForFunction(() => scrollY > 0);
    await (await page.$("#sprite [type=file]")).uploadFile(join(ROOT, "crates/choque-assets/tests/pictures/walk.gif"));
    await says(page, "#sprite .facts", "5, 3, 12, 14");
    await page.click("#artillery [name=fire]");
    await says(page, "#artillery", "Take cover!");
  }));

test("the lesson keeps its place over a reload, and its language when going back", () =>
  visit(lesson.url, async (page) => {
    const top = () => page.$eval("#game", (section) => section.getBoundingClientRect().top);
    const reload = () => page.reload().then(() => ready(page));
    await ready(page);
    await page.click('nav [href="#game"]');
    await page.$eval("#languages [lang=de]", (button) => button.click());
    const before = await top();
    await reload();
    assert.ok(Math.abs((await top()) - before) < 3, `${await top()}, and was ${before}`);
    await page.evaluate(() => history.back());
    await page.waitForFunction(() => location.href.endsWith("?lang=de"));
    await reload();
    assert.equal(await page.$eval("html", (root) => root.lang), "de");
  }));
