// The artillery example, played with no display.

import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";

import { build } from "esbuild";

import { Circle, Mask } from "../../crates/choque-js/dist/index.js";
import { ROOT } from "./game-folder.js";

const { outputFiles } = await build({
  stdin: {
    contents: ["battle", "game", "gunner", "island"].map((name) => `export * from "./${name}.js";`).join("\n"),
    resolveDir: join(ROOT, "examples/artillery/src"),
  },
  alias: { choque: pathToFileURL(join(ROOT, "crates/choque-js/dist/index.js")).href },
  external: ["file:*"],
  bundle: true,
  format: "esm",
  write: false,
});
const { Battle, FUEL, Game, HEALTH, HEIGHT, hills, REWINDS, search, seeded, WIDTH } = await import(
  `data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`
);

const INTO_THE_SEA = { angle: -40, power: 1 };
const INTO_THE_HILL = { angle: 60, power: 0.4 };

const pixels = ({ world, state }) => world.shape(state.ground).count();
const battleOn = (top) =>
  Battle.on(new Mask(Array.from({ length: HEIGHT }, (_, y) => Array.from({ length: WIDTH }, (_, x) => y >= top(x)))));

/** Plays until it is the player's turn, or the game is over. */
function wait(game) {
  for (let frames = 0; !["aim", "won", "lost"].includes(game.phase); frames++) {
    assert.ok(frames < 900, `the phase "${game.phase}" does not end`);
    game.step();
  }
}

function shoot(game, aim) {
  game.aim(aim);
  game.fire();
  wait(game);
}

function playToEnd(game, chooseAim) {
  for (let turn = 0; turn < 20 && game.phase === "aim"; turn++) shoot(game, chooseAim());
}

test("a player who aims well wins", () => {
  const [game, random] = [new Game(1), seeded(7)];
  playToEnd(game, () => [...search(game.battle, 0, random)].at(-1));
  assert.deepEqual([game.phase, game.rival.health], ["won", 0]);
});

test("a player who shoots into the sea loses, and can take the last shot back", () => {
  const game = new Game(1);
  playToEnd(game, () => INTO_THE_SEA);
  assert.deepEqual([game.phase, game.player.health], ["lost", 0]);
  game.rewind();
  wait(game);
  assert.ok(game.phase === "aim" && game.player.health > 0);
});

test("a rewind fills the craters and restores all else, until none is left", () => {
  const game = new Game(2);
  game.aim(INTO_THE_HILL);
  const now = () => [game.battle.world.checksum(), pixels(game.battle), structuredClone(game.battle.state)];
  const before = now();
  for (let used = 0; used < REWINDS; used++) {
    shoot(game, INTO_THE_HILL);
    assert.ok(pixels(game.battle) < before[1] - 300);
    game.rewind();
    wait(game);
    assert.deepEqual(now(), before);
  }
  shoot(game, INTO_THE_HILL);
  game.rewind();
  assert.equal(game.phase, "aim");
});

test("a grenade that falls straight down bounces, and then rolls down a slope of pixels", () => {
  const battle = battleOn((x) => 40 + 0.7 * x);
  const [tank] = battle.state.tanks;
  tank.aim = { angle: 0, power: 0.3 };
  battle.fire(tank);
  const path = [];
  for (; battle.state.grenade; battle.step()) path.push(battle.centre(battle.state.grenade.body));
  const heights = path.map(([x, y]) => (40 + 0.7 * x - y) / Math.hypot(1, 0.7));
  const landing = heights.findIndex((height) => height < 4);
  assert.ok(Math.max(...heights.slice(landing)) > 4.5, "it bounces");
  assert.ok(Math.max(...heights.slice(-60)) < 4.5, "it then stays on the ground");
  assert.ok(path.at(-1)[0] > path.at(-60)[0] + 15, "and rolls on");
});

test("a tank climbs a hill until its fuel is gone, and sinks if it drives off a cliff", () => {
  const battle = battleOn((x) => (x > 420 ? HEIGHT : 220 - x / 3));
  const [climber, diver] = battle.state.tanks;
  const [x, y] = battle.centre(climber.body);
  for (let frame = 0; frame < 200; frame++) {
    for (const tank of [climber, diver]) battle.drive(tank, 1);
    battle.step();
  }
  assert.deepEqual(battle.centre(climber.body), [x + 45, y - 15]);
  assert.deepEqual([climber.health, diver.health, battle.isSettled], [HEALTH, 0, true]);
});

/** Games with a crater just ahead of the player, of one of three depths. */
function* cratered(count) {
  for (let seed = 1; seed <= count; seed++) {
    const game = new Game(seed);
    const { world, state } = game.battle;
    const x = game.battle.centre(game.player.body)[0] + 22 + (seed % 7);
    const [, y] = world.raycast([x, 0], [x, HEIGHT]).point;
    world.paint(state.ground, new Circle(x, y - 3 + 6 * (seed % 3), 20), 0);
    yield game;
    game.free();
  }
}

test("the opening shot harms its own tank on no island", () => {
  for (let seed = 1; seed <= 60; seed++) {
    const battle = Battle.on(hills(seeded(seed)));
    const [tank] = battle.state.tanks;
    for (battle.fire(tank); battle.state.grenade;) battle.moveGrenade();
    assert.equal(tank.health, HEALTH, `island ${seed}`);
    assert.ok(battle.state.blasts[0].at[0] > WIDTH / 2, `island ${seed}`);
    battle.free();
  }
});

test("wherever a tank rests on its way through a crater, the middle of its tracks is on the ground", () => {
  let rests = 0;
  for (const game of cratered(38)) {
    const { battle, player } = game;
    for (let frame = 0; frame < 120 && game.canDrive; frame++) {
      game.drive(1);
      game.step();
      if (!battle.isSettled || player.isSunk) continue;
      rests++;
      const near = battle.world.nearest(battle.stance(player).foot, 20, { kinds: "solid" });
      assert.ok(near.distance <= 1.5, `${near.distance} px at ${battle.centre(player.body)}`);
    }
  }
  assert.ok(rests > 2000);
});

test("a tank that is jammed in a crater burns no fuel, says so, and gets out at the next press", () => {
  let jams = 0;
  for (const game of cratered(38)) {
    const { battle, player } = game;
    const drive = (frames) => {
      for (let frame = 0; frame < frames; frame++) {
        game.drive(1);
        game.step();
      }
    };
    for (let frame = 0; frame < 150 && game.news === "aim"; frame++) {
      player.fuel = FUEL;
      drive(1);
    }
    if (game.news !== "jammed") continue;
    jams++;
    const [[x], { fuel }] = [battle.centre(player.body), player];
    drive(60);
    assert.deepEqual([game.news, player.fuel], ["jammed", fuel]);
    game.urge(1);
    do game.step();
    while (!battle.isSettled);
    // The crater's far side is at most a tank's width ahead.
    const [outX] = battle.centre(player.body);
    assert.ok(outX > x + 12 && player.fuel < fuel, `from ${x} to ${outX}`);
  }
  assert.ok(jams >= 30, `${jams} jams`);
});

test("a rewind takes under two seconds, however long the wreck has lain or the tank has hopped about", () => {
  const sink = (game) => {
    game.battle.world.moveTo(game.player.body, -20, 200);
    for (let frame = 0; frame < 75 * 60; frame++) game.step();
    assert.ok(game.phase === "lost" && game.battle.isSettled && game.battle.centre(game.player.body)[1] < HEIGHT);
  };
  const hop = (game) => {
    for (let frame = 0; frame < 30 * 60; frame++) {
      if (game.battle.isSettled) game.battle.jump(game.player);
      game.step();
    }
  };
  for (const dawdle of [sink, hop]) {
    const game = new Game(1);
    const before = game.battle.world.checksum();
    shoot(game, INTO_THE_SEA);
    dawdle(game);
    game.rewind();
    for (let frame = 0; frame < 120 && game.phase === "rewind"; frame++) game.step();
    assert.deepEqual([game.phase, game.battle.world.checksum()], ["aim", before]);
  }
});
