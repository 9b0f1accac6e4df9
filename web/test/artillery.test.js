// The artillery example, on the lesson's page.

import assert from "node:assert/strict";
import test from "node:test";

import { DESKTOP, isOnScreen, lesson, PHONE, stopClock } from "./lesson.js";

const field = (page) => page.locator("#artillery canvas");
const tick = (page, times) => page.evaluate((times) => Array.from({ length: times }, () => window.tick(4)), times);

/** Brings the game into sight, which starts it, on a clock that the test turns. */
async function approach(page) {
  await stopClock(page);
  await field(page).evaluate((canvas) => {
    canvas.scrollIntoView();
    return new Promise((seen) => new IntersectionObserver(seen).observe(canvas));
  });
}

/** Plays until the game says `last`, and gives all that it said. */
function playUntil(page, last) {
  return page.locator("#artillery [data-part=phase]").evaluate((status, last) => {
    const said = new Set();
    for (let ticks = 0; ticks < 300 && !said.has(last); ticks++) {
      window.tick(4);
      said.add(status.textContent);
    }
    return [...said];
  }, last);
}

/** The field above the sea, whose waves never rest. */
function picture(page) {
  return field(page).evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 60, canvas.width, 420);
    return data.reduce((sum, byte) => (Math.imul(sum, 31) + byte) | 0);
  });
}

test("keys and a mouse aim, drive and fire, the rival replies, and a rewind brings the picture back", () =>
  lesson(DESKTOP, async (page) => {
    await approach(page);
    const atFirst = await picture(page);
    await field(page).focus();
    await page.keyboard.down("ArrowDown");
    await tick(page, 8);
    await page.keyboard.up("ArrowDown");
    const weaker = await picture(page);
    await page.getByRole("button", { name: "Drive right" }).hover();
    await page.mouse.down();
    await tick(page, 4);
    await page.mouse.up();
    const aimed = await picture(page);
    assert.equal(new Set([atFirst, weaker, aimed]).size, 3);
    await page.keyboard.press("Space");
    assert.deepEqual(await playUntil(page, "Your turn"), [
      "Grenade away!",
      "Red takes aim…",
      "Take cover!",
      "Your turn",
    ]);
    assert.notEqual(await picture(page), aimed);
    await page.keyboard.press("r");
    assert.deepEqual(await playUntil(page, "Your turn"), ["Rewinding…", "Your turn"]);
    assert.equal(await picture(page), aimed);
  }));

test("a finger aims, drives and fires, and the field and its buttons fit a phone either way up", () =>
  lesson({ ...PHONE, locale: "de" }, async (page) => {
    await approach(page);
    const pictures = new Set([await picture(page)]);
    const screen = await page.context().newCDPSession(page);
    for (const target of [field(page), page.getByRole("button", { name: "Nach rechts fahren" })]) {
      const { x, y } = await target.boundingBox();
      await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 20, y: y + 20 }] });
      await tick(page, 4);
      await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      pictures.add(await picture(page));
    }
    assert.equal(pictures.size, 3);
    await page.getByRole("button", { name: "Feuer" }).tap();
    assert.deepEqual(await playUntil(page, "Die Granate fliegt!"), ["Die Granate fliegt!"]);
    await page.getByRole("button", { name: "Neue Insel" }).tap();
    assert.deepEqual(await playUntil(page, "Du bist dran"), ["Du bist dran"]);
    for (const [width, height] of [
      [740, 360],
      [568, 320],
      [360, 640],
    ]) {
      await page.setViewportSize({ width, height });
      await page.locator(".battle").evaluate((battle) => battle.scrollIntoView({ block: "center" }));
      assert.ok(await isOnScreen(page.locator("#artillery :is(canvas, button)")), `${width} by ${height}`);
    }
  }));
