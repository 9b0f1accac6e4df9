/** Starts the library's WebAssembly. Every other module reaches it through this one. */

import { initSync } from "./generated/choque_js.js";
import packed from "./generated/choque_js_bg.packed";
import { unpacked } from "./unpack.js";

export * from "./generated/choque_js.js";

export const { memory } = initSync({ module: unpacked(packed) });
