/** The figures. Each is imported by itself, so that one whose WebAssembly is late or lost holds up no other. */

import { startCard } from "../card.js";
import { X, Y } from "../stage.js";
import type { Scene } from "./overlap.js";

const SCENES: Record<string, Scene> = {
  "demo-x": {
    axes: [X],
    size: { w: 300, h: 130 },
    a: { x: 20, y: 20, w: 60, h: 60 },
    b: { x: 130, y: 50, w: 80, h: 60 },
    places: { touching: { x: 70, y: 20 }, overlapping: { x: 100, y: 20 } },
  },
  "demo-y": {
    axes: [Y],
    size: { w: 280, h: 200 },
    a: { x: 70, y: 0, w: 80, h: 50 },
    b: { x: 110, y: 80, w: 90, h: 60 },
    places: { touching: { x: 70, y: 30 }, overlapping: { x: 70, y: 50 } },
  },
  "demo-xy": {
    axes: [X, Y],
    size: { w: 280, h: 250 },
    a: { x: 80, y: 20, w: 60, h: 50 },
    b: { x: 110, y: 110, w: 90, h: 70 },
    places: { touching: { x: 80, y: 60 }, overlapping: { x: 70, y: 80 } },
  },
};

export async function startCards(): Promise<void> {
  await Promise.all([
    startCard("meadow", async (card) => (await import("./meadow.js")).startMeadow(card)),
    startCard("simplify", async (card) => (await import("./simplify.js")).startSimplify(card)),
    startCard("corner", async (card) => (await import("./corner.js")).startCorner(card)),
    ...Object.entries(SCENES).map(([id, scene]) =>
      startCard(id, async (card) => (await import("./overlap.js")).startOverlap(card, scene)),
    ),
    startCard("orc-game", async (card) => (await import("./game.js")).startGame(card)),
    startCard("bullet", async (card) => (await import("./bullet.js")).startBullet(card)),
    startCard("sprite", async (card) => (await import("./sprite.js")).startSprite(card)),
    startCard("artillery", async (card) => (await import("./artillery.js")).startArtillery(card)),
  ]);
}
