/** choque as a scene plugin for Phaser, in place of Arcade physics. */

import { ChoquePlugin } from "./plugin.js";

export type { Actor, Motion } from "./actor.js";
export { type BodyOptions, ChoquePlugin } from "./plugin.js";
export type { FrameShape, Placed } from "./shapes.js";

/** For a game's config, as `plugins: { scene: [choquePlugin] }`. Each scene then has a `choque`. */
export const choquePlugin = { key: "choque", plugin: ChoquePlugin, mapping: "choque" };

declare global {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- Phaser's types are one.
  namespace Phaser {
    interface Scene {
      /** The scene's collisions, if the game's config has `choquePlugin`. */
      choque: ChoquePlugin;
    }
  }
}
