/** Pictures in memory, and the options that tell their solid pixels. */

import * as check from "./check.js";
import type { Drawable } from "./host.js";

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
  /**
   * The colour that is never solid, or a level of grey. By default a picture with alpha has none, unless it is a JPEG's
   * sprite in a clear margin. Any other has its corners'.
   */
  background?: readonly [red: number, green: number, blue: number] | "none" | `#${string}` | number | null;
  /**
   * The largest difference from the background, in any channel, that is still background. The default is 0 for clean
   * art, and up to 40 for noise such as a JPEG's.
   */
  tolerance?: number;
}

type Samples = [samples: Uint8Array, width: number, height: number, channels: number];
type Frames<T> = new (threshold?: number, background?: Uint8Array, tolerance?: number) => T;

/** The library's limit, which a canvas should not be made to pass. */
const MAX_SIDE = 16_384;

/**
 * Checks one picture or several, and gives a function that copies them into either WebAssembly module.
 * @internal
 */
export function frames(
  images: unknown,
  options: ImageOptions,
): <T extends { add(...samples: Samples): void }>(RawFrames: Frames<T>) => T {
  const { threshold, background, tolerance } = check.options(options, ["threshold", "background", "tolerance"]);
  const pictures = Array.from(check.isSeveral(images) && !ArrayBuffer.isView(images) ? images : [images], samples);
  const solidity = [
    check.optional(threshold, check.byte, "threshold"),
    check.nullable(background, colour, "background"),
    check.optional(tolerance, check.byte, "tolerance"),
  ] as const;
  return (RawFrames) => {
    const raw = new RawFrames(...solidity);
    for (const picture of pictures) raw.add(...picture);
    return raw;
  };
}

function colour(value: unknown, what: string): Uint8Array {
  if (value === "none") return new Uint8Array(0);
  if (typeof value === "number") return new Uint8Array(3).fill(check.byte(value, what));
  if (typeof value === "string" && /^#[\da-f]{6}$/i.test(value))
    return Uint8Array.from([1, 3, 5], (at) => parseInt(value.slice(at, at + 2), 16));
  if (!check.isList(value) || value.length !== 3) check.refuse(what, '[red, green, blue], "#rrggbb" or "none"', value);
  return Uint8Array.from(value, (sample) => check.byte(sample, `each part of ${what}`));
}

function samples(image: unknown): Samples {
  const { data, width, height } = (isDrawable(image) ? drawn(image) : (image ?? {})) as Partial<Picture>;
  if (!(check.is(data, "Uint8ClampedArray") || check.is(data, "Uint8Array")))
    check.refuse("the image", "an ImageData with 8-bit samples, a canvas or an image", image);
  const [w, h] = [check.unsigned(width, "the image's width"), check.unsigned(height, "the image's height")];
  const channels = [4, 3, 2, 1].find((count) => count * w * h === data.length);
  if (!channels)
    throw new RangeError(`the image has ${data.length} bytes, which is not 1 to 4 for each of ${w} by ${h} pixels`);
  return [new Uint8Array(data.buffer, data.byteOffset, data.length), w, h, channels];
}

/** By name, since a worker lacks some of the classes and another frame has its own. */
function isDrawable(image: unknown): image is Drawable {
  return ["HTMLCanvasElement", "OffscreenCanvas", "HTMLImageElement", "ImageBitmap"].includes(check.typeName(image));
}

/** A canvas of its own is drawn on, because the caller's may have a context of another kind. */
function drawn(image: Drawable): Picture {
  const isImage = "naturalWidth" in image;
  if (isImage && !(image.complete && image.naturalWidth > 0))
    throw new Error("the image has not loaded; await image.decode() first");
  const [width, height] = isImage ? [image.naturalWidth, image.naturalHeight] : [image.width, image.height];
  if (width * height === 0) return { data: new Uint8Array(0), width, height };
  const pen = Math.max(width, height) <= MAX_SIDE && new OffscreenCanvas(width, height).getContext("2d");
  if (!pen) throw new RangeError(`the image is ${width} by ${height} px, which is too large`);
  pen.drawImage(image, 0, 0, width, height);
  return pen.getImageData(0, 0, width, height);
}
