/** One bullet's flight, judged by a test in each frame and by a sweep. */

import { explain, overlaps, type Rect, sweep } from "choque";

import { find, html, set, svg, write } from "../dom.js";
import { draggable, type Point } from "../drag.js";
import { inEveryLanguage, percent, say } from "../language.js";
import { emptyVerdict, inequalities, showVerdict } from "../readout.js";
import { GRID, handle, label, paper, place, rect, snap, X } from "../stage.js";

const SIZE = { w: 300, h: 170 };
const BULLET = { x: 0, y: 0, w: 10, h: 10 };
const WALL_RANGE = { min: 130, max: 190 };
/** The same flight is drawn twice, with its top at these heights. */
const LANES = { tested: 45, swept: 125 };

interface Flight {
  /** The bullet in each frame, if nothing stopped it. */
  frames: Rect[];
  /** The first frame in which it collides with the wall, or -1. */
  caught: number;
  /** The frame after which the sweep finds the wall, and how far into that jump. */
  before: number;
  time: number;
}

export function startBullet(figure: HTMLElement): void {
  const wall = { x: 150, y: 0, w: 10, h: SIZE.h };
  const stage = find<SVGElement>(figure, ".stage");
  const slider = find<HTMLInputElement>(figure, "input");
  const under = paper(stage, SIZE, [X], 0);
  const over = svg("g", { class: "overlay", "aria-hidden": true });
  const dots = [-6, 0, 6].map((offset) =>
    svg("circle", { class: "grip", cx: wall.w / 2, cy: wall.h / 2 + offset, r: 1.3 }),
  );
  const grip = handle(wall, "b", ...dots);
  const [tested, swept, working] = [emptyVerdict(), emptyVerdict(), html("div", { class: "working" })];

  function draw(): void {
    const speed = slider.valueAsNumber;
    const flight = fly(speed, wall);
    const { frames, caught, before, time } = flight;
    const telling = tellingFrame(flight, wall);
    const why = explain(frames[telling], wall);
    const grazed = caught < 0 && why.gap[0] === 0;
    place(grip, wall);
    set(grip, { "aria-valuenow": wall.x, "aria-label": say("bullet.wall") });
    write(find(figure, ".slider .value"), say("bullet.perFrame", { speed }));
    under.replaceChildren(...titles());
    over.replaceChildren(...testedLane(flight, telling), ...sweptLane(flight, speed));
    working.replaceChildren(
      inequalities(say("bullet.frame", { frame: telling }), X, { A: frames[telling], B: wall }, why),
    );
    const limit = BULLET.w + wall.w;
    const reason = say(speed < limit ? "bullet.tooSlow" : "bullet.caughtWhy", { frame: caught, limit });
    if (caught >= 0) showVerdict(tested, "overlapping", say("bullet.caught"), reason);
    else
      showVerdict(
        tested,
        grazed ? "touching" : "apart",
        say("bullet.missed"),
        say(grazed ? "bullet.grazed" : "bullet.missedWhy"),
      );
    showVerdict(
      swept,
      "overlapping",
      say("bullet.sweepHit"),
      say(time === 0 ? "bullet.sweepAtOnce" : "bullet.sweepWhy", {
        percent: percent(time),
        from: before,
        to: before + 1,
      }),
    );
  }

  function moveTo({ x }: Point): void {
    wall.x = snap(x, WALL_RANGE.min, WALL_RANGE.max);
    draw();
  }

  stage.append(set(grip, { role: "slider", "aria-valuemin": WALL_RANGE.min, "aria-valuemax": WALL_RANGE.max }), over);
  find(figure, ".readout").append(tested, working, swept);
  draggable(grip, { position: () => wall, moveTo, step: GRID });
  slider.addEventListener("input", draw);
  inEveryLanguage(draw);
}

function fly(speed: number, wall: Rect): Flight {
  const count = Math.floor((SIZE.w - BULLET.w) / speed) + 1;
  const frames = Array.from({ length: count }, (_, frame) => ({ ...BULLET, x: frame * speed }));
  const impacts = frames.map((bullet) => sweep(bullet, speed, 0, wall));
  const before = impacts.findIndex((impact) => impact !== null);
  return {
    frames,
    caught: frames.findIndex((bullet) => overlaps(bullet, wall)),
    before,
    time: impacts[before]?.time ?? 0,
  };
}

/** The frame whose test is shown: the one that hits, or else the nearest miss. */
function tellingFrame({ frames, caught }: Flight, wall: Rect): number {
  const gaps = frames.map((bullet) => explain(bullet, wall).gap[0]);
  return caught >= 0 ? caught : gaps.lastIndexOf(Math.min(...gaps));
}

function titles(): SVGElement[] {
  return (["tested", "swept"] as const).map((lane) =>
    label(say(`bullet.${lane}`), { x: 6, y: LANES[lane] - 30 }, "caption title"),
  );
}

function testedLane({ frames, caught }: Flight, telling: number): SVGElement[] {
  const [y, shown] = [LANES.tested, caught < 0 ? frames : frames.slice(0, caught + 1)];
  const hops = shown
    .slice(1)
    .map(
      (to, from) => `M${shown[from].x + 5} ${y - 2}Q${(shown[from].x + to.x) / 2 + 5} ${y - 22} ${to.x + 5} ${y - 2}`,
    );
  const roomy = frames[1].x >= 20;
  return [
    svg("path", { class: "guide", d: hops.join("") }),
    ...shown.map((bullet, frame) => rect({ ...bullet, y }, frame === telling ? "shadow a" : "box a")),
    ...shown.flatMap(({ x }, frame) =>
      roomy || frame === telling ? [label(String(frame), { x: x + 5, y: y + 20 }, "caption")] : [],
    ),
    ...(caught < 0 ? [] : [burst(frames[caught].x + 5, y + 5)]),
  ];
}

function sweptLane({ frames, before, time }: Flight, speed: number): SVGElement[] {
  const [y, x] = [LANES.swept, frames[before].x + time * speed];
  return [
    rect({ ...BULLET, y, w: x + BULLET.w }, "trail"),
    ...frames.slice(0, before + 1).map((bullet) => rect({ ...bullet, y }, "box a")),
    rect({ ...BULLET, x, y }, "shadow a"),
    burst(x + BULLET.w, y + 5),
  ];
}

function burst(x: number, y: number): SVGElement {
  const rays = Array.from({ length: 8 }, (_, ray) =>
    svg("path", { d: "M10 0h5", transform: `rotate(${ray * 45 + 22.5})` }),
  );
  return svg("g", { class: "burst", transform: `translate(${x} ${y})` }, ...rays);
}
