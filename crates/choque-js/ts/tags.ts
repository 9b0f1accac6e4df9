/** The tags of a world's bodies. They stay in JavaScript, so they can be any value; a saved world holds their JSON. */

import type { Body } from "./body.js";

export type Tags<Tag> = Map<Body, Tag>;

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
