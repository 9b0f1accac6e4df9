/** Turns, rewinds, and who wins. It needs no display. */

import { type Aim, Battle, type Tank } from "./battle.js";
import { search, shaken } from "./gunner.js";
import { hills, seeded } from "./island.js";

export type Phase = "aim" | "shot" | "think" | "reply" | "rewind" | "won" | "lost";
/** What the player is told: the phase, or else why the tank won't drive. */
export type News = Phase | "jammed" | "dry";
export const REWINDS = 3;
/** A rewind runs at least this many times as fast as the game, and takes at most so many frames. */
const [REWIND_SPEED, REWIND_FRAMES] = [5, 110];

export class Game {
  battle: Battle;
  phase: Phase = "aim";
  rewinds = REWINDS;
  private readonly random: () => number;
  /** Copies of the battle, from just before the player's last shot up to now. */
  private past: Battle[] = [];
  private thoughts: Iterator<Aim> = [].values();

  constructor(seed: number) {
    this.random = seeded(seed);
    this.battle = Battle.on(hills(this.random));
  }

  get player(): Tank {
    return this.battle.state.tanks[0];
  }

  get rival(): Tank {
    return this.battle.state.tanks[1];
  }

  get news(): News {
    if (this.phase !== "aim") return this.phase;
    return this.player.fuel === 0 ? "dry" : this.player.jammed ? "jammed" : "aim";
  }

  get canDrive(): boolean {
    return this.phase === "aim" && this.player.fuel > 0;
  }

  get canRewind(): boolean {
    return this.rewinds > 0 && this.past.length > 0 && this.phase !== "rewind";
  }

  aim({ angle, power }: Aim): void {
    if (this.phase === "aim") this.player.aim = { angle: clamp(angle, -100, 100), power: clamp(power, 0.2, 1) };
  }

  drive(direction: number): void {
    if (this.canDrive) this.battle.drive(this.player, direction);
  }

  /** A new press of a driving key. It jumps if the last one ended against a wall. */
  urge(direction: number): void {
    if (this.canDrive && this.player.jammed === direction) this.battle.jump(this.player);
  }

  fire(): void {
    if (this.phase !== "aim") return;
    for (const old of this.past) old.free();
    this.past = [this.battle.copy()];
    this.battle.fire(this.player);
    this.phase = "shot";
  }

  /** Takes back the player's last shot, and all that came of it. */
  rewind(): void {
    if (!this.canRewind) return;
    this.rewinds--;
    this.phase = "rewind";
  }

  step(): void {
    if (this.phase === "rewind") return this.stepBack();
    if (this.phase === "think") this.think();
    this.battle.step();
    if (this.battle.isSettled) this.endTurn();
    else if (this.past.length > 0 && this.battle.state.frame % REWIND_SPEED === 0) this.remember();
  }

  free(): void {
    for (const battle of [this.battle, ...this.past]) battle.free();
  }

  /** A long past loses every other copy, but never the first. */
  private remember(): void {
    if (this.past.push(this.battle.copy()) <= REWIND_FRAMES) return;
    for (const old of this.past.filter((_, index) => index % 2 === 1)) old.free();
    this.past = this.past.filter((_, index) => index % 2 === 0);
  }

  private stepBack(): void {
    this.battle.free();
    [this.battle] = this.past.splice(-1);
    if (this.past.length === 0) this.phase = "aim";
  }

  private endTurn(): void {
    if (this.player.health === 0) this.phase = "lost";
    else if (this.rival.health === 0) this.phase = "won";
    else if (this.phase === "reply") this.phase = "aim";
    else if (this.phase === "shot") [this.phase, this.thoughts] = ["think", search(this.battle, 1, this.random)];
  }

  private think(): void {
    const thought = this.thoughts.next();
    if (!thought.done) {
      this.rival.aim = thought.value;
      return;
    }
    // The rival's hand steadies with each shot, which gives the player time to find the range.
    this.rival.aim = shaken(this.rival.aim, 40 / (2 + this.battle.state.blasts.length), this.random);
    this.battle.fire(this.rival);
    this.phase = "reply";
  }
}

function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}
