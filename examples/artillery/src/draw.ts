/** One frame of the game. */

import { type Battle, CRATER, HEALTH, RADIUS, type Tank } from "./battle.js";
import type { Game } from "./game.js";
import { HEIGHT, SEA_LEVEL, WIDTH } from "./island.js";
import { bar, below, disc, type Pen, penFor } from "./pen.js";
import { scenery } from "./scenery.js";

const [BLUE, RED, DARK, WHITE, GOLD] = ["#2f7bea", "#e2483d", "#25213b", "#fffaf0", "#ffc933"];
const [BLAST_FRAMES, MARKER_INSET] = [28, 14];

export function draw(canvas: HTMLCanvasElement, game: Game): void {
  const [pen, { battle, phase }] = [penFor(canvas), game];
  pen.drawImage(scenery(game), 0, 0, WIDTH, HEIGHT);
  if (phase === "aim") drawAim(pen, battle);
  drawGrenade(pen, battle);
  drawTank(pen, battle, game.player, BLUE, phase === "won");
  drawTank(pen, battle, game.rival, RED, phase === "lost");
  drawBlast(pen, battle);
  below(pen, "#2f6fb0dd", (x) => SEA_LEVEL + 1.5 * Math.sin(x / 9 + battle.state.frame / 25));
  drawHealth(pen, game.player, "#6db1ff", 10);
  drawHealth(pen, game.rival, "#ff7466", WIDTH - 110);
  drawMarker(pen, battle);
  if (phase === "rewind") below(pen, "#ffe0a055", () => 0);
}

/** The start of the shot, as a copy of the battle plays it. */
function drawAim(pen: Pen, battle: Battle): void {
  const trial = battle.copy();
  trial.fire(trial.state.tanks[0]);
  for (let frame = 0; frame <= 27 && trial.state.grenade; frame++) {
    if (frame > 3 && frame % 3 === 0) {
      disc(pen, DARK, ...trial.centre(trial.state.grenade.body), 2);
      disc(pen, WHITE, ...trial.centre(trial.state.grenade.body), 1.4);
    }
    trial.moveGrenade();
  }
  trial.free();
}

function drawGrenade(pen: Pen, battle: Battle): void {
  const { grenade } = battle.state;
  if (!grenade) return;
  for (const point of grenade.trail) disc(pen, "#fffaf0bb", ...point, 1);
  const [x, y] = battle.centre(grenade.body);
  disc(pen, grenade.fuse < 48 && grenade.fuse % 12 < 6 ? RED : DARK, x, y, RADIUS);
  disc(pen, GOLD, x + 2 * Math.cos(x / RADIUS), y + 2 * Math.sin(x / RADIUS), 1); // it turns as it rolls
}

function drawTank(pen: Pen, battle: Battle, tank: Tank, colour: string, hasWon: boolean): void {
  const { foot, tilt } = battle.stance(tank);
  const paint = tank.health > 0 ? colour : "#5d5868";
  pen.save();
  pen.translate(...foot);
  pen.rotate(tilt);
  pen.save();
  pen.translate(0, -8);
  pen.rotate((tank.aim.angle * Math.PI) / 180 - tilt);
  bar(pen, DARK, -1.3, -12, 2.6, 13);
  pen.restore();
  if (hasWon) {
    bar(pen, DARK, -0.5, -30, 1, 22);
    bar(pen, GOLD, 0, -30, 12, 7 + Math.sin(battle.state.frame / 6));
  }
  disc(pen, paint, 0, -7.5, 4.5);
  bar(pen, paint, -8, -7.5, 16, 5);
  bar(pen, DARK, -9, -4.5, 18, 5);
  for (const wheel of [-6, -2, 2, 6]) disc(pen, "#b9b4c9", wheel, -2, 1.3);
  pen.restore();
}

function drawBlast(pen: Pen, { state }: Battle): void {
  const blast = state.blasts.at(-1);
  if (!blast || state.frame - blast.frame >= BLAST_FRAMES) return;
  const [[x, y], age] = [blast.at, (state.frame - blast.frame) / BLAST_FRAMES];
  for (let spark = 0; spark < 14; spark++) {
    const reach = Math.sqrt(age) * (18 + 9 * (spark % 3));
    const colour = blast.splash ? WHITE : [GOLD, RED, DARK][spark % 3];
    disc(pen, colour, x + reach * Math.cos(spark * 2.4), y + reach * Math.sin(spark * 2.4), 4 * (1 - age));
  }
  if (blast.splash) return;
  disc(pen, "#ff8a2b", x, y, (CRATER + 4) * (1 - age ** 2));
  disc(pen, "#fff3b0", x, y, CRATER * (1 - age));
}

function drawHealth(pen: Pen, { health }: Tank, colour: string, x: number): void {
  bar(pen, DARK, x - 1.5, 8.5, 103, 10);
  bar(pen, colour, x, 10, (100 * health) / HEALTH, 7);
}

/** At the edge of the field, it points to a grenade that is out of sight. */
function drawMarker(pen: Pen, battle: Battle): void {
  if (!battle.state.grenade) return;
  const [x, y] = battle.centre(battle.state.grenade.body);
  if (x > 0 && x < WIDTH && y > 0) return;
  const [atX, atY] = [Math.min(WIDTH - MARKER_INSET, Math.max(MARKER_INSET, x)), Math.max(MARKER_INSET, y)];
  pen.save();
  pen.translate(atX, atY);
  pen.rotate(Math.atan2(y - atY, x - atX));
  pen.fillStyle = GOLD;
  pen.fill(new Path2D("M13 0L3 -6V6z"));
  disc(pen, GOLD, 0, 0, 6.5);
  disc(pen, DARK, 0, 0, RADIUS + 1);
  pen.restore();
}
