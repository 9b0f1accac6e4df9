/** Keys, buttons and a finger or mouse, for the canvas and the buttons inside an element. */

import { draw } from "./draw.js";
import { Game, type Phase } from "./game.js";
import { WIDTH } from "./island.js";

/** Each key's action. A button has its action as its name. */
const KEYS: Partial<Record<string, string>> = {
  ArrowLeft: "turnLeft",
  ArrowRight: "turnRight",
  ArrowUp: "stronger",
  ArrowDown: "weaker",
  KeyA: "left",
  KeyD: "right",
  Space: "fire",
  KeyR: "rewind",
  KeyN: "restart",
};
/** A pointer this far from the tank asks for full power. */
const REACH = 130;

export class Controls {
  private seed = 1;
  private game = new Game(this.seed);
  private readonly held = new Set<string>();
  private readonly canvas: HTMLCanvasElement;
  private readonly buttons: HTMLButtonElement[];

  constructor(root: HTMLElement) {
    [this.canvas] = root.getElementsByTagName("canvas");
    this.buttons = [...root.getElementsByTagName("button")];
    this.listenToCanvas(this.canvas);
    for (const button of this.buttons) this.listenToButton(button);
  }

  get phase(): Phase {
    return this.game.phase;
  }

  /** To be called 60 times a second. */
  step(): void {
    const { game, held } = this;
    const axis = (less: string, more: string): number => Number(held.has(more)) - Number(held.has(less));
    const { angle, power } = game.player.aim;
    game.aim({ angle: angle + 0.6 * axis("turnLeft", "turnRight"), power: power + 0.004 * axis("weaker", "stronger") });
    game.drive(axis("left", "right"));
    game.step();
  }

  draw(): void {
    draw(this.canvas, this.game);
    for (const button of this.buttons) {
      const works = button.name === "rewind" ? this.game.canRewind : button.name === "restart" || this.phase === "aim";
      button.ariaDisabled = String(!works);
    }
  }

  private act(action: string): void {
    if (action === "fire") this.game.fire();
    if (action === "rewind") this.game.rewind();
    if (action === "restart") {
      this.game.free();
      this.game = new Game(++this.seed);
    }
  }

  private listenToCanvas(canvas: HTMLCanvasElement): void {
    canvas.addEventListener("keydown", (event) => {
      const action = KEYS[event.code];
      if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.held.add(action);
      if (!event.repeat) this.act(action);
    });
    canvas.addEventListener("keyup", (event) => this.held.delete(KEYS[event.code] ?? ""));
    canvas.addEventListener("blur", () => this.held.clear());
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.aimAt(event);
    });
    canvas.addEventListener("pointermove", (event) => canvas.hasPointerCapture(event.pointerId) && this.aimAt(event));
  }

  private listenToButton(button: HTMLButtonElement): void {
    button.addEventListener("pointerdown", () => this.held.add(button.name));
    for (const type of ["pointerup", "pointerleave"])
      button.addEventListener(type, () => this.held.delete(button.name));
    button.addEventListener("mousedown", (event) => event.preventDefault()); // the canvas keeps the keys
    button.addEventListener("click", () => {
      this.act(button.name);
      this.canvas.focus({ preventScroll: true });
    });
  }

  private aimAt({ offsetX, offsetY }: PointerEvent): void {
    const [x, y] = this.game.battle.centre(this.game.player.body);
    const scale = WIDTH / this.canvas.clientWidth;
    const [right, up] = [offsetX * scale - x, y - offsetY * scale];
    this.game.aim({ angle: (Math.atan2(right, up) * 180) / Math.PI, power: Math.hypot(right, up) / REACH });
  }
}
