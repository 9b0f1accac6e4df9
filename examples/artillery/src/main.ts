/** The page's clock and words. */

import { Controls } from "./controls.js";
import type { News } from "./game.js";

const FRAME = 1000 / 60;
const WORDS: Record<News, string> = {
  aim: "Your turn. Drag to aim, then fire.",
  jammed: "Too steep. Press again to jump.",
  dry: "Out of fuel until you fire.",
  shot: "Grenade away!",
  think: "Red takes aim…",
  reply: "Take cover!",
  rewind: "Rewinding…",
  won: "You win!",
  lost: "Red wins.",
};

const controls = new Controls(document.body);
const [status] = document.querySelectorAll("[role=status]");
let played = 0;

requestAnimationFrame(function tick(now) {
  // After a pause, such as in a hidden tab, the game goes on and doesn't catch up.
  for (played = Math.max(played, now - 4 * FRAME); played < now; played += FRAME) controls.step();
  controls.draw();
  if (status.textContent !== WORDS[controls.news]) status.textContent = WORDS[controls.news];
  requestAnimationFrame(tick);
});
