/** The world. */

import * as check from "./check.js";
import { type Anchor, ANCHORS, type Kind, KINDS, type Side, SIDES } from "./choices.js";
import { flatten, type Rect, rect, type RectLike, size, type Vector, vector, type VectorLike } from "./geometry.js";
import { ADOPT, Adopt, Handle } from "./handle.js";
import { Freeable } from "./freeable.js";
import { interruptions, outOfMemory } from "./memory.js";
import { responseIndex, sendMoveOptions, SLIDE } from "./move-options.js";
import { FILTER_KEYS, rawFilter } from "./options.js";
import type {
  ActorOptions,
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
import { AllMoved, Moved, readHits, readIndexedHit, readShoved } from "./results.js";
import type { Boxes } from "./boxes.js";
import type { Body } from "./body.js";
import type { Hit, Move, Moves, Nearest, Piece, SensorEvent, Shoved } from "./results.js";
import { Circle } from "./round.js";
import { adoptPolygon, adoptShape, isShapeObject, placedShape, type Polygon, rawShape, type Shape } from "./shapes.js";
import { tagFromJson, tagToJson } from "./tag-json.js";
import { Tags } from "./tags.js";
import { ResultReader } from "./buffer.js";
import { failure, has_room, memory, RawWorld } from "./wasm.js";

const { bits, body: id, flag, nullable, number, optional, signed, unsigned } = check;
const [anchorIndex, sideIndex] = [ANCHORS, SIDES].map(check.choice);
const ALL_LAYERS = ~0;

const QUERY_KEYS = [...FILTER_KEYS, "at"] as const;
const SIGHT_KEYS = ["facing", "angle", ...FILTER_KEYS] as const;
const PATH_KEYS = ["cell", ...FILTER_KEYS] as const;

const CONTENTS = Symbol("contents");

interface Chooser {
  choose(body: Body, layers: number): number;
}

/** Reads every single move, which is the call that games make most. */
const moveReader = new ResultReader(0);

/**
 * Solids that block, actors that move, and sensors that notice. `Tag` is the type of the bodies' tags.
 *
 * Calls take and give pixels. Inside, every length is a whole number of 1/256 px, so contact is exact and every
 * platform computes the same bits. Bodies lie within ±2^21 px. A call that throws changes nothing.
 */
export class World<Tag = unknown> extends Freeable {
  #handle: Handle<RawWorld>;
  #tags = new Tags<Tag>();
  #asking = false;
  /** The number of `interruptions` when it was last known to be whole. */
  #wholeAt = interruptions;

  // A test's deep comparison sees only an object's own enumerable properties.
  static readonly #FINGERPRINT = {
    enumerable: true,
    get(this: World) {
      return this.#handle.isFreed ? null : this.checksum().toString(16);
    },
  };

  /** What the checksum leaves out, and what makes a failed test readable. JSON and clones skip it. */
  static readonly #CONTENTS = {
    enumerable: true,
    get(this: World) {
      if (this.#handle.isFreed) return null;
      const bodies = this.bodies().map((body) => ({ body, ...this.rect(body), tag: this.#tags.get(body) }));
      const copy = this.copy();
      const events = copy.events();
      copy.free();
      return { bodies, events };
    },
  };

  /** An empty world. Its actors can't leave `bounds`. */
  constructor(options: { bounds?: RectLike | null } = {}) {
    super();
    this.#handle = new Handle(options instanceof Adopt ? (options.raw as RawWorld) : empty(options), "world");
    Object.defineProperty(this, "fingerprint", World.#FINGERPRINT);
    Object.defineProperty(this, CONTENTS, World.#CONTENTS);
  }

  /** Adds a body that blocks actors. */
  addSolid(shape: Shape, options: SolidOptions<Tag> = {}): Body {
    const { at, oneWay, layers, tag } = check.options(options, ["tag", "at", "oneWay", "layers"]);
    const rest = [
      ...vector(at ?? [0, 0], "at"),
      nullable(oneWay, sideIndex, "oneWay"),
      optional(layers, bits, "layers"),
    ] as const;
    needRoom();
    return this.#tag(this.#writer.add_solid(rawShape(shape, "the shape", !at), ...rest), tag);
  }

  /**
   * Adds a body that blocks nothing, and reports the actors that overlap it. One that is `on` a body is placed from
   * that body's corner, and follows it. It never senses that body, and is removed with it. With `collidesWith` it
   * senses only those layers, and then also the riding sensors on them.
   */
  addSensor(shape: Shape, options: SensorOptions<Tag> = {}): Body {
    const { at, layers, on, collidesWith, tag } = check.options(options, ["tag", "at", "layers", "on", "collidesWith"]);
    const rest = [
      ...vector(at ?? [0, 0], "at"),
      optional(layers, bits, "layers"),
      nullable(on, id, "on"),
      nullable(collidesWith, bits, "collidesWith"),
    ] as const;
    needRoom();
    return this.#tag(this.#writer.add_sensor(rawShape(shape, "the shape", !at), ...rest), tag);
  }

  /** Adds a box or a circle that moves. If it is inside something, its first move frees it. */
  addActor(box: RectLike | Circle, options: ActorOptions<Tag> = {}): Body {
    const keys = ["tag", "blocks", "layers", "collidesWith", "maxSlope", "owner", "down"] as const;
    const {
      blocks = false,
      layers,
      collidesWith,
      maxSlope,
      owner,
      down = "bottom",
      tag,
    } = check.options(options, keys);
    needRoom();
    const actor = this.#writer.add_actor(
      Float64Array.from(box instanceof Circle ? [box.x, box.y, box.r] : rect(box, "the actor")),
      flag(blocks, "blocks"),
      optional(layers, bits, "layers"),
      optional(collidesWith, bits, "collidesWith"),
      optional(maxSlope, number, "maxSlope"),
      nullable(owner, id, "owner"),
      sideIndex(down, "down"),
    );
    return this.#tag(actor, tag);
  }

  /**
   * Removes a body and the sensors on it, and says whether it was there. Its unread events are kept, and its overlaps
   * end with an "exit".
   */
  remove(body: Body): boolean {
    const result = new ResultReader(this.#writer.remove(id(body)));
    const wasThere = result.flag();
    for (const gone of result.numbers()) this.#tags.set(gone, undefined);
    return wasThere;
  }

  /** Whether a body is in the world. A removed one never is again, and nor is the `null` of the bounds. */
  has(body: Body | null): boolean {
    return body !== null && this.#reader.contains(id(body));
  }

  /** Every body, in order of id. */
  bodies(): Body[] {
    return new ResultReader(this.#reader.bodies()).numbers();
  }

  /** A body's box. That of tiles or a mask is the whole grid. */
  rect(body: Body): Rect {
    return new ResultReader(this.#reader.rect(id(body))).rect();
  }

  /** The value that a body was tagged with. */
  tag(body: Body): Tag | undefined {
    this.kind(body); // An unknown body is an error.
    return this.#tags.get(body);
  }

  /** Gives a body a new tag, which its unread events then have too. `undefined` takes its tag away. */
  setTag(body: Body, tag: Tag | undefined): void {
    this.#writer.forget_tag_text(id(body));
    this.#tag(body, tag);
  }

  /** The box of each body, as `x, y, w, h, x, y, w, h, …`. */
  rects(bodies: readonly Body[] | Float64Array | Iterable<Body>): Float64Array {
    return new ResultReader(this.#reader.rects(check.bodies(bodies, "bodies"))).table(4);
  }

  /** The box that actors can't leave, if the world was given one. */
  get bounds(): Rect | null {
    return new ResultReader(this.#reader.bounds()).optional((result) => result.rect());
  }

  /**
   * A body's shape as it is now, edits included, as a value that `addSolid` takes. It comes where it lies, or as
   * placed from its host's corner. A mask or tiles lies there too, unless a call's `at` names another place.
   */
  shape(body: Body): Shape {
    const host = this.kind(body) === "sensor" ? this.on(body) : null;
    const [{ x, y }, from] = [this.rect(body), host === null ? { x: 0, y: 0 } : this.rect(host)];
    return adoptShape(this.#reader.shape(body), [x - from.x, y - from.y]);
  }

  /** The only face through which a body blocks, if it is a one-way solid. */
  oneWay(body: Body): Side | null {
    const face = this.#reader.one_way(id(body));
    return face === undefined ? null : SIDES[face];
  }

  /** The layers whose bodies an actor or a sensor notices. It is `null` for a sensor that was given none. */
  collidesWith(body: Body): number | null {
    return this.#reader.collides_with(id(body)) ?? null;
  }

  /** The owner that an actor was given, which may have been removed since. */
  owner(actor: Body): Body | null {
    return this.#reader.owner(id(actor, "the actor")) ?? null;
  }

  /** The body that a sensor rides on. */
  on(sensor: Body): Body | null {
    return this.#reader.on(id(sensor, "the sensor")) ?? null;
  }

  /** The sensors that ride on a body, in order of id. */
  sensorsOn(body: Body): Body[] {
    return new ResultReader(this.#reader.sensors_on(id(body))).numbers();
  }

  /** Whether an actor blocks other actors. */
  blocks(actor: Body): boolean {
    return this.#reader.blocks(id(actor, "the actor"));
  }

  /** The steepest surface that is floor to an actor, as rise over run, rounded up to 1/65,536. */
  maxSlope(actor: Body): number {
    return this.#reader.max_slope(id(actor, "the actor"));
  }

  /** The side of an actor that gravity pulls. */
  down(actor: Body): Side {
    return SIDES[this.#reader.down(id(actor, "the actor"))];
  }

  /**
   * Sets that side. The actor's floors, ceilings and steps, what it rides on and drops through, and the default anchor
   * of `resize` follow it. Moves, normals and `touching` stay in the screen's axes.
   */
  setDown(actor: Body, side: Side): void {
    this.#writer.set_down(id(actor, "the actor"), sideIndex(side, "the side"));
  }

  /** Whether a body is a solid, an actor or a sensor. */
  kind(body: Body): Kind {
    return KINDS[this.#reader.kind(id(body))];
  }

  /** The layers that a body is on, one for each bit. */
  layers(body: Body): number {
    return this.#reader.layers(id(body));
  }

  /** A tile's id, or 1 or 0 for a pixel of a mask. */
  tile(body: Body, col: number, row: number): number {
    return this.#reader.tile(id(body), signed(col, "col"), signed(row, "row"));
  }

  /** The pieces of a body near `area`, to draw what the world really collides with. */
  pieces(body: Body, area: RectLike): Piece[] {
    return new ResultReader(this.#reader.pieces(id(body), ...rect(area, "the area"))).list((result) => ({
      points: result.list(() => result.vector()),
      oneWay: result.optional(() => SIDES[result.number()]),
    }));
  }

  /** Puts the corner of a body's box at `(x, y)`, whatever is there or in between. */
  moveTo(body: Body, x: number, y: number): void {
    this.#writer.move_to(id(body), number(x, "x"), number(y, "y"));
  }

  /** Sets a tile's id, or a mask's pixel, which any id but 0 makes solid. */
  setTile(body: Body, col: number, row: number, tile: number): void {
    this.#writer.set_tile(id(body), signed(col, "col"), signed(row, "row"), unsigned(tile, "the tile"));
  }

  /** The cells of tiles or a mask whose solid part a shape overlaps, in reading order. */
  cells(body: Body, shape: Shape, options: { at?: VectorLike | null } = {}): [col: number, row: number, id: number][] {
    const found = this.#reader.cells(id(body), placedShape(shape, options));
    return new ResultReader(found).list((result) => [...result.vector(), result.number()]);
  }

  /** Sets the cells of tiles or a mask whose centres are in a shape, and says how many changed. */
  paint(body: Body, shape: Shape, id: number, options: { at?: VectorLike | null } = {}): number {
    return this.#writer.paint(check.body(body), unsigned(id, "the id"), placedShape(shape, options));
  }

  /** The outward direction of a body's surface, averaged within `radius` of a point; `[0, 0]` if there is none. */
  surfaceNormal(body: Body, point: VectorLike, radius: number): Vector {
    const normal = this.#reader.surface_normal(id(body), ...vector(point, "the point"), number(radius, "the radius"));
    return new ResultReader(normal).vector();
  }

  /**
   * For a pathfinder, in rows: whether a box of `size`, or else a cell's, centred in each cell overlaps a solid, or
   * reaches beyond the world's bounds.
   */
  grid(area: RectLike, cell: number | VectorLike, options: Filter & { size?: number | VectorLike } = {}): boolean[][] {
    const { size: box = cell, ...filter } = check.options(options, ["size", ...FILTER_KEYS]);
    const sizes = [...rect(area, "the area"), ...size(cell, "the cell"), ...size(box, "size")] as const;
    const found = this.#reader.grid(...sizes, rawFilter(filter));
    return new ResultReader(found).list((result) => result.flags());
  }

  /** Gives a solid or a sensor a new shape. It keeps its id and tag, and gives only the events of what changed. */
  setShape(body: Body, shape: Shape, options: { at?: VectorLike | null } = {}): void {
    this.#writer.set_shape(id(body), placedShape(shape, options));
  }

  /** Sets the layers that a body is on, those that an actor or a sensor notices, or both. */
  setLayers(body: Body, options: { layers?: number; collidesWith?: number }): void {
    const { layers, collidesWith } = check.options(options, ["layers", "collidesWith"]);
    this.#writer.set_layers(id(body), optional(layers, bits, "layers"), optional(collidesWith, bits, "collidesWith"));
  }

  /** Gives a box a new size, by default with its `down` side in place. Returns false if an actor has no room. */
  resize(body: Body, w: number, h: number, options: { anchor?: Anchor } = {}): boolean {
    const { anchor = "down" } = check.options(options, ["anchor"]);
    return this.#writer.resize(id(body), number(w, "w"), number(h, "h"), anchorIndex(anchor, "anchor"));
  }

  /**
   * Moves an actor as far as it can go. At any speed it ends flush with what blocks it. Unless the move is `stuck`,
   * the actor then overlaps no solid that blocks it, one-way solids aside, and has passed through none. The same holds
   * for blocking actors, unless it started inside something and found no free place.
   *
   * A mask's steps that are one pixel high or wide, two or more in a row, are a slope.
   */
  moveBy(actor: Body, dx: number, dy: number, options?: MoveOptions<Tag>): Move<Tag> {
    return this.#moveOne(actor, dx, dy, options, false);
  }

  /** The result of `moveBy` on each actor in turn, but faster. `deltas` holds vectors, or `dx, dy, dx, dy, …`. */
  moveActors(
    actors: readonly Body[] | Float64Array | Iterable<Body>,
    deltas: readonly VectorLike[] | ArrayLike<number> | Iterable<VectorLike>,
    options?: MoveOptions<Tag>,
  ): Moves<Tag> {
    return this.#moveMany(actors, deltas, options, false);
  }

  /** A platformer's move, for a box or a ball. On a floor it keeps its whole pace, and gravity makes it creep nowhere. */
  walk(actor: Body, dx: number, dy: number, options?: WalkOptions<Tag>): Move<Tag> {
    return this.#moveOne(actor, dx, dy, options, true);
  }

  /** The result of `walk` on each actor in turn. `deltas` holds vectors, or `dx, dy, dx, dy, …`. */
  walkActors(
    actors: readonly Body[] | Float64Array | Iterable<Body>,
    deltas: readonly VectorLike[] | ArrayLike<number> | Iterable<VectorLike>,
    options?: WalkOptions<Tag>,
  ): Moves<Tag> {
    return this.#moveMany(actors, deltas, options, true);
  }

  /** Moves solids, such as lifts, all at once. Each completes its move, and carries or pushes the actors in its way. */
  moveSolids(
    solids: readonly Body[] | Float64Array | Iterable<Body>,
    deltas: readonly VectorLike[] | ArrayLike<number> | Iterable<VectorLike>,
    options: SolidsOptions = {},
  ): Shoved {
    const moves = [check.bodies(solids, "solids"), flatten(deltas, "deltas", 2)] as const;
    const rules = solidsRules(check.options(options, ["push", "carry"]));
    return readShoved(new ResultReader(this.#writer.move_solids(...moves, ...rules)));
  }

  /**
   * Turns a solid or a sensor clockwise along the true arc, with the sensors that ride on it. A solid pushes, carries
   * and crushes as in `moveSolids`, and a sensor gives the events of all that it passed.
   *
   * Turns add up no rounding, and `setShape` starts afresh. Tiles, masks and more than ten whole turns are refused.
   */
  turn(body: Body, degrees: number, options: TurnOptions = {}): Shoved {
    const about = nullable(check.options(options, ["about", "push", "carry"]).about, vector, "about");
    const arc = [id(body), number(degrees, "degrees"), about?.[0], about?.[1]] as const;
    return readShoved(new ResultReader(this.#writer.turn(...arc, ...solidsRules(options))));
  }

  /** Puts an actor in the nearest free place, if that is at most `within` away. Otherwise it returns false. */
  pushOut(actor: Body, within: number): boolean {
    return this.#writer.push_out(id(actor, "the actor"), number(within, "within"));
  }

  /**
   * For each actor, a move away from the others of them that it overlaps, as `dx, dy, dx, dy, …`. Add it to their next
   * moves, and a swarm spreads out and settles.
   */
  separation(actors: readonly Body[] | Float64Array | Iterable<Body>): Float64Array {
    return new ResultReader(this.#reader.separation(check.bodies(actors, "actors"))).table(2);
  }

  /** What an actor rests against now on one side, whether it has moved or not, in order of id. */
  touching(actor: Body, side: Side): Hit<Tag>[] {
    return this.#hits(this.#reader.touching(id(actor, "the actor"), sideIndex(side, "the side")));
  }

  /** Whether an actor rests on a floor now. */
  onFloor(actor: Body): boolean {
    return this.#reader.on_floor(id(actor, "the actor"));
  }

  /** The floor that carries an actor, which is the body under most of it. It is for belts, ice, and tilting a sprite. */
  floor(actor: Body): Hit<Tag> | null {
    return this.#hits(this.#reader.floor(id(actor, "the actor")))[0] ?? null;
  }

  /** The bodies that overlap a box or any other shape, shifted by `at`, in order of id. */
  query(box: RectLike | Shape, filter?: Filter | QueryOptions): Body[] {
    const options: QueryOptions | undefined = filter;
    if ((options?.at ?? undefined) === undefined && !isShapeObject(box)) {
      const [x, y, w, h] = rect(box, "the query's box");
      const found = this.#reader.query(x, y, w, h, rawFilter(options, QUERY_KEYS));
      return new ResultReader(found).numbers();
    }
    const seen = rawFilter(options, QUERY_KEYS);
    return new ResultReader(this.#reader.query_shape(placedShape(box, { at: options?.at }), seen)).numbers();
  }

  /** The `query` of each box in turn, faster, as `index, body, index, body, …`. */
  queryMany(boxes: Boxes, filter?: Filter): Float64Array {
    return new ResultReader(this.#reader.query_many(flatten(boxes, "boxes", 4), rawFilter(filter))).table(2);
  }

  /** The other bodies that overlap one, in order of id. A riding sensor is not shown the body that it is on. */
  overlapping(body: Body, filter?: Filter): Body[] {
    return new ResultReader(this.#reader.overlapping(id(body), rawFilter(filter))).numbers();
  }

  /** The closest body that is at most `within` pixels from a point. Ties go to the lowest id. */
  nearest(point: VectorLike, within: number, filter?: Filter): Nearest<Tag> | null {
    const found = this.#reader.nearest(...vector(point, "the point"), number(within, "within"), rawFilter(filter));
    return new ResultReader(found).optional((result) => {
      const body = result.number();
      return { body, tag: this.#tags.get(body), point: result.vector(), distance: result.number() };
    });
  }

  /** All that rays from a point reach within `radius`, or `null` from inside a solid. It goes into `query` as it is. */
  visible(point: VectorLike, radius: number, options?: SightOptions): Polygon | null {
    const [filter, facing] = [rawFilter(options, SIGHT_KEYS), nullable(options?.facing, vector, "facing")];
    const cone = [facing?.[0], facing?.[1], optional(options?.angle, number, "angle") ?? 360] as const;
    const seen = this.#reader.visible(...vector(point, "the point"), number(radius, "the radius"), ...cone, filter);
    return seen ? adoptPolygon(seen) : null;
  }

  /** Seen from above: the points for an actor's centre to go through with no hit, the goal last; or `null`. */
  path(actor: Body, goal: VectorLike, options?: PathOptions): Vector[] | null {
    const [filter, cell] = [rawFilter(options, PATH_KEYS), optional(options?.cell, number, "cell")];
    const found = this.#reader.path(id(actor, "the actor"), ...vector(goal, "the goal"), cell, filter);
    return new ResultReader(found).optional((result) => result.list(() => result.vector()));
  }

  /**
   * For each actor, its next move along a `path` to the goal, as `dx, dy, dx, dy, …`. It is no longer than `speed`, and
   * zero with no way. Actors of one shape and size share a search.
   */
  steer(
    actors: readonly Body[] | Float64Array | Iterable<Body>,
    goal: VectorLike,
    speed: number,
    options?: PathOptions,
  ): Float64Array {
    const [filter, cell] = [rawFilter(options, PATH_KEYS), optional(options?.cell, number, "cell")];
    const given = [check.bodies(actors, "actors"), ...vector(goal, "the goal"), number(speed, "the speed")] as const;
    return new ResultReader(this.#reader.steer(...given, cell, filter)).table(2);
  }

  /** The bodies at a point, in order of id. A box holds its top and left edges, but not the other two. */
  queryPoint(x: number, y: number, filter?: Filter): Body[] {
    return new ResultReader(this.#reader.query_point(number(x, "x"), number(y, "y"), rawFilter(filter))).numbers();
  }

  /** Every two bodies that overlap, the first on one of `layersA` and the second on one of `layersB`, each once. */
  pairs(options: { layersA?: number; layersB?: number } = {}): [Body, Body][] {
    const { layersA = ALL_LAYERS, layersB = ALL_LAYERS } = check.options(options, ["layersA", "layersB"]);
    return new ResultReader(this.#reader.pairs(bits(layersA, "layersA"), bits(layersB, "layersB"))).list((result) =>
      result.vector(),
    );
  }

  /** The first hit of a ray. None slips through a seam, and one that starts inside a body hits it at time 0. */
  raycast(start: VectorLike, end: VectorLike, filter?: Filter): Hit<Tag> | null {
    const from = vector(start, "start");
    const to = vector(end, "end");
    const found = this.#reader.raycast(from[0], from[1], to[0], to[1], rawFilter(filter));
    return this.#hits(found)[0] ?? null;
  }

  /** The first hit of a ray on each body that it meets, nearest first. */
  raycastAll(start: VectorLike, end: VectorLike, filter?: Filter): Hit<Tag>[] {
    return this.#hits(this.#reader.raycast_all(...vector(start, "start"), ...vector(end, "end"), rawFilter(filter)));
  }

  /** The `raycast` from each start to its end, for those that hit, faster. Each holds vectors, or `x, y, x, y, …`. */
  raycastMany(
    starts: readonly VectorLike[] | ArrayLike<number> | Iterable<VectorLike>,
    ends: readonly VectorLike[] | ArrayLike<number> | Iterable<VectorLike>,
    filter?: Filter,
  ): (Hit<Tag> & { index: number })[] {
    const found = this.#reader.raycast_many(flatten(starts, "starts", 2), flatten(ends, "ends", 2), rawFilter(filter));
    return new ResultReader(found).list((result) => readIndexedHit(result, this.#tags));
  }

  /** The first hit of a moving box or circle on each body that it would overlap, nearest first. */
  cast(box: RectLike | Circle, dx: number, dy: number, filter?: Filter): Hit<Tag>[] {
    const rest = [number(dx, "dx"), number(dy, "dy"), rawFilter(filter)] as const;
    if (box instanceof Circle) return this.#hits(this.#reader.cast_circle(box.x, box.y, box.r, ...rest));
    return this.#hits(this.#reader.cast(...rect(box, "the box"), ...rest));
  }

  /** What happened between sensors and actors since the last call, ordered by sensor and then actor. */
  events(): SensorEvent<Tag>[] {
    const events = new ResultReader(this.#writer.events()).list((result): SensorEvent<Tag> => {
      const kind = result.flag() ? "enter" : "exit";
      const [sensor, actor] = result.vector();
      return { kind, sensor, actor, sensorTag: this.#tags.get(sensor), actorTag: this.#tags.get(actor) };
    });
    for (const { kind, sensor, actor } of events) if (kind === "exit") [sensor, actor].forEach(this.#release, this);
    return events;
  }

  /**
   * A world of its own in the same state, for rollback. Ids hold in the copy, and it has the same values as tags. With
   * `into`, that world becomes the copy, so a ring of snapshots needs no `free`.
   */
  copy(options: { into?: World<Tag> | null } = {}): World<Tag> {
    const into = nullable(check.options(options, ["into"]).into, aWorld<Tag>, "into");
    if (into) {
      into.restore(this);
      return into;
    }
    needRoom();
    return World[ADOPT](this.#reader.copy(), this.#tags.copy());
  }

  /** Goes back to the state of a `copy`, which stays as it is and can be restored again. */
  restore(snapshot: World<Tag>): void {
    this.#refuseIfAsking();
    const [raw, tags] = [aWorld(snapshot, "the snapshot").#reader.copy(), snapshot.#tags.copy()];
    this.free();
    [this.#handle, this.#tags] = [new Handle(raw, "world"), tags];
  }

  /** A sum of all that affects later calls. It is the same on every platform and in every language, within a release. */
  checksum(): bigint {
    return this.#reader.checksum();
  }

  /**
   * The whole world as bytes, which `fromBytes` reads in every language and every later release. Each tag must be a
   * JSON value, unless `tags` is false, which leaves them all out. A loaded tag keeps its saved bytes until it is set,
   * or its value is changed in place.
   */
  toBytes(options: { tags?: boolean } = {}): Uint8Array {
    const { tags = true } = check.options(options, ["tags"]);
    const kept = flag(tags, "tags") ? this.#tags.entries() : [];
    const texts = kept.map(([body, tag]) => tagToJson(body, tag, this.#reader.tag_text(body)));
    return this.#reader.to_bytes(
      Float64Array.from(kept, ([body]) => body),
      texts,
    );
  }

  /**
   * The world that gave these bytes. It has the same ids, unread events and checksum, and plays on alike. Bytes that
   * are cut, damaged, newer or impossible are an error.
   */
  static fromBytes<Tag = unknown>(data: ArrayBuffer | ArrayBufferView): World<Tag> {
    needRoom();
    const [raw, ...texts] = RawWorld.from_bytes(check.bytes(data, "the data")) as [RawWorld, ...(Body | string)[]];
    const world = World[ADOPT]<Tag>(raw, new Tags());
    for (let at = 0; at < texts.length; at += 2) {
      const body = texts[at] as Body;
      world.#tag(body, tagFromJson(body, texts[at + 1] as string) as Tag);
    }
    return world;
  }

  /** The numbers of its solids, actors and sensors. */
  override toString(): string {
    return this.#handle.isFreed ? "(a freed world)" : this.#reader.describe();
  }

  /** Gives its memory back now, as the garbage collector would later. That is needed if many are made at once. */
  free(): void {
    this.#refuseIfAsking();
    if (interruptions > 0 && !this.#handle.isFreed) this.#handle.raw.clear();
    this.#handle.free();
    this.#tags = new Tags();
  }

  get #reader(): RawWorld {
    if (this.#wholeAt !== interruptions) this.#refuseIfInterrupted();
    return this.#handle.raw;
  }

  get #writer(): RawWorld {
    this.#refuseIfAsking();
    return this.#reader;
  }

  #refuseIfInterrupted(): void {
    if (this.#asking) return; // The move that asks has it borrowed.
    if (this.#handle.raw.is_interrupted())
      throw new Error("this world was in use when memory ran out; free() it, or restore() a snapshot");
    this.#wholeAt = interruptions;
  }

  #refuseIfAsking(): void {
    if (this.#asking)
      throw new Error("a response function may read the world but not change it; do that after the move");
  }

  #tag(body: Body, tag: Tag | undefined): Body {
    this.#tags.set(body, tag);
    return body;
  }

  #release(body: Body): void {
    if (this.#tags.get(body) !== undefined && !this.#reader.remembers(body)) this.#tags.set(body, undefined);
  }

  #hits(address: number): Hit<Tag>[] {
    return readHits(new ResultReader(address), this.#tags);
  }

  #moveOne(actor: Body, dx: number, dy: number, options: WalkOptions<Tag> | undefined, walks: boolean): Move<Tag> {
    const response = options === undefined ? SLIDE : sendMoveOptions(options, walks);
    const moved = this.#writer.move_one(
      id(actor, "the actor"),
      number(dx, "dx"),
      number(dy, "dy"),
      walks,
      typeof response === "number" ? response : SLIDE,
      typeof response === "number" ? undefined : this.#chooser(response),
      options !== undefined,
    );
    if (moved === 0) throw failure();
    return new Moved(moveReader.seek(moved), this.#tags);
  }

  #moveMany(actors: unknown, deltas: unknown, options: WalkOptions<Tag> | undefined, walks: boolean): Moves<Tag> {
    const moves = [check.bodies(actors, "actors"), flatten(deltas, "deltas", 2)] as const;
    const response = options === undefined ? SLIDE : sendMoveOptions(options, walks);
    const moved = this.#writer.move_many(
      ...moves,
      walks,
      typeof response === "number" ? response : SLIDE,
      typeof response === "number" ? undefined : this.#chooser(response),
      options !== undefined,
    );
    return new AllMoved(new ResultReader(moved), this.#tags);
  }

  #chooser(response: (other: Other<Tag>) => unknown): Chooser {
    const choose = (body: Body | undefined, layers: number): number => {
      this.#asking = true;
      try {
        const other =
          body === undefined ? { body: null, tag: null, layers } : { body, tag: this.#tags.get(body), layers };
        return responseIndex(response(other), "what a response function returns");
      } finally {
        this.#asking = false;
      }
    };
    return { choose };
  }

  /** @internal */
  static [ADOPT]<Tag>(raw: RawWorld, tags: Tags<Tag>): World<Tag> {
    const world = new World<Tag>(new Adopt(raw) as never);
    world.#tags = tags;
    return world;
  }
}

function aWorld<Tag>(value: unknown, what: string): World<Tag> {
  return value instanceof World ? value : check.refuse(what, "a World", value);
}

/** Refuses to take more memory when little is left, so that the calls on what is there still have room. */
function needRoom(): void {
  if (!has_room(Math.min(memory.buffer.byteLength / 16, 2 ** 25))) outOfMemory();
}

function solidsRules({ push = ALL_LAYERS, carry = true }: SolidsOptions): [number, boolean] {
  return [bits(push, "push"), flag(carry, "carry")];
}

function empty(options: { bounds?: RectLike | null }): RawWorld {
  const { bounds } = check.options(options, ["bounds"]);
  needRoom();
  return bounds === undefined || bounds === null
    ? RawWorld.unbounded()
    : RawWorld.with_bounds(...rect(bounds, "the bounds"));
}
