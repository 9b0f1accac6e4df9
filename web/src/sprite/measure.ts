/** A picture's hitboxes, by the readers that `choque hitbox` uses. */

import { type FileContents, loadSheet, type Picture, type Rect, type SheetOptions, type Vector } from "choque";

/** A picture, or an atlas with its pictures. */
export interface Source {
  name: string;
  read(path: string): FileContents | Promise<FileContents>;
}

export type Options = SheetOptions & { frame?: Vector };

export interface Measure {
  /** The first frames: all of them, unless they are too many to draw. */
  shown: { name: string; picture: Picture; box: Rect | null }[];
  frames: number;
  /** That of the largest frame. */
  size: Vector;
  around: Rect | null;
  solid: number;
  pixels: number;
  /** Why the picture has no boxes with these options. */
  problem: "background" | "frame" | null;
}

const MOST_FRAMES = 1024;
/** The largest canvas that a phone will make. */
const MOST_PIXELS = 4096 * 4096;

/** More would stall the page. */
const MOST_CELLS = 65_536;

/** It fails only if no options could make the file readable. `size` is that of the picture before it is cut. */
export async function measure(source: Source, options: Options = {}, size: Vector = [0, 0]): Promise<Measure> {
  const unmeasured = async (problem: Measure["problem"], frame?: Vector): Promise<Measure> => {
    const found = await read(source, { frame, background: "none" });
    return { ...found, shown: found.shown.map((it) => ({ ...it, box: null })), around: null, problem };
  };
  const [w, h] = options.frame ?? size;
  if ((size[0] * size[1]) / (w * h) > MOST_CELLS) return unmeasured("frame");
  return read(source, options)
    .catch(() => unmeasured("background", options.frame))
    .catch((error: unknown) => (options.frame ? unmeasured("frame") : Promise.reject(error)));
}

async function read(source: Source, options: SheetOptions): Promise<Measure> {
  const sheet = await loadSheet(source.name, source.read, { ...options, colors: true });
  const size: Vector = [0, 0];
  let [solid, pixels] = [0, 0];
  for (const {
    mask,
    size: [w, h],
  } of sheet.frames) {
    [size[0], size[1]] = [Math.max(size[0], w), Math.max(size[1], h)];
    solid += mask.count();
    pixels += w * h;
    mask.free();
  }
  const room = Math.min(MOST_FRAMES, Math.max(1, Math.floor(MOST_PIXELS / (size[0] * size[1]))));
  const shown = sheet.frames
    .slice(0, room)
    .flatMap(({ name, picture, hitbox }) => (picture ? [{ name, picture, box: hitbox }] : []));
  const around = sheet.hitbox();
  sheet.free();
  return { shown, frames: sheet.frames.length, size, around, solid, pixels, problem: null };
}

export function hasTransparency({ shown }: Measure): boolean {
  return shown.some(({ picture: { data } }) => {
    for (let alpha = 3; alpha < data.length; alpha += 4) if (data[alpha] < 255) return true;
    return false;
  });
}
