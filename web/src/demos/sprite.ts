/** The hitbox of a picture that the reader brings. */

// Only the worker calls the library, but the card is not ready until that has arrived.
import "choque";

import { find, findAll, write } from "../dom.js";
import { inEveryLanguage, say } from "../language.js";
import { Controls } from "../sprite/controls.js";
import { isAtlas } from "../sprite/files.js";
import { drawFrames } from "../sprite/frames.js";
import { Measurer } from "../sprite/measurer.js";
import { Refusal } from "../sprite/refusal.js";
import { report, sides, type Sprite } from "../sprite/report.js";
import { onSource, sampleOf, type Source } from "../sprite/sources.js";

export function startSprite(figure: HTMLElement): void {
  const [controls, measurer] = [new Controls(find<HTMLFormElement>(figure, "form"), remeasure), new Measurer()];
  const [status, cut] = [find(figure, ".message"), find(figure, ".message button")];
  let sprite: Sprite | null = null;
  let refusal: Refusal | null = null;
  /** The files that are being opened. Any that were given earlier must not replace them. */
  let opening: Source | null = null;
  let [isMeasuring, isStale] = [false, false];

  async function open(source: Source): Promise<void> {
    measurer.cancel();
    [opening, refusal] = [source, null];
    describe();
    try {
      const files = await source.read();
      const found = opening === source && (await measurer.measure({ files, options: {} }));
      if (!found) return;
      const { size, frames, look } = found;
      controls.reset(found, !files.some(isAtlas));
      isStale = false;
      show({ name: source.name, files, whole: { size, frames, look }, options: controls.options, found });
    } catch (error) {
      if (opening !== source) return;
      refuse(error, source.name);
    }
    opening = null;
    void catchUp();
  }

  function remeasure(): void {
    [isStale, refusal] = [true, null];
    void catchUp();
  }

  /** A slider may move faster than a large picture is read, so only its last place counts. */
  async function catchUp(): Promise<void> {
    if (isMeasuring || opening) return;
    const before = isStale && sprite;
    [isMeasuring, isStale] = [Boolean(before), false];
    describe();
    if (!before) return;
    try {
      const { options } = controls;
      const found = await measurer.measure({ files: before.files, whole: before.whole, options });
      if (found) show({ ...before, options, found });
      else isStale = true;
    } catch (error) {
      refuse(error, before.name);
    }
    isMeasuring = false;
    await catchUp();
  }

  function refuse(error: unknown, name: string): void {
    refusal = error instanceof Refusal ? error : new Refusal("sprite.unloaded", { name });
  }

  function show(next: Sprite): void {
    sprite = next;
    drawFrames(find(figure, ".sheet"), next.found);
    report(figure, next);
  }

  function describe(): void {
    const likelyFrame = !opening && !refusal && sprite?.found.likelyFrame;
    const news = opening ? say("sprite.reading", { name: opening.name }) : likelyFrame ? say("sprite.likelySheet") : "";
    figure.classList.toggle("busy", isMeasuring || opening !== null);
    status.classList.toggle("refusal", refusal !== null);
    write(find(status, "span"), refusal ? say(refusal.key, refusal.values) : news);
    cut.hidden = !likelyFrame;
    write(cut, likelyFrame ? say("sprite.cut", sides(likelyFrame)) : "");
    controls.label();
  }

  cut.addEventListener("click", () => sprite?.found.likelyFrame && controls.cutInto(sprite.found.likelyFrame));
  onSource(figure, async (source) => {
    await open(source);
    // On a phone, what the reader must do next may be a screen away.
    const advice = status.textContent ? status : figure.querySelector(".note.advice");
    if (!opening) advice?.scrollIntoView({ block: "nearest" });
  });
  inEveryLanguage(() => {
    describe();
    if (sprite) report(figure, sprite);
  });
  // The readers are the page's largest download, so they wait until the reader comes near.
  const start = (entries: IntersectionObserverEntry[]): void => {
    if (!sprite && !opening && !refusal && entries.some((entry) => entry.isIntersecting))
      void open(sampleOf(findAll<HTMLImageElement>(figure, ".picker img")[1]));
  };
  new IntersectionObserver(start, { rootMargin: "100%" }).observe(figure);
}
