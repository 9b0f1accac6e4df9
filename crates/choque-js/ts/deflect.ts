/** The `deflect` of each result. A result keeps the surfaces that were met as numbers, and the library applies them. */

import { ResultReader } from "./buffer.js";
import * as check from "./check.js";
import { flatten, type Vector, vector, type VectorLike } from "./geometry.js";
import type { DeflectOptions } from "./options.js";
import { deflect_by_step, deflect_by_surface, deflect_crowd, failure } from "./wasm.js";

const KEYS = ["bounce", "friction"] as const;
const SHOVE_KEYS = [...KEYS, "dt"] as const;
/** A surface that does nothing, with which the library still checks the options. */
const NO_SURFACE = [4, 0, 0, 0, 0];

const reader = new ResultReader(0);

/** The surfaces of one move, with a code and a normal for each. */
export class Steps {
  static readonly NONE = new Steps([]);
  /** Most moves meet the same few floors and walls, and so share their steps by the library's key. */
  static readonly #shared = new Map<number, Steps>();

  readonly #numbers: number[];
  #deflect: ((velocity: VectorLike, options?: DeflectOptions) => Vector) | undefined;

  private constructor(numbers: number[]) {
    this.#numbers = numbers;
  }

  static read(result: ResultReader): Steps {
    const key = result.number() | 0;
    let steps = Steps.#shared.get(key);
    if (steps) return steps;
    steps = new Steps(result.row(3 * result.number()));
    if (key >= 0) Steps.#shared.set(key, steps);
    return steps;
  }

  get deflect(): (velocity: VectorLike, options?: DeflectOptions) => Vector {
    return (this.#deflect ??= this.#deflected.bind(this));
  }

  #deflected(velocity: VectorLike, options?: DeflectOptions): Vector {
    const steps = this.#numbers;
    if (options !== undefined) return bySurfaces(steps, 3, velocity, check.options(options, KEYS));
    const now = vector(velocity, "the velocity");
    for (let at = 0; at < steps.length; at += 3)
      update(now, deflect_by_step(steps[at], steps[at + 1], steps[at + 2], now[0], now[1]));
    return now;
  }
}

/** `steps` has an actor's id, a code, a normal and a move for each surface. */
export function deflectShoved(
  steps: number[],
  actor: unknown,
  velocity: VectorLike,
  options: DeflectOptions & { dt?: number } = {},
): Vector {
  const id = check.body(actor, "the actor");
  const own = [];
  for (let at = 0; at < steps.length; at += 6) if (steps[at] === id) own.push(...steps.slice(at + 1, at + 6));
  return bySurfaces(own, 5, velocity, check.options(options, SHOVE_KEYS));
}

export function deflectCrowd(
  steps: Float64Array,
  count: number,
  velocities: unknown,
  options: DeflectOptions = {},
): Float64Array {
  const flat = flatten(velocities, "velocities", 2);
  if (flat.length !== 2 * count)
    throw new Error(`the velocities: there are ${flat.length / 2} for ${count} actors; give one for each`);
  const { bounce, friction = 0 } = check.options(options, KEYS);
  return deflect_crowd(steps, flat, check.optional(bounce, check.number, "bounce"), check.number(friction, "friction"));
}

/** Each surface is a code and a normal, and then its move if the `width` is 5. */
function bySurfaces(
  surfaces: number[],
  width: 3 | 5,
  velocity: VectorLike,
  { bounce, friction = 0, dt = 1 }: DeflectOptions & { dt?: number },
): Vector {
  const now = vector(velocity, "the velocity");
  check.optional(bounce, check.number, "bounce");
  check.number(friction, "friction");
  check.number(dt, "dt");
  const rows = surfaces.length > 0 ? surfaces : NO_SURFACE;
  for (let at = 0; at + width <= rows.length; at += width) {
    const dx = width === 5 ? rows[at + 3] : 0;
    const dy = width === 5 ? rows[at + 4] : 0;
    const after = deflect_by_surface(
      rows[at],
      rows[at + 1],
      rows[at + 2],
      dx,
      dy,
      now[0],
      now[1],
      bounce,
      friction,
      dt,
    );
    if (after === 0) throw failure();
    if (rows === surfaces) update(now, after);
  }
  return now;
}

function update(velocity: Vector, address: number): void {
  velocity[0] = reader.seek(address).number();
  velocity[1] = reader.number();
}
