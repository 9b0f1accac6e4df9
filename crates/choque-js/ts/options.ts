/** The options of a world's calls. */

import * as check from "./check.js";
import { type Kind, KINDS, type Response, type Side } from "./choices.js";
import type { VectorLike } from "./geometry.js";
import type { Body } from "./body.js";

/** The options of a sensor. */
export interface SensorOptions<Tag = unknown> {
  /** Shifts the shape. */
  at?: VectorLike | null;
  /** The layers that it is on, one for each of 32 bits. The default is 1. */
  layers?: number;
  /** Any value of your own, which comes back in hits and events. */
  tag?: Tag;
  /** The body that it follows, and from whose corner it is placed. */
  on?: Body | null;
  /** The only layers that it senses, with the riding sensors on them. The default is all actors and no sensors. */
  collidesWith?: number | null;
}

/** The options of a solid. */
export interface SolidOptions<Tag = unknown> {
  /** Shifts the shape. */
  at?: VectorLike | null;
  /** The layers that it is on, one for each of 32 bits. The default is 1. */
  layers?: number;
  /** Any value of your own, which comes back in hits and events. */
  tag?: Tag;
  /** Makes it block only what enters through this face. */
  oneWay?: Side | null;
}

/** The options of an actor. */
export interface ActorOptions<Tag = unknown> {
  /** Whether it blocks other actors. By default they cross it. */
  blocks?: boolean;
  /** The layers that it is on, one for each of 32 bits. The default is 1. */
  layers?: number;
  /** The layers whose bodies it notices. The default is all. */
  collidesWith?: number;
  /** The steepest surface that is floor to it, as rise over run. The default is 1, which is 45°. */
  maxSlope?: number;
  /** The side of it that gravity pulls, as in `setDown`. The default is `bottom`. */
  down?: Side;
  /** A body that it never notices, and that never notices it, as with a bullet and its shooter. */
  owner?: Body | null;
  /** Any value of your own, which comes back in hits and events. */
  tag?: Tag;
}

/** The body that a response function is asked about, or the world's bounds. */
export interface Other<Tag = unknown> {
  /** Its id; `null` for the bounds. */
  body: Body | null;
  /** Its tag; `null` for the bounds. */
  tag: Tag | null | undefined;
  /** The layers that it is on; 0 for the bounds. */
  layers: number;
}

/** The options of `moveBy` and `moveActors`. */
export interface MoveOptions<Tag = unknown> {
  /**
   * What to do at each body. The default is `slide`.
   *
   * A function is asked at most once a move about each body and about the bounds, perhaps when they are only near the
   * path. It may read the world, which is as it was before that move, but not change it. If it throws, nothing moves.
   */
  response?: Response | ((other: Other<Tag>) => Response);
  /** The move ends with a hit at any noticed body on these layers. One that is overlapped at the start is hit at once. */
  stopAt?: number;
  /** Blocking actors on these layers give way, in chains, as far as there is room. */
  push?: number;
  /** Seen from above: if a sideways shift of up to this much frees a blocked move, the move is spent on that. */
  cornerNudge?: number;
}

/** The options of `moveSolids`. */
export interface SolidsOptions {
  /** Blocking actors on these layers, all by default, give way to those pushed or carried. The rest are obstacles. */
  push?: number;
  /** Whether actors ride on what they stand on. The default is true; turn it off for a game seen from above. */
  carry?: boolean;
}

/** The options of `turn`. */
export interface TurnOptions extends SolidsOptions {
  /** The pivot, or else the centre of the body's box as it was added. A riding sensor's is from its host's corner. */
  about?: VectorLike | null;
}

/** The options of a `deflect`. */
export interface DeflectOptions {
  /** Each hit reflects the speed into its surface and keeps this share of it, whatever the response was. Above 1 it is a bumper. */
  bounce?: number;
  /** From the speed along a surface, a hit takes this share of that speed or of the speed into it, whichever is less. */
  friction?: number;
}

/** The options of `walk` and `walkActors`. Distances are in pixels. */
export interface WalkOptions<Tag = unknown> {
  /** From the floor, climb a ledge up to this high that has room above it. */
  stepUp?: number;
  /** From the floor, also go down steps up to this high. Without it a walk stays on slopes; 0 leaves every crest. */
  snapDown?: number;
  /** Shift a jump sideways by up to this much to pass a ceiling's corner. */
  cornerNudge?: number;
  /** Fall through solids that are one-way from the top. */
  dropThrough?: boolean;
  /** As for `moveBy`, but a walk can't bounce. */
  response?: Response | ((other: Other<Tag>) => Response);
  /** As for `moveBy`. */
  stopAt?: number;
  /** As for `moveBy`, but only sideways. What is pushed is walked, and carries its riders. */
  push?: number;
}

/** Which bodies a query or cast sees. */
export interface Filter {
  /** Only bodies on one of these layers. The default is all. */
  layers?: number;
  /** Only bodies of these kinds. The default is all for a query, and solids and actors for a cast. */
  kinds?: Kind | readonly Kind[] | Iterable<Kind> | null;
  /** Not these bodies, such as the one that is looking. */
  ignore?: Body | readonly Body[] | Float64Array | Iterable<Body> | null;
}

/** The options of `query`. */
export interface QueryOptions extends Filter {
  /** Shifts the shape. */
  at?: VectorLike | null;
}

/** The options of `visible`. Only solids are in the way, unless it is given `kinds`. */
export interface SightOptions extends Filter {
  /** The direction of the middle of the cone, of any length. */
  facing?: VectorLike | null;
  /** The cone's whole width in degrees. Less than 360, the default, needs `facing`. */
  angle?: number;
}

/** The options of `path` and `steer`. Only solids are in the way, unless they are given `kinds`. */
export interface PathOptions extends Filter {
  /** How far apart the places of the search are: half a tile, or with no tiles half the actor's shorter side. */
  cell?: number;
}

/** @internal */
export const FILTER_KEYS = ["layers", "kinds", "ignore"] as const;
const DEFAULT = -1;
const kindIndex = check.choice(KINDS);

/**
 * A filter as `src/query.rs` takes it.
 * @internal
 */
export function rawFilter<F extends Filter>(
  filter: F | undefined,
  keys: readonly (keyof F & string)[] = FILTER_KEYS,
): Float64Array | undefined {
  if (filter === undefined) return undefined;
  const { layers, kinds, ignore } = check.options(filter, keys);
  const ignored = typeof ignore === "number" ? [ignore] : (check.nullable(ignore, check.bodies, "ignore") ?? []);
  const raw = new Float64Array(2 + ignored.length);
  raw[0] = check.optional(layers, check.bits, "layers") ?? DEFAULT;
  raw[1] = check.nullable(kinds, kindBits, "kinds") ?? DEFAULT;
  for (let at = 0; at < ignored.length; at++) raw[2 + at] = ignored[at];
  return raw;
}

function kindBits(kinds: unknown, what: string): number {
  return [...(typeof kinds === "string" ? [kinds] : check.several(kinds, what))].reduce<number>(
    (bits, kind) => bits | (1 << kindIndex(kind, "a kind")),
    0,
  );
}
