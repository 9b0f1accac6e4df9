// A real Chromium, and pages that fail their test on any console error or request to another site.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";

export function launch() {
  const onPath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath, args: ["--disable-gpu"] });
}

/** Opens `url`, and gives the page to `use`. Every request must lie under the folder of `url`. */
export async function visit(browser, url, options, use) {
  const context = await browser.newContext({ reducedMotion: "reduce", locale: "en", ...options });
  const [page, problems] = [await context.newPage(), []];
  const home = new URL(".", url).href;
  page.on(
    "console",
    (message) => message.type() === "error" && problems.push(`${message.text()} (${message.location().url})`),
  );
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on(
    "request",
    (request) => request.url().startsWith(home) || request.url().startsWith("blob:") || problems.push(request.url()),
  );
  try {
    await page.goto(url);
    await use(page);
  } finally {
    await context.close();
    assert.deepEqual(problems, []);
  }
}
