// Puts the site together in dist/, around the JavaScript that tsc wrote there, and completes the npm package.

import { cpSync, readFileSync, writeFileSync } from "node:fs";

import { en } from "../dist/js/text/en.js";

const FONTS = ["fraunces", "source-sans-3", "jetbrains-mono"];

const here = (path) => new URL(`../${path}`, import.meta.url);
const copy = (from, to, filter) => cpSync(here(from), here(to), { recursive: true, filter });

for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copy(`../${licence}`, `../crates/choque-js/dist/${licence}`);

copy("../crates/choque-js/dist", "dist/choque", (path) => !/\.(d\.ts|cjs)$|phaser(\.js)?$/.test(path));
copy("../crates/choque-orc/art", "dist/art", (path) => !path.endsWith(".tmx"));
copy("styles", "dist/styles");
for (const font of FONTS) {
  const folder = `node_modules/@fontsource-variable/${font}`;
  copy(`${folder}/files/${font}-latin-wght-normal.woff2`, `dist/fonts/${font}.woff2`);
  copy(`${folder}/LICENSE`, `dist/fonts/${font}-LICENSE.txt`);
}

// The page comes with its English text, so that it reads before any script has run.
const page = readFileSync(here("index.html"), "utf8").replace(/data-text="([^"]+)"[^>]*>/g, (tag, key) => {
  if (!(key in en)) throw new Error(`index.html asks for the text "${key}", which src/text/en.ts lacks`);
  return tag + en[key];
});
writeFileSync(here("dist/index.html"), page);
