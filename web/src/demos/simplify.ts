/** A picture, its solid pixels and its box, side by side. */

import { Mask } from "choque";

import { find, findAll, set, write } from "../dom.js";
import { inEveryLanguage, say } from "../language.js";
import { loadPicture } from "../pictures.js";

export async function startSimplify(figure: HTMLElement): Promise<void> {
  const mask = Mask.fromImage(await loadPicture("art/orc-down-1.png"));
  const [width, height] = mask.size;
  const cells = Array.from({ length: width * height }, (_, index) => [index % width, Math.floor(index / width)]);
  const squares = cells.filter(([x, y]) => mask.get(x, y)).map(([x, y]) => `M${x + 0.08} ${y + 0.08}h.84v.84h-.84z`);
  set(find(figure, ".pixels"), { d: squares.join("") });

  const box = mask.bounds();
  if (box) set(find(figure, ".outline"), { x: box.x, y: box.y, width: box.w, height: box.h });

  const [picture, shape] = findAll(figure, "span");
  write(picture, `${width} × ${height} px`);
  inEveryLanguage(() => write(shape, say("boxes.pixels", { count: mask.count() })));
}
