// The Phaser plugin in Chromium: the manual's example and the example game are played, and the rest is stepped by hand.

import assert from "node:assert/strict";
import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import test, { after, before, describe } from "node:test";

import { build } from "esbuild";

import { host } from "../tools/host.js";
import { launch, visit } from "./browser.js";
import { blocks, GameFolder, ROOT } from "./game-folder.js";

const EXAMPLE = join(ROOT, "examples/phaser");
const folder = new GameFolder();
let site, browser;

before(async () => {
  folder.install();
  symlinkSync(join(ROOT, "web/node_modules/phaser"), join(folder.path, "node_modules/phaser"), "junction");
  cpSync(join(EXAMPLE, "public"), folder.path, { recursive: true });
  cpSync(join(EXAMPLE, "src"), join(folder.path, "src"), { recursive: true });
  site = await host(folder.path);
  browser = await launch();
});

after(async () => {
  site?.close();
  await browser?.close();
  folder.remove();
});

/** Opens the example's page with this script, whose exports are `bundle`. Its clock runs only when it is told to. */
async function open(code, use) {
  const stdin = { contents: code, resolveDir: folder.path };
  await build({ stdin, bundle: true, globalName: "bundle", outfile: join(folder.path, "game.js") });
  const html = readFileSync(join(EXAMPLE, "index.html"), "utf8");
  folder.save("index.html", html.replace('type="module" src="src/main.ts"', 'src="game.js"'));
  const prepare = async (page) => {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(1000);
  };
  await visit(browser, site.url, { prepare, viewport: { width: 1000, height: 560 } }, async (page) => {
    await page.waitForLoadState();
    await use(page);
  });
}

/** Plays with some keys held, until what `look` sees of the scene is true. */
async function hold(page, keys, look) {
  for (const key of keys) await page.keyboard.down(key);
  const isDone = `(([scene]) => scene?.sys.isActive() && (${look})(scene))(bundle.game.scene.scenes)`;
  for (let turns = 0; !(await page.evaluate(isDone)); turns++) {
    assert.ok(turns < 300, `never: ${look}`);
    await page.clock.runFor(48);
  }
  for (const key of keys) await page.keyboard.up(key);
}

test("the manual's hero lands, climbs the ramp and takes the coin", () =>
  open(blocks("docs/phaser.md", "js")[0], async (page) => {
    await hold(page, [], (scene) => scene.hero.onFloor);
    await hold(page, ["ArrowRight"], (scene) => scene.children.length === 2);
    await hold(page, [], ({ choque, hero }) => hero.onFloor && choque.world.rect(hero.body).y < 135);
  }));

test("the example is lost to the beetle, and then won", () =>
  open('export * from "./src/main.ts";', async (page) => {
    await page.evaluate(() => (window.named = (name) => window.bundle.game.scene.scenes[0].children.getByName(name)));
    const status = () => page.getByRole("status").textContent();
    await hold(page, [], () => window.named("hero"));
    await hold(page, ["ArrowRight"], () => window.named("hero").x > 215);
    assert.equal(await status(), "Coins left: 2");
    await hold(page, [], () => window.named("hero").x === 24);
    assert.equal(await status(), "Coins left: 3");

    await hold(page, ["b"], (scene) => scene.choque.debug);
    await hold(page, ["ArrowRight"], () => window.named("hero").x > 72);
    if (process.env.UPDATE_PICTURE)
      await page.locator("canvas").screenshot({ path: join(ROOT, "docs/images/phaser.png") });
    await hold(page, ["b"], (scene) => !scene.choque.debug);
    await hold(page, ["ArrowRight"], () => window.named("hero").x > 196);
    await hold(page, ["ArrowRight", "ArrowUp"], () => window.named("hero").x > 215);
    await hold(page, ["ArrowRight"], () => window.named("hero").x > 250);
    await hold(page, [], (scene) => scene.choque.actor(window.named("hero")).onFloor);
    assert.deepEqual([await status(), await page.evaluate(() => window.named("hero").y)], ["Coins left: 1", 136]);

    await hold(page, ["ArrowRight"], () => window.named("hero").x > 300);
    await hold(page, [], () => window.named("lift").x < 337);
    await hold(page, ["ArrowRight"], () => window.named("hero").x > 330);
    await hold(page, [], () => window.named("lift").x > 412);
    await hold(page, ["ArrowRight"], () => window.named("hero").x > 450);
    assert.equal(await status(), "You made it!");
  }));

const BENCH = `
  export * from "choque";
  import { choquePlugin } from "choque/phaser";
  import Phaser from "phaser";
  export const game = new Phaser.Game({ width: 320, height: 200, banner: false, plugins: { scene: [choquePlugin] } });
  export async function withScene(run) {
    const scene = game.scene.add("test", {}, true);
    const frames = (count, ms = 1000 / 60) => { while (count--) game.headlessStep(0, ms); };
    try {
      return await run({ scene, choque: scene.choque, frames });
    } finally {
      game.scene.remove("test");
    }
  }`;

describe("in a scene", () => {
  let page, close, closed;
  before(async () => {
    const done = new Promise((resolve) => (close = resolve));
    page = await new Promise(
      (resolve, reject) => (closed = open(BENCH, (page) => (resolve(page), done)).catch(reject)),
    );
    while (!(await page.evaluate(() => window.bundle.game.isRunning))) await page.clock.runFor(16);
  });
  after(() => (close(), closed));

  /** `run` is sent to the page, and gets a new scene. */
  const inScene = (name, run, expected) =>
    test(name, async () => assert.deepEqual(await page.evaluate(`bundle.withScene(${run})`), expected));

  inScene(
    "a body is where Phaser says that its object is",
    ({ scene, choque }) =>
      ["addSolid", "addSensor", "addActor"].flatMap((add) =>
        [scene.add.rectangle(), scene.add.zone(), scene.add.container()].map((object) => {
          object.setPosition(50, 40).setSize(16, 8).setScale(-2, 3).setOrigin?.(0.25, 1);
          choque[add](object);
          return Object.values(choque.world.rect(choque.body(object))).join();
        }),
      ),
    Array(3).fill(["26,16,32,24", "26,16,32,24", "34,28,32,24"]).flat(),
  );

  inScene(
    "a shape is in the frame's pixels, and only an actor stays upright",
    ({ scene, choque }) => {
      const { Circle, Polygon } = window.bundle;
      const added = (add, shape, angle = 0) => {
        const object = scene.add.zone(100, 100, 16, 16).setScale(2).setAngle(angle);
        choque[add](object, { shape });
        const own = choque.world.shape(choque.body(object));
        return Object.values(own.points ?? own).join(" ");
      };
      return [
        added("addSolid", [0, 0, 16, 4], 90),
        added("addActor", [0, 0, 16, 4], 90),
        added("addActor", new Circle(8, 12, 4)),
        added("addSensor", new Polygon([0, 0, 16, 0, 8, 8])),
        added("addSolid", undefined, 45).split(" ")[0],
      ];
    },
    ["108 84 8 32", "84 84 32 8", "100 108 8", "84,84 116,84 100,100", "77.37109375,100"],
  );

  inScene(
    "a tile collides where it is drawn, in each of Tiled's eight flips",
    async ({ scene, choque }) => {
      const { game } = window.bundle;
      const pen = scene.textures.createCanvas("wedge", 16, 16);
      pen.context.fillStyle = "white";
      pen.context.fill(new Path2D("M0 0H14L0 8Z"));
      pen.refresh();
      const polygon = [{ x: 0, y: 0 }, { x: 14, y: 0 }, { x: 0, y: 8 }]; // prettier-ignore
      const tiles = [{ id: 0, objectgroup: { objects: [{ x: 0, y: 0, polygon }] } }];
      const sizes = { tilewidth: 16, tileheight: 16, imagewidth: 16, imageheight: 16 };
      const data = [0, 1, 2, 3, 4, 5, 6, 7].map((flips) => 1 + flips * 2 ** 29).concat(0);
      const layers = [
        { type: "tilelayer", name: "A", x: 0, y: 0, width: 9, height: 1, opacity: 1, visible: true, data },
      ];
      const tilesets = [{ firstgid: 1, name: "wedge", image: "wedge.png", ...sizes, tiles }];
      const json = { version: "1.10", orientation: "orthogonal", width: 9, height: 1, ...sizes, layers, tilesets };
      scene.cache.tilemap.add("flips", { format: 1, data: json });
      const map = scene.make.tilemap({ key: "flips" });
      choque.addSolid(map.createLayer("A", map.addTilesetImage("wedge"), 10, 20).setScale(2));
      game.step(0, 0);
      const seen = new OffscreenCanvas(320, 200).getContext("2d");
      seen.drawImage(game.canvas, 0, 0);
      const counts = { both: 0, drawn: 0, solid: 0 };
      seen.getImageData(0, 0, 320, 60).data.forEach((red, at) => {
        if (at % 4) return;
        const isSolid = choque.world.queryPoint(((at / 4) % 320) + 0.5, Math.floor(at / 4 / 320) + 0.5).length > 0;
        // The grey of a smoothed edge may go either way.
        if (red > 230) counts[isSolid ? "both" : "drawn"]++;
        else if (red < 25 && isSolid) counts.solid++;
      });
      return [counts.both > 8 * 150, counts.drawn, counts.solid];
    },
    [true, 0, 0],
  );

  inScene(
    "the index 0 is a tile and -1 is none, Phaser's marks choose tiles and faces, and refresh reads edits",
    ({ scene, choque }) => {
      scene.textures.createCanvas("blocks", 64, 16);
      const map = scene.make.tilemap({ data: [[0, -1, 1, 2, 3]], tileWidth: 16, tileHeight: 16 });
      const layer = map.createLayer(0, map.addTilesetImage("blocks"));
      const cells = () =>
        [0, 1, 2, 3, 4].map((col) => {
          const pieces = choque.world.pieces(choque.body(layer), [16 * col + 4, 4, 8, 8]);
          return pieces.map(({ oneWay }) => oneWay ?? "solid").join();
        });
      choque.addSolid(layer);
      const all = cells();
      choque.remove(layer);
      layer.setCollision(1).getTileAt(3, 0).setCollision(true, false, false, false);
      layer.getTileAt(4, 0).properties.oneWay = true;
      choque.addSolid(layer);
      const marked = cells();
      layer.removeTileAt(2, 0);
      layer.putTileAt(1, 1, 0);
      choque.refresh(layer);
      return [all, marked, cells()].map((row) => row.join());
    },
    ["solid,,solid,solid,solid", ",,solid,left,top", ",solid,,left,top"],
  );

  inScene(
    "Tiled's boxes, ellipses and lines are shapes, and its points are not",
    ({ scene, choque }) => {
      scene.textures.createCanvas("drawn", 16, 16);
      const map = scene.make.tilemap({ data: [[0]], tileWidth: 16, tileHeight: 16 });
      const tileset = map.addTilesetImage("drawn");
      const objects = [
        { x: 8, y: 0, width: 4, height: 2, rotation: 90 },
        { x: 0, y: 8, width: 4, height: 4, ellipse: true },
        { x: 8, y: 8, width: 8, height: 4, ellipse: true },
        { x: 0, y: 14, polyline: [{ x: 0, y: 0 }, { x: 4, y: 0 }, { x: 8, y: 2 }] }, // prettier-ignore
        { x: 1, y: 1, point: true },
      ];
      tileset.tileData = { 0: { objectgroup: { objects } } };
      choque.addSolid(map.createLayer(0, tileset));
      const tops = [1, 7, 12, 5].map((x) => choque.world.raycast([x, -5], [x, 20]).point[1]);
      return tops.map((y) => y.toFixed(2));
    },
    ["8.27", "0.00", "8.00", "14.50"],
  );

  inScene(
    "steps are the same at any frame rate, and a long pause is not made up",
    ({ scene, choque, frames }) => {
      let steps = 0;
      choque.gravity.y = 600;
      choque.events.on("step", () => steps++);
      const ends = [30, 60, 144].map((rate) => {
        const ball = scene.add.zone(0, 0, 8, 8);
        choque.addActor(ball).velocity.x = 60;
        frames(rate, 1000 / rate);
        return [ball.x, ball.y];
      });
      frames(1, 60_000);
      return [...ends, steps];
    },
    [[60, 305], [60, 305], [60, 305], 195], // prettier-ignore
  );

  inScene(
    "objects hear of hits, crossings and sensors, and a coin is taken once",
    ({ scene, choque, frames }) => {
      const heard = [];
      const [ball, twin, wall, coin, ghost] = Object.entries({ ball: 0, twin: 0, wall: 90, coin: 30, ghost: 60 }).map(
        ([name, x]) => scene.add.zone(x, 0, 8, 8).setName(name),
      );
      choque.addSolid(wall);
      choque.addSensor(coin);
      choque.addActor(ghost, { layers: 2 });
      const actors = [ball, twin].map((object) => choque.addActor(object, { layers: 4, collidesWith: 3, bounce: 0.5 }));
      for (const actor of actors) actor.velocity.x = 6000;
      for (const event of ["hit", "cross", "enter", "exit"])
        for (const object of [ball, coin])
          object.on(event, (other) => heard.push(`${object.name} ${event} ${(other.tag ?? other).name}`));
      coin.on("enter", () => coin.destroy());
      frames(1);
      return [...heard, actors[0].velocity.x, ball.x, choque.body(coin), choque.world.bodies().length];
    },
    ["ball hit wall", "ball cross ghost", "coin enter ball", "ball enter coin", "ball exit coin", -3000, 82, null, 4],
  );

  inScene(
    "a moved solid carries in that very frame, and a crushed actor can be put elsewhere",
    ({ scene, choque, frames }) => {
      choque.gravity.y = 600;
      choque.setBounds([-99, -20, 999, 99]);
      const [lift, rider] = [scene.add.zone(0, 8, 32, 8), scene.add.zone(0, 0, 8, 8)];
      choque.addSolid(lift);
      choque.addActor(rider, { gravityScale: 0 });
      lift.setPosition(5, 6);
      frames(1, 1);
      const carried = [rider.x, rider.y];
      rider.on("crush", () => rider.setPosition(200, 0));
      lift.y = -14;
      frames(1);
      return [carried, choque.world.rect(choque.body(rider)).x];
    },
    [[5, -2], 196],
  );

  inScene(
    "an actor that is scaled up keeps its feet on the floor, if it has room",
    ({ scene, choque }) => {
      choque.setBounds([0, 0, 99, 20]);
      const hero = scene.add.zone(50, 16, 8, 8);
      choque.addActor(hero);
      return [2, 3].map((scale) => [choque.refresh(hero.setScale(scale)), hero.y]);
    },
    [[true, 12], [false, 12]], // prettier-ignore
  );

  inScene(
    "a restart empties the world, and the overlay comes back",
    ({ scene, choque, frames }) => {
      let steps = 0;
      const fill = () => {
        choque.setBounds([0, 0, 99, 99]);
        choque.addSolid(scene.add.zone(9, 9, 8, 8));
        choque.events.on("step", () => steps++);
        choque.debug = true;
        frames(2);
        return scene.children.last.commandBuffer.length > 0;
      };
      const first = fill();
      scene.scene.restart();
      frames(1);
      const emptied = [choque.world.bodies(), choque.world.bounds, choque.debug];
      const again = fill();
      choque.debug = false;
      frames(1);
      return [first, emptied, again, scene.children.last.commandBuffer.length, steps];
    },
    [true, [[], null, false], true, 0, 5],
  );

  inScene(
    "mistakes are named, and add nothing",
    ({ scene, choque }) => {
      const zone = () => scene.add.zone(0, 0, 8, 8);
      const [taken, gone, inner] = [zone(), zone(), zone()];
      choque.addSolid(taken);
      gone.destroy();
      scene.add.container(0, 0, [inner]);
      const messages = [
        () => choque.addActor(taken),
        () => choque.addActor(gone),
        () => choque.addActor(inner),
        () => choque.addSolid(scene.add.graphics()),
        () => choque.addSolid([0, 0, 8, 8]),
        () => choque.addSensor(zone(), { oneWay: "top" }),
        () => choque.addActor(zone(), { walks: "yes" }),
        () => choque.addActor(zone(), { bounce: "0.5" }),
        () => choque.setBounds([0, 0, 9, 9]),
        () => window.bundle.overlaps(scene.add.sprite(0, 0), taken),
      ].map((mistake) => {
        try {
          return mistake();
        } catch ({ message }) {
          return message;
        }
      });
      return [...messages, choque.world.bodies().length];
    },
    [
      "this Zone has a body already; remove() that first",
      "this Zone was destroyed",
      "this Zone is in a container; give the container the body",
      "this Graphics has no size; call its setSize(), or give the option shape",
      "the object must be a game object, not Array(4)",
      'there is no option "oneWay"; there are shape, layers, collidesWith',
      'walks must be true or false, not "yes"',
      'bounce must be a number, not "0.5"',
      "setBounds must come before the first body is added",
      "box a is a game object, whose x and y may not be its corner; give its getBounds()",
      1,
    ],
  );
});
