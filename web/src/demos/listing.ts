/** The rule as code to copy. */

import { find, html, set, write } from "../dom.js";
import { inEveryLanguage, say } from "../language.js";
import type { Key } from "../text/en.js";

const LISTINGS = {
  Python: `def hay_colision(xA, yA, anchoA, altoA,
                 xB, yB, anchoB, altoB):
    return (xA < xB + anchoB and
            xB < xA + anchoA and
            yA < yB + altoB and
            yB < yA + altoA)
`,
  Rust: `fn hay_colision(
    xa: f64, ya: f64,
    ancho_a: f64, alto_a: f64,
    xb: f64, yb: f64,
    ancho_b: f64, alto_b: f64,
) -> bool {
    xa < xb + ancho_b
        && xb < xa + ancho_a
        && ya < yb + alto_b
        && yb < ya + alto_a
}
`,
  JavaScript: `function hay_colision(
  xA, yA, anchoA, altoA,
  xB, yB, anchoB, altoB,
) {
  return xA < xB + anchoB &&
         xB < xA + anchoA &&
         yA < yB + altoB &&
         yB < yA + altoA;
}
`,
};

/** A box's numbers get the colour that the box has in the figures. */
const WORD_CLASSES: [RegExp, string][] = [
  [/^(def|fn|function|return|and|f64|bool)$/, "keyword"],
  [/^(x|y|ancho|alto)_?a$/i, "a"],
  [/^(x|y|ancho|alto)_?b$/i, "b"],
];

export function startListing(card: HTMLElement): void {
  const [code, copy] = [find(card, "code"), find(card, "[data-part=copy]")];
  const label = (key: Key): void => write(copy, say(key));
  const buttons = Object.entries(LISTINGS).map(([name, source]) => {
    const button = html("button", { type: "button" }, name);
    button.addEventListener("click", () => {
      for (const other of buttons) set(other, { "aria-pressed": other === button });
      code.replaceChildren(...source.split(/\b/).map(coloured));
      label("code.copy");
    });
    return button;
  });
  find(card, ".segments").append(...buttons);
  buttons[0].click();

  copy.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(code.textContent);
      label("code.copied");
    } catch {
      // A page that isn't served securely has no clipboard, but its reader can copy a selection.
      getSelection()?.selectAllChildren(code);
      label("code.selected");
    }
  });
  copy.addEventListener("blur", () => label("code.copy"));
  inEveryLanguage(() => label("code.copy"));
}

function coloured(word: string): Node | string {
  const match = WORD_CLASSES.find(([pattern]) => pattern.test(word));
  return match ? html("span", { class: match[1] }, word) : word;
}
