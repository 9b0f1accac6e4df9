/** The sprite tool's form, as the options of `loadSheet`. */

import type { Vector } from "choque";

import { find, write } from "../dom.js";
import { say } from "../language.js";
import type { Measure, Options } from "./measure.js";

/** In milliseconds. The first digit of a frame size alone may cut thousands of frames. */
const TYPING_PAUSE = 400;
/** No picture has a longer side. */
const MOST_PIXELS = 16_384;

export class Controls {
  /** Until its slider is moved, the library finds the tolerance. */
  #hasTolerance = false;
  #defaultTolerance = 0;
  /** Whether “Automatic” goes by a colour in this picture. */
  #usesCorners = false;

  constructor(
    readonly form: HTMLFormElement,
    readonly changed: () => void,
  ) {
    let typing = 0;
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("input", ({ target }) => {
      if (target === this.#input("colour")) find<HTMLInputElement>(form, "[value=colour]").checked = true;
      if (target === this.#input("tolerance")) this.#hasTolerance = true;
      this.label();
      clearTimeout(typing);
      if (target instanceof HTMLInputElement && target.type === "number") typing = setTimeout(changed, TYPING_PAUSE);
      else changed();
    });
    find(form, "[value=auto]").addEventListener("click", () => {
      this.#forgetTolerance();
      changed();
    });
  }

  get options(): Options {
    const [frame, background] = [this.#frame, this.#background];
    return {
      ...(frame && { frame, margin: this.#pixels("margin"), spacing: this.#pixels("spacing") }),
      threshold: this.#input("threshold").valueAsNumber,
      background: background === "colour" ? (this.#input("colour").value as `#${string}`) : background,
      tolerance: this.#hasTolerance && this.#usesColour ? this.#input("tolerance").valueAsNumber : undefined,
    };
  }

  /** Back to the library's defaults. Each control starts where using it changes the least. */
  reset({ look, solid, pixels, problem }: Measure, canBeCut: boolean): void {
    this.form.reset();
    this.#input("colour").value = look.background;
    this.#input("threshold").disabled = look.leastAlpha === 255;
    find<HTMLFieldSetElement>(this.form, ".cutting").disabled = !canBeCut;
    this.#usesCorners = look.leastAlpha === 255 && (solid < pixels || problem !== null);
    this.#defaultTolerance = look.tolerance;
    this.#forgetTolerance();
  }

  cutInto(frame: Vector): void {
    [this.#input("w").valueAsNumber, this.#input("h").valueAsNumber] = frame;
    this.label();
    this.changed();
  }

  /** Shows the sliders' values, and disables what would do nothing. */
  label(): void {
    const [threshold, tolerance] = [this.#input("threshold"), this.#input("tolerance")];
    write(find(this.form, "[data-part=threshold]"), threshold.disabled ? "–" : threshold.value);
    tolerance.disabled = !this.#usesColour;
    const value = this.#hasTolerance ? tolerance.value : say("sprite.auto");
    write(find(this.form, "[data-part=tolerance]"), tolerance.disabled ? "–" : value);
    const [w, h] = this.#frame ?? ["w", "h"];
    [this.#input("w").placeholder, this.#input("h").placeholder] = [String(w), String(h)];
    this.#input("margin").disabled = this.#input("spacing").disabled = !this.#frame;
  }

  #forgetTolerance(): void {
    this.#hasTolerance = false;
    this.#input("tolerance").valueAsNumber = this.#defaultTolerance;
    this.label();
  }

  get #background(): "colour" | "none" | null {
    const { value } = find<HTMLInputElement>(this.form, "[name=background]:checked");
    return value === "colour" || value === "none" ? value : null;
  }

  get #usesColour(): boolean {
    return this.#background ? this.#background === "colour" : this.#usesCorners;
  }

  /** One side alone makes a square. */
  get #frame(): Vector | undefined {
    const [w, h] = [this.#pixels("w"), this.#pixels("h")];
    return w || h ? [w || h, h || w] : undefined;
  }

  #pixels(name: string): number {
    return Math.min(MOST_PIXELS, Math.max(0, Math.round(Number(this.#input(name).value))));
  }

  #input(name: string): HTMLInputElement {
    return find<HTMLInputElement>(this.form, `[name=${name}]`);
  }
}
