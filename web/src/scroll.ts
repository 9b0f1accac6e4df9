/**
 * Keeps the reader's place while the page settles. A browser restores a distance from the top, but the language, the
 * fonts and the cards all change the height of what lies above.
 */

import { findAll } from "./dom.js";
import { inStorage } from "./storage.js";

/** One of the page's blocks, and how far its top is below the window's. */
interface Place {
  block: number;
  top: number;
}

const blocks = findAll(document, "header, .hero, section > *");

export function keepPlace(): void {
  const place = placeLeft() ?? placeLinked();
  if (place) hold(place);
  addEventListener("pagehide", () => {
    const block = blocks.findIndex((element) => element.getBoundingClientRect().bottom > 0);
    const left = { block, top: blocks[block]?.getBoundingClientRect().top };
    inStorage("sessionStorage", (storage) => storage.setItem(key(), JSON.stringify(left)));
  });
}

function key(): string {
  return `place ${location.pathname}${location.hash}`;
}

function placeLeft(): Place | null {
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (visit?.type !== "reload" && visit?.type !== "back_forward") return null;
  const place = JSON.parse(inStorage("sessionStorage", (storage) => storage.getItem(key())) ?? "null") as Place | null;
  return place && blocks[place.block] ? place : null;
}

function placeLinked(): Place | null {
  const block = blocks.findIndex((element) => `#${element.parentElement?.id}` === location.hash);
  return block < 0 ? null : { block, top: parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) };
}

/** Goes back to the place whenever the page's height changes, until the reader moves on. */
function hold({ block, top }: Place): void {
  const offset = (): number => blocks[block].getBoundingClientRect().top - top;
  let [reached, height, isLoaded] = [0, 0, false];
  const restore = (): void => {
    scrollBy({ top: offset(), behavior: "instant" });
    [reached, height] = [offset(), document.body.offsetHeight];
  };
  const [observer, holding] = [new ResizeObserver(restore), new AbortController()];
  const listen = (type: string, act: () => void): void => addEventListener(type, act, { signal: holding.signal });
  const release = (): void => {
    observer.disconnect();
    holding.abort();
  };
  observer.observe(document.body);
  for (const type of ["wheel", "pointerdown", "keydown", "hashchange"]) listen(type, release);
  // A scroll may be the browser's own, until a frame after the page has loaded and whenever its height has changed.
  listen("scroll", () => {
    if (!isLoaded || document.body.offsetHeight !== height) restore();
    else if (Math.abs(offset() - reached) > 2) release();
  });
  listen("load", () => requestAnimationFrame(() => (isLoaded = true)));
}
