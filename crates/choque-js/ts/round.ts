/** Circles and capsules. They are plain values, which never change and need no freeing. */

import { ResultReader } from "./buffer.js";
import { nullable, number, options as checkOptions } from "./check.js";
import { type Vector, vector, type VectorLike } from "./geometry.js";
import { RawShape, rotated_ends } from "./wasm.js";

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

  /** The capsule turned clockwise on the screen, `about` a point or else its middle. */
  rotated(degrees: number, options: { about?: VectorLike | null } = {}): Capsule {
    const centre = nullable(checkOptions(options, ["about"]).about, vector, "about");
    const turn = [number(degrees, "degrees"), centre?.[0], centre?.[1]] as const;
    const ends = new ResultReader(rotated_ends(RawShape.capsule(...this.a, ...this.b, this.r), ...turn));
    return new Capsule(ends.vector(), ends.vector(), this.r);
  }
}
