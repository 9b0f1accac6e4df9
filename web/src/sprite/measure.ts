/** The hitboxes of some files, by the readers that `choque hitbox` uses. It runs in the worker. */

import type { Frame, Rect, Sheet, SheetOptions, Vector } from "choque";

import { fileName, isAtlas, mainFiles } from "./files.js";
import { loadSheet } from "./library.js";
import { type Look, lookOf } from "./look.js";
import { preview } from "./preview.js";
import { Refusal, refusalOf } from "./refusal.js";

export type Options = SheetOptions & { frame?: Vector };

export interface Job {
  files: File[];
  options: Options;
  /** What the same files gave with no options, if they were measured before. */
  whole?: Pick<Measure, "size" | "frames" | "look">;
}

export interface Measure {
  /** The first frames: all of them, unless they are too many to list. */
  shown: { name: string; box: Rect | null }[];
  /** Those frames side by side, in so many columns. */
  preview: ImageBitmap;
  columns: number;
  frames: number;
  /** That of the largest frame. */
  size: Vector;
  around: Rect | null;
  solid: number;
  pixels: number;
  look: Look;
  /** The size of its frames, if it looks like a sheet that is still to be cut. */
  likelyFrame: Vector | null;
  /** Why the picture has no boxes with these options. */
  problem: Problem | null;
}

type Problem = "noBackground" | "misfit" | "tooFine";

const MOST_SHOWN = 1024;
/** More would take many seconds, and are a slip of the finger. */
const MOST_FRAMES = 65_536;

/** Thrown for a file that other options would make readable. */
class Unsuited {
  constructor(readonly problem: Problem) {}
}

export async function measure(job: Job): Promise<Measure> {
  const [sheets, warnings]: [Sheet[], string[]] = [[], []];
  // The readers tell of a likely sheet only in a warning.
  console.warn = (...parts) => warnings.push(parts.join(" "));
  try {
    if (framesOf(job) > MOST_FRAMES) throw new Unsuited("tooFine");
    for (const file of mainFiles(job.files)) sheets.push(await load(file, job));
    return { ...(await survey(sheets, job)), likelyFrame: likelyFrame(warnings), problem: null };
  } catch (error) {
    if (!(error instanceof Unsuited)) throw error;
    const kept = error.problem === "noBackground" ? job.options : {};
    const found = await measure({ ...job, options: { ...kept, background: "none" } });
    const shown = found.shown.map(({ name }) => ({ name, box: null }));
    return { ...found, shown, around: null, problem: found.problem ?? error.problem };
  } finally {
    for (const sheet of sheets) sheet.free();
  }
}

function framesOf({ whole, options: { frame } }: Job): number {
  return whole && frame ? (whole.frames * whole.size[0] * whole.size[1]) / (frame[0] * frame[1]) : 0;
}

async function load(file: File, { files, options }: Job): Promise<Sheet> {
  let missing: string | undefined;
  const read = (path: string): File => {
    const found = path === file.name ? file : files.find(({ name }) => name === fileName(path));
    if (!found) throw new Refusal("sprite.noPicture", { name: file.name, picture: (missing ??= fileName(path)) });
    return found;
  };
  return loadSheet(file.name, read, { ...options, colors: true }).catch((error: Error) => {
    if (/four corners share no/.test(error.message)) throw new Unsuited("noBackground");
    if (/don't fit the picture/.test(error.message)) throw new Unsuited("misfit");
    throw refusalOf(error, file);
  });
}

async function survey(sheets: Sheet[], job: Job): Promise<Omit<Measure, "likelyFrame" | "problem">> {
  const frames = sheets.flatMap((sheet) => sheet.frames);
  const sum = (of: (frame: Frame) => number): number => frames.reduce((sum, frame) => sum + of(frame), 0);
  const size = [0, 1].map((axis) => frames.reduce((most, { size }) => Math.max(most, size[axis]), 0)) as Vector;
  const first = frames.slice(0, MOST_SHOWN);
  const columns = Math.min(first.length, columnsOf(job) ?? Math.ceil(Math.sqrt(first.length)));
  const names = mainFiles(job.files).flatMap((file, index) => namesOf(sheets[index], file, sheets.length));
  return {
    shown: first.map(({ hitbox }, index) => ({ name: names[index], box: hitbox })),
    preview: await preview(first, size, columns),
    columns,
    frames: frames.length,
    size,
    around: sheets.map((sheet) => sheet.hitbox()).reduce(union),
    solid: sum(({ mask }) => mask.count()),
    pixels: sum(({ size: [w, h] }) => w * h),
    look: job.whole?.look ?? lookOf(frames),
  };
}

/** Those of a sheet that is cut, so that it looks as it did. */
function columnsOf({ whole, options: { frame, margin = 0, spacing = 0 } }: Job): number | undefined {
  return whole && frame && Math.max(1, Math.floor((whole.size[0] - margin + spacing) / (frame[0] + spacing)));
}

function namesOf({ frames }: Sheet, file: File, sheets: number): string[] {
  if (sheets === 1 || isAtlas(file)) return frames.map(({ name }) => name);
  return frames.map(({ name }) => (frames.length === 1 ? file.name : `${file.name} ${name}`));
}

function union(a: Rect | null, b: Rect | null): Rect | null {
  if (!a || !b) return a ?? b;
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return { x, y, w: Math.max(a.x + a.w, b.x + b.w) - x, h: Math.max(a.y + a.h, b.y + b.h) - y };
}

function likelyFrame(warnings: string[]): Vector | null {
  const size = /looks like a sheet\D+(\d+)\D+(\d+)/.exec(warnings.join("\n"));
  return size && [Number(size[1]), Number(size[2])];
}
