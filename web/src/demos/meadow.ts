/** A wall, a coin and an enemy: one test, and three things to do about it. */

import { type Body, hitbox, World } from "choque";

import { find, set, write } from "../dom.js";
import { draggable, type Point } from "../drag.js";
import { inEveryLanguage, say } from "../language.js";
import { loadPicture } from "../pictures.js";
import { place } from "../stage.js";

const THINGS = ["wall", "coin", "enemy"] as const;
type Thing = (typeof THINGS)[number];

const START = { x: 16, y: 24 };
const ENEMY = { x: 252, y: 24, w: 16, h: 16 };
/** Each coin that is taken gives way to one at the next of these. */
const COINS = [
  { x: 92, y: 34 },
  { x: 208, y: 68 },
  { x: 40, y: 70 },
  { x: 292, y: 60 },
];

export async function startMeadow(figure: HTMLElement): Promise<void> {
  const part = (name: string): SVGElement => find<SVGElement>(figure, `[data-part=${name}]`);
  const [picture] = await Promise.all(
    ["orc-right-1", "orc-left-1", "grass"].map((name) => loadPicture(`art/${name}.png`)),
  );
  const box = hitbox(picture) ?? { x: 0, y: 0, w: 32, h: 32 };
  const world = new World<Thing>({ bounds: [0, 0, 320, 96] });
  const counts = { wall: 0, coin: 0, enemy: 0 };
  const nextCoin = (): Point => COINS[counts.coin % COINS.length];
  world.addSolid([144, 0, 32, 64], { tag: "wall" });
  const enemy = world.addSensor(ENEMY, { tag: "enemy" });
  const coin = world.addSensor([0, 0, 14, 14], { at: nextCoin(), tag: "coin" });
  const orc = world.addActor({ ...box, x: START.x + box.x, y: START.y + box.y });

  function position(): Point {
    const { x, y } = world.rect(orc);
    return { x: x - box.x, y: y - box.y };
  }

  function moveTo(target: Point): void {
    const from = position();
    const [dx, dy] = [Math.round(target.x - from.x), Math.round(target.y - from.y)];
    if (dx !== 0) set(find(part("orc"), "image"), { href: `art/orc-${dx < 0 ? "left" : "right"}-1.png` });
    if (world.moveBy(orc, dx, dy).hits.some((hit) => hit.tag === "wall")) counts.wall++;
    for (const { kind, sensorTag } of world.events()) {
      if (kind === "enter" && sensorTag) counts[sensorTag]++;
    }
    world.moveTo(coin, nextCoin().x, nextCoin().y);
    draw();
  }

  function draw(): void {
    const bodies: [string, Body][] = [
      ["coin", coin],
      ["enemy", enemy],
    ];
    for (const [name, body] of bodies) place(part(name), world.rect(body));
    place(part("orc"), position());
    part("orc").classList.toggle("hurt", world.overlapping(orc).includes(enemy));
    for (const thing of THINGS) {
      const [quest, count] = [find(figure, `[data-quest=${thing}]`), counts[thing]];
      quest.classList.toggle("done", count > 0);
      write(find(quest, "span"), count > 0 ? say(`why.${thing}Done`, { count }) : say("why.waiting"));
    }
  }

  draggable(part("orc"), { position, moveTo, step: 8 });
  inEveryLanguage(draw);
}
