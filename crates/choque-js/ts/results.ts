/** What a world's calls report. It is all ordinary JavaScript data, which stays valid and needs no freeing. */

import type { Body } from "./body.js";
import type { Side } from "./choices.js";
import { deflectCrowd, deflectShoved, Steps } from "./deflect.js";
import type { Rect, Vector, VectorLike } from "./geometry.js";
import type { DeflectOptions } from "./options.js";
import type { Tags } from "./tags.js";
import { resultNumbers, type ResultReader } from "./buffer.js";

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

const HIT_WIDTH = 8;
const [STUCK, ON_FLOOR, ON_WALL, ON_CEILING] = [1, 2, 4, 8];

function tagAt<Tag>(numbers: Float64Array, at: number, tags: Tags<Tag>): Tag | undefined {
  return Number.isNaN(numbers[at]) ? undefined : tags.get(numbers[at]);
}

function hitAt<Tag>(numbers: Float64Array, at: number, tag: Tag | undefined): Hit<Tag> {
  return {
    body: Number.isNaN(numbers[at]) ? null : numbers[at],
    tag,
    point: [numbers[at + 1], numbers[at + 2]],
    normal: [numbers[at + 3], numbers[at + 4]],
    time: numbers[at + 5],
    cell: Number.isNaN(numbers[at + 6]) ? null : [numbers[at + 6], numbers[at + 7]],
  };
}

function indexedHitAt<Tag>(numbers: Float64Array, at: number, ownTag: Tag | undefined): Hit<Tag> & { index: number } {
  const { body, tag, point, normal, time, cell } = hitAt(numbers, at + 1, ownTag);
  return { index: numbers[at], body, tag, point, normal, time, cell };
}

/** @internal */
export function readHits<Tag>(result: ResultReader, tags: Tags<Tag>): Hit<Tag>[] {
  const numbers = resultNumbers();
  const hits = new Array<Hit<Tag>>(result.number());
  for (let index = 0; index < hits.length; index++) {
    const at = result.take(HIT_WIDTH);
    hits[index] = hitAt(numbers, at, tagAt(numbers, at, tags));
  }
  return hits;
}

/** @internal */
export function readIndexedHit<Tag>(result: ResultReader, tags: Tags<Tag>): Hit<Tag> & { index: number } {
  const at = result.take(1 + HIT_WIDTH);
  return indexedHitAt(resultNumbers(), at, tagAt(resultNumbers(), at + 1, tags));
}

/** What a crowd's long lists are made from. The tags are those at the time of the call. */
interface Packed<Tag> {
  hits: Float64Array;
  tags: (Tag | undefined)[];
  flags: Uint8Array;
  steps: Float64Array;
  /** The lists that have been read or set. */
  made: Record<string, unknown>;
}

const PACKED = Symbol("packed");

/** A property that is copied, cloned and compared as any other, but made only when it is first read. */
function lazy(name: string, make: (packed: Packed<unknown>) => unknown): PropertyDescriptor {
  return {
    configurable: true,
    enumerable: true,
    get(this: AllMoved<unknown>) {
      const { made } = this[PACKED];
      return name in made ? made[name] : (made[name] = make(this[PACKED]));
    },
    set(this: AllMoved<unknown>, value: unknown) {
      this[PACKED].made[name] = value;
    },
  };
}

function lazyFlags(name: string, bit: number): PropertyDescriptor {
  return lazy(name, ({ flags }) => {
    const list = new Array<boolean>(flags.length);
    for (let at = 0; at < list.length; at++) list[at] = (flags[at] & bit) !== 0;
    return list;
  });
}

const LAZY_LISTS = Object.entries({
  hits: lazy("hits", ({ hits, tags }) => tags.map((tag, at) => indexedHitAt(hits, at * (1 + HIT_WIDTH), tag))),
  onFloor: lazyFlags("onFloor", ON_FLOOR),
  onWall: lazyFlags("onWall", ON_WALL),
  onCeiling: lazyFlags("onCeiling", ON_CEILING),
});

/** @internal */
export class AllMoved<Tag> implements Moves<Tag> {
  declare rects: Float64Array;
  declare crossed: { index: number; body: Body }[];
  declare pushed: { index: number; body: Body }[];
  declare stuck: number[];
  declare hits: (Hit<Tag> & { index: number })[];
  declare onFloor: boolean[];
  declare onWall: boolean[];
  declare onCeiling: boolean[];
  declare readonly [PACKED]: Packed<Tag>;

  constructor(result: ResultReader, allTags: Tags<Tag>) {
    this.rects = result.table(4);
    const hits = result.table(1 + HIT_WIDTH);
    const tags = new Array<Tag | undefined>(hits.length / (1 + HIT_WIDTH));
    for (let at = 0; at < tags.length; at++) tags[at] = tagAt(hits, at * (1 + HIT_WIDTH) + 1, allTags);
    this.crossed = result.list(() => ({ index: result.number(), body: result.number() }));
    this.pushed = result.list(() => ({ index: result.number(), body: result.number() }));
    this.stuck = result.numbers();
    const packed: Packed<Tag> = { hits, tags, flags: result.bytes(), steps: result.table(5), made: {} };
    Object.defineProperty(this, PACKED, { value: packed });
    for (const [name, property] of LAZY_LISTS) Object.defineProperty(this, name, property);
  }

  /** This tells Vue to make no proxy. */
  get __v_skip(): boolean {
    return true;
  }

  get deflect(): Moves["deflect"] {
    const { steps, flags } = this[PACKED];
    return (velocities, options) => deflectCrowd(steps, flags.length, velocities, options);
  }

  /** Node would print a lazy list as `[Getter/Setter]`. */
  [Symbol.for("nodejs.util.inspect.custom")](): object {
    return { ...this };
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
  readonly #steps: Steps;

  constructor(result: ResultReader, tags: Tags<Tag>) {
    this.rect = result.rect();
    const flags = result.number() | 0;
    this.hits = flags ? readHits(result, tags) : [];
    this.crossed = flags ? result.numbers() : [];
    this.pushed = flags ? result.numbers() : [];
    this.stuck = (flags & STUCK) !== 0;
    this.onFloor = (flags & ON_FLOOR) !== 0;
    this.onWall = (flags & ON_WALL) !== 0;
    this.onCeiling = (flags & ON_CEILING) !== 0;
    this.#steps = flags ? Steps.read(result) : Steps.NONE;
  }

  /** Private fields can't be read through a proxy, and this tells Vue to make none. */
  get __v_skip(): boolean {
    return true;
  }

  // A getter gives a function that works apart from its object, and leaves the result free to be cloned.
  get deflect(): Move["deflect"] {
    return this.#steps.deflect;
  }
}

/** @internal */
export function readShoved(result: ResultReader): Shoved {
  const lists = { carried: result.numbers(), pushed: result.numbers(), crushed: result.numbers() };
  const steps = result.row(6 * result.number());
  const deflect: Shoved["deflect"] = (actor, velocity, options) => deflectShoved(steps, actor, velocity, options);
  // It is not enumerable, so the result can be cloned and compared as plain data.
  return Object.defineProperty(lists, "deflect", { value: deflect }) as Shoved;
}
