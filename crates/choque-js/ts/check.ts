/** Checks of JavaScript's types, so that nothing turns into a number by itself. The library checks the values. */

export function typeName(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

interface BuiltIn {
  ArrayBuffer: ArrayBuffer;
  Float32Array: Float32Array;
  Float64Array: Float64Array;
  Int32Array: Int32Array;
  Uint8Array: Uint8Array;
  Uint8ClampedArray: Uint8ClampedArray;
  URL: URL;
}

/** In place of `instanceof`, since an iframe, `node:vm` and Jest each have classes of their own. */
export function is<Name extends keyof BuiltIn>(value: unknown, name: Name): value is BuiltIn[Name] {
  return (value as { [Symbol.toStringTag]?: string } | null | undefined)?.[Symbol.toStringTag] === name;
}

/** A value in few words, for an error. */
function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  const type = typeName(value);
  if (isList(value)) return `${type}(${value.length})`;
  return type === "Object" ? `{${Object.keys(value).slice(0, 6).map(describe).join(", ")}}` : type;
}

export function refuse(what: string, expected: string, value: unknown): never {
  throw new TypeError(`${what} must be ${expected}, not ${describe(value)}`);
}

export function number(value: unknown, what: string): number {
  return typeof value === "number" ? value : refuse(what, "a number", value);
}

export function flag(value: unknown, what: string): boolean {
  return typeof value === "boolean" ? value : refuse(what, "true or false", value);
}

export function text(value: unknown, what: string): string {
  return typeof value === "string" ? value : refuse(what, "a string", value);
}

function whole(min: number, max: number): (value: unknown, what: string) => number {
  return (value, what) => {
    const given = number(value, what);
    if (Number.isInteger(given) && given >= min && given <= max) return given;
    throw new RangeError(`${what} must be a whole number from ${min} to ${max}, not ${given}`);
  };
}

export const byte = whole(0, 255);
export const signed = whole(-(2 ** 31), 2 ** 31 - 1);
export const unsigned = whole(0, 2 ** 32 - 1);
const eitherSign = whole(-(2 ** 31), 2 ** 32 - 1);

/** A place in a mask. As in pygame, its fraction is dropped. */
export function pixel(value: unknown, what: string): number {
  const given = number(value, what);
  if (given >= -(2 ** 31) && given <= 2 ** 31 - 1) return Math.trunc(given);
  throw new RangeError(`${what} must be from ${-(2 ** 31)} to ${2 ** 31 - 1}, not ${given}`);
}

/** 32 bits. They may be negative, as `~2` and `1 << 31` are. */
export function bits(value: unknown, what: string): number {
  return eitherSign(value, what) >>> 0;
}

export function body(value: unknown, what = "the body"): number {
  return typeof value === "number" ? value : refuse(what, "an id that the world gave", value);
}

export function optional<T>(value: unknown, check: (value: unknown, what: string) => T, what: string): T | undefined {
  return value === undefined ? undefined : check(value, what);
}

/** For an option that is no number, where `null` means none too. */
export function nullable<T>(value: unknown, check: (value: unknown, what: string) => T, what: string): T | undefined {
  return optional(value ?? undefined, check, what);
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function list(value: unknown, what: string): ArrayLike<unknown> {
  return isList(value) ? value : refuse(what, "an array", value);
}

/** An array, a `Set` or any other iterable object. */
export function isSeveral(value: unknown): value is Iterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}

export function several(value: unknown, what: string): Iterable<unknown> {
  return isSeveral(value) ? value : refuse(what, "an array", value);
}

export function bodies(given: unknown, what: string): Float64Array {
  if (is(given, "Float64Array")) return given;
  // No other typed array can hold an id.
  if (!isSeveral(given) || ArrayBuffer.isView(given)) refuse(what, "an array or Float64Array of ids, or a Set", given);
  const value = Array.isArray(given) ? given : [...given];
  const ids = new Float64Array(value.length);
  for (let at = 0; at < ids.length; at++) {
    const id: unknown = value[at];
    ids[at] = typeof id === "number" ? id : body(id, `${what}[${at}]`);
  }
  return ids;
}

export function bytes(value: unknown, what: string): Uint8Array {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return is(value, "ArrayBuffer") ? new Uint8Array(value) : refuse(what, "a Uint8Array or an ArrayBuffer", value);
}

export function isPlain(value: unknown): value is object {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** An options object with no misspelt key. */
export function options<T extends object>(value: T, keys: readonly (keyof T & string)[]): T {
  if (!isPlain(value)) refuse("the options", `an object such as { ${keys[0]}: … }`, value);
  for (const key in value) {
    if (!keys.includes(key)) throw new TypeError(`there is no option ${describe(key)}; there are ${keys.join(", ")}`);
  }
  return value;
}

/** Checks that a value is one of some names, and gives its index. */
export function choice(names: readonly string[]): (value: unknown, what: string) => number {
  return (value, what) => {
    const index = names.indexOf(value as string);
    return index >= 0 ? index : refuse(what, `one of ${names.map(describe).join(", ")}`, value);
  };
}
