/** The library's findings, in words and numbers. */

import type { Explanation, Rect } from "choque";

import { find, glyph, html, set, write } from "./dom.js";
import { say } from "./language.js";
import type { Axis } from "./stage.js";

/** How two things lie. Each is also the name of a glyph. */
export type Contact = "apart" | "touching" | "overlapping";

type Name = "A" | "B";

export function emptyVerdict(): HTMLElement {
  return html("div", { class: "verdict" }, glyph("apart"), html("strong", { role: "status" }), html("span"));
}

export function showVerdict(verdict: HTMLElement, contact: Contact, title: string, detail: string): void {
  verdict.dataset.contact = contact;
  set(find(verdict, "use"), { href: `#${contact}` });
  write(find(verdict, "strong"), title);
  write(find(verdict, "span"), detail);
}

/** An axis's two inequalities, under a heading. */
export function inequalities(heading: string, axis: Axis, boxes: Record<Name, Rect>, why: Explanation): HTMLElement {
  const row = (first: Name, second: Name, holds: boolean): HTMLElement => {
    const terms = [
      [first, axis.start],
      [second, axis.start],
      [second, axis.length],
    ] as const;
    const formula = (className: string, show: (name: Name, part: keyof Rect) => (Node | string)[]): HTMLElement => {
      const [start, other, length] = terms.map(([name, part]) =>
        html("span", { class: name.toLowerCase() }, ...show(name, part)),
      );
      return html("span", { class: className }, start, " < ", other, " + ", length);
    };
    return html(
      "li",
      { "data-holds": holds },
      html("span", { class: "words" }, say("demo.before", { first, second })),
      formula("symbols", (name, part) => [html("var", {}, part), html("sub", {}, name)]),
      formula("numbers", (name, part) => [String(boxes[name][part])]),
      html("span", { class: "truth" }, glyph(holds ? "yes" : "no"), say(holds ? "demo.true" : "demo.false")),
    );
  };
  const [aFirst, bFirst] = why.inequalities.slice(2 * axis.index);
  return html(
    "div",
    { class: "inequalities" },
    html("p", {}, heading),
    html("ul", {}, row("A", "B", aFirst), row("B", "A", bFirst)),
  );
}
