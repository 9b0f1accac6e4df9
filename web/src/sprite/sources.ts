/** The ways to give the sprite tool a picture: its samples, its picker, and a drop. */

import { find, findAll } from "../dom.js";
import { fileName, mainFiles } from "./files.js";
import { Refusal } from "./refusal.js";

/** The readers' own limit. A larger file is not even copied. */
const MOST_MEGABYTES = 256;

export interface Source {
  /** That of the first file to measure, and how many more there are. */
  name: string;
  read(): Promise<File[]>;
}

export function sampleOf({ src }: HTMLImageElement): Source {
  const name = fileName(src);
  async function read(): Promise<File[]> {
    const response = await fetch(src);
    if (!response.ok) throw new Refusal("sprite.unloaded", { name });
    return [new File([await response.blob()], name)];
  }
  return { name, read };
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

function sourceOf(files: File[]): Source {
  const [{ name }, ...more] = mainFiles(files);
  return { name: more.length > 0 ? `${name} +${more.length}` : name, read: () => Promise.all(files.map(copyOf)) };
}

/** A browser refuses to read a file again once it has been edited. */
async function copyOf(file: File): Promise<File> {
  if (file.size > MOST_MEGABYTES * 2 ** 20)
    throw new Refusal("sprite.tooLong", { name: file.name, limit: MOST_MEGABYTES });
  return new File([await new Response(file.stream()).blob()], file.name);
}
