/** Moving a part of a figure by mouse, touch or arrow keys. */

export interface Point {
  x: number;
  y: number;
}

interface Movable {
  position(): Point;
  /** Asks for a new position, which may be refused or adjusted. */
  moveTo(point: Point): void;
  /** How far one press of a key goes. */
  step: number;
}

const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export function draggable(handle: SVGElement, movable: Movable): void {
  followPointer(handle, movable);
  handle.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const { x, y } = movable.position();
    movable.moveTo({ x: x + arrow.x * movable.step, y: y + arrow.y * movable.step });
  });
}

function followPointer(handle: SVGElement, movable: Movable): void {
  let grip: Point = { x: 0, y: 0 };
  const inFigure = (event: PointerEvent): Point =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(handle.ownerSVGElement?.getScreenCTM()?.inverse());

  handle.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    const [pointer, corner] = [inFigure(event), movable.position()];
    grip = { x: pointer.x - corner.x, y: pointer.y - corner.y };
    handle.setPointerCapture(event.pointerId);
  });
  handle.addEventListener("pointermove", (event) => {
    if (!handle.hasPointerCapture(event.pointerId)) return;
    const pointer = inFigure(event);
    movable.moveTo({ x: pointer.x - grip.x, y: pointer.y - grip.y });
  });
  // Browsers differ on `touch-action` inside an SVG, and the rest of the figure should still scroll the page.
  handle.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
}
