/** Fetching the files of a level or a sheet. */

import * as check from "./check.js";
import type { RawLoader } from "./wasm.js";

/** A file as `fetch`, Node's `readFile` or a file picker gives it, or as text. */
export type FileContents =
  string | ArrayBuffer | ArrayBufferView | { arrayBuffer(): Promise<ArrayBuffer>; ok?: boolean; status?: number };

/**
 * Gives a loader its files, round after round, and frees it.
 * @internal
 */
export async function finish(
  loader: RawLoader,
  read: (path: string) => FileContents | Promise<FileContents>,
): Promise<unknown> {
  const fetchInto = async (file: string): Promise<void> => {
    try {
      loader.give(file, await bytes(await read(file)));
    } catch (error) {
      loader.refuse(file, error instanceof Error ? error.message : String(error));
    }
  };
  try {
    for (;;) {
      const loaded: unknown = loader.load();
      if (loaded) return loaded;
      await Promise.all(loader.wanted().map(fetchInto));
    }
  } finally {
    loader.free();
  }
}

/** @internal */
export function warn(path: string, warnings: readonly string[]): void {
  for (const warning of warnings) console.warn("choque: %s: %s", JSON.stringify(path), warning);
}

/**
 * One name, or a list of them.
 * @internal
 */
export function names(given: unknown, option: string): string[] {
  const list = typeof given === "string" ? [given] : check.list(given, option);
  return Array.from(list, (name) => check.text(name, `each name in ${option}`));
}

async function bytes(file: FileContents): Promise<Uint8Array> {
  if (typeof file === "string") return new TextEncoder().encode(file);
  if (ArrayBuffer.isView(file) || file instanceof ArrayBuffer) return check.bytes(file, "the file");
  if (typeof file?.arrayBuffer !== "function") check.refuse("what read gives", "bytes, text or a Response", file);
  if (file.ok === false) throw new Error(`the server answered ${file.status}`);
  return new Uint8Array(await file.arrayBuffer());
}
