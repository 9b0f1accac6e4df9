/** A box's four numbers, on an image's axes. */

import { find, findAll, set, svg, write } from "../dom.js";
import { draggable, type Point } from "../drag.js";
import { inEveryLanguage, say } from "../language.js";
import { chevrons, GRID, handle, label, paper, place, snap, X, Y } from "../stage.js";

const SIZE = { w: 300, h: 170 };

export function startCorner(figure: HTMLElement): void {
  const box = { x: 110, y: 50, w: 90, h: 70 };
  const stage = find<SVGElement>(figure, ".stage");
  const guides = paper(stage, SIZE, [X, Y], 0);
  const corner = label("", { x: 0, y: -10 }, "caption a");
  const grip = handle(
    box,
    "a",
    chevrons(box, [X, Y]),
    ...dimensions(box),
    svg("circle", { class: "dot", r: 3.5 }),
    corner,
  );
  const values = findAll(figure, ".value");

  function moveTo({ x, y }: Point): void {
    Object.assign(box, { x: snap(x, 0, SIZE.w - box.w), y: snap(y, 0, SIZE.h - box.h) });
    place(grip, box);
    // Near the rulers, the corner's label moves inside the box.
    set(corner, box.x < 70 || box.y < 20 ? { x: 34, y: 19 } : { x: -36, y: -10 });
    write(corner, `(${box.x}, ${box.y})`);
    guides.replaceChildren(svg("path", { class: "guide", d: `M${box.x} 0V${box.y}H0` }));
    const sums = [X, Y].flatMap(({ start, length }) => [
      `${box[start]}`,
      `${box[start]} + ${box[length]} = ${box[start] + box[length]}`,
    ]);
    values.forEach((value, index) => write(value, sums[index]));
  }

  stage.append(grip);
  draggable(grip, { position: () => box, moveTo, step: GRID });
  inEveryLanguage(() => set(grip, { role: "application", "aria-label": say("demo.box") }));
  moveTo(box);
}

function dimensions({ w, h }: { w: number; h: number }): SVGElement[] {
  return [
    svg("path", { class: "measure", d: `M0 ${h + 4}v6m0-3h${w}m0-3v6M${w + 4} 0h6m-3 0v${h}m-3 0h6` }),
    label(`w = ${w}`, { x: w / 2, y: h + 17 }, "caption"),
    svg("g", { transform: `translate(${w + 17} ${h / 2}) rotate(90)` }, label(`h = ${h}`, { x: 0, y: 0 }, "caption")),
  ];
}
