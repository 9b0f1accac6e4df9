// The built lesson, served from a sub-folder for the tests of one file.

import { after, before } from "node:test";
import { fileURLToPath } from "node:url";

import { host } from "../tools/host.js";
import { launch, visit } from "./browser.js";

export const DESKTOP = { viewport: { width: 1280, height: 900 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

let site, browser;

before(async () => {
  site = await host(fileURLToPath(new URL("../dist", import.meta.url)), { base: "/class/week-3/" });
  browser = await launch();
});

after(async () => {
  site.close();
  await browser?.close();
});

export function lesson({ query = "", waits = true, ...options }, use) {
  return visit(browser, site.url + query, options, async (page) => {
    if (waits) await ready(page);
    await use(page);
  });
}

/** Until every card has started or failed. */
export function ready(page) {
  return page.waitForSelector("body[data-ready]", { state: "attached" });
}

/** From now on, the screen shows a new frame only when the page's `tick()` is called. */
export function stopClock(page) {
  return page.evaluate(() => {
    let now = 0;
    let waiting = null;
    performance.now = () => now;
    window.cancelAnimationFrame = () => (waiting = null);
    window.requestAnimationFrame = (callback) => (waiting = callback) && 1;
    window.tick = (frames = 1) => waiting?.((now += (frames * 1000) / 60));
  });
}

/** Whether the whole of each of these elements is in the window. */
export function isOnScreen(elements) {
  return elements.evaluateAll((all) =>
    all
      .map((element) => element.getBoundingClientRect())
      .every(
        ({ left, top, right, bottom }) => left >= 0 && top > -1 && right <= innerWidth && bottom < innerHeight + 1,
      ),
  );
}

/** Each moves a figure's handle by so many of the figure's own pixels. */
export const HANDS = {
  async mouse(page, figure, by) {
    const [from, to] = await path(figure, by);
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 3 });
    await page.mouse.up();
  },
  async touch(page, figure, by) {
    const [from, to] = await path(figure, by);
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", from);
    await touch("touchMove", { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 });
    await touch("touchMove", to);
    await touch("touchEnd");
  },
  async keyboard(page, figure, [dx, dy]) {
    const presses = (length, less, more) => Array(Math.abs(length) / 10).fill(length < 0 ? less : more);
    await figure.locator(".handle").focus();
    for (const key of [...presses(dx, "ArrowLeft", "ArrowRight"), ...presses(dy, "ArrowUp", "ArrowDown")])
      await page.keyboard.press(key);
  },
};

function path(figure, by) {
  return figure.locator(".handle .ring").evaluate((ring, [dx, dy]) => {
    ring.scrollIntoView({ block: "center" });
    const [{ x, y, width, height }, { a: scale }] = [ring.getBoundingClientRect(), ring.getScreenCTM()];
    const from = { x: x + width / 2, y: y + height / 2 };
    return [from, { x: from.x + dx * scale, y: from.y + dy * scale }];
  }, by);
}
