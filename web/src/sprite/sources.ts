/** The ways to give the sprite tool a picture: its samples, its picker, and a drop. */

import { find, findAll } from "../dom.js";
import type { Source } from "./measure.js";

export function sampleOf({ src }: HTMLImageElement): Source {
  let file: Promise<Response> | undefined;
  return { name: fileName(src), read: async () => (await (file ??= fetch(src))).clone() };
}

export function onSource(figure: HTMLElement, take: (source: Source) => void): void {
  const takeFiles = (files?: FileList | null): void => void (files?.length && take(sourceOf([...files])));
  for (const sample of findAll<HTMLImageElement>(figure, ".picker img"))
    sample.parentElement?.addEventListener("click", () => take(sampleOf(sample)));
  const picker = find<HTMLInputElement>(figure, "[type=file]");
  picker.addEventListener("change", () => {
    takeFiles(picker.files);
    // The same file can then be chosen again, after an edit.
    picker.value = "";
  });
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    figure.addEventListener(type, (event) => {
      event.preventDefault();
      figure.classList.toggle("dropping", type === "dragover");
      if (type === "drop") takeFiles(event.dataTransfer?.files);
    });
  }
}

/** Of several files, an atlas is the one to read, and the rest are its pictures. */
function sourceOf(files: File[]): Source {
  const { name } = files.find((file) => /\.(json|xml|atlas)$/i.test(file.name)) ?? files[0];
  // A browser refuses to read a file again once it has been edited.
  const contents = new Map<File, Promise<ArrayBuffer>>();
  const read = (path: string): Promise<ArrayBuffer> => {
    const found = files.find((file) => file.name === path || file.name === fileName(path));
    if (!found) throw new Error("it was not among the files");
    const bytes = contents.get(found) ?? found.arrayBuffer();
    contents.set(found, bytes);
    return bytes;
  };
  return { name, read };
}

function fileName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
