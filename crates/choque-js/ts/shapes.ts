/** The shapes of solids and sensors. */

import * as check from "./check.js";
import { type Side, SIDES } from "./choices.js";
import { cells, flatten, rect, type RectLike, size, type Vector, vector, type VectorLike } from "./geometry.js";
import { Adopt, RAW_SHAPE } from "./handle.js";
import { Freeable } from "./freeable.js";
import { ResultReader } from "./buffer.js";
import { adoptMask, Mask } from "./mask.js";
import { Capsule, Circle } from "./round.js";
import { Twin } from "./twin.js";
import { RawShape, RawTiles } from "./wasm.js";

/** What a solid or a sensor covers. */
export type Shape = RectLike | Circle | Capsule | Polygon | Mask | Tiles | Group;

/** About how much of WebAssembly's memory each number of a shape's data stands for. */
const BYTES_PER_NUMBER = 32;

function saved(raw: RawShape): [data: Uint8Array, twin: Twin<RawShape>] {
  const data = raw.shape().into_bytes();
  return [data, new Twin(raw, BYTES_PER_NUMBER * data.length, () => RawShape.from_bytes(data))];
}

/** Several shapes that act as one shape. Only a world's `shape` makes one. */
export class Group extends Freeable {
  /**
   * Its shapes, as they are saved.
   * @internal
   */
  readonly data: Uint8Array;
  readonly #twin: Twin<RawShape>;

  /** @internal */
  constructor(raw: Adopt<RawShape>) {
    super();
    if (!(raw instanceof Adopt)) throw new TypeError("a group of shapes comes only from a world's shape()");
    [this.data, this.#twin] = saved(raw.raw);
  }

  /** Says that it is a group. */
  override toString(): string {
    return "(a group of shapes)";
  }

  /** Gives back its share of WebAssembly's memory now. That is never needed, and the shape can still be used. */
  free(): void {
    this.#twin.free();
  }

  /** @internal */
  static [RAW_SHAPE](group: Group): RawShape {
    return group.#twin.raw.shape();
  }
}

/** The class of the opaque value that a world's `shape` gives for a group. */
export const Shape = Group;

/** A closed outline of either winding, convex or not. Two points make a segment. */
export class Polygon extends Freeable {
  /**
   * Its points, as `x, y, x, y, …`.
   * @internal
   */
  readonly data: readonly number[];
  readonly #twin: Twin<RawShape>;

  /**
   * Repeated and collinear points are fine. An outline that crosses or retraces itself, as a picture's contour may, is
   * an error that says where. With `repair` it is filled even-odd.
   */
  constructor(points: readonly VectorLike[] | ArrayLike<number>, options: { repair?: boolean } = {}) {
    super();
    const { repair = false } = check.options(options, ["repair"]);
    const raw =
      points instanceof Adopt
        ? (points.raw as RawShape)
        : RawShape.polygon(flatten(points, "points", 2), check.flag(repair, "repair"));
    const result = new ResultReader(raw.points());
    const data = (this.data = result.row(2 * result.number()));
    this.#twin = new Twin(raw, BYTES_PER_NUMBER * data.length, () => RawShape.polygon(Float64Array.from(data), true));
  }

  /** A box as a polygon, which can then be rotated. */
  static fromRect(box: RectLike): Polygon {
    return adoptPolygon(RawShape.polygon_of_rect(...rect(box, "the box")));
  }

  /**
   * The polygon turned clockwise on the screen, `about` a point or else the centre of its box. Each turn rounds the
   * points, so turn the first polygon by the whole angle, not the last one by a step.
   */
  rotated(degrees: number, options: { about?: VectorLike | null } = {}): Polygon {
    const centre = check.nullable(check.options(options, ["about"]).about, vector, "about");
    return adoptPolygon(this.#twin.raw.rotated(check.number(degrees, "degrees"), centre?.[0], centre?.[1]));
  }

  /** Its corners, clockwise on the screen from the leftmost, rounded to 1/256 px, with no three in a line. */
  get points(): Vector[] {
    const points: Vector[] = [];
    for (let at = 0; at < this.data.length; at += 2) points.push([this.data[at], this.data[at + 1]]);
    return points;
  }

  /** The number of its points, and the box around them. */
  override toString(): string {
    return this.#twin.raw.describe() as string;
  }

  /** Gives back its share of WebAssembly's memory now. That is never needed, and the shape can still be used. */
  free(): void {
    this.#twin.free();
  }

  /** @internal */
  static [RAW_SHAPE](polygon: Polygon): RawShape {
    return polygon.#twin.raw.shape();
  }
}

/** @internal */
export function adoptPolygon(raw: RawShape): Polygon {
  return new Polygon(new Adopt(raw) as never);
}

/** How some tiles differ from a plain block. */
export interface TilesOptions {
  /** By id, a tile's own shape or shapes, placed from its cell's corner. With an empty list, the tile is not solid. */
  shapes?: Readonly<
    Record<number, Exclude<Shape, Tiles> | readonly (RectLike | Circle | Capsule | Polygon | Mask)[]>
  > | null;
  /** By id, the only face through which a tile blocks. */
  oneWay?: Readonly<Record<number, Side | null>> | null;
}

/** A grid of tile ids. Id 0 is empty; any other fills its cell unless it has shapes of its own. */
export class Tiles extends Freeable {
  /**
   * Its cells and their shapes, as they are saved.
   * @internal
   */
  readonly data: Uint8Array;
  readonly #twin: Twin<RawShape>;
  /** Whether it came from a world, and lies where it did there. */
  readonly #hasPlace: boolean;

  /** Tiles from `grid[row][col]`, where `true` is id 1. `tileSize` is a square's side, or a width and a height. */
  constructor(grid: ArrayLike<ArrayLike<number | boolean>>, tileSize: number | VectorLike, options: TilesOptions = {}) {
    super();
    this.#hasPlace = grid instanceof Adopt;
    [this.data, this.#twin] = saved(grid instanceof Adopt ? (grid.raw as RawShape) : rawTiles(grid, tileSize, options));
  }

  /** Its numbers of columns and rows, and the size of a tile. */
  override toString(): string {
    return this.#twin.raw.describe() as string;
  }

  /** Gives back its share of WebAssembly's memory now. That is never needed, and the shape can still be used. */
  free(): void {
    this.#twin.free();
  }

  /** @internal */
  static [RAW_SHAPE](tiles: Tiles, inPlace: boolean): RawShape {
    const { raw } = tiles.#twin;
    return inPlace && tiles.#hasPlace ? raw.shape() : (raw.to_tiles() as RawShape);
  }
}

function rawTiles(grid: unknown, tileSize: number | VectorLike, options: TilesOptions): RawShape {
  const { shapes, oneWay } = check.options(options, ["shapes", "oneWay"]);
  const [w, h] = size(tileSize, "tileSize");
  const [ids, cols, rows] = cells(grid, Uint32Array, tileId);
  let tiles = new RawTiles(ids, cols, rows, w, h);
  for (const [id, own] of byTile(shapes ?? {}, "shapes")) {
    const what = `each shape in shapes[${id}]`;
    tiles = tiles.shapes(
      id,
      Array.from(isListOfShapes(own) ? own : [own], (shape) => rawShape(shape, what)),
    );
  }
  for (const [id, face] of byTile(oneWay ?? {}, "oneWay"))
    if (face !== null) tiles = tiles.one_way(id, check.choice(SIDES)(face, `oneWay[${id}]`));
  // It is saved as a body, and the largest grids fit in a world only if they are centred.
  const start = (length: number): number => (length > 2 ** 20 ? -length / 2 : 0);
  return tiles.into_shape().at(start(cols * w), start(rows * h));
}

function tileId(value: unknown, what: string): number {
  return typeof value === "boolean" ? Number(value) : check.unsigned(value, what);
}

/** A list of numbers is one box. */
function isListOfShapes(value: unknown): value is Iterable<unknown> {
  return check.isSeveral(value) && !(check.isList(value) && typeof value[0] === "number");
}

function byTile(table: unknown, what: string): [id: number, value: unknown][] {
  if (!check.isPlain(table)) check.refuse(what, "an object whose keys are tile ids", table);
  const id = (key: string): number => check.unsigned(/^\d+$/.test(key) ? Number(key) : key, `each key of ${what}`);
  return Object.entries(table).map(([key, value]) => [id(key), value]);
}

/**
 * A new raw shape, for a call that takes it over. Unless `inPlace`, a mask or tiles forgets where it lay.
 * @internal
 */
export function rawShape(shape: unknown, what: string, inPlace = true): RawShape {
  if (shape instanceof Polygon) return Polygon[RAW_SHAPE](shape);
  if (shape instanceof Mask) return Mask[RAW_SHAPE](shape, inPlace);
  if (shape instanceof Tiles) return Tiles[RAW_SHAPE](shape, inPlace);
  if (shape instanceof Group) return Group[RAW_SHAPE](shape);
  if (shape instanceof Circle) return RawShape.circle(shape.x, shape.y, shape.r);
  if (shape instanceof Capsule) return RawShape.capsule(...shape.a, ...shape.b, shape.r);
  return RawShape.rect(...rect(shape, what, "a box, a Polygon, a Mask or Tiles, or a Circle or Capsule"));
}

/**
 * A new raw shape, shifted by the option `at`. That replaces the place of a mask or tiles.
 * @internal
 */
export function placedShape(shape: unknown, options: { at?: VectorLike | null }): RawShape {
  const shift = vector(check.options(options, ["at"]).at ?? [0, 0], "at");
  return rawShape(shape, "the shape", !options.at).at(...shift);
}

/**
 * Whether a shape is anything but a box.
 * @internal
 */
export function isShapeObject(shape: unknown): boolean {
  return shape instanceof Freeable || shape instanceof Circle || shape instanceof Capsule;
}

/**
 * A raw shape as the value that it would be made from. A raw mask has no place, so its `corner` is kept beside it.
 * @internal
 */
export function adoptShape(raw: RawShape, corner: Vector): Shape {
  const [polygon, mask, tiles] = [raw.to_polygon(), raw.to_mask(), raw.to_tiles()];
  tiles?.free();
  if (tiles) return new Tiles(new Adopt(raw) as never, 0);
  const simple =
    (polygon && adoptPolygon(polygon)) ??
    (mask && adoptMask(mask, corner)) ??
    new ResultReader(raw.to_circle()).optional((result) => new Circle(...result.vector(), result.number())) ??
    new ResultReader(raw.to_capsule()).optional(
      (result) => new Capsule(result.vector(), result.vector(), result.number()),
    ) ??
    new ResultReader(raw.to_rect()).optional((result) => result.rect());
  if (simple) raw.free();
  return simple ?? new Group(new Adopt(raw));
}
