/** Take every coin to the flag. */

import Phaser from "phaser";

// Speeds are in pixels a second. A jump clears two tiles, but not three.
const [RUN, CRAWL, JUMP, GRAVITY] = [90, 30, 280, 900];
// Places in the row of sprites. The hero and the beetle have two frames each.
const [HERO, BEETLE, COIN, LIFT, FLAG] = [0, 3, 5, 8, 9];

function say(words: string): void {
  document.querySelector("[role=status]")?.replaceChildren(words);
}

export class Hills extends Phaser.Scene {
  preload(): void {
    this.load.tilemapTiledJSON("hills", "hills.tmj");
    this.load.image("tiles", "tiles.png");
    this.load.spritesheet("sprites", "sprites.png", { frameWidth: 16 });
  }

  create(): void {
    const { choque } = this;
    const map = this.make.tilemap({ key: "hills" });
    map.addTilesetImage("tiles");
    const sprites = (name: string, frame: number): Phaser.GameObjects.Sprite[] =>
      map.createFromObjects("Things", { name, key: "sprites", frame }) as Phaser.GameObjects.Sprite[];
    const lose = (): void => void this.scene.restart();

    choque.gravity.y = GRAVITY;
    choque.setBounds([0, 0, map.widthInPixels, map.heightInPixels]);
    this.input.keyboard?.on("keydown-B", () => (choque.debug = !choque.debug));

    const [, ground, spikes] = ["Scenery", "Ground", "Spikes"].map((name) => map.createLayer(name, "tiles"));
    choque.addSolid(ground);
    choque.addSensor(spikes.on("enter", lose));

    const [lift] = sprites("lift", LIFT);
    choque.addSolid(lift.setScale(2, 1).setOrigin(0.5, 0.75), { shape: [0, 8, 16, 8] });
    this.tweens.add({ targets: lift, x: "+=80", duration: 2000, ease: "Sine.inOut", yoyo: true, repeat: -1 });

    const coins = this.add.group(sprites("coin", COIN));
    const count = (): void => say(`Coins left: ${coins.getLength()}`);
    count();
    for (const coin of coins.getChildren() as Phaser.GameObjects.Sprite[]) {
      choque.addSensor(coin, { shape: [4, 8, 8, 8] });
      coin.on("enter", () => {
        coin.destroy();
        count();
      });
    }

    const [flag] = sprites("flag", FLAG);
    choque.addSensor(flag.on("enter", () => coins.getLength() === 0 && say("You made it!")));

    this.addBeetle(sprites("beetle", BEETLE)[0]);
    this.addHero(sprites("hero", HERO)[0].on("cross", lose));
  }

  addBeetle(sprite: Phaser.GameObjects.Sprite): void {
    const beetle = this.choque.addActor(sprite, { shape: [2, 9, 12, 7], walks: true });
    this.choque.events.on("step", () => {
      if (beetle.onWall) sprite.toggleFlipX();
      beetle.velocity.x = sprite.flipX ? -CRAWL : CRAWL;
      sprite.setFrame(BEETLE + (Math.floor(sprite.x / 3) % 2));
    });
  }

  addHero(sprite: Phaser.GameObjects.Sprite): void {
    const hero = this.choque.addActor(sprite, { shape: [3, 2, 10, 14], walks: true });
    const keys = this.input.keyboard?.createCursorKeys();
    if (!keys) return;
    this.choque.events.on("step", () => {
      hero.velocity.x = RUN * (Number(keys.right.isDown) - Number(keys.left.isDown));
      if (keys.up.isDown && hero.onFloor) hero.velocity.y = -JUMP;
      hero.moveOptions.dropThrough = keys.down.isDown;
      if (hero.velocity.x) sprite.setFlipX(hero.velocity.x < 0);
      sprite.setFrame(HERO + (Math.floor(sprite.x / 6) % 2));
    });
  }
}
