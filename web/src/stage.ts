/** The squared paper on which boxes are drawn. */

import type { Rect } from "choque";

import { set, svg } from "./dom.js";

/** The side of a square. Boxes snap to it, so that it is easy to make them touch. */
export const GRID = 10;

export const X = { name: "X", index: 0, start: "x", length: "w" } as const;
export const Y = { name: "Y", index: 1, start: "y", length: "h" } as const;
export type Axis = typeof X | typeof Y;

export function across(axis: Axis): Axis {
  return axis === X ? Y : X;
}

/** A point from its distance along an axis and across it. */
export function point(axis: Axis, along: number, aside: number): { x: number; y: number } {
  return axis === X ? { x: along, y: aside } : { x: aside, y: along };
}

/** A box from its start and length along an axis and across it. */
export function strip(axis: Axis, [start, length]: [number, number], [aside, breadth]: [number, number]): Rect {
  const size = point(axis, length, breadth);
  return { ...point(axis, start, aside), w: size.x, h: size.y };
}

export function rect({ x, y, w, h }: Rect, className: string): SVGElement {
  return svg("rect", { x, y, width: w, height: h, class: className });
}

export function label(text: string, at: { x: number; y: number }, className: string): SVGElement {
  return svg("text", { x: at.x, y: at.y, class: className }, text);
}

/** The nearest place on the grid from `min` to `max`. */
export function snap(value: number, min: number, max: number): number {
  return Math.min(max, Math.max(min, Math.round(value / GRID) * GRID));
}

/** Draws paper of a size, with a ruler for each axis `margin` away from it, and gives a layer for what changes. */
export function paper(
  stage: SVGElement,
  size: { w: number; h: number },
  axes: readonly Axis[],
  margin: number,
): SVGElement {
  const left = axes.includes(Y) ? margin + 30 : 16;
  const top = axes.includes(X) ? margin + 24 : 14;
  const layer = svg("g", { "aria-hidden": true });
  set(
    stage,
    { viewBox: `${-left} ${-top} ${size.w + left + 26} ${size.h + top + (axes.includes(Y) ? 28 : 12)}` },
    svg(
      "g",
      { "aria-hidden": true },
      rect({ x: 0, y: 0, ...size }, "paper"),
      ...axes.map((axis) => ruler(axis, size[axis.length], margin)),
    ),
    layer,
  );
  return layer;
}

function ruler(axis: Axis, length: number, margin: number): SVGElement {
  const at = (along: number, aside: number): string => Object.values(point(axis, along, aside - margin)).join(" ");
  const marks = Array.from({ length: Math.floor(length / 50) + 1 }, (_, index) => index * 50);
  const tip = length + 11;
  const line = `M${at(0, 0)}L${at(tip, 0)}M${at(tip - 4, -3)}L${at(tip, 0)}L${at(tip - 4, 3)}`;
  return svg(
    "g",
    { class: `ruler along-${axis.start}` },
    svg("path", { d: line + marks.map((mark) => `M${at(mark, 0)}L${at(mark, -4)}`).join("") }),
    ...marks.map((mark) => label(String(mark), point(axis, mark, -margin - (axis === X ? 11 : 7)), "mark")),
    label(axis.start, point(axis, tip + 8, -margin), "name"),
  );
}

/** A box that can take the focus. It is drawn at the origin, and moved by its `transform`. */
export function handle({ w, h }: Rect, colour: "a" | "b", ...children: SVGElement[]): SVGElement {
  const around = (margin: number): Rect => ({ x: -margin, y: -margin, w: w + 2 * margin, h: h + 2 * margin });
  const parts = [rect(around(16), "reach"), rect(around(3), "ring"), rect(around(0), `box ${colour}`)];
  return svg("g", { class: "handle", tabindex: 0 }, ...parts, ...children);
}

/** Small arrows inside a box, which show the ways that it can go. */
export function chevrons(box: Rect, axes: readonly Axis[]): SVGElement {
  const arrows = axes.flatMap((axis) =>
    [
      [5, 4],
      [box[axis.length] - 5, -4],
    ].map(([tip, back]) => {
      const at = (along: number, aside: number): string =>
        Object.values(point(axis, along, box[across(axis).length] / 2 + aside)).join(" ");
      return `M${at(tip + back, -4)}L${at(tip, 0)}L${at(tip + back, 4)}`;
    }),
  );
  return svg("path", { class: "chevrons", d: arrows.join("") });
}

export function place(element: SVGElement, { x, y }: { x: number; y: number }): void {
  set(element, { transform: `translate(${x} ${y})` });
}
