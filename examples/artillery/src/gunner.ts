/** The computer's aim. It knows no ballistics: it tries shots on copies of the battle. */

import type { Aim, Battle } from "./battle.js";

const TRIES = 40;

/** Gives the best aim so far after each try, so that the work can be spread over frames. */
export function* search(battle: Battle, side: number, random: () => number): Generator<Aim> {
  const [own, other] = [side, 1 - side].map((index) => battle.centre(battle.state.tanks[index].body));
  let best = { aim: battle.state.tanks[side].aim, worth: -Infinity };
  for (let tried = 0; tried < TRIES; tried++) {
    const guess = { angle: Math.sign(other[0] - own[0]) * (5 + 55 * random()), power: 0.5 + 0.5 * random() };
    const aim = tried < TRIES / 2 ? guess : shaken(best.aim, 3, random);
    const worth = worthOf(battle, side, aim);
    if (worth > best.worth) best = { aim, worth };
    yield best.aim;
  }
}

/** An aim that is off by up to so many degrees, and hundredths of the power. */
export function shaken({ angle, power }: Aim, by: number, random: () => number): Aim {
  const error = (): number => by * (2 * random() - 1);
  return { angle: angle + error(), power: Math.min(1, power + error() / 100) };
}

function worthOf(battle: Battle, side: number, aim: Aim): number {
  const trial = battle.copy();
  const { tanks, blasts } = trial.state;
  const [own, other] = [tanks[side], tanks[1 - side]];
  own.aim = aim;
  trial.fire(own);
  while (trial.state.grenade) trial.moveGrenade();
  const [[x, y], [targetX, targetY]] = [blasts[blasts.length - 1].at, trial.centre(other.body)];
  trial.free();
  return 5 * (own.health - other.health) - Math.hypot(x - targetX, y - targetY);
}
