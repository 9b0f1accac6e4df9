/** Exact, fast 2D collision for sprite and tile games. It is ready as soon as it is imported. */

export { explain, hayColision, overlaps, pairs, sweep } from "./boxes.js";
export type { Boxes, Explanation, Impact, PairsOptions } from "./boxes.js";
export type { Anchor, Hitbox, Kind, Response, Side } from "./choices.js";
export type { Rect, RectLike, Vector, VectorLike } from "./geometry.js";
export { loadLevel, loadWorld } from "./level.js";
export type {
  Finding,
  Level,
  LevelLayer,
  LevelObject,
  LevelOptions,
  LevelTile,
  Property,
  Report,
  WorldMap,
  WorldOptions,
} from "./level.js";
export type { FileContents } from "./files.js";
export type { Drawable, Url } from "./host.js";
export { hitbox, Mask } from "./mask.js";
export type { ImageOptions, Picture } from "./picture.js";
export type {
  ActorOptions,
  DeflectOptions,
  Filter,
  MoveOptions,
  Other,
  PathOptions,
  QueryOptions,
  SensorOptions,
  SightOptions,
  SolidOptions,
  SolidsOptions,
  TurnOptions,
  WalkOptions,
} from "./options.js";
export { Body } from "./body.js";
export type { Hit, Move, Moves, Nearest, Piece, SensorEvent, Shoved } from "./results.js";
export { Capsule, Circle } from "./round.js";
export { Polygon, Shape, Tiles } from "./shapes.js";
export type { TilesOptions } from "./shapes.js";
export { loadSheet } from "./sheet.js";
export type { Frame, Sheet, SheetOptions } from "./sheet.js";
export { World } from "./world.js";
