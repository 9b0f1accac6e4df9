/** The few strokes that all the art is made of. */

import { HEIGHT, WIDTH } from "./island.js";

export type Pen = CanvasRenderingContext2D;
/** Canvas pixels for each of the world's. */
const SCALE = 2;

/** Clears a canvas, and gives a pen that draws on it in the world's pixels. */
export function penFor(canvas: HTMLCanvasElement): Pen {
  const pen = canvas.getContext("2d") as Pen;
  // This resets the pen too. `reset()` would need Safari 17.2.
  [canvas.width, canvas.height] = [WIDTH * SCALE, HEIGHT * SCALE];
  pen.scale(SCALE, SCALE);
  return pen;
}

export function disc(pen: Pen, colour: string, x: number, y: number, radius: number): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/** A box with round ends. */
export function bar(pen: Pen, colour: string, x: number, y: number, w: number, h: number): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(x, y, w, h, Math.min(w, h) / 2);
  pen.fill();
}

/** Fills all that lies below a curve. */
export function below(pen: Pen, colour: string, top: (x: number) => number): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.moveTo(0, HEIGHT);
  for (let x = 0; x <= WIDTH; x += 3) pen.lineTo(x, top(x));
  pen.lineTo(WIDTH, HEIGHT);
  pen.fill();
}
