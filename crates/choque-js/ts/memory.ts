/** Running out of WebAssembly's memory. */

/** How many calls `interrupt` has cut short. */
export let interruptions = 0;

export function outOfMemory(): never {
  throw new RangeError(
    "WebAssembly is out of memory; call free() on worlds and sheets that are done with, or reuse one with copy({ into })",
  );
}

/** `src/allocator.rs` calls this in the middle of a call. */
export function interrupt(): never {
  interruptions++;
  outOfMemory();
}
