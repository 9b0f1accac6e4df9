/** From the rows that the readers' `level.rs` makes to a level's objects. */

import { Body } from "./body.js";
import * as check from "./check.js";
import type { Rect, Vector } from "./geometry.js";
import type { Finding, Level, LevelLayer, LevelObject, LevelTile, Property, Report } from "./level.js";
import { reworded } from "./loader.js";
import type { RawIds } from "./readers.js";
import { World } from "./world.js";

type RawRect = [x: number, y: number, w: number, h: number];
type RawMembers = [name: string, value: RawProperty][];
type RawProperty = null | boolean | number | string | ["class", RawMembers] | ["list", RawProperty[]];
type RawTiles = [id: number, className: string, RawMembers][];
type RawLayer = [className: string, RawMembers, sensors: bigint[], body?: bigint, ids?: RawIds, tiles?: RawTiles];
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
export type RawLevel = [
  saved: Uint8Array,
  names: [bigint, string?][],
  objects: RawObject[],
  layers: [name: string, RawLayer][],
  tiles: RawTiles,
  places: [size: Vector, origin: Vector, tileSize: Vector, position?: Vector],
  spawn: RawRect | undefined,
  levels: string[],
  report: RawReport,
];

const ID_BITS = 2 ** 28 - 1;

export function level<Tag>([saved, names, objects, layers, tiles, places, spawn, levels, found]: RawLevel): Level<Tag> {
  const [size, origin, tileSize, position] = places;
  const world = World.fromBytes<Tag | string>(saved);
  for (const [body, name] of names) world.setTag(Body.fromInt(body), name);
  const usual = table(tiles);
  const tables = new Map(layers.map(([name, [, , , , , own]]) => [name, own ? table(own) : usual]));
  const tile = (id: number, name?: string): LevelTile => {
    const known = name === undefined ? usual : tables.get(name);
    if (!known) check.refuse("the layer", "the name of one of the level's layers", name);
    return known.get(check.bits(id, "the id") & ID_BITS) ?? { class: "", properties: {} };
  };
  return {
    world,
    objects: objects.map(object),
    layers: Object.fromEntries(layers.map(([name, raw]) => [name, layer(raw)])),
    size,
    origin,
    tileSize,
    spawn: spawn ? rect(spawn) : null,
    levels,
    position: position ?? null,
    report: report(found),
    tile,
  };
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

function table(tiles: RawTiles): Map<number, LevelTile> {
  return new Map(tiles.map(([id, className, raw]) => [id, { class: className, properties: members(raw) }]));
}

function layer([className, properties, sensors, body, cells]: RawLayer): LevelLayer {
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
