/** A sprite's measures, in numbers and words. */

import type { Rect, Vector } from "choque";

import { find, findAll, html, write } from "../dom.js";
import { say, type Values } from "../language.js";
import type { Key } from "../text/en.js";
import type { Measure, Options } from "./measure.js";

export interface Sprite {
  name: string;
  files: File[];
  /** As it is with no options. */
  whole: Pick<Measure, "size" | "frames" | "look">;
  options: Options;
  found: Measure;
}

export function report(figure: HTMLElement, sprite: Sprite): void {
  const { name, whole, found } = sprite;
  const facts = [name, whole.size.join(" × "), numbers(found.around), found.problem ? "–" : String(found.solid)];
  findAll(figure, ".facts .value").forEach((value, index) => write(value, facts[index]));
  // A fault of the frames is told beside their fields.
  const [values, key] = [{ ...sides(whole.size), alpha: whole.look.mostAlpha }, rule(sprite)];
  const isCutBadly = key === "sprite.misfit" || key === "sprite.tooFine";
  const note = find(figure, ".note");
  note.classList.toggle("refusal", !found.around);
  note.classList.toggle("advice", !found.around || key === "sprite.allSolid");
  write(note, isCutBadly ? "" : say(key, values));
  write(find(figure, ".cutting p"), isCutBadly ? say(key, values) : "");
  listFrames(find(figure, ".frames"), found);
}

export function sides([w, h]: Vector): Values {
  return { w: String(w), h: String(h) };
}

function listFrames(list: HTMLElement, { frames: count, shown }: Measure): void {
  list.hidden = count < 2;
  const key = shown.length < count ? "sprite.someFrames" : "sprite.frames";
  write(find(list, "p"), say(key, { count, shown: shown.length }));
  const rows = shown.map(({ name, box }) => html("li", {}, html("span", {}, name), html("b", {}, numbers(box))));
  find(list, "ol").replaceChildren(...rows);
}

function numbers(box: Rect | null): string {
  return box ? [box.x, box.y, box.w, box.h].join(", ") : "–";
}

function rule({ found, options: { background, threshold = 0 } }: Sprite): Key {
  const { leastAlpha, mostAlpha } = found.look;
  if (found.problem) return `sprite.${found.problem}`;
  if (mostAlpha === 0) return "sprite.blank";
  if (mostAlpha < threshold) return "sprite.faint";
  if (!found.around) return "sprite.empty";
  if (background && background !== "none") return "sprite.byColour";
  if (leastAlpha < 255) return "sprite.byAlpha";
  return found.solid === found.pixels ? "sprite.allSolid" : "sprite.byCorners";
}
