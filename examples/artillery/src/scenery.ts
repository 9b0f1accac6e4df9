/** The sky and the ground, which are drawn again only when the ground has changed. */

import { type Battle, CRATER } from "./battle.js";
import type { Game } from "./game.js";
import { HEIGHT, WIDTH } from "./island.js";
import { bar, below, disc, type Pen, penFor } from "./pen.js";

const picture = document.createElement("canvas");
let shown: { game: Game; blasts: number } | undefined;

export function scenery(game: Game): HTMLCanvasElement {
  const blasts = game.battle.state.blasts.length;
  if (shown?.game !== game || shown.blasts !== blasts) {
    const pen = penFor(picture);
    drawGround(pen, game.battle);
    drawSky(pen);
    shown = { game, blasts };
  }
  return picture;
}

function drawGround(pen: Pen, { world, state }: Battle): void {
  const ground = new Path2D();
  for (const { points } of world.pieces(state.ground, [0, 0, WIDTH, HEIGHT])) {
    ground.moveTo(...points[0]);
    for (const point of points) ground.lineTo(...point);
  }
  pen.fillStyle = "#7fc24f";
  pen.fill(ground);
  // From here on, paint sticks only to the ground. Each layer of earth is the ground again, further down.
  pen.globalCompositeOperation = "source-atop";
  for (const [depth, colour] of Object.entries({ 3: "#4d8f43", 6: "#99643f", 24: "#83523a", 52: "#6b4135" })) {
    pen.save();
    pen.translate(0, Number(depth));
    pen.fillStyle = colour;
    pen.fill(ground);
    pen.restore();
  }
  for (const { at, splash } of state.blasts) if (!splash) disc(pen, "#54362f", ...at, CRATER + 6.5);
}

/** Behind what is there, so the nearest comes first. */
function drawSky(pen: Pen): void {
  pen.globalCompositeOperation = "destination-over";
  below(pen, "#8f8bb8", (x) => 200 + 14 * Math.sin(x / 45) + 5 * Math.sin(x / 17));
  below(pen, "#c3a5be", (x) => 178 - 34 * Math.abs(Math.sin(x / 70 + 2)) + 4 * Math.sin(x / 11));
  for (const [x, y, w] of [
    [50, 66, 70],
    [205, 40, 50],
    [340, 98, 84],
  ]) {
    bar(pen, "#fbe9dd", x, y, w, 9);
    bar(pen, "#fbe9dd", x + w / 4, y - 6, w / 2.4, 14);
  }
  disc(pen, "#fff3c4", 356, 128, 25);
  const sky = pen.createLinearGradient(0, 0, 0, 190);
  ["#4a6fb5", "#a3a7d3", "#ffd2a6"].forEach((colour, index) => sky.addColorStop(index / 2, colour));
  pen.fillStyle = sky;
  pen.fillRect(0, 0, WIDTH, HEIGHT);
}
