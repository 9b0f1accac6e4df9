/** The page's end of the worker. */

import type { Job, Measure } from "./measure.js";
import { Refusal } from "./refusal.js";
import type { Answer } from "./worker.js";

export class Measurer {
  #worker: Worker | null = null;
  #abandon: (() => void) | null = null;

  /** Gives `null` if it was cancelled, and throws a `Refusal` for a file that no options could make readable. */
  measure(job: Job): Promise<Measure | null> {
    const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
    return new Promise((resolve, reject) => {
      const fail = (reason: unknown): void => {
        reject(reason);
        // The worker may hold hundreds of megabytes, or remember a download that failed.
        this.cancel();
      };
      this.#abandon = () => resolve(null);
      worker.onerror = fail;
      worker.onmessage = ({ data }: MessageEvent<Answer>) => {
        if ("refusal" in data) return fail(new Refusal(data.refusal.key, data.refusal.values));
        this.#abandon = null;
        resolve(data.found);
      };
      worker.postMessage(job);
    });
  }

  /** Stops the job that is under way, if there is one. */
  cancel(): void {
    if (!this.#abandon) return;
    this.#abandon();
    this.#worker?.terminate();
    this.#worker = this.#abandon = null;
  }
}
