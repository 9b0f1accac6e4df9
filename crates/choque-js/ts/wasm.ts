/** Starts the WebAssembly. Every other module reaches it through this one. */

import init from "./wasm/choque_js.js";

export * from "./wasm/choque_js.js";

/** Node's, which is reached without an import so that bundlers for the browser never see it. */
declare const process: { getBuiltinModule?: (name: "node:fs") => { readFileSync(url: URL): BufferSource } } | undefined;

const url = new URL("./wasm/choque_js_bg.wasm", import.meta.url);
const files = url.protocol === "file:" && typeof process === "object" && process.getBuiltinModule?.("node:fs");

export const { memory } = await init({ module_or_path: files ? files.readFileSync(url) : url });
