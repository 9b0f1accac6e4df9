/** Tiled and LDtk levels. */

import * as check from "./check.js";
import type { Hitbox } from "./choices.js";
import type { Rect, Vector } from "./geometry.js";
import type { Body } from "./body.js";
import { level, type RawLevel } from "./level-rows.js";
import { type FileContents, Files, readerAndOptions } from "./files.js";
import type { Url } from "./host.js";
import { finish, names, readers, warn } from "./loader.js";
import type { RawLoader } from "./readers.js";
import type { World } from "./world.js";

/**
 * The options of `loadLevel`.
 *
 * A name is a layer, object, class or true property, `Property=value` or `Layer=1..59`. With a final `?` it may match
 * nothing. `exclude` wins, then `sensors`, then `oneWay`.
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
  /** All of its objects, in the file's order. */
  objects: LevelObject[];
  /** The first layer of each name. */
  layers: Record<string, LevelLayer>;
  /** Its width and height in pixels. */
  size: Vector;
  /** Its top-left corner, which is `[0, 0]` unless the map is infinite. */
  origin: Vector;
  /** A tile's width and height. */
  tileSize: Vector;
  /** The box of the object that is most plainly called player, hero, spawn or start. */
  spawn: Rect | null;
  /** The names of an LDtk project's levels. */
  levels: string[];
  /** This level's corner in its LDtk world, if the world has a layout. */
  position: Vector | null;
  /** Which rule made what solid. */
  report: Report;
  /**
   * The class and properties of a tile id, whatever its flip bits. They are empty if it has none. LDtk numbers each
   * layer apart, so name the `layer`; the default is the first solid one.
   */
  tile(id: number, layer?: string): LevelTile;
}

/**
 * Loads an orthogonal Tiled map, or a level of an LDtk project. Each of the report's warnings goes to `console.warn`.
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
  const loaded = level((await finish(await start(files, options), files)) as RawLevel);
  warn(files.first, loaded.report.warnings);
  return loaded;
}

const OPTIONS = ["solid", "hitbox", "bounds", "oneWay", "sensors", "exclude", "project", "level"] as const;

async function start(files: Files, options: LevelOptions): Promise<RawLoader> {
  const given = check.options(options, OPTIONS);
  const { solid = [], oneWay = [], sensors = [], exclude = [], hitbox = "tile", bounds = false } = given;
  const project = files.named(given.project, "project");
  const wanted = check.optional(given.level, check.text, "level");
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
  const { RawLevelOptions, RawLoader } = await readers();
  const raw = new RawLevelOptions(...rest);
  for (const [name, bits] of sensed) raw.sensor(name, bits);
  return RawLoader.level(files.first, raw, project, wanted);
}
