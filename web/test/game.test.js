import assert from "node:assert/strict";
import test from "node:test";

import { DESKTOP, isOnScreen, lesson, PHONE, stopClock } from "./lesson.js";

/** Takes over the screen's clock, and gives a function that plays until the orc's readout matches. */
async function takeClock(page) {
  await page.locator("#orc-game").scrollIntoViewIfNeeded();
  await stopClock(page);
  return (pattern) =>
    page.locator("#orc-game .verdict").evaluate((verdict, pattern) => {
      const read = () =>
        [...verdict.children]
          .map((part) => part.textContent)
          .join(" ")
          .trim();
      for (let ticks = 0; ticks < 600 && !pattern.test(read()); ticks++) window.tick();
      return read();
    }, pattern);
}

const pixels = (page) => page.locator("#orc-game canvas").evaluate((canvas) => canvas.toDataURL());

test("the arrow keys walk the orc into the wall, and through it when it only detects", () =>
  lesson(DESKTOP, async (page) => {
    const until = await takeClock(page);
    await page.locator("#orc-game canvas").click();
    await page.keyboard.press("ArrowLeft");
    await until(/x = 160/);
    await page.keyboard.press("ArrowDown");
    assert.equal(await until(/Stopped/), "Stopped by the wall x = 160, y = 64");
    await page.getByLabel("Detect only").click();
    assert.equal(await until(/Colliding/), "Colliding with the wall x = 160, y = 66");
    await page.getByRole("button", { name: "Pause" }).click();
    await page.getByLabel("Show boxes").click();
    assert.equal(await until(/./), "Colliding with the wall x = 160, y = 66");
    await page.getByRole("button", { name: "Play" }).click();
    assert.equal(await until(/clear/), "The way is clear x = 160, y = 128");
    await page.getByRole("button", { name: "Pause" }).click();
    assert.equal(await until(/edge/), "The way is clear x = 160, y = 128");
  }));

test("in a pause, each change of the rules gets its verdict, and the orc stays where it fits", () =>
  lesson(DESKTOP, async (page) => {
    const until = await takeClock(page);
    const after = async (control) => {
      await page.locator("#orc-game").getByLabel(control).click();
      return until(/./);
    };
    assert.equal(await after("Detect only"), "Pick a direction");
    await page.keyboard.press("ArrowLeft");
    await until(/x = 160/);
    await page.keyboard.press("ArrowDown");
    await until(/Colliding/);
    await page.getByRole("button", { name: "Pause" }).click();
    const [inside, flush] = ["Colliding with the wall x = 160, y = 66", "Stopped by the wall x = 160, y = 64"];
    assert.deepEqual(
      [await after("Tight"), await after("Pixels"), await after("Whole tile")],
      [inside, inside, inside],
    );
    assert.equal(await after("Detect only"), flush);
    assert.equal(await after("Tight"), "The way is clear x = 160, y = 64");
    assert.equal(await after("Whole tile"), flush);
  }));

test("touch buttons steer, and a finer hitbox lets the orc nearer to the tree", () =>
  lesson(PHONE, async (page) => {
    const until = await takeClock(page);
    const stops = [];
    for (const hitbox of ["tile", "tight", "pixel"]) {
      await page.locator(`[name=hitbox][value=${hitbox}]`).tap();
      await page.getByRole("button", { name: "Restart" }).tap();
      await page.getByRole("button", { name: "Down" }).tap();
      await until(/y = 200/);
      await page.getByRole("button", { name: "Left", exact: true }).tap();
      stops.push(Number((await until(/Stopped/)).match(/^Stopped by the tree x = (\d+)/)[1]));
    }
    assert.ok(stops[0] === 128 && stops[1] < stops[0] && stops[2] < stops[1], String(stops));
    const withBoxes = await pixels(page);
    await page.getByLabel("Show boxes").tap();
    assert.notEqual(await pixels(page), withBoxes);
  }));

test("the game runs on the screen's own clock", () =>
  lesson(DESKTOP, async (page) => {
    await page.getByRole("button", { name: "Right", exact: true }).click();
    await page.getByText("Stopped by the edge").waitFor();
    assert.equal(await page.locator("[data-part=position]").textContent(), "x = 288, y = 0");
  }));

test("a phone on its side shows the field and its buttons together", () =>
  lesson({ ...PHONE, locale: "de" }, async (page) => {
    for (const [width, height] of [
      [740, 360],
      [568, 320],
      [932, 430],
      [360, 640],
    ]) {
      await page.setViewportSize({ width, height });
      await page.locator("#orc-game canvas").evaluate((canvas) => scrollBy(0, canvas.getBoundingClientRect().top));
      assert.ok(await isOnScreen(page.locator("#orc-game :is(canvas, .pad-row button)")), `${width} by ${height}`);
    }
  }));
