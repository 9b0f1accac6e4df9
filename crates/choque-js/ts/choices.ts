/** The named choices. Each list has the order of its twin in `src/codes.rs`. */

/** What a body does: a solid blocks, an actor moves and a sensor notices. */
export type Kind = "solid" | "actor" | "sensor";

/** A side of a box, or the face of a one-way solid that blocks. Y grows down, so `top` has the least y. */
export type Side = "top" | "bottom" | "left" | "right";

/** What a mover does at a body. `cross` passes through and lists it in `crossed`; `ignore` only passes through. */
export type Response = "slide" | "stop" | "bounce" | "cross" | "ignore";

/** The point of a box that stays where it is when the box is resized. `down` is the side that gravity pulls. */
export type Anchor =
  "topLeft" | "top" | "topRight" | "left" | "center" | "right" | "bottomLeft" | "bottom" | "bottomRight" | "down";

/** What a tile with no shapes of its own blocks: its cell, the box around its opaque pixels, or those pixels. */
export type Hitbox = "tile" | "tight" | "pixel";

/** @internal */
export const KINDS: readonly Kind[] = ["solid", "actor", "sensor"];
/** @internal */
export const SIDES: readonly Side[] = ["top", "bottom", "left", "right"];
/** @internal */
export const RESPONSES: readonly Response[] = ["slide", "stop", "bounce", "cross", "ignore"];
/** @internal */
export const ANCHORS: readonly Anchor[] = [
  "topLeft",
  "top",
  "topRight",
  "left",
  "center",
  "right",
  "bottomLeft",
  "bottom",
  "bottomRight",
  "down",
];
