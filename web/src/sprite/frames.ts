/** Draws a picture's frames side by side, each with its box. */

import { find, set } from "../dom.js";
import { context } from "../pictures.js";
import { rect } from "../stage.js";
import type { Measure } from "./measure.js";

export function drawFrames(sheet: HTMLElement, { shown, preview, columns, size: [w, h], around }: Measure): void {
  const [width, height] = [columns * w, Math.ceil(shown.length / columns) * h];
  const canvas = find<HTMLCanvasElement>(sheet, "canvas");
  context(Object.assign(canvas, { width: preview.width, height: preview.height })).drawImage(preview, 0, 0);
  preview.close();
  const outlines = shown.flatMap(({ box }, index) => {
    const [x, y] = [(index % columns) * w, Math.floor(index / columns) * h];
    const others = shown.length > 1 ? { cell: { x: 0, y: 0, w, h }, around } : {};
    return Object.entries({ ...others, found: box }).flatMap(([name, it]) =>
      it ? [rect({ ...it, x: x + it.x, y: y + it.y }, name)] : [],
    );
  });
  set(find(sheet, "svg"), { viewBox: `0 0 ${width} ${height}` }).replaceChildren(...outlines);
  const share = (side: number): string => `${(100 * side) / Math.max(width, height)}%`;
  Object.assign(sheet.style, { width: share(width), height: share(height) });
}
