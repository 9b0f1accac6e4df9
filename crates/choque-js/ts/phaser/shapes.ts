/** Shapes, placed as Phaser places a picture. */

import type Phaser from "phaser";

import { rect } from "../geometry.js";
import { Circle, Polygon, type Rect, type RectLike, type Vector } from "../index.js";

/** A game object that has a place, such as a sprite, a shape, a zone or a tilemap layer. */
export type Placed = Phaser.GameObjects.GameObject & { x: number; y: number };

/** A body's shape, in the pixels of its game object's frame. */
export type FrameShape = RectLike | Circle | Polygon;

/** @internal */
export type Transform = (point: Readonly<Vector>) => Vector;

/**
 * Scales about `origin`, turns about it by `radians`, and puts it at `to`.
 * @internal
 */
export function transform(origin: Vector, scale: Vector, radians: number, to: Vector): Transform {
  // The rounding makes a quarter turn exact.
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)].map((part) => Math.round(part * 2 ** 40) / 2 ** 40);
  return (point) => {
    const [x, y] = [(point[0] - origin[0]) * scale[0], (point[1] - origin[1]) * scale[1]];
    return [to[0] + x * cos - y * sin, to[1] + x * sin + y * cos];
  };
}

/**
 * A box stays one if it is left upright.
 * @internal
 */
export function placeBox([x, y, w, h]: readonly number[], place: Transform): Rect | Polygon {
  const [a, b, c, d] = [place([x, y]), place([x + w, y]), place([x + w, y + h]), place([x, y + h])];
  if (a[0] !== b[0] && a[1] !== b[1]) return new Polygon([a, b, c, d], { repair: true });
  return { x: Math.min(a[0], c[0]), y: Math.min(a[1], c[1]), w: Math.abs(c[0] - a[0]), h: Math.abs(c[1] - a[1]) };
}

const ELLIPSE_CORNERS = 24;

/**
 * The ellipse within a box, which is a circle if it is left round.
 * @internal
 */
export function placeEllipse([x, y, w, h]: readonly number[], place: Transform): Circle | Polygon {
  const onRim = (turn: number): Vector =>
    place([x + (w / 2) * (1 + Math.cos(2 * Math.PI * turn)), y + (h / 2) * (1 + Math.sin(2 * Math.PI * turn))]);
  const rim = Array.from({ length: ELLIPSE_CORNERS }, (_, at) => onRim(at / ELLIPSE_CORNERS));
  const center = place([x + w / 2, y + h / 2]);
  const radii = rim.map((point) => Math.hypot(point[0] - center[0], point[1] - center[1]));
  const isRound = Math.max(...radii) - Math.min(...radii) < 1 / 256;
  return isRound ? new Circle(...center, radii[0]) : new Polygon(rim, { repair: true });
}

/**
 * An object's frame, or a shape within that, where it is drawn.
 * @internal
 */
export function shapeOf(object: Placed, shape: FrameShape | undefined, turns: boolean): Rect | Circle | Polygon {
  const picture = object as Partial<Phaser.GameObjects.Image>;
  const { width = 0, height = 0, displayOriginX = 0, displayOriginY = 0, scaleX = 1, scaleY = 1 } = picture;
  if (!shape && !(width > 0 && height > 0))
    throw new Error(`this ${object.type} has no size; call its setSize(), or give the option shape`);
  const angle = turns ? (picture.rotation ?? 0) : 0;
  const place = transform([displayOriginX, displayOriginY], [scaleX, scaleY], angle, [object.x, object.y]);
  if (shape instanceof Polygon) return new Polygon(shape.points.map(place), { repair: true });
  if (shape instanceof Circle)
    return placeEllipse([shape.x - shape.r, shape.y - shape.r, 2 * shape.r, 2 * shape.r], place);
  return placeBox(rect(shape ?? [0, 0, width, height], "the shape", "a box, a Circle or a Polygon"), place);
}
