/** The build puts these in place of the globals, which jsdom hides. */

import { nodeModule } from "./node.js";

export const { TextDecoder, TextEncoder } = nodeModule<typeof globalThis>("node:util") ?? globalThis;
