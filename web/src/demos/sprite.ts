/** The hitbox of a picture that the reader brings. */

import type { Rect, Vector } from "choque";

import { find, findAll, html, write } from "../dom.js";
import { inEveryLanguage, say } from "../language.js";
import { Controls } from "../sprite/controls.js";
import { drawFrames } from "../sprite/frames.js";
import { hasTransparency, type Measure, measure, type Source } from "../sprite/measure.js";
import { onSource, sampleOf } from "../sprite/sources.js";
import type { Key } from "../text/en.js";

interface Sprite {
  source: Source;
  /** Before it is cut into frames. */
  size: Vector;
  isTransparent: boolean;
  found: Measure;
}

export function startSprite(figure: HTMLElement): void {
  const controls = new Controls(find<HTMLFormElement>(figure, "form"), () => void remeasure());
  const status = find(figure, ".message");
  let sprite: Sprite | null = null;
  let message: { key: Key; name: string; detail?: string } | null = null;
  /** The file that was given last. One that takes longer to read must not replace it. */
  let latest: Source | null = null;
  let [isMeasuring, isStale] = [false, false];

  async function open(source: Source): Promise<void> {
    const { name } = (latest = source);
    message = { key: "sprite.reading", name };
    describe();
    try {
      const found = await measure(source);
      if (latest !== source) return;
      message = null;
      controls.reset(found);
      show({ source, size: found.size, isTransparent: hasTransparency(found), found });
    } catch (error) {
      if (latest !== source) return;
      const { cause, message: detail } = error as Error;
      message = { key: cause ? "sprite.unloaded" : "sprite.unreadable", name, detail };
      describe();
    }
  }

  /** A slider may move faster than a large picture is read, so only its last place counts. */
  async function remeasure(): Promise<void> {
    isStale = true;
    if (isMeasuring) return;
    try {
      for (isMeasuring = true; sprite && isStale;) {
        const before: Sprite = sprite;
        isStale = false;
        const found = await measure(before.source, controls.options, before.size);
        if (sprite === before) show({ ...before, found });
      }
    } finally {
      isMeasuring = false;
    }
  }

  function show(next: Sprite): void {
    const { size, found } = (sprite = next);
    const isCut = found.size[0] < size[0] || found.size[1] < size[1];
    const columns = isCut ? size[0] / found.size[0] : Math.ceil(Math.sqrt(found.shown.length));
    drawFrames(find(figure, ".sheet"), found, Math.max(1, Math.min(columns, found.shown.length)));
    describe();
  }

  function describe(): void {
    status.classList.toggle("refusal", message?.detail !== undefined);
    write(find(status, "span"), message ? say(message.key, { name: message.name }) : "");
    write(find(status, "small"), message?.detail ?? "");
    controls.label();
    if (sprite) report(figure, sprite, controls.background);
  }

  onSource(figure, async (source) => {
    await open(source);
    if (message) status.scrollIntoView({ block: "nearest" });
  });
  inEveryLanguage(describe);
  // The readers are the page's largest download, so they wait until the reader comes near.
  const start = (entries: IntersectionObserverEntry[]): void => {
    if (!latest && entries.some((entry) => entry.isIntersecting))
      void open(sampleOf(findAll<HTMLImageElement>(figure, ".picker img")[1]));
  };
  new IntersectionObserver(start, { rootMargin: "100%" }).observe(figure);
}

function report(figure: HTMLElement, sprite: Sprite, background: string): void {
  const { source, size, found } = sprite;
  const facts = [source.name, size.join(" × "), numbers(found.around), found.problem ? "–" : String(found.solid)];
  findAll(figure, ".facts .value").forEach((value, index) => write(value, facts[index]));
  const note = find(figure, ".note");
  note.classList.toggle("refusal", found.problem !== null);
  write(note, say(rule(sprite, background), { size: size.join("\u00a0×\u00a0") }));
  const frames = find(figure, ".frames");
  frames.hidden = found.frames < 2;
  const { frames: count, shown } = found;
  write(
    find(frames, "p"),
    say(shown.length < count ? "sprite.someFrames" : "sprite.frames", { count, shown: shown.length }),
  );
  const rows = shown.map(({ name, box }) => html("li", {}, html("span", {}, name), html("b", {}, numbers(box))));
  find(frames, "ol").replaceChildren(...rows);
}

function numbers(box: Rect | null): string {
  return box ? Object.values(box).join(", ") : "–";
}

function rule({ found, isTransparent }: Sprite, background: string): Key {
  if (found.problem) return found.problem === "frame" ? "sprite.misfit" : "sprite.noBackground";
  if (!found.around) return "sprite.empty";
  if (background === "colour") return "sprite.byColour";
  if (isTransparent) return "sprite.byAlpha";
  return found.solid === found.pixels ? "sprite.allSolid" : "sprite.byCorners";
}
