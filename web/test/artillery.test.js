// The artillery example, on the lesson's page.

import assert from "node:assert/strict";
import test from "node:test";

import { de } from "../dist/js/text/de.js";
import { en } from "../dist/js/text/en.js";
import { es } from "../dist/js/text/es.js";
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

/** Where the pixels of these colours are in a part of the field, in the world's units. */
function spots(page, colours, [x, y, w, h]) {
  return field(page).evaluate(
    (canvas, [colours, x, y, w, h]) => {
      const { data } = canvas.getContext("2d").getImageData(2 * x, 2 * y, 2 * w, 2 * h);
      const found = [];
      for (let at = 0; at < data.length / 4; at++) {
        const colour = (data[4 * at] << 16) | (data[4 * at + 1] << 8) | data[4 * at + 2];
        if (colours.includes(colour)) found.push([x + (at % (2 * w)) / 2, y + Math.floor(at / (2 * w)) / 2]);
      }
      return found;
    },
    [colours, x, y, w, h],
  );
}

const [WHEELS, GOLD] = [[0xb9b4c9], [0xffc933]];
const GROUND = [0x7fc24f, 0x4d8f43, 0x99643f, 0x83523a, 0x6b4135, 0x54362f];

/** The middle of the blue tank's wheels, and how far from that the ground is drawn. */
async function tank(page) {
  const wheels = await spots(page, WHEELS, [0, 140, 200, 110]);
  const [x, y] = [0, 1].map((axis) => wheels.reduce((sum, spot) => sum + spot[axis], 0) / wheels.length);
  const ground = await spots(page, GROUND, [Math.round(x) - 15, Math.round(y) - 15, 30, 30]);
  return { x, y, gap: Math.min(...ground.map((spot) => Math.hypot(spot[0] - x, spot[1] - y))) };
}

const news = (page) => page.locator("#artillery [data-part=phase]").textContent();
const fuel = (page) => page.getByLabel("Fuel").evaluate((meter) => meter.value);

async function hold(page, key, ticks) {
  await page.keyboard.down(key);
  await tick(page, ticks);
  await page.keyboard.up(key);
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
      await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 10, y: y + 20 }] });
      await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: x + 35, y: y + 20 }] });
      await tick(page, 4);
      await page.waitForTimeout(100); // a finger that lifts at speed is a fling, which swallows the next tap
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
      assert.ok(await isOnScreen(page.locator("#artillery :is(canvas, button, meter)")), `${width} by ${height}`);
      // Words that took another line would move the buttons from under the finger.
      const heights = await page.locator("#artillery [data-part=phase]").evaluate(
        (status, texts) => texts.map((text) => Object.assign(status, { textContent: text }).offsetHeight),
        [en, es, de].flatMap((text) => ["aim", "jammed", "dry"].map((news) => text[`artillery.${news}`])),
      );
      assert.equal(new Set(heights).size, 1, `${heights} at ${width} by ${height}`);
    }
  }));

test("a click leaves the aim alone, and the opening shot is marked while it is out of sight, and does its tank no harm", () =>
  lesson(DESKTOP, async (page) => {
    const health = async () => (await spots(page, [0x6db1ff], [10, 10, 100, 7])).length;
    const marker = async () => (await spots(page, GOLD, [0, 0, 480, 24])).length;
    await approach(page);
    await tick(page, 1);
    const [aimed, full] = [await picture(page), await health()];
    await field(page).click();
    await tick(page, 1);
    assert.deepEqual([await picture(page), await marker()], [aimed, 0]);
    await page.keyboard.press("Space");
    await tick(page, 16);
    assert.ok((await marker()) > 200);
    await playUntil(page, "Red takes aim…");
    assert.deepEqual([await health(), await marker()], [full, 0]);
  }));

test("a tank rests on a crater's rim, is told how to get out of it, and dims its buttons with no fuel left", () =>
  lesson(DESKTOP, async (page) => {
    await approach(page);
    await field(page).focus();
    await hold(page, "ArrowDown", 40);
    await page.keyboard.press("Space");
    await playUntil(page, "Your turn");
    for (let presses = 0; (await news(page)) === "Your turn"; presses++) {
      assert.ok(presses < 30);
      await hold(page, "d", 2);
      await tick(page, 8);
      const { gap, x } = await tank(page);
      assert.ok(gap < 4.5, `the wheels are ${gap} px from the ground at ${x}`);
    }
    assert.equal(await news(page), "Too steep. Press again to jump.");
    const [jammed, left] = [await tank(page), await fuel(page)];
    await page.keyboard.press("d");
    await tick(page, 20);
    assert.ok((await tank(page)).x > jammed.x + 12 && (await fuel(page)) < left);
    await hold(page, "d", 25);
    assert.deepEqual([await news(page), await fuel(page)], ["Out of fuel until you fire", 0]);
    const dimmed = page.locator("#artillery [aria-disabled=true]");
    assert.deepEqual(await dimmed.evaluateAll((buttons) => buttons.map(({ name }) => name)), ["left", "right"]);
  }));

test("a minute after the tank has sunk, a rewind takes two seconds", () =>
  lesson(DESKTOP, async (page) => {
    await approach(page);
    await field(page).focus();
    for (let turn = 0; (await news(page)) !== "Red wins"; turn++) {
      assert.ok(turn < 4);
      await page.keyboard.press("Space");
      await playUntil(page, "Your turn");
      await hold(page, "a", 40);
    }
    assert.deepEqual(await spots(page, WHEELS, [0, 140, 200, 105]), [], "it has sunk, and was not shot");
    await tick(page, 900);
    await page.getByRole("button", { name: "Rewind (3)" }).click();
    await tick(page, 30);
    assert.ok(await page.getByRole("button", { name: "Fire" }).isEnabled());
    assert.ok(await page.getByRole("button", { name: "Rewind (2)" }).isDisabled());
  }));
