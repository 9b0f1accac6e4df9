/** Two tanks and a grenade on the island: all that moves, and all that a rewind takes back. */

import { type Body, Circle, type Mask, type Vector, World } from "choque";

import { SEA_LEVEL, WIDTH } from "./island.js";

const [TANKS, SEA] = [2, 4]; // layers; the ground is on 1
const [GRAVITY, TOP_SPEED, DRIVE_SPEED] = [0.1, 7.5, 0.5];
/** What a grenade keeps of its speed into the ground, and of all its speed, each time that they meet. */
const [BOUNCE, ROLL] = [0.4, 0.96];
export const [RADIUS, FUSE, CRATER, BLAST] = [3, 190, 20, 42];
export const [HEALTH, FUEL] = [100, 90];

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
}

/** What the world doesn't hold. Ids are numbers and hold in a world's copies, so this is plain data. */
interface State {
  ground: Body;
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
    world.addSensor([-4 * WIDTH, SEA_LEVEL + 6, 9 * WIDTH, 100], { layers: SEA });
    const tanks = [1, -1].map((facing): Tank => {
      const body = world.addActor([WIDTH / 2 - 165 * facing - 6, 0, 12, 10], { layers: TANKS });
      world.moveBy(body, 0, SEA_LEVEL, { response: "stop" });
      return { body, velocity: [0, 0], aim: { angle: 40 * facing, power: 0.6 }, health: HEALTH, fuel: FUEL };
    });
    return new Battle(world, { ground, tanks, grenade: null, blasts: [], frame: 0 });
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

  /** Whether the last shot has done all that it will. */
  get isSettled(): boolean {
    const { grenade, tanks } = this.state;
    return !grenade && tanks.every(({ velocity }) => velocity[1] === 0);
  }

  drive(tank: Tank, direction: number): void {
    if (direction === 0 || tank.fuel === 0 || !this.world.onFloor(tank.body)) return;
    tank.fuel--;
    tank.velocity[0] = direction * DRIVE_SPEED;
  }

  fire(tank: Tank): void {
    const [angle, speed] = [(tank.aim.angle * Math.PI) / 180, tank.aim.power * TOP_SPEED];
    const body = this.world.addActor(new Circle(...this.centre(tank.body), RADIUS), { owner: tank.body });
    const velocity: Vector = [speed * Math.sin(angle), -speed * Math.cos(angle)];
    this.state.grenade = { body, velocity, fuse: FUSE, trail: [] };
    tank.fuel = FUEL;
  }

  step(): void {
    this.state.frame++;
    this.moveGrenade();
    for (const tank of this.state.tanks) this.moveTank(tank);
  }

  private moveGrenade(): void {
    const { grenade, ground } = this.state;
    if (!grenade) return;
    grenade.velocity[1] += GRAVITY;
    const { hits } = this.world.moveBy(grenade.body, ...grenade.velocity, { stopAt: TANKS | SEA });
    const at = this.centre(grenade.body);
    if (grenade.fuse-- % 4 === 0) grenade.trail.push(at);
    if (grenade.fuse === 0 || hits.some(({ body }) => body !== ground)) {
      const splash = hits.some(({ body }) => body !== null && this.world.layers(body) === SEA);
      this.world.remove(grenade.body);
      this.state.grenade = null;
      this.state.blasts.push({ at, frame: this.state.frame, splash });
      if (!splash) this.explode(at);
    } else if (hits.length > 0) {
      // Averaged around the grenade, which smooths a crater's ragged rim.
      grenade.velocity = rebound(grenade.velocity, this.world.surfaceNormal(ground, hits[0].point, 2 * RADIUS));
    }
  }

  private explode([x, y]: Vector): void {
    this.world.paint(this.state.ground, new Circle(x, y, CRATER), 0);
    const caught = this.world.query(new Circle(x, y, BLAST), { layers: TANKS });
    for (const tank of this.state.tanks.filter(({ body }) => caught.includes(body))) {
      const [tankX, tankY] = this.centre(tank.body);
      const force = Math.max(0.1, 1 - Math.hypot(tankX - x, tankY - y) / (BLAST + 6));
      tank.health = Math.max(0, tank.health - Math.round(50 * force));
      tank.velocity = [Math.sign(tankX - x) * 0.7 * force, -0.55 - 1.8 * force];
    }
  }

  private moveTank(tank: Tank): void {
    const velocity: Vector = [tank.velocity[0], tank.velocity[1] + GRAVITY];
    const move = this.world.walk(tank.body, ...velocity);
    const isSunk = this.world.overlapping(tank.body, { layers: SEA }).length > 0;
    if (isSunk) tank.health = 0;
    tank.velocity = move.onFloor || isSunk ? [0, 0] : move.deflect(velocity);
  }
}

function rebound([vx, vy]: Vector, [nx, ny]: Vector): Vector {
  const push = -(1 + BOUNCE) * Math.min(0, vx * nx + vy * ny);
  return [ROLL * (vx + push * nx), ROLL * (vy + push * ny)];
}
