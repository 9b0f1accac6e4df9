/** The tags of a world's bodies. They stay in JavaScript, so they can be any value; a saved world holds their JSON. */

import type { Body } from "./body.js";

/** An id is its slot times 2^31, plus a generation. A page has the ids of 256 slots. */
const pageOf = (body: Body): number => (body / 2 ** 39) | 0;

/** A map from ids, in pages that its copies share until one of them writes. */
export class Tags<Tag> {
  #pages: (Map<Body, Tag> | undefined)[] = [];
  #isOwn: boolean[] = [];

  get(body: Body): Tag | undefined {
    return this.#pages[pageOf(body)]?.get(body);
  }

  /** `undefined` takes the tag away. */
  set(body: Body, tag: Tag | undefined): void {
    const at = pageOf(body);
    let page = this.#pages[at];
    if (!page || !this.#isOwn[at]) page = this.#pages[at] = new Map(page);
    this.#isOwn[at] = true;
    if (tag === undefined) page.delete(body);
    else page.set(body, tag);
  }

  copy(): Tags<Tag> {
    const copy = new Tags<Tag>();
    copy.#pages = this.#pages.slice();
    this.#isOwn = [];
    return copy;
  }

  /** In order of id. */
  entries(): [Body, Tag][] {
    return this.#pages.flatMap((page) => [...(page ?? [])]).sort(([a], [b]) => a - b);
  }
}

export function tagToJson(body: Body, tag: unknown): string {
  // In digits, a number is one that JavaScript holds exactly or else a bigint, as Rust's larger tags are.
  if (typeof tag === "bigint") return String(tag);
  if (Number.isInteger(tag) && !Number.isSafeInteger(tag)) return (tag as number).toExponential();
  try {
    return JSON.stringify(tag, function (this: Record<string, unknown>, key) {
      return plain(this[key]);
    });
  } catch (cause) {
    const advice = "leave the tags out with { tags: false }";
    throw new TypeError(`the tag of body ${body} is not a JSON value; ${advice}`, { cause });
  }
}

/** Refuses what `JSON.stringify` would change without a word. */
function plain(value: unknown): unknown {
  const isData = (object: object): boolean => [Object.prototype, null].includes(Object.getPrototypeOf(object));
  if (typeof value === "string" || typeof value === "boolean" || Number.isFinite(value)) return value;
  if (typeof value === "object" && (value === null || Array.isArray(value) || isData(value))) return value;
  throw new TypeError(`it holds ${typeof value === "object" ? "an instance of a class" : String(value)}`);
}

export function tagFromJson(body: Body, text: string): unknown {
  try {
    const tag: unknown = JSON.parse(text);
    return /^-?\d{16,20}$/.test(text) && !Number.isSafeInteger(tag) ? BigInt(text) : tag;
  } catch (cause) {
    throw new Error(`the saved world: the tag of body ${body} can't be read as JSON`, { cause });
  }
}
