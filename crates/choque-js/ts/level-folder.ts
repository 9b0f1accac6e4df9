/** The files beside a Tiled `.world`, which its patterns are matched against. */

import { nodeModule } from "./node.js";

interface Disk {
  readdir(folder: string | URL): Promise<string[]>;
}

/** Their names, if the world is on a disk that Node can list. */
export async function filesBeside(world: string | URL): Promise<string[] | undefined> {
  const path = String(world);
  if (/^(https?|data|blob):/i.test(path)) return undefined;
  const folder = /^file:/i.test(path) ? new URL(".", path) : `${path.replace(/[^/\\]*$/, "")}.`;
  // A folder that can't be listed matters only to patterns, and the readers then say so.
  return nodeModule<Disk>("node:fs/promises")
    ?.readdir(folder)
    .catch(() => undefined);
}
