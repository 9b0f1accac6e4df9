/** Masks and hitboxes, from grids and pictures. */

import * as check from "./check.js";
import { cells, type Rect, type Vector, vector, type VectorLike } from "./geometry.js";
import { Adopt, Handle, RAW_SHAPE } from "./handle.js";
import { ResultReader } from "./buffer.js";
import { RawFrames, RawMask, type RawShape } from "./wasm.js";

/** An `ImageData`, or any picture with 1 byte a pixel (grey), 2 (grey and alpha), 3 (colour) or 4 (colour and alpha). */
export interface Picture {
  /** The samples, row after row from the top. */
  readonly data: Uint8ClampedArray | Uint8Array;
  /** In pixels. */
  readonly width: number;
  /** In pixels. */
  readonly height: number;
}

/** How to tell a picture's solid pixels from the rest. */
export interface ImageOptions {
  /** The lowest alpha that is solid. The default is 128. */
  threshold?: number;
  /** The colour that is never solid. By default a picture with alpha has none, and any other has its corners'. */
  background?: readonly [red: number, green: number, blue: number] | "none";
  /** The largest difference from the background, in any channel, that is still background. The default is 0. */
  tolerance?: number;
}

/** Which pixels of a picture are solid. */
export class Mask {
  readonly #handle: Handle<RawMask>;

  /** A mask that is solid where `grid[row][col]` is true or not 0. */
  constructor(grid: ArrayLike<ArrayLike<number | boolean>>) {
    const raw =
      grid instanceof Adopt ? (grid.raw as RawMask) : RawMask.from_cells(...cells(grid, Uint8Array, solidity));
    this.#handle = new Handle(raw, "mask");
  }

  /** The pixels whose alpha, if there is any, reaches the threshold, and whose colour is not the background. */
  static fromImage(image: Picture, options: ImageOptions = {}): Mask {
    return adoptMask(frames([image], options).first_mask());
  }

  /** The width and height. */
  get size(): Vector {
    return new ResultReader(this.#handle.raw.size()).vector();
  }

  /** Whether a pixel is solid. None outside the mask is. */
  get(x: number, y: number): boolean {
    return this.#handle.raw.get(check.signed(x, "x"), check.signed(y, "y"));
  }

  /** The number of solid pixels. */
  count(): number {
    return this.#handle.raw.count();
  }

  /** The smallest box around the solid pixels, if there are any. */
  bounds(): Rect | null {
    return new ResultReader(this.#handle.raw.bounds()).optional((result) => result.rect());
  }

  /** Whether a pixel is solid in both masks. `offset` is the other's corner minus this one's, in whole pixels. */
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
    return adoptMask(this.#handle.raw.flipped(check.flag(x, "x"), check.flag(y, "y")));
  }

  /** The mask stretched to a new size. Each new pixel takes the old one under its centre. */
  scaled(w: number, h: number): Mask {
    return adoptMask(this.#handle.raw.scaled(check.unsigned(w, "w"), check.unsigned(h, "h")));
  }

  /** The mask turned clockwise on the screen about its centre, and made large enough to hold that. */
  rotated(degrees: number): Mask {
    return adoptMask(this.#handle.raw.rotated(check.number(degrees, "degrees")));
  }

  /** Gives its memory back now, as the garbage collector would later. Bodies made from it keep their shape. */
  free(): void {
    this.#handle.free();
  }

  static #raw(mask: Mask): RawMask {
    return mask instanceof Mask ? mask.#handle.raw : check.refuse("the other mask", "a Mask", mask);
  }

  /** @internal */
  static [RAW_SHAPE](mask: Mask): RawShape {
    return mask.#handle.raw.shape();
  }
}

/** The tight box around the solid pixels of a picture, or of all the frames of an animation, if there are any. */
export function hitbox(image: Picture | readonly Picture[], options: ImageOptions = {}): Rect | null {
  const found = frames(Array.isArray(image) ? image : [image], options).hitbox();
  return new ResultReader(found).optional((result) => result.rect());
}

/** @internal */
export function adoptMask(raw: RawMask): Mask {
  return new Mask(new Adopt(raw) as never);
}

function solidity(value: unknown, what: string): number {
  if (typeof value === "boolean" || (typeof value === "number" && !Number.isNaN(value))) return value ? 1 : 0;
  return check.refuse(what, "a number, true or false", value);
}

function pixels(offset: VectorLike): Vector {
  const [x, y] = vector(offset, "the offset");
  return [check.signed(x, "x of the offset"), check.signed(y, "y of the offset")];
}

/** @internal */
export function frames(images: readonly unknown[], options: ImageOptions): RawFrames {
  const { threshold, background, tolerance } = check.options(options, ["threshold", "background", "tolerance"]);
  const pictures = Array.from(images, samples);
  const raw = new RawFrames(
    check.optional(threshold, check.byte, "threshold"),
    check.optional(background, colour, "background"),
    check.optional(tolerance, check.byte, "tolerance"),
  );
  for (const picture of pictures) raw.add(...picture);
  return raw;
}

function colour(value: unknown, what: string): Uint8Array {
  if (value === "none") return new Uint8Array(0);
  if (!check.isList(value) || value.length !== 3) check.refuse(what, '[red, green, blue] or "none"', value);
  return Uint8Array.from(value, (sample) => check.byte(sample, `each part of ${what}`));
}

function samples(image: unknown): [samples: Uint8Array, width: number, height: number, channels: number] {
  const { data, width, height } = (image ?? {}) as Partial<Picture>;
  if (!(data instanceof Uint8ClampedArray || data instanceof Uint8Array)) {
    check.refuse("the image", "an ImageData with 8-bit samples, as a canvas's getImageData gives", image);
  }
  const [w, h] = [check.unsigned(width, "the image's width"), check.unsigned(height, "the image's height")];
  const channels = [4, 3, 2, 1].find((count) => count * w * h === data.length);
  if (!channels)
    throw new RangeError(`the image has ${data.length} bytes, which is not 1 to 4 for each of ${w} by ${h} pixels`);
  return [new Uint8Array(data.buffer, data.byteOffset, data.length), w, h, channels];
}
