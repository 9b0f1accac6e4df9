/** The shapes of solids and sensors. */

import * as check from "./check.js";
import { type Side, SIDES } from "./choices.js";
import { cells, flatten, rect, type RectLike, vector, type VectorLike } from "./geometry.js";
import { Handle, RAW_SHAPE } from "./handle.js";
import { Mask } from "./mask.js";
import { RawShape, RawTiles } from "./wasm.js";

/** What a solid or a sensor covers. */
export type Shape = RectLike | Polygon | Mask | Tiles;

/** A closed outline of either winding, convex or not. Two points make a segment. */
export class Polygon {
  readonly #handle: Handle<RawShape>;

  /** Repeated and collinear points are fine. An outline that crosses itself is an error that says where. */
  constructor(points: readonly VectorLike[] | ArrayLike<number>) {
    this.#handle = new Handle(RawShape.polygon(flatten(points, "points", 2)), "polygon");
  }

  /** Gives its memory back now, as the garbage collector would later. Bodies made from it keep their shape. */
  free(): void {
    this.#handle.free();
  }

  /** @internal */
  static [RAW_SHAPE](polygon: Polygon): RawShape {
    return polygon.#handle.raw.shape();
  }
}

/** How some tiles differ from a plain block. */
export interface TilesOptions {
  /** By id, a tile's own shapes, placed from its cell's corner. With none, the tile is not solid. */
  shapes?: Readonly<Record<number, readonly (RectLike | Polygon | Mask)[]>>;
  /** By id, the only face through which a tile blocks. */
  oneWay?: Readonly<Record<number, Side>>;
}

/** A grid of tile ids. Id 0 is empty; any other fills its cell unless it has shapes of its own. */
export class Tiles {
  readonly #handle: Handle<RawShape>;

  /** Tiles from `grid[row][col]`. `tileSize` is a square's side, or a width and a height. */
  constructor(grid: ArrayLike<ArrayLike<number>>, tileSize: number | VectorLike, options: TilesOptions = {}) {
    const { shapes = {}, oneWay = {} } = check.options(options, ["shapes", "oneWay"]);
    const [w, h] = typeof tileSize === "number" ? [tileSize, tileSize] : vector(tileSize, "tileSize");
    let tiles = new RawTiles(...cells(grid, Uint32Array, check.unsigned), w, h);
    for (const [id, own] of byTile(shapes, "shapes")) {
      const what = `each shape in shapes[${id}]`;
      tiles = tiles.shapes(
        id,
        Array.from(check.list(own, `shapes[${id}]`), (shape) => rawShape(shape, what)),
      );
    }
    for (const [id, face] of byTile(oneWay, "oneWay"))
      tiles = tiles.one_way(id, check.choice(SIDES)(face, `oneWay[${id}]`));
    this.#handle = new Handle(tiles.into_shape(), "grid of tiles");
  }

  /** Gives its memory back now, as the garbage collector would later. Bodies made from it keep their shape. */
  free(): void {
    this.#handle.free();
  }

  /** @internal */
  static [RAW_SHAPE](tiles: Tiles): RawShape {
    return tiles.#handle.raw.shape();
  }
}

function byTile(table: unknown, what: string): [id: number, value: unknown][] {
  if (!check.isPlain(table)) check.refuse(what, "an object whose keys are tile ids", table);
  const id = (key: string): number => check.unsigned(/^\d+$/.test(key) ? Number(key) : key, `each key of ${what}`);
  return Object.entries(table).map(([key, value]) => [id(key), value]);
}

/**
 * A new raw shape, for a call that takes it over.
 * @internal
 */
export function rawShape(shape: unknown, what: string): RawShape {
  if (shape instanceof Polygon) return Polygon[RAW_SHAPE](shape);
  if (shape instanceof Mask) return Mask[RAW_SHAPE](shape);
  if (shape instanceof Tiles) return Tiles[RAW_SHAPE](shape);
  return RawShape.rect(...rect(shape, what, "a box, a Polygon, a Mask or Tiles"));
}
