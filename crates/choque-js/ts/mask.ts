/** Masks and hitboxes, from grids and pictures. */

import * as check from "./check.js";
import { cells, type Rect, type Vector, vector, type VectorLike } from "./geometry.js";
import { Adopt, Handle, RAW_SHAPE } from "./handle.js";
import { ResultReader } from "./buffer.js";
import { Freeable } from "./freeable.js";
import type { Drawable } from "./host.js";
import { frames, type ImageOptions, type Picture } from "./picture.js";
import { RawFrames, RawMask, type RawShape } from "./wasm.js";

/** Where each mask that came from a world's `shape` lies. */
const places = new WeakMap<Mask, Vector>();

/** Which pixels of a picture are solid. */
export class Mask extends Freeable {
  readonly #handle: Handle<RawMask>;

  /** A mask that is solid where `grid[row][col]` is true or not 0. */
  constructor(grid: ArrayLike<ArrayLike<number | boolean>>) {
    super();
    const raw =
      grid instanceof Adopt ? (grid.raw as RawMask) : RawMask.from_cells(...cells(grid, Uint8Array, solidity));
    this.#handle = new Handle(raw, "mask");
  }

  /** The pixels whose alpha, if there is any, reaches the threshold, and whose colour is not the background. */
  static fromImage(image: Picture | Drawable, options: ImageOptions = {}): Mask {
    return adoptMask(frames([image], options)(RawFrames).first_mask());
  }

  /** The width and height. */
  get size(): Vector {
    return new ResultReader(this.#handle.raw.size()).vector();
  }

  /** Whether a pixel is solid. None outside the mask is. */
  get(x: number, y: number): boolean {
    return this.#handle.raw.get(check.pixel(x, "x"), check.pixel(y, "y"));
  }

  /** The number of solid pixels. */
  count(): number {
    return this.#handle.raw.count();
  }

  /** The smallest box around the solid pixels, if there are any. */
  bounds(): Rect | null {
    return new ResultReader(this.#handle.raw.bounds()).optional((result) => result.rect());
  }

  /** Whether a pixel is solid in both masks. `offset` is the other's corner minus this one's; its fractions are dropped. */
  overlaps(other: Mask, offset: VectorLike): boolean {
    return this.#handle.raw.overlaps(Mask.#raw(other), ...pixels(offset));
  }

  /** The number of pixels that are solid in both masks. */
  overlapArea(other: Mask, offset: VectorLike): number {
    return this.#handle.raw.overlap_area(Mask.#raw(other), ...pixels(offset));
  }

  /** The mask mirrored left to right if `x`, and top to bottom if `y`. */
  flipped(options: { x?: boolean; y?: boolean }): Mask {
    const { x = false, y = false } = check.options(options, ["x", "y"]);
    return adoptMask(this.#handle.raw.flipped(check.flag(x, "x"), check.flag(y, "y")), places.get(this));
  }

  /** The mask stretched to a new size. Each new pixel takes the old one under its centre. */
  scaled(w: number, h: number): Mask {
    return adoptMask(this.#handle.raw.scaled(check.unsigned(w, "w"), check.unsigned(h, "h")), places.get(this));
  }

  /** The mask turned clockwise on the screen about its centre, and made large enough to hold that. */
  rotated(degrees: number): Mask {
    return adoptMask(this.#handle.raw.rotated(check.number(degrees, "degrees")), places.get(this));
  }

  /** Its size, and the number of its solid pixels. */
  override toString(): string {
    return this.#handle.describe((raw) => raw.describe());
  }

  /** Gives its memory back now, as the garbage collector would later. Bodies made from it keep their shape. */
  free(): void {
    this.#handle.free();
  }

  static #raw(mask: Mask): RawMask {
    return mask instanceof Mask ? mask.#handle.raw : check.refuse("the other mask", "a Mask", mask);
  }

  /** @internal */
  static [RAW_SHAPE](mask: Mask, inPlace: boolean): RawShape {
    const [raw, place] = [mask.#handle.raw.shape(), places.get(mask)];
    return inPlace && place ? raw.at(...place) : raw;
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
  if (place) places.set(mask, place);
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
