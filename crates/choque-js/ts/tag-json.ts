/** Tags as the JSON text that a saved world holds. */

import type { Body } from "./body.js";

/** A tag's text. That is the one it was loaded from, if its value is still the same. */
export function tagToJson(body: Body, tag: unknown, loadedFrom: string | undefined): string {
  try {
    if (loadedFrom !== undefined && isSame(tag, parse(loadedFrom))) return loadedFrom;
    // In digits, it would come back as a bigint.
    if (Number.isInteger(tag) && !Number.isSafeInteger(tag)) return (tag as number).toExponential();
    return stringify(tag);
  } catch (cause) {
    const advice = "leave the tags out with { tags: false }";
    throw new TypeError(`the tag of body ${body} is not a JSON value; ${advice}`, { cause });
  }
}

export function tagFromJson(body: Body, text: string): unknown {
  try {
    return parse(text);
  } catch (cause) {
    throw new Error(`the saved world: the tag of body ${body} can't be read as JSON`, { cause });
  }
}

/** An array or a plain object. */
function isData(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  // Another frame has an `Object.prototype` of its own.
  const prototype = Object.getPrototypeOf(value) as object | null;
  return Array.isArray(value) || prototype === null || Object.hasOwn(prototype, "isPrototypeOf");
}

function isSame(a: unknown, b: unknown): boolean {
  if (!isData(a) || !isData(b)) return Object.is(a, b);
  const [keys, others] = [Object.keys(a), Object.keys(b)];
  const isLike = Array.isArray(a) ? Array.isArray(b) && a.length === b.length : !Array.isArray(b);
  return (
    isLike && keys.length === others.length && keys.every((key, at) => key === others[at] && isSame(a[key], b[key]))
  );
}

/** `JSON.stringify`, but it writes a bigint, and refuses what that would change without a word. */
function stringify(value: unknown, parents: unknown[] = []): string {
  if (typeof value === "bigint") return String(value);
  if (value === null || ["string", "boolean"].includes(typeof value) || Number.isFinite(value))
    return JSON.stringify(value);
  if (!isData(value))
    throw new TypeError(`it holds ${typeof value === "object" ? "an instance of a class" : String(value)}`);
  if (parents.includes(value)) throw new TypeError("it holds itself");
  const write = (item: unknown): string => stringify(item, [...parents, value]);
  if (Array.isArray(value)) return `[${Array.from(value, write).join()}]`;
  const members = Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}:${write(item)}`);
  return `{${members.join()}}`;
}

const LONG_INTEGER = /^-?\d{16,}$/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/**
 * `JSON.parse`, but it rounds no whole number. One beyond 2^53 is a bigint if it is the whole tag, and inside a tag if a
 * number would print other digits.
 */
function parse(text: string): unknown {
  const value: unknown = JSON.parse(text);
  if (!/\d{16}/.test(text)) return value;
  if (LONG_INTEGER.test(text)) return Number.isSafeInteger(value) ? value : BigInt(text);
  const isRounded = (token: string): boolean => LONG_INTEGER.test(token) && String(Number(token)) !== token;
  return withBigints(
    value,
    JSON.parse(text.replace(STRING_OR_NUMBER, (token) => (isRounded(token) ? `"${token}"` : token))),
  );
}

/** Puts a bigint for each number of `value` that is a string in `quoted`. */
function withBigints(value: unknown, quoted: unknown): unknown {
  if (typeof value === "number" && typeof quoted === "string") return BigInt(quoted);
  if (isData(value) && isData(quoted))
    for (const key of Object.keys(value)) value[key] = withBigints(value[key], quoted[key]);
  return value;
}
