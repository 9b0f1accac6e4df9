/** The figures that use the library. */

import { find } from "../dom.js";
import { X, Y } from "../stage.js";
import { startBullet } from "./bullet.js";
import { startCorner } from "./corner.js";
import { startMeadow } from "./meadow.js";
import { startOverlap } from "./overlap.js";
import { startSimplify } from "./simplify.js";
import { startSprite } from "./sprite.js";

export async function startDemos(): Promise<void> {
  const figure = (id: string): HTMLElement => find(document, `#${id}`);
  startCorner(figure("corner"));
  startOverlap(figure("demo-x"), {
    axes: [X],
    size: { w: 300, h: 130 },
    a: { x: 20, y: 20, w: 60, h: 60 },
    b: { x: 130, y: 50, w: 80, h: 60 },
    places: { touching: { x: 70, y: 20 }, overlapping: { x: 100, y: 20 } },
  });
  startOverlap(figure("demo-y"), {
    axes: [Y],
    size: { w: 280, h: 200 },
    a: { x: 70, y: 0, w: 80, h: 50 },
    b: { x: 110, y: 80, w: 90, h: 60 },
    places: { touching: { x: 70, y: 30 }, overlapping: { x: 70, y: 50 } },
  });
  startOverlap(figure("demo-xy"), {
    axes: [X, Y],
    size: { w: 280, h: 250 },
    a: { x: 80, y: 20, w: 60, h: 50 },
    b: { x: 110, y: 110, w: 90, h: 70 },
    places: { touching: { x: 80, y: 60 }, overlapping: { x: 70, y: 80 } },
  });
  startBullet(figure("bullet"));
  await Promise.all([startMeadow(figure("meadow")), startSimplify(figure("simplify")), startSprite(figure("sprite"))]);
}
