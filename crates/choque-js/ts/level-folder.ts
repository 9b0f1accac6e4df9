/** The files beside a Tiled `.world`, which its patterns are matched against. */

interface Disk {
  readdir(folder: string | URL): Promise<string[]>;
}

/** Their names, if the world is on a disk that Node can list. */
export async function filesBeside(world: string | URL): Promise<string[] | undefined> {
  // Node's module is reached without an import, so that bundlers for the browser never see it.
  const { process } = globalThis as { process?: { getBuiltinModule?(name: string): Disk } };
  const path = String(world);
  if (/^(https?|data|blob):/i.test(path)) return undefined;
  const folder = /^file:/i.test(path) ? new URL(".", path) : `${path.replace(/[^/\\]*$/, "")}.`;
  // A folder that can't be listed matters only to patterns, and the readers then say so.
  return process
    ?.getBuiltinModule?.("node:fs/promises")
    .readdir(folder)
    .catch(() => undefined);
}
