/** Starts the page. The text comes first, and doesn't wait for any WebAssembly. */

import { startListing } from "./demos/listing.js";
import { find } from "./dom.js";
import { startLanguages } from "./language.js";

startLanguages();
startListing(find(document, "#listing"));

try {
  await (await import("./demos/index.js")).startDemos();
  await (await import("./demos/game.js")).startGame(find(document, "#orc-game"));
  document.body.dataset.ready = "";
} catch (error) {
  find(document, "#broken").hidden = false;
  throw error;
}
