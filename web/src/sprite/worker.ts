/** Measures off the page's thread, since a large picture takes seconds. */

import type { Job, Measure } from "./measure.js";
import { Refusal } from "./refusal.js";

export type Answer = { found: Measure } | { refusal: Refusal };

addEventListener("message", async ({ data: job }: MessageEvent<Job>) => {
  // Imported here, because a message is lost if it comes while a module is still loading.
  try {
    const found = await (await import("./measure.js")).measure(job);
    postMessage({ found } satisfies Answer, { transfer: [found.preview] });
  } catch (error) {
    if (error instanceof Refusal) postMessage({ refusal: error } satisfies Answer);
    else reportError(error);
  }
});
