/** Circles and capsules. They are plain values, which never change and need no freeing. */

import { number } from "./check.js";
import { type Vector, vector, type VectorLike } from "./geometry.js";
import { RawShape } from "./wasm.js";

/** All that is within a radius of a point. It is truly round, and touching it is not colliding. */
export class Circle {
  /** The x of its centre. */
  readonly x: number;
  /** The y of its centre. */
  readonly y: number;
  /** Its radius. */
  readonly r: number;

  /** The radius must be finite and not negative. */
  constructor(x: number, y: number, r: number) {
    [this.x, this.y, this.r] = [number(x, "x"), number(y, "y"), number(r, "r")];
    RawShape.circle(x, y, r).free(); // The library checks the values.
  }
}

/** All that is within a radius of a segment. */
export class Capsule {
  /** The centre of one end. */
  readonly a: Readonly<Vector>;
  /** The centre of the other. */
  readonly b: Readonly<Vector>;
  /** Its radius. */
  readonly r: number;

  /** The radius must be finite and not negative. */
  constructor(a: VectorLike, b: VectorLike, r: number) {
    [this.a, this.b, this.r] = [vector(a, "a"), vector(b, "b"), number(r, "r")];
    RawShape.capsule(...this.a, ...this.b, r).free(); // The library checks the values.
  }
}
