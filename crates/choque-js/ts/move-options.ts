/** The options of a move or a walk, on their way to `src/motion.rs`. */

import { bits, choice, flag, number, options as checkOptions } from "./check.js";
import { RESPONSES } from "./choices.js";
import type { Other, WalkOptions } from "./options.js";
import { set_move_options } from "./wasm.js";

const MOVE_KEYS = ["response", "stopAt", "push", "cornerNudge"] as const;
const WALK_KEYS = [...MOVE_KEYS, "stepUp", "snapDown", "dropThrough"] as const;

export const responseIndex = choice(RESPONSES);
export const SLIDE = responseIndex("slide", "response");

/**
 * Checks the options and hands them to WebAssembly, all but the response, which it gives back.
 *
 * Call it just before the move: reading any other argument may run the user's code, which may move something else.
 */
export function sendMoveOptions<Tag>(
  options: WalkOptions<Tag>,
  walks: boolean,
): number | ((other: Other<Tag>) => unknown) {
  checkOptions(options, walks ? WALK_KEYS : MOVE_KEYS);
  const { response = "slide", stopAt = 0, push = 0, cornerNudge = 0 } = options;
  const { stepUp = 0, snapDown, dropThrough = false } = options;
  set_move_options(
    bits(stopAt, "stopAt"),
    bits(push, "push"),
    number(cornerNudge, "cornerNudge"),
    number(stepUp, "stepUp"),
    snapDown === undefined ? undefined : number(snapDown, "snapDown"),
    flag(dropThrough, "dropThrough"),
  );
  return typeof response === "function" ? response : responseIndex(response, "response");
}
