/** The options of a move or a walk, as `src/motion.rs` takes them. */

import { bits, choice, flag, number, options as checkOptions } from "./check.js";
import { RESPONSES } from "./choices.js";
import type { Other, WalkOptions } from "./options.js";

export interface RawMoveOptions<Tag> {
  response: number;
  ask: ((other: Other<Tag>) => unknown) | undefined;
  stopAt: number;
  push: number;
  cornerNudge: number;
  stepUp: number;
  snapDown: number | undefined;
  dropThrough: boolean;
}

const MOVE_KEYS = ["response", "stopAt", "push", "cornerNudge"] as const;
const WALK_KEYS = ["stepUp", "snapDown", "cornerNudge", "dropThrough", "response", "stopAt", "push"] as const;

export const responseIndex = choice(RESPONSES);

const DEFAULTS = rawMoveOptions<unknown>({}, false);

export function rawMoveOptions<Tag>(options: WalkOptions<Tag> | undefined, walks: boolean): RawMoveOptions<Tag> {
  if (options === undefined) return DEFAULTS;
  checkOptions(options, walks ? WALK_KEYS : MOVE_KEYS);
  const { response = "slide", stopAt = 0, push = 0, cornerNudge = 0 } = options;
  const { stepUp = 0, snapDown, dropThrough = false } = options;
  const asks = typeof response === "function";
  return {
    response: asks ? 0 : responseIndex(response, "response"),
    ask: asks ? response : undefined,
    stopAt: bits(stopAt, "stopAt"),
    push: bits(push, "push"),
    cornerNudge: number(cornerNudge, "cornerNudge"),
    stepUp: number(stepUp, "stepUp"),
    snapDown: snapDown === undefined ? undefined : number(snapDown, "snapDown"),
    dropThrough: flag(dropThrough, "dropThrough"),
  };
}
