/** The WebAssembly that reads files. It is large, so only `loader.ts` imports this, and only when it must. */

import init from "./generated/choque_js_readers.js";
import packed from "./generated/choque_js_readers_bg.packed";
import { unpacked } from "./unpack.js";

export { RawFrames, RawLevelOptions, RawLoader } from "./generated/choque_js_readers.js";
export type { RawIds, RawSheet } from "./generated/choque_js_readers.js";

export async function start(): Promise<void> {
  await init({ module_or_path: unpacked(packed) });
}
