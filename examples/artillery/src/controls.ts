/** Keys, buttons and a finger or mouse, for the canvas, the buttons and the gauges inside an element. */

import { FUEL } from "./battle.js";
import { draw } from "./draw.js";
import { Game, type News } from "./game.js";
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
/** A press that moves less than this many of the screen's pixels is a click, and leaves the aim alone. */
const LEAST_DRAG = 6;

export class Controls {
  private seed = 1;
  private game = new Game(this.seed);
  private readonly held = new Set<string>();
  private readonly canvas: HTMLCanvasElement;
  private readonly buttons: HTMLButtonElement[];
  private readonly fuel: HTMLMeterElement;
  private readonly rewinds: HTMLDataElement;

  constructor(root: HTMLElement) {
    [this.canvas] = root.getElementsByTagName("canvas");
    this.buttons = [...root.getElementsByTagName("button")];
    [this.fuel] = root.getElementsByTagName("meter");
    [this.rewinds] = root.getElementsByTagName("data");
    this.listenToKeys(this.canvas);
    this.listenToDrags(this.canvas);
    for (const button of this.buttons) this.listenToButton(button);
  }

  get news(): News {
    return this.game.news;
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
    const { canDrive, canRewind, phase, player, rewinds } = this.game;
    const works: Partial<Record<string, boolean>> = {
      left: canDrive,
      right: canDrive,
      fire: phase === "aim",
      rewind: canRewind,
    };
    draw(this.canvas, this.game);
    for (const button of this.buttons) button.ariaDisabled = String(works[button.name] === false);
    this.fuel.value = player.fuel / FUEL;
    if (this.rewinds.value !== String(rewinds)) this.rewinds.value = this.rewinds.textContent = String(rewinds);
  }

  private press(action: string): void {
    this.held.add(action);
    if (action === "left" || action === "right") this.game.urge(action === "left" ? -1 : 1);
  }

  private act(action: string): void {
    if (action === "fire") this.game.fire();
    if (action === "rewind") this.game.rewind();
    if (action === "restart") {
      this.game.free();
      this.game = new Game(++this.seed);
    }
  }

  private listenToKeys(canvas: HTMLCanvasElement): void {
    canvas.addEventListener("keydown", (event) => {
      const action = KEYS[event.code];
      if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      if (event.repeat) return;
      this.press(action);
      this.act(action);
    });
    canvas.addEventListener("keyup", (event) => this.held.delete(KEYS[event.code] ?? ""));
    canvas.addEventListener("blur", () => this.held.clear());
  }

  private listenToDrags(canvas: HTMLCanvasElement): void {
    let press: PointerEvent | null = null;
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture((press = event).pointerId));
    canvas.addEventListener("pointermove", (event) => {
      if (!canvas.hasPointerCapture(event.pointerId)) return;
      if (press && Math.hypot(event.x - press.x, event.y - press.y) < LEAST_DRAG) return;
      press = null;
      this.aimAt(event);
    });
  }

  private listenToButton(button: HTMLButtonElement): void {
    button.addEventListener("pointerdown", () => this.press(button.name));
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
