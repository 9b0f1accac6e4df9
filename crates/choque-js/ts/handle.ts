/** Objects whose data lies in WebAssembly's memory. */

/** Keys of the static methods that only this package calls. */
export const RAW_SHAPE = Symbol("raw shape");
export const ADOPT = Symbol("adopt");

interface Raw {
  free(): void;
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

  /** What an object prints as, freed or not. */
  describe(words: (raw: T) => string | undefined): string {
    return (this.#raw && words(this.#raw)) ?? `(${this.#raw ? "a" : "a freed"} ${this.name})`;
  }

  free(): void {
    this.#raw?.free();
    this.#raw = null;
  }
}
