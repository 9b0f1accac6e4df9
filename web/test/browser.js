// A real Chromium, and pages that fail their test on any console error or request to another site.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";

export function onPath(program) {
  return process.env.PATH.split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
}

export function launch() {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium"), args: ["--disable-gpu"] });
}

/**
 * Opens `url`, and gives the page to `use`. Every request must lie under the folder of `url`. `prepare` gets the page
 * before that, and errors in the console that match `expected` are let pass.
 */
export async function visit(browser, url, { prepare, expected, ...options }, use) {
  const context = await browser.newContext({ reducedMotion: "reduce", locale: "en", ...options });
  const [page, problems] = [await context.newPage(), []];
  const home = new URL(".", url).href;
  page.on("console", (message) => {
    if (message.type() === "error" && !expected?.test(message.text()))
      problems.push(`${message.text()} (${message.location().url})`);
  });
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on(
    "request",
    (request) => request.url().startsWith(home) || request.url().startsWith("blob:") || problems.push(request.url()),
  );
  try {
    await prepare?.(page);
    await page.goto(url, { waitUntil: prepare ? "commit" : "load" });
    await use(page);
  } finally {
    await context.close();
    assert.deepEqual(problems, []);
  }
}
