/** Reading the files of a level or a sheet: through the caller's function, or else by `fetch` or from the disk. */

import * as check from "./check.js";
import { nodeModule } from "./node.js";
import { type Folder, folderOfAddress, folderOfPath, folderOfUrl } from "./paths.js";

/** A file as `fetch`, Node's `readFile` or a file picker gives it, or as text. */
export type FileContents =
  string | ArrayBuffer | ArrayBufferView | { arrayBuffer(): Promise<ArrayBuffer>; ok?: boolean; status?: number };

type Place = string | URL;
type Read = (place: Place) => FileContents | Promise<FileContents>;

interface Disk {
  stat(place: Place): Promise<{ isFile(): boolean }>;
  readFile(place: Place): Promise<Uint8Array>;
}

const disk = (): Disk | undefined => nodeModule("node:fs/promises");

async function readAnywhere(place: Place): Promise<FileContents> {
  const files = disk();
  if (!files || (check.is(place, "URL") && place.protocol !== "file:")) return fetch(place);
  // A pipe or a device may never end.
  if (!(await files.stat(place)).isFile()) throw new Error("it is a folder, a pipe or a device, not a file");
  return files.readFile(place);
}

/** @internal */
export class Files {
  readonly #read: Read;
  readonly #folder: Folder;
  /** The files that options name. They are not looked for in the first file's folder. */
  readonly #named = new Map<string, Place>();

  constructor(path: unknown, read: unknown) {
    if (read !== undefined && typeof read !== "function")
      check.refuse("read", "a function that gives a file, such as fetch", read);
    this.#read = (read as Read | undefined) ?? readAnywhere;
    const place = this.#place(path, "the path");
    const isFetched = read ? read === globalThis.fetch : !disk();
    if (check.is(place, "URL")) this.#folder = folderOfUrl(place);
    else this.#folder = isFetched || /^https?:\/\//i.test(place) ? folderOfAddress(place) : folderOfPath(place);
  }

  /** What the readers call the first file. */
  get first(): string {
    return this.#folder.name;
  }

  /** What the readers are to call the file that an option names. */
  named(path: unknown, option: string): string | undefined {
    if (path === undefined) return undefined;
    const place = this.#place(path, option);
    this.#named.set(String(place), place);
    return String(place);
  }

  async bytes(name: string): Promise<Uint8Array> {
    const read = this.#read; // A browser's `fetch` can't be called as a method.
    const file = await read(this.#named.get(name) ?? this.#folder.locate(name));
    if (typeof file === "string") return new TextEncoder().encode(file);
    if (ArrayBuffer.isView(file) || check.is(file, "ArrayBuffer")) return check.bytes(file, "the file");
    if (typeof file?.arrayBuffer !== "function") check.refuse("what read gives", "bytes, text or a Response", file);
    if (file.ok === false) throw new Error(`the server answered ${file.status}`);
    return new Uint8Array(await file.arrayBuffer());
  }

  #place(path: unknown, what: string): Place {
    if (check.is(path, "URL")) return path;
    if (typeof path !== "string") check.refuse(what, "a string or a URL", path);
    return this.#read === readAnywhere && /^(https?|file|data|blob):/i.test(path) ? new URL(path) : path;
  }
}

/**
 * The arguments after the path, of which the reader may be left out.
 * @internal
 */
export function readerAndOptions<Options>(second: unknown, third?: Options): [read: unknown, options: Options] {
  const isOptions = check.isPlain(second) && third === undefined;
  return [isOptions ? undefined : second, ((isOptions ? second : third) ?? {}) as Options];
}
