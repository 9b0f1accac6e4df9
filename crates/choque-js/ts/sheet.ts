/** Sprite sheets: grids, animated pictures, Aseprite files and atlases. */

import * as check from "./check.js";
import { type FileContents, Files, readerAndOptions } from "./files.js";
import { DISPOSE } from "./freeable.js";
import { type Rect, size, type Vector, type VectorLike } from "./geometry.js";
import { Handle } from "./handle.js";
import type { Drawable, Url } from "./host.js";
import { finish, names, readers, warn } from "./loader.js";
import { adoptMask, type Mask } from "./mask.js";
import { frames, type ImageOptions, type Picture } from "./picture.js";
import type { RawSheet } from "./readers.js";
import { RawMask } from "./wasm.js";

/** The options of `loadSheet`. */
export interface SheetOptions extends ImageOptions {
  /** Cuts the picture into a grid of frames of this size. */
  frame?: number | VectorLike;
  /** The pixels around the grid. */
  margin?: number;
  /** The pixels between the grid's frames. */
  spacing?: number;
  /** Aseprite's layers to use, hidden or not. The default is the visible ones, less hit, hurt and push boxes. */
  layers?: string | readonly string[];
  /** The path of a picture to read in place of the one that an atlas names. */
  picture?: string | Url;
  /** Whether to keep a file's colours, for each frame's `picture`. */
  colors?: boolean;
}

/** One frame, upright and untrimmed. */
export interface Frame {
  /** Its name in an atlas, or else its index in digits. */
  readonly name: string;
  /** Its width and height. */
  readonly size: Vector;
  /** How long it is shown, in milliseconds, if the file says. */
  readonly duration: number | null;
  /** The tight box around its solid pixels, if there are any. */
  readonly hitbox: Rect | null;
  /** Its solid pixels. The mask is made when it is first asked for. */
  readonly mask: Mask;
  /** Its pixels as red, green, blue and alpha, if the `colors` were kept. Each read makes a copy. */
  readonly picture: Picture | null;
  /** The box of each of Aseprite's slices that it has, by name. */
  readonly slices: Record<string, Rect>;
}

/** The frames of a sprite, and its animations. */
export interface Sheet {
  /** In the file's order. A grid's go row after row. */
  readonly frames: Frame[];
  /** The indices of each animation's frames. They come from tags, or from names that differ only in a final number. */
  readonly animations: Record<string, number[]>;
  /** The frame at an index, or the first of a name. It is an error if there is none. */
  frame(key: number | string): Frame;
  /** The tight box around all frames, or those of one animation, if anything is solid. */
  hitbox(animation?: string): Rect | null;
  /** Gives its memory back now, as the garbage collector would later. Masks that were asked for stay valid. */
  free(): void;
  /** Frees it at the end of a `using` block. */
  [Symbol.dispose](): void;
}

type RawFrame = [name: string, w: number, h: number, duration?: number];
type Rows = [frames: RawFrame[], animations: [string, number[]][], warnings: string[], RawSheet];

const OPTIONS = [
  "frame",
  "margin",
  "spacing",
  "layers",
  "picture",
  "colors",
  "threshold",
  "background",
  "tolerance",
] as const;

/**
 * Reads a picture cut into a grid, an animated picture, an Aseprite file, or an atlas: Aseprite's or TexturePacker's
 * JSON, Starling's or Kenney's XML, or libGDX's. Its files are found as `loadLevel` finds a level's.
 */
export function loadSheet(path: string | Url, options?: SheetOptions): Promise<Sheet>;
/** Reads a sheet whose files `read` gives, as for `loadLevel`. */
export function loadSheet(
  path: string,
  read: (path: string) => FileContents | Promise<FileContents>,
  options?: SheetOptions,
): Promise<Sheet>;
/** Reads a sheet whose files `read` gives, each by its URL. */
export function loadSheet(
  url: Url,
  read: (url: Url) => FileContents | Promise<FileContents>,
  options?: SheetOptions,
): Promise<Sheet>;
/** Makes a sheet from pixels in memory. Each picture is a frame, or is cut into a grid. */
export function loadSheet(
  image: Picture | Drawable | Iterable<Picture | Drawable>,
  options?: SheetOptions,
): Promise<Sheet>;
export async function loadSheet(source: unknown, second?: unknown, third?: SheetOptions): Promise<Sheet> {
  const [read, options] = readerAndOptions(second, third);
  const files = typeof source === "string" || check.is(source, "URL") ? new Files(source, read) : undefined;
  const given = check.options(options, OPTIONS);
  const { frame, margin = 0, spacing = 0, layers = [], picture, colors = false, ...solidity } = given;
  const [w, h] =
    frame === undefined ? [] : size(frame, "frame").map((side) => check.unsigned(side, "each side of frame"));
  const rest = [
    check.unsigned(margin, "margin"),
    check.unsigned(spacing, "spacing"),
    names(layers, "layers"),
    files ? files.named(picture, "picture") : picture?.toString(),
    check.flag(colors, "colors"),
  ] as const;
  const pictures = frames(files ? [] : source, solidity);
  const { RawFrames, RawLoader } = await readers();
  const rows = (await finish(RawLoader.sheet(files?.first, pictures(RawFrames), w, h, ...rest), files)) as Rows;
  warn(files?.first ?? "", rows[2]);
  return sheet(rows);
}

function sheet([rawFrames, rawAnimations, , raw]: Rows): Sheet {
  const handle = new Handle(raw, "sheet");
  const all = rawFrames.map((row, index) => frameOf(handle, row, index));
  const [named, animations] = [
    new Map(all.map((frame) => [frame.name, frame] as const).reverse()),
    new Map(rawAnimations),
  ];
  return {
    frames: all,
    animations: Object.fromEntries(animations),
    frame: (key) =>
      (typeof key === "number" ? all.at(key) : named.get(key)) ??
      unknown(
        "frame",
        key,
        all.map((frame) => frame.name),
      ),
    hitbox(animation) {
      const indices = animation === undefined ? all.keys() : animations.get(animation);
      return around(handle, indices ?? unknown("animation", animation, [...animations.keys()]));
    },
    free: () => handle.free(),
    [DISPOSE]: () => handle.free(),
  };
}

function frameOf(handle: Handle<RawSheet>, [name, w, h, duration]: RawFrame, index: number): Frame {
  let mask: Mask | undefined;
  return {
    name,
    size: [w, h],
    duration: duration ?? null,
    get hitbox() {
      return around(handle, [index]);
    },
    get mask() {
      return (mask ??= adoptMask(RawMask.from_cells(handle.raw.mask(index), w, h)));
    },
    get picture() {
      const data = handle.raw.rgba(index);
      return data ? { data: new Uint8ClampedArray(data.buffer), width: w, height: h } : null;
    },
    get slices() {
      const rows = handle.raw.slices(index) as [string, number, number, number, number][];
      return Object.fromEntries(rows.map(([slice, x, y, w, h]) => [slice, { x, y, w, h }]));
    },
  };
}

function around(handle: Handle<RawSheet>, indices: Iterable<number>): Rect | null {
  const box = handle.raw.hitbox(Uint32Array.from(indices));
  return box ? { x: box[0], y: box[1], w: box[2], h: box[3] } : null;
}

function unknown(what: string, key: unknown, known: string[]): never {
  const listed = known.slice(0, 20).map((name) => JSON.stringify(name));
  throw new RangeError(
    `the sheet has no ${what} ${JSON.stringify(key)}; it has ${listed.join(", ") || "none"}${known.length > 20 ? ", …" : ""}`,
  );
}
