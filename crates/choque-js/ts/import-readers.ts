/** webpack emits a chunk for every `import()` in a file that it keeps, so this is a file of its own in the package too. */

import type * as Readers from "./readers.js";

export const importReaders = (): Promise<typeof Readers> => import("./readers.js");
