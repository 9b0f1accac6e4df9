/** Objects whose data lies in WebAssembly's memory. */

import { interruptions } from "./memory.js";

/** Keys of the static methods that only this package calls. */
export const RAW_SHAPE = Symbol("raw shape");
export const ADOPT = Symbol("adopt");

export interface Raw {
  free(): void;
}

export function release(raw: Raw | null): void {
  try {
    raw?.free();
  } catch (error) {
    // An interrupted call never gave its object back, so that can't be freed.
    if (interruptions === 0) throw error;
  }
}

/** Carries a raw object into a public constructor, past the arguments that users give. */
export class Adopt<T> {
  constructor(readonly raw: T) {}
}

/** Holds a raw object until it is freed. The garbage collector frees those that are dropped. */
export class Handle<T extends Raw> {
  #raw: T | null;

  constructor(
    raw: T,
    readonly name: string,
  ) {
    this.#raw = raw;
  }

  get raw(): T {
    if (this.#raw) return this.#raw;
    throw new Error(`this ${this.name} was freed, and can't be used any more`);
  }

  get isFreed(): boolean {
    return !this.#raw;
  }

  free(): void {
    release(this.#raw);
    this.#raw = null;
  }
}
