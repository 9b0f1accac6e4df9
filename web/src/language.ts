/** The page's language: the address's `?lang=`, or else the reader's last choice, or else the browser's. */

import { findAll } from "./dom.js";
import { inStorage } from "./storage.js";
import { de } from "./text/de.js";
import { en, type Key } from "./text/en.js";
import { es } from "./text/es.js";

const TEXTS = { en, es, de };
const STORED_AS = "choque language";
type Language = keyof typeof TEXTS;
export type Values = Record<string, string | number>;

let language: Language = "en";
const listeners: (() => void)[] = [];

/** A text in the page's language, with its `{names}` filled in. A measure is kept on one line. */
export function say(key: Key, values: Values = {}): string {
  const unbroken = TEXTS[language][key].replace(/ × | (?=px\b)/g, (spaced) => spaced.replaceAll(" ", "\u00a0"));
  return unbroken.replace(/\{(\w+)\}/g, (_, name: string) => values[name].toLocaleString(language));
}

export function percent(fraction: number): string {
  return fraction.toLocaleString(language, { style: "percent" });
}

/** Draws now, and again whenever the language changes. */
export function inEveryLanguage(draw: () => void): void {
  listeners.push(draw);
  draw();
}

export function startLanguages(): void {
  const asked = new URLSearchParams(location.search).get("lang");
  const chosen = inStorage("localStorage", (storage) => storage.getItem(STORED_AS));
  const wishes = [asked ?? "", chosen ?? "", ...navigator.languages];
  // Each link that was followed has an address of its own, which may be older than the choice.
  if (asked !== null) addEventListener("popstate", putInAddress);
  language = wishes.map((tag) => tag.toLowerCase().split("-")[0]).find(isLanguage) ?? "en";
  const buttons = findAll<HTMLButtonElement>(document, "#languages button");
  for (const button of buttons) button.addEventListener("click", () => choose(button.lang as Language));
  inEveryLanguage(() => {
    document.documentElement.lang = language;
    for (const button of buttons) button.setAttribute("aria-pressed", String(button.lang === language));
    for (const element of findAll(document, "[data-text]")) element.innerHTML = say(element.dataset.text as Key);
    for (const element of findAll(document, "[data-label]"))
      element.setAttribute("aria-label", say(element.dataset.label as Key));
  });
}

function isLanguage(tag: string): tag is Language {
  return Object.hasOwn(TEXTS, tag);
}

function choose(chosen: Language): void {
  language = chosen;
  inStorage("localStorage", (storage) => storage.setItem(STORED_AS, chosen));
  putInAddress();
  addEventListener("popstate", putInAddress);
  for (const draw of listeners) draw();
}

function putInAddress(): void {
  const address = new URL(location.href);
  address.searchParams.set("lang", language);
  history.replaceState(null, "", address);
}
