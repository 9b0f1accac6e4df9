/** Running a load in the readers' WebAssembly. */

import * as check from "./check.js";
import type { Files } from "./files.js";
import { release } from "./handle.js";
import { importReaders } from "./import-readers.js";
import { interruptions } from "./memory.js";
import type * as Readers from "./readers.js";

let started: Promise<typeof Readers> | undefined;

/** The readers, which are fetched on first use. */
export function readers(): Promise<typeof Readers> {
  return (started ??= start());
}

async function start(): Promise<typeof Readers> {
  try {
    const module = await importReaders();
    await module.start();
    return module;
  } catch (cause) {
    started = undefined;
    throw new Error(`choque's readers of levels and sheets could not be loaded: ${words(cause)}`, { cause });
  }
}

/** Gives a loader its files, round after round, and frees it. */
export async function finish(loader: Readers.RawLoader, files?: Files): Promise<unknown> {
  const failures = new Map<string | undefined, unknown>();
  const fetchInto = async (name: string): Promise<void> => {
    try {
      if (files) loader.give(name, await files.bytes(name));
    } catch (error) {
      failures.set(name, error);
      loader.refuse(name, words(error));
    }
  };
  let before = interruptions;
  try {
    for (;;) {
      before = interruptions;
      const loaded: unknown = loader.load();
      if (loaded) return loaded;
      await Promise.all(loader.wanted().map(fetchInto));
    }
  } catch (error) {
    if (interruptions !== before) throw error;
    const [refusal, unread] = [error as Error, loader.unread()];
    throw new Error(reworded(refusal.message), failures.has(unread) ? { cause: failures.get(unread) } : {});
  } finally {
    release(loader);
  }
}

function words(error: unknown): string {
  return String((error as Partial<Error> | null | undefined)?.message ?? error);
}

/** The readers' advice names the program's flags and Python's arguments. This names JavaScript's options. */
export function reworded(text: string): string {
  const camelCase = (name: string): string => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  return text
    .replace(/--[a-z-]+ ".*?", or (\w+)=(\[".*?"\]) in code/g, (_, name, list) => `{ ${camelCase(name)}: ${list} }`)
    .replace("--no-solid or solid=False", "{ solid: false }")
    .replace("--solid or solid=", "the option solid")
    .replace("--level or level=", "the option level")
    .replace("--world or load_world", "loadWorld");
}

export function warn(path: string, warnings: readonly string[]): void {
  for (const warning of warnings) console.warn("choque: %s: %s", JSON.stringify(path), warning);
}

/** One name, or several. */
export function names(given: unknown, option: string): string[] {
  const all = typeof given === "string" ? [given] : check.several(given, option);
  return Array.from(all, (name) => check.text(name, `each name in ${option}`));
}
