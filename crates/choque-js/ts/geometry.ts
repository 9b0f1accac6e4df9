/** Boxes and vectors, and the forms in which calls take them. */

import * as check from "./check.js";

/** A box whose top-left corner is `(x, y)`. X grows to the right and y grows down. */
export interface Rect {
  /** The left edge. */
  x: number;
  /** The top edge. */
  y: number;
  /** The width. */
  w: number;
  /** The height. */
  h: number;
}

/** A box as a call takes it: a `Rect`, `[x, y, w, h]`, or an object such as a `DOMRect`. */
export type RectLike = Rect | ArrayLike<number> | { x: number; y: number; width: number; height: number };

/** A point, a size or a direction. */
export type Vector = [x: number, y: number];

/** A vector as a call takes it: `[x, y]` or `{ x, y }`. */
export type VectorLike = ArrayLike<number> | { x: number; y: number };

type Fields = Partial<Record<"x" | "y" | "w" | "h" | "width" | "height", unknown>>;

/** @internal */
export function rect(
  value: unknown,
  what: string,
  expected = "[x, y, w, h] or { x, y, w, h }",
): [number, number, number, number] {
  if (check.isList(value)) {
    if (value.length === 4) {
      return [
        part(value[0], what, "x"),
        part(value[1], what, "y"),
        part(value[2], what, "w"),
        part(value[3], what, "h"),
      ];
    }
  } else if (typeof value === "object" && value !== null && "x" in value) {
    const box: Fields = value;
    if (box.h === undefined && isSprite(box)) refuseSprite(what);
    const [w, h] = [box.w ?? box.width, box.h ?? box.height];
    return [part(box.x, what, "x"), part(box.y, what, "y"), part(w, what, "w"), part(h, what, "h")];
  }
  return check.refuse(what, expected, value);
}

/**
 * Whether an object's x and y are not its corner. Phaser's game objects have a fourth coordinate `w`, its tiles count
 * x in cells, and PixiJS places a sprite by its `anchor`.
 */
function isSprite(box: Fields & { getBounds?: unknown; anchor?: { x: number; y: number } }): boolean {
  return !!box.getBounds && ("w" in box || "pixelX" in box || !!(box.anchor?.x || box.anchor?.y));
}

function refuseSprite(what: string): never {
  throw new TypeError(`${what} is a game object, whose x and y may not be its corner; give its getBounds()`);
}

/** @internal */
export function vector(value: unknown, what: string): Vector {
  if (check.isList(value)) {
    if (value.length === 2) return [part(value[0], what, "x"), part(value[1], what, "y")];
  } else if (typeof value === "object" && value !== null && "x" in value) {
    return [part(value.x, what, "x"), part((value as Fields).y, what, "y")];
  }
  return check.refuse(what, "[x, y] or { x, y }", value);
}

/**
 * A square's side, or a width and a height.
 * @internal
 */
export function size(value: unknown, what: string): Vector {
  return typeof value === "number" ? [value, value] : vector(value, what);
}

function part(value: unknown, what: string, name: string): number {
  return typeof value === "number" ? value : check.number(value, `${name} of ${what}`);
}

/**
 * Boxes or vectors, which are `width` numbers each, in a row. A typed array holds them so already.
 * @internal
 */
export function flatten(value: unknown, what: string, width: 2 | 4): Float64Array {
  const items = check.list(check.isSeveral(value) && !check.isList(value) ? [...value] : value, what);
  if (typeof items[0] === "number" || !Array.isArray(items)) return numbers(items, what, width);
  const flat = new Float64Array(items.length * width);
  const read = width === 4 ? rect : vector;
  let at = 0;
  try {
    for (; at < items.length; at++) {
      if (width === 4 && copyRect(items[at], flat, at * 4)) continue;
      const item = read(items[at], what);
      for (let index = 0; index < width; index++) flat[at * width + index] = item[index];
    }
  } catch (error) {
    // Naming every item would take longer than reading it, so only a bad one is read again by name.
    read(items[at], `${what}[${at}]`);
    throw error;
  }
  return flat;
}

/** Copies a box of the two usual forms without making an array for it. False leaves all else to `rect`. */
function copyRect(box: unknown, flat: Float64Array, at: number): boolean {
  if (Array.isArray(box)) return box.length === 4 && copyNumbers(box[0], box[1], box[2], box[3], flat, at);
  if (typeof box !== "object" || box === null) return false;
  const { x, y, w, h }: Fields = box;
  return copyNumbers(x, y, w, h, flat, at);
}

function copyNumbers(x: unknown, y: unknown, w: unknown, h: unknown, flat: Float64Array, at: number): boolean {
  if (typeof x !== "number" || typeof y !== "number" || typeof w !== "number" || typeof h !== "number") return false;
  flat[at] = x;
  flat[at + 1] = y;
  flat[at + 2] = w;
  flat[at + 3] = h;
  return true;
}

function numbers(items: ArrayLike<unknown>, what: string, width: number): Float64Array {
  checkWidth(items, what, width);
  if (check.is(items, "Float64Array")) return items;
  const flat = new Float64Array(items.length);
  for (let at = 0; at < flat.length; at++) {
    const item = items[at];
    flat[at] = typeof item === "number" ? item : check.number(item, `${what}[${at}]`);
  }
  return flat;
}

/** @internal */
export function checkWidth(items: ArrayLike<unknown>, what: string, width: number): void {
  if (items.length % width !== 0) {
    throw new RangeError(`${what} must hold ${width} numbers for each, but there are ${items.length}`);
  }
}

/** The library has limits of its own, but sees a grid only once it is copied. */
const MAX_CELLS = 2 ** 28;

/**
 * The cells of `grid[row][col]`, row after row.
 * @internal
 */
export function cells<T extends Uint8Array | Uint32Array>(
  grid: unknown,
  Cells: new (length: number) => T,
  read: (value: unknown, what: string) => number,
): [cells: T, width: number, height: number] {
  const rows = Array.from(check.list(grid, "the grid"), (row, at) => check.list(row, `row ${at} of the grid`));
  const width = rows[0]?.length ?? 0;
  if (width * rows.length > MAX_CELLS) {
    throw new RangeError(`the grid is ${width} by ${rows.length}, which is more than ${MAX_CELLS} cells`);
  }
  const flat = new Cells(width * rows.length);
  rows.forEach((row, at) => {
    if (row.length !== width)
      throw new RangeError(`row ${at} of the grid has ${row.length} cells, but row 0 has ${width}`);
    const what = `each cell in row ${at} of the grid`;
    for (let col = 0, place = at * width; col < width; col++, place++) {
      const cell = row[col];
      // A number that the array holds unchanged needs no check.
      if (typeof cell === "number") flat[place] = cell;
      if (flat[place] !== cell) flat[place] = read(cell, what);
    }
  });
  return [flat, width, rows.length];
}
