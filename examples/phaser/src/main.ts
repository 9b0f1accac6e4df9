import { choquePlugin } from "choque/phaser";
import Phaser from "phaser";

import { Hills } from "./hills.js";

export const game = new Phaser.Game({
  parent: "game",
  width: 480,
  height: 224,
  zoom: 2,
  pixelArt: true,
  backgroundColor: "#a8dcf0",
  plugins: { scene: [choquePlugin] },
  scene: Hills,
});
