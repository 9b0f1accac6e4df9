/** Tiled maps. */

import * as check from "./check.js";
import type { Hitbox } from "./choices.js";
import type { Rect, Vector } from "./geometry.js";
import { ADOPT } from "./handle.js";
import type { Body } from "./body.js";
import { RawLoader, type RawWorld } from "./wasm.js";
import { World } from "./world.js";

/** A file as `fetch`, Node's `readFile` or a file picker gives it, or as text. */
export type FileContents =
  string | ArrayBuffer | ArrayBufferView | { arrayBuffer(): Promise<ArrayBuffer>; ok?: boolean; status?: number };

/** The options of `loadLevel`. */
export interface LevelOptions {
  /** The names of the layers that are solid. By default the map's own properties, shapes and names decide. */
  solid?: string | readonly string[];
  /** The shape of a tile that has none of its own. The default is `tile`. */
  hitbox?: Hitbox;
  /** Whether the map's edges block. */
  bounds?: boolean;
}

/** A custom property's value. A colour or a file is a string, and a reference to an object is that object's `id`. */
export type Property = boolean | number | string | Property[] | { [name: string]: Property };

/** An object of the map. */
export interface LevelObject {
  /** Its id in Tiled. */
  id: number;
  /** Its name, which may be empty. */
  name: string;
  /** Its class, which older maps call its type. */
  class: string;
  /** The name of its layer. */
  layer: string;
  /** The box around it. */
  rect: Rect;
  /** Its custom properties. */
  properties: Record<string, Property>;
  /** The body that was made of it, if one was. */
  body: Body | null;
}

/** What one rule made solid on one layer. */
export interface Finding {
  /** The layer's name. */
  layer: string;
  /** The rule, in words. */
  rule: string;
  /** Whether these block from one side only. */
  oneWay: boolean;
  /** The number of tiles. */
  tiles: number;
  /** The number of objects. */
  objects: number;
}

/** Which rule made what solid. */
export interface Report {
  /** One for each layer and rule. */
  findings: Finding[];
  /** What seemed amiss, but did not stop the load. */
  warnings: string[];
  /** A line for each finding and warning. */
  toString(): string;
}

/** A loaded map. */
export interface Level {
  /** Its bodies, each tagged with its layer's or object's name. */
  world: World;
  /** All of its objects, in the file's order. */
  objects: LevelObject[];
  /** Its width and height in pixels. */
  size: Vector;
  /** Its top-left corner, which is `[0, 0]` unless the map is infinite. */
  origin: Vector;
  /** A tile's width and height. */
  tileSize: Vector;
  /** The box of its first player, spawn or start object. */
  spawn: Rect | null;
  /** Which rule made what solid. */
  report: Report;
}

/**
 * Loads an orthogonal Tiled map, in XML or JSON.
 *
 * `read` may be `fetch`, or Node's `readFile`. It is called once with `path`, and once for each tileset, template or
 * picture that is needed, with a path that is joined to the folder of the file that names it.
 */
export async function loadLevel(
  path: string,
  read: (path: string) => FileContents | Promise<FileContents>,
  options: LevelOptions = {},
): Promise<Level> {
  if (typeof read !== "function") check.refuse("read", "a function that gives a file, such as fetch", read);
  const { solid = [], hitbox = "tile", bounds = false } = check.options(options, ["solid", "hitbox", "bounds"]);
  const layers = typeof solid === "string" ? [solid] : check.list(solid, "solid");
  const names = Array.from(layers, (name) => check.text(name, "each name in solid"));
  const loader = new RawLoader(
    check.text(path, "the path"),
    names,
    check.text(hitbox, "hitbox"),
    check.flag(bounds, "bounds"),
  );
  const fetchInto = async (file: string): Promise<void> => {
    try {
      loader.give(file, await bytes(await read(file)));
    } catch (error) {
      loader.refuse(file, error instanceof Error ? error.message : String(error));
    }
  };
  try {
    for (;;) {
      const loaded = loader.load() as RawLevel | undefined;
      if (loaded) return level(loaded);
      await Promise.all(loader.wanted().map(fetchInto));
    }
  } finally {
    loader.free();
  }
}

async function bytes(file: FileContents): Promise<Uint8Array> {
  if (typeof file === "string") return new TextEncoder().encode(file);
  if (ArrayBuffer.isView(file) || file instanceof ArrayBuffer) return check.bytes(file, "the file");
  if (typeof file?.arrayBuffer !== "function") check.refuse("what read gives", "bytes, text or a Response", file);
  if (file.ok === false) throw new Error(`the server answered ${file.status}`);
  return new Uint8Array(await file.arrayBuffer());
}

// These are the rows that `src/level.rs` makes.
type RawRect = [x: number, y: number, w: number, h: number];
type RawMembers = [name: string, value: RawProperty][];
type RawProperty = boolean | number | string | ["class", RawMembers] | ["list", RawProperty[]];
type RawObject = [id: number, name: string, className: string, layer: string, RawRect, RawMembers, body?: Body];
type RawLevel = [
  world: RawWorld,
  names: [Body, string?][],
  objects: RawObject[],
  places: [size: Vector, origin: Vector, tileSize: Vector],
  spawn: RawRect | undefined,
  findings: [layer: string, rule: string, oneWay: boolean, tiles: number, objects: number][],
  warnings: string[],
  report: string,
];

function level([world, names, objects, [size, origin, tileSize], spawn, found, warnings, words]: RawLevel): Level {
  const tags = new Map<Body, unknown>(names.filter((tag): tag is [Body, string] => tag[1] !== undefined));
  const findings = found.map(([layer, rule, oneWay, tiles, objects]) => ({ layer, rule, oneWay, tiles, objects }));
  return {
    world: World[ADOPT](world, tags),
    objects: objects.map(object),
    size,
    origin,
    tileSize,
    spawn: spawn ? rect(spawn) : null,
    report: Object.defineProperty({ findings, warnings }, "toString", { value: () => words }),
  };
}

function rect([x, y, w, h]: RawRect): Rect {
  return { x, y, w, h };
}

function object([id, name, className, layer, box, properties, body]: RawObject): LevelObject {
  return { id, name, class: className, layer, rect: rect(box), properties: members(properties), body: body ?? null };
}

function members(raw: RawMembers): Record<string, Property> {
  return Object.fromEntries(raw.map(([name, value]) => [name, property(value)]));
}

function property(raw: RawProperty): Property {
  if (!Array.isArray(raw)) return raw;
  return raw[0] === "class" ? members(raw[1]) : raw[1].map(property);
}
