/** The sprite tool's form, as the options of `loadSheet`. */

import type { Vector } from "choque";

import { find, write } from "../dom.js";
import { say } from "../language.js";
import { hasTransparency, type Measure, type Options } from "./measure.js";

/** In milliseconds. The first digit of a frame size alone may cut thousands of frames. */
const TYPING_PAUSE = 400;

export class Controls {
  constructor(
    readonly form: HTMLFormElement,
    changed: () => void,
  ) {
    let typing = 0;
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("input", ({ target }) => {
      // These two mean something only with a background's colour.
      if (target === this.#input("colour") || target === this.#input("tolerance"))
        find<HTMLInputElement>(form, "[value=colour]").checked = true;
      this.label();
      clearTimeout(typing);
      if (target instanceof HTMLInputElement && target.type === "number") typing = setTimeout(changed, TYPING_PAUSE);
      else changed();
    });
  }

  get background(): string {
    return find<HTMLInputElement>(this.form, "[name=background]:checked").value;
  }

  /** One side alone makes a square. */
  get frame(): Vector | undefined {
    const [w, h] = [this.#input("w"), this.#input("h")].map(({ value }) => (value ? Number(value) : undefined));
    const side = w ?? h;
    return side === undefined ? undefined : [w ?? side, h ?? side];
  }

  get options(): Options {
    const usual = { frame: this.frame, threshold: this.#input("threshold").valueAsNumber };
    if (this.background !== "colour") return { ...usual, background: this.background === "none" ? "none" : null };
    const background = this.#input("colour").value as `#${string}`;
    return { ...usual, background, tolerance: this.#input("tolerance").valueAsNumber };
  }

  /** Back to the library's defaults, with the colour of a new picture's corner at hand. */
  reset(found: Measure): void {
    this.form.reset();
    const corner = found.shown[0]?.picture.data ?? [];
    this.#input("colour").value = `#${[0, 1, 2].map((at) => (corner[at] ?? 0).toString(16).padStart(2, "0")).join("")}`;
    this.#input("threshold").disabled = !hasTransparency(found);
    this.label();
  }

  label(): void {
    const [threshold, tolerance] = [this.#input("threshold"), this.#input("tolerance")];
    write(find(this.form, "[data-part=threshold]"), threshold.value);
    const unused = this.background === "none" ? "–" : say("sprite.auto");
    write(find(this.form, "[data-part=tolerance]"), this.background === "colour" ? tolerance.value : unused);
    const [w, h] = this.frame ?? ["", ""];
    [this.#input("w").placeholder, this.#input("h").placeholder] = [String(w), String(h)];
  }

  #input(name: string): HTMLInputElement {
    return find<HTMLInputElement>(this.form, `[name=${name}]`);
  }
}
