import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";

import axe from "axe-core";

import { hayColision } from "../dist/choque/index.js";
import { de } from "../dist/js/text/de.js";
import { en } from "../dist/js/text/en.js";
import { es } from "../dist/js/text/es.js";
import { DESKTOP, lesson, PHONE, ready } from "./lesson.js";

const language = (page) => page.locator("html").getAttribute("lang");

test("every language has the same values in each text", () => {
  const names = (text) =>
    Object.fromEntries(Object.entries(text).map(([key, words]) => [key, words.match(/\{\w+\}/g)?.sort()]));
  for (const text of [es, de]) assert.deepEqual(names(text), names(en));
});

test("the language is the address's, or else the browser's, or else English", async () => {
  for (const [options, expected] of [
    [{ locale: "es-MX" }, "es"],
    [{ locale: "fr", query: "?lang=xx" }, "en"],
    [{ locale: "es", query: "?lang=de" }, "de"],
  ]) {
    await lesson(options, async (page) => assert.equal(await language(page), expected));
  }
});

test("the switch translates everything, keeps the demos as they are, and outlasts a reload", () =>
  lesson(DESKTOP, async (page) => {
    await page.locator("#demo-xy [value=overlapping]").click();
    for (const [name, text] of [
      ["Español", es],
      ["Deutsch", de],
    ]) {
      await page.getByRole("button", { name }).click();
      assert.deepEqual(
        [await page.title(), await page.locator("#demo-xy .verdict strong").textContent()],
        [text["page.title"], text["demo.collision"]],
      );
      const markup = await page.content();
      assert.deepEqual(
        Object.keys(en).filter(
          (key) =>
            en[key] !== text[key] && [`>${en[key]}<`, `label="${en[key]}"`].some((left) => markup.includes(left)),
        ),
        [],
      );
    }
    await page.reload();
    await page.waitForSelector("html[lang=de]");
  }));

test("a chosen language comes back at the bare address, and a link's language doesn't replace it", () =>
  lesson(DESKTOP, async (page) => {
    const bare = page.url();
    await page.getByRole("button", { name: "Deutsch" }).click();
    for (const [query, expected] of [
      ["?lang=es", "es"],
      ["", "de"],
    ]) {
      await page.goto(bare + query);
      await ready(page);
      assert.equal(await language(page), expected);
    }
  }));

test("the switch works where the reader has forbidden storage", () => {
  const forbid = () => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    for (const kind of ["localStorage", "sessionStorage"]) Object.defineProperty(window, kind, { get });
  };
  return lesson({ prepare: (page) => page.addInitScript(forbid) }, async (page) => {
    await page.getByRole("button", { name: "Deutsch" }).click();
    assert.equal(await language(page), "de");
  });
});

test("a language outlasts going back from a link of the contents", () =>
  lesson(DESKTOP, async (page) => {
    await page.locator('nav [href="#game"]').click();
    await page.getByRole("button", { name: "Deutsch" }).click();
    await page.goBack();
    await page.waitForURL(/\?lang=de$/);
    await page.reload();
    await ready(page);
    assert.deepEqual([await language(page), new URL(page.url()).hash], ["de", ""]);
  }));

async function assertNothingSticksOut(page, width) {
  const overfull = await page
    .locator("html, header, .card, .readout, .segments, .inequalities li")
    .evaluateAll((parts) =>
      parts.filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.outerHTML.slice(0, 80)),
    );
  assert.deepEqual([overfull, await page.evaluate(() => innerWidth)], [[], width]);
}

test("at 360 px with text of twice the size, the header and all else wrap", () =>
  lesson(PHONE, async (page) => {
    await page.addStyleTag({ content: "html { font-size: 200% }" });
    for (const button of await page.locator("#languages button").all()) {
      await button.click();
      await assertNothingSticksOut(page, 360);
    }
  }));

for (const [screen, colorScheme, locale] of [
  [DESKTOP, "light", "en"],
  [DESKTOP, "dark", "es"],
  [PHONE, "light", "es"],
  [PHONE, "dark", "de"],
]) {
  const { width } = screen.viewport;
  test(`at ${width} px, ${colorScheme}, in ${locale}, nothing sticks out and axe finds nothing`, () =>
    lesson({ ...screen, colorScheme, locale }, async (page) => {
      await page.locator("#demo-y [value=touching]").click();
      await page.locator("#demo-xy [value=overlapping]").click();
      await page
        .locator("[type=file]")
        .setInputFiles(fileURLToPath(new URL("../dist/art/orc.aseprite", import.meta.url)));
      await page.locator(".frames").waitFor();
      await assertNothingSticksOut(page, width);
      assert.ok(await page.locator("pre").evaluate((code) => code.scrollWidth <= code.clientWidth));
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run());
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`),
        [],
      );
    }));
}

/** Box A at every place around box B, as the arguments of `hay_colision`. */
const CASES = Array.from({ length: 144 }, (_, place) => [place % 12, Math.floor(place / 12), 2, 3, 4, 5, 5, 1]);

const PYTHON = process.platform === "win32" ? "python" : "python3";

/** Each runs a listing on the cases, and gives what it printed. */
const RUNNERS = {
  Python: (code) =>
    execFileSync(PYTHON, ["-c", `${code}\nfor case in ${JSON.stringify(CASES)}: print(hay_colision(*case))`]),
  JavaScript: (code) =>
    execFileSync(process.execPath, [
      "-p",
      `${code}\n${JSON.stringify(CASES)}.map((c) => hay_colision(...c)).join(" ")`,
    ]),
  Rust(code, folder) {
    const lines = CASES.map(
      (numbers) => `println!("{}", hay_colision(${numbers.map((number) => number.toFixed(1))}));`,
    );
    execFileSync("rustc", ["-D", "warnings", "-o", join(folder, "listing.exe"), "-"], {
      input: `${code}\nfn main() { ${lines.join("\n")} }`,
    });
    return execFileSync(join(folder, "listing.exe"));
  },
};

test("the code that is copied runs, and agrees with the library", (context) =>
  lesson({ permissions: ["clipboard-read", "clipboard-write"] }, async (page) => {
    const folder = mkdtempSync(join(tmpdir(), "choque-listing-"));
    context.after(() => rmSync(folder, { recursive: true }));
    for (const [name, run] of Object.entries(RUNNERS)) {
      await page.getByRole("button", { name }).click();
      await page.getByRole("button", { name: "Copy" }).click();
      await page.getByRole("button", { name: "Copied" }).waitFor();
      const printed = run(await page.evaluate(() => navigator.clipboard.readText()), folder);
      assert.deepEqual(
        String(printed).toLowerCase().trim().split(/\s+/),
        CASES.map((numbers) => String(hayColision(...numbers))),
      );
    }
  }));
