/** choque, in a worker. The page's import map doesn't reach there, so it is named by its place in the site. */

const address = new URL("../../choque/index.js", import.meta.url).href;

export const { loadSheet, Mask } = (await import(address)) as typeof import("choque");
