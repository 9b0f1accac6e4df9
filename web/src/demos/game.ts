/** A clock, keys and a canvas for the orc game, whose rules and drawing are the Rust program's. */

import { Clock } from "../clock.js";
import { find, findAll, write } from "../dom.js";
import { inEveryLanguage, say } from "../language.js";
import { context } from "../pictures.js";
import { showVerdict } from "../readout.js";
import init, { type Frame, OrcGame } from "../wasm/choque_orc_web.js";

type Outcome = Pick<Frame, "x" | "y" | "hits" | "overlapping">;

export async function startGame(figure: HTMLElement): Promise<void> {
  await init({ module_or_path: new URL("../wasm/choque_orc_web_bg.wasm", import.meta.url) });
  const canvas = find<HTMLCanvasElement>(figure, "canvas");
  const pause = find(figure, "[data-part=pause]");
  const input = (selector: string): HTMLInputElement => find<HTMLInputElement>(figure, selector);
  const clock = new Clock(OrcGame.framesPerSecond(), () => keep(game.step()), draw);
  let game = new OrcGame();
  let last: Outcome | null = null;

  function keep(frame: Frame): void {
    last = { x: frame.x, y: frame.y, hits: frame.hits, overlapping: frame.overlapping };
    frame.free();
  }

  function draw(): void {
    context(canvas).putImageData(new ImageData(game.draw() as ImageDataArray, game.width()), 0, 0);
    write(pause, say(clock.running ? "game.pause" : "game.play"));
    report(find(figure, ".verdict"), last);
  }

  function configure(): void {
    game.configure(input("[name=ghost]").checked, input("[name=hitbox]:checked").value, input("[name=boxes]").checked);
    // Under other rules, what the orc last met may no longer hold.
    if (last) keep(game.look());
    draw();
  }

  function restart(): void {
    game.free();
    game = new OrcGame();
    last = null;
    clock.run(false);
    configure();
  }

  listen(figure, canvas, {
    steer(direction) {
      game.press(direction);
      clock.run(true);
    },
    toggle: () => clock.run(!clock.running),
  });
  pause.addEventListener("click", () => clock.run(!clock.running));
  find(figure, "[data-part=restart]").addEventListener("click", restart);
  figure.addEventListener("change", configure);
  new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting || clock.run(false)).observe(figure);
  configure();
  inEveryLanguage(draw);
}

function listen(
  figure: HTMLElement,
  canvas: HTMLElement,
  player: { steer(direction: string): void; toggle(): void },
): void {
  for (const button of findAll<HTMLButtonElement>(figure, ".pad button")) {
    for (const type of ["pointerdown", "click"]) button.addEventListener(type, () => player.steer(button.value));
  }
  figure.addEventListener("keydown", (event) => {
    const choosing = event.target instanceof HTMLInputElement && event.target.type === "radio";
    if (choosing || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key.startsWith("Arrow")) player.steer(event.key.slice("Arrow".length).toLowerCase());
    else if (event.key === " " && event.target === canvas) player.toggle();
    else return;
    event.preventDefault();
  });
  // After a click on a switch the arrow keys should steer, not change the switch.
  figure.addEventListener("pointerup", () => setTimeout(() => canvas.focus({ preventScroll: true })));
}

function report(verdict: HTMLElement, last: Outcome | null): void {
  if (!last) return showVerdict(verdict, "apart", say("game.ready"), "");
  const position = `x = ${last.x}, y = ${last.y}`;
  const met = (["wall", "tree", "edge"] as const).find((name) => last.hits.includes(name));
  if (!met) return showVerdict(verdict, "apart", say("game.free"), position);
  const title = say(last.overlapping ? "game.inside" : "game.blocked", { thing: say(`game.${met}`) });
  showVerdict(verdict, last.overlapping ? "overlapping" : "touching", title, position);
}
