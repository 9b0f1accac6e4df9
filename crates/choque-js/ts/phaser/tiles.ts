/** A tilemap layer that Phaser has loaded, as a grid of tiles. */

import Phaser from "phaser";

import { type Circle, Polygon, type Rect, type Side, Tiles, type Vector } from "../index.js";
import { type Placed, placeBox, placeEllipse, transform, type Transform } from "./shapes.js";

type Layer = Phaser.Tilemaps.TilemapLayer;
type Tile = Phaser.Tilemaps.Tile;
type Drawn = Phaser.Types.Tilemaps.TiledObject;
type Part = Rect | Circle | Polygon;

export function isLayer(object: Placed): object is Layer {
  return "isTilemap" in object;
}

/** Whether one of Phaser's `setCollision` calls has marked any tile. */
export function hasMarks(layer: Layer): boolean {
  return layer.layer.data.some((row) => row.some((tile) => tile?.collides));
}

/** The grid starts at (0, 0). Tiles that collide alike share an id. */
export function tilesOf(layer: Layer, onlyMarked: boolean): Tiles {
  if (layer.tilemap.orientation !== (Phaser.Tilemaps.Orientation.ORTHOGONAL as unknown) || layer.rotation !== 0)
    throw new Error(`the layer "${layer.layer.name}" must be orthogonal, and not rotated`);
  const ids = new Map<string, number>();
  const shapes: Record<number, Part[]> = {};
  const oneWay: Record<number, Side | null> = {};
  const idOf = (tile: Tile | null): number => {
    if (!tile || tile.index === -1) return 0;
    const face = faceOf(tile);
    if (onlyMarked && !tile.collides && !face) return 0;
    const key = `${tile.index} ${tile.flipX} ${tile.flipY} ${tile.rotation} ${face}`;
    let id = ids.get(key);
    if (id === undefined) {
      ids.set(key, (id = ids.size + 1));
      const own = shapesOf(tile, layer);
      if (own) shapes[id] = own;
      oneWay[id] = face;
    }
    return id;
  };
  const grid = layer.layer.data.map((row) => row.map(idOf));
  const size = [layer.tilemap.tileWidth * layer.scaleX, layer.tilemap.tileHeight * layer.scaleY];
  return new Tiles(grid, size, { shapes, oneWay });
}

function faceOf({ properties, collideUp, collideDown, collideLeft, collideRight }: Tile): Side | null {
  if (properties.oneWay) return "top";
  if (+collideUp + +collideDown + +collideLeft + +collideRight !== 1) return null;
  return collideUp ? "top" : collideDown ? "bottom" : collideLeft ? "left" : "right";
}

/** `null` for a tile that fills its cell. */
function shapesOf(tile: Tile, { scaleX, scaleY, tilemap }: Layer): Part[] | null {
  const { tileWidth: w, tileHeight: h, tileOffset } = tile.tileset ?? { ...tilemap, tileOffset: { x: 0, y: 0 } };
  const middle: Vector = [w / 2, h / 2];
  const inCell = transform(middle, [tile.flipX ? -1 : 1, tile.flipY ? -1 : 1], tile.rotation, middle);
  const scaled = transform([0, 0], [scaleX, scaleY], 0, [-tileOffset.x, -tileOffset.y]);
  const place: Transform = (point) => scaled(inCell(point));
  const group = tile.getCollisionGroup() as { objects?: Drawn[] } | null;
  const parts = (group?.objects ?? []).flatMap((drawn) => partsOf(drawn, place));
  if (parts.length > 0) return parts;
  const whole = placeBox([0, 0, w, h], place);
  const cell = { x: 0, y: 0, w: tilemap.tileWidth * scaleX, h: tilemap.tileHeight * scaleY };
  return JSON.stringify(whole) === JSON.stringify(cell) ? null : [whole];
}

/** A shape from Tiled's collision editor. A point has no parts. */
function partsOf(drawn: Drawn, inTile: Transform): Part[] {
  const { x = 0, y = 0, width = 0, height = 0, rotation = 0 } = drawn;
  const posed = transform([0, 0], [1, 1], Phaser.Math.DegToRad(rotation), [x, y]);
  const place: Transform = (point) => inTile(posed(point));
  const points = (drawn.polygon ?? drawn.polyline ?? []).map((point) => place([point.x, point.y]));
  if (drawn.polygon) return [new Polygon(points, { repair: true })];
  if (drawn.polyline) return points.slice(1).map((end, at) => new Polygon([points[at], end], { repair: true }));
  return width > 0 && height > 0 ? [(drawn.ellipse ? placeEllipse : placeBox)([0, 0, width, height], place)] : [];
}
