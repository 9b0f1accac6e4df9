/** What a world's calls report. It is all ordinary JavaScript data, which stays valid and needs no freeing. */

import type { Body } from "./body.js";
import * as check from "./check.js";
import type { Side } from "./choices.js";
import { flatten, type Rect, type Vector, vector, type VectorLike } from "./geometry.js";
import type { DeflectOptions } from "./options.js";
import type { Tags } from "./tags.js";
import { ResultReader } from "./buffer.js";
import { deflect_by_step, deflect_by_steps } from "./wasm.js";

/** One impact. */
export interface Hit<Tag = unknown> {
  /** The body that was hit; `null` for the world's bounds. */
  body: Body | null;
  /** That body's tag. */
  tag: Tag | undefined;
  /** Where they touch. Where two faces meet, it is the middle of the stretch that they share. */
  point: Vector;
  /** The surface's unit normal, toward the mover. */
  normal: Vector;
  /** When it happened, as a fraction of the whole move. */
  time: number;
  /** The column and row of the tile or pixel that was hit. */
  cell: [col: number, row: number] | null;
}

/** Where an actor ended, and what it met. */
export interface Move<Tag = unknown> {
  /** The actor's box now. */
  rect: Rect;
  /** What blocked it, in order of time and then of id. */
  hits: Hit<Tag>[];
  /** The sensors, and other bodies that didn't block, that it overlapped on the way, in order of meeting. */
  crossed: Body[];
  /** The actors that gave way to it, in order of id. Their riders are not listed. */
  pushed: Body[];
  /** Whether it began inside a solid, with no free place near, and so stayed where it was. */
  stuck: boolean;
  /** Whether it now rests on a surface no steeper than its `maxSlope`, or between walls that hold it up. */
  onFloor: boolean;
  /** Whether it now rests against a steeper surface, on either side. */
  onWall: boolean;
  /** Whether it now rests against a ceiling. */
  onCeiling: boolean;
  /** A velocity after what the actor hit: slid, reflected or stopped as the move was. */
  deflect(velocity: VectorLike, options?: DeflectOptions): Vector;
}

/** The result of moving many actors. Each `index` is an actor's place in the call. */
export interface Moves<Tag = unknown> {
  /** Each actor's box after its move, as `x, y, w, h, x, y, w, h, …`. */
  rects: Float64Array;
  /** The hits of each in turn. */
  hits: (Hit<Tag> & { index: number })[];
  /** The bodies that each crossed in turn, without the call's own members that have the same `layers` as it. */
  crossed: { index: number; body: Body }[];
  /** The actors that gave way to each in turn. */
  pushed: { index: number; body: Body }[];
  /** The indices of those that were stuck. */
  stuck: number[];
  /** Whether each rests on a floor after its move. */
  onFloor: boolean[];
  /** Whether each rests against a wall. */
  onWall: boolean[];
  /** Whether each rests against a ceiling. */
  onCeiling: boolean[];
  /**
   * Each actor's velocity after what it hit, as `vx, vy, vx, vy, …`. `velocities` holds vectors, or such numbers.
   *
   * A hit on another member slows an actor only to that member's pace. With a bounce, the two trade speed as equal masses.
   */
  deflect(
    velocities: readonly VectorLike[] | ArrayLike<number> | Iterable<VectorLike>,
    options?: DeflectOptions,
  ): Float64Array;
}

/** The actors that moving or turning solids affected, each list in order of id. */
export interface Shoved {
  /** Those that rode on a moving solid, or on an actor that was carried or pushed. */
  carried: Body[];
  /** Those that a solid ran into, or that such an actor pushed in turn. */
  pushed: Body[];
  /** Those that had no room left. Each stays flush with the obstacle. */
  crushed: Body[];
  /**
   * An actor's velocity after the surfaces that pushed or carried it, as a paddle gives a ball its speed. A surface's
   * own velocity is its move over `dt`, which is 1 by default.
   */
  deflect(actor: Body, velocity: VectorLike, options?: DeflectOptions & { dt?: number }): Vector;
}

/** An actor, or a riding sensor, entered or left a sensor. Either may have been removed since. */
export interface SensorEvent<Tag = unknown> {
  /** Whether the overlap began or ended. */
  kind: "enter" | "exit";
  /** The sensor's id. */
  sensor: Body;
  /** The actor's id. */
  actor: Body;
  /** The sensor's tag. */
  sensorTag: Tag | undefined;
  /** The actor's tag. */
  actorTag: Tag | undefined;
}

/** The closest body to a point. */
export interface Nearest<Tag = unknown> {
  /** Its id. */
  body: Body;
  /** Its tag. */
  tag: Tag | undefined;
  /** Its closest point, which is the point asked about if that is inside it. */
  point: Vector;
  /** How far away that is. */
  distance: number;
}

/** A box, a polygon, a segment or a run of a mask's pixels, where it lies in the world. */
export interface Piece {
  /** Its corners, clockwise on the screen. A segment has two. */
  points: Vector[];
  /** The only face that blocks, if it is one-way. */
  oneWay: Side | null;
}

function readHit<Tag>(result: ResultReader, tags: Tags<Tag>): Hit<Tag> {
  const id = result.number();
  const body = Number.isNaN(id) ? null : id;
  const tag = body === null ? undefined : tags.get(body);
  const point = result.vector();
  const normal = result.vector();
  const time = result.number();
  const col = result.number();
  const row = result.number();
  return { body, tag, point, normal, time, cell: Number.isNaN(col) ? null : [col, row] };
}

/** @internal */
export function readHits<Tag>(result: ResultReader, tags: Tags<Tag>): Hit<Tag>[] {
  const hits = new Array<Hit<Tag>>(result.number());
  for (let at = 0; at < hits.length; at++) hits[at] = readHit(result, tags);
  return hits;
}

/** @internal */
export function readIndexedHit<Tag>(result: ResultReader, tags: Tags<Tag>): Hit<Tag> & { index: number } {
  const index = result.number();
  const { body, tag, point, normal, time, cell } = readHit(result, tags);
  return { index, body, tag, point, normal, time, cell };
}

/** @internal */
export class AllMoved<Tag> implements Moves<Tag> {
  rects: Float64Array;
  hits: (Hit<Tag> & { index: number })[];
  crossed: { index: number; body: Body }[];
  pushed: { index: number; body: Body }[];
  stuck: number[];
  onFloor: boolean[];
  onWall: boolean[];
  onCeiling: boolean[];
  readonly #count: number;
  readonly #steps: Float64Array;

  constructor(result: ResultReader, tags: Tags<Tag>) {
    this.rects = result.table(4);
    this.hits = result.list(() => readIndexedHit(result, tags));
    this.crossed = result.list(() => ({ index: result.number(), body: result.number() }));
    this.pushed = result.list(() => ({ index: result.number(), body: result.number() }));
    this.stuck = result.numbers();
    this.onFloor = result.list(() => result.flag());
    this.onWall = result.list(() => result.flag());
    this.onCeiling = result.list(() => result.flag());
    this.#count = this.rects.length / 4;
    this.#steps = result.table(5);
  }

  /** Private fields can't be read through a proxy, and this tells Vue to make none. */
  get __v_skip(): boolean {
    return true;
  }

  get deflect(): Moves["deflect"] {
    return (velocities, options) => {
      const flat = flatten(velocities, "velocities", 2);
      if (flat.length !== 2 * this.#count)
        throw new Error(`the velocities: there are ${flat.length / 2} for ${this.#count} actors; give one for each`);
      return deflectAll(this.#steps, 5, flat, options);
    };
  }
}

/** @internal */
export class Moved<Tag> implements Move<Tag> {
  // Fields that are only declared are set once, not twice.
  declare rect: Rect;
  declare hits: Hit<Tag>[];
  declare crossed: Body[];
  declare pushed: Body[];
  declare stuck: boolean;
  declare onFloor: boolean;
  declare onWall: boolean;
  declare onCeiling: boolean;
  /** A code and a normal for each. */
  readonly #steps: number[] | null;

  constructor(result: ResultReader, tags: Tags<Tag>) {
    this.rect = result.rect();
    const flags = result.number() | 0;
    this.hits = flags ? readHits(result, tags) : [];
    this.crossed = flags ? result.numbers() : [];
    this.pushed = flags ? result.numbers() : [];
    this.stuck = (flags & 1) !== 0;
    this.onFloor = (flags & 2) !== 0;
    this.onWall = (flags & 4) !== 0;
    this.onCeiling = (flags & 8) !== 0;
    this.#steps = flags ? result.row(3) : null;
  }

  get __v_skip(): boolean {
    return true;
  }

  // A getter gives a function that works apart from its object, and leaves the result free to be cloned.
  get deflect(): Move["deflect"] {
    const steps = this.#steps;
    return steps ? (velocity, options) => deflected(velocity, options, steps) : deflected;
  }
}

/** @internal */
export function readShoved(result: ResultReader): Shoved {
  const lists = { carried: result.numbers(), pushed: result.numbers(), crushed: result.numbers() };
  const steps = result.table(7);
  const deflect: Shoved["deflect"] = (actor, velocity, options) => {
    const [id, own] = [check.body(actor, "the actor"), [] as number[]];
    for (let at = 0; at < steps.length; at += 7) if (steps[at] === id) own.push(0, ...steps.subarray(at + 1, at + 7));
    return deflectOne(own, 7, velocity, options);
  };
  // It is not enumerable, so the result can be cloned and compared as plain data.
  return Object.defineProperty(lists, "deflect", { value: deflect }) as Shoved;
}

function deflectAll(
  steps: Float64Array,
  width: number,
  velocities: Float64Array,
  options: DeflectOptions & { dt?: number } = {},
): Float64Array {
  const {
    bounce,
    friction = 0,
    dt = 1,
  } = check.options(options, width === 7 ? ["bounce", "friction", "dt"] : ["bounce", "friction"]);
  const shares = [check.optional(bounce, check.number, "bounce"), check.number(friction, "friction")] as const;
  return deflect_by_steps(steps, width, velocities, ...shares, check.number(dt, "dt"));
}

function deflectOne(steps: number[], width: number, velocity: VectorLike, options?: DeflectOptions): Vector {
  const before = Float64Array.from(vector(velocity, "the velocity"));
  const after = deflectAll(Float64Array.from(steps), width, before, options);
  return [after[0], after[1]];
}

const NO_STEPS: number[] = [];

function deflected(velocity: VectorLike, options?: DeflectOptions, steps = NO_STEPS): Vector {
  if (options !== undefined) {
    const rows = [];
    for (let at = 0; at < steps.length; at += 3) rows.push(0, steps[at], steps[at + 1], steps[at + 2], -1);
    return deflectOne(rows, 5, velocity, options);
  }
  let now = vector(velocity, "the velocity");
  for (let at = 0; at < steps.length; at += 3)
    now = new ResultReader(deflect_by_step(steps[at], steps[at + 1], steps[at + 2], now[0], now[1])).vector();
  return now;
}
