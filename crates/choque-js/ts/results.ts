/** What a world's calls report. It is all ordinary JavaScript data, which stays valid and needs no freeing. */

import type { Side } from "./choices.js";
import { flatten, type Rect, type Vector, vector, type VectorLike } from "./geometry.js";
import type { Tags } from "./tags.js";
import { Tape } from "./tape.js";
import { deflect_by_step, deflect_by_steps } from "./wasm.js";

/** The id of a body in a world, and in the copies made of it since. It is never 0, and needs all 64 bits of a number. */
export type Body = number;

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
  /** Whether it began inside something, with no free place near, and so stayed where it was. */
  stuck: boolean;
  /** Whether it now rests on a surface no steeper than its `maxSlope`. */
  onFloor: boolean;
  /** Whether it now rests against a steeper surface, on either side. */
  onWall: boolean;
  /** Whether it now rests against a ceiling. */
  onCeiling: boolean;
  /** A velocity after what the actor hit: slid, reflected or stopped as the move was. */
  deflect(velocity: VectorLike): Vector;
}

/** The result of moving many actors. Each `index` is an actor's place in the call. */
export interface Moves<Tag = unknown> {
  /** Each actor's box after its move, as `x, y, w, h, x, y, w, h, …`. */
  rects: Float64Array;
  /** The hits of each in turn. */
  hits: (Hit<Tag> & { index: number })[];
  /** The bodies that each crossed in turn. */
  crossed: { index: number; body: Body }[];
  /** The indices of those that were stuck. */
  stuck: number[];
  /** Each actor's velocity after what it hit, as `vx, vy, vx, vy, …`. `velocities` holds vectors, or such numbers. */
  deflect(velocities: readonly VectorLike[] | ArrayLike<number>): Float64Array;
}

/** The actors that moving solids affected, each list in order of id. */
export interface Shoved {
  /** Those that rode on a moving solid. */
  carried: Body[];
  /** Those that a solid ran into. */
  pushed: Body[];
  /** Those that had no room left. Each stays flush with the obstacle. */
  crushed: Body[];
}

/** An actor entered or left a sensor that it notices. Either may have been removed since. */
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

/** A box, a polygon, a segment or a run of a mask's pixels, where it lies in the world. */
export interface Piece {
  /** Its corners, clockwise on the screen. A segment has two. */
  points: Vector[];
  /** The only face that blocks, if it is one-way. */
  oneWay: Side | null;
}

/** @internal */
export function readHit<Tag>(tape: Tape, tags: Tags<Tag>): Hit<Tag> {
  const body = tape.flag() ? tape.number() : null;
  const tag = body === null ? undefined : tags.get(body);
  const point = tape.vector();
  const normal = tape.vector();
  return { body, tag, point, normal, time: tape.number(), cell: tape.flag() ? tape.vector() : null };
}

/** @internal */
export class AllMoved<Tag> implements Moves<Tag> {
  rects: Float64Array;
  hits: (Hit<Tag> & { index: number })[];
  crossed: { index: number; body: Body }[];
  stuck: number[];
  readonly #count: number;
  readonly #steps: Float64Array;

  constructor(tape: Tape, tags: Tags<Tag>) {
    this.rects = tape.table(4);
    this.hits = tape.list(() => {
      const index = tape.number();
      const { body, tag, point, normal, time, cell } = readHit(tape, tags);
      return { index, body, tag, point, normal, time, cell };
    });
    this.crossed = tape.list(() => ({ index: tape.number(), body: tape.number() }));
    this.stuck = tape.numbers();
    this.#count = this.rects.length / 4;
    this.#steps = tape.table(4);
  }

  deflect(velocities: readonly VectorLike[] | ArrayLike<number>): Float64Array {
    const flat = flatten(velocities, "velocities", 2);
    if (flat.length !== 2 * this.#count)
      throw new Error(`the velocities: there are ${flat.length / 2} for ${this.#count} actors; give one for each`);
    return deflect_by_steps(this.#steps, flat);
  }
}

/** @internal */
export class Moved<Tag> implements Move<Tag> {
  rect: Rect;
  hits: Hit<Tag>[];
  crossed: Body[];
  stuck: boolean;
  onFloor: boolean;
  onWall: boolean;
  onCeiling: boolean;
  readonly #steps: [code: number, normalX: number, normalY: number][];

  constructor(tape: Tape, tags: Tags<Tag>) {
    this.rect = tape.rect();
    this.hits = tape.list(() => readHit(tape, tags));
    this.crossed = tape.numbers();
    this.stuck = tape.flag();
    this.onFloor = tape.flag();
    this.onWall = tape.flag();
    this.onCeiling = tape.flag();
    this.#steps = tape.list(() => [tape.number(), tape.number(), tape.number()]);
  }

  deflect(velocity: VectorLike): Vector {
    const start = vector(velocity, "the velocity");
    return this.#steps.reduce<Vector>((now, step) => new Tape(deflect_by_step(...step, ...now)).vector(), start);
  }
}
