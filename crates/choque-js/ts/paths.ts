/**
 * Where the files of a load are. The readers know only names with `/` between folders, which they join to the folder
 * of the file that names them. Here those become paths or addresses again.
 */

export interface Folder {
  /** What the readers call the first file. */
  name: string;
  /** The path or address of that file, or of one that the readers found from it. */
  locate(name: string): string | URL;
}

/** A query, or a fragment. A `#` that follows no extension is part of a name, as in `level #1.tmx`. */
const SUFFIX = /\?.*|(?<=\.\w+)#.*/s;

export function folderOfUrl(given: URL): Folder {
  if (given.protocol === "data:" || given.protocol === "blob:") {
    const name = `${given.protocol}…`;
    const refuse = (): never => {
      throw new Error(`a ${given.protocol} URL has no folder to find other files in`);
    };
    return { name, locate: (wanted) => (wanted === name ? given : refuse()) };
  }
  const { name, locate } = folderOfAddress(given.pathname + given.search + given.hash);
  return {
    name,
    locate(wanted) {
      // Only the path is ever set, so no file can lead to another host.
      const [pathname, search = ""] = String(locate(wanted))
        .replace(/#.*/s, "")
        .split(/(?=\?)(.*)/s);
      return Object.assign(new URL(given), { pathname, search, hash: "" });
    },
  };
}

/** For text that is fetched. The query is the first file's alone, as with a link. */
export function folderOfAddress(given: string): Folder {
  const path = given.replace(SUFFIX, "");
  const folders = path.replaceAll("#", "%23").split("/");
  const file = folders.pop() ?? "";
  const name = [...folders, decoded(file)].join("/");
  return {
    name,
    locate(wanted) {
      if (wanted === name) return [...folders, file].join("/") + given.slice(path.length);
      const parts = wanted.split("/");
      const shared = parts.findIndex((part, at) => part !== folders[at]);
      return parts.map((part, at) => (at < shared ? part : part.replace(/[%#?]/g, encodeURIComponent))).join("/");
    },
  };
}

/** For a path on a disk, or one whose use is unknown. */
export function folderOfPath(given: string): Folder {
  const path = given.replace(/\?[^/]*=.*/s, "");
  const name = path.startsWith("/") ? path : path.replaceAll("\\", "/");
  const folder = name.slice(0, name.lastIndexOf("/") + 1);
  return {
    name,
    locate(wanted) {
      const within = wanted.startsWith(folder) ? wanted.slice(folder.length) : "";
      return wanted === name ? given : /^[a-z]:\//i.test(within) ? within : wanted;
    },
  };
}

function decoded(name: string): string {
  try {
    return decodeURIComponent(name).replaceAll("/", "%2F");
  } catch {
    return name; // A `%` that starts no escape is itself.
  }
}
