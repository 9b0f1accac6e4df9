/** The WebAssembly that reads files. It is large, so only `loader.ts` imports this, and only when it must. */

import { decode } from "./decode.js";
import init from "./generated/choque_js_readers.js";
import inlined from "./generated/choque_js_readers_bg.wasm";
// With this, what the two modules share is bundled into that file, and a page needs no third for it.
import "./wasm.js";

export { RawFrames, RawLevelOptions, RawLoader } from "./generated/choque_js_readers.js";
export type { RawIds, RawSheet } from "./generated/choque_js_readers.js";

export async function start(): Promise<void> {
  await init({ module_or_path: decode(inlined) });
}
