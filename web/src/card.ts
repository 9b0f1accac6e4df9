/** A card that says so while it loads, or if it can't. */

import { find, findAll, html, write } from "./dom.js";
import { inEveryLanguage, say } from "./language.js";
import { loadPicture } from "./pictures.js";

/** Never fails, so that one card's trouble is no other's. */
export async function startCard(id: string, start: (card: HTMLElement) => Promise<unknown>): Promise<void> {
  const [card, note] = [find(document, `#${id}`), html("p", { class: "card-note", role: "status" })];
  const describe = (): void => write(note, say(card.dataset.state === "failed" ? "page.failed" : "page.loading"));
  card.dataset.state = "loading";
  card.insertBefore(note, card.querySelector(":scope > :not(figcaption)"));
  inEveryLanguage(describe);
  try {
    const pictures = findAll<SVGImageElement>(card, "image").map((image) => loadPicture(image.href.baseVal));
    await Promise.all([start(card), ...pictures]);
    card.dataset.state = "started";
    note.remove();
  } catch (error) {
    card.dataset.state = "failed";
    describe();
    console.error(error);
  }
}
