import assert from "node:assert/strict";
import test from "node:test";

import { DESKTOP, HANDS, lesson, PHONE } from "./lesson.js";

const texts = (figure, selector) => figure.locator(selector).allTextContents();

/** For each demo, moves of A, with the verdict and the first inequality's numbers after each. */
const TOURS = {
  "#demo-x": [
    [[10, 0], "Apart on X", "30 < 130 + 80"],
    [[40, 0], "Touching, not colliding", "70 < 130 + 80"],
    [[10, 20], "They overlap on X", "80 < 130 + 80"],
    [[130, 0], "Touching, not colliding", "210 < 130 + 80"],
    [[50, 0], "Apart on X", "240 < 130 + 80"],
  ],
  "#demo-y": [
    [[0, 20], "Apart on Y", "20 < 80 + 60"],
    [[0, 10], "Touching, not colliding", "30 < 80 + 60"],
    [[0, 30], "They overlap on Y", "60 < 80 + 60"],
  ],
  "#demo-xy": [
    [[-60, 80], "No collision", "20 < 110 + 90"],
    [[30, 0], "Touching, not colliding", "50 < 110 + 90"],
    [[20, 0], "Collision!", "70 < 110 + 90"],
    [[0, -60], "No collision", "70 < 110 + 90"],
  ],
};

async function assertTruths(figure) {
  const [numbers, truths] = [await texts(figure, ".numbers"), await texts(figure, ".truth")];
  const holds = numbers
    .map((line) => line.match(/\d+/g).map(Number))
    .map(([start, other, length]) => start < other + length);
  assert.deepEqual(truths, holds.map(String));
  return holds.every(Boolean);
}

for (const [name, hand] of Object.entries(HANDS)) {
  test(`each demo goes through apart, touching and overlapping by ${name}`, () =>
    lesson(name === "touch" ? PHONE : DESKTOP, async (page) => {
      for (const [id, tour] of Object.entries(TOURS)) {
        const figure = page.locator(id);
        for (const [by, verdict, numbers] of tour) {
          await hand(page, figure, by);
          assert.deepEqual(
            [(await texts(figure, ".verdict strong"))[0], (await texts(figure, ".numbers"))[0]],
            [verdict, numbers],
          );
          assert.equal(await assertTruths(figure), /overlap|Collision/.test(verdict));
        }
      }
      await hand(page, page.locator("#corner"), [-20, 30]);
      assert.deepEqual(await texts(page.locator("#corner"), ".value"), ["90", "90 + 90 = 180", "80", "80 + 70 = 150"]);
    }));
}

test("each preset gives what it names", () =>
  lesson(DESKTOP, async (page) => {
    for (const figure of Object.keys(TOURS).map((id) => page.locator(id))) {
      for (const contact of ["touching", "overlapping", "apart"]) {
        await figure.locator(`[value=${contact}]`).click();
        assert.equal(await figure.locator(".verdict").getAttribute("data-contact"), contact);
      }
    }
  }));

test("the meadow's orc takes the coin, is stopped by the wall and meets the enemy", () =>
  lesson(DESKTOP, async (page) => {
    const meadow = page.locator("#meadow");
    await HANDS.mouse(page, meadow, [240, 0]);
    assert.deepEqual(await texts(meadow, ".quests span"), [
      "The move stops short.",
      "The coin vanishes. Score: 1",
      "Not yet…",
    ]);
    for (const by of [
      [0, 42],
      [130, 0],
      [0, -40],
    ])
      await HANDS.mouse(page, meadow, by);
    assert.equal((await texts(meadow, ".quests span"))[2], "Ouch! Lives lost: 1");
  }));

test("a test per frame misses the fast bullet, and the sweep never does", () =>
  lesson(DESKTOP, async (page) => {
    const figure = page.locator("#bullet");
    assert.deepEqual(await texts(figure, ".verdict strong"), ["The test misses", "The sweep hits"]);
    assert.equal((await texts(figure, ".verdict span"))[1], "33% of the way from frame 2 to 3.");
    await HANDS.mouse(page, figure, [30, 0]);
    for (let speed = 10; speed <= 100; speed += 5) {
      await figure.locator("input").fill(String(speed));
      const lands = [175, 180, 185].some((x) => x % speed === 0);
      assert.deepEqual(
        [await assertTruths(figure), (await texts(figure, ".verdict strong"))[0]],
        [lands, lands ? "The test hits" : "The test misses"],
      );
      assert.match((await texts(figure, ".verdict span"))[1], new RegExp(`from frame ${Math.floor(170 / speed)} to`));
    }
  }));

test("the bullet demo says when a speed is too low to miss, and why a hit is at 0%", () =>
  lesson(DESKTOP, async (page) => {
    const figure = page.locator("#bullet");
    for (const [speed, tested, swept] of [
      ["15", /Below 20\spx a frame it never misses/, /^33% .* 10\.$/],
      ["30", /happens to land/, /^67% .* 5\.$/],
      ["20", /touching is not colliding/, /^0% .* it already touches the wall/],
    ]) {
      await figure.locator("input").fill(speed);
      const [first, second] = await texts(figure, ".verdict span");
      assert.match(first, tested);
      assert.match(second, swept);
    }
  }));

test("once a figure is scrolled out of sight, the Down key scrolls the page and leaves the figure alone", () =>
  lesson(DESKTOP, async (page) => {
    for (const [id, control] of [
      ["#orc-game", "canvas"],
      ["#demo-y", ".handle"],
      ["#bullet", "input"],
    ]) {
      const figure = page.locator(id);
      await figure.locator(control).click();
      await page.waitForFunction((id) => document.activeElement.closest(id), id);
      const before = await figure.textContent();
      await page.evaluate(() => scrollTo(0, 0));
      await page.keyboard.press("ArrowDown");
      await page.waitForFunction(() => scrollY > 0);
      assert.equal(await figure.textContent(), before);
    }
  }));
