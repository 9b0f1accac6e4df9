/** Why a file can't be measured, as one of the page's texts. */

import type { Values } from "../language.js";
import type { Key } from "../text/en.js";
import { isAtlas } from "./files.js";

/** A frame's pixel is held three times: as it was decoded, as a colour to draw, and in a mask. */
const BYTES_A_PIXEL = 9;

export class Refusal {
  constructor(
    readonly key: Key,
    readonly values: Values,
  ) {}
}

/** The readers give their reasons only as English sentences. */
export function refusalOf({ message, cause }: Error, file: File): Refusal {
  if (cause instanceof Refusal) return cause;
  // A fault in an atlas's picture is that file's.
  const name = /: picture (?:.*?\/)?([^/]+?): /.exec(message)?.[1] ?? file.name;
  const refusal = (key: Key, values: Values = {}): Refusal => new Refusal(key, { name, ...values });
  const numbers = (pattern: RegExp): number[] => pattern.exec(message)?.slice(1).map(Number) ?? [];
  const [w, h, side] = numbers(/is (\d+) x (\d+) px, and \D+(?:1 to )?(\d+)/);
  const [budget] = numbers(/budget of (\d+) MB/);
  if (cause) return refusal("sprite.unloaded");
  if (side) return refusal("sprite.tooWide", { w: String(w), h: String(h), limit: side });
  if (budget) return refusal("sprite.tooLarge", { limit: Math.floor((budget * 2 ** 20) / BYTES_A_PIXEL / 1e6) });
  if (/the file is empty/.test(message)) return refusal("sprite.emptyFile");
  if (/is a Git LFS pointer/.test(message)) return refusal("sprite.pointer");
  if (/is (damaged|cut short)/.test(message)) return refusal("sprite.damaged");
  if (/not within the picture/.test(message)) return refusal("sprite.wrongPicture");
  return refusal(isAtlas(file) && name === file.name ? "sprite.noAtlas" : "sprite.unreadable");
}
