/** Starts the library's WebAssembly. Every other module reaches it through this one. */

import { decode } from "./decode.js";
import { initSync } from "./generated/choque_js.js";
import inlined from "./generated/choque_js_bg.wasm";

export * from "./generated/choque_js.js";

export const { memory } = initSync({ module: decode(inlined) });
