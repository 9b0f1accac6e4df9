/** The calls on boxes that need no world. */

import { is, isPlain, number, optional, options as checkOptions, unsigned } from "./check.js";
import { checkWidth, flatten, rect, type RectLike, type Vector, vector, type VectorLike } from "./geometry.js";
import { ResultReader } from "./buffer.js";
import { isShapeObject, rawShape, type Shape } from "./shapes.js";
import * as wasm from "./wasm.js";

/** The lesson's function: whether box A collides with box B. It is the bare formula, and takes any numbers. */
export function hayColision(
  xA: number,
  yA: number,
  anchoA: number,
  altoA: number,
  xB: number,
  yB: number,
  anchoB: number,
  altoB: number,
): boolean {
  return wasm.hay_colision(
    number(xA, "xA"),
    number(yA, "yA"),
    number(anchoA, "anchoA"),
    number(altoA, "altoA"),
    number(xB, "xB"),
    number(yB, "yB"),
    number(anchoB, "anchoB"),
    number(altoB, "altoB"),
  );
}

/**
 * Whether two boxes collide, or any two shapes but tiles, with `b` shifted by `offset`. Touching is not colliding. NaN,
 * infinity or a negative size is an error.
 */
export function overlaps(a: Shape, b: Shape, options?: { offset?: VectorLike }): boolean {
  // `boxes.some(overlaps.bind(null, hero))` passes an index here.
  const { offset } =
    typeof options === "number" || options === undefined ? {} : checkOptions(options ?? {}, ["offset"]);
  if (offset === undefined && !isShapeObject(a) && !isShapeObject(b)) {
    // To spread them would take longer than the test.
    const p = rect(a, "box a");
    const q = rect(b, "box b");
    return wasm.overlaps(p[0], p[1], p[2], p[3], q[0], q[1], q[2], q[3]);
  }
  const shift = vector(offset ?? [0, 0], "the offset");
  return rawShape(a, "shape a").overlaps(rawShape(b, "shape b"), ...shift);
}

/** Why two boxes do or don't collide. */
export interface Explanation {
  /** Whether they overlap on the x axis. */
  x: boolean;
  /** Whether they overlap on the y axis. */
  y: boolean;
  /** Whether they overlap on both. */
  collide: boolean;
  /** The length that they share on x and on y; 0 where they share none. */
  overlap: Vector;
  /** The distance between them on x and on y; 0 where they touch or overlap. */
  gap: Vector;
  /** The truth of `xA < xB + wB`, `xB < xA + wA`, `yA < yB + hB` and `yB < yA + hA`. */
  inequalities: [boolean, boolean, boolean, boolean];
  /** The four inequalities with their numbers, and the verdict. */
  toString(): string;
}

/** Shows the working of `overlaps`. */
export function explain(a: RectLike, b: RectLike): Explanation {
  const boxes = [...rect(a, "box a"), ...rect(b, "box b")] as const;
  const result = new ResultReader(wasm.explain(...boxes));
  const explanation: Explanation = {
    x: result.flag(),
    y: result.flag(),
    collide: result.flag(),
    overlap: result.vector(),
    gap: result.vector(),
    inequalities: [result.flag(), result.flag(), result.flag(), result.flag()],
  };
  return Object.defineProperty(explanation, "toString", { value: () => wasm.explain_in_words(...boxes) });
}

/** Where along its way a box meets another. */
export interface Impact {
  /** The fraction of the move made before the impact, from 0 up to but not including 1. */
  time: number;
  /** The unit normal of the face that was hit, toward the mover; `[0, 0]` if the boxes began overlapping. */
  normal: Vector;
}

/** The first impact of box `a`, as it moves, on box `b`. To arrive flush, or to glide along a face, is none. */
export function sweep(a: RectLike, dx: number, dy: number, b: RectLike): Impact | null {
  const found = wasm.sweep(...rect(a, "box a"), number(dx, "dx"), number(dy, "dy"), ...rect(b, "box b"));
  return new ResultReader(found).optional((result) => ({ time: result.number(), normal: result.vector() }));
}

/** Many boxes: a list of them, or `x, y, w, h, x, y, w, h, …` in one array. A typed array is fastest. */
export type Boxes = readonly RectLike[] | ArrayLike<number>;

/** The options of `pairs`. */
export interface PairsOptions {
  /** More pairs than this is an error. The default, and the most that fit, is 2^25. */
  limit?: number;
}

/** 256 MB of pairs. The library's own limit would not fit in WebAssembly's memory. */
const MOST_PAIRS = 2 ** 25;

/**
 * The indices `i, j, i, j, …` of all boxes that collide: within `a`, with `i < j`, or between `a` and `b`.
 *
 * The same input gives the same order. A `Float32Array` or `Int32Array` is compared in its own arithmetic, if
 * both sets are of that type.
 */
export function pairs(a: Boxes, b?: Boxes | null, options?: PairsOptions): Uint32Array;
/** The pairs within one set, with options. */
export function pairs(a: Boxes, options: PairsOptions): Uint32Array;
export function pairs(a: Boxes, b?: Boxes | PairsOptions | null, options?: PairsOptions): Uint32Array {
  if (b && options === undefined && isPlain(b) && !("x" in b) && !("length" in b))
    return pairs(a, undefined, b as PairsOptions);
  const limit = options === undefined ? undefined : checkOptions(options, ["limit"]).limit;
  const most = Math.min(optional(limit, unsigned, "limit") ?? MOST_PAIRS, MOST_PAIRS);
  const result = new ResultReader(search(a, b ?? undefined, most));
  return new Uint32Array(wasm.memory.buffer, result.number(), result.number()).slice();
}

function search(a: unknown, b: unknown, limit: number): number {
  if (is(a, "Float32Array") && (b === undefined || is(b, "Float32Array")))
    return wasm.pairs_f32(whole(a, "a"), b && whole(b, "b"), limit);
  if (is(a, "Int32Array") && (b === undefined || is(b, "Int32Array")))
    return wasm.pairs_i32(whole(a, "a"), b && whole(b, "b"), limit);
  return wasm.pairs_f64(flatten(a, "a", 4), b === undefined ? undefined : flatten(b, "b", 4), limit);
}

function whole<T extends ArrayLike<number>>(boxes: T, what: string): T {
  checkWidth(boxes, what, 4);
  return boxes;
}
