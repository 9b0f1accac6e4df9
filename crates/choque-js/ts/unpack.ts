/** From an inlined module to its bytes. With no file to fetch, a bundler needs no set-up and an import no `await`. */

import { initSync, unpack } from "./generated/choque_js_pack.js";
import unpacker from "./generated/choque_js_pack_bg.wasm";

function decode(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

initSync({ module: Uint8Array.from(unpacker.match(/../g) ?? [], (digits) => parseInt(digits, 16)) });

export function unpacked(base64: string): Uint8Array<ArrayBuffer> {
  const module = unpack(decode(base64));
  if (!module) throw new Error("choque's WebAssembly is damaged; install the package again");
  return module as Uint8Array<ArrayBuffer>;
}
