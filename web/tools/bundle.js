// Bundles the npm package's JavaScript into its dist/, beside the types that tsc wrote there.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { build } from "rolldown";

import { encode } from "./encode.js";

const inlined = (path) => ({ code: `export default ${JSON.stringify(encode(readFileSync(path)))};`, moduleType: "js" });

/** Classes print their names, and their methods keep theirs for stack traces. */
const keepNames = { class: true, function: false };

const cwd = fileURLToPath(new URL("../../crates/choque-js", import.meta.url));

const library = {
  cwd,
  preserveEntrySignatures: "allow-extension",
  plugins: [{ name: "inline", load: (path) => (path.endsWith(".wasm") ? inlined(path) : null) }],
  // It would copy an inlined module to where that is used, and keep the first copy too.
  optimization: { inlineConst: false },
  transform: {
    target: "es2022",
    inject: Object.fromEntries(["TextDecoder", "TextEncoder"].map((name) => [name, [join(cwd, "ts/text.ts"), name]])),
  },
};

/** Built apart, so that it takes nothing out of the library's own file. */
const phaser = { cwd, input: { phaser: "ts/phaser/index.ts" }, external: ["phaser", "../index.js"] };

function output(format, ending) {
  return {
    dir: "dist",
    format,
    entryFileNames: `[name].${ending}`,
    chunkFileNames: `[name].${ending}`,
    paths: (id) => (id === "phaser" ? id : `./index.${ending}`),
    // Jest has no `import()`.
    dynamicImportInCjs: false,
    // A page with an import map downloads these files as they are.
    minify: { compress: { keepNames }, mangle: { keepNames } },
    comments: false,
  };
}

await build([
  // `wasm.ts` is for the tests, which ask the WebAssembly for its kernel and its memory.
  { ...library, input: ["ts/index.ts", "ts/wasm.ts", "ts/import-readers.ts"], output: output("esm", "js") },
  { ...phaser, output: output("esm", "js") },
  // For what can't `require` a module, such as Jest.
  { ...library, input: "ts/index.ts", output: output("cjs", "cjs") },
  { ...phaser, output: output("cjs", "cjs") },
]);
