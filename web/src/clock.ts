/** After a stall, no more than this many frames are made up for. */
const MAX_CATCH_UP = 4;

/** Steps at a fixed rate, whatever the screen's. */
export class Clock {
  #request: number | null = null;
  #due = 0;

  constructor(
    readonly rate: number,
    readonly step: () => void,
    readonly draw: () => void,
  ) {}

  get running(): boolean {
    return this.#request !== null;
  }

  run(running: boolean): void {
    if (running === this.running) return;
    if (this.#request !== null) cancelAnimationFrame(this.#request);
    this.#request = running ? requestAnimationFrame(this.#tick) : null;
    this.#due = performance.now();
    this.draw();
  }

  readonly #tick = (now: number): void => {
    const period = 1000 / this.rate;
    this.#request = requestAnimationFrame(this.#tick);
    if (now < this.#due) return;
    for (this.#due = Math.max(this.#due, now - MAX_CATCH_UP * period); this.#due <= now; this.#due += period)
      this.step();
    this.draw();
  };
}
