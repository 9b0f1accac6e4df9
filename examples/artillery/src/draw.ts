/** One frame of the game. */

import { type Battle, CRATER, FUEL, HEALTH, RADIUS, type Tank } from "./battle.js";
import { type Game, REWINDS } from "./game.js";
import { HEIGHT, SEA_LEVEL, WIDTH } from "./island.js";
import { bar, below, disc, type Pen, penFor } from "./pen.js";
import { scenery } from "./scenery.js";

const [BLUE, RED, DARK, WHITE, GOLD] = ["#2f7bea", "#e2483d", "#25213b", "#fffaf0", "#ffc933"];
const BLAST_FRAMES = 28;

export function draw(canvas: HTMLCanvasElement, game: Game): void {
  const [pen, { battle, phase }] = [penFor(canvas), game];
  pen.drawImage(scenery(game), 0, 0, WIDTH, HEIGHT);
  if (phase === "aim") drawAim(pen, battle);
  drawGrenade(pen, battle);
  drawTank(pen, battle, game.player, BLUE, phase === "won");
  drawTank(pen, battle, game.rival, RED, phase === "lost");
  drawBlast(pen, battle);
  below(pen, "#2f6fb0dd", (x) => SEA_LEVEL + 1.5 * Math.sin(x / 9 + battle.state.frame / 25));
  drawGauges(pen, game);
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
    trial.step();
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
  const { world, state } = battle;
  const [x, y] = battle.centre(tank.body);
  // Its box stays upright, and stands on a corner. Its picture lies on the slope.
  const foot = world.raycast([x, y], [x, y + 12], { kinds: "solid" })?.point ?? [x, y + 12];
  const [nx, ny] = world.surfaceNormal(state.ground, foot, 9);
  const tilt = ny < 0 ? Math.atan2(nx, -ny) : 0;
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
    bar(pen, GOLD, 0, -30, 12, 7 + Math.sin(state.frame / 6));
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

function drawGauges(pen: Pen, { player, rival, rewinds }: Game): void {
  const gauge = (colour: string, x: number, y: number, h: number, full: number): void => {
    bar(pen, DARK, x - 1.5, y - 1.5, 103, h + 3);
    bar(pen, colour, x, y, 100 * full, h);
  };
  gauge("#6db1ff", 10, 10, 7, player.health / HEALTH);
  gauge(GOLD, 10, 22, 2, player.fuel / FUEL);
  gauge("#ff7466", WIDTH - 110, 10, 7, rival.health / HEALTH);
  pen.font = "bold 15px sans-serif";
  for (let index = 0; index < REWINDS; index++) {
    pen.fillStyle = index < rewinds ? WHITE : "#25213b66";
    pen.fillText("«", 118 + 11 * index, 18);
  }
}
