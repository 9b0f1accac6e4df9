// The lesson while its parts are late or lost, and over a reload.

import assert from "node:assert/strict";
import test from "node:test";

import { DESKTOP, lesson, PHONE, ready } from "./lesson.js";

const NEED_LIBRARY = ["meadow", "simplify", "demo-x", "demo-y", "demo-xy", "bullet", "sprite", "artillery"];

/** Waits until just these cards have not started, and each shows these words. */
async function assertNotes(page, ids, words) {
  await page.waitForFunction(
    (count) => document.querySelectorAll("[data-state=started]").length === count,
    10 - ids.length,
  );
  for (const id of ids) await page.locator(`#${id} .card-note`).getByText(words).waitFor();
}

for (const [file, ids] of [
  ["choque/wasm.js", NEED_LIBRARY],
  ["*.wasm", ["orc-game"]],
  ["art/walker.png", ["meadow"]],
]) {
  test(`while ${file} is late its cards say so, and the rest work`, () => {
    let arrive;
    const late = new Promise((resolve) => (arrive = resolve));
    const prepare = (page) => page.route(`**/${file}`, (route) => late.then(() => route.continue()));
    return lesson({ prepare, waits: false }, async (page) => {
      await assertNotes(page, ids, "Loading this figure");
      await page.locator("#corner .handle").press("ArrowRight");
      assert.equal(await page.locator("#corner .value").first().textContent(), "120");
      arrive();
      await ready(page);
      await assertNotes(page, []);
    });
  });

  test(`if ${file} is lost its cards say so, and the rest start`, () => {
    const prepare = (page) => page.route(`**/${file}`, (route) => route.fulfill({ status: 404 }));
    return lesson({ prepare, expected: /404|fetch|decode/i }, (page) => assertNotes(page, ids, "could not be loaded"));
  });
}

test("the readers are fetched only near the sprite tool, which says if they are lost", () => {
  let requests = 0;
  const prepare = (page) => page.route("**/readers.js", (route) => ++requests && route.abort());
  return lesson({ prepare, expected: /ERR_FAILED/ }, async (page) => {
    assert.equal(requests, 0);
    await page.locator("#sprite").scrollIntoViewIfNeeded();
    await page.getByText("A file that is needed for fir.png could not be loaded").waitFor();
  });
});

for (const [screen, locale] of [
  [DESKTOP, "en"],
  [PHONE, "de"],
]) {
  test(`at ${screen.viewport.width} px a reload comes back to the same place, though the cards start late`, () =>
    lesson({ ...screen, locale }, async (page) => {
      const top = () => page.locator("#game").evaluate((section) => section.getBoundingClientRect().top);
      await page.route("**/choque/wasm.js", (route) => setTimeout(() => route.continue(), 300));
      await page.locator('nav [href="#game"]').click();
      for (const further of [0, -700]) {
        await page.evaluate((by) => scrollBy(0, by), further);
        const before = await top();
        await page.reload();
        await ready(page);
        await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
        assert.ok(Math.abs((await top()) - before) < 3, `${await top()}, and was ${before}`);
      }
    }));
}
