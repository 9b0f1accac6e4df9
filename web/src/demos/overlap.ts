/** Box A is dragged past box B, along one axis or both. */

import { explain, type Explanation, type Rect } from "choque";

import { glyph, html, set, svg } from "../dom.js";
import { draggable, type Point } from "../drag.js";
import { inEveryLanguage, say } from "../language.js";
import { type Contact, emptyVerdict, inequalities, showVerdict } from "../readout.js";
import { across, type Axis, chevrons, GRID, handle, label, paper, place, rect, snap, strip, X, Y } from "../stage.js";

export interface Scene {
  /** The axes along which A moves, and on which it is judged. */
  axes: readonly Axis[];
  size: { w: number; h: number };
  /** It starts apart from B. */
  a: Rect;
  b: Rect;
  places: Record<"touching" | "overlapping", Point>;
}

/** The room between the paper and a ruler, and where in it each box's shadow lies. */
const MARGIN = 20;
const LANES = { a: -17, b: -9 };

export function startOverlap(figure: HTMLElement, scene: Scene): void {
  const { axes, size, b } = scene;
  const a = { ...scene.a };
  const stage = svg("svg", { class: "stage", role: "group" });
  const under = paper(stage, size, axes, MARGIN);
  const over = svg("g", { class: "overlay", "aria-hidden": true });
  const grip = handle(a, "a", chevrons(a, axes), label("A", { x: a.w / 2, y: a.h / 2 }, "letter a"));
  const [verdict, working] = [emptyVerdict(), html("div", { class: "working" })];
  const presets = Object.entries({ apart: scene.a, ...scene.places }).map(([contact, spot]) => {
    const [button, name] = [html("button", { type: "button" }), html("span")];
    button.addEventListener("click", () => moveTo(spot));
    return { contact: contact as Contact, name, button: set(button, { value: contact }, glyph(contact), name) };
  });
  const buttons = html("div", { class: "segments presets", role: "group" }, ...presets.map(({ button }) => button));

  function moveTo(spot: Point): void {
    for (const { start, length } of axes) a[start] = snap(spot[start], 0, size[length] - a[length]);
    draw();
  }

  function draw(): void {
    const why = explain(a, b);
    const contact = contactOn(axes, why);
    place(grip, a);
    describe(grip, a, scene);
    under.replaceChildren(...axes.flatMap((axis) => shadows(axis, a, b, why)), ...boxB(a, b, why));
    over.replaceChildren(...(contact === "touching" ? [seam(common(a, b, why))] : []));
    working.replaceChildren(
      ...axes.map((axis) => inequalities(say("demo.axis", { axis: axis.name }), axis, { A: a, B: b }, why)),
    );
    showVerdict(verdict, contact, ...words(contact, axes, why, common(a, b, why)));
    for (const preset of presets) set(preset.button, { "aria-pressed": preset.contact === contact });
  }

  stage.append(grip, over);
  figure.append(
    html(
      "div",
      { class: "split" },
      html("div", { class: "column" }, stage, buttons),
      html("div", { class: "readout" }, verdict, working),
    ),
  );
  draggable(grip, { position: () => a, moveTo, step: GRID });
  inEveryLanguage(() => {
    set(stage, { "aria-label": say("demo.figure") });
    set(buttons, { "aria-label": say("demo.place") });
    for (const { contact, name } of presets) name.textContent = say(`demo.${contact}`);
    draw();
  });
}

function contactOn(axes: readonly Axis[], why: Explanation): Contact {
  if (axes.length === 1 ? why[axes[0].start] : why.collide) return "overlapping";
  return axes.every((axis) => why.gap[axis.index] === 0) ? "touching" : "apart";
}

/** Where to draw the overlap that the library measured. */
function common(a: Rect, b: Rect, why: Explanation): Rect {
  return { x: Math.max(a.x, b.x), y: Math.max(a.y, b.y), w: why.overlap[0], h: why.overlap[1] };
}

function words(
  contact: Contact,
  axes: readonly Axis[],
  why: Explanation,
  shared: Rect,
): [title: string, detail: string] {
  if (contact === "touching")
    return [say("demo.justTouching"), say("demo.equal", { edge: why.x ? shared.y : shared.x })];
  if (axes.length === 1) {
    const [{ name: axis, index }] = axes;
    return contact === "apart"
      ? [say("demo.axisApart", { axis }), say("demo.gap", { length: why.gap[index] })]
      : [say("demo.axisOverlapping", { axis }), say("demo.shared", { length: why.overlap[index] })];
  }
  if (why.collide) return [say("demo.collision"), say("demo.area", { w: shared.w, h: shared.h })];
  const only = [X, Y].find((axis) => why[axis.start]);
  return [say("demo.noCollision"), only ? say("demo.only", { axis: only.name }) : say("demo.neither")];
}

function describe(grip: SVGElement, a: Rect, { axes, size }: Scene): void {
  set(grip, { role: axes.length === 1 ? "slider" : "application", "aria-label": say("demo.box") });
  if (axes.length > 1) return;
  const [{ start, length }] = axes;
  set(grip, {
    "aria-orientation": start === "x" ? "horizontal" : "vertical",
    "aria-valuemin": 0,
    "aria-valuemax": size[length] - a[length],
    "aria-valuenow": a[start],
    "aria-valuetext": `${start} = ${a[start]}`,
  });
}

function shadows(axis: Axis, a: Rect, b: Rect, why: Explanation): SVGElement[] {
  const span = (box: Rect): [number, number] => [box[axis.start], box[axis.length]];
  const cast = (box: Rect, name: "a" | "b"): SVGElement[] => [
    rect(strip(axis, span(box), [LANES[name], box[across(axis).start] - LANES[name]]), `beam ${name}`),
    rect(strip(axis, span(box), [LANES[name], 6]), `shadow ${name}`),
  ];
  const shared = rect(strip(axis, span(common(a, b, why)), [LANES.a - 1, MARGIN - 4]), "shared");
  return [...cast(a, "a"), ...cast(b, "b"), ...(why[axis.start] ? [shared] : [])];
}

function boxB(a: Rect, b: Rect, why: Explanation): SVGElement[] {
  const shared = why.collide ? [rect(common(a, b, why), "shared")] : [];
  return [rect(b, "box b"), ...shared, label("B", { x: b.x + b.w / 2, y: b.y + b.h / 2 }, "letter b")];
}

/** The line along which the boxes touch. */
function seam({ x, y, w, h }: Rect): SVGElement {
  return svg("path", { class: "seam", d: `M${x} ${y}l${w} ${h}` });
}
