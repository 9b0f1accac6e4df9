/** A clock and words for the game in examples/artillery. */

import { Controls } from "../artillery/controls.js";
import { Clock } from "../clock.js";
import { find, write } from "../dom.js";
import { inEveryLanguage, say } from "../language.js";

export function startArtillery(figure: HTMLElement): void {
  const [controls, status] = [new Controls(figure), find(figure, "[data-part=phase]")];
  const clock = new Clock(60, () => controls.step(), draw);

  function draw(): void {
    controls.draw();
    write(status, say(`artillery.${controls.news}`));
  }

  new IntersectionObserver((entries) => clock.run(entries[entries.length - 1].isIntersecting)).observe(figure);
  inEveryLanguage(draw);
}
