/** Finding and making elements. Strings always become text, never markup. */

type Attributes = Record<string, string | number | boolean>;
type Child = Node | string;

export function find<T extends Element = HTMLElement>(root: ParentNode, selector: string): T {
  const found = root.querySelector<T>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

export function findAll<T extends Element = HTMLElement>(root: ParentNode, selector: string): T[] {
  return [...root.querySelectorAll<T>(selector)];
}

export function set<T extends Element>(element: T, attributes: Attributes, ...children: Child[]): T {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export function html(tag: string, attributes: Attributes = {}, ...children: Child[]): HTMLElement {
  return set(document.createElement(tag), attributes, ...children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, ...children);
}

/** One of the symbols in `index.html`. */
export function glyph(name: string): SVGElement {
  return svg("svg", { class: "glyph", "aria-hidden": true }, svg("use", { href: `#${name}` }));
}

/** Leaves equal text alone, so that a screen reader doesn't repeat it. */
export function write(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}
