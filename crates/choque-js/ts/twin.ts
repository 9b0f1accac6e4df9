/**
 * A shape is JavaScript data, which the collector frees at any time. The library needs a twin of it in WebAssembly's
 * memory, so the twins that were used last are kept, and any other is made again from the data.
 *
 * Twins are kept in two generations. When the newer is full, those that are only in the older are freed.
 */

import { type Raw, release } from "./handle.js";

/** About how many bytes a twin takes beside its contents. */
const OVERHEAD = 256;

let [newer, older]: Twin<Raw>[][] = [[], []];
let newerBytes = 0;
/** It grows by each shape that turns out to be needed still, so that it comes to hold all that a game keeps using. */
let capacity = 2 ** 18;

export class Twin<T extends Raw> {
  #raw: T | null;
  #generation: Twin<Raw>[] | undefined;
  #hasMissed = false;
  readonly #bytes: number;
  readonly #make: () => T;

  constructor(raw: T, bytes: number, make: () => T) {
    [this.#raw, this.#bytes, this.#make] = [raw, bytes + OVERHEAD, make];
    this.#keep();
  }

  /** It stays valid while one other twin is made or read. */
  get raw(): T {
    const raw = this.#raw ?? this.#remake();
    if (this.#generation !== newer) this.#keep();
    return raw;
  }

  free(): void {
    release(this.#raw);
    this.#raw = null;
  }

  #remake(): T {
    if (!this.#hasMissed) capacity += this.#bytes;
    this.#hasMissed = true;
    return (this.#raw = this.#make());
  }

  #keep(): void {
    if (newerBytes > capacity) {
      for (const twin of older) if (twin !== this && twin.#generation === older) twin.#evict();
      [older, newer, newerBytes] = [newer, [], 0];
    }
    (this.#generation = newer).push(this);
    newerBytes += this.#bytes;
  }

  #evict(): void {
    this.free();
    this.#generation = undefined;
  }
}
