/** The debug overlay. */

import Phaser from "phaser";

import type { World } from "../index.js";

const COLORS = { solid: 0x1040ff, oneWay: 0x00c8c8, actor: 0xff00ff, sensor: 0xf02020 };
/** A camera moves once more before it draws. */
const MARGIN = 64;

/** Outlines what collides, in the view of each camera. */
export function drawOverlay(pen: Phaser.GameObjects.Graphics, world: World<unknown>): void {
  for (const { worldView, zoom } of pen.scene.cameras.cameras) {
    const area = Phaser.Geom.Rectangle.Inflate(Phaser.Geom.Rectangle.Clone(worldView), MARGIN, MARGIN);
    for (const body of world.query(area)) {
      const kind = world.kind(body);
      for (const { points, oneWay } of world.pieces(body, area)) {
        pen.lineStyle(1 / zoom, COLORS[oneWay ? "oneWay" : kind]).beginPath();
        for (const [x, y] of points) pen.lineTo(x, y);
        pen.closePath().strokePath();
      }
    }
  }
}
