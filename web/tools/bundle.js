// Bundles the npm package's JavaScript into its dist/, beside the types that tsc wrote there.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { build } from "rolldown";

import { encode } from "./encode.js";

const inlined = (path) => ({ code: `export default ${JSON.stringify(encode(readFileSync(path)))};`, moduleType: "js" });

/** Classes print their names, and their methods keep theirs for stack traces. */
const keepNames = { class: true, function: false };

await build({
  cwd: fileURLToPath(new URL("../../crates/choque-js", import.meta.url)),
  // The second is for the tests, which ask the WebAssembly for its kernel.
  input: ["ts/index.ts", "ts/wasm.ts"],
  preserveEntrySignatures: "allow-extension",
  plugins: [{ name: "inline", load: (path) => (path.endsWith(".wasm") ? inlined(path) : null) }],
  // It would copy an inlined module to where that is used, and keep the first copy too.
  optimization: { inlineConst: false },
  transform: { target: "es2022" },
  output: {
    dir: "dist",
    chunkFileNames: "[name].js",
    // A page with an import map downloads these files as they are.
    minify: { compress: { keepNames }, mangle: { keepNames } },
    comments: false,
  },
});
