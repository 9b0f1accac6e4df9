/** Tiled and LDtk levels. */

import * as check from "./check.js";
import type { Hitbox } from "./choices.js";
import type { Rect, Vector, VectorLike } from "./geometry.js";
import type { Body } from "./body.js";
import { filesBeside } from "./level-folder.js";
import { type LevelRows, oneLevel, worldMap, type WorldRows } from "./level-rows.js";
import { type FileContents, Files, readerAndOptions } from "./files.js";
import type { Url } from "./host.js";
import { finish, names, readers, warn } from "./loader.js";
import type { RawLevelOptions } from "./readers.js";
import type { World } from "./world.js";

/**
 * The options of `loadLevel`.
 *
 * A name is a layer, object, class or true property, `Property=value` or `Layer=1..59`. With a final `?` it may match
 * nothing. `exclude` wins, then `sensors`, then `oneWay`. A sensor that `oneWay` names too is a ladder, with a top.
 */
export interface LevelOptions {
  /** What is solid, or `false` for nothing. By default the map's own properties, shapes and names decide. */
  solid?: string | readonly string[] | false;
  /** What else is solid, but only from the top. */
  oneWay?: string | readonly string[];
  /** What is a sensor, and not solid. An object gives each name's layer bits. */
  sensors?: string | readonly string[] | Readonly<Record<string, number>>;
  /** What gets no body at all. */
  exclude?: string | readonly string[];
  /** The path of the `.tiled-project` that has the defaults of the map's classes. */
  project?: string | Url;
  /** Which of an LDtk project's levels to load. The default is the first. */
  level?: string;
  /** The shape of a tile that has none of its own. The default is `tile`. */
  hitbox?: Hitbox;
  /** Whether the map's edges block. */
  bounds?: boolean;
}

/** The options of `loadWorld`. A name need match in only one level. */
export interface WorldOptions extends Omit<LevelOptions, "level"> {
  /** The depth in an LDtk world whose levels are loaded. The default is 0. */
  depth?: number;
  /** The levels to load, whatever their depth. The name of an LDtk world stands for its levels. */
  levels?: string | readonly string[];
}

/**
 * A custom property's value. A colour or a file is a string, a reference to an object is that object's `id`, and a
 * field left empty in LDtk is `null`.
 */
export type Property = boolean | number | string | Property[] | { [name: string]: Property } | null;

/** An object of the map, or an LDtk entity. */
export interface LevelObject {
  /** Its id in Tiled. */
  id: number;
  /** Its id in LDtk. */
  iid: string | null;
  /** Its name, which may be empty. */
  name: string;
  /** Its class, which older maps call its type. */
  class: string;
  /** The name of its layer. */
  layer: string;
  /** The box around it. */
  rect: Rect;
  /** The corners of a polygon or a path in the world, already turned. Other objects have none. */
  points: Vector[];
  /** In degrees, clockwise. */
  rotation: number;
  /** A tile object's id, for the level's `tile`. */
  tile: number | null;
  /** Its custom properties. */
  properties: Record<string, Property>;
  /** The body that was made of it, if one was. */
  body: Body | null;
}

/** What a tileset says of a tile, or LDtk of a value. */
export interface LevelTile {
  /** Its class, or a value's name. */
  class: string;
  /** Its custom properties. LDtk's tags are true ones. */
  properties: Record<string, Property>;
}

/** A layer of the map. */
export interface LevelLayer {
  /** Its class, which may be empty. */
  class: string;
  /** Its custom properties. */
  properties: Record<string, Property>;
  /** The solid of its tiles. */
  body: Body | null;
  /** The sensors of its tiles and objects. */
  sensors: Body[];
  /** A tile layer's ids as they were loaded, as `ids[row][col]` from the level's origin. Built when first read. */
  readonly ids: Uint32Array[] | null;
}

/** What one rule made solid, or a sensor, on one layer. */
export interface Finding {
  /** The layer's name. */
  layer: string;
  /** The rule, in words. */
  rule: string;
  /** Whether these block from one side only. */
  oneWay: boolean;
  /** Whether these are sensors, and not solids. */
  sensor: boolean;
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
  /** The values, tags and entities of an LDtk level that nothing marked. */
  leftOut: string[];
  /** A line for each finding and warning. */
  toString(): string;
}

/** A loaded map. `Tag` is the type of the tags that the game will add. */
export interface Level<Tag = unknown> {
  /** Its bodies, each tagged with its layer's or object's name. */
  world: World<Tag | string>;
  /** An LDtk level's name, or a map's file name without its ending. */
  name: string;
  /** All of its objects, in the file's order. */
  objects: LevelObject[];
  /** The first layer of each name. */
  layers: Record<string, LevelLayer>;
  /** Its width and height in pixels. */
  size: Vector;
  /** Its top-left corner, which is `[0, 0]` unless the map is infinite or is one of a `WorldMap`'s. */
  origin: Vector;
  /** Its `origin` and `size` as a box. */
  rect: Rect;
  /** A tile's width and height. */
  tileSize: Vector;
  /** The box of the object that is most plainly called player, hero, spawn or start. */
  spawn: Rect | null;
  /** The names of an LDtk project's levels. */
  levels: string[];
  /** This level's corner in its world, if that has a layout. */
  position: Vector | null;
  /** How deep it lies in its LDtk world. */
  depth: number;
  /** The names of the levels of its world and depth that share an edge with it, loaded or not. */
  neighbors: string[];
  /** Which rule made what solid. */
  report: Report;
  /**
   * The class and properties of a tile id, whatever its flip bits. They are empty if it has none. LDtk numbers each
   * layer apart, so name the `layer`; the default is the first solid one.
   */
  tile(id: number, layer?: string): LevelTile;
  /**
   * A place in the level where a box of this size overlaps no solid: on the spawn, or without one on the level's
   * centre, or else as near as can be found. It is `null` if there is no room.
   */
  start(size: number | VectorLike): Rect | null;
  /** The column and row of the cell at a point, in any orientation. That may be outside the map. */
  cellAt(point: VectorLike): [col: number, row: number];
  /** The middle of a cell, in the world's pixels. */
  cellCenter(col: number, row: number): Vector;
}

/** The levels of an LDtk world or a Tiled `.world`, each in its place. */
export interface WorldMap<Tag = unknown> {
  /** The bodies of all the levels. */
  world: World<Tag | string>;
  /** The levels, by name. */
  levels: Record<string, Level<Tag>>;
  /** The box around them all. */
  rect: Rect;
  /** The best of their spawns. */
  spawn: Rect | null;
  /** The findings of all the levels, added up, with their warnings and the doubts of the whole. */
  report: Report;
  /** The first level whose box holds a point. A box holds its top and left edges. */
  at(point: VectorLike): Level<Tag> | null;
  /** As a level's `start`, in the level that has the spawn, or else in the first. */
  start(size: number | VectorLike): Rect | null;
}

/**
 * Loads a Tiled map, or a level of an LDtk project. Each of the report's warnings goes to `console.warn`.
 *
 * A browser fetches its files. Node reads them from the disk, unless the path is a URL of the web.
 */
export function loadLevel<Tag = unknown>(path: string | Url, options?: LevelOptions): Promise<Level<Tag>>;
/**
 * Loads a level whose files `read` gives. It is called once with `path`, and once for each other file that is needed,
 * with a path that is joined to the folder of the file that names it. What it throws is the error's `cause`.
 */
export function loadLevel<Tag = unknown>(
  path: string,
  read: (path: string) => FileContents | Promise<FileContents>,
  options?: LevelOptions,
): Promise<Level<Tag>>;
/** Loads a level whose files `read` gives, each by its URL. */
export function loadLevel<Tag = unknown>(
  url: Url,
  read: (url: Url) => FileContents | Promise<FileContents>,
  options?: LevelOptions,
): Promise<Level<Tag>>;
export async function loadLevel(path: unknown, second?: unknown, third?: LevelOptions): Promise<Level> {
  const [read, options] = readerAndOptions(second, third);
  const files = new Files(path, read);
  const wanted = check.optional(check.options(options, [...OPTIONS, "level"]).level, check.text, "level");
  const raw = await rawOptions(files, options, wanted === undefined ? undefined : [wanted]);
  const loaded = oneLevel((await finish((await readers()).RawLoader.level(files.first, raw), files)) as LevelRows);
  warn(files.first, loaded.report.warnings);
  return loaded;
}

/**
 * Loads an LDtk world's levels of one depth, or the maps of a Tiled `.world`, into one world. Files are read as by
 * `loadLevel`.
 *
 * Only Node can list a folder. Elsewhere, the patterns of a `.world` are matched against the file names in `levels`.
 */
export function loadWorld<Tag = unknown>(path: string | Url, options?: WorldOptions): Promise<WorldMap<Tag>>;
/** Loads a world whose files `read` gives. */
export function loadWorld<Tag = unknown>(
  path: string,
  read: (path: string) => FileContents | Promise<FileContents>,
  options?: WorldOptions,
): Promise<WorldMap<Tag>>;
/** Loads a world whose files `read` gives, each by its URL. */
export function loadWorld<Tag = unknown>(
  url: Url,
  read: (url: Url) => FileContents | Promise<FileContents>,
  options?: WorldOptions,
): Promise<WorldMap<Tag>>;
export async function loadWorld(path: unknown, second?: unknown, third?: WorldOptions): Promise<WorldMap> {
  const [read, options] = readerAndOptions(second, third);
  const files = new Files(path, read);
  const given = check.options(options, [...OPTIONS, "depth", "levels"]);
  const levels = check.optional(given.levels, names, "levels");
  const depth = check.optional(given.depth, check.signed, "depth");
  const raw = await rawOptions(files, given, levels, depth, read ? undefined : await filesBeside(path as string | URL));
  const loaded = worldMap((await finish((await readers()).RawLoader.world(files.first, raw), files)) as WorldRows);
  warn(files.first, loaded.report.warnings);
  return loaded;
}

const OPTIONS = ["solid", "hitbox", "bounds", "oneWay", "sensors", "exclude", "project"] as const;

async function rawOptions(
  files: Files,
  given: Omit<LevelOptions, "level">,
  levels?: string[],
  depth?: number,
  folder?: string[],
): Promise<RawLevelOptions> {
  const { solid = [], oneWay = [], sensors = [], exclude = [], hitbox = "tile", bounds = false } = given;
  const project = files.named(given.project, "project");
  const sensed: [string, number?][] =
    check.isPlain(sensors) && !check.isSeveral(sensors)
      ? Object.entries(sensors).map(([name, bits]) => [name, check.bits(bits, "each value in sensors")])
      : names(sensors, "sensors").map((name) => [name]);
  const rest = [
    solid === false ? undefined : names(solid, "solid"),
    names(oneWay, "oneWay"),
    names(exclude, "exclude"),
    check.text(hitbox, "hitbox"),
    check.flag(bounds, "bounds"),
  ] as const;
  const raw = new (await readers()).RawLevelOptions(...rest);
  for (const [name, bits] of sensed) raw.sensor(name, bits);
  raw.pick(project, levels, depth, folder);
  return raw;
}
