/**
 * The values that bodies are tagged with. The library keeps all that is saved of a tag. The values stay here, since the
 * collector can free no cycle that passes through WebAssembly.
 */

import type { Body } from "./body.js";

/** An id is its slot times 2^31, plus a generation. A page has the ids of 256 slots. */
const pageOf = (body: Body): number => (body / 2 ** 39) | 0;

/** A map from ids, in pages that its copies share until one of them writes. */
export class Tags<Tag> {
  #pages: (Map<Body, Tag> | undefined)[] = [];
  /** Which pages no copy has; `null` while a copy has the list of pages too. */
  #isOwn: boolean[] | null = null;

  get(body: Body): Tag | undefined {
    return this.#pages[pageOf(body)]?.get(body);
  }

  /** `undefined` takes the tag away. */
  set(body: Body, tag: Tag | undefined): void {
    if (tag === undefined && this.get(body) === undefined) return;
    if (!this.#isOwn) [this.#pages, this.#isOwn] = [this.#pages.slice(), []];
    const at = pageOf(body);
    let page = this.#pages[at];
    if (!page || !this.#isOwn[at]) page = this.#pages[at] = new Map(page);
    this.#isOwn[at] = true;
    if (tag === undefined) page.delete(body);
    else page.set(body, tag);
  }

  copy(): Tags<Tag> {
    const copy = new Tags<Tag>();
    copy.#pages = this.#pages;
    this.#isOwn = null;
    return copy;
  }

  /** In order of id. */
  entries(): [Body, Tag][] {
    return this.#pages.flatMap((page) => [...(page ?? [])]).sort(([a], [b]) => a - b);
  }
}
