/** Types of the browser and of Node, named so that the package's types need neither. */

/** An instance of a global class, or `never` in a project that lacks that class. */
type Instance<Name extends string> = Name extends keyof typeof globalThis
  ? (typeof globalThis)[Name] extends { prototype: infer T }
    ? T
    : never
  : never;

/** A `URL`. */
export type Url = Instance<"URL">;

/** A canvas, an image that has loaded, or an `ImageBitmap`. */
export type Drawable = Instance<"HTMLCanvasElement" | "OffscreenCanvas" | "HTMLImageElement" | "ImageBitmap">;
