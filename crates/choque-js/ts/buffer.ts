/** Reads the results that `src/buffer.rs` writes. A result lasts only until the next call. */

import type { Rect, Vector } from "./geometry.js";
import { memory } from "./wasm.js";

let numbers = new Float64Array(0);

/** The memory that is being read. It is valid until the next call. */
export const resultNumbers = (): Float64Array => numbers;

export class ResultReader {
  #at = 0;

  constructor(address: number) {
    this.seek(address);
  }

  /** Goes on to another result, which spares a frequent call a new reader. */
  seek(address: number): this {
    // A view empties when the memory grows.
    if (numbers.length === 0) numbers = new Float64Array(memory.buffer);
    this.#at = (address >>> 0) / Float64Array.BYTES_PER_ELEMENT;
    return this;
  }

  number(): number {
    return numbers[this.#at++];
  }

  /** Passes over some numbers, and gives the place of the first among the `resultNumbers`. */
  take(count: number): number {
    return (this.#at += count) - count;
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  vector(): Vector {
    return [this.number(), this.number()];
  }

  rect(): Rect {
    return { x: this.number(), y: this.number(), w: this.number(), h: this.number() };
  }

  optional<T>(read: (result: ResultReader) => T): T | null {
    return this.flag() ? read(this) : null;
  }

  list<T>(read: (result: ResultReader) => T): T[] {
    const items: T[] = [];
    for (let left = this.number(); left > 0; left--) items.push(read(this));
    return items;
  }

  numbers(): number[] {
    return this.row(this.number());
  }

  flags(): boolean[] {
    const items = new Array<boolean>(this.number());
    for (let at = 0; at < items.length; at++) items[at] = this.flag();
    return items;
  }

  /** The next `length` numbers. */
  row(length: number): number[] {
    const items = new Array<number>(length);
    for (let at = 0; at < length; at++) items[at] = this.number();
    return items;
  }

  /** A list of numbers from 0 to 255. */
  bytes(): Uint8Array {
    const length = this.number();
    return new Uint8Array(numbers.subarray(this.#at, (this.#at += length)));
  }

  /** A list whose items are `width` numbers each, copied in one piece. */
  table(width: number): Float64Array {
    const length = this.number() * width;
    return numbers.slice(this.#at, (this.#at += length));
  }
}
