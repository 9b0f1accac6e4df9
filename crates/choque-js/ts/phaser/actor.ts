/** An actor's motion, which a game sets and the plugin applies. */

import Phaser from "phaser";

import type { Body, Move, MoveOptions, WalkOptions, World } from "../index.js";

type GameObject = Phaser.GameObjects.GameObject;

/** How an actor moves. A game may change each at any time. */
export interface Motion {
  /** Whether it moves by a platformer's `walk`, and not by `moveBy`. The default is false. */
  walks: boolean;
  /** The options of that call, such as `stepUp`, `dropThrough` or `response`. */
  moveOptions: WalkOptions<GameObject> & MoveOptions<GameObject>;
  /** Its share of the scene's gravity. The default is 1. */
  gravityScale: number;
  /** The share of its speed into a surface that a hit gives back. By default the response decides. */
  bounce: number | undefined;
  /** From 0, the default, to 1: how much a hit slows it along the surface. */
  friction: number;
}

/** A game object's body that the plugin moves in each step. */
export interface Actor extends Motion {
  /** Its id in the plugin's `world`. */
  readonly body: Body;
  /** In pixels a second. Gravity and hits change it. */
  readonly velocity: Phaser.Math.Vector2;
  /** Whether it rested on a floor after its last step. */
  readonly onFloor: boolean;
  /** Whether it rested against a wall. */
  readonly onWall: boolean;
  /** Whether it rested against a ceiling. */
  readonly onCeiling: boolean;
}

/** @internal */
export function newActor(body: Body, motion: Motion): Actor {
  return { body, velocity: new Phaser.Math.Vector2(), onFloor: false, onWall: false, onCeiling: false, ...motion };
}

/** @internal */
export function advance(actor: Actor, world: World<GameObject>, gravity: Phaser.Math.Vector2, dt: number): Move {
  const { body, velocity, gravityScale, bounce, friction } = actor;
  const [vx, vy] = [velocity.x + gravity.x * gravityScale * dt, velocity.y + gravity.y * gravityScale * dt];
  const move = world[actor.walks ? "walk" : "moveBy"](body, vx * dt, vy * dt, actor.moveOptions);
  velocity.set(...move.deflect([vx, vy], { bounce, friction }));
  Object.assign(actor, { onFloor: move.onFloor, onWall: move.onWall, onCeiling: move.onCeiling });
  return move;
}
