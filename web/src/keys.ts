/** A figure keeps the focus when it is scrolled away, but the keys should then scroll the page. */

/** How far each key scrolls, where the browser won't do it. */
const LINES: Partial<Record<string, number>> = { ArrowUp: -40, ArrowDown: 40, ArrowLeft: 0, ArrowRight: 0, " ": 0 };

export function releaseKeysOutOfSight(): void {
  addEventListener("keydown", release, { capture: true });
}

function release(event: KeyboardEvent): void {
  const { target, key } = event;
  if (!(key in LINES) || !(target instanceof HTMLElement || target instanceof SVGElement)) return;
  const { top, bottom } = target.getBoundingClientRect();
  if (!target.closest("figure") || (bottom > 0 && top < innerHeight)) return;
  event.stopPropagation();
  target.blur();
  if (target instanceof HTMLInputElement) {
    // A slider would still take this key.
    event.preventDefault();
    scrollBy(0, LINES[key] ?? 0);
  }
}
