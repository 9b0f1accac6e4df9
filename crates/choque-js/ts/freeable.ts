/// <reference lib="esnext.disposable" preserve="true" />

/** What all objects that take some of WebAssembly's memory have in common. */

/** Where `using` is not built in, compilers look for this registered symbol. */
export const DISPOSE: typeof Symbol.dispose = Symbol.dispose ?? Symbol.for("Symbol.dispose");

export abstract class Freeable {
  abstract free(): void;

  /** Frees it at the end of a `using` block. */
  [DISPOSE](): void {
    this.free();
  }

  /**
   * Private fields can't be read through a proxy, and Vue makes none for an object that has a tag.
   * @internal
   */
  get [Symbol.toStringTag](): string {
    return this.constructor.name;
  }

  /** @internal */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return String(this);
  }
}
