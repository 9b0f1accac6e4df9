/** From the rows that the readers' `level.rs` makes to a level's objects. */

import { Body } from "./body.js";
import * as check from "./check.js";
import type { RawLayout } from "./generated/choque_js_readers.js";
import { type Rect, rect as toNumbers, size as toSize, type Vector, vector } from "./geometry.js";
import type { Finding, Level, LevelLayer, LevelObject, LevelTile, Property, Report, WorldMap } from "./level.js";
import { reworded } from "./loader.js";
import type { RawIds } from "./readers.js";
import { World } from "./world.js";

type RawRect = [x: number, y: number, w: number, h: number];
type RawMembers = [name: string, value: RawProperty][];
type RawProperty = null | boolean | number | string | ["class", RawMembers] | ["list", RawProperty[]];
type RawTiles = [id: number, className: string, RawMembers][];
type RawLayer = [className: string, RawMembers, sensors: bigint[], table: number, body?: bigint, ids?: RawIds];
type RawObject = [
  id: number,
  name: string,
  className: string,
  layer: string,
  place: [RawRect, points: Vector[], rotation: number],
  RawMembers,
  body?: bigint,
  tile?: number,
  iid?: string,
];
type RawFinding = [layer: string, rule: string, oneWay: boolean, sensor: boolean, tiles: number, objects: number];
type RawReport = [RawFinding[], warnings: string[], leftOut: string[], words: string];
type RawWorld = [saved: Uint8Array, names: [bigint, string?][]];
type RawLevel = [
  identity: [name: string, depth: number, neighbors: string[], levels: string[]],
  objects: RawObject[],
  layers: [name: string, RawLayer][],
  table: number,
  places: [size: Vector, origin: Vector, tileSize: Vector, position?: Vector],
  layout: RawLayout,
  spawn: RawRect | undefined,
  report: RawReport,
];
export type LevelRows = [RawWorld, RawLevel, tables: RawTiles[]];
export type WorldRows = [
  RawWorld,
  RawLevel[],
  tables: RawTiles[],
  RawRect,
  spawn: RawRect | undefined,
  first: string,
  RawReport,
];
type Table = Map<number, LevelTile>;

const ID_BITS = 2 ** 28 - 1;
const SOLIDS = { kinds: "solid" } as const;

export function oneLevel([raw, rows, tables]: LevelRows): Level {
  return level(rows, world(raw), tables.map(table));
}

export function worldMap([raw, rows, rawTables, box, spawn, first, found]: WorldRows): WorldMap {
  const [shared, tables] = [world(raw), rawTables.map(table)];
  const all = rows.map((row) => level(row, shared, tables));
  const levels = Object.fromEntries(all.map((each) => [each.name, each]));
  return {
    world: shared,
    levels,
    rect: rect(box),
    spawn: spawn ? rect(spawn) : null,
    report: report(found),
    at(point) {
      const [x, y] = vector(point, "the point");
      return all.find(({ rect }) => rect.x <= x && x < rect.x + rect.w && rect.y <= y && y < rect.y + rect.h) ?? null;
    },
    start: levels[first].start,
  };
}

function world([saved, names]: RawWorld): World {
  const loaded = World.fromBytes(saved);
  for (const [body, name] of names) loaded.setTag(Body.fromInt(body), name);
  return loaded;
}

function level(raw: RawLevel, world: World, tables: Table[]): Level {
  const [[name, depth, neighbors, levels], objects, layers, usual, places, layout, spawn, found] = raw;
  const [size, origin, tileSize, position] = places;
  const indices = new Map(layers.map(([name, [, , , index]]) => [name, index]));
  const room = { isFree: (...box: RawRect) => world.query(box, SOLIDS).length === 0 };
  const made: Level = {
    world,
    name,
    objects: objects.map(object),
    layers: Object.fromEntries(layers.map(([name, raw]) => [name, layer(raw)])),
    size,
    origin,
    rect: rect([...origin, ...size]),
    tileSize,
    spawn: spawn ? rect(spawn) : null,
    levels,
    position: position ?? null,
    depth,
    neighbors,
    report: report(found),
    tile(id, name) {
      const index = name === undefined ? usual : indices.get(name);
      if (index === undefined) check.refuse("the layer", "the name of one of the level's layers", name);
      return tables[index].get(check.bits(id, "the id") & ID_BITS) ?? { class: "", properties: {} };
    },
    start(wanted) {
      const near = made.spawn ? Float64Array.from(toNumbers(made.spawn, "the spawn")) : undefined;
      const place = layout.start(near, ...toSize(wanted, "the size"), room) as RawRect | undefined;
      return place ? rect(place) : null;
    },
    cellAt: (point) => layout.cellAt(...vector(point, "the point")) as Vector,
    cellCenter: (col, row) => layout.cellCenter(check.signed(col, "col"), check.signed(row, "row")) as Vector,
  };
  return made;
}

function report([found, warnings, leftOut, words]: RawReport): Report {
  const findings = found.map(([layer, rule, oneWay, sensor, tiles, objects]): Finding => ({
    layer,
    rule,
    oneWay,
    sensor,
    tiles,
    objects,
  }));
  return Object.defineProperty({ findings, warnings: warnings.map(reworded), leftOut }, "toString", {
    value: () => reworded(words),
  });
}

function table(tiles: RawTiles): Table {
  return new Map(tiles.map(([id, className, raw]) => [id, { class: className, properties: members(raw) }]));
}

function layer([className, properties, sensors, , body, cells]: RawLayer): LevelLayer {
  let ids: Uint32Array[] | undefined;
  return {
    class: className,
    properties: members(properties),
    body: body ? Body.fromInt(body) : null,
    sensors: sensors.map(Body.fromInt),
    get ids() {
      return cells ? (ids ??= rows(cells)) : null;
    },
  };
}

function rows(raw: RawIds): Uint32Array[] {
  const [cells, width] = [raw.cells(), raw.width()];
  raw.free();
  return Array.from({ length: cells.length / width }, (_, row) => cells.subarray(row * width, (row + 1) * width));
}

function rect([x, y, w, h]: RawRect): Rect {
  return { x, y, w, h };
}

function object([id, name, className, layer, [box, points, rotation], raw, body, tile, iid]: RawObject): LevelObject {
  return {
    id,
    iid: iid ?? null,
    name,
    class: className,
    layer,
    rect: rect(box),
    points,
    rotation,
    tile: tile ?? null,
    properties: members(raw),
    body: body ? Body.fromInt(body) : null,
  };
}

function members(raw: RawMembers): Record<string, Property> {
  return Object.fromEntries(raw.map(([name, value]) => [name, property(value)]));
}

function property(raw: RawProperty): Property {
  if (!Array.isArray(raw)) return raw;
  return raw[0] === "class" ? members(raw[1]) : raw[1].map(property);
}
