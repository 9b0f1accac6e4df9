// Bundles the npm package's JavaScript into its dist/, beside the types that tsc wrote there.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { build } from "rolldown";

/** Gzip finds the repeats of bytes that are not packed in hex, but not in base64. */
const hexModule = (path) => ({ code: `export default "${readFileSync(path, "hex")}";`, moduleType: "js" });

/** Classes print their names, and their methods keep theirs for stack traces. */
const keepNames = { class: true, function: false };

await build({
  cwd: fileURLToPath(new URL("../../crates/choque-js", import.meta.url)),
  // The second is for the tests, which ask the WebAssembly for its kernel.
  input: ["ts/index.ts", "ts/wasm.ts"],
  preserveEntrySignatures: "allow-extension",
  moduleTypes: { ".packed": "base64" },
  plugins: [{ name: "hex", load: (path) => (path.endsWith(".wasm") ? hexModule(path) : null) }],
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
