/** Masks and hitboxes, from grids and pictures. */

import * as check from "./check.js";
import { cells, type Rect, type Vector, vector, type VectorLike } from "./geometry.js";
import { Adopt, RAW_SHAPE } from "./handle.js";
import { ResultReader } from "./buffer.js";
import { Freeable } from "./freeable.js";
import type { Drawable } from "./host.js";
import { frames, type ImageOptions, type Picture } from "./picture.js";
import { Twin } from "./twin.js";
import { RawFrames, RawMask, RawShape } from "./wasm.js";

/** Which pixels of a picture are solid. */
export class Mask extends Freeable {
  /**
   * Its pixels, as they are saved.
   * @internal
   */
  readonly data: Uint8Array;
  /**
   * Where it lies, which a world's `shape` sets.
   * @internal
   */
  at: Vector = [0, 0];
  readonly #twin: Twin<RawMask>;

  /** A mask that is solid where `grid[row][col]` is true or not 0. */
  constructor(grid: ArrayLike<ArrayLike<number | boolean>>) {
    super();
    const raw =
      grid instanceof Adopt ? (grid.raw as RawMask) : RawMask.from_cells(...cells(grid, Uint8Array, solidity));
    const data = (this.data = raw.shape().into_bytes());
    this.#twin = new Twin(raw, data.length, () => rawMask(data));
  }

  /** The pixels whose alpha, if there is any, reaches the threshold, and whose colour is not the background. */
  static fromImage(image: Picture | Drawable, options: ImageOptions = {}): Mask {
    return adoptMask(frames([image], options)(RawFrames).first_mask());
  }

  /** The width and height. */
  get size(): Vector {
    return new ResultReader(this.#twin.raw.size()).vector();
  }

  /** Whether a pixel is solid. None outside the mask is. */
  get(x: number, y: number): boolean {
    return this.#twin.raw.get(check.pixel(x, "x"), check.pixel(y, "y"));
  }

  /** The number of solid pixels. */
  count(): number {
    return this.#twin.raw.count();
  }

  /** The smallest box around the solid pixels, if there are any. */
  bounds(): Rect | null {
    return new ResultReader(this.#twin.raw.bounds()).optional((result) => result.rect());
  }

  /** Whether a pixel is solid in both masks. `offset` is the other's corner minus this one's; its fractions are dropped. */
  overlaps(other: Mask, offset: VectorLike): boolean {
    return this.#twin.raw.overlaps(Mask.#raw(other), ...pixels(offset));
  }

  /** The number of pixels that are solid in both masks. */
  overlapArea(other: Mask, offset: VectorLike): number {
    return this.#twin.raw.overlap_area(Mask.#raw(other), ...pixels(offset));
  }

  /** The mask mirrored left to right if `x`, and top to bottom if `y`. */
  flipped(options: { x?: boolean; y?: boolean }): Mask {
    const { x = false, y = false } = check.options(options, ["x", "y"]);
    return adoptMask(this.#twin.raw.flipped(check.flag(x, "x"), check.flag(y, "y")), this.at);
  }

  /** The mask stretched to a new size. Each new pixel takes the old one under its centre. */
  scaled(w: number, h: number): Mask {
    return adoptMask(this.#twin.raw.scaled(check.unsigned(w, "w"), check.unsigned(h, "h")), this.at);
  }

  /** The mask turned clockwise on the screen about its centre, and made large enough to hold that. */
  rotated(degrees: number): Mask {
    return adoptMask(this.#twin.raw.rotated(check.number(degrees, "degrees")), this.at);
  }

  /** Its size, and the number of its solid pixels. */
  override toString(): string {
    return this.#twin.raw.describe();
  }

  /** Gives back its share of WebAssembly's memory now. That is never needed, and the shape can still be used. */
  free(): void {
    this.#twin.free();
  }

  static #raw(mask: Mask): RawMask {
    return mask instanceof Mask ? mask.#twin.raw : check.refuse("the other mask", "a Mask", mask);
  }

  /** @internal */
  static [RAW_SHAPE](mask: Mask, inPlace: boolean): RawShape {
    const [raw, [x, y]] = [mask.#twin.raw.shape(), mask.at];
    return inPlace && (x || y) ? raw.at(x, y) : raw;
  }
}

/** The tight box around the solid pixels of a picture, or of all the frames of an animation, if there are any. */
export function hitbox(
  image: Picture | Drawable | readonly Picture[] | Iterable<Picture | Drawable>,
  options: ImageOptions = {},
): Rect | null {
  const found = frames(image, options)(RawFrames).hitbox();
  return new ResultReader(found).optional((result) => result.rect());
}

/** @internal */
export function adoptMask(raw: RawMask, place?: Vector): Mask {
  const mask = new Mask(new Adopt(raw) as never);
  if (place) mask.at = place;
  return mask;
}

function rawMask(data: Uint8Array): RawMask {
  const shape = RawShape.from_bytes(data);
  const mask = shape.to_mask() as RawMask;
  shape.free();
  return mask;
}

function solidity(value: unknown, what: string): number {
  if (typeof value === "boolean" || (typeof value === "number" && !Number.isNaN(value))) return value ? 1 : 0;
  return check.refuse(what, "a number, true or false", value);
}

function pixels(offset: VectorLike): Vector {
  const [x, y] = vector(offset, "the offset");
  return [check.pixel(x, "x of the offset"), check.pixel(y, "y of the offset")];
}
