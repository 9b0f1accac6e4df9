/** Two tanks and a grenade on the island: all that moves, and all that a rewind takes back. */

import { type Body, Circle, type Mask, type Vector, World } from "choque";

import { SEA_LEVEL, WIDTH } from "./island.js";

const [TANKS, SEA] = [2, 4]; // layers; the ground is on 1
/** The steepest slope that tracks hold on, as rise over run. */
const CLIMB = 2;
const [GRAVITY, TOP_SPEED, DRIVE_SPEED, JUMP_SPEED] = [0.1, 7.5, 0.5, 3.2];
const REBOUND = { bounce: 0.4, friction: 0.6 };
export const [RADIUS, FUSE, CRATER, BLAST] = [3, 190, 20, 42];
export const [HEALTH, FUEL] = [100, 90];
const [TANK_RADIUS, JUMP_FUEL] = [6, 20];
/** It clears the peak of every island, so that a first shot never rolls back. */
const OPENING_AIM = { angle: 13, power: 0.89 };

/** The angle is in degrees, clockwise from straight up. The power is at most 1. */
export interface Aim {
  angle: number;
  power: number;
}

export interface Tank {
  body: Body;
  velocity: Vector;
  aim: Aim;
  health: number;
  fuel: number;
  /** The direction in which it last met a wall that it can't climb, or else 0. */
  jammed: number;
  isSunk: boolean;
}

/** What the world doesn't hold. Ids are numbers and hold in a world's copies, so this is plain data. */
interface State {
  ground: Body;
  sea: Body;
  tanks: Tank[];
  grenade: { body: Body; velocity: Vector; fuse: number; trail: Vector[] } | null;
  /** Where each grenade ended, and in which frame. */
  blasts: { at: Vector; frame: number; splash: boolean }[];
  frame: number;
}

export class Battle {
  private constructor(
    readonly world: World,
    readonly state: State,
  ) {}

  static on(hills: Mask): Battle {
    const world = new World();
    const ground = world.addSolid(hills);
    const sea = world.addSensor([-4 * WIDTH, SEA_LEVEL + 6, 9 * WIDTH, 100], { layers: SEA });
    const tanks = [1, -1].map((facing): Tank => {
      const body = world.addActor(new Circle(WIDTH / 2 - 165 * facing, 0, TANK_RADIUS), {
        layers: TANKS,
        maxSlope: CLIMB,
      });
      world.walk(body, 0, SEA_LEVEL);
      const aim = { ...OPENING_AIM, angle: OPENING_AIM.angle * facing };
      return { body, velocity: [0, 0], aim, health: HEALTH, fuel: FUEL, jammed: 0, isSunk: false };
    });
    return new Battle(world, { ground, sea, tanks, grenade: null, blasts: [], frame: 0 });
  }

  /** Cheap, as the worlds share the hills until a crater changes them. Free it when done. */
  copy(): Battle {
    return new Battle(this.world.copy(), structuredClone(this.state));
  }

  free(): void {
    this.world.free();
  }

  centre(body: Body): Vector {
    const { x, y, w, h } = this.world.rect(body);
    return [x + w / 2, y + h / 2];
  }

  /** A tank collides as a ball. Its picture stands where that rests, tilted clockwise by so many radians. */
  stance({ body }: Tank): { foot: Vector; tilt: number } {
    const [[x, y], [nx, ny]] = [this.centre(body), this.world.floor(body)?.normal ?? [0, -1]];
    return { foot: [x - TANK_RADIUS * nx, y - TANK_RADIUS * ny], tilt: Math.atan2(nx, -ny) };
  }

  /** Whether the last shot has done all that it will. */
  get isSettled(): boolean {
    const { grenade, tanks } = this.state;
    return (
      !grenade && tanks.every(({ body, velocity, isSunk }) => isSunk || (velocity[1] === 0 && this.world.onFloor(body)))
    );
  }

  /** Only the way that it makes costs fuel. */
  drive(tank: Tank, direction: number): void {
    if (direction === 0 || tank.fuel === 0 || !this.world.onFloor(tank.body)) return;
    const { x } = this.world.rect(tank.body);
    const way = Math.abs(this.world.walk(tank.body, direction * DRIVE_SPEED, 0).rect.x - x);
    tank.jammed = way < DRIVE_SPEED / 4 ? direction : 0;
    if (!tank.jammed) tank.fuel--;
  }

  /** Over the wall that has jammed it, with whatever fuel is left. */
  jump(tank: Tank): void {
    tank.velocity = [tank.jammed * DRIVE_SPEED, -JUMP_SPEED];
    [tank.fuel, tank.jammed] = [Math.max(0, tank.fuel - JUMP_FUEL), 0];
  }

  fire(tank: Tank): void {
    const [angle, speed] = [(tank.aim.angle * Math.PI) / 180, tank.aim.power * TOP_SPEED];
    const body = this.world.addActor(new Circle(...this.centre(tank.body), RADIUS), { owner: tank.body });
    const velocity: Vector = [speed * Math.sin(angle), -speed * Math.cos(angle)];
    this.state.grenade = { body, velocity, fuse: FUSE, trail: [] };
    [tank.fuel, tank.jammed] = [FUEL, 0];
  }

  step(): void {
    this.state.frame++;
    this.moveGrenade();
    for (const tank of this.state.tanks) this.moveTank(tank);
  }

  /** All that a trial shot needs, since the tanks stand still until it bursts. */
  moveGrenade(): void {
    const { grenade, ground, sea } = this.state;
    if (!grenade) return;
    grenade.velocity[1] += GRAVITY;
    const move = this.world.moveBy(grenade.body, ...grenade.velocity, { stopAt: TANKS | SEA });
    grenade.velocity = move.deflect(grenade.velocity, REBOUND);
    const at = this.centre(grenade.body);
    if (grenade.fuse-- % 4 === 0) grenade.trail.push(at);
    if (grenade.fuse === 0 || move.hits.some(({ body }) => body !== ground)) {
      const splash = move.hits.some(({ body }) => body === sea);
      this.world.remove(grenade.body);
      this.state.grenade = null;
      this.state.blasts.push({ at, frame: this.state.frame, splash });
      if (!splash) this.explode(at);
    }
  }

  private explode([x, y]: Vector): void {
    this.world.paint(this.state.ground, new Circle(x, y, CRATER), 0);
    const caught = this.world.query(new Circle(x, y, BLAST), { layers: TANKS });
    for (const tank of this.state.tanks.filter(({ body, isSunk }) => !isSunk && caught.includes(body))) {
      const [tankX, tankY] = this.centre(tank.body);
      const force = Math.max(0.1, 1 - Math.hypot(tankX - x, tankY - y) / (BLAST + 6));
      tank.health = Math.max(0, tank.health - Math.round(50 * force));
      tank.velocity = [Math.sign(tankX - x) * 0.7 * force, -0.55 - 1.8 * force];
    }
  }

  private moveTank(tank: Tank): void {
    if (tank.isSunk) return;
    const velocity: Vector = [tank.velocity[0], tank.velocity[1] + GRAVITY];
    const move = this.world.walk(tank.body, ...velocity, { cornerNudge: TANK_RADIUS }); // a rim may overhang
    tank.isSunk = move.crossed.includes(this.state.sea);
    if (tank.isSunk) tank.health = 0;
    // In the air it keeps pressing sideways, which takes a jump over a crater's rim.
    tank.velocity = move.onFloor || tank.isSunk ? [0, 0] : [velocity[0], move.deflect(velocity)[1]];
  }
}
