/** The scene plugin, which keeps game objects and their bodies in step. */

import Phaser from "phaser";

import * as check from "../check.js";
import { type ActorOptions, type Body, Circle, Polygon, type RectLike, type Vector, World } from "../index.js";
import type { Rect, SensorOptions, Shape, SolidOptions } from "../index.js";
import { type Actor, advance, type Motion, newActor } from "./actor.js";
import { drawOverlay } from "./overlay.js";
import { type FrameShape, type Placed, shapeOf } from "./shapes.js";
import { hasMarks, isLayer, tilesOf } from "./tiles.js";

type GameObject = Phaser.GameObjects.GameObject;

/** What each kind of body takes. */
export interface BodyOptions {
  /** Its shape, in the pixels of its frame before any scale. The default is the whole frame. */
  shape?: FrameShape;
}

/** A game object and its body. */
interface Link {
  object: Placed;
  body: Body;
  /** Where the object was when the two last agreed. */
  place: Vector;
  /** From the object to the corner of the body's box. */
  offset: Vector;
  /** Gives the body the shape that the object has now, and says whether it had room. */
  reshape(): boolean;
  onDestroy(): void;
  actor?: Actor;
}

/** After a longer frame, in seconds, the game slows down rather than spend the next on catching up. */
const LONGEST_FRAME = 0.25;

/** A scene's `choque`. A restart of the scene empties it, and puts its settings back. */
export class ChoquePlugin extends Phaser.Plugins.ScenePlugin {
  /** The world, for queries and all else. Each body's tag is its game object. */
  readonly world = new World<GameObject>();
  /** In pixels a second, each second. */
  readonly gravity = new Phaser.Math.Vector2();
  /** Emits `step` with the step's length in seconds, before each. */
  readonly events = new Phaser.Events.EventEmitter();
  /** The steps in a second, at any frame rate. */
  fps = 60;
  /** Whether to outline what collides. */
  debug = false;

  readonly #links = new Map<GameObject, Link>();
  #overlay: Phaser.GameObjects.Graphics | undefined;
  /** The time that no step has covered yet, in seconds. */
  #lag = 0;

  /** Phaser calls this. */
  override boot(): void {
    const { POST_UPDATE, SHUTDOWN, DESTROY } = Phaser.Scenes.Events;
    // That comes after tweens and the scene's `update`, so a key moves the hero in the same frame.
    this.systems?.events.on(POST_UPDATE, this.#update, this).on(SHUTDOWN, this.#reset, this);
    this.systems?.events.once(DESTROY, this.destroy, this);
  }

  /** Phaser calls this. */
  override destroy(): void {
    this.#reset();
    this.world.free();
    super.destroy();
  }

  /** Keeps actors within a box. It must come before the first body. */
  setBounds(bounds: RectLike | null): void {
    if (this.world.bodies().length > 0) throw new Error("setBounds must come before the first body is added");
    this.#empty(bounds);
  }

  /** Makes an object or a tilemap layer block actors. When the game moves it, it carries and pushes them. */
  addSolid(object: Placed, options: BodyOptions & Pick<SolidOptions, "oneWay" | "layers"> = {}): Body {
    const { shape, ...rest } = check.options(options, ["shape", "oneWay", "layers"]);
    return this.#addStill(object, shape, (own, at) => this.world.addSolid(own, { ...rest, at, tag: object }));
  }

  /** Makes an object or a tilemap layer notice actors. */
  addSensor(object: Placed, options: BodyOptions & Pick<SensorOptions, "layers" | "collidesWith"> = {}): Body {
    const { shape, ...rest } = check.options(options, ["shape", "layers", "collidesWith"]);
    return this.#addStill(object, shape, (own, at) => this.world.addSensor(own, { ...rest, at, tag: object }));
  }

  /** Makes an object move by its velocity, as an upright box or a circle. To set its position puts it there at once. */
  addActor(object: Placed, options: BodyOptions & Partial<Motion> & Omit<ActorOptions, "tag"> = {}): Actor {
    const motionKeys = ["walks", "moveOptions", "gravityScale", "bounce", "friction"] as const;
    check.options(options, ["shape", ...motionKeys, "blocks", "layers", "collidesWith", "maxSlope", "down", "owner"]);
    const { shape, walks = false, moveOptions, gravityScale = 1, bounce, friction = 0, ...rest } = options;
    this.#checkNew(object);
    const motion: Motion = {
      walks: check.flag(walks, "walks"),
      moveOptions: { ...moveOptions },
      gravityScale: check.number(gravityScale, "gravityScale"),
      bounce: check.optional(bounce, check.number, "bounce"),
      friction: check.number(friction, "friction"),
    };
    const body = this.world.addActor(actorShape(object, shape), { ...rest, tag: object });
    const link: Link = this.#link(object, body, () => this.#resize(link, actorShape(object, shape)));
    return (link.actor = newActor(body, motion));
  }

  /** The id of an object's body. */
  body(object: GameObject): Body | null {
    return this.#links.get(object)?.body ?? null;
  }

  /** An object's actor, as `addActor` gave it. */
  actor(object: GameObject): Actor | null {
    return this.#links.get(object)?.actor ?? null;
  }

  /** Reads an object's size, origin, scale and angle again, or a layer's tiles. It is false if an actor has no room. */
  refresh(object: GameObject): boolean {
    const link = this.#links.get(object) ?? check.refuse("the object", "one that has a body", object);
    this.#follow([link]);
    if (!link.reshape()) return false;
    link.offset = this.#offset(link.object, link.body);
    return true;
  }

  /** Removes an object's body, and says whether it had one. Destroying the object does that too. */
  remove(object: GameObject): boolean {
    const link = this.#links.get(object);
    if (!link) return false;
    object.off(Phaser.GameObjects.Events.DESTROY, link.onDestroy);
    this.world.remove(link.body);
    return this.#links.delete(object);
  }

  #checkNew(object: Placed): void {
    if (!(object instanceof Phaser.GameObjects.GameObject)) check.refuse("the object", "a game object", object);
    if (!object.scene) throw new Error(`this ${object.type} was destroyed`);
    if (object.parentContainer) throw new Error(`this ${object.type} is in a container; give the container the body`);
    if (this.#links.has(object)) throw new Error(`this ${object.type} has a body already; remove() that first`);
  }

  #addStill(object: Placed, shape: FrameShape | undefined, add: (shape: Shape, at: Vector) => Body): Body {
    this.#checkNew(object);
    if (shape && isLayer(object)) throw new TypeError("a tilemap layer takes no shape, since its tiles have theirs");
    const onlyMarked = isLayer(object) && hasMarks(object);
    const read = (): [Shape, Vector] =>
      isLayer(object) ? [tilesOf(object, onlyMarked), [object.x, object.y]] : [shapeOf(object, shape, true), [0, 0]];
    const body = add(...read());
    this.#link(object, body, () => {
      const [own, at] = read();
      this.world.setShape(body, own, { at });
      return true;
    });
    return body;
  }

  #link(object: Placed, body: Body, reshape: () => boolean): Link {
    const onDestroy = (): void => void this.remove(object);
    const link: Link = {
      object,
      body,
      place: [object.x, object.y],
      offset: this.#offset(object, body),
      reshape,
      onDestroy,
    };
    object.once(Phaser.GameObjects.Events.DESTROY, onDestroy);
    this.#links.set(object, link);
    return link;
  }

  #offset(object: Placed, body: Body): Vector {
    const { x, y } = this.world.rect(body);
    return [x - object.x, y - object.y];
  }

  /** The actor grows from its feet, so that it stays out of the floor, and its object then goes where that leaves it. */
  #resize(link: Link, to: Rect | Circle): boolean {
    if (to instanceof Circle) throw new Error("a round actor keeps its size; remove() it, and add it again");
    if (!this.world.resize(link.body, to.w, to.h)) return false;
    const now = this.world.rect(link.body);
    link.place = [(link.object.x += now.x - to.x), (link.object.y += now.y - to.y)];
    return true;
  }

  #update(_time: number, delta: number): void {
    const dt = 1 / this.fps;
    if (!(dt > 0 && dt < Infinity)) check.refuse("fps", "a number above 0", this.fps);
    // A tweened lift is followed in every frame, so its riders never trail it.
    this.#follow(this.#links.values());
    // Half a step is borrowed, so that at the display's own rate each frame has one, though their lengths waver.
    for (this.#lag += Math.min(delta / 1000, LONGEST_FRAME); this.#lag > dt / 2; this.#lag -= dt) this.#step(dt);
    this.#overlay?.clear();
    if (this.debug && this.scene)
      drawOverlay((this.#overlay ??= this.scene.add.graphics().setDepth(Number.MAX_VALUE)), this.world);
  }

  #step(dt: number): void {
    this.events.emit("step", dt);
    this.#follow(this.#links.values());
    const moved = [];
    for (const { object, actor } of this.#links.values())
      if (actor) moved.push({ object, move: advance(actor, this.world, this.gravity, dt) });
    this.#placeActors();
    for (const { object, move } of moved) {
      for (const hit of move.hits) if (this.#isThere(hit.body)) this.#emit(object, "hit", hit);
      for (const other of move.crossed)
        if (this.world.has(other) && this.world.kind(other) !== "sensor")
          this.#emit(object, "cross", this.world.tag(other));
    }
    for (const { kind, sensor, actor, sensorTag, actorTag } of this.world.events()) {
      // So a coin is taken only once, though two reach it in one step.
      if (kind === "enter" && !(this.world.has(sensor) && this.world.has(actor))) continue;
      this.#emit(sensorTag, kind, actorTag);
      this.#emit(actorTag, kind, sensorTag);
    }
  }

  /** Whether a body that was hit has not been removed since. The bounds never are. */
  #isThere(body: Body | null): boolean {
    return body === null || this.world.has(body);
  }

  #emit(object: GameObject | undefined, event: string, detail?: unknown): void {
    if (object && this.#links.has(object)) object.emit(event, detail);
  }

  /** Moves the bodies of the objects that the game has moved. */
  #follow(links: Iterable<Link>): void {
    const [solids, deltas]: [Body[], number[]] = [[], []];
    for (const link of links) {
      const { object, body, place, offset } = link;
      if (object.x === place[0] && object.y === place[1]) continue;
      const [x, y] = [object.x + offset[0], object.y + offset[1]];
      if (this.world.kind(body) === "solid") {
        const from = this.world.rect(body);
        solids.push(body);
        deltas.push(x - from.x, y - from.y);
      } else this.world.moveTo(body, x, y);
      link.place = [object.x, object.y];
    }
    if (solids.length === 0) return;
    const { crushed } = this.world.moveSolids(solids, deltas, { carry: this.gravity.length() > 0 });
    this.#placeActors();
    for (const object of crushed.map((body) => this.world.tag(body))) this.#emit(object, "crush");
  }

  /** Puts each actor's object where its body is, unless a listener has just put it elsewhere. */
  #placeActors(): void {
    for (const { object, body, place, offset, actor } of this.#links.values()) {
      if (!actor || object.x !== place[0] || object.y !== place[1]) continue;
      const { x, y } = this.world.rect(body);
      object.x = place[0] = x - offset[0];
      object.y = place[1] = y - offset[1];
    }
  }

  #empty(bounds: RectLike | null): void {
    const empty = new World<GameObject>({ bounds });
    this.world.restore(empty);
    empty.free();
  }

  #reset(): void {
    for (const object of this.#links.keys()) this.remove(object);
    this.#empty(null);
    this.events.removeAllListeners();
    this.gravity.reset();
    // The scene destroys the overlay with its other objects.
    [this.fps, this.debug, this.#overlay, this.#lag] = [60, false, undefined, 0];
  }
}

function actorShape(object: Placed, shape: FrameShape | undefined): Rect | Circle {
  const placed = shapeOf(object, shape, false);
  if (placed instanceof Polygon)
    throw new TypeError("an actor must be a box, or a circle that is scaled alike on x and y");
  return placed;
}
